// Keeps games in the browser, so that a reload or a restart of the kernel loses none.
// Each game has an entry of its own, so two tabs never write over each other.

const KEPT_VERSION = 2;
// So many unfinished games, and as many finished ones, for each student.
const KEPT_GAMES = 5;

// The users of a hub share an origin, and so do two sites on one host.
function keptPrefix(game) {
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  return `flightlib.game:${config.hubUser ?? ""}:${game}:`;
}
const keptSite = () => window.flightlibSite ?? "";

// An entry of version 1 has no owner, and belongs to no one site.
const readKept = (name) => tryStorage(() => {
  const entry = { owner: "", over: false, site: keptSite(), ...JSON.parse(localStorage.getItem(name)) };
  return entry.version <= KEPT_VERSION && typeof entry.save === "string" && entry.site === keptSite() ? entry : null;
}, null);

// The kept games of one kind, newest first. There are none where the browser refuses storage.
function keptGames(game) {
  const prefix = keptPrefix(game);
  return tryStorage(() => Object.keys(localStorage), [])
    .filter((name) => name.startsWith(prefix))
    .map((name) => ({ ...readKept(name), key: name.slice(prefix.length) }))
    .filter(({ save }) => save)
    .sort((a, b) => b.time - a.time);
}

// A student's own games, and the latest of those that nobody has claimed.
function gamesFor({ game, student }) {
  const games = keptGames(game);
  const unclaimed = games.filter(({ owner }) => !owner).sort((a, b) => a.over - b.over);
  return [...games.filter(({ owner }) => student.includes(owner)), ...unclaimed.slice(0, 2 * KEPT_GAMES)];
}

// Stores the game, or forgets it if there is no `save`. True, unless the browser throws an error.
function keepGame({ game, key, replaces, save, owner, over }) {
  const prefix = keptPrefix(game);
  // A game with no owner makes way only for later ones from the browser session in which it was begun.
  const session = (readKept(prefix + key) ?? readKept(prefix + replaces) ?? { session: browserSession() }).session;
  const entry = { version: KEPT_VERSION, time: Date.now(), site: keptSite(), owner, session, over, save };
  if (save) localStorage.setItem(prefix + key, JSON.stringify(entry));
  else localStorage.removeItem(prefix + key);
  if (replaces) localStorage.removeItem(prefix + replaces);
  const isAlike = (kept) => kept.owner === owner && kept.over === over && (owner || kept.session === browserSession());
  if (save) for (const old of keptGames(game).filter(isAlike).slice(KEPT_GAMES)) localStorage.removeItem(prefix + old.key);
  return true;
}

// A game that has been declined stays behind "Earlier game", but is not announced again.
function declineKeptGames(toKeep) {
  for (const { key } of gamesFor(toKeep)) {
    const name = keptPrefix(toKeep.game) + key;
    if (key !== toKeep.key) localStorage.setItem(name, JSON.stringify({ ...JSON.parse(localStorage.getItem(name)), declined: true }));
  }
}
