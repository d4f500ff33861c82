// The coach's figures at the table: on the buttons, along the step bar, and in a ranked list that unfolds.
// None is laid over the board, where it would hide the board's own words.

const chip = ({ text, title, standing }) => h("span.fl-chip", { title, "data-standing": standing }, text);

// The buttons themselves stay in place, so that a click is never lost to a figure that has just come in.
function drawButtonChips(buttons, chips) {
  for (const button of buttons.children) {
    const figures = chips[button.dataset.action];
    if (!changed(button, figures)) continue;
    button.querySelector(".fl-chip")?.remove();
    if (figures) button.lastChild.append(chip(figures));
  }
}

// Each point is [step, low, value, high].
function curvePicture(points, length) {
  const place = (point, index) => `${(100 * point[0]) / Math.max(1, length)},${100 * (1 - point[index])}`;
  const outline = [...points.map((point) => place(point, 3)), ...[...points].reverse().map((point) => place(point, 1))];
  const middle = points.map((point) => place(point, 2));
  return `<svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true"><path class="fl-even" d="M0 50H100"/>
    <polygon points="${outline.join(" ")}"/><polyline points="${middle.join(" ")}"/></svg>`;
}

function adviceRow({ id, words, bar: [low, value, high], ...figures }) {
  const percent = (share) => `${100 * share}%`;
  const bar = h("span.fl-bar", { style: `--low:${percent(low)};--value:${percent(value)};--high:${percent(high)}` });
  return h("button", { "data-action": id || null, disabled: !id, title: id ? "Play this move" : null }, h("span", {}, words), bar, chip(figures));
}

// Gives the coach's elements, and `draw(frame, figures)`. Figures for an earlier picture keep only their curve.
function coachPanel(buttons) {
  const curve = h("div.fl-curve", { role: "img" });
  const now = h("b");
  const whose = h("span");
  const verdict = h("span.fl-verdict");
  const rows = h("div.fl-advice");
  const method = h("small");
  const summary = h("summary", {}, h("span", {}, whose, now, verdict), h("span.fl-more", {}, "Details"));
  const panel = h("details.fl-coach", { "aria-label": "The coach" }, summary, rows, method);
  let pressed = false;
  rows.addEventListener("pointerdown", () => (pressed = true));
  for (const type of ["click", "pointerleave", "pointercancel"]) rows.addEventListener(type, () => (pressed = false));

  function draw(frame, figures) {
    const on = Boolean(frame.odds && frame.coached);
    const fresh = on && figures.token === frame.token ? figures : {};
    panel.hidden = curve.hidden = !on;
    drawButtonChips(buttons, fresh.chips ?? {});
    if (!on) return;
    const points = (figures.coached === frame.coached ? figures.curve ?? [] : []).filter(([step]) => step <= frame.length);
    showMarkup(curve, curvePicture(points, frame.length));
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

  return { curve, panel, draw };
}
