// The chance of winning through a game. A tap goes to a move, and to a marked one if that is near.

import { make, shape } from "./dom.js";

/** @import { Command, Plot } from "./protocol.js" */

const REACH_PIXELS = 14;
const LEGEND = { mistake: "mistake", setback: "bad luck" };

/** @type {(plot: Plot, give: (command: Command) => void) => HTMLElement} */
export function plotOf({ chances, taps, mistakes, setbacks, chosen }, give) {
  const last = chances.length - 1;
  const x = (/** @type {number} */ move) => `${(100 * move) / last}%`;
  const y = (/** @type {number} */ move) => `${100 * (1 - chances[move])}%`;
  const points = chances.map((chance, move) => `${move},${1 - chance}`).join(" ");
  const curve = shape("svg", { viewBox: `0 0 ${last} 1`, preserveAspectRatio: "none" });
  curve.append(shape("polygon", { points: `0,1 ${points} ${last},1` }));
  curve.append(shape("polyline", { points }));
  const label = "Your chance of winning after each move";
  const svg = shape("svg", { role: "img", "aria-label": label });
  svg.append(shape("line", { class: "half", x1: 0, x2: "100%", y1: "50%", y2: "50%" }), curve);
  if (chosen) svg.append(shape("line", { x1: x(chosen), x2: x(chosen), y1: 0, y2: "100%" }));
  // One move can be both, so a mistake stands at the chance before it, and bad luck at that after.
  for (const move of setbacks)
    svg.append(shape("circle", { class: "setback", cx: x(move), cy: y(move), r: 5 }));
  for (const move of mistakes)
    svg.append(shape("circle", { class: "mistake", cx: x(move), cy: y(move - 1), r: 5 }));
  svg.onclick = ({ clientX }) => {
    const { left, width } = svg.getBoundingClientRect();
    const tapped = Math.min(last, Math.max(0, ((clientX - left) / width) * last));
    const pixelsTo = (/** @type {number} */ move) => (Math.abs(move - tapped) * width) / last;
    const [nearest] = [...mistakes, ...setbacks].sort((a, b) => pixelsTo(a) - pixelsTo(b));
    give(taps[nearest && pixelsTo(nearest) < REACH_PIXELS ? nearest : Math.round(tapped)]);
  };
  const keys = Object.entries(LEGEND).map(([className, text]) => make("i", { className }, text));
  const caption = make("figcaption", {}, make("span", {}, "Chance to win: tap a move"), ...keys);
  return make("figure", { className: "plot" }, svg, caption);
}
