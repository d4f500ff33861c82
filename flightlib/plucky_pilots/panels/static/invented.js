// The box holds the throws. The buttons only edit its text, so a fast tap never waits for Python.
function render({ model, el }) {
  const root = h("div.fl-invented");
  const link = connect(model, root, draw);
  const tiles = h("div.fl-invented-tiles", { "aria-hidden": "true" });
  const progress = h("b", { role: "status" });
  const box = h("input", { type: "text", autocomplete: "off", autocorrect: "off", autocapitalize: "characters", spellcheck: "false" });
  const send = () => link.sendLatest({ do: "type", text: box.value, student: model.get("frame").student });
  const button = (name, label, edit) => h(name, { onclick: () => { box.value = edit(box.value); send(); } }, label);
  const yellow = button("button.fl-invented-yellow", "Y: yellow", (text) => `${text}Y`);
  const other = button("button.fl-invented-other", "N: not yellow", (text) => `${text}N`);
  const undo = button("button", "Take one back", (text) => text.trimEnd().slice(0, -1));
  const clear = button("button", "Start again", () => "");
  box.addEventListener("input", send);

  function tile(isYellow) {
    if (isYellow == null) return h("span");
    return isYellow ? h("span.fl-invented-yellow", {}, "Y") : h("span.fl-invented-other", {}, "N");
  }

  function draw({ text, results, wanted, progress: words }) {
    if (!results) return; // On a busy machine, a view can be made before its first frame arrives.
    // While a change is on its way, the box is ahead of the frame.
    if (!link.busy() && box.value !== text) box.value = text;
    if (changed(tiles, results)) tiles.replaceChildren(...Array.from({ length: wanted }, (_, place) => tile(results[place])));
    progress.textContent = words;
    yellow.disabled = other.disabled = results.length >= wanted;
  }

  root.append(
    h("div.fl-invented-title", {}, "Your invented row of rods"),
    tiles,
    h("div.fl-row", {}, yellow, other, undo, clear),
    h("label", {}, h("span", {}, "Or type Y and N here"), box),
    progress,
    link.alert,
  );
  el.append(root);
  draw(model.get("frame"));
  return link.close;
}

export default { render };
