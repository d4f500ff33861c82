// plotly.js is 5 MB, so a page asks the kernel for it once, when its first chart comes into view.
function library(link) {
  const shared = (globalThis.flightlibPlotly ??= {});
  shared.ready ??= new Promise((resolve) => (shared.resolve = resolve));
  if (!shared.loaded && !(Date.now() - shared.asked < 10000)) {
    shared.asked = Date.now();
    link.send({ do: "library" });
  }
  return shared.ready;
}

function receiveLibrary(message, buffers) {
  const shared = globalThis.flightlibPlotly;
  if (!message.library || !shared || shared.loaded) return;
  const module = { exports: {} };
  new Function("module", "exports", "define", new TextDecoder().decode(buffers[0]))(module, module.exports);
  shared.loaded = true;
  shared.resolve(module.exports);
}

function themed(layout, element) {
  const style = getComputedStyle(element);
  const line = "rgba(128, 138, 150, 0.3)";
  const result = {
    ...layout,
    margin: { l: 60, r: 20, b: 50, ...layout.margin, t: Math.min(layout.margin?.t ?? 30, 30) },
    font: { color: style.color, family: style.fontFamily, size: parseFloat(style.fontSize), ...layout.font },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    width: element.clientWidth,
    height: element.clientHeight,
    dragmode: false,
  };
  for (const key of new Set(["xaxis", "yaxis", ...Object.keys(layout).filter((key) => /^[xy]axis/.test(key))])) {
    const title = { font: { size: result.font.size }, standoff: 8, ...layout[key]?.title };
    result[key] = { gridcolor: line, linecolor: line, zerolinecolor: style.color, ...layout[key], title };
  }
  return result;
}

// The lessons' charts get a legend in HTML. plotly's own would squeeze the axes whenever it grew.
function legendEntry({ name, type, mode, fill, fillcolor, marker = {}, line = {} }) {
  const symbols = { diamond: "◆", square: "■", "triangle-up": "▲", hexagon2: "⬢" };
  const dashes = { dot: "dotted", dash: "dashed", dashdot: "dashed", longdash: "dashed" };
  const swatch = h("i");
  if (type === "bar" || fill) {
    swatch.style.background = fillcolor ?? marker.color;
    if (marker.pattern?.shape) swatch.style.backgroundImage = "repeating-linear-gradient(135deg, #fff0 0 3px, #fff 3px 4px)";
  } else if (mode === "markers") {
    swatch.textContent = symbols[marker.symbol] ?? "●";
    swatch.style.color = marker.color;
  } else swatch.style.cssText = `height: 0; border-top: 3px ${dashes[line.dash] ?? "solid"} ${line.color}`;
  // Names are escaped for plotly.
  const words = name.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  return h("span", {}, swatch, words);
}

function numbersTable([header = [], ...rows]) {
  const row = (cells, tag) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  return h("table", {}, h("thead", {}, row(header, "th")), h("tbody", {}, rows.map((cells) => row(cells, "td"))));
}

function render({ model, el }) {
  const root = h("div.fl-chart");
  const link = connect(model, root, draw);
  const title = h("div.fl-chart-title");
  const plot = h("div.fl-plot", { role: "img" });
  const legend = h("div.fl-legend");
  const reveal = h("button", { onclick: () => link.send({ do: "reveal" }) }, "Reveal the chart");
  const cover = h("div.fl-cover", {}, h("b", {}, "Make your prediction first."), reveal);
  const picture = h("div.fl-picture");
  const reading = h("p.fl-reading");
  const status = h("small");
  const button = (label, action) => h("button", { onclick: () => link.send({ do: action }) }, label);
  const [run, pin, unpin] = [button("", "run"), button("Pin this curve", "pin"), button("Clear pins", "unpin")];
  const numbers = h("div.fl-numbers", { tabindex: 0, hidden: true });
  const showNumbers = h("button", { "aria-pressed": "false" }, "Numbers");
  let visible = false;
  let Plotly;

  showNumbers.addEventListener("click", () => {
    showNumbers.setAttribute("aria-pressed", numbers.hidden);
    numbers.hidden = !numbers.hidden;
    draw(model.get("frame"));
  });

  async function drawPlot() {
    if (!visible || !model.get("frame").figure) return;
    Plotly = await library(link);
    const { figure, reading: ours } = model.get("frame");
    if (!figure || !plot.clientWidth) return;
    const layout = themed(figure.layout, plot);
    if (ours) {
      Object.assign(layout, { showlegend: false, margin: { ...layout.margin, t: 8 } });
      legend.replaceChildren(...figure.data.filter((trace) => trace.name).map(legendEntry));
    }
    if (!changed(plot, [figure.data, layout])) return;
    const config = { displayModeBar: false, typesetMath: false };
    // plotly.js writes into what it is given.
    await Plotly.react(plot, structuredClone(figure.data), structuredClone(layout), config);
  }

  function draw(frame) {
    root.classList.toggle("fl-covered", model.get("covered"));
    reveal.hidden = model.get("locked");
    root.classList.toggle("fl-stale", Boolean(frame.stale));
    root.classList.toggle("fl-empty", !frame.figure && !frame.picture && !frame.status);
    title.textContent = frame.title ?? "";
    reading.textContent = frame.reading ?? "";
    plot.setAttribute("aria-label", frame.reading || frame.title || "Chart");
    status.textContent = frame.status ?? "";
    run.textContent = frame.run ?? "";
    plot.hidden = !frame.figure && !frame.stale || Boolean(frame.picture);
    plot.style.setProperty("--height", frame.figure?.layout.height ?? 320);
    legend.hidden = !frame.figure || !frame.reading;
    run.hidden = !frame.run;
    pin.hidden = !frame.pinnable;
    unpin.hidden = !frame.pinned;
    showNumbers.hidden = !frame.table?.length;
    showMarkup(picture, frame.picture);
    if (!numbers.hidden && changed(numbers, frame.table)) numbers.replaceChildren(numbersTable(frame.table ?? []));
    drawPlot().catch((error) => link.complain(`The chart could not be drawn: ${error.message}`));
  }

  const redraw = () => draw(model.get("frame"));
  const sight = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    link.sendLatest({ do: "visible", visible });
    redraw();
  });
  const size = new ResizeObserver(() => requestAnimationFrame(redraw));
  const theme = new MutationObserver(redraw);

  link.on("msg:custom", receiveLibrary);
  link.on("change:covered", redraw);
  link.on("change:locked", redraw);
  root.append(cover, title, legend, plot, picture, reading, link.alert, h("div.fl-row", {}, run, pin, unpin, showNumbers, status), numbers);
  el.append(root);
  sight.observe(root);
  size.observe(plot);
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-jp-theme-light"] });
  redraw();

  return () => {
    for (const observer of [sight, size, theme]) observer.disconnect();
    Plotly?.purge(plot);
    link.close();
  };
}

export default { render };
