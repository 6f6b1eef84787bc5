import { html } from "../vendor/lit.js";

/** A number or date, one Chinese character, a word, or any other character. */
const PIECE = /\d+(?:[.,:/-]\d+)*|\p{Script=Han}|[^\P{L}\p{Script=Han}]+|[\s\S]/gu;

/**
 * `text`, with the words marked that `other` lacks.
 * @param {string} text
 * @param {string} other
 */
export function marked(text, other) {
  /** @type {Map<string, number>} */
  const left = new Map();
  for (const piece of other.match(PIECE) ?? []) left.set(piece, (left.get(piece) ?? 0) + 1);

  /** @type {{text: string, differs: boolean}[]} */
  const runs = [];
  for (const piece of text.match(PIECE) ?? []) {
    const spare = left.get(piece) ?? 0;
    left.set(piece, spare - 1);
    const differs = spare <= 0 && piece.trim() !== "";
    const last = runs.at(-1);
    if (last?.differs === differs) last.text += piece;
    else runs.push({ text: piece, differs });
  }
  return runs.map((run) => (run.differs ? html`<mark>${run.text}</mark>` : run.text));
}
