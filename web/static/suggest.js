// The dialog that sends a correction to the review queue.

import { $, toast } from "./common.js";
import { post } from "./request.js";

const dialog = $("#suggestion");
const form = $("form", dialog);
const { sms, standard, written_in: lang } = form.elements;

/** Open the dialog. Unless `language` is one that the server has, the visitor must choose one. */
export function suggest(typed, meant, language) {
  sms.value = typed.trim().replace(/\s+/g, " ");
  standard.value = meant.trim();
  lang.value = language;
  if (!lang.value) lang.selectedIndex = 0;
  $(".error", form).textContent = "";
  dialog.showModal();
  (sms.value ? standard : sms).focus();
}

$("#cancel").addEventListener("click", () => dialog.close());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  $(".primary", form).disabled = true;
  try {
    const answer = await post(form.dataset.api, { lang: lang.value, sms: sms.value, standard: standard.value });
    dialog.close();
    toast(answer.message);
  } catch (failure) {
    $(".error", form).textContent = failure.message;
  }
  $(".primary", form).disabled = false;
});
