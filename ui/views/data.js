// Import, export and backups.

/** @import * as T from "../types" */

import { act, exporting } from "../act.js";
import { reworded } from "../remedies.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { count, t } from "../words.js";
import { confirmed, tell } from "./controls.js";

/**
 * Shows what an import brought.
 * @param {T.Imported | null} imported
 * @param {(n: number) => string} counted
 * @param {typeof import("../route.js").go} goOn
 */
function told(imported, counted, goOn) {
  if (!imported) return;
  const { watches, added, known, refused, needs_secret } = imported;
  if (added > 0) goOn("watches", { example: null, watch: watches[0] });
  const said = [t`Added ${counted(added)}.`, known ? t`Watched already: ${known}.` : ""].join(" ");
  const faults = [
    ...refused.map(reworded),
    ...needs_secret.map((it) => t`${it} needs its secret. Edit the source, and enter it.`),
  ];
  if (faults.length === 0) return said;
  tell(said, faults);
}

/** @param {string} [watch] Without one, each of the file's folders becomes a watch. */
export function importingFeeds(watch) {
  return act(async (_, goOn) =>
    told(await call("import_opml", { watch }), (n) => count(n, "feed"), goOn),
  );
}

export function importingWatches() {
  return act(async (_, goOn) => told(await call("import_watches"), (n) => count(n, "watch"), goOn));
}

export function restoring() {
  return act(async () => {
    const path = await call("restore_backup");
    return path && t`Restored. What was there before is in ${path}.`;
  });
}

export function data() {
  const backUp = act(async () => {
    const path = await call("back_up");
    return path && t`Saved ${path}`;
  });
  const asked = {
    id: "restoring",
    label: t`Restore…`,
    question: t`Restore a backup?`,
    consequence: t`It replaces every watch, ledger, entry and setting. A copy of what is here now is kept.`,
    yes: t`Choose the backup…`,
  };
  return html`<section>
    <h2>${t`Watches`}</h2>
    <p class="muted">${t`A readable file of watches, sources and folder actions. It has no history and no secrets.`}</p>
    <div class="buttons">
      <button id="export-watches" @click=${exporting({ kind: "watches" })}>${t`Export…`}</button>
      <button id="import-watches" @click=${importingWatches()}>${t`Import…`}</button>
    </div>
    <h2>${t`Feeds`}</h2>
    <p class="muted">${t`To and from a feed reader. Each of its folders is a watch.`}</p>
    <div class="buttons">
      <button @click=${exporting({ kind: "opml", watch: null })}>${t`Export OPML…`}</button>
      <button @click=${importingFeeds()}>${t`Import OPML…`}</button>
    </div>
    <h2>${t`Backup`}</h2>
    <p class="muted">${t`Everything but secrets, with a copy of each note.`}</p>
    <div class="buttons">
      <button id="back-up" @click=${backUp}>${t`Back up…`}</button>
      ${confirmed(asked, restoring())}
    </div>
  </section>`;
}
