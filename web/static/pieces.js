// A translation as a row of pieces: edits, doubts, and the words and gaps between them.
// A piece has `original` and `shown`; `start` counts code points, as the API does.

export function toPieces(text, lang, { edits, doubts }) {
  // JavaScript's own indexes count an emoji twice.
  const characters = Array.from(text);
  const words = Intl.Segmenter && new Intl.Segmenter(lang, { granularity: "word" });
  const pieces = [];
  let done = 0;
  const addPlain = (end) => {
    const plain = characters.slice(done, end).join("");
    for (const { segment, isWordLike } of words?.segment(plain) ?? [{ segment: plain }]) {
      pieces.push({ original: segment, shown: segment, isWord: isWordLike });
    }
  };
  const marked = [...edits, ...doubts.map((doubt) => ({ ...doubt, isDoubt: true }))];
  for (const edit of marked.sort((a, b) => a.start - b.start || a.end - b.end)) {
    if (edit.start < done) continue;
    addPlain(edit.start);
    pieces.push({ ...edit, shown: edit.replacement });
    done = edit.end;
  }
  addPlain(characters.length);
  return pieces;
}

/** Keep the reader's picks in the parts of the text, its start and its end, that are unchanged. */
export function carryPicks(oldPieces, pieces) {
  const [before, after] = [oldPieces, pieces].map((row) => Array.from(originalOf(row)));
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  for (const old of oldPieces.filter((piece) => piece.stage && piece.shown !== piece.replacement)) {
    if (old.end > head && old.start < before.length - tail) continue;
    const start = old.end <= head ? old.start : old.start + after.length - before.length;
    const same = pieces.find((piece) => piece.start === start && piece.original === old.original);
    if (same?.replacement === old.replacement) same.shown = old.shown;
  }
}

export const originalOf = (pieces) => pieces.map((piece) => piece.original).join("");
export const shownOf = (pieces) => pieces.map((piece) => piece.shown).join("");
