// What the page's scripts share.

export const $ = (selector, root = document) => root.querySelector(selector);

/** An element whose children are set as text, never as markup. */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Post form data or JSON. A failure throws an Error whose message is fit to show. */
export async function post(address, body) {
  const request = body instanceof FormData
    ? { body }
    : { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const response = await fetch(address, { method: "POST", ...request }).catch(() => {
    throw new Error("The server cannot be reached. Check your connection and try again.");
  });
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Error(answer.error ?? `The server answered with error ${response.status}.`);
}

let toastTimer;

export function toast(message) {
  $("#toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("#toast").replaceChildren(), 4000);
}
