// The message and the choices made in it. They are kept in the tab's own storage, so that they
// outlast a reload or a visit elsewhere, and whatever Clear or an example replaces is set aside.

import { afterTyping, withChoice } from "./choices.js";
import { $ } from "./common.js";

const MOST_SET_ASIDE = 10;
const KEY = `hybridnorm ${$("#translator").action}`;
const field = $("#text");
const examples = Array.from(document.querySelectorAll(".examples button"), (chip) => chip.value);
const isOwnWork = ({ text }) => text.trim() !== "" && !examples.includes(text);

// `setAside` holds earlier drafts, the latest last.
export let draft = { text: "", choices: [] };
let setAside = [];
let onChange;

/** Take up the tab's draft, and call `listener` whenever the text changes. */
export function startDraft(listener) {
  onChange = listener;
  try {
    ({ draft, setAside } = JSON.parse(sessionStorage.getItem(KEY)) ?? { draft, setAside });
  } catch {
    // The browser forbids storage, so the page starts empty.
  }
  // The browser must not restore a text of its own, which the choices would not fit.
  field.autocomplete = "off";
  // What was typed before this script arrived comes first.
  if (field.value && field.value !== draft.text) replaceText(field.value);
  else show(draft);
}

export function choose(piece, reading) {
  draft.choices = withChoice(draft.choices, draft.text, piece, reading);
  save();
}

export function replaceText(text) {
  if (isOwnWork(draft)) setAside = [...setAside, draft].slice(-MOST_SET_ASIDE);
  show({ text, choices: [], isReplacement: true });
}

function restore() {
  const earlier = setAside.pop();
  // At the far end, so that pressing again goes round all of them.
  if (isOwnWork(draft)) setAside.unshift(draft);
  show(earlier);
  field.focus();
}

function show(next) {
  draft = next;
  if (field.value !== draft.text) field.value = draft.text;
  $("#clear").disabled = !draft.text;
  $("#restore").hidden = !setAside.length;
  save();
  onChange();
}

function save() {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ draft, setAside }));
  } catch {
    // Storage is forbidden or full. The page works on, but forgets at a reload.
  }
}

field.addEventListener("input", () => {
  const choices = afterTyping(draft.choices, draft.text, field.value, field.selectionEnd);
  show({ text: field.value, choices });
});
field.addEventListener("keydown", (event) => {
  // The browser's own undo knows nothing of a text that a script has replaced.
  const isUndo = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
  if (!isUndo || !draft.isReplacement || !setAside.length) return;
  event.preventDefault();
  restore();
});
$("#clear").addEventListener("click", () => {
  replaceText("");
  field.focus();
});
$("#restore").addEventListener("click", (event) => {
  event.preventDefault();
  restore();
});
