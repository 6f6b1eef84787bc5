// The engine words a message once, for the command line too. Here it names the window's own fields.

/** @import * as T from "./types" */

import { t } from "./words.js";

/** @type {Record<string, string>} */
const FIELDS = {
  "--drop": t`Leave out`,
  "--even-if-stale": t`Approve although it is stale`,
  "--keep": t`Keep only`,
  "--render": t`Run the page's JavaScript in my Chromium`,
  "--resend": t`Send it again`,
  "budget.daily-tokens": t`Tokens a day`,
  "budget.run-tokens": t`Tokens a run`,
  "digest.second-time": t`Second digest at`,
  "digest.time": t`Daily digest at`,
  "folders.settle": t`Wait after an edit`,
  "llm.api-key": t`API key`,
  "llm.base-url": t`Address`,
  "llm.model": t`Model`,
  "llm.provider": t`Provider`,
  "llm.timeout": t`Wait for an answer`,
  "notify.daily-quota": t`Interruptions a day`,
  "notify.quiet-hours": t`Quiet hours`,
  "pages.browser": t`Browser for rendering`,
  "research.recalibrate": t`Recalibrate every`,
  "search.api-key": t`Brave API key`,
  "search.base-url": t`SearXNG server`,
  "search.provider": t`Search with`,
};

/** A flag or a key, unless it is part of an address or a longer word. */
const NAME = /(?<![\w/.-])`?(--[a-z-]+|[a-z]+\.[a-z-]+)`?(?![\w/-])/g;

/**
 * A command has a sentence to itself, which is left out.
 * @param {string | null | undefined} message
 */
export function reworded(message) {
  const sentences = (message ?? "").split(/(?<=\. |。|\n)/);
  const kept = sentences.filter((it) => !it.includes("`tidings ")).join("");
  return (kept.trim() || sentences.join("")).replace(NAME, (whole, name) =>
    Object.hasOwn(FIELDS, name) ? t`“${FIELDS[name]}”` : whole,
  );
}

/** @param {unknown} error A `Failure` from the engine, or whatever else was thrown. */
export function messageOf(error) {
  return reworded(String(/** @type {Partial<T.Failure>} */ (error)?.message ?? error));
}
