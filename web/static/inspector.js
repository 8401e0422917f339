// The card that explains one word of the translation, and offers its other readings.

import { $, element } from "./common.js";
import { suggest } from "./suggest.js";

const STAGES = {
  user: "This site’s phrasebook",
  phrase: "Phrase table",
  direct: "Direct mapping",
  suggestion: "Spelling suggestion",
  prose: "Prose style",
};
const card = $("#inspector");
const percent = (share) => `${Math.round(100 * share)}%`;
let anchor;

card.addEventListener("beforetoggle", ({ newState }) => {
  anchor.classList.toggle("open", newState === "open");
  if (anchor.role) anchor.ariaExpanded = newState === "open";
  if (newState === "closed" && card.contains(document.activeElement)) anchor.focus();
});
card.addEventListener("focusout", ({ relatedTarget }) => {
  if (relatedTarget && relatedTarget !== anchor && !card.contains(relatedTarget)) closeInspector();
});
addEventListener("resize", () => anchor && place());

export const closeInspector = () => card.togglePopover(false);

/** Open the card under `node`; `pick` receives the reading that the reader chooses. */
export function inspect(node, piece, pick) {
  closeInspector();
  anchor = node;
  const { original, replacement, shown, stage, confidence, alternatives = [], isDoubt } = piece;
  const changed = Boolean(stage) && !isDoubt;
  const choose = (text) => {
    closeInspector();
    pick(text);
  };
  $("#original").textContent = original.trim() || (original ? "(space)" : "(nothing)");
  $("#arrow").hidden = !changed;
  $("#replacement").textContent = changed ? replacement.trim() || "(nothing)" : "";
  $("#reason").textContent = !stage
    ? "Left as typed"
    : `${isDoubt ? "Left as typed, in doubt" : STAGES[stage]} · ${percent(confidence)} sure`;

  const readings = changed ? [{ text: replacement, confidence }, ...alternatives] : alternatives;
  $("#choices").replaceChildren(...readings.map(({ text, confidence }) => {
    const properties = { type: "button", ariaPressed: text === shown, onclick: () => choose(text) };
    const share = element("small", {}, percent(confidence));
    const button = element("button", properties, text.trim() || "(nothing)", " ", share);
    button.style.setProperty("--share", percent(confidence));
    return button;
  }));
  $("#undo").hidden = shown === original;
  $("#undo").onclick = () => choose(original);
  $("#correct").hidden = !original.trim();
  $("#correct").onclick = () => {
    closeInspector();
    suggest(original, shown === replacement || shown === original ? "" : shown);
  };

  card.showPopover({ source: node });
  place();
  card.focus();
}

function place() {
  const box = anchor.getBoundingClientRect();
  const room = document.documentElement.clientWidth - card.offsetWidth - 8;
  card.style.left = `${scrollX + Math.max(8, Math.min(box.left - 12, room))}px`;
  card.style.top = `${scrollY + box.bottom + 8}px`;
}
