// The phrasebook's page works as plain forms. This sends them without leaving the page, so that the
// list stays where it is scrolled to, and shows the server's questions in a dialog.

import { $, element } from "./common.js";

const book = $("#book");
const dialog = $("#dialog");
const boxes = () => [...book.querySelectorAll(".rows [type=checkbox]:enabled")];

// The id of the row or link that the action under way began in.
let origin;

async function send(address, options, control) {
  if (book.ariaBusy === "true") return;
  if (!dialog.open) origin = control.closest("li, #add")?.id;
  book.ariaBusy = "true";
  try {
    // Longer than the server waits for a locked phrasebook.
    const signal = AbortSignal.timeout(45_000);
    const response = await fetch(address, { headers: { Accept: "text/html" }, signal, ...options });
    show(new DOMParser().parseFromString(await response.text(), "text/html"), response);
  } catch {
    complain("The server did not answer. Load the page again to see whether this was saved.");
  } finally {
    book.ariaBusy = "false";
  }
}

function show(page, response) {
  const problem = $(".notice.error", page)?.textContent;
  if ($("#book", page)) {
    showList(page);
    history.replaceState(null, "", response.url);
  } else if ($("#question", page)) {
    dialog.replaceChildren($("#question", page));
    if (!dialog.open) dialog.showModal();
    $("[autofocus]", dialog).focus();
    if (problem) complain(problem);
  } else if ($("[name=secret]", page)) {
    complain("Your sign-in has ended. Load the page again to sign in.");
  } else {
    complain(problem ?? `The server answered with error ${response.status}.`);
  }
}

function showList(page) {
  const selected = new Set(boxes().filter((box) => box.checked).map((box) => box.value));
  const { scrollY } = window;
  dialog.close();
  book.replaceChildren(...$("#book", page).childNodes);
  $("#status").replaceChildren(...$("#status", page).childNodes);
  for (const box of boxes()) box.checked = selected.has(box.value);
  showSelection();
  // The row and not its button, or a key that is held down would decide one row after another.
  (document.getElementById(origin) ?? $("[aria-current]", book)).focus({ preventScroll: true });
  window.scrollTo(0, scrollY);
}

function complain(message) {
  const notice = element("p", { className: "notice error" }, message);
  if (!dialog.open) return $("#status").replaceChildren(notice);
  notice.role = "alert";
  $(".notice", dialog)?.remove();
  $(".actions", dialog).before(notice);
}

function showSelection() {
  const all = $("#all");
  if (!all) return;
  const count = boxes().filter((box) => box.checked).length;
  all.hidden = false;
  all.control.checked = count > 0 && count === boxes().length;
  all.control.indeterminate = count > 0 && count < boxes().length;
  for (const button of book.querySelectorAll(".selection button")) button.disabled = !count;
}

book.addEventListener("change", ({ target }) => {
  if (target.closest("#all")) for (const box of boxes()) box.checked = target.checked;
  showSelection();
});

$("main").addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method !== "post") return;
  event.preventDefault();
  const address = submitter.getAttribute("formaction") ?? form.getAttribute("action");
  send(address, { method: "POST", body: new URLSearchParams(new FormData(form)) }, submitter);
});

$("main").addEventListener("click", (event) => {
  const control = event.target.closest("button, a.button, label.pair");
  if (!control) return;
  // By the second click of a double click, another row or a dialog may be under the pointer.
  if (event.detail > 1) {
    event.preventDefault();
  } else if (control.id === "cancel") {
    event.preventDefault();
    dialog.close();
  } else if ("dialog" in control.dataset) {
    event.preventDefault();
    send(control.href, {}, control);
  }
});

showSelection();
