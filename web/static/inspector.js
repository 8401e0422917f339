// The card that explains one word of the translation, and offers its other readings.

import { $, element, meaningOf } from "./common.js";
import { suggest } from "./suggest.js";

const STAGES = {
  user: "This site’s phrasebook",
  phrase: "Phrase table",
  direct: "Direct mapping",
  suggestion: "Spelling suggestion",
  prose: "Prose style",
};
const card = $("#inspector");
const output = $("#output");
const percent = (share) => `${Math.round(100 * share)}%`;
let anchor;

card.addEventListener("beforetoggle", ({ newState }) => {
  anchor.classList.toggle("open", newState === "open");
  if (anchor.role) anchor.ariaExpanded = newState === "open";
  if (newState === "closed" && card.contains(document.activeElement)) anchor.focus({ preventScroll: true });
});
card.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget && relatedTarget !== anchor && !card.contains(relatedTarget)) closeInspector();
});
addEventListener("resize", place);
output.addEventListener("scroll", place);

export const closeInspector = () => card.togglePopover(false);

/** Open the card by `node`; `pick` receives the reading that the reader chooses. */
export function inspect(node, piece, pick) {
  closeInspector();
  anchor = node;
  const { original, replacement, shown, stage, confidence, alternatives = [], isDoubt, gloss } = piece;
  const changed = shown !== original;
  const choose = (text) => {
    closeInspector();
    pick(text);
  };
  $("#original").textContent = original.trim() || (original ? "(space)" : "(nothing)");
  $("#arrow").hidden = !changed;
  $("#replacement").textContent = changed ? shown.trim() || "(nothing)" : "";
  $("#reason").textContent = reason(piece);
  $("#meaning").replaceChildren(...(gloss ? [`${gloss.original}: `, ...meaningOf(gloss)] : []));

  const readings = stage && !isDoubt ? [{ text: replacement, confidence }, ...alternatives] : alternatives;
  $("#choices").replaceChildren(...readings.map(({ text, confidence }) => {
    const properties = { type: "button", ariaPressed: text === shown, onclick: () => choose(text) };
    const button = element("button", properties, text.trim() || "(nothing)");
    if (confidence !== undefined) button.append(" ", element("small", {}, percent(confidence)));
    button.style.setProperty("--share", percent(confidence ?? 0));
    return button;
  }));
  $("#undo").hidden = !changed;
  $("#undo").onclick = () => choose(original);
  $("#correct").hidden = !original.trim();
  $("#correct").onclick = () => {
    closeInspector();
    suggest(original, shown === replacement || shown === original ? "" : shown, output.lang);
  };

  node.scrollIntoView({ block: "nearest" });
  card.showPopover({ source: node });
  place();
  card.focus();
}

function reason({ original, replacement, shown, stage, confidence, isDoubt }) {
  if (!stage) return "Left as typed";
  if (shown !== replacement || stage === "choice") return shown === original ? "Undone by you" : "Your choice";
  return `${isDoubt ? "Left as typed, in doubt" : STAGES[stage] ?? stage} · ${percent(confidence)} sure`;
}

/** Keep the card by its word, and close it when the word has left the pane. */
function place() {
  if (!card.matches(":popover-open")) return;
  const word = anchor.getBoundingClientRect();
  const pane = output.getBoundingClientRect();
  if (word.bottom <= pane.top || word.top >= pane.bottom) return closeInspector();
  const room = document.documentElement.clientWidth - card.offsetWidth - 8;
  const [below, above] = [word.bottom + 8, word.top - 8 - card.offsetHeight];
  const fitsBelow = below + card.offsetHeight <= innerHeight;
  card.style.left = `${scrollX + Math.max(8, Math.min(word.left - 12, room))}px`;
  card.style.top = `${scrollY + (fitsBelow || above < 0 ? below : above)}px`;
}
