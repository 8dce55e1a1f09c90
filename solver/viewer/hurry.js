"use strict";
// A second tap that follows the first at once, on the same spot, was not meant for whatever is
// there by then. Only keys that are often pressed twice, and cards, may be tapped so quickly.

const DOUBLE_TAP_MILLISECONDS = 450;
const DOUBLE_TAP_PIXELS = 30;
let lastTap = null;

document.addEventListener("click", (event) => {
  if (!event.detail) return; // from the keyboard, or a label's
  const tap = { x: event.clientX, y: event.clientY, target: event.target, time: event.timeStamp };
  const isSecond = lastTap
    && (tap.time - lastTap.time < DOUBLE_TAP_MILLISECONDS || document.body.classList.contains("waiting"))
    && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < DOUBLE_TAP_PIXELS;
  const isKey = (target) => target.matches("#keypad button, #face-down, #erase, #column, #oops, #redo");
  const isOnTable = (target) => Boolean(target.closest("#felt") && !target.closest("#welcome"));
  const mayRepeat = isSecond && [isKey, isOnTable].some((kind) => kind(tap.target) && kind(lastTap.target));
  if (isSecond && !mayRepeat && !tap.target.matches("select, input, textarea, label")) {
    event.preventDefault();
    event.stopPropagation();
  } else lastTap = tap;
}, true);
