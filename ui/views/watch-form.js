// The forms that add a watch and change one.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { go } from "../route.js";
import { call } from "../transport.js";
import { html } from "../vendor/lit.js";
import { checkbox, field, folderInput, input, reader, select } from "./fields.js";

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
};

/** @type {import("../main.js").View} */
export async function newWatch(_params, status) {
  const first = status.watches.length === 0;
  return html`<main class="page">
    <form id="new-watch" @submit=${act(add)}>
      <h1>${first ? "What should Tidings keep watch on?" : "New watch"}</h1>
      <p class="muted">
        Tidings learns the notes in a folder, then tells you what changes and what that overturns.
        It only ever reads the folder.
      </p>
      ${field("Folder of notes", folderInput("folder", { required: true, placeholder: "~/Notes" }))}
      <fieldset>
        <legend>Do you write these notes yourself?</legend>
        <label class="choice">
          <input type="radio" name="policy" value="threshold" required />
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
        <div class="pair">
          ${field("Include", input("include", "", { placeholder: "vendors/**, *.md" }))}
          ${field("Exclude", input("exclude", "", { placeholder: "drafts, archive/20*" }))}
        </div>
        ${tuningFields(BLANK)}
      </details>
      <div class="buttons">
        <button class="primary">Start watching</button>
        <button type="button" ?hidden=${first} @click=${() => go("watches")}>Cancel</button>
      </div>
    </form>
  </main>`;
}

/** @param {HTMLFormElement} form */
async function add(form) {
  const { text, list } = reader(form);
  const location = text("folder");
  const spec = specOf(form);
  spec.name ||= location.split(/[\\/]/).findLast(Boolean) ?? "";
  await call("add_watch", {
    spec,
    sources: [{ location, include: list("include"), exclude: list("exclude") }],
    actions: text("publish") ? [{ target: text("publish"), agency: "propose" }] : [],
  });
  go("inbox");
  return `Added “${spec.name}”. Its first run learns the notes.`;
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
    ${field("Name", input("name", name, { placeholder: name || "The folder's name" }))}
    ${field("What you care about", input("intent", intent, { placeholder: "Price changes and shutdowns" }))}
  </div>`;
}

/** @param {T.WatchSpec} spec */
function tuningFields({ schedule, back_off, critical, force, mute }) {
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
  };
}
