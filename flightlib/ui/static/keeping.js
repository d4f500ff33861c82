// Keeps unfinished games in the browser, so that a reload or a restart of the kernel loses none.
// Each game has an entry of its own, so two tabs never write over each other.

const KEPT_VERSION = 1;
const KEPT_GAMES = 5;

// The users of a hub share an origin, and differ in their base address.
function keptPrefix(game) {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  return `flightlib.game:${config.hubUser ?? ""}:${game}:`;
}

function readKept(name) {
  try {
    const entry = JSON.parse(localStorage.getItem(name));
    return entry.version === KEPT_VERSION && typeof entry.save === "string" ? entry : null;
  } catch {
    return null;
  }
}

// The kept games of one kind, newest first. There are none where the browser refuses storage.
function keptGames(game) {
  try {
    const prefix = keptPrefix(game);
    return Object.keys(localStorage)
      .filter((name) => name.startsWith(prefix) && readKept(name))
      .map((name) => ({ ...readKept(name), key: name.slice(prefix.length) }))
      .sort((a, b) => b.time - a.time);
  } catch {
    return [];
  }
}

// Stores the game, or forgets it if there is no `save`. False if there was one and it could not be stored.
function keepGame({ game, key, replaces, save }) {
  try {
    const prefix = keptPrefix(game);
    if (save) localStorage.setItem(prefix + key, JSON.stringify({ version: KEPT_VERSION, time: Date.now(), save }));
    else localStorage.removeItem(prefix + key);
    if (replaces) localStorage.removeItem(prefix + replaces);
    for (const old of keptGames(game).slice(KEPT_GAMES)) localStorage.removeItem(prefix + old.key);
    return true;
  } catch {
    return !save;
  }
}

// A game that has been declined stays behind "Earlier game", but is not announced again.
function declineKeptGames({ game, key: playing }) {
  try {
    for (const { key, ...entry } of keptGames(game)) {
      if (key !== playing) localStorage.setItem(keptPrefix(game) + key, JSON.stringify({ ...entry, declined: true }));
    }
  } catch {
    // It will be announced once more.
  }
}
