// What happens around a click: no second click meanwhile, then a word on how it went.

import { messageOf } from "./remedies.js";
import { go } from "./route.js";
import { toast } from "./toast.js";
import { call } from "./transport.js";
import { forget } from "./unsaved.js";
import { t } from "./words.js";

/** A word on what was done, with the way to take it back. */
export class Undoable {
  /**
   * @param {string} said
   * @param {() => Promise<unknown>} undo
   */
  constructor(said, undo) {
    this.said = said;
    this.undo = undo;
  }
}

/**
 * @param {unknown} error
 * @param {HTMLElement} target
 */
function refuse(error, target) {
  toast(messageOf(error), { isError: true });
  const { setting } = /** @type {Partial<import("./types").Failure>} */ (error ?? {});
  const field = setting && target.closest("form")?.elements.namedItem(setting);
  if (!(field instanceof HTMLElement)) return;
  field.setAttribute("aria-invalid", "true");
  field.focus();
}

/**
 * An event handler that does `work`. A string that it returns is shown to the user, and `false` means
 * that they have declined. Its `goOn` is `go`, unless they have gone elsewhere in the meantime.
 * @template {HTMLElement} Target
 * @param {(target: Target, goOn: typeof go) => Promise<unknown>} work
 * @returns {(event: Event) => Promise<void>}
 */
export function act(work) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const target = /** @type {Target} */ (event.currentTarget);
    if (target.getAttribute("aria-busy")) return;
    target.setAttribute("aria-busy", "true");
    toast("");
    const { hash } = location;
    try {
      const said = await work(target, (...to) => void (location.hash === hash && go(...to)));
      if (said !== false && target instanceof HTMLFormElement) forget(target);
      if (said instanceof Undoable) toast(said.said, { undo: act(said.undo) });
      else if (typeof said === "string") toast(said);
    } catch (error) {
      refuse(error, target);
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
