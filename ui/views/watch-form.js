// The forms that add a watch and change one.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { go } from "../route.js";
import { call } from "../transport.js";
import { forget } from "../unsaved.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { ANALYSTS, whereTextGoes } from "./analyst.js";
import { mayHaveNotes } from "./consent.js";
import { importingFeeds, importingWatches, restoring } from "./data.js";
import { effectBox, showEffect } from "./effect.js";
import { playing } from "./example.js";
import {
  area,
  checkbox,
  field,
  folderInput,
  input,
  reader,
  saveButton,
  select,
  siteOf,
} from "./fields.js";
import { modelOffer } from "./models.js";
import { samples, sourceFields, sourceOf } from "./source-form.js";
import { isPrivate, kindAt } from "./source-kinds.js";
import { ticked, topicSearch } from "./topic.js";

/** @type {Record<T.Policy, string>} */
const POLICIES = {
  threshold: t`Only for what is major`,
  all: t`For every brief`,
  "digest-only": t`Never: keep it all for the digest`,
};

/** @type {T.WatchSpec} */
const BLANK = {
  name: "",
  intent: "",
  schedule: { every: "30m" },
  back_off: false,
  policy: "threshold",
  critical: false,
  force: [],
  mute: [],
  analyst: null,
  search_notes: false,
};

/** The fields that bear on what interrupts. */
const DECIDING = ["intent", "force", "mute", "policy", "own_analyst"];

/** @type {import("../main.js").View} */
export async function newWatch(_params, status, progress) {
  const first = status.watches.length === 0;
  const [model, settings] = await Promise.all([call("model"), call("settings")]);
  const { sends_to, sends_notes, remote_host } = model;
  const cancel = act(async (/** @type {HTMLButtonElement} */ button) => {
    forget(button.form);
    go("watches");
  });
  return html`<main class="page">
    <form id="new-watch" data-kept="new watch" class=${first ? "welcome" : ""} @input=${trying(onSample)} @sampled=${trying(onSample)} @submit=${act((/** @type {HTMLFormElement} */ form) => add(form, first))}>
      <img src="icon.svg" alt="" ?hidden=${!first} />
      <h1>${first ? t`What should Tidings keep watch on?` : t`New watch`}</h1>
      <p class="muted">
        ${t`A folder of notes or documents, a page, a site, a feed, JSON, a GitHub repository, mail or a search. Tidings learns it, then tells you what changes and what that overturns.`}
      </p>
      ${sourceFields()}
      ${topicSearch(settings["search.provider"] !== "off")}
      <fieldset class="own-notes">
        <legend>${t`Do you write these notes yourself?`}</legend>
        <label class="choice">
          <input type="radio" name="policy" value="threshold" checked />
          ${t`No. Interrupt me when something major changes.`}
        </label>
        <label class="choice">
          <input type="radio" name="policy" value="digest-only" />
          ${t`Yes. Keep my own edits for the digest.`}
        </label>
      </fieldset>
      ${first ? nothing : topicFields(BLANK)}
      <details class="options">
        <summary>${t`More options`}</summary>
        ${first ? topicFields(BLANK) : nothing}
        ${field(
          t`Publish briefs to`,
          folderInput("publish", { placeholder: t`No folder` }),
          t`Each brief is proposed as a Markdown file, and written only when you approve.`,
        )}
        ${tuningFields(BLANK)}
      </details>
      <p class="notice ${remote_host && !sends_notes ? "for-the-web" : ""}" ?hidden=${sends_to.length === 0}>${whereTextGoes(sends_to)} ${t`Another analyst, under More options, keeps it here.`}</p>
      <div class="buttons">
        <button class="primary">${t`Start watching`}</button>
        <button type="button" ?hidden=${first} @click=${cancel}>${t`Cancel`}</button>
        <button type="button" id="example" ?hidden=${!first} @click=${playing()}>${t`Try an example`}</button>
        <button type="button" class="quiet end" @click=${importingFeeds()}>${t`Import feeds from OPML…`}</button>
      </div>
      <p class="muted returning" ?hidden=${!first}>
        ${t`Have you used Tidings before?`}
        <button type="button" class="quiet" @click=${restoring()}>${t`Restore a backup…`}</button>
        <button type="button" class="quiet" @click=${importingWatches()}>${t`Import watches…`}</button>
      </p>
    </form>
    ${first ? modelOffer(model, progress) : nothing}
  </main>`;
}

/**
 * An event handler that shows the effect of the form's settings.
 * @param {(form: HTMLFormElement) => Parameters<typeof showEffect>[1]} asking
 */
function trying(asking) {
  return (/** @type {Event} */ { target, currentTarget }) => {
    const form = /** @type {HTMLFormElement} */ (currentTarget);
    const name = /** @type {Element} */ (target).getAttribute("name") ?? "";
    if (target === form || DECIDING.includes(name)) showEffect(form, asking(form));
  };
}

/** @param {HTMLFormElement} form */
function onSample(form) {
  const [sample, spec] = [samples.get(form), specOf(form)];
  if (!sample || !spec.intent) return undefined;
  return (/** @type {boolean} */ refined) => call("effect_on_sample", { sample, spec, refined });
}

