"use strict";
// The coach's page. The server keeps the game; the page draws it, and sends each input.

const RANKS = "A23456789TJQK";
const PLAYING_KEYS = { ArrowRight: "next", Enter: "next", " ": "next", ArrowLeft: "back", Escape: "cancel" };
const EDITING_KEYS = { "-": "face-down", Insert: "insert", Backspace: "erase", Delete: "erase", Enter: "column", Escape: "cancel" };

let game = null; // as the server last gave it
let shown = null; // that, or its draft
let chosen = null; // the number of a card that was tapped
let rank = null; // of a card that is half entered
let lastKey = null;
let queue = Promise.resolve();

const showFault = (text) => (byId("fault").textContent = byId("setup-fault").textContent = text);

// Keys and taps wait their turn, so that quick typing loses none. Those of a stale page are dropped.
function inTurn(action) {
  const complain = () => showFault("The coach does not answer. Start it again, and reload.");
  const step = () => byId("stale").open || action();
  return (queue = queue.then(step).then(draw, complain).finally(() => document.body.classList.remove("waiting")));
}

async function post(path, body, query = "") {
  if (!query) document.body.classList.add("waiting");
  const headers = { "Content-Type": path === "step" ? "application/json" : "application/octet-stream" };
  const response = await fetch(game ? `${path}?stamp=${game.stamp}${query}` : path, { method: "POST", headers, body });
  if (response.status === 413) return !showFault("that is far too much text for a table");
  const before = game;
  game = await response.json();
  if (!query || game.stamp !== before.stamp) chosen = rank = null;
  const strayed = game.strayed ? "Your app shows another table. Undo to this one, or begin from yours." : "";
  showFault(game.error ?? game.note ?? strayed);
  if (game.stale) {
    byId("stale").showModal();
    document.activeElement.blur(); // or a key that was typed ahead would press its button
  }
  return !game.error && !game.stale;
}

const send = (request) => post("step", JSON.stringify(request));
const wantsCard = () => Boolean(game.draft) || chosen !== null || game.asked.length > 0;

function aside() {
  if (game.draft) return shown.aside;
  if (chosen !== null || game.held || game.asks_undo || game.conflicts.length) return "";
  if (game.asked.length) return game.suits > 1 ? "Its rank, then its suit; or give a screenshot." : "";
  if (!game.steps) return game.certain ? "" : "If a card is wrong, tap it to correct it.";
  const steps = game.steps === 1 ? "1 step" : `${game.steps} steps`;
  return game.certain ? `The rest is certain: ${steps} to win.` : game.reason || `${steps} to the next question.`;
}

