"use strict";
// Tapping in a position, a column at a time. The draft outlives a reload.

let draft = JSON.parse(localStorage.getItem("draft"));

function keepDraft() {
  localStorage.setItem("draft", JSON.stringify(draft));
}

function beginDraft(choices, game) {
  const width = game.heights.length;
  const lastDeal = game.stock % width || width;
  const stock = choices.deals ? Math.min(game.stock, (choices.deals - 1) * width + lastDeal) : 0;
  draft = { ...choices, stock: Array(stock).fill("??"), at: 0, columns: game.heights.map(() => []) };
}

const edits = {
  // Face-down cards lie beneath the others, whenever they are added.
  "face-down": () => draft.columns[draft.at].unshift("??"),
  erase: () => draft.columns[draft.at].pop(),
  column: () => (draft.at = (draft.at + 1) % draft.columns.length),
  leave: () => (draft = null),
};

const hiddenInDraft = () => draft.columns.map((column) => column.lastIndexOf("??") + 1);

// What the table is drawn from, as the server gives it for a game.
function draftState() {
  let count = 0;
  const numbered = (pile) => pile.map(() => count++);
  const [columns, stock] = [draft.columns.map(numbered), numbered(draft.stock)];
  return {
    title: "Enter a position",
    suits: draft.rules.suits,
    cards: [...draft.columns.flat(), ...draft.stock].map((card) => card.padEnd(2, "S")),
    frame: { columns, hidden: hiddenInDraft(), stock, finished: [], moving: [], target: draft.at },
    asked: [],
    text: `Column ${draft.at + 1}, the playable card last`,
  };
}

function draftRequest() {
  const { game, rules, columns, stock, undo } = draft;
  const removed = draft.removed.match(/[^\s,]/g) ?? undefined;
  return { table: JSON.stringify({ game, rules, columns, hidden: hiddenInDraft(), stock, removed }), undo };
}
