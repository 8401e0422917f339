// The dialog that sends a correction to the review queue.

import { $, post, toast } from "./common.js";

const dialog = $("#suggestion");
const form = $("form", dialog);
const { sms, standard } = form.elements;

export function suggest(typed, meant = "") {
  sms.value = typed.trim().replace(/\s+/g, " ");
  standard.value = meant.trim();
  $(".error", form).textContent = "";
  dialog.showModal();
  (sms.value ? standard : sms).focus();
}

$("#cancel").addEventListener("click", () => dialog.close());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const lang = $("#translator").elements.lang.value;
  $(".primary", form).disabled = true;
  try {
    await post(form.dataset.api, { lang, sms: sms.value, standard: standard.value });
    dialog.close();
    toast("Thank you. Your suggestion is waiting for review.");
  } catch (error) {
    $(".error", form).textContent = error.message;
  }
  $(".primary", form).disabled = false;
});
