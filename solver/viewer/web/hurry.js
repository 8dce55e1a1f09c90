// A second tap that follows the first at once, on the same spot, was not meant for whatever is
// there by then. Only keys and cards, which are often pressed twice, may be tapped so quickly.

const DOUBLE_TAP_MILLISECONDS = 450;
const DOUBLE_TAP_PIXELS = 30;
const REPEATED = [
  ".key",
  ".felt",
  "#bar",
  "[data-topic=editor] .rank-aside",
  "[data-topic=review] .rank-aside",
];

/** @param {Document} page */
export function ignoreDoubleTaps(page) {
  let last = { x: 0, y: 0, time: Number.NEGATIVE_INFINITY, kind: -1 };
  /** @param {MouseEvent} event */
  function judge(event) {
    const { clientX: x, clientY: y, timeStamp: time, detail } = event;
    const target = /** @type {Element} */ (event.target);
    if (!detail) return; // from the keyboard, or a label's
    const kind = REPEATED.findIndex((selector) => target.closest(selector));
    const isSoon = time - last.time < DOUBLE_TAP_MILLISECONDS || page.body.ariaBusy === "true";
    const isSecond = isSoon && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP_PIXELS;
    const mayRepeat = (kind >= 0 && kind === last.kind) || target.closest("select, label");
    if (isSecond && !mayRepeat) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { x, y, time, kind };
  }
  page.addEventListener("click", judge, true);
}
