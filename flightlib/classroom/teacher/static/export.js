// A folded chart has no width, so it is drawn when its fold is first opened.
for (const data of document.querySelectorAll("script.figure")) {
  const figure = JSON.parse(data.textContent);
  const layout = { height: 380, ...figure.layout, dragmode: false, font: { family: "system-ui, sans-serif", size: 13 } };
  const fold = data.closest("details");
  const plot = data.previousElementSibling;
  const draw = () => Plotly.newPlot(plot, figure.data, layout, { displayModeBar: false, responsive: true }).then(() => plot.lastChild.remove());
  if (fold) fold.addEventListener("toggle", draw, { once: true });
  else draw();
}
