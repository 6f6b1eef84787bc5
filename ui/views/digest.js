// The latest digest, or an earlier one.

import { act, exporting } from "../act.js";
import { exact } from "../format.js";
import { go } from "../route.js";
import { call } from "../transport.js";
import { html, keyed, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { tool } from "./controls.js";
import { select } from "./fields.js";
import { open } from "./inbox.js";
import { paper } from "./paper.js";
import { empty } from "./states.js";

const OFFERED = 30;

/** @type {import("../main.js").View} */
export async function digests(params) {
  const all = (await call("inbox", { query: { kind: "digest", limit: OFFERED } })).reverse();
  const compile = act(async () => {
    const { entry } = await call("digest");
    return entry ? go("digest", { entry }) : t`Nothing new since the last digest.`;
  });
  const now = html`<button id="digest" @click=${compile}>${t`Digest now`}</button>`;
  const id = Number(params.entry ?? all[0]?.id);
  if (!id) {
    const { "digest.time": time } = await call("settings");
    const text = t`Each day at ${time}, what did not interrupt you is gathered here.`;
    return html`<main>${empty(t`No digest yet`, text, html`<div class="buttons">${now}</div>`)}</main>`;
  }
  const { entry, digest } = await open(id);
  const options = new Map(all.map((it) => [String(it.id), exact(it.created_at)]));
  return keyed(
    id,
    html`<main class="reading" tabindex="0">
      <header class="meta">
        ${select({ label: t`Earlier digests`, options, value: String(id), onChange: (entry) => go("digest", { entry }) })}
        ${now}
        <span class="tools">${tool({ icon: "export", label: t`Export`, id: "export" }, exporting({ kind: "entry", id }))}</span>
      </header>
      ${digest ? paper(digest, entry.created_at) : nothing}
    </main>`,
  );
}
