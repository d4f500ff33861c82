// Run by Node.js while the site is built, in a folder that also holds Pyodide.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

try {
  const pyodide = await loadPyodide();
  pyodide.FS.writeFile("source.zip", readFileSync("source.zip"));
  pyodide.runPython(readFileSync("precompile.py", "utf8"));
  writeFileSync("compiled.zip", pyodide.FS.readFile("compiled.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
