// A note goes to a language model on another machine only after the user has been asked.

/** @import * as T from "../types" */

import { call } from "../transport.js";
import { t } from "../words.js";
import { ask } from "./controls.js";

/** @param {T.Leaving} leaving */
function agrees({ host, watches }) {
  const names = watches.map((name) => t`“${name}”`).join(t`, `);
  return ask({
    question: t`Send the text of your notes to ${host}?`,
    consequence: t`The language model gets what changes in ${names}, the claims near it, and the claims that may answer a question.`,
    yes: t`Send them`,
  });
}

/**
 * Saves settings, unless they would send notes away and the user declines.
 * @param {[key: string, value: string][]} changes
 */
export async function saveSettings(changes) {
  const leaving = await call("notes_leaving", { changes });
  if (leaving && !(await agrees(leaving))) return false;
  await call("set_settings", { changes });
  return true;
}

/**
 * Whether a watch may have notes together with its own choice of analyst.
 * @param {Pick<T.WatchSpec, "name" | "analyst">} watch
 */
export async function mayHaveNotes({ name, analyst }) {
  const { remote_host: host, sends_notes } = await call("model");
  if (!host || !(analyst ? analyst === "llm" : sends_notes)) return true;
  return agrees({ host, watches: [name] });
}
