// A student's page. It carries messages between the room and the notebook's own form.js and table.js.
import form from "/form.js";
import table from "/table.js";

const SECRET = "flightlib.room.secret";
const UNSENT = "flightlib.room.unsent ";
const PATIENCE = 5000;
const PING_EVERY = 15000;
const FOR_GOOD = 4000;
const NOT_SENT = "That may not have reached the room. Look again once you are connected.";
const part = (id) => document.getElementById(id);

// Where the browser keeps nothing, what is stored lasts until a reload.
const storage = tryStorage(() => localStorage) ?? {};
// The room knows a phone by this alone.
const secret = (storage[SECRET] ??= Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join(""));
const unsent = () => Object.keys(storage).filter((name) => name.startsWith(UNSENT));
const lastSaved = {};
const awaited = new Map();
let socket = null;
let stage = null;
let failures = 0;
let retry;
let sentAway = false;
let closeTable = null;

// Stands in for a widget's model.
function standIn() {
  const state = { frame: {} };
  const events = new EventTarget();
  const model = {
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      events.dispatchEvent(new Event(`change:${name}`));
    },
    on: (event, handler) => events.addEventListener(event, handler),
    off: (event, handler) => events.removeEventListener(event, handler),
    send(message) {
      if (message.do === "leave") return confirm("Start again as somebody else? Your teacher keeps the work so far.") && leave();
      (message.do === "write" ? write : ask)({ ...message, stage }, (error) => {
        if (message.do === "code" && !error) history.replaceState(null, "", `/${message.value.replace(/\s/g, "")}`);
        if (!message.id) return;
        model.set("error", error);
        model.set("answered", message.id);
      });
    },
  };
  return model;
}

const formModel = standIn();
let tableModel;

// A phone that has slept may hold a dead connection without knowing it, so silence counts as a break.
function ask(message, answered) {
  if (socket?.readyState !== WebSocket.OPEN) return queueMicrotask(() => answered(NOT_SENT));
  const id = message.id ?? uniqueId();
  awaited.set(id, { answered, timer: setTimeout(() => lost(socket), PATIENCE) });
  socket.send(JSON.stringify({ ...message, id }));
}

// A text is kept until the room has it, whatever is on the screen by then. It says which text it replaces.
function write(message, answered) {
  const name = `${UNSENT}${message.stage.split("/")[0]} ${message.key}`;
  const kept = (storage[name] = JSON.stringify({ replaces: lastSaved[message.key], ...message }));
  ask(JSON.parse(kept), (error) => {
    if (!error && storage[name] === kept) delete storage[name];
    answered(error);
  });
}

// Once a late text has arrived, the form's draft of it must not be sent over a newer one.
const writeAgain = () => unsent().forEach((name) => write(JSON.parse(storage[name]), (error) => error || sessionStorage.clear()));

function leave() {
  for (const name of [SECRET, ...unsent()]) delete storage[name];
  location.reload();
}

function settle(id, error) {
  const waiting = awaited.get(id);
  awaited.delete(id);
  clearTimeout(waiting?.timer);
  waiting?.answered(error);
}

function reportConnection(words) {
  part("connection").textContent = words;
  part("screen").classList.toggle("fl-cut-off", Boolean(words));
}

function join() {
  clearTimeout(retry);
  if (socket || sentAway) return;
  const own = new WebSocket(`ws://${location.host}/socket`);
  socket = own;
  const slow = setTimeout(() => lost(own), PATIENCE);
  own.onopen = () => {
    clearTimeout(slow);
    removeTable();
    ask({ do: "hello", code: location.pathname.replaceAll("/", ""), secret }, (error) => {
      if (socket !== own) return;
      failures = 0;
      reportConnection("");
      formModel.set("error", error);
      writeAgain();
    });
  };
  own.onmessage = ({ data }) => {
    if (socket !== own) return;
    const { screen, answered, error } = JSON.parse(data);
    if (screen) show(screen);
    settle(answered, error);
  };
  own.onclose = ({ code, reason }) => {
    sentAway ||= socket === own && code === FOR_GOOD;
    if (code === 1009) unsent().forEach((name) => delete storage[name]);
    lost(own, code === 1009 ? "That was too long to send." : reason);
  };
}

function lost(own, reason) {
  if (!own || socket !== own) return;
  socket = null;
  own.close();
  if (reason || !part("connection").textContent || !stage) reportConnection(reason || "Looking for the room… All that you sent is safe.");
  for (const id of [...awaited.keys()]) settle(id, own.readyState === WebSocket.CLOSED && reason ? reason : NOT_SENT);
  failures += 1;
  retry = setTimeout(join, Math.min(3000, 200 * failures) * (0.5 + Math.random()));
}

function checkConnection() {
  if (document.hidden) return;
  if (!socket) join();
  else if (socket.readyState === WebSocket.OPEN) ask({ do: "ping" }, writeAgain);
}

function removeTable() {
  closeTable?.();
  closeTable = null;
  part("table").replaceChildren();
}

function showTable(frame) {
  if (frame?.game !== tableModel?.get("frame").game) removeTable();
  if (!frame) return;
  if (closeTable) return tableModel.set("frame", frame);
  tableModel = standIn();
  tableModel.set("frame", frame);
  closeTable = table.render({ model: tableModel, el: part("table") });
}

function show(screen) {
  const isNew = screen.stage !== stage;
  const sameTable = closeTable && screen.table?.game === tableModel.get("frame").game;
  stage = screen.stage;
  for (const { kind, key, saved } of screen.parts) if (kind === "essay") lastSaved[key] = saved;
  document.querySelector("h1").textContent = screen.title || "flightlib";
  part("name").textContent = screen.name ?? "";
  if (isNew) formModel.set("error", "");
  showTable(screen.table);
  part("form").hidden = !screen.parts.length;
  formModel.set("frame", { parts: screen.parts, owner: `${secret} ${stage}` });
  if (isNew && !sameTable) {
    // A screen reader starts on the new screen, and a newcomer can type at once.
    const first = document.querySelector(screen.table ? ".fl-table" : ["code", "name"].includes(stage) ? "input" : ".fl-form");
    first?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }
}

const darkness = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => (document.documentElement.dataset.jpThemeLight = !darkness.matches);
darkness.addEventListener("change", followTheme);
followTheme();

form.render({ model: formModel, el: part("form") });
document.addEventListener("visibilitychange", checkConnection);
addEventListener("online", checkConnection);
setInterval(checkConnection, PING_EVERY);
join();
