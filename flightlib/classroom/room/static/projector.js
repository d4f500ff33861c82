// The room on the teacher's screen. Closed, it is one folded line. Open, it is a slide for the projector.

// Fills an element only if what it shows has changed. A control that is drawn again keeps the focus.
function fill(element, data, build) {
  if (!changed(element, data)) return;
  const focused = element.contains(document.activeElement) && document.activeElement;
  const scrolled = [...element.children].map((child) => child.scrollTop);
  element.replaceChildren(...[build()].flat(2).filter(Boolean));
  [...element.children].forEach((child, at) => (child.scrollTop = scrolled[at] ?? 0));
  if (!focused) return;
  const controls = [...element.querySelectorAll("[data-focus]:enabled")];
  (controls.find((control) => control.dataset.focus === focused.dataset.focus) ?? controls.at(-1) ?? element.closest(".fl")).focus({ preventScroll: true });
}

// A projector cannot be scrolled from the back row, so a crowded chart gets smaller type, within reason.
function shrinkToFit(element) {
  const SMALLEST = 0.55;
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1;
  const crowded = () => [element, ...element.querySelectorAll("ul, ol:not(.room-recent), .room-bars, .room-move-votes, .room-halves > div")].some(overflows);
  element.style.fontSize = "";
  for (let size = 0.92; size >= SMALLEST && crowded(); size -= 0.07) element.style.fontSize = `${size}em`;
}

function onEnter(input, action) {
  input.addEventListener("keydown", (event) => event.key === "Enter" && !event.shiftKey && !event.isComposing && action());
}

function closedRoom(send) {
  const name = h("input", { type: "text", maxlength: 40, autocomplete: "off" });
  const known = h("span.fl-row");
  const host = h("select");
  const open = (rehearse = false) => send("open", { name: name.value, host: host.value, rehearse });
  onEnter(name, open);
  const element = h("details.room-closed-room", { ontoggle: () => element.open && send("look") },
    h("summary", {}, h("b", {}, "Live room"), " For the teacher: the class joins from their phones."),
    h("div.fl-row", {}, h("label", {}, "Class ", name), known),
    h("div.fl-row", {}, h("label", {}, "Who can join ", host), h("button.room-go", { onclick: () => open() }, "Open the room"),
      h("button", { onclick: () => open(true) }, "Rehearse")),
    h("small", {}, "Each class keeps its own students and answers, on this computer. A rehearsal keeps nothing, and no class sees it. Traffic on the network is not encrypted."));

  function draw({ classes, hosts }) {
    if (changed(name, classes[0])) name.value = classes[0];
    fill(known, classes, () => classes.length > 1 && classes.map((text) => h("button", { onclick: () => (name.value = text) }, text)));
    fill(host, hosts, () => hosts.map(([value, label]) => h("option", { value }, `${label}: ${value}`)));
  }
  return { element, draw };
}

// The list in which students are renamed, joined and removed. Rows stay in place, with anything typed into them.
function register(send) {
  const list = h("ul");
  const folder = h("small");
  const element = h("section.room-register", { "aria-label": "Students", hidden: true }, list, folder);
  const rows = new Map();

  function newRow({ id }) {
    const name = h("input", { type: "text", maxlength: 60, dir: "auto", "aria-label": "Name", onchange: () => send("rename", { student: id, name: name.value }) });
    onEnter(name, () => name.blur());
    const asking = (label, about) => h("button", { onclick: () => send("ask", { about, student: id }) }, label);
    return { name, state: h("small"), part: asking("Undo join", "parting"), join: asking("Same student, new phone", "choosing"), remove: asking("Remove", "removing") };
  }

  function draw(frame) {
    for (const [id, row] of rows) {
      if (frame.students.some((student) => student.id === id)) continue;
      row.name.parentElement.remove();
      rows.delete(id);
    }
    for (const student of frame.students) {
      if (!rows.has(student.id)) {
        rows.set(student.id, newRow(student));
        list.append(h("li", {}, Object.values(rows.get(student.id))));
      }
      const { name, part, state } = rows.get(student.id);
      if (document.activeElement !== name) name.value = student.name;
      part.hidden = !student.joined;
      state.textContent = student.online ? "here" : "away";
    }
    folder.textContent = `The answer files are in ${frame.folder}`;
  }
  return { element, draw };
}

