// Draws the translation, and lets the reader inspect, select and copy it.

import { $, counted, element, meaningOf, toast } from "./common.js";
import { choose } from "./draft.js";
import { closeInspector, inspect } from "./inspector.js";
import { originalOf, shownOf } from "./pieces.js";
import { realign } from "./scroll.js";

const output = $("#output");
// pieces[i] is drawn as output.children[i].
let pieces = [];
let speechTimer;

const marks = () => Array.from(output.querySelectorAll("mark"));
const isStale = () => output.ariaBusy === "true";

/** What is drawn belongs to an earlier message: nothing can be copied or picked from it. */
export function markStale() {
  closeInspector();
  clearTimeout(speechTimer);
  output.ariaBusy = true;
  $("#copy").disabled = true;
  if (output.contains(getSelection().anchorNode)) getSelection().removeAllRanges();
}

export function showPieces(fresh) {
  pieces = fresh;
  const drawn = document.createDocumentFragment();
  for (const piece of pieces) drawn.append(draw(piece, element(piece.stage ? "mark" : "span")));
  output.replaceChildren(drawn);
  output.ariaBusy = false;
  $("#copy").disabled = !pieces.length;
  setTabStop($("mark", output) ?? output);
  listGlosses();
  summarise();
  realign();
}

function draw(piece, node) {
  const { original, shown, stage, isDoubt, gloss } = piece;
  node.textContent = shown;
  if (stage) {
    let [look, state] = [stage, `changed from ${original.trim() || "nothing"}`];
    if (shown === original) [look, state] = isDoubt ? ["doubt", "in doubt"] : ["undone", "undone"];
    Object.assign(node, { className: look, role: "button", ariaLabel: `${shown}, ${state}`, ariaHasPopup: "dialog" });
    if (!node.hasAttribute("tabindex")) node.tabIndex = -1;
  }
  if (piece.isWord) node.classList.add("word");
  if (gloss) {
    node.classList.add("gloss");
    node.title = gloss.meaning;
  }
  return node;
}

function listGlosses() {
  const rows = new Map();
  for (const { gloss } of pieces.filter((piece) => piece.gloss)) {
    const key = `${gloss.original.toLowerCase()}\n${gloss.meaning}`;
    if (rows.has(key)) continue;
    const term = element("dt", {}, gloss.original);
    rows.set(key, element("div", {}, term, element("dd", {}, ...meaningOf(gloss))));
  }
  $("#glosses dl").replaceChildren(...rows.values());
  $("#glosses").hidden = !rows.size;
}

function summarise() {
  const changes = pieces.filter((piece) => piece.shown !== piece.original).length;
  const doubts = pieces.filter((piece) => piece.isDoubt && piece.shown === piece.original).length;
  const terms = $("#glosses dl").children.length;
  const parts = [changes ? counted(changes, "change") : "No changes"];
  if (doubts) parts.push(`${doubts} in doubt`);
  if (terms) parts.push(counted(terms, "slang term"));
  const counts = parts.join(", ");
  const hint = changes + doubts ? " · select for details" : "";
  $("#summary").textContent = pieces.length ? counts + hint : "";
  // A screen reader speaks the translation at a pause, not at every key.
  clearTimeout(speechTimer);
  speechTimer = setTimeout(() => {
    $("#spoken").textContent = pieces.length ? `${shownOf(pieces).slice(0, 500)} (${counts})` : "";
  }, 800);
}

/** The whole translation is one tab stop; the arrow keys move within it. */
function setTabStop(node) {
  for (const old of [output, ...output.querySelectorAll('[tabindex="0"]')]) old.tabIndex = -1;
  if (pieces.length) node.tabIndex = 0;
}

function open(node) {
  const piece = pieces[Array.from(output.children).indexOf(node)];
  if (isStale() || !(piece?.stage || piece?.isWord || piece?.gloss)) return;
  inspect(node, piece, (reading) => {
    choose(piece, reading);
    piece.shown = reading;
    draw(piece, node);
    summarise();
  });
}

/** What was typed for the part of the translation that is selected. */
export function selectedOriginal() {
  const selection = getSelection();
  if (selection.isCollapsed) return "";
  const range = selection.getRangeAt(0);
  const touched = (node) => range.intersectsNode(node)
    && !(node.contains(range.endContainer) && range.endOffset === 0)
    && !(node.contains(range.startContainer) && range.startOffset === range.startContainer.length);
  const nodes = Array.from(output.children);
  return originalOf(pieces.filter((_, i) => touched(nodes[i])));
}

output.addEventListener("click", ({ target }) => selectedOriginal() || open(target));
output.addEventListener("focusin", ({ target }) => target !== output && setTabStop(target));
output.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (target === output || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const all = marks();
  const at = all.indexOf(target);
  const next = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: all.length - 1 }[key];
  if (next !== undefined) all[next]?.focus();
  else if (key === "Enter" || key === " ") open(target);
  else return;
  event.preventDefault();
});
$("#copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(shownOf(pieces));
  } catch {
    // Browsers keep the clipboard API from pages served over plain HTTP.
    getSelection().selectAllChildren(output);
    if (!document.execCommand("copy")) return toast("The browser refused to copy. The text is selected.");
  }
  toast("Copied.");
});
