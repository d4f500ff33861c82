const LONG_LABEL = 34;
const DOUBLE_CLICK = 500;

// The larger type holds for the whole page. The table also fills the screen, until Esc.
function project(on, stage) {
  document.documentElement.classList.toggle("fl-projector", on);
  for (const input of document.querySelectorAll(".fl-projecting input")) input.checked = on;
  if (on) stage?.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

const token = (seat, number) => h("span.fl-token", { style: `background:${seat.colour}`, title: seat.name }, number + 1);

function render({ model, el }) {
  const root = h("div.fl-table", { tabindex: -1 });
  const link = connect(model, root, draw, (event) => /^[1-9us]$/i.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey));
  const view = uniqueId();
  const send = (action, more) => link.send({ do: action, ...more });
  const button = (label, onclick, title) => h("button", { onclick, title }, label);
  const frame = () => model.get("frame");
  let timer;
  let lastClick = -Infinity;

  const title = h("span.fl-title");
  const helpText = h("ol");
  const help = h("details.fl-help", {}, h("summary", {}, "How to play"),
    h("div", {}, helpText, h("small", {}, "Keys: 1 to 9 press the numbered buttons, U undoes, S steps.")));
  const odds = toggle("Show the odds", (on) => send("odds", { on }));
  const projector = toggle("Projector", (on) => project(on, root.closest(".fl-stage")));
  projector.classList.add("fl-projecting");
  projector.input.checked = document.documentElement.classList.contains("fl-projector");
  const back = button("Earlier game", () => send("back"), "Return to the game that was set aside");
  const load = fileButton("Load", ".json", () => frame().limits.file, (name, data) => link.send({ do: "load", name }, [data]));
  const top = h("div.fl-row.fl-top", {}, title, help, odds, projector, back,
    button("New game", () => send("new")), button("Save", () => send("save", { view })), load);

  const seats = h("div.fl-seats");
  const board = h("div.fl-board");
  const noticeText = h("span");
  const notice = h("div.fl-notice.fl-row", { role: "status" }, noticeText,
    button("Go back to it", () => send("back")), button("Close", () => send("dismiss")));
  const undo = button("Undo", () => send("undo"), "Back to your last decision (U)");
  const step = button("Step", () => send("step"), "Play one step; a bot decides for you (S)");
  const auto = button("Auto-play", () => send("auto", { on: !frame().auto }), "Let bots play every seat");
  const scrub = h("input", { type: "range", min: 0, "aria-label": "Step of the game" });
  scrub.addEventListener("input", () => link.sendLatest({ do: "scrub", position: Number(scrub.value) }));
  const count = h("small");

  const headline = h("div.fl-headline");
  const prompt = h("div.fl-prompt");
  const tray = h("div.fl-tray");
  const buttons = h("div.fl-actions");
  const typed = h("input", { type: "text", "aria-label": "A throw of real dice", maxlength: 200, autocomplete: "off" });
  const enter = button("Enter", () => send("type", { text: typed.value }));
  const typing = h("div.fl-typing", {}, typed, enter);
  const facts = h("div.fl-facts");
  const log = h("ol.fl-log", { "aria-label": "Log, newest first", tabindex: 0 });

  const situation = h("div.fl-situation", {}, h("div", { "aria-live": "polite" }, headline, prompt), tray);
  root.append(top, h(frame().square ? "div.fl-main.fl-square" : "div.fl-main", {},
    seats,
    h("div.fl-felt", {}, board),
    h("div.fl-right", {}, situation, buttons, typing, link.alert, notice, facts, log),
    h("div.fl-row.fl-transport", {}, undo, step, auto, scrub, count)));

  function act(action) {
    if (!link.busy()) send("act", { action, token: frame().token });
  }

  // The second half of a double click would land on whatever has taken the first one's place.
  root.addEventListener("click", (event) => {
    if (!event.target.closest("button, [data-action]")) return;
    if (event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK) {
      event.stopPropagation();
      event.preventDefault();
    } else lastClick = event.timeStamp;
  }, true);

  root.addEventListener("click", (event) => {
    const { action, why } = event.target.closest("[data-action], [data-why]")?.dataset ?? {};
    if (action === "review") setTimeout(() => root.closest(".fl-stage")?.scrollIntoView({ block: "end", behavior: "smooth" }), 500);
    if (action) act(action);
    else if (why) prompt.textContent = why;
    if (!help.contains(event.target)) help.open = false;
  });

  root.addEventListener("keydown", (event) => {
    // JupyterLab keeps Enter from submitting a text box.
    if (event.key === "Enter" && event.target.matches("input[type=text]")) {
      if (event.target === typed) enter.click();
      else root.focus({ preventScroll: true });
      return;
    }
    if (event.target.matches("input[type=text], select") || event.ctrlKey || event.metaKey || event.altKey) return;
    const numbered = buttons.querySelectorAll("[data-action]")[Number(event.key) - 1];
    const target = numbered ?? { u: undo, s: step }[event.key.toLowerCase()];
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) target.click();
  });

  function buildSeat(_, seat) {
    const name = h("input", { type: "text", "aria-label": `Name in seat ${seat + 1}`, maxlength: frame().limits.name });
    name.addEventListener("change", () => send("name", { seat, name: name.value }));
    const [person, ...bots] = frame().players.map((value) => h("option", { value }, value));
    const options = [person, h("optgroup", { label: "Bots" }, bots)];
    const player = h("select", { "aria-label": `Player in seat ${seat + 1}` }, options);
    player.addEventListener("change", () => send("player", { seat, player: player.value }));
    return h("div.fl-seat", {}, h("span"), name, h("b"), player);
  }

  function drawSeats({ seats: all, players }) {
    if (changed(seats, [all.length, players])) seats.replaceChildren(...all.map(buildSeat));
    all.forEach((seat, number) => {
      const card = seats.children[number];
      const [mark, name, score, player] = card.children;
      mark.replaceWith(token(seat, number));
      card.style.setProperty("--seat", seat.colour);
      card.classList.toggle("fl-active", seat.active);
      score.textContent = seat.score;
      name.style.minWidth = `${seat.name.length + 1}ch`;
      if (document.activeElement !== name) name.value = seat.name;
      if (!link.busy()) player.value = seat.player;
    });
  }

  function drawButtons(all) {
    let key = 0;
    buttons.replaceChildren(...all.map(({ id, label, note, best }) =>
      h(best ? "button.fl-best" : "button", { "data-action": id || null, disabled: !id, "data-long": label.length > LONG_LABEL ? "" : null },
        h("kbd", {}, id && ++key < 10 ? key : ""), h("span", {}, h("b", {}, label), note && h("small", {}, note)))));
  }

  function draw(now) {
    const focused = root.contains(document.activeElement) && document.activeElement;
    const onAction = buttons.contains(focused || null);
    title.textContent = now.title;
    help.hidden = !now.help.length;
    if (changed(helpText, now.help)) helpText.replaceChildren(...now.help.map((line) => h("li", {}, line)));
    odds.hidden = now.odds == null;
    back.hidden = !now.aside;
    notice.hidden = !now.notice;
    noticeText.textContent = now.notice;
    drawSeats(now);
    showMarkup(board, now.board);
    showMarkup(tray, now.tray);
    headline.textContent = now.headline;
    prompt.textContent = now.prompt;
    if (changed(buttons, now.buttons)) drawButtons(now.buttons);
    typing.hidden = !now.typing;
    typed.placeholder = now.example ? `or type real dice: ${now.example}` : "or type a real throw";
    if (changed(typed, now.length)) typed.value = "";
    facts.hidden = !now.facts.length;
    log.hidden = Boolean(now.notice) && !now.log.length;
    facts.replaceChildren(...now.facts.map(([label, value]) => value ? h("div", {}, h("span", {}, label), h("b", {}, value)) : h("small", {}, label)));
    if (changed(log, [now.log, now.seats.map((seat) => seat.name)])) {
      log.replaceChildren(...now.log.map(({ seat, words }) =>
        h("li", {}, seat != null && token(now.seats[seat], seat), h("span", {}, words))));
    }
    undo.disabled = scrub.disabled = !now.started;
    step.disabled = auto.disabled = now.ended;
    auto.setAttribute("aria-pressed", now.auto);
    count.textContent = `step ${now.position} of ${now.length}`;
    scrub.max = now.length;
    if (!link.busy()) {
      scrub.value = now.position;
      odds.input.checked = now.odds;
    }

    // Keys keep working after the control that had the focus has gone.
    if (focused && (!focused.isConnected || focused.disabled || focused.closest("[hidden]"))) {
      ((onAction && buttons.querySelector("[data-action]")) || root).focus({ preventScroll: true });
    }
    if (changed(root, now.token)) {
      clearTimeout(timer);
      if (now.ticking) timer = setTimeout(() => send("tick", { token: now.token }), now.pace);
    }
  }

  link.on("msg:custom", (message, buffers) => message.view === view && download(message.download, buffers[0]));
  el.append(root);
  if (innerWidth < 900) send("narrow", { on: true });
  draw(frame());
  return () => {
    clearTimeout(timer);
    link.close();
  };
}

export default { render };
