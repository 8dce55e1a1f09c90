// Screenshots, saved games and text that are chosen, dropped or pasted.

import { find } from "./dom.js";

/** @import { Talk } from "./talk.js" */

const LARGEST_FILE = 32 << 20;

/** @param {Blob} file */
export async function inBase64(file) {
  if (file.size > LARGEST_FILE) throw new Error("That file has more than 32 MB: save it smaller.");
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = () => reject(new Error("That file cannot be read: choose it again."));
    reader.readAsDataURL(new Blob([file])); // with no type, so that the first comma ends the header
  });
  return String(reader.result).split(",")[1] ?? "";
}

/** @type {(talk: Talk, file: Blob) => void} */
export function giveFile(talk, file) {
  const work = file.type.startsWith("image/") ? "Reading your screenshot…" : "Reading your file…";
  talk.give(async () => ({ do: "open", value: await inBase64(file) }), work);
}

/** @param {"picture" | "file"} kind */
export function askForFile(kind) {
  const input = find("file", HTMLInputElement);
  input.accept = kind === "picture" ? "image/*,.heic" : "";
  input.click();
}

/** @param {Talk} talk */
export function takeFiles(talk) {
  /** @type {(event: Event, given: DataTransfer | null) => void} */
  function take(event, given) {
    const [text, file] = [given?.getData("text/plain") ?? "", given?.files[0]];
    // Cells copied from a spreadsheet come as a picture too. A picture's own text is one line.
    const isText = /\S[\t\r\n]+\s*\S/.test(text) || !file;
    const isForField = event.target instanceof Element && event.target.matches("textarea, input");
    if (isText && (isForField || !text.trim())) return;
    event.preventDefault();
    if (isText) talk.give(() => ({ do: "paste", value: text }), "Reading your text…");
    else giveFile(talk, file);
  }
  const input = find("file", HTMLInputElement);
  input.onchange = () => {
    if (input.files?.length) giveFile(talk, input.files[0]);
    input.value = "";
  };
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => take(event, event.dataTransfer);
  document.onpaste = (event) => take(event, event.clipboardData);
}
