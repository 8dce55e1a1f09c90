// A piece of the player's own picture, enlarged, with what is asked about marked.

import { shape } from "./dom.js";

/** @import { Piece } from "./protocol.js" */

/** @type {(holder: HTMLElement, piece: Piece | null) => void} */
export function drawPiece(holder, piece) {
  holder.hidden = !piece;
  if (!piece) return holder.replaceChildren();
  const label = piece.mark ? "Your screenshot, with a part marked" : "Your screenshot";
  const svg = shape("svg", { viewBox: piece.view.join(" "), role: "img", "aria-label": label });
  svg.append(
    shape("image", { ...sides(piece.box), href: piece.address, preserveAspectRatio: "none" }),
  );
  if (piece.mark) svg.append(shape("rect", sides(piece.mark)));
  holder.replaceChildren(svg);
}

const sides = (/** @type {number[]} */ [x, y, width, height]) => ({ x, y, width, height });
