// The word in the window's corner on how something went.

import { html, nothing, render } from "./vendor/lit.js";
import { t } from "./words.js";

const SHOWN_MS = 5000;
const UNDO_MS = 10_000;

let timer = 0;

/**
 * @param {string} message An empty one clears it.
 * @param {{stays?: boolean, isError?: boolean, undo?: (event: Event) => unknown}} [options]
 *   An error stays until the next action, the next view or a click on it.
 */
export function toast(message, { isError = false, stays = isError, undo } = {}) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  const button = undo ? html`<button data-key="z" @click=${undo}>${t`Undo`}</button>` : nothing;
  render(message ? html`<p>${message}</p>${button}` : nothing, element);
  element.className = isError ? "error" : "";
  element.onclick = ({ target }) => target instanceof HTMLButtonElement || toast("");
  clearTimeout(timer);
  if (message && !stays) timer = setTimeout(toast, undo ? UNDO_MS : SHOWN_MS, "");
}

addEventListener("hashchange", () => document.querySelector("#toast.error") && toast(""));
