// A lesson's page: it shows progress, opens the notebook, and runs it from the top.

import { Edits } from "./edits.js";
import { notebookPath, offerPlotly, openNotebook, startPython } from "./jupyter.js";
import { connectMenu } from "./menu.js";
import { canKeep } from "./storage.js";

const settings = JSON.parse(document.getElementById("settings").textContent);
const element = (name) => document.getElementById(`site-${name}`);
const SHOW_CODE = "flightlib-site:show-code";
const SLOW = 90000;

// What the browser has refused to keep, and which of that the student would lose by leaving.
const refused = new Set();
const atRisk = new Set();
let panel;
let failed = false;
let slowTimer;

function showProgress(share, words) {
  if (failed) return;
  element("loading").querySelector("progress").value = share;
  element("loading").querySelector("[role=status]").textContent = words;
  clearTimeout(slowTimer);
  slowTimer = setTimeout(() => offerRetry("This is taking longer than it should. You can wait, or try again."), SLOW);
}

function offerRetry(words) {
  element("loading").querySelector("[role=status]").textContent = words;
  Object.assign(element("loading").querySelector("button"), { hidden: false, onclick: () => location.reload() });
}

function showFailure(cause) {
  if (failed) return;
  failed = true;
  clearTimeout(slowTimer);
  const detail = cause.trim().split("\n").at(-1);
  offerRetry(`The lesson could not start. Check your connection, and that your browser is up to date. (${detail})`);
}

function noteKeeping(what, keeping, unsaved) {
  if (keeping) refused.delete(what);
  else refused.add(what);
  if (unsaved) atRisk.add(what);
  else atRisk.delete(what);
  element("warning").hidden = refused.size === 0;
  element("warning").textContent =
    "This browser is not keeping your work. Before you close this page, download your answers and save your game.";
}

function hear(news) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  if (news.failure) showFailure(news.failure);
  else if ("keeping" in news) noteKeeping("files", news.keeping, news.unsaved);
  else if (news.stage === "importing") showProgress(0.75, "Unpacking the games…");
  else if (news.stage === "ready") showProgress(0.92, "Setting out the pieces…");
  else if (news.loaded === news.total) showProgress(0.6, "Starting Python…");
  else showProgress((0.6 * news.loaded) / news.total, `Fetching Python: ${megabytes(news.loaded)} of ${megabytes(news.total)} MB`);
}

// The code is taken out of the address, so that a reload goes on with the game and does not start it again.
function takeClassCode() {
  const address = new URL(location.href);
  const code = address.searchParams.get("code")?.trim() ?? "";
  element("class").value = code;
  address.searchParams.delete("code");
  return { code, used: () => history.replaceState(null, "", address) };
}

function showCode(shown) {
  element("code").checked = shown;
  document.body.classList.toggle("site-code", shown);
  if (!panel) return;
  panel.toolbar.setHidden(!shown);
  for (const part of window.jupyterapp.shell.widgets("menu")) part.parent.parent.setHidden(!shown);
}

function connectCodeSwitch() {
  element("code").onchange = () => {
    // The reader keeps their place, although much appears or goes above it.
    const isInView = ({ node }) => node.getBoundingClientRect().bottom > 100 && !node.matches(".site-needs-code");
    const anchor = panel?.content.widgets.find(isInView);
    showCode(element("code").checked);
    if (anchor !== panel?.content.widgets[0]) anchor?.node.scrollIntoView();
    try {
      localStorage.setItem(SHOW_CODE, element("code").checked);
    } catch {
      // The warning at the top says so already.
    }
  };
  try {
    showCode(localStorage.getItem(SHOW_CODE) === "true");
  } catch {
    showCode(false);
  }
}

// With the code hidden the notebook is a page to read, and a stray key or double click must not edit it.
function guardHiddenCode() {
  const targets = { keydown: ".jp-Cell, .jp-Notebook, .jp-WindowedPanel-outer", dblclick: ".jp-MarkdownCell *", contextmenu: "#main *" };
  for (const [type, selector] of Object.entries(targets)) {
    addEventListener(type, (event) => !element("code").checked && event.target.matches?.(selector) && event.stopPropagation(), true);
  }
}

