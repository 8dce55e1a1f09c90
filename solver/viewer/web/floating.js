// A small window that stays above the player's app, with the advice. Not every browser has one.

import { make } from "./dom.js";
import { ignoreDoubleTaps } from "./hurry.js";

/** @type {{ requestWindow(size: object): Promise<Window> } | undefined} */
const floater = Reflect.get(window, "documentPictureInPicture");

export const canFloat = Boolean(floater);

/**
 * The element goes there, and comes back when the window closes.
 * @param {HTMLElement} element
 */
export async function float(element) {
  if (!floater) return null;
  const [own, home] = [
    await floater.requestWindow({ width: 340, height: 260 }),
    element.parentNode,
  ];
  const sheets = [...document.styleSheets].flatMap(({ href }) => (href ? [href] : []));
  own.document.head.append(...sheets.map((href) => make("link", { rel: "stylesheet", href })));
  own.document.body.className = "floating";
  own.document.body.append(element);
  own.addEventListener("pagehide", () => home?.append(element));
  ignoreDoubleTaps(own.document);
  return own;
}
