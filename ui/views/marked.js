import { html } from "../vendor/lit.js";

/** A number or date, one Chinese character, a word, or any other character, with the space after it. */
const PIECE = /(?:\d+(?:[.,:/-]\d+)*|\p{Script=Han}|[^\P{L}\p{Script=Han}]+|[\s\S])\s*/gu;

/** Texts with more pairs of pieces than this between their first and last difference are marked whole. */
const PAIR_LIMIT = 1_000_000;

/**
 * Which of `own` are in a longest sequence that `other` has too.
 * @param {string[]} own
 * @param {string[]} other
 */
function shared(own, other) {
  let [start, end, otherEnd] = [0, own.length, other.length];
  while (start < end && own[start] === other[start]) start++;
  while (end > start && otherEnd > start && own[end - 1] === other[otherEnd - 1]) {
    [end, otherEnd] = [end - 1, otherEnd - 1];
  }
  const kept = own.map((_, at) => at < start || at >= end);
  const [a, b] = [own.slice(start, end), other.slice(start, otherEnd)];
  if (a.length * b.length > PAIR_LIMIT) return kept;

  const lengths = new Uint16Array((a.length + 1) * (b.length + 1));
  const cell = (/** @type {number} */ i, /** @type {number} */ j) => i * (b.length + 1) + j;
  const from = (/** @type {number} */ i, /** @type {number} */ j) => lengths[cell(i, j)] ?? 0;
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      lengths[cell(i, j)] =
        a[i] === b[j] ? from(i + 1, j + 1) + 1 : Math.max(from(i + 1, j), from(i, j + 1));
    }
  }
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) [kept[start + i], i, j] = [true, i + 1, j + 1];
    else if (from(i + 1, j) >= from(i, j + 1)) i++;
    else j++;
  }
  return kept;
}

/**
 * `text`, with the words marked in which it differs from `other`.
 * @param {string} text
 * @param {string} other
 */
export function marked(text, other) {
  const pieces = text.match(PIECE) ?? [];
  const bare = (/** @type {string[]} */ all) => all.map((piece) => piece.trim());
  const kept = shared(bare(pieces), bare(other.match(PIECE) ?? []));

  /** @type {{text: string, differs: boolean}[]} */
  const runs = [];
  pieces.forEach((piece, at) => {
    const last = runs.at(-1);
    if (last?.differs === !kept[at]) last.text += piece;
    else runs.push({ text: piece, differs: !kept[at] });
  });
  return runs.map(({ text, differs }) => {
    const words = text.trimEnd();
    return differs ? html`<mark>${words}</mark>${text.slice(words.length)}` : text;
  });
}
