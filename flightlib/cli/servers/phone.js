// On a phone the file browser would leave the notebook a sliver. The page for one document starts without it.
// It gets a workspace of its own, or the layout of an earlier visit from a desktop would bring the browser back.
if (Math.min(innerWidth, screen.width) < 700) {
  const config = JSON.parse(document.getElementById("jupyter-config-data").textContent);
  const lab = `${config.baseUrl}lab/tree/`;
  if (location.pathname.startsWith(lab) && location.pathname.endsWith(".ipynb")) {
    location.replace(`${config.baseUrl}doc/workspaces/phone/tree/${location.pathname.slice(lab.length)}${location.search}`);
  }
}
