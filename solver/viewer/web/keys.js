// The keyboard: each choice names its own keys, and the letters of a card go to the keypad.

/** @import { CardEntry } from "./keypad.js" */
/** @import { Talk } from "./talk.js" */

const NOT_THE_BROWSERS = /^(Arrow(Left|Right)|Enter| |Backspace|Control\+(Shift\+)?[yz])$/;

/** @type {(talk: Talk, entry: CardEntry) => void} */
export function listenToKeys(talk, entry) {
  let last = "";
  document.addEventListener("keydown", (event) => {
    const key = nameOf(event);
    const isOn = (/** @type {string} */ controls) => document.activeElement?.matches(controls);
    if (!key || document.querySelector("dialog[open]") || isOn("select, textarea, input")) return;
    if (isOn("button") && [" ", "Enter"].includes(key)) return; // it presses that, as on any page
    if (NOT_THE_BROWSERS.test(key)) event.preventDefault();
    const before = last;
    last = key;
    // People end a card with Enter or a space, and that is no word that a move was made.
    const isSlip = event.repeat || (/^\w$/.test(before) && [" ", "Enter"].includes(key));
    talk.give(({ choices, keypad }) => {
      const choice = choices.find(({ keys }) => keys.includes(key));
      if (choice) return isSlip && choice.rank === "main" ? null : choice.command;
      const isSecondOfTen = before + key === "10"; // a ten may be typed as T, 1, 0 or 10
      if (key.length > 1 || isSecondOfTen) return null;
      return entry.press(keypad, key.toUpperCase().replace(/[10]/, "T"));
    });
  });
  // A button that was tapped must not keep the focus, or Enter would press it again.
  document.addEventListener("mousedown", (event) => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    last = button?.matches(".key") ? button.value : "";
    if (!button || button.closest("form")) return;
    event.preventDefault();
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  });
}

/**
 * Such as "7", "Enter" or "Control+z". Empty for a key that is not the page's.
 * @param {KeyboardEvent} event
 */
function nameOf({ key, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey || !key || key === "Shift") return "";
  return ctrlKey || metaKey ? `Control+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}` : key;
}
