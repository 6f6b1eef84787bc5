// The forms that add a watch and change one.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { go } from "../route.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { ANALYSTS, whereTextGoes } from "./analyst.js";
import { checkbox, field, folderInput, input, reader, select } from "./fields.js";
import { sourceFields, sourceOf } from "./source-form.js";
import { importing } from "./sources.js";

/** @type {Record<T.Policy, string>} */
const POLICIES = {
  threshold: "Only for what is major",
  all: "For every brief",
  "digest-only": "Never: keep it all for the digest",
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
};

/** @type {import("../main.js").View} */
export async function newWatch(_params, status) {
  const first = status.watches.length === 0;
  const { sends_to } = await call("model");
  return html`<main class="page">
    <form id="new-watch" @submit=${act(add)}>
      <h1>${first ? "What should Tidings keep watch on?" : "New watch"}</h1>
      <p class="muted">
        A folder of notes, a page, a feed, JSON, a GitHub repository or a search. Tidings learns it,
        then tells you what changes and what that overturns.
      </p>
      ${sourceFields()}
      <fieldset class="own-notes">
        <legend>Do you write these notes yourself?</legend>
        <label class="choice">
          <input type="radio" name="policy" value="threshold" checked />
          No. Interrupt me when something major changes.
        </label>
        <label class="choice">
          <input type="radio" name="policy" value="digest-only" />
          Yes. Keep my own edits for the digest.
        </label>
      </fieldset>
      ${topicFields(BLANK)}
      <details>
        <summary>More options</summary>
        ${field(
          "Publish briefs to",
          folderInput("publish", { placeholder: "No folder" }),
          "Each brief is proposed as a Markdown file, and written only when you approve.",
        )}
        ${tuningFields(BLANK)}
      </details>
      <p class="notice" ?hidden=${sends_to.length === 0}>${whereTextGoes(sends_to)} Another analyst, under More options, keeps it here.</p>
      <div class="buttons">
        <button class="primary">Start watching</button>
        <button type="button" ?hidden=${first} @click=${() => go("watches")}>Cancel</button>
        <button type="button" class="quiet end" @click=${importing()}>Import feeds from OPML…</button>
      </div>
    </form>
  </main>`;
}

/** @param {HTMLFormElement} form */
async function add(form) {
  const { text } = reader(form);
  const source = sourceOf(form);
  const spec = specOf(form);
  spec.name ||= nameFor(source.location, form);
  await call("add_watch", {
    spec,
    sources: [source],
    actions: text("publish") ? [{ target: text("publish"), agency: "propose" }] : [],
  });
  go("inbox");
  return `Added “${spec.name}”. Its first run learns what is there.`;
}

/**
 * What the source calls itself, or else its host, its folder or the words searched for.
 * @param {string} location
 * @param {HTMLFormElement} form
 */
function nameFor(location, form) {
  const title = form.querySelector(".source")?.getAttribute("data-title");
  const host = location.match(/:\/\/(?:[^/]*@)?(?:www\.)?([^/?#]+)/)?.[1];
  const last = location
    .replace(/^search:/i, "")
    .split(/[\\/]/)
    .findLast(Boolean);
  return (title || host || last || "").slice(0, 60);
}

/** @param {T.WatchSpec} spec */
export function editWatch(spec) {
  const save = act(async (/** @type {HTMLFormElement} */ form) => {
    const changed = specOf(form);
    await call("edit_watch", { watch: spec.name, spec: changed });
    go("watches", { watch: changed.name });
    return "Saved.";
  });
  return html`<form id="edit-watch" @submit=${save}>
    ${topicFields(spec)}
    ${field("Interrupt me", select({ name: "policy", options: POLICIES, value: spec.policy }))}
    ${tuningFields(spec)}
    <div class="buttons"><button class="primary">Save</button></div>
  </form>`;
}

/** @param {T.WatchSpec} spec */
function topicFields({ name, intent }) {
  return html`<div class="pair">
    ${field("Name", input("name", name, { placeholder: name || "The source's name" }))}
    ${field("What you care about", input("intent", intent, { placeholder: "Price changes and shutdowns" }))}
  </div>`;
}

/** @param {T.WatchSpec} spec */
function tuningFields({ schedule, back_off, critical, force, mute, analyst }) {
  const [rhythm, value] = "every" in schedule ? ["every", schedule.every] : ["cron", schedule.cron];
  const rhythms = { every: "Every", cron: "Cron" };
  return html`${field(
    "Schedule",
    html`<span class="joined">
      ${select({ name: "rhythm", options: rhythms, value: rhythm })}
      ${input("schedule", value, { required: true })}
    </span>`,
    "An interval such as 30m, 2h or 1d, or a cron expression such as 0 9 * * 1-5.",
  )}
    <div class="pair">
      ${field("Always major", input("force", force.join(", "), { placeholder: "Keywords, with commas" }))}
      ${field("Muted", input("mute", mute.join(", "), { placeholder: "Keywords, with commas" }))}
    </div>
    ${field(
      "Analyst",
      select({
        name: "own_analyst",
        options: { "": "As in Settings", ...ANALYSTS },
        value: analyst ?? "",
      }),
      "With rules or the on-device model, this watch's text stays on this machine.",
    )}
    ${checkbox("back_off", back_off, "Check less often while nothing changes")}
    ${checkbox("critical", critical, "Critical: interrupt in quiet hours and beyond the quota")}`;
}

/**
 * @param {HTMLFormElement} form
 * @returns {T.WatchSpec}
 */
function specOf(form) {
  const { text, list, checked } = reader(form);
  return {
    name: text("name"),
    intent: text("intent"),
    schedule: text("rhythm") === "cron" ? { cron: text("schedule") } : { every: text("schedule") },
    back_off: checked("back_off"),
    policy: /** @type {T.Policy} */ (text("policy")),
    critical: checked("critical"),
    force: list("force"),
    mute: list("mute"),
    analyst: /** @type {T.Analyst} */ (text("own_analyst")) || null,
  };
}
