// What the page's scripts share.

export const $ = (selector, root = document) => root.querySelector(selector);

/** An element whose children are set as text, never as markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** What a gloss means, and its topic if it has one. */
export const meaningOf = ({ meaning, topic }) =>
  topic ? [`${meaning} `, element("small", { className: "topic", lang: "en" }, topic)] : [meaning];

/** "1 change", "1,200 changes". */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

let toastTimer;

export function toast(message) {
  $("#toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), 6000);
}
