// A watch's actions, and how far each may go alone.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { call } from "../transport.js";
import { html, keyed } from "../vendor/lit.js";
import { field, folderInput, reader, select } from "./fields.js";

/** @type {Record<T.Agency, string>} */
const AGENCIES = {
  notify: "Notify: write nothing",
  propose: "Propose: ask me first",
  act: "Act: publish at once",
};

/** @param {T.WatchStatus} status */
export function actions({ name: watch, actions }) {
  const save = (/** @type {string} */ target, /** @type {string} */ agency) =>
    call("add_action", { watch, action: { target, agency: /** @type {T.Agency} */ (agency) } });
  const add = act(async (/** @type {HTMLFormElement} */ form) => {
    await save(reader(form).text("target"), "propose");
    form.reset();
  });
  const action = (/** @type {T.Action} */ { target: { path }, agency }) =>
    html`<div class="finding">
      <p>Publish each brief as Markdown in <code>${path}</code></p>
      <div class="buttons">
        ${select({ label: "Agency", options: AGENCIES, value: agency, onChange: (it) => save(path, it) })}
        <button @click=${act(() => call("remove_action", { watch, target: path }))}>Remove</button>
      </div>
    </div>`;
  return html`${actions.map((it) => keyed(it.id, action(it)))}
    <form @submit=${add}>
      ${field(
        actions.length > 0 ? "Also publish briefs to" : "Publish briefs to",
        folderInput("target", { required: true }),
        "Each brief is proposed as a Markdown file, and written only when you approve.",
      )}
      <div class="buttons"><button>Add action</button></div>
    </form>`;
}
