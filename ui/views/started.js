// After the first watch is added: its baseline, what happens next, and two offers.

import { relative } from "../format.js";
import { reworded } from "../remedies.js";
import { go } from "../route.js";
import { call } from "../transport.js";
import { html, nothing } from "../vendor/lit.js";
import { t } from "../words.js";
import { modelOffer } from "./models.js";
import { atLogin } from "./settings.js";
import { working } from "./sidebar.js";

/** @type {import("../main.js").View} */
export async function started(_params, { watches: [watch] }, progress) {
  if (!watch) return nothing;
  const [model, login] = await Promise.all([call("model"), atLogin()]);
  const { name, sources, running, pending, next_run, policy } = watch;
  const trouble = reworded(watch.error ?? sources.find((it) => it.outage)?.outage?.error);
  const learned = !running && pending === 0 && sources.every((it) => it.last_seen);
  const step = progress.find((it) => it.subject === name);

  let heading = learned ? t`Tidings is watching “${name}”` : t`Learning what “${name}” says`;
  if (trouble) heading = t`“${name}” cannot be read yet`;
  return html`<main class="page">
    <section id="started">
      <h1 aria-live="polite">${heading}</h1>
      <p class="notice" ?hidden=${!trouble}>${trouble}</p>
      ${learned || trouble ? nothing : working(step ?? { subject: name, step: "scanning", done: 0, total: 0 })}
      <h2>${t`What happens next`}</h2>
      <ul class="plain spaced">
        <li>${t`This first look is the baseline. From now on you hear only of what changes.`}
          ${learned && next_run ? t`The next look is ${relative(next_run)}.` : nothing}</li>
        <li>${
          policy === "digest-only"
            ? t`Changes go into a daily digest, and never interrupt you.`
            : t`A change that overturns something interrupts you. The rest waits for a daily digest.`
        }</li>
        <li>${t`You can close this window. Tidings goes on in the tray.`}</li>
      </ul>
      <h2>${t`If you like`}</h2>
      ${login}
      ${modelOffer(model, progress)}
      <div class="buttons apart">
        <button class="primary" id="done" @click=${() => go("inbox")}>${t`Go to the inbox`}</button>
      </div>
    </section>
  </main>`;
}
