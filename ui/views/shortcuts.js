import { html } from "../vendor/lit.js";
import { t } from "../words.js";

const KEYS = [
  ["j k", t`Next or previous in the list`],
  ["Enter", t`Go into what is open`],
  ["Esc", t`Back to the list`],
  ["/", t`Search`],
  ["e", t`Archive, or move back to the inbox`],
  ["s", t`Snooze`],
  ["u", t`Mark unread`],
  ["z", t`Undo “Read all”`],
  ["r", t`Check now`],
  ["n", t`New watch`],
  ["1 2 3 4 5", t`Switch view`],
  ["q", t`Ask a question`],
  ["d", t`Coming dates`],
  ["?", t`Shortcuts`],
];

export function shortcuts() {
  const line = (/** @type {string[]} */ [keys = "", does]) =>
    html`<dt>${keys.split(" ").map((key) => html`<kbd>${key}</kbd>`)}</dt><dd>${does}</dd>`;
  return html`<dialog id="shortcuts" aria-label=${t`Shortcuts`}>
    <h1>${t`Shortcuts`}</h1>
    <dl class="keys">${KEYS.map(line)}</dl>
    <form method="dialog" class="buttons"><button class="end">${t`Close`}</button></form>
  </dialog>`;
}
