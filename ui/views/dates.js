// The dates that are coming, month by month.

/** @import * as T from "../types" */

import { act, exporting } from "../act.js";
import { day, inDays, month } from "../format.js";
import { go, href } from "../route.js";
import { call } from "../transport.js";
import { html, nothing, repeat } from "../vendor/lit.js";
import { t } from "../words.js";
import { tool } from "./controls.js";
import { select } from "./fields.js";
import { place } from "./quotes.js";
import { empty } from "./states.js";

const PAGE = 100;

/** @type {Record<T.Reminders, string>} */
const REMINDERS = {
  all: t`Reminders are on`,
  digest: t`Reminders go to the digest`,
  none: t`Beside the intent`,
  off: t`Reminders are off`,
};

/** @type {import("../main.js").View} */
export async function dates(params, status) {
  const names = status.watches.map((it) => it.name);
  const watch = names.find((name) => name === params.watch) ?? null;
  const limit = Number(params.limit ?? PAGE);
  const all = await call("upcoming", { query: { watch, limit } });
  if (all.length === 0 && !watch) {
    const text = t`When a source names a deadline, an end of life or another date in the future, it is listed here.`;
    return html`<main>${empty(t`No dates are coming`, text)}</main>`;
  }
  const options = new Map([["", t`All watches`]]);
  for (const name of names) options.set(name, name);
  const calendar = exporting({ kind: "calendar", query: { watch, days: null, limit: null } });
  const months = [...new Set(all.map((it) => month(it.date)))];
  const section = (/** @type {string} */ name) =>
    html`<section>
      <h2>${name}</h2>
      ${repeat(
        all.filter((it) => month(it.date) === name),
        (it) => `${it.id} ${it.date}`,
        (it) => row(it, !watch && names.length > 1),
      )}
    </section>`;
  return html`<main class="reading dates" tabindex="0">
    <header class="meta">
      ${select({ name: "watch", label: t`Watch`, options, value: watch ?? "", onChange: (watch) => go("dates", { watch }) })}
      <span class="tools">${tool({ icon: "export", label: t`Export as a calendar`, id: "export" }, calendar)}</span>
    </header>
    <h1>${t`Coming dates`}</h1>
    <p class="muted">
      ${all.length ? t`A date that bears on the intent is in the digest 30 and 7 days before, and you are notified the day before.` : t`No dates are coming`}
    </p>
    ${months.map(section)}
    <p ?hidden=${all.length < limit}><a href=${href("dates", { watch, limit: limit + PAGE })}>${t`Show more`}</a></p>
  </main>`;
}

/**
 * @param {T.ComingDate} date
 * @param {boolean} namesItsWatch
 */
function row(date, namesItsWatch) {
  const { id, precision, reminders, watch } = date;
  const isOn = reminders === "all" || reminders === "digest";
  const toggle = act(() => call("set_reminders", { id, on: !isOn }));
  return html`<div class="coming ${isOn ? "" : "quiet"}">
    <div class="when">
      <time datetime=${date.date}>${precision === "day" ? day(date.date) : date.written}</time>
      <span>${distance(date)}</span>
    </div>
    <div>
      <p>${date.statement}</p>
      ${place(date, watch)}
      <div class="reminders">
        ${namesItsWatch ? html`<span class="tag clipped">${watch}</span>` : nothing}
        <span>${REMINDERS[reminders]}</span>
        <button class="quiet" @click=${toggle}>${isOn ? t`Turn off` : t`Remind me`}</button>
      </div>
    </div>
  </div>`;
}

/** @param {T.ComingDate} date */
function distance({ date, last, precision, days_left }) {
  if (precision === "period") return nothing;
  const isOneOfTwo = precision === "ambiguous" && date < last;
  return isOneOfTwo ? t`${day(date)} or ${day(last)}` : inDays(days_left);
}
