"use strict";
// The coach's page. The server keeps the game; the page draws it, and sends each step.

const RANKS = "A23456789TJQK";
const PLAYING_KEYS = { ArrowRight: "next", Enter: "next", " ": "next", ArrowLeft: "back", Escape: "cancel" };
const EDITING_KEYS = { "-": "face-down", Backspace: "erase", Enter: "column" };

let game = null; // as the server last gave it
let shown = null; // that, or the draft
let chosen = null; // the number of a card that was tapped
let rank = null; // of a card that is half entered
let lastKey = null;
let queue = Promise.resolve();

// Keys and taps wait their turn, so that quick typing loses none.
function inTurn(action) {
  const complain = () => (byId("fault").textContent = "The coach does not answer. Run the same command again, and reload.");
  queue = queue.then(action).then(draw, complain).finally(() => document.body.classList.remove("waiting"));
}

async function send(request) {
  document.body.classList.add("waiting");
  const body = JSON.stringify(request ? { ...request, stamp: game.stamp } : {});
  const response = await fetch("step", { method: "POST", headers: { "Content-Type": "application/json" }, body });
  game = await response.json();
  chosen = rank = null;
  byId("fault").textContent = game.error ?? game.note ?? "";
  return !game.error;
}

const wantsCard = () => Boolean(draft) || chosen !== null || game.asked.length > 0;

function aside() {
  if (draft || chosen !== null) return "";
  if (game.asked.length) return game.suits > 1 ? "Its rank, then its suit." : "";
  if (!game.steps) return game.certain ? "" : "If a card is wrong, tap it to correct it.";
  const steps = game.steps === 1 ? "1 step" : `${game.steps} steps`;
  return game.certain ? `The rest is certain: ${steps} to win.` : `${steps} to the next question.`;
}

function drawControls() {
  byId("title").textContent = shown.title;
  byId("say").textContent = chosen === null ? shown.text : "Tap where you moved it, or enter the card that it really is.";
  byId("aside").textContent = aside();
  byId("keypad").hidden = !wantsCard();
  byId("suits").hidden = shown.suits === 1;
  for (const button of byId("ranks").children) button.ariaPressed = button.value === rank;
  for (const button of byId("suits").children) button.disabled = !rank;
  byId("editing").hidden = !draft;
  byId("playing").hidden = Boolean(draft);
  byId("cancel").hidden = chosen === null;
  byId("next").hidden = byId("deal").hidden = wantsCard();
  byId("next").disabled = !game.steps;
  byId("deal").disabled = !game.frame.stock.length;
  byId("back").disabled = !game.played;
}

function draw() {
  const before = shown;
  shown = draft ? draftState() : game;
  const { cards, frame } = shown;
  const sameTable = before?.cards.length === cards.length && slots.length === frame.columns.length;
  if (sameTable) nameCards(cards);
  else setTable(cards, frame.columns.length);
  const marked = faces[chosen ?? shown.asked[0]];
  marked?.classList.add("chosen");
  drawControls();
  if (sameTable && !draft && !marked) drawTable(frame, before.frame.moving);
  else drawAtOnce(frame);
  marked?.scrollIntoView({ block: "nearest" });
  keepDraft();
}

async function enter(card) {
  rank = null;
  if (draft) draft.columns[draft.at].push(card);
  else await send({ card, number: chosen ?? game.asked[0] });
}

const enterRank = (name) => wantsCard() && (shown.suits === 1 ? enter(name) : (rank = name));
const enterSuit = (name) => rank && enter(rank + name);

// A ten may be typed as T, 1, 0 or 10.
function press(key) {
  const [name, isSecondDigit] = [key.toUpperCase().replace(/[10]/, "T"), lastKey + key === "10"];
  lastKey = key;
  if (isSecondDigit || name.length > 1) return;
  return RANKS.includes(name) ? enterRank(name) : "SHDC".includes(name) && enterSuit(name);
}

// One tap chooses a card, and a second on another column moves it there.
function tap(number, index) {
  if (draft) return index >= 0 && (draft.at = index);
  const { columns, hidden } = game.frame;
  const source = columns.findIndex((column) => column.includes(chosen));
  if (source >= 0 && index >= 0 && index !== source && !game.asked.length) {
    return send({ move: `move ${source + 1} ${index + 1} ${columns[source].length - columns[source].indexOf(chosen)}` });
  }
  const inSight = byId("peek").checked || columns[index]?.indexOf(number) >= hidden[index];
  chosen = number >= 0 && number !== chosen && inSight && game.cards[number] !== "??" ? number : null;
}

async function begin(way) {
  const form = Object.fromEntries(new FormData(byId("choices")));
  const choices = { game: form.game, rules: { suits: Number(form.suits), dealing: form.dealing }, undo: JSON.parse(form.undo) };
  if (way === "tap") beginDraft({ ...choices, deals: Number(form.deals), removed: form.removed }, game.games[form.game]);
  if (way === "fresh" && (await send(choices))) draft = null;
  if (way === "typed" && (await send({ table: form.table, undo: choices.undo }))) draft = null;
}

const actions = {
  ...edits,
  next: () => game.steps && !wantsCard() && send({ next: true }),
  back: () => game.played && send({ back: true }),
  deal: () => send({ move: "deal" }),
  cancel: () => (chosen = rank = null),
  solve: async () => (await send(draftRequest())) && (draft = null),
  new: () => byId("setup").showModal(),
};

for (const [id, action] of Object.entries(actions)) byId(id).onclick = () => inTurn(action);
for (const name of RANKS) {
  Object.assign(add(byId("ranks"), "button", "", rankName(name)), { value: name, onclick: () => inTurn(() => enterRank(name)) });
}
for (const name of "SHDC") {
  Object.assign(add(byId("suits"), "button", name, SYMBOLS[name]), { value: name, onclick: () => inTurn(() => enterSuit(name)) });
}
table.onclick = (event) => {
  const number = faces.indexOf(event.target.closest(".card"));
  const column = shown.frame.columns.findIndex((pile) => pile.includes(number));
  inTurn(() => tap(number, Math.max(column, slots.indexOf(event.target))));
};
document.onkeydown = (event) => {
  if (byId("setup").open || event.altKey || event.ctrlKey || event.metaKey) return;
  const id = (draft ? EDITING_KEYS : PLAYING_KEYS)[event.key];
  // Space and Enter press the control that has the focus, as on any page.
  if (event.target.matches("button, input") && [" ", "Enter"].includes(event.key)) return;
  if (id) event.preventDefault();
  inTurn(id ? actions[id] : () => press(event.key));
};
// A tapped button must not keep the focus, or Enter would press it again.
document.onmousedown = (event) => {
  if (event.target.matches("#controls button, #new")) event.preventDefault();
};
byId("choices").onsubmit = (event) => inTurn(() => begin(event.submitter.value));
byId("peek").onchange = () => drawAtOnce(shown.frame);
new ResizeObserver(() => shown && drawAtOnce(shown.frame)).observe(table);
inTurn(async () => {
  await send();
  for (const [name, { title }] of Object.entries(game.games)) {
    byId("choices").game.add(new Option(title, name, false, name === "spider"));
  }
});
