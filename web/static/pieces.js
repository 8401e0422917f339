// A translation as a row of pieces: marks (edits and doubts), and the words and gaps between them.
// A piece has `start`, `end`, `original` and `shown`, and `gloss` if it is part of some slang.

import { applyChoices, overlap } from "./choices.js";

export function toPieces(text, answer, choices, style) {
  const placed = placer(text);
  const doubts = answer.doubts.map((doubt) => ({ ...doubt, isDoubt: true }));
  const offered = [...answer.edits, ...doubts].map((mark) => ({ ...placed(mark), shown: mark.replacement }));
  const marks = applyChoices(offered, choices, text, style).sort((a, b) => a.start - b.start || a.end - b.end);

  const words = new Intl.Segmenter(answer.lang ?? undefined, { granularity: "word" });
  const pieces = [];
  let done = 0;
  const addPlain = (stop) => {
    for (const { segment, index, isWordLike } of words.segment(text.slice(done, stop))) {
      const start = done + index;
      pieces.push({ start, end: start + segment.length, original: segment, shown: segment, isWord: isWordLike });
    }
  };
  for (const mark of marks) {
    if (mark.start < done) continue;
    addPlain(mark.start);
    pieces.push(mark);
    done = mark.end;
  }
  addPlain(text.length);

  const glosses = answer.glosses.map(placed);
  for (const piece of pieces) piece.gloss = glosses.find((gloss) => overlap(gloss, piece));
  return pieces;
}

/** Converts the API's offsets, which count code points, to JavaScript's, which count an emoji twice. */
function placer(text) {
  const offsets = [0];
  for (const character of text) offsets.push(offsets.at(-1) + character.length);
  return (span) => ({ ...span, start: offsets[span.start], end: offsets[span.end] });
}

export const originalOf = (pieces) => pieces.map((piece) => piece.original).join("");
export const shownOf = (pieces) => pieces.map((piece) => piece.shown).join("");
