for (const data of document.querySelectorAll("script.figure")) {
  const figure = JSON.parse(data.textContent);
  const layout = { height: 380, ...figure.layout, dragmode: false, font: { family: "system-ui, sans-serif", size: 13 } };
  Plotly.newPlot(data.previousElementSibling, figure.data, layout, { displayModeBar: false, responsive: true });
}
