// The offer of the on-device models, for as long as one is missing.

/** @import * as T from "../types" */

import { act } from "../act.js";
import { call } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { working } from "./sidebar.js";

/** @param {string} [from] */
async function install(from) {
  const { embedding } = await call("install_model", { from });
  return embedding.path
    ? t`The on-device analyst is ready.`
    : t`The on-device analyst is ready. The folder lacks the model that matches changes to your intent.`;
}

const fromFolder = act(async () => {
  const folder = await call("pick_folder");
  return folder && install(folder);
});

/**
 * @param {T.ModelStatus} model
 * @param {T.Progress[]} progress
 */
export function modelOffer({ path, missing_bytes }, progress) {
  const installing = progress.find((it) => it.step === "installing");
  if (installing) return html`<div id="models" class="lead">${working(installing)}</div>`;
  if (missing_bytes === 0) return nothing;

  const size = Math.round(missing_bytes / 1e6);
  const offer = path
    ? t`One model is still to be fetched: it matches changes to your intent by their meaning. It is one download of ${size} MB from huggingface.co.`
    : t`Two on-device models tell a rewording from a reversal, and match changes to your intent, better than rules can. They are one download of ${size} MB from huggingface.co.`;
  return html`<div id="models">
    <p class="muted lead">${offer}</p>
    <div class="buttons">
      <button @click=${act(() => install())}>${path ? t`Install the model` : t`Install the models`}</button>
      <button class="quiet" @click=${fromFolder}>${t`Install from a folder…`}</button>
    </div>
  </div>`;
}
