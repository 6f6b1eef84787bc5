// What a pane shows when it has nothing, or has failed.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { relative } from "../format.js";
import { messageOf } from "../remedies.js";
import { href } from "../route.js";
import { html, nothing } from "../vendor/lit.js";
import { count, t } from "../words.js";

/**
 * @param {string} heading
 * @param {unknown} text
 * @param {unknown} [more]
 */
export function empty(heading, text, more = nothing) {
  return html`<section class="empty">
    <img src="icon.svg" alt="" />
    <h1>${heading}</h1>
    <p>${text}</p>
    ${more}
  </section>`;
}

/** @param {unknown} error */
export function failure(error) {
  return html`<section class="empty" role="alert">
    <h1>${t`This cannot be shown`}</h1>
    <p>${messageOf(error)}</p>
    <div class="buttons"><button @click=${act(async () => {})}>${t`Try again`}</button></div>
  </section>`;
}

/**
 * Why silence can be trusted, or why not.
 * @param {T.Status} status
 */
export function calm({ watches, badge, paused, sources_unseen }) {
  const sources = watches.flatMap((watch) => watch.sources);
  const times = sources.flatMap((it) => (it.outage ? [] : (it.last_seen ?? []))).sort();
  const [last, all] = [times.at(-1), count(sources.length, "source")];
  const seen = last
    ? t`${times.length} of ${all} seen, the last ${relative(last)}.`
    : t`${times.length} of ${all} seen.`;
  const troubled = watches.find(
    (it) => !it.paused && (it.error || it.overdue || it.sources.some((it) => it.outage)),
  );

  let heading = t`Nothing needs you`;
  if (troubled) heading = sources_unseen ? t`Not everything can be seen` : t`A watch is behind`;
  if (paused) heading = t`Paused`;
  if (badge > 0) heading = t`${badge} waiting for you`;
  const cause = troubled && !paused && href("watches", { watch: troubled.name, tab: "health" });
  return empty(
    heading,
    seen,
    cause ? html`<p><a href=${cause}>${t`See what is wrong`}</a></p>` : nothing,
  );
}