/**
 * @param {HTMLFormElement} form
 * @param {boolean} first
 */
async function add(form, first) {
  const { text } = reader(form);
  const [source, topic, spec] = [sourceOf(form), ticked(form), specOf(form)];
  const found = topic?.sources.map(({ location, kind }) => ({ location, kind })) ?? [];
  spec.name ||= topic?.name ?? nameFor(source.location, form);
  spec.intent ||= topic?.intent ?? "";
  // The question about one's own edits is only shown for a folder.
  if (!source.location || kindAt(source.location) !== "folder") spec.policy = BLANK.policy;
  else if (!(await mayHaveNotes(spec))) return false;
  await call("add_watch", {
    spec,
    sources: source.location ? [source, ...found] : found,
    actions: text("publish") ? [{ target: text("publish"), agency: "propose" }] : [],
  });
  if (first) return go("started");
  go("watches", { watch: spec.name });
  return t`Added “${spec.name}”. Its first run learns what is there.`;
}

/**
 * What the source calls itself, or else its host, its folder or the words searched for.
 * @param {string} location
 * @param {HTMLFormElement} form
 */
function nameFor(location, form) {
  const title = form.querySelector(".source")?.getAttribute("data-title");
  const last = location
    .replace(/^search:/i, "")
    .split(/[\\/]/)
    .findLast(Boolean);
  return (title || siteOf(location) || last || "").slice(0, 60);
}

/** @param {T.WatchStatus} spec */
export function editWatch(spec) {
  const save = act(async (/** @type {HTMLFormElement} */ form) => {
    const changed = specOf(form);
    const isNew = changed.analyst !== spec.analyst && spec.sources.some((it) => isPrivate(it.kind));
    if (isNew && !(await mayHaveNotes(changed))) return false;
    await call("edit_watch", { watch: spec.name, spec: changed });
    go("watches", { watch: changed.name });
    return t`Saved.`;
  });
  // A name or a schedule that is half typed is no reason to show nothing.
  const onLedger = (/** @type {HTMLFormElement} */ form) => (/** @type {boolean} */ refined) => {
    const { name, schedule, back_off } = spec;
    const changed = { ...specOf(form), name, schedule, back_off };
    return call("effect_of_edit", { watch: name, spec: changed, refined });
  };
  return html`<form id="edit-watch" data-kept="watch ${spec.name}" @input=${trying(onLedger)} @submit=${save}>
    ${topicFields(spec)}
    ${field(t`Interrupt me`, select({ name: "policy", options: POLICIES, value: spec.policy }))}
    ${tuningFields(spec)}
    <div class="buttons">${saveButton()}</div>
  </form>`;
}

/** @param {T.WatchSpec} spec */
function topicFields({ name, intent }) {
  return html`<div class="pair">
    ${field(t`Name`, input("name", name, { placeholder: name || t`The source's name` }))}
    ${field(t`What you care about`, input("intent", intent, { placeholder: t`Price changes and shutdowns` }))}
  </div>
  ${effectBox()}`;
}

/** @param {T.WatchSpec} spec */
function tuningFields({ schedule, back_off, critical, force, mute, analyst, search_notes }) {
  const [rhythm, value] = "every" in schedule ? ["every", schedule.every] : ["cron", schedule.cron];
  const rhythms = { every: t`Every`, cron: "Cron" };
  return html`${field(
    t`Schedule`,
    html`<span class="joined">
      ${select({ name: "rhythm", label: t`Kind of schedule`, options: rhythms, value: rhythm })}
      ${input("schedule", value, { required: true, label: t`Schedule` })}
    </span>`,
    t`An interval such as 30m, 2h or 1d, or a cron expression such as 0 9 * * 1-5.`,
  )}
    <div class="pair">
      ${field(t`Always major`, area("force", force, t`A keyword or phrase on each line`))}
      ${field(t`Muted`, area("mute", mute, t`A keyword or phrase on each line`))}
    </div>
    ${field(
      t`Analyst`,
      select({
        name: "own_analyst",
        options: { "": t`As in Settings`, ...ANALYSTS },
        value: analyst ?? "",
      }),
      t`The rules and the on-device model send no text anywhere.`,
    )}
    ${checkbox("search_notes", search_notes, t`Let the language model search the web with sentences from these notes`)}
    ${checkbox("back_off", back_off, t`Check less often while nothing changes`)}
    ${checkbox("critical", critical, t`Critical: interrupt in quiet hours and beyond the quota`)}`;
}

/**
 * @param {HTMLFormElement} form
 * @returns {T.WatchSpec}
 */
function specOf(form) {
  const { text, lines, checked } = reader(form);
  return {
    name: text("name"),
    intent: text("intent"),
    schedule: text("rhythm") === "cron" ? { cron: text("schedule") } : { every: text("schedule") },
    back_off: checked("back_off"),
    policy: /** @type {T.Policy} */ (text("policy")),
    critical: checked("critical"),
    force: lines("force"),
    mute: lines("mute"),
    search_notes: checked("search_notes"),
    analyst: /** @type {T.AnalystKind} */ (text("own_analyst")) || null,
  };
}
