// What the coach hands over: a file to save, a link to pass on, or a replay to look at.

import { find, make } from "./dom.js";

/** @import { Handout } from "./protocol.js" */

/** @param {Handout} handout */
export function handOver({ kind, name, text }) {
  if (kind === "file") return save(name, text);
  const dialog = find("handout", HTMLDialogElement);
  const close = make("button", { className: "rank-main", onclick: () => dialog.close() }, "Close");
  const top = make("div", { className: "top" }, make("h2", {}, name), close);
  dialog.className = kind;
  dialog.replaceChildren(top, kind === "link" ? linkTo(text) : frameOf(name, text));
  dialog.onclose = () => dialog.replaceChildren();
  dialog.showModal();
}

/** The position in the page's own address, if it has one. A reload must not give it again. */
export function takeLinkedPosition() {
  const position = new URLSearchParams(location.hash.slice(1)).get("position");
  if (position !== null) history.replaceState(null, "", location.pathname);
  return position;
}

/** @type {(name: string, text: string) => void} */
function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} fragment */
function linkTo(fragment) {
  const value = location.origin + location.pathname + fragment;
  const link = make("textarea", { value, readOnly: true, rows: 3, ariaLabel: "The link" });
  const copy = make("button", {}, "Copy");
  copy.onclick = async () => {
    link.select();
    const isCopied = await navigator.clipboard?.writeText(value).then(
      () => true,
      () => false,
    );
    copy.textContent = isCopied ? "Copied" : "Now copy the marked text";
  };
  const help = make("p", {}, "The link holds this page's address, and every known card.");
  return make("div", { className: "folded" }, help, link, copy);
}

/** @type {(title: string, page: string) => HTMLElement} */
function frameOf(title, page) {
  const base = make("base", { href: import.meta.url }).outerHTML;
  return make("iframe", { title, srcdoc: page.replace("<head>", () => `<head>${base}`) });
}
