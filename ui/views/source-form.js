// A source's location and filters, with a preview of what Tidings sees through them.

/** @import * as T from "../types" */

import { messageOf } from "../remedies.js";
import { call } from "../transport.js";
import { html, render } from "../vendor/lit.js";
import { t } from "../words.js";
import { area, checkbox, field, folderInput, input, reader, select } from "./fields.js";
import { preview } from "./preview.js";
import { fieldsOf, KINDS, kindAt } from "./source-kinds.js";

const PREVIEWED = 8;

/** A preview moves what is below it, so the click that left the field gets time to land. */
const CLICK_MS = 300;

let timer = 0;

/**
 * What each form's source says, from its latest preview.
 * @type {WeakMap<HTMLFormElement, T.Sample | undefined>}
 */
export const samples = new WeakMap();

/**
 * @param {HTMLFormElement} form
 * @returns {T.NewSource}
 */
export function sourceOf(form) {
  const { text, lines, checked } = reader(form);
  return {
    location: text("location"),
    kind: text("kind") || null,
    include: lines("include"),
    exclude: lines("exclude"),
    keep: text("keep"),
    drop: text("drop"),
    split: text("split"),
    ignore: lines("ignore"),
    render: checked("render"),
    records: text("records"),
    id_field: text("id_field"),
    ignore_fields: lines("ignore_fields"),
    from: lines("from"),
    password: text("password") || null,
    headers: text("headers") || checked("no_headers") ? lines("headers") : null,
  };
}

/**
 * Reads the source when a field is left, not at each key: half an address is another host's.
 * @param {HTMLElement} fields
 * @param {number | undefined} editing
 */
async function look(fields, editing) {
  if (!fields.isConnected) return;
  const form = /** @type {HTMLFormElement} */ (fields.closest("form"));
  const box = /** @type {HTMLElement} */ (fields.querySelector(".preview"));
  const source = sourceOf(form);
  const asked = JSON.stringify(source);
  const choose = (/** @type {Record<string, string | boolean>} */ values) => {
    for (const [name, value] of Object.entries(values)) {
      Object.assign(form[name], typeof value === "boolean" ? { checked: value } : { value });
      form[name].dispatchEvent(new Event("chosen", { bubbles: true }));
    }
    look(fields, editing);
  };
  const show = (/** @type {string} */ kind) =>
    Object.assign(fields.dataset, { kind, fields: fieldsOf(kind) });
  show(source.kind ?? kindAt(source.location));
  const keep = (/** @type {T.Sample | undefined} */ sample) => {
    samples.set(form, sample);
    form.dispatchEvent(new Event("sampled"));
  };
  // The regions stay in view while the user ticks them.
  const page = JSON.stringify({ ...source, keep: "" });
  const isNarrowed = box.dataset.page === page && box.querySelector(".regions");
  Object.assign(box.dataset, { asked, page });
  keep(undefined);
  const lacksPassword = fields.dataset.kind === "mail" && !source.password && !editing;
  const waiting = lacksPassword ? t`Enter the password to see the mail.` : t`Reading…`;
  if (!isNarrowed) render(source.location && html`<p class="muted">${waiting}</p>`, box);
  if (!source.location || lacksPassword) return;
  try {
    const seen = await (form.querySelector(".effect")
      ? call("preview_with_sample", { source, limit: PREVIEWED })
      : call("preview", { source, editing, limit: PREVIEWED }));
    if (box.dataset.asked !== asked) return;
    keep(seen.sample);
    show(seen.kind);
    fields.dataset.title = seen.title;
    render(preview(seen, choose), box);
  } catch (error) {
    if (box.dataset.asked === asked) render(html`<p class="notice">${messageOf(error)}</p>`, box);
  }
}

/** @param {T.WatchedSource} [source] The one to change, if any. */
export function sourceFields(source) {
  const [folder, web] = source && "path" in source ? [source] : [undefined, source];
  const update = (/** @type {Event} */ { target }) => {
    const fields = /** @type {HTMLElement} */ (target).closest(".source");
    clearTimeout(timer);
    timer = setTimeout(look, CLICK_MS, fields, source?.id);
  };
  const placeholder = t`~/Notes, https://example.com/pricing or search:tidal power`;
  const location = folderInput(
    "location",
    { required: true, placeholder, value: folder?.path ?? web?.source },
    html`<button type="button" @click=${update}>${t`Preview`}</button>`,
  );
  const kinds = { "": t`Recognise it`, ...KINDS };
  const kind = source ? (source.kind ?? "web") : "";
  return html`<div class="source" data-kind=${kind} data-fields=${fieldsOf(kind)} @change=${update} @restored=${update}>
    ${field(t`Folder or web address`, location, t`For mail: imaps://you@example.com@imap.example.com/INBOX`)}
    ${mailFields(web)}
    <div class="preview" aria-live="polite"></div>
    <details ?open=${Boolean(source)}>
      <summary>${t`Choose what counts`}</summary>
      <div class="pair" data-for="globs">
        ${field(t`Include`, area("include", folder?.include, "vendors/**"), t`A pattern on each line.`)}
        ${field(t`Exclude`, area("exclude", folder?.exclude, "drafts"), t`A pattern on each line.`)}
      </div>
      ${webFields(web)}
      ${field(t`Kind`, select({ name: "kind", options: kinds, value: source?.kind ?? "" }))}
    </details>
  </div>`;
}

/** @param {T.Web} [web] */
function mailFields(web) {
  const placeholder = web?.secret ? t`Kept in the keychain` : "";
  return html`<div class="pair" data-for="senders">
    ${field(t`Password`, input("password", "", { type: "password", placeholder }), t`Most providers need an app password. Signing in with OAuth is not possible.`)}
    ${field(t`Only from`, area("from", web?.from, "vendor.example"), t`An address or a domain on each line.`)}
  </div>`;
}

/** @param {T.Web} [web] */
function webFields(web) {
  const sent = web?.headers.join(", ");
  return html`<div data-for="selectors">
      <div class="pair three">
        ${field(t`Keep only`, input("keep", web?.keep, { placeholder: "#prices" }), t`A CSS selector.`)}
        ${field(t`Leave out`, input("drop", web?.drop, { placeholder: ".testimonials" }), t`A CSS selector.`)}
        ${field(t`Split into items`, input("split", web?.split, { placeholder: ".job" }), t`A CSS selector.`)}
      </div>
      ${checkbox("render", web?.render ?? false, t`Run the page's JavaScript in my Chromium`)}
    </div>
    <div data-for="patterns">
      ${field(t`Ignore text`, area("ignore", web?.ignore, "[0-9]+ people online"), t`A regular expression on each line.`)}
    </div>
    <div class="pair three" data-for="records">
      ${field(t`Records`, input("records", web?.records, { placeholder: "$.items[*]" }), t`A JSONPath.`)}
      ${field(t`Id field`, input("id_field", web?.id_field, { placeholder: "id" }))}
      ${field(t`Ignore fields`, area("ignore_fields", web?.ignore_fields, "stats.views"), t`One on each line.`)}
    </div>
    <div data-for="headers">
      ${field(
        t`Headers`,
        area("headers", [], sent ? t`Kept for this host: ${sent}` : "Authorization: Bearer …"),
        t`One on each line. They are kept in the keychain, and sent to this host alone.`,
      )}
      <div ?hidden=${!sent}>${checkbox("no_headers", false, t`Stop sending them`)}</div>
    </div>`;
}
