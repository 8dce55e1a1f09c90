// The words and the controls of a prompt: one question, and the ways to answer it.

import { withCards } from "./cards.js";
import { buttonFor, formFor, redraw, selectFor } from "./controls.js";
import { make } from "./dom.js";
import { plotOf } from "./plot.js";

/** @import { Choose } from "./controls.js" */
/** @import { Choice, Headline, Prompt } from "./protocol.js" */

/**
 * @param {HTMLElement} panel
 * @param {Prompt} prompt
 * @param {Choose} choose
 * @param {HTMLElement | null} keypad
 */
export function drawPanel(panel, prompt, choose, keypad) {
  const { topic, headline, note, error, question, help, settings, fields, choices } = prompt;
  /** @type {(name: string, ...ranks: Choice["rank"][]) => HTMLElement} */
  const row = (name, ...ranks) => {
    const own = ranks.flatMap((rank) => choices.filter((choice) => choice.rank === rank));
    return make("div", { className: name }, ...own.map((choice) => buttonFor(choice, choose)));
  };
  const hasAnswers = choices.some(({ rank }) => rank === "answer");
  const parts = [
    headline && headlineOf(headline),
    prompt.plot && plotOf(prompt.plot, (command) => choose({ command, needs: null })),
    error && !prompt.is_stale ? faultOf(error) : line("note", note),
    make("h2", {}, ...withCards(question)),
    line("help", help),
    row("dealt", "card"),
    ...settings.filter((own) => !own.is_folded).map((own) => selectFor(own, choose)),
    keypad,
    // Alone, the main choice keeps its corner from step to step. With others, it leads them.
    hasAnswers ? row("answers", "main", "answer") : null,
    ...fields.map((field) => formFor(field, choose)),
    hasAnswers ? row("asides", "aside") : row("asides", "aside", "main"),
  ];
  panel.dataset.topic = topic;
  redraw(
    panel,
    parts.flatMap((part) => (part?.hasChildNodes() && part.textContent ? [part] : [])),
  );
}

/** @param {Headline} headline */
function headlineOf({ text, detail, tone }) {
  const parts = [make("strong", {}, text), make("span", {}, ...withCards(detail))];
  return make("p", { className: `headline ${tone}` }, ...parts);
}

/** @param {string} text */
function faultOf(text) {
  return Object.assign(line("fault", text), { role: "alert" });
}

/** @type {(className: string, text: string) => HTMLElement} */
const line = (className, text) => make("p", { className }, ...withCards(text));
