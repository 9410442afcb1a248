// Menus and questions. All are modal dialogs, so the tap that closes one reaches nothing behind it.

import { $ } from "./dom.js";

export const openDialog = () => document.querySelector("dialog[open]");

// Resolves to whether the member agreed.
export function ask(title, text, yes) {
  $("question-title").textContent = title;
  $("question-text").textContent = text;
  $("question-yes").textContent = yes;
  $("question").returnValue = "";
  $("question").showModal();
  return new Promise((resolve) => ($("question").onclose = () => resolve($("question").returnValue === "yes")));
}

export function onChoice(button, act) {
  button.addEventListener("click", () => {
    button.closest("dialog").close();
    act();
  });
}

export function wireDialogs(onClose) {
  for (const opener of document.querySelectorAll("[data-menu]")) {
    const menu = $(opener.dataset.menu);
    opener.addEventListener("click", () => menu.showModal());
    menu.addEventListener("keydown", (event) => stepThrough(menu, event));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.addEventListener("click", (event) => event.target === dialog && dialog.close()); // on its backdrop
    dialog.addEventListener("close", onClose);
  }
}

function stepThrough(menu, event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  const items = [...menu.querySelectorAll("button, input")].filter((item) => item.offsetParent);
  items.at((items.indexOf(document.activeElement) + step) % items.length).focus();
  event.preventDefault();
}
