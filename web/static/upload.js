// Sends the file form in the background, so that the page can show progress and errors.

import { $, element, post } from "./common.js";

const form = $("#upload");

function report(message, failed = false) {
  $(".notice", form).textContent = message;
  $(".notice", form).classList.toggle("error", failed);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [file] = form.elements.file.files;
  const { largest } = form.dataset;
  if (file.size > largest) return report(`The file is larger than ${largest / 1e6} MB.`, true);
  report(`Translating ${file.name}…`);
  $("button", form).disabled = true;
  try {
    const response = await post(form.action, new FormData(form));
    const href = URL.createObjectURL(await response.blob());
    const download = file.name.replace(/\.\w+$/, "_normalized$&");
    element("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    report(`Done: ${download} is in your downloads.`);
  } catch (error) {
    report(error.message, true);
  }
  $("button", form).disabled = false;
});
