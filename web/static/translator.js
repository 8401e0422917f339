// Translates as you type: asks the server, waits, and tries again when that fails.

import { $ } from "./common.js";
import { draft, replaceText, startDraft } from "./draft.js";
import { markStale, selectedOriginal, showPieces } from "./output.js";
import { toPieces } from "./pieces.js";
import { post } from "./request.js";
import { suggest } from "./suggest.js";
import { followOption } from "./upload.js";

// In seconds. Each further try waits longer, so that a slow line gets its answer in the end.
const TYPING_PAUSE = 0.12;
const NOTICEABLE_WAIT = 0.4;
const END_OF_WORD = 1;
const timeLimit = (failures) => Math.min(10 * (failures + 1), 60);
const retryPause = (failures) => Math.min(2 ** failures, 15);

const NO_ANSWER = { edits: [], doubts: [], glosses: [], lang: null };
const form = $("#translator");
const { text, lang, style } = form.elements;
let request = new AbortController();
let nextTry, waitTimer;
// The language of the translation on show, and the length of the message at its last change.
let shownLang;
let lastLength = 0;

/** Whether the last change was one key that left a word half typed. Other scripts tell at once. */
function isInWord() {
  const isOneKey = Math.abs(draft.text.length - lastLength) === 1;
  return isOneKey && /\p{Script=Latin}/u.test(text.value.charAt(text.selectionEnd - 1));
}

/** Drop whatever is under way, and translate the message as it is now. */
function refresh(pause = 0) {
  request.abort();
  request = new AbortController();
  clearTimeout(nextTry);
  markStale();
  const mayGoOn = lang.value === "auto" && isInWord();
  lastLength = draft.text.length;
  if (!draft.text) return show("", NO_ANSWER);
  // Not restarted at each key, or it would never fire while someone types.
  waitTimer ??= setTimeout(() => showWaiting(true), 1000 * NOTICEABLE_WAIT);
  nextTry = setTimeout(translate, 1000 * pause, request.signal, 0, mayGoOn);
}

async function translate(signal, failures, mayGoOn = false) {
  const asked = { text: draft.text, lang: lang.value, style: style.value, doubts: true };
  let answer;
  try {
    answer = await post(form.dataset.api, asked, { signal, seconds: timeLimit(failures) });
  } catch (failure) {
    if (signal.aborted) return;
    if (!failure.isPassing) return show("", NO_ANSWER, failure.message);
    show("", NO_ANSWER, `${failure.message.replace(/\.?$/, ".")} Trying again…`);
    nextTry = setTimeout(translate, 1000 * retryPause(failures), signal, failures + 1);
    return;
  }
  // Half a word looks like any language, so a change of language waits for its end or a pause.
  if (mayGoOn && answer.lang !== shownLang) nextTry = setTimeout(show, 1000 * END_OF_WORD, asked.text, answer);
  else show(asked.text, answer);
}

function show(typed, answer, problem = "") {
  clearTimeout(waitTimer);
  waitTimer = undefined;
  showWaiting(false);
  // Set only when it differs, or a screen reader would repeat it at each try.
  if ($("#problem").textContent !== problem) $("#problem").textContent = problem;
  form.classList.toggle("long", draft.text.length > 280);
  showLanguage(typed, answer.lang);
  showPieces(toPieces(typed, answer, typed ? draft.choices : [], style.value));
}

function showWaiting(isWaiting) {
  form.classList.toggle("waiting", isWaiting);
  $("#waiting").textContent = isWaiting ? "Translating…" : "";
}

/** `used` is the language of the answer: null if there is no answer, or none was recognised. */
function showLanguage(typed, used) {
  shownLang = typed ? used : undefined;
  const isAuto = lang.value === "auto";
  const code = isAuto ? used ?? "" : lang.value;
  for (const node of [text, $("#output"), $("#glosses dl"), $("#meaning")]) node.lang = code;
  const name = Array.from(lang.options).find((option) => option.value === used)?.text;
  $("#detected").textContent = isAuto && name ? `Detected: ${name}` : "";
  $("#undetected").hidden = !isAuto || Boolean(used) || !/\p{L}/u.test(typed);
  for (const group of form.querySelectorAll(".examples")) group.hidden = group.dataset.lang !== lang.value;
}

form.addEventListener("change", ({ target }) => {
  if (target === text) return;
  // The address remembers the options, for a reload or a bookmark.
  history.replaceState(null, "", `?lang=${lang.value}&style=${style.value}`);
  followOption(target.name, target.value);
  refresh();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name === "example") replaceText(event.submitter.value);
});
addEventListener("online", () => $("#problem").textContent && refresh());
// Pressing the button must not drop the selection that it is about.
$("#suggest").addEventListener("mousedown", (event) => event.preventDefault());
$("#suggest").addEventListener("click", () => {
  const typed = selectedOriginal() || text.value.slice(text.selectionStart, text.selectionEnd);
  suggest(typed, "", text.lang);
});

document.documentElement.classList.add("scripted");
startDraft(() => refresh(TYPING_PAUSE));