// A question to the teacher, as dialogs.py words it.
function dialogParts({ heading, text, rows, buttons, way_out }, send) {
  const button = (tag) => ({ label, do: action, arguments: more }) => h(tag, { "data-focus": JSON.stringify([action, more]), onclick: () => send(action, more) }, label);
  const row = ({ name, text, buttons }) => h("li", {}, h("p", {}, h("bdi", {}, name), text), h("div.fl-row", {}, buttons.map(button("button"))));
  return [h("b", {}, heading), h("p", {}, text), h("ul", {}, rows.map(row)),
    h("div.fl-row", {}, buttons.map(button("button.room-go")), button("button")({ label: way_out, do: "dismiss" }))];
}

function lobby({ qr, address, code, students, locked, moved }) {
  const picture = h("div.room-qr", { role: "img", "aria-label": "QR code of the room's address" }, { markup: qr });
  const here = students.filter((student) => student.online).length;
  const chip = ({ name, online }) => h(online ? "li" : "li.room-away", {}, name);
  return h("div.room-lobby", {}, picture, h("div", {},
    h("p.room-faint", {}, locked ? "The room is locked to newcomers." : "Scan the code, or type this into a browser:"),
    h("p.room-address", {}, address, h("span", {}, `/${code}`)),
    address.startsWith("127.") && h("p.room-faint", {}, "Only this computer can reach that address."),
    moved && h("p.room-faint", {}, "The address is new since last time, so give your name again, to get back to your work."),
    h("p.room-head-count", {}, h("b", {}, here), here === 1 ? " is here" : " are here"),
    h("ul.room-chips", { tabindex: 0, "aria-label": "Who has joined" }, students.map(chip))));
}