function drawControls() {
  const { draft } = game;
  const onChosen = draft ? "Enter the card that it really is." : "Tap where you moved it, or enter the card that it really is.";
  const texts = {
    title: shown.title,
    outlook: draft ? "" : game.certain && game.steps ? `This game can be won. ${game.outlook}`.trim() : game.outlook,
    say: chosen === null ? shown.text : onChosen,
    aside: aside(),
    share: shared ? "Stop watching" : "Watch",
  };
  const visible = {
    keypad: draft ? draft.fault || chosen !== null || isAdding : wantsCard(),
    suits: shown.suits > 1,
    editing: draft,
    settings: draft,
    picture: draft && hasPicture,
    welcome: !draft && game.blank && rank === null,
    playing: !draft && !(game.asks_undo && chosen === null),
    ways: game.asks_undo && chosen === null,
    "undo-label": !wantsCard() && !game.asks_undo && (game.cards.includes("??") || !game.certain),
    cancel: chosen !== null,
    next: !wantsCard(),
    deal: !wantsCard(),
    adopt: game.strayed,
    again: !wantsCard() && game.can_begin_again,
    left: !draft && chosen === null && game.may_have_left,
  };
  const enabled = {
    next: game.steps || (game.held && !game.conflicts.length),
    deal: game.frame.stock.length && !game.undoing,
    back: game.played,
    oops: game.can_oops,
    redo: game.can_redo,
    insert: chosen !== null,
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text;
  for (const [id, isShown] of Object.entries(visible)) byId(id).hidden = !isShown;
  for (const [id, isOn] of Object.entries(enabled)) byId(id).disabled = !isOn;
  for (const button of byId("ranks").children) button.ariaPressed = button.value === rank;
  for (const button of byId("suits").children) button.disabled = !rank;
  byId("undo").value = game.undo;
  if (draft) drawSettings();
}

// A card of the stock or of a finished run is marked where it is listed in words, too.
function drawMarks() {
  const { frame, conflicts, doubts = [], asked } = shown;
  if (byId("peek").checked) frame.finished.forEach((run) => listCards("Finished", run));
  byId("stock").hidden = !byId("peek").checked || !byId("stock").children.length;
  for (const [mark, numbers] of Object.entries({ chosen: [chosen ?? asked[0]], conflict: conflicts, doubt: doubts })) {
    for (const number of numbers) {
      for (const card of [faces[number], document.querySelector(`[data-number="${number}"]`)]) card?.classList.add(mark);
    }
  }
  labels.forEach((label, index) => {
    label.textContent = shown.labels?.[index] ?? index + 1;
    label.classList.toggle("doubt", label.textContent.endsWith("?"));
  });
}

function draw() {
  const before = shown;
  shown = game.draft ? draftState() : game;
  const { cards, frame, conflicts } = shown;
  const inSight = frame.columns.flatMap((column, index) => column.slice(frame.hidden[index]));
  if (conflicts.some((number) => !inSight.includes(number))) byId("peek").checked = true;
  const sameTable = before?.cards.length === cards.length && slots.length === frame.columns.length;
  if (sameTable) nameCards(cards);
  else setTable(cards, frame.columns.length);
  const marked = faces[chosen ?? shown.asked[0]];
  drawControls();
  table.classList.toggle("peek", byId("peek").checked);
  if (sameTable && !game.draft && !marked) drawTable(frame, before.frame.moving);
  else drawAtOnce(frame);
  drawMarks();
  marked?.scrollIntoView({ block: "nearest" });
}

function enter(card) {
  rank = null;
  return game.draft ? enterInDraft(card) : send({ card, number: chosen ?? game.asked[0] });
}

const enterRank = (name) => wantsCard() && (shown.suits === 1 ? enter(name) : (rank = name));
const enterSuit = (name) => rank && enter(rank + name);

// A ten may be typed as T, 1, 0 or 10.
function press(key, keyBefore) {
  const name = key.toUpperCase().replace(/[10]/, "T");
  if (keyBefore + key === "10" || name.length > 1) return;
  return RANKS.includes(name) ? enterRank(name) : "SHDC".includes(name) && enterSuit(name);
}

// One tap chooses a card, and a second on another column moves it there. A tap on a card that is
// out of sight shows the known ones.
function tap(number, index) {
  const { columns, hidden } = shown.frame;
  const source = columns.findIndex((column) => column.includes(chosen));
  const depth = source < 0 ? 0 : columns[source].length - columns[source].indexOf(chosen);
  const mayMove = !game.draft && !game.asked.length && !game.undoing && !game.conflicts.length;
  if (mayMove && depth && index >= 0 && index !== source) return send({ move: `move ${source + 1} ${index + 1} ${depth}` });
  if (index >= 0) [at, isAdding] = [index, number < 0];
  const inSight = game.draft || byId("peek").checked || columns[index]?.indexOf(number) >= hidden[index];
  if (number >= 0 && (!inSight || index < 0)) byId("peek").checked = true;
  chosen = number >= 0 && number !== chosen && inSight ? number : null;
}

async function begin(way) {
  const { table: text, ...form } = Object.fromEntries(new FormData(byId("choices")));
  const choices = Object.fromEntries(Object.entries({ ...form, suits: Number(form.suits) }).filter(([, value]) => value));
  const request = {
    fresh: () => ({ fresh: choices }),
    tap: () => ({ draft: emptyDraft(choices) }),
    edit: () => ({ edit: true }),
    typed: () => ({ typed: text, choices }),
  }[way]?.();
  if (request && !(await send(request)) && !game.stale) return;
  if (request) showPicture(null);
  byId("setup").close();
  document.activeElement.blur();
}

const actions = {
  ...edits,
  next: () => !byId("next").disabled && !wantsCard() && send({ next: true }),
  back: () => game.played && send({ back: true }),
  deal: () => send({ move: "deal" }),
  cancel: () => (chosen = rank = null),
  oops: () => game.can_oops && send({ oops: true }),
  redo: () => game.can_redo && send({ redo: true }),
  again: () => send({ again: true }),
  left: () => send({ left: game.asked[0] }),
  adopt: () => sendPicture(lastFrame),
  new: () => showFault("") || byId("setup").showModal(),
};

const addKey = (parent, name, text, value, action) =>
  Object.assign(add(byId(parent), "button", name, text), { value, onclick: () => inTurn(() => action(value)) });

for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => inTurn(action);
for (const [id, change] of Object.entries({ ...settings, undo: (undo) => send({ undo }) })) {
  byId(id).onchange = ({ target, target: { value } }) => {
    target.blur();
    inTurn(() => (game.draft || id === "undo") && change(value));
  };
}
for (const name of RANKS) addKey("ranks", "", rankName(name), name, enterRank);
for (const name of "SHDC") addKey("suits", name, SYMBOLS[name], name, enterSuit);
table.onclick = ({ target }) => {
  const number = faces.indexOf(target.closest(".card"));
  const column = shown.frame.columns.findIndex((pile) => pile.includes(number));
  inTurn(() => tap(number, Math.max(column, slots.indexOf(target), labels.indexOf(target))));
};
byId("stock").onclick = ({ target }) => target.dataset.number && inTurn(() => tap(Number(target.dataset.number), -1));
document.onkeydown = (event) => {
  const { key, target } = event;
  const isTyping = target.matches("select, textarea, input:not(#peek)");
  if (document.querySelector("dialog[open]") || isTyping || event.altKey || key === "Shift") return;
  if (event.ctrlKey || event.metaKey) {
    const action = { z: event.shiftKey ? actions.redo : actions.oops, y: actions.redo }[key.toLowerCase()];
    return action && (event.preventDefault(), inTurn(action));
  }
  // Space and Enter press the control that has the focus, as on any page.
  if (target.matches("button, input") && [" ", "Enter"].includes(key)) return;
  const keyBefore = lastKey;
  lastKey = key;
  if (key in PLAYING_KEYS || key in EDITING_KEYS) event.preventDefault();
  inTurn(() => {
    const id = (game.draft ? EDITING_KEYS : PLAYING_KEYS)[key];
    // People end a card with Enter or a space, and that is no word that a move was made.
    const endsCard = key !== "ArrowRight" && /^\w$/.test(keyBefore ?? "");
    if (id === "next" && (endsCard || event.repeat)) return;
    return id ? (id !== "insert" || chosen !== null) && actions[id]() : press(key, keyBefore);
  });
};
// A tapped button must not keep the focus, or Enter would press it again.
document.onmousedown = ({ target }) => {
  lastKey = target.matches("#keypad button") ? target.value : null;
  if (target.matches("#controls button, header button, #welcome button")) {
    document.activeElement.blur();
    return false;
  }
};
byId("choices").onclick = ({ target }) => target.matches("button") && inTurn(() => begin(target.value));
byId("choices").onsubmit = (event) => event.preventDefault();
byId("resume").onclick = () => byId("stale").close();
byId("peek").onchange = () => inTurn(() => {});
new ResizeObserver(() => shown && (drawAtOnce(shown.frame), drawMarks())).observe(table);
inTurn(async () => {
  await send({});
  for (const [name, { title }] of Object.entries(game.games)) {
    for (const select of [byId("choices").game, byId("game")]) select.add(new Option(title, name));
  }
  for (const [name, words] of game.undo_ways) {
    byId("undo").add(new Option(words, name));
    addKey("ways", "", words, name, (undo) => send({ undo }));
  }
});
