// JupyterLite's kernel takes this module for Pyodide's own, and so gets the Python that python.js has started.
// It cannot be part of python.js, since WebKit runs a worker's first module a second time if that is imported.

export const loadPyodide = () => globalThis.startedPython;