function openRoom(send, root) {
  let frame;
  let choosing = "";
  const command = (name, key) => send("command", { command: name, key, stage: frame.stage });

  const tabs = h("nav", { "aria-label": "Activities" });
  const students = register(send);
  const headCount = h("button", { "aria-expanded": "false", onclick: () => showRegister(students.element.hidden) });
  const waiting = h("button.room-knock", { onclick: () => send("ask", { about: "waiting" }) });
  const dialog = h("section.room-dialog", { role: "dialog", "aria-label": "A question for the teacher" });
  const names = toggle("Names", (on) => send("names", { on }));
  const lock = toggle("Lock", (on) => send("lock", { on }));
  const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
  const tools = h("div.fl-row", {}, waiting, names, lock, headCount, h("button", { onclick: fullScreen }, "Full screen"),
    h("button", { "aria-label": "Close the room", onclick: () => send("close") }, "Close"));
  const heading = h("div.room-slide-head");
  const board = h("div.room-board");
  const tray = h("div.room-tray");
  const scores = h("b");
  const picture = h("div.room-picture", {}, board, h("div", {}, scores, tray));
  const chart = h("div.room-drawn");
  const answer = h("p.room-answer", { role: "status" });
  const slide = h("div.room-slide", {}, picture, h("div.room-slide-main", {}, heading, chart, answer));
  const where = h("span.room-where");
  const note = h("span.room-faint");
  const controls = h("div.fl-row");
  const element = h("div.room-projection", {}, h("header", {}, tabs, tools), h("div.room-middle", {}, slide, dialog, students.element), h("footer", {}, where, note, controls));

  function showRegister(on) {
    students.element.hidden = !on;
    headCount.setAttribute("aria-expanded", String(on));
  }

  function choose(tab, key) {
    choosing = key ? "" : tab;
    showRegister(false);
    if (key) send("start", { key });
    else draw(frame);
  }

  function drawTabs() {
    const current = choosing || frame.menu.find((offer) => offer.key === frame.activity).tab;
    const firsts = frame.menu.filter((offer, at) => frame.menu.findIndex(({ tab }) => tab === offer.tab) === at);
    fill(tabs, [firsts, current], () => firsts.map(({ tab, key, question }) =>
      h("button", { "aria-current": tab === current && "step", "data-focus": tab, onclick: () => choose(tab, question ? "" : key) }, tab)));
  }

  function questions(offers) {
    return h("ol.room-questions", {}, offers.map(({ key, tab, question, asked }) =>
      h("li", {}, h("button", { "data-focus": key, onclick: () => choose(tab, key) }, h("span", {}, question), asked && h("small", {}, "✓ asked")))));
  }

  function count({ done, of, words }, large) {
    return h(large ? "div.room-count.room-large" : "div.room-count", { style: `--share:${share(done, of)}` },
      h("p", {}, h("b", {}, done), ` of ${of} `, h("span", {}, words)), h("i"));
  }

  function draw(now) {
    frame = now;
    const shown = choosing ? { heading: choosing, question: "Choose a question to send to the phones.", controls: [] } : now.slide;
    const joining = !choosing && now.activity === "lobby";
    drawTabs();
    headCount.textContent = `Students: ${now.students.length}`;
    waiting.textContent = now.waiting ? `${now.waiting} waiting` : "";
    const asksAnew = now.dialog && !dialog.firstChild && root.contains(document.activeElement);
    fill(dialog, now.dialog, () => now.dialog && dialogParts(now.dialog, send));
    if (asksAnew) dialog.lastChild.lastChild.focus({ preventScroll: true });
    names.input.checked = now.named;
    lock.input.checked = now.locked;
    students.draw(now);

    heading.hidden = joining;
    fill(heading, [shown.heading, shown.question, shown.chart && shown.progress], () => [
      h("div", {}, h("div.room-kicker", {}, shown.heading), h("p.room-asking", { "data-long": shown.question.length > 100 }, shown.question)),
      shown.chart && shown.progress && count(shown.progress)]);
    slide.classList.toggle("room-waiting", !shown.chart && !choosing);
    picture.hidden = !shown.picture;
    showMarkup(board, shown.picture?.board);
    showMarkup(tray, shown.picture?.tray);
    scores.textContent = shown.picture?.scores ?? "";
    if (choosing) {
      const offers = now.menu.filter((offer) => offer.tab === choosing);
      fill(chart, offers, () => questions(offers));
    } else if (joining) fill(chart, [now.url, now.students, now.locked], () => lobby(now));
    else if (shown.chart) fill(chart, shown.chart, () => CHARTS[shown.chart.kind](shown.chart, command));
    else fill(chart, [shown.progress, shown.choices], () => [h("ul.room-offered", {}, shown.choices.map((text) => h("li", {}, text))), count(shown.progress, true)]);
    fill(answer, shown.answer, () => shown.answer && h("span", {}, shown.answer));
    answer.toggleAttribute("data-long", shown.answer?.length > 120);
    where.textContent = joining ? `${now.title} · ${now.class}` : `${now.address}/${now.code}`;
    where.toggleAttribute("data-rehearsal", now.rehearsal);
    note.textContent = shown.note ?? "";
    fill(controls, shown.controls, () => shown.controls.map((control) => h(control.primary ? "button.room-go" : "button",
      { disabled: !control.enabled, "data-focus": control.do, onclick: () => command(control.do, control.key) }, control.label)));
    shrinkToFit(chart);
  }

  // The second half of a double click must not show the answer, whose button takes the first one's place.
  element.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.stopPropagation(), true);
  new ResizeObserver(() => shrinkToFit(chart)).observe(element);
  slide.addEventListener("pointerdown", () => showRegister(false));
  return { element, draw };
}

function render({ model, el }) {
  const root = h("div.fl-room", { tabindex: -1 });
  const link = connect(model, root, draw);
  const send = (action, more) => link.send({ do: action, ...more });
  const closed = closedRoom(send);
  const open = openRoom(send, root);

  function draw(frame) {
    if (frame.open == null) return; // On a busy machine, a view can be made before its first frame arrives.
    const opening = frame.open && open.element.hidden;
    const hadFocus = root.contains(document.activeElement);
    if (!frame.open && document.fullscreenElement === root) document.exitFullscreen();
    closed.element.hidden = frame.open;
    open.element.hidden = !frame.open;
    (frame.open ? open : closed).draw(frame);
    if (opening && hadFocus) {
      root.focus({ preventScroll: true });
      root.scrollIntoView({ block: "nearest" });
    }
  }

  root.append(closed.element, open.element, link.alert);
  el.append(root);
  draw(model.get("frame"));
  return link.close;
}

export default { render };
