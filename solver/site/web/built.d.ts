// `cobweb site` writes this module.

import type { Prompt } from "./protocol.js";

/** Of each pack, in bytes. */
export const sizes: Record<string, number>;
/** What the coach says before there is a game. */
export const firstPrompt: Prompt;
