// What happens around a click: no second click meanwhile, then a word on how it went.

import { call, messageOf } from "./transport.js";
import { t } from "./words.js";

const SHOWN_MS = 5000;

let timer = 0;

/**
 * @param {string} message
 * @param {"note" | "error"} kind An error stays until the next action or a click on it.
 */
function toast(message, kind) {
  const element = /** @type {HTMLElement} */ (document.getElementById("toast"));
  element.textContent = message;
  element.className = kind;
  element.onclick = () => element.replaceChildren();
  clearTimeout(timer);
  if (kind === "note") timer = setTimeout(() => element.replaceChildren(), SHOWN_MS);
}

/**
 * An event handler that does `work`. A string that it returns is shown to the user.
 * @template {HTMLElement} Target
 * @param {(target: Target) => Promise<unknown>} work
 */
export function act(work) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const target = /** @type {Target} */ (event.currentTarget);
    if (target.getAttribute("aria-busy")) return;
    target.setAttribute("aria-busy", "true");
    try {
      const said = await work(target);
      toast(typeof said === "string" ? said : "", "note");
    } catch (error) {
      toast(messageOf(error), "error");
    }
    target.removeAttribute("aria-busy");
    dispatchEvent(new Event("acted"));
  };
}

/** @param {import("./types").Export} what */
export function exporting(what) {
  return act(async () => {
    const path = await call("export", { what });
    return path && t`Saved ${path}`;
  });
}
