// Translates as you type, and draws the result.

import { $, element, post, toast } from "./common.js";
import { closeInspector, inspect } from "./inspector.js";
import { carryPicks, originalOf, shownOf, toPieces } from "./pieces.js";
import { suggest } from "./suggest.js";
import "./upload.js";

const form = $("#translator");
const { text, lang, style } = form.elements;
const output = $("#output");
// pieces[i] is drawn as output.children[i].
let pieces = [];
let latest = 0;
let typingTimer, speechTimer;

async function translate() {
  clearTimeout(typingTimer);
  const turn = ++latest;
  const asked = { text: text.value, lang: lang.value, style: style.value, doubts: true };
  let fresh = [];
  let problem = "";
  try {
    if (asked.text) {
      fresh = toPieces(asked.text, asked.lang, await (await post(form.dataset.api, asked)).json());
    }
  } catch (error) {
    problem = error.message;
  }
  // A slow answer must not replace a newer one.
  if (turn !== latest) return;
  carryPicks(pieces, fresh);
  pieces = fresh;
  closeInspector();
  const drawn = document.createDocumentFragment();
  for (const piece of pieces) drawn.append(draw(piece, element(piece.stage ? "mark" : "span")));
  output.replaceChildren(drawn);
  $("#problem").textContent = problem;
  form.classList.toggle("long", asked.text.length > 280);
  summarise();
}

function draw(piece, node) {
  const { original, shown, stage, isDoubt } = piece;
  node.textContent = shown;
  if (piece.isWord) node.className = "word";
  if (!stage) return node;
  const kept = shown === original;
  const state = !kept ? `changed from ${original.trim() || "nothing"}` : isDoubt ? "in doubt" : "undone";
  return Object.assign(node, {
    className: !kept ? stage : isDoubt ? "doubt" : "undone",
    role: "button",
    tabIndex: 0,
    ariaLabel: `${shown}, ${state}`,
    ariaHasPopup: "dialog",
  });
}

function summarise() {
  const changes = pieces.filter((piece) => piece.shown !== piece.original).length;
  const doubts = pieces.filter((piece) => piece.isDoubt && piece.shown === piece.original).length;
  const counts = `${changes || "No"} change${changes === 1 ? "" : "s"}${doubts ? `, ${doubts} in doubt` : ""}`;
  const hint = changes + doubts ? " · select one for details" : "";
  $("#summary").textContent = pieces.length ? counts + hint : "";
  $("#copy").disabled = !pieces.length;
  $("#clear").disabled = !text.value;
  // A screen reader speaks the translation at a pause, not at every key.
  clearTimeout(speechTimer);
  speechTimer = setTimeout(() => {
    $("#spoken").textContent = pieces.length ? `${shownOf(pieces).slice(0, 500)} (${counts})` : "";
  }, 800);
}

function open(node) {
  const piece = pieces[Array.from(output.children).indexOf(node)];
  if (!piece?.stage && !piece?.isWord) return;
  inspect(node, piece, (reading) => {
    piece.shown = reading;
    draw(piece, node);
    summarise();
  });
}

/** What was typed for the part of the translation that is selected. */
function selectedOriginal() {
  const selection = getSelection();
  if (selection.isCollapsed) return "";
  const range = selection.getRangeAt(0);
  const touched = (node) => range.intersectsNode(node)
    && !(node.contains(range.endContainer) && range.endOffset === 0)
    && !(node.contains(range.startContainer) && range.startOffset === range.startContainer.length);
  const nodes = Array.from(output.children);
  return originalOf(pieces.filter((_, i) => touched(nodes[i])));
}

function applyOptions() {
  text.lang = output.lang = lang.value;
  for (const group of form.querySelectorAll(".examples")) group.hidden = group.dataset.lang !== lang.value;
  const upload = $("#upload").elements;
  upload.lang.value = lang.value;
  upload.style.value = style.value;
  translate();
}

text.addEventListener("input", () => {
  clearTimeout(typingTimer);
  typingTimer = setTimeout(translate, 120);
});
form.addEventListener("change", ({ target }) => {
  if (target === text) return;
  // The address remembers the options, for a reload or a bookmark.
  history.replaceState(null, "", `?lang=${lang.value}&style=${style.value}`);
  applyOptions();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.name === "example") text.value = event.submitter.value;
  translate();
});
output.addEventListener("click", ({ target }) => selectedOriginal() || open(target));
output.addEventListener("keydown", (event) => {
  if (event.target === output || (event.key !== "Enter" && event.key !== " ")) return;
  event.preventDefault();
  open(event.target);
});
$("#clear").addEventListener("click", () => {
  text.value = "";
  text.focus();
  translate();
});
$("#copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(shownOf(pieces));
  } catch {
    // Browsers keep the clipboard API from pages served over plain HTTP.
    getSelection().selectAllChildren(output);
    document.execCommand("copy");
  }
  toast("Copied.");
});
// Pressing the button must not drop the selection that it is about.
$("#suggest").addEventListener("mousedown", (event) => event.preventDefault());
$("#suggest").addEventListener("click", () => {
  suggest(selectedOriginal() || text.value.slice(text.selectionStart, text.selectionEnd));
});

document.documentElement.classList.add("scripted");
applyOptions();
