// The More menu: the student's files, the notebook, and a link for the class.

import { keptFiles, transact } from "./storage.js";

const SIZE_LIMIT = 20e6;
const element = (name) => document.getElementById(`site-${name}`);

function download(name, data) {
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}

async function listFiles(note = "") {
  const files = await keptFiles().catch(() => []);
  const buttons = files
    .filter(({ path }) => !path.startsWith("."))
    .map(({ path, data }) => {
      const onclick = () => download(path.split("/").at(-1), data);
      return Object.assign(document.createElement("button"), { textContent: `Download ${path}`, onclick });
    });
  element("files").replaceChildren(...buttons, note);
}

// Returns what to tell the student.
async function addFile(file) {
  if (file.size > SIZE_LIMIT) return `${file.name} is larger than the limit of ${SIZE_LIMIT / 1e6} MB.`;
  const data = new Uint8Array(await file.arrayBuffer());
  let path = file.name;
  try {
    await transact(0, (records) => {
      const taken = new Set(records.filter((record) => record.data).map((record) => record.path));
      for (let copy = 2; taken.has(path); copy++) path = file.name.replace(/(\.[^.]*)?$/, ` (${copy})$1`);
      return [{ path, data, modified: Date.now() }];
    });
  } catch {
    return `This browser would not keep ${file.name}.`;
  }
  return `Your code can now open "${path}".`;
}

function showLink() {
  const code = element("class").value.trim();
  element("link").value = location.origin + location.pathname + (code && `?code=${encodeURIComponent(code)}`);
}

// `notebookNow` gives the notebook as it stands.
export function connectMenu(name, edits, notebookNow) {
  const chooser = element("menu").querySelector("input[type=file]");

  async function downloadNotebook() {
    const notebook = await notebookNow();
    const desktop = { kernelspec: { name: "python3", display_name: "Python 3", language: "python" } };
    download(name, JSON.stringify({ ...notebook, metadata: { ...notebook.metadata, ...desktop } }, null, 1));
  }

  element("more").onclick = () => {
    element("restore").disabled = edits.stored().size === 0;
    showLink();
    listFiles();
    element("menu").showModal();
  };
  element("add").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const notes = await Promise.all([...chooser.files].map(addFile));
    chooser.value = "";
    listFiles(notes.join(" "));
  };
  element("restart").onclick = () => location.reload();
  element("download").onclick = downloadNotebook;
  element("restore").onclick = () => {
    if (!confirm("Remove your changes to this notebook’s cells? Your answers and your game stay.")) return;
    edits.forget();
    location.reload();
  };
  element("class").oninput = showLink;
  element("link").onfocus = () => element("link").select();
}
