// Keeps the same lines of a long chat in view in both panes. Lines wrap differently on each side,
// so scrolling both by the same distance, or the same share, would let them drift apart.

import { $ } from "./common.js";

const field = $("#text");
const output = $("#output");
// The lines of a text field cannot be measured, so those of an unseen copy are.
const mirror = $("#mirror");
// For each pane, the heights at which its lines end; measured when first needed.
let heights;
// Where this module last put a pane, to tell that scroll from one of the reader's.
const placed = new Map();

/** Call when the text or the layout has changed. */
export function realign() {
  heights = undefined;
  follow(field, output);
}

function follow(leader, follower) {
  const share = leader.scrollTop / (leader.scrollHeight - leader.clientHeight);
  let top = 0;
  if (share > 0) {
    heights ??= measure();
    // The panes agree at a height that slides from their top to their bottom, so both ends are reached.
    const level = interpolate(share * leader.scrollHeight, heights.get(leader), heights.get(follower));
    top = level - share * follower.clientHeight;
  } else if (Number.isNaN(share)) {
    return; // The leader fits in its pane, and has no position to follow.
  }
  follower.scrollTop = top;
  placed.set(follower, follower.scrollTop);
}

function interpolate(value, from, to) {
  const i = from.findIndex((height) => height > value);
  if (i < 0) return to.at(-1);
  return to[i - 1] + (to[i] - to[i - 1]) * (value - from[i - 1]) / (from[i] - from[i - 1]);
}

function measure() {
  mirror.style.width = `${field.clientWidth}px`;
  mirror.textContent = field.value;
  let [typed, shown] = [lineEnds(mirror), lineEnds(output)];
  mirror.textContent = "";
  // Or it would hold the page at this width when a phone is turned upright.
  mirror.style.width = "";
  if (typed.length !== shown.length) typed = shown = [];
  return new Map([
    [field, [0, ...typed, field.scrollHeight]],
    [output, [0, ...shown, output.scrollHeight]],
  ]);
}

function lineEnds(pane) {
  const origin = pane.getBoundingClientRect().top - pane.scrollTop;
  const walker = document.createTreeWalker(pane, NodeFilter.SHOW_TEXT);
  const range = new Range();
  const ends = [];
  while (walker.nextNode()) {
    for (const { index } of walker.currentNode.data.matchAll(/\n/g)) {
      range.setStart(walker.currentNode, index);
      range.setEnd(walker.currentNode, index + 1);
      ends.push(range.getBoundingClientRect().bottom - origin);
    }
  }
  return ends;
}

for (const [pane, other] of [[field, output], [output, field]]) {
  pane.addEventListener("scroll", () => {
    if (placed.get(pane) === pane.scrollTop) return;
    placed.delete(pane);
    // A stale translation has other lines. It is realigned when the new one is drawn.
    if (output.ariaBusy !== "true") follow(pane, other);
  });
}
addEventListener("resize", () => (heights = undefined));
