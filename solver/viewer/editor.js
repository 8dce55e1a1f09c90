"use strict";
// The editor: a table that was read from a screenshot, pasted or tapped in. The server keeps it, and
// each edit sends it whole. Its piles are the columns and then the stock; `chosen` numbers their cards.

let at = 0; // the column to which cards are added
let isAdding = false; // whether the player chose it, so that the keys show though the table is whole

const isStock = (piles, index) => index === piles.length - 1;
const lastDeal = ({ stock, heights }) => stock % heights.length || heights.length;

function pilesOf({ columns, hidden, stock, doubtful, likely }) {
  const namesAt = (column, card) => likely.find((entry) => entry[0] === column + 1 && entry[1] === card)?.[2];
  const isDoubtful = (column, card) => doubtful.some((place) => place[0] === column + 1 && place[1] === card);
  const piles = columns.map((column, index) => Object.assign(
    column.map((name, height) => (
      { name, down: height < hidden[index], doubt: isDoubtful(index, height + 1), names: namesAt(index, height + 1) })),
    { doubt: isDoubtful(index, 0) }));
  return [...piles, stock.map((name) => ({ name }))];
}

// `change` is given the piles, the index of the chosen card's pile and its place there. It may
// return other fields of the draft.
function edit(change) {
  const piles = pilesOf(game.draft);
  const card = piles.flat()[chosen];
  const index = card ? piles.findIndex((pile) => pile.includes(card)) : Math.min(at, piles.length - 2);
  const others = change(piles, index, piles[index].indexOf(card));
  const stock = piles.pop().map(({ name }) => name);
  const doubtful = piles.flatMap((pile, column) =>
    [pile, ...pile].flatMap(({ doubt }, place) => (doubt ? [[column + 1, place]] : [])));
  const likely = piles.flatMap((pile, column) => pile.flatMap(({ names }, n) => (names ? [[column + 1, n + 1, names]] : [])));
  const columns = piles.map((pile) => pile.map(({ name }) => name));
  const hidden = piles.map((pile) => pile.findLastIndex(({ down }) => down) + 1);
  return send({ draft: { ...game.draft, columns, hidden, stock, doubtful, likely, ...others } });
}

function emptyDraft({ game: name = "spider", suits = 4, dealing = "strict" }) {
  const columns = game.games[name].heights.map(() => []);
  at = 0;
  return { game: name, rules: { suits, dealing }, columns, hidden: columns.map(() => 0), stock: [], removed: [] };
}

// In one suit, a rank is enough.
function enterInDraft(name) {
  const suit = game.draft.columns.flat().find((card) => card !== "??")?.[1] ?? "S";
  return edit((piles, index, place) => {
    const card = { name: name.padEnd(2, suit), down: piles[index][place]?.down };
    if (place < 0) piles[index].push(card);
    else piles[index][place] = card;
  });
}

const edits = {
  "face-down": () => edit((piles, index) => {
    if (isStock(piles, index)) return;
    piles[index].unshift({ name: "??", down: true });
    piles[index].doubt = false;
  }),
  // The new card stays chosen, so that the next one entered names it.
  insert: async () => {
    const number = chosen;
    await edit((piles, index, place) => {
      piles[index].splice(place, 0, { name: "??", down: piles[index][place].down });
      piles[index].doubt = false;
    });
    chosen = number;
  },
  erase: () => edit((piles, index, place) => {
    piles[index].splice(place, 1);
    piles[index].doubt = false;
  }),
  column: () => {
    at = (at + 1) % game.draft.columns.length;
    [chosen, isAdding] = [null, true];
  },
  leave: () => send({ draft: null }),
  solve: async () => (await send({ solve: true })) && (isAdding = false),
};

// No setting takes a card off the table: columns that a game lacks stay until they are emptied.
const settings = {
  game: (name) => edit((piles) => {
    const width = game.games[name].heights.length;
    while (piles.length - 1 < width) piles.splice(-1, 0, []);
    while (piles.length - 1 > width && !piles.at(-2).length) piles.splice(-2, 1);
    return { game: name };
  }),
  "suit-count": (suits) => edit(() => ({ rules: { ...game.draft.rules, suits: Number(suits) } })),
  dealing: (dealing) => edit(() => ({ rules: { ...game.draft.rules, dealing } })),
  removed: (text) => edit(() => ({ removed: suitsIn(text) })),
  deals: (deals) => edit(() => {
    const own = game.games[game.draft.game];
    const size = Number(deals) && (deals - 1) * own.heights.length + lastDeal(own);
    return { stock: size ? [...Array(size).fill("??"), ...game.draft.stock].slice(-size) : [] };
  }),
};

function suitsIn(text) {
  const letters = text.toUpperCase().replace(/(SPADE|HEART|DIAMOND|CLUB)S?/g, (word) => word[0]);
  return [...letters.replace(/[\s,\uFE0E\uFE0F]/g, "")].map((letter) => "SHDC"["♠♥♦♣".indexOf(letter)] ?? letter);
}

function drawSettings() {
  const { game: name, rules, removed, stock, columns } = game.draft;
  const deals = Math.ceil(stock.length / columns.length);
  const values = { game: name, "suit-count": rules.suits, dealing: rules.dealing, deals, removed: removed.join(" ") };
  for (const [id, value] of Object.entries(values)) if (byId(id) !== document.activeElement) byId(id).value = value;
  for (const id of ["deals", "dealing"]) byId(id).parentElement.hidden = !game.games[name].stock && !stock.length;
}

// What the table is drawn from, as the server gives it for a game.
function draftState() {
  const { draft } = game;
  const piles = pilesOf(draft);
  const cards = piles.flat();
  const numbered = piles.map((pile) => pile.map((card) => cards.indexOf(card)));
  const stock = numbered.pop();
  const [count, pack] = [cards.length + 13 * draft.removed.length, 52 * game.games[draft.game].decks];
  const doubts = draft.doubtful.filter(([column]) => column).length; // column 0 is the whole table, of which the note tells
  at = Math.min(at, numbered.length - 1);
  const ready = doubts ? `Check the ${doubts === 1 ? "mark" : `${doubts} marks`}, then Solve.` : "Tap a card to change it, or Solve.";
  return {
    title: game.games[draft.game].title,
    suits: draft.rules.suits,
    cards: cards.map(({ name }) => name),
    frame: { columns: numbered, hidden: draft.hidden, stock, finished: [], moving: [], target: draft.fault || isAdding ? at : null },
    asked: [],
    conflicts: draft.conflicts,
    doubts: cards.flatMap(({ doubt }, number) => (doubt ? [number] : [])),
    labels: numbered.map((column, index) => {
      const down = draft.hidden[index];
      return `${index + 1}${down ? `·${down}▾` : ""}${piles[index].doubt ? "?" : ""}`;
    }),
    text: draft.fault ? `Column ${at + 1}, the playable card last` : ready,
    aside: `${count} of ${pack} cards${draft.fault && count >= pack - 3 ? `: ${draft.fault}` : "."}`,
  };
}
