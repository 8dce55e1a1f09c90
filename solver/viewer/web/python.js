// The page's one way to Python: a call of JSON-RPC. Here it goes to the server that gave the page.

const NO_ANSWER =
  "Cobweb does not answer. Your game is saved: start Cobweb again, and open the address that it prints.";

/**
 * Where Python runs within the browser, this tells of its loading and of storage that fails, and
 * can stop it. A server needs neither.
 * @type {import("./runtime.js").Runtime}
 */
export const runtime = {};

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>}
 */
export async function call(method, params) {
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
  const headers = { "Content-Type": "application/json" };
  const reply = await fetch("call", { method: "POST", headers, body })
    .then((response) => response.json())
    .catch(() => ({ error: { message: NO_ANSWER } }));
  if (reply.error) throw new Error(reply.error.message);
  return reply.result;
}
