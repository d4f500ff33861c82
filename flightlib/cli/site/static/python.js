// The worker in which Python runs. The page starts it at once, and JupyterLite's kernel moves in when it is ready.

import { mirror, writeFile } from "./folder.js";

const FOLDER = "/home/pyodide/lessons";
const PACKAGES = "/packages";

const early = [];
onmessage = async (event) => {
  if (event.data.start) {
    const [port] = event.ports;
    globalThis.startedPython = start(event.data.start, port);
    globalThis.startedPython.catch((error) => port.postMessage({ failure: String(error.message ?? error) }));
  } else if (event.data.kernel) {
    await import(event.data.kernel);
    onmessage = null;
    for (const { data, ports } of early) dispatchEvent(new MessageEvent("message", { data, ports: [...ports] }));
  } else {
    early.push(event);
  }
};

async function start({ addresses, sizes, environment }, port) {
  const total = sizes.interpreter + sizes.first + sizes.given;
  let loaded = 0;
  const count = (bytes) => port.postMessage({ loaded: (loaded += bytes), total });
  const [wasm, first, given] = ["interpreter", "first", "given"].map((name) => download(addresses[name], count));
  const [pyodide] = await Promise.all([interpreter(addresses, wasm, first, environment), wasm, first, given]);

  const report = (keeping) => port.postMessage({ ...keeping, ...JSON.parse(visitNews()) });
  const synchronise = mirror(pyodide.FS, FOLDER, unpack(await given), report);
  const kernel = pyodide.pyimport("site_kernel");
  const add = (archive) => install(pyodide.FS, archive);
  pyodide.FS.chdir(FOLDER);
  const visitNews = kernel.start(kernel.SpareFinder((name) => downloadNow(new URL(name, addresses.loader)), add), synchronise);
  // If this fails, an import fetches it again, and says what is wrong.
  const fetchTheRest = () => download(addresses.rest).then(add, () => {}).finally(() => port.postMessage({ whole: true }));
  port.onmessage = ({ data }) => (data === "site-board" ? fetchTheRest() : synchronise());
  await synchronise();
  return pyodide;
}

async function interpreter(addresses, wasm, first, env) {
  const [loader, module] = await Promise.all([import(addresses.loader), import(addresses.module)]);
  // Pyodide fetches this by name, and has no other way to be handed it. The standard library comes with the others.
  const realFetch = fetch;
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (address, options) => (`${address}`.endsWith(".wasm") ? new Response(await wasm, { headers }) : realFetch(address, options));
  const places = { indexURL: new URL(".", addresses.loader).href, lockFileURL: addresses.lock, stdLibURL: "data:," };
  const fsInit = async (FS) => install(FS, await first);
  return loader.loadPyodide({ ...places, fsInit, env: { ...env, PYTHONPATH: PACKAGES }, createPyodideModule: module.default });
}

function install(FS, archive) {
  for (const [path, data] of unpack(archive)) writeFile(FS, `${PACKAGES}/${path}`, data);
}

async function download(address, count) {
  // The name changes with the content, so any copy that the browser holds is good.
  let reply = await fetch(address, { cache: "force-cache" });
  if (!reply.ok) reply = await fetch(address, { cache: "reload" });
  if (!reply.ok) throw new Error(`The server answered ${reply.status} for ${address}`);
  const counting = new TransformStream({
    transform(chunk, output) {
      count?.(chunk.length);
      output.enqueue(chunk);
    },
  });
  const stream = reply.body.pipeThrough(counting).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

// An import cannot wait for a promise. It throws if there is no connection, and gives undefined if there is no file.
function downloadNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  return request.status === 200 ? request.response : undefined;
}

// The files in an archive from `packed` in archives.py, by path.
function unpack(buffer) {
  const bytes = new Uint8Array(buffer);
  let offset = bytes.indexOf("\n".charCodeAt()) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)));
  return new Map(sizes.map(([path, size]) => [path, bytes.subarray(offset, (offset += size))]));
}
