// The real keyboard, and the one on a touch screen. Both turn a key into a move: a function of the cursor.

import { $, element, onPress } from "./dom.js";

const REPEAT_AFTER_MS = 450, REPEAT_EVERY_MS = 90;

const turn = (cursor) => cursor.turn();
const backspace = (cursor) => cursor.backspace();
const changeClue = (cursor, event) => (event.shiftKey ? cursor.stepClue(-1) : cursor.nextClue());

const MOVES = {
  ArrowLeft: (cursor) => cursor.arrow("across", -1),
  ArrowRight: (cursor) => cursor.arrow("across", 1),
  ArrowUp: (cursor) => cursor.arrow("down", -1),
  ArrowDown: (cursor) => cursor.arrow("down", 1),
  Tab: changeClue,
  Enter: changeClue,
  " ": turn,
  Home: (cursor) => cursor.moveTo(cursor.entry.squares[0]),
  End: (cursor) => cursor.moveTo(cursor.entry.squares.at(-1)),
  Backspace: backspace,
  Delete: (cursor) => cursor.erase(),
};

// The move for a key event, if it has one. An accented letter counts as the plain one.
export function moveFor(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const letter = event.key.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
  if (/^[A-Z]$/.test(letter)) return (cursor) => cursor.type(letter);
  return MOVES[event.key] && ((cursor) => MOVES[event.key](cursor, event));
}

export function drawTouchKeyboard(play) {
  const key = (sign, move, attributes) =>
    onPress(element("button", { tabindex: -1, ...attributes }, sign), () => play(move));
  const [top, middle, bottom] = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"].map((row) =>
    [...row].map((letter) => key(letter, (cursor) => cursor.type(letter))),
  );
  const turnKey = key("⇄", turn, { class: "wide", "aria-label": "Turn between Across and Down" });
  const backspaceKey = key("⌫", backspace, { class: "wide", "aria-label": "Backspace" });
  repeatWhileHeld(backspaceKey, () => play(backspace));
  $("keyboard").append(...[top, middle, [turnKey, ...bottom, backspaceKey]].map((row) => element("div", {}, ...row)));
  $("keyboard").addEventListener("contextmenu", (event) => event.preventDefault()); // a long press would open it
  showOnTouchScreens();
}

function repeatWhileHeld(key, act) {
  let timer;
  const stop = () => clearTimeout(timer);
  function repeatAfter(milliseconds) {
    timer = setTimeout(() => {
      repeatAfter(REPEAT_EVERY_MS);
      act();
    }, milliseconds);
  }
  for (const end of ["pointerdown", "pointerup", "pointercancel"]) addEventListener(end, stop, true);
  key.addEventListener("pointerleave", stop);
  key.addEventListener("pointerdown", (event) => event.button === 0 && repeatAfter(REPEAT_AFTER_MS));
}

// A window's width says nothing of whether there are real keys. A laptop with a touch screen gets what it last used.
function showOnTouchScreens() {
  const isHandheld = matchMedia("(pointer: coarse)").matches;
  const show = (isShown) => document.body.classList.toggle("touch", isShown);
  show(isHandheld);
  addEventListener("pointerup", (event) => event.pointerType !== "mouse" && show(true));
  addEventListener("keydown", () => show(isHandheld));
}
