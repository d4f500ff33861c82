// The coach's figures at the table: on the buttons, on the board, along the step bar, and in a ranked list.

function svg(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

const chip = ({ text, title, standing }) => h("span.fl-chip", { title, "data-standing": standing }, text);

// The buttons themselves stay in place, so that a click is never lost to a figure that has just come in.
function drawButtonChips(buttons, chips) {
  for (const button of buttons.children) {
    const figures = chips[button.dataset.action];
    if (!changed(button, figures)) continue;
    button.querySelector(".fl-chip")?.remove();
    if (figures) button.append(chip(figures));
  }
}

// One figure for each target, the best first, leaving out any that would cover another or be cut off.
function drawBoardChips(layer, board, chips) {
  layer.replaceChildren();
  const targets = [...board.querySelectorAll("[data-action]")].filter((target) => chips[target.dataset.action]);
  if (!targets.length) return;
  targets.sort((one, other) => chips[one.dataset.action].rank - chips[other.dataset.action].rank);
  const felt = layer.getBoundingClientRect();
  const taken = [];
  for (const target of targets) {
    const box = target.getBoundingClientRect();
    const mark = layer.appendChild(chip(chips[target.dataset.action]));
    const { width, height } = mark.getBoundingClientRect();
    const left = Math.max(0, Math.min(box.left + box.width / 2 - felt.left - width / 2, felt.width - width));
    const free = (top) => !taken.some((other) =>
      left < other.left + other.width && other.left < left + width && Math.abs(top - other.top) < height);
    const overlap = 0.12 * height; // it touches its target, and stays clear of the target's own words
    const places = [box.top - height + overlap, box.bottom - overlap].map((top) => Math.max(0, top - felt.top));
    const top = places.find((place) => place + height <= felt.height && free(place));
    if (top === undefined) mark.remove();
    else {
      Object.assign(mark.style, { left: `${left}px`, top: `${top}px` });
      taken.push({ left, top, width });
    }
  }
}

// Each point is [step, low, value, high].
function curvePicture(points, length) {
  const place = (point, index) => `${(100 * point[0]) / Math.max(1, length)},${100 * (1 - point[index])}`;
  const outline = [...points.map((point) => place(point, 3)), ...[...points].reverse().map((point) => place(point, 1))];
  return svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true },
    svg("path", { class: "fl-even", d: "M0 50H100" }),
    svg("polygon", { points: outline.join(" ") }),
    svg("polyline", { points: points.map((point) => place(point, 2)).join(" ") }));
}

function adviceRow({ id, words, bar: [low, value, high], ...figures }) {
  const percent = (share) => `${100 * share}%`;
  const bar = h("span.fl-bar", { style: `--low:${percent(low)};--value:${percent(value)};--high:${percent(high)}` });
  return h("button", { "data-action": id || null, disabled: !id, title: id ? "Play this move" : null }, h("span", {}, words), bar, chip(figures));
}

// Gives the coach's elements, and `draw(frame, figures)`. Figures for an earlier picture keep only their curve.
function coachPanel(board, buttons) {
  const layer = h("div.fl-chips", { "aria-hidden": true });
  const curve = h("div.fl-curve", { role: "img" });
  const now = h("b");
  const whose = h("span");
  const verdict = h("div.fl-verdict");
  const rows = h("div.fl-advice");
  const method = h("small");
  const panel = h("div.fl-coach", { role: "group", "aria-label": "The coach" }, h("div", {}, h("div", {}, whose, now), verdict, method), rows);
  let pressed = false;
  rows.addEventListener("pointerdown", () => (pressed = true));
  for (const type of ["click", "pointerleave", "pointercancel"]) rows.addEventListener(type, () => (pressed = false));

  function draw(frame, figures) {
    const on = Boolean(frame.odds && frame.coached);
    const fresh = on && figures.token === frame.token ? figures : {};
    panel.hidden = curve.hidden = !on;
    drawButtonChips(buttons, fresh.chips ?? {});
    drawBoardChips(layer, board, fresh.chips ?? {});
    if (!on) return;
    const points = (figures.coached === frame.coached ? figures.curve ?? [] : []).filter(([step]) => step <= frame.length);
    if (changed(curve, [points, frame.length])) curve.replaceChildren(curvePicture(points, frame.length));
    curve.setAttribute("aria-label", `${figures.whose ?? "The chance of winning"}, step by step`);
    for (const part of [curve, panel]) part.style.setProperty("--tone", figures.tone ?? "var(--fl-line)");
    whose.textContent = `${figures.whose ?? "The chance of winning"}: `;
    now.textContent = fresh.now || "…";
    verdict.textContent = fresh.verdict ?? "";
    method.textContent = figures.method ?? "";
    if (!(pressed && fresh.rows) && changed(rows, fresh.rows)) {
      const focused = rows.contains(document.activeElement) && document.activeElement.dataset.action;
      rows.replaceChildren(...(fresh.rows ?? []).map(adviceRow));
      [...rows.children].find((row) => row.dataset.action === focused)?.focus({ preventScroll: true });
    }
  }

  return { layer, curve, panel, draw };
}
