// A prompt's choices, settings and fields as elements.

import { withCards } from "./cards.js";
import { make } from "./dom.js";

/** @import { Choice, Field, Setting } from "./protocol.js" */
/** @typedef {(choice: Pick<Choice, "command" | "needs">, value?: string) => void} Choose */

/** @type {(choice: Choice, choose: Choose) => HTMLButtonElement} */
export function buttonFor(choice, choose) {
  const onclick = () => choose(choice);
  const properties = { className: `rank-${choice.rank}`, onclick };
  const button = make("button", properties, ...withCards(choice.label));
  if (choice.keys.length) button.title = `Key: ${choice.keys[0].replace("Arrow", "")}`;
  return button;
}

/** @type {(setting: Setting, choose: Choose) => HTMLElement} */
export function selectFor({ label, options, chosen }, choose) {
  const select = make("select", { name: label }, ...options.map(({ label }) => new Option(label)));
  select.selectedIndex = chosen ?? -1;
  select.onchange = () => choose(options[select.selectedIndex]);
  return make("label", { className: "setting" }, make("span", {}, label), select);
}

/** @type {(field: Field, choose: Choose) => HTMLElement} */
export function formFor({ label, submit, is_long }, choose) {
  const entry = is_long ? make("textarea", { rows: 2 }) : make("input", { autocomplete: "off" });
  Object.assign(entry, { name: label, required: true, spellcheck: false });
  const button = make("button", { className: `rank-${submit.rank}` }, submit.label);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    choose(submit, entry.value);
  };
  return make("form", { onsubmit }, make("label", {}, label, entry), button);
}

/**
 * Replace an element's controls. Text that was typed stays, and so does the focus.
 * @param {HTMLElement} parent
 * @param {Node[]} children
 */
export function redraw(parent, children) {
  const controls = () => [...parent.querySelectorAll("button, select, input, textarea")];
  const nameOf = (/** @type {Element} */ own) => own.getAttribute("name") ?? own.textContent;
  const [old, focused] = [controls(), parent.ownerDocument.activeElement];
  parent.replaceChildren(...children);
  for (const control of controls()) {
    const twin = old.find((other) => nameOf(other) === nameOf(control));
    if (twin && "placeholder" in twin && "value" in twin)
      Object.assign(control, { value: twin.value });
    if (twin && twin === focused && control instanceof HTMLElement) control.focus();
  }
}
