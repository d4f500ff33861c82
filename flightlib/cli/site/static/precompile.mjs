// Run by Node.js while the site is built, in a folder that also holds Pyodide.
import { readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "./pyodide.mjs";

try {
  // Without the columns of each instruction, bytecode is a quarter smaller.
  const pyodide = await loadPyodide({ env: { STEP: process.argv[2], PYTHONNODEBUGRANGES: "1" } });
  pyodide.FS.writeFile("given.zip", readFileSync("given.zip"));
  pyodide.runPython(readFileSync("precompile.py", "utf8"));
  writeFileSync("made.zip", pyodide.FS.readFile("made.zip"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
