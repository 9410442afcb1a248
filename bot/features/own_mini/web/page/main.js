// The puzzle's page: ties its buttons and keys to the solve. The server judges the grid, and the page times it.

import { post, Refusal } from "./api.js";
import { ask, onChoice, openDialog, showDialog, wireDialogs } from "./dialogs.js";
import { $, onPress } from "./dom.js";
import { drawTouchKeyboard, moveFor } from "./keys.js";
import { Screen } from "./screen.js";
import { Solve } from "./solve.js";
import { capitalised, HELP_WARNING, NO_LINK, pauseWarning } from "./wording.js";

// The token is in the fragment, which reaches no server's or proxy's log. Punctuation that stuck to it is dropped.
const token = location.hash.match(/[\w-]+/)?.[0];
const ANOTHER_WAIT_MS = 60_000; // the constructor may have to start, or have other puzzles to make first
let solve, screen, isFetchingAnother = false;

const onClick = (id, act) => $(id).addEventListener("click", act);

function help({ action, scope }) {
  const { cursor } = screen, verb = capitalised(action);
  const squares = { square: [cursor.square], word: cursor.entry.squares, puzzle: solve.squares }[scope];
  if (action === "check" && squares.every(cursor.isEmpty)) return screen.notify("There is nothing there to check yet.");
  const needsNoWarning = !solve.sheet.race || solve.sheet.helped || solve.isWaitingTo("check", "reveal");
  const needsNoQuestion = needsNoWarning && !(action === "reveal" && scope === "puzzle");
  const warning = needsNoWarning ? "This ends the solve." : HELP_WARNING;
  const act = () => solve.act(action, { squares, entry: cursor.place });
  if (needsNoQuestion) act();
  else ask(`${verb} the ${scope}?`, warning, verb, act);
}

function pause() {
  const { race, mark } = solve.sheet;
  const costsNothing = !race || (mark && mark !== "page") || solve.isWaitingTo("pause");
  const act = () => solve.act("pause");
  if (costsNothing) act();
  else ask("Pause?", pauseWarning(solve.sheet), "Pause", act);
}

function clear() {
  const erase = () => screen.play((cursor) => cursor.erase(solve.squares));
  ask("Clear the grid?", "The clock keeps running.", "Clear", erase);
}

function giveUp() {
  const cost = solve.sheet.race ? ", and it counts as not finished" : "";
  ask("Give up?", `You will see the answers${cost}.`, "Give up", () => solve.act("give-up"));
}

async function fetchAnother() {
  screen.notify("Making another puzzle…");
  if (isFetchingAnother) return;
  isFetchingAnother = true;
  try {
    location.hash = (await post("another", token, {}, ANOTHER_WAIT_MS)).token;
  } catch (error) {
    isFetchingAnother = false;
    const advice = solve.sheet.solo ? "Is “fiveby play” still running?" : "Try again.";
    screen.notify(error instanceof Refusal ? error.message : `No new puzzle came. ${advice}`);
  }
}

function onKey(event) {
  if ($("game").hidden || event.defaultPrevented) return;
  const dialog = openDialog(), move = moveFor(event);
  if (event.key === "Escape" && !dialog) return swapFocus();
  const isForControl = ["Tab", "Enter", " "].includes(event.key) && (dialog || event.target.closest("button"));
  if (!move || isForControl || (dialog && solve.isOver)) return;
  event.preventDefault();
  dialog?.close(); // the clock is running, so a key that is meant for the grid goes there
  screen.play(move);
}

// Tab is taken for the next clue, so Esc is the way from the grid to the buttons, and back.
function swapFocus() {
  if (document.activeElement.closest("button")) screen.play();
  else [...document.querySelectorAll("header button")].find((button) => button.offsetParent).focus();
}

function open() {
  solve = new Solve(token, (confirmed) => screen.update(confirmed));
  screen = new Screen(solve);
  drawTouchKeyboard(screen.play);
  wireDialogs();
  document.addEventListener("keydown", onKey);

  onClick("start", () => solve.start());
  onClick("pause", pause);
  onClick("resume", () => solve.act("resume"));
  onClick("show-result", () => screen.result.show());
  onClick("show-lists", () => screen.board.showLists(!document.body.classList.contains("listing")));
  onClick("clue", () => screen.play((cursor) => cursor.turn())); // not on a press, which may begin a swipe
  onPress($("previous"), () => screen.play((cursor) => cursor.stepClue(-1)));
  onPress($("next"), () => screen.play((cursor) => cursor.nextClue()));
  onChoice($("show-notes"), () => showDialog($("notes")));
  onChoice($("clear"), clear);
  onChoice($("give-up"), giveUp);
  for (const button of document.querySelectorAll("[data-action]")) onChoice(button, () => help(button.dataset));
  for (const button of document.querySelectorAll(".another")) onChoice(button, fetchAnother);
}

addEventListener("hashchange", () => location.reload());
if (window.isSupportedBrowser) {
  if (token) open();
  else $("cover-text").textContent = NO_LINK;
}
