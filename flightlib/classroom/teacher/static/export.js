// It follows the charts' own script. A folded chart has no width, so it is drawn when its fold is opened.
for (const data of window.Plotly ? document.querySelectorAll("script.figure") : []) {
  const frame = JSON.parse(data.textContent);
  const [legend, plot] = [h("div.fl-legend"), h("div")];
  data.previousElementSibling.replaceChildren(legend, plot);
  new ResizeObserver(() => {
    if (!changed(plot, plot.clientWidth) || !plot.clientWidth) return;
    const layout = withChanges(frame.figure.layout, plot.clientWidth < NARROW ? frame.phone : null);
    const place = { width: plot.clientWidth, height: layout.height ?? 340, color: "#1f2730", fontFamily: "system-ui, sans-serif", fontSize: 13 };
    const figure = fitted(frame, layout, place);
    if (frame.reading) legend.replaceChildren(...figure.data.filter((trace) => trace.name).map(legendEntry));
    requestAnimationFrame(() => Plotly.react(plot, figure.data, figure.layout, { displayModeBar: false }));
  }).observe(plot);
}