function followLinksToLessons() {
  function follow(event) {
    const href = event.target.closest?.(".jp-RenderedMarkdown a")?.getAttribute("href") ?? "";
    const path = new URL(href, location.href);
    if (!path.pathname.endsWith(".ipynb") || path.origin !== location.origin) return;
    event.preventDefault();
    event.stopPropagation();
    location.href = settings.pages[decodeURIComponent(path.pathname.split("/").at(-1))] ?? "index.html";
  }
  addEventListener("click", follow, true);
}

function markCells(edits) {
  for (const cell of panel.content.widgets) {
    cell.toggleClass("site-needs-code", Boolean(cell.model.getMetadata("tags")?.includes("needs-code")));
    cell.toggleClass("site-earlier", edits.isEarlier(cell.model.id));
  }
}

// One cell at a time, so that a click on the board is answered between two cells and not after them all.
async function runCells(edits) {
  const cells = panel.content.widgets.filter(({ model }) => model.type === "code" && !edits.isEarlier(model.id));
  for (const [index, cell] of cells.entries()) {
    // This fails if the student has deleted the cell, run it again or restarted Python in the meantime.
    await cell.constructor.execute(cell, panel.sessionContext).catch(() => {});
    hideSpentProgressBars(cell);
    if (index === 0) await firstOutput(cell);
    Object.assign(element("running"), { hidden: false, value: (index + 1) / cells.length });
  }
}

// A progress bar wipes itself with spaces, which would stay as an empty red box.
function hideSpentProgressBars(cell) {
  for (const output of cell.node.querySelectorAll("[data-mime-type*=stderr]")) {
    if (!output.textContent.trim()) output.parentElement.style.display = "none";
  }
}

// The board gets Python to itself until it is on screen.
async function firstOutput(cell) {
  const deadline = Date.now() + 3000;
  const isWidget = cell.model?.outputs.toJSON().some(({ data }) => data?.["application/vnd.jupyter.widget-view+json"]);
  while (isWidget && !cell.node.querySelector(".fl") && Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  uncover();
}

function uncover() {
  clearTimeout(slowTimer);
  element("loading").hidden = true;
}

async function fetchNotebook() {
  const reply = await fetch(`${settings.jupyter.folder}/${notebookPath(settings)}`, { cache: "no-cache" });
  if (!reply.ok) throw new Error(`The server answered ${reply.status} for ${settings.notebook}`);
  return reply.json();
}

async function main() {
  if (location.protocol === "file:") throw new Error("The site must be opened from a web server.");
  const classCode = takeClassCode();
  startPython(settings, classCode.code ? { FLIGHTLIB_CLASS_CODE: classCode.code } : {}, hear);
  const edits = new Edits(settings.notebook, (kept) => noteKeeping("edits", kept, !kept));
  const notebook = fetchNotebook().then((original) => edits.appliedTo(original));

  new ResizeObserver(() => {
    document.body.style.setProperty("--site-top-height", `${element("top").offsetHeight}px`);
    window.jupyterapp?.shell.update();
  }).observe(element("top"));
  canKeep().then((keeping) => noteKeeping("anything", keeping, false));
  addEventListener("beforeunload", (event) => atRisk.size && event.preventDefault());
  connectMenu(settings.notebook, edits, () => panel?.model.toJSON() ?? notebook);
  connectCodeSwitch();
  guardHiddenCode();
  followLinksToLessons();
  offerPlotly(settings);

  [panel] = await Promise.all([openNotebook(settings, notebook), notebook]);
  showCode(element("code").checked);
  markCells(edits);
  edits.watch(panel.model.sharedModel);
  await panel.sessionContext.ready;
  await runCells(edits);
  uncover();
  classCode.used();
  element("running").hidden = true;
  document.body.dataset.lesson = "ready";
}

main().catch((error) => showFailure(String(error.message ?? error)));
