// Sends the file form in the background, shows its progress, and then what was done.

import { $, element } from "./common.js";
import { post } from "./request.js";
import { suggest } from "./suggest.js";

// In seconds. A proxy may hold back the reports of progress, so the server is then asked if it lives.
const LONGEST_SILENCE = 8;
const form = $("#upload");
const picker = form.elements.file;
const column = $("#column");
const progress = $("#progress");
const bar = $("progress", progress);
const download = $("#download");
// The options that the visitor has set in this form, and that no longer follow the translator's.
const ownOptions = new Set();
let request = new AbortController();
let hadFile = false;

export function followOption(name, value) {
  if (!ownOptions.has(name)) form.elements[name].value = value;
}

function say(message, failed = false) {
  const notice = $(".notice", form);
  // Set only when it differs, or a screen reader would repeat it at each step.
  if (notice.textContent !== message) notice.textContent = message;
  notice.classList.toggle("error", failed);
}

function offerColumns(names) {
  const boxes = names.map((value) => element("input", { type: "checkbox", name: "column", value }));
  $("#columns div").replaceChildren(...boxes.map((box) => element("label", {}, box, box.value)));
  $("#columns").hidden = !names.length;
}

/** The file's present bytes. A browser refuses to read a file that has changed since it was chosen. */
async function read(file) {
  const { largest } = form.dataset;
  if (file.size > largest) throw new Error(`The file is larger than ${largest / 1e6} MB.`);
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    picker.value = "";
    throw new Error(`${file.name} has been changed or moved since you chose it. Choose it again.`);
  }
}

async function send(file) {
  const { signal } = request;
  say(`Sending ${file.name}…`);
  const body = new FormData(form);
  body.set("file", await read(file), file.name);
  body.set("report", "yes");
  // The page's message is in the form only so that it survives an error without JavaScript.
  body.delete("text");
  const onSending = (share) => (bar.value = share);
  const onLine = ({ share }) => {
    if (share === undefined) return;
    bar.value = share;
    say(`Translating ${file.name}…`);
  };
  const { health } = form.dataset;
  const report = await post(form.action, body, { seconds: LONGEST_SILENCE, health, signal, onSending, onLine });
  if (!report.content) throw new Error("The server stopped before the file was done. Try again.");
  return report;
}

function showReport({ name, content, summary, changes, unknown }) {
  URL.revokeObjectURL(download.href);
  download.href = URL.createObjectURL(new Blob([decodeBase64(content)]));
  download.download = name;
  download.click();
  say(`${summary} ${name} is in your downloads.`);
  for (const [section, words] of [[$("#changes"), changes], [$("#unknown"), unknown]]) {
    $("ul", section).replaceChildren(...words.map(chip));
    section.hidden = !words.length;
  }
  $("#report").hidden = false;
}

/** A word of the report, as a button that starts a suggestion for it. */
function chip({ word, count, status, reading, example, lang }) {
  const label = element("span", { lang: lang ?? "" }, word);
  if (status === "changed") label.append(" → ", element("b", {}, reading.trim() || "(nothing)"));
  const onclick = () => suggest(word, status === "doubted" ? reading : "", lang ?? "");
  const times = element("small", {}, `×${count.toLocaleString("en")}`);
  return element("li", {}, element("button", { type: "button", title: example, onclick }, label, " ", times));
}

function showFailure({ message, answer }) {
  say(message, true);
  if (!answer?.columns?.length) return;
  column.value = "";
  offerColumns(answer.columns);
  $("#columns input").focus();
}

function decodeBase64(text) {
  const binary = atob(text);
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}

function setBusy(isBusy) {
  progress.hidden = !isBusy;
  bar.value = 0;
  $(".primary", form).disabled = isBusy;
}

form.addEventListener("change", ({ target }) => ownOptions.add(target.name));
picker.addEventListener("change", () => {
  // A column belongs to its file, unless it was typed ahead of the first one.
  if (hadFile) column.value = "";
  hadFile = true;
  request.abort();
  offerColumns([]);
  $("#report").hidden = true;
  say("");
});
$("button", progress).addEventListener("click", () => {
  request.abort();
  say("Cancelled.");
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  request = new AbortController();
  $("#report").hidden = true;
  setBusy(true);
  try {
    showReport(await send(picker.files[0]));
  } catch (failure) {
    if (!request.signal.aborted) showFailure(failure);
  }
  setBusy(false);
});
