// What is folded away: the settings, and the choices that are seldom wanted.

import { buttonFor, redraw, selectFor } from "./controls.js";
import { make } from "./dom.js";

/** @import { Choose } from "./controls.js" */
/** @import { Prompt } from "./protocol.js" */

/** @type {(menu: HTMLDialogElement, prompt: Prompt, choose: Choose) => void} */
export function drawMenu(menu, { settings, choices }, choose) {
  /** @type {Choose} */
  const chooseAndClose = (choice) => {
    menu.close();
    choose(choice);
  };
  const close = make("button", { className: "rank-main", onclick: () => menu.close() }, "Close");
  const folded = choices.filter(({ rank }) => rank === "menu");
  const body = [
    make("div", { className: "answers" }, ...folded.map((own) => buttonFor(own, chooseAndClose))),
    ...settings.filter((own) => own.is_folded).map((own) => selectFor(own, choose)),
  ];
  const scrolled = menu.querySelector(".folded")?.scrollTop ?? 0;
  const list = make("div", { className: "folded" }, ...body);
  redraw(menu, [make("div", { className: "top" }, make("h2", {}, "Menu"), close), list]);
  list.scrollTop = scrolled;
  menu.onclick = ({ target }) => target === menu && menu.close();
}
