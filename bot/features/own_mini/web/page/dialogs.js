// Menus and questions. All are modal dialogs, so the tap that closes one reaches nothing behind it.

import { $ } from "./dom.js";

export const openDialog = () => document.querySelector("dialog[open]");

// A dialog that closes gives the focus back to whatever had it before, so the grid takes it first. Doing that on the
// `close` event would be too late: the event is queued, and a quick key can come before it.
export function showDialog(dialog) {
  openDialog()?.close();
  document.querySelector("#grid [aria-selected=true]")?.focus({ preventScroll: true });
  dialog.showModal();
}

// `act` is called in the very click that agrees, so that it comes before any key that is pressed next.
export function ask(title, text, yes, act) {
  $("question-title").textContent = title;
  $("question-text").textContent = text;
  $("question-yes").textContent = yes;
  $("question-yes").onclick = () => {
    $("question").close();
    act();
  };
  showDialog($("question"));
}

export function onChoice(button, act) {
  button.addEventListener("click", () => {
    button.closest("dialog").close();
    act();
  });
}

export function wireDialogs() {
  for (const opener of document.querySelectorAll("[data-menu]")) {
    const menu = $(opener.dataset.menu);
    opener.addEventListener("click", () => showDialog(menu));
    menu.addEventListener("keydown", (event) => stepThrough(menu, event));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close()); // on its backdrop
  }
}

function stepThrough(menu, event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const items = [...menu.querySelectorAll("button, input")].filter((item) => item.offsetParent);
  items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
  event.preventDefault();
}
