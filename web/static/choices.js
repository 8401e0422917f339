// The reader's choices: a picked reading or an undo. A choice belongs to a stretch of the typed
// text, { start, end, original, reading }, whatever the server later makes of that stretch.

const WORD_PART = /[\p{L}\p{M}\p{N}_@#]/u;
const capitalised = (text) => text.replace(/\S/u, (first) => first.toUpperCase());
const sameSpan = (a, b) => a.start === b.start && a.end === b.end;
export const overlap = (a, b) => a.start < b.end && b.start < a.end;

/** A mark may take in the space beside its word, to put a comma there. A choice is about the word. */
function wordOf({ start, end, original }) {
  const word = original.trim();
  if (!word) return { start, end, original };
  start += original.indexOf(word);
  return { start, end: start + word.length, original: word };
}

/** The choices, with `reading` chosen for this piece of the text. */
export function withChoice(choices, text, piece, reading) {
  const word = wordOf(piece);
  const neighbours = [text.charAt(word.start - 1), text.charAt(word.end)];
  const choice = { ...word, reading: reading === piece.original ? word.original : reading, neighbours };
  return [...choices.filter((old) => !sameSpan(old, choice) && !overlap(old, choice)), choice];
}

/** The choices after the text has changed: they move with their words, or go if those were edited. */
export function afterTyping(choices, before, after, caret) {
  const changed = changedSpan(before, after, caret);
  const shift = after.length - before.length;
  return choices.flatMap((choice) => {
    if (choice.end <= changed.start) return [choice];
    // An added mark has no text of its own, and goes with the word before it.
    const anchor = choice.original ? choice.start : choice.start - 1;
    if (anchor < changed.end) return [];
    return [{ ...choice, start: choice.start + shift, end: choice.end + shift }];
  });
}

/** The stretch of `before` that was replaced. */
function changedSpan(before, after, caret) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (head + tail > shorter) {
    // "ur" becomes "ur ur" by typing on either side. The caret is at the end of what was typed.
    tail = Math.min(tail, Math.max(after.length - caret, shorter - head));
    head = shorter - tail;
  }
  return { start: head, end: before.length - tail };
}

/** The server's marks (edits and doubts), with the choices in force. */
export function applyChoices(marks, choices, text, style) {
  for (const choice of choices) {
    const isSame = (mark) => sameSpan(wordOf(mark), choice);
    marks = marks.flatMap((mark) => (overlap(mark, choice) && !isSame(mark) ? byWord(mark) : [mark]));
    const { start, end, original, reading } = choice;
    const same = marks.find(isSame);
    // A picked stop or comma stays when the sentence runs on, unless a mark is typed in its place.
    const isPickedMark = !original && reading && style === "prose" && !text.charAt(end).trim();
    if (same) {
      same.shown = readingFor(same, choice);
    } else if (isPickedMark || (original && !isInLongerWord(choice, text))) {
      marks = marks.filter((mark) => !overlap(mark, choice));
      const own = { start, end, original, replacement: reading, shown: reading, stage: "choice" };
      if (reading !== original) marks.push(own);
    }
    if (isPickedMark) marks = fitAround(marks, choice, text);
  }
  return marks;
}

/** The marks, without a comma beside a picked mark, and with a capital after one that ends a sentence. */
function fitAround(marks, { end, reading }, text) {
  // Not a word on the next line, nor one like "iPhone" or "www.example.org".
  const [, space, word] = /^( *)([\p{Ll}\p{M}]+(?![\p{L}\p{M}\p{N}_@]|[.:]\S))?/u.exec(text.slice(end));
  const start = end + space.length;
  const rewrite = (mark, change) => Object.assign(mark, { shown: change(mark.shown), replacement: change(mark.replacement) });
  const before = marks.find((mark) => mark.original && mark.end === end);
  const next = marks.find((mark) => mark.original && wordOf(mark).start === start);
  if (before) rewrite(before, (shown) => shown.replace(/,$/, ""));
  if (next) rewrite(next, (shown) => shown.replace(/^[,.](?=\s)/, ""));
  if (!/[.?!]$/.test(reading)) return marks;
  if (next?.shown !== next?.original) rewrite(next, capitalised);
  if (next || !word) return marks;
  const shown = capitalised(word);
  const capital = { start, end: start + word.length, original: word, replacement: shown, shown };
  return [...marks, { ...capital, stage: "prose", confidence: 1, alternatives: [] }];
}

/** A phrase's mark as one for each word, if they pair off, so that a choice displaces only one. */
function byWord(mark) {
  const typed = Array.from(mark.original.matchAll(/\S+/g));
  const written = mark.shown.split(" ");
  if (typed.length < 2 || typed.length !== written.length) return [mark];
  const words = typed.map(({ 0: original, index }, i) => {
    const start = mark.start + index;
    const texts = { original, replacement: written[i], shown: written[i] };
    return { ...mark, ...texts, start, end: start + original.length, alternatives: [] };
  });
  return words.filter((word) => word.shown !== word.original);
}

/** The chosen reading, with the capitals that its place and the style now call for. */
function readingFor(mark, { original, reading }) {
  if (reading === original) return mark.original;
  const offered = [mark.replacement, ...mark.alternatives.map((other) => other.text)];
  if (offered.includes(reading)) return reading;
  const recased = offered.find((text) => text.toLowerCase() === reading.toLowerCase());
  return recased ?? (/^\p{Lu}\p{Ll}/u.test(mark.replacement) ? capitalised(reading) : reading);
}

/** Such a choice rests and is not dropped: typing "so " before "ur" passes through "sour". */
function isInLongerWord({ start, end, neighbours }, text) {
  const now = [text.charAt(start - 1), text.charAt(end)];
  return now.some((character, side) => character !== neighbours[side] && WORD_PART.test(character));
}
