// How far apart the cards of a column lie.

const LEAST_STEP = 12; // pixels, in which a card can only just be read
const LEAST_SLIVER = 1;

/**
 * The top of each card, from that of its column. A tall column is squeezed until its cards can only
 * just be read, and after that the table scrolls. But a column that a move concerns must fit in
 * `most`, so there the cards that stay give way, and both ends of the move are in sight.
 * @param {{ cards: number, hidden: number, moving: number, downShare: number }} column
 * @param {{ widest: number, room: number, most: number }} space
 */
export function fan({ cards, hidden, moving, downShare }, { widest, room, most }) {
  const shares = Array.from({ length: cards }, (_, height) => (height < hidden ? downShare : 1));
  const sum = (/** @type {number[]} */ some) => some.reduce((total, share) => total + share, 0);
  const step = Math.max(LEAST_STEP, Math.min(widest, room / Math.max(1, sum(shares.slice(0, -1)))));
  const staying = cards - Math.max(1, moving);
  const left = most - (cards - 1 - staying) * step;
  const tight = Math.max(LEAST_SLIVER, Math.min(step, left / sum(shares.slice(0, staying))));
  const steps = shares.map((share, height) => share * (height < staying ? tight : step));
  return { tops: steps.map((_, height) => sum(steps.slice(0, height))), step };
}
