// The puzzle's page. The server keeps the clock and judges the grid: this script shows what it is told, and sends what
// is typed. A grid is one string, row after row, and a square is an index into it.

const SIZE = 5, BLACK = "#", EMPTY = ".";
const SAVE_AFTER_MS = 1000, RETRY_AFTER_MS = 1500, REFRESH_AFTER_MS = 10_000, GIVE_UP_WAITING_MS = 6000;
const NOTICE_MS = 3000, RIPPLE_MS = 750;
const OFFLINE = "Reconnecting… Your letters are safe.";

const $ = (id) => document.getElementById(id);
const token = location.hash.slice(1); // a fragment is sent to no server or proxy, and so reaches no log

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children); // strings go in as text, never as markup
  return made;
}

// A browser may refuse storage. The page then still works, and only forgets on a reload.
const kept = {
  get(key, otherwise) {
    try {
      return JSON.parse(localStorage.getItem(key)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  set(key, value) {
    try {
      if (value === null) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  },
};

// ---- The state ----

const UNSENT_KEY = `unsent ${token.slice(-12)}`;
const unsent = kept.get(UNSENT_KEY, {}); // letters by square, until the server has them
let sheet = null; // the solve, as the server last told it
let cursor = 0, direction = "across";
let clockZero = 0; // when the timer read 0:00

const isSolving = () => sheet?.stage === "solving";
const letterAt = (square) => sheet.solution?.[square] ?? unsent[square] ?? sheet.letters[square];
const isEmpty = (square) => letterAt(square) === EMPTY;
const isWhite = (square) => sheet.letters[square] !== BLACK;
const whiteSquares = () => [...sheet.letters].map((_, square) => square).filter(isWhite);
const isFull = () => !whiteSquares().some(isEmpty);
const hasUnsent = () => Object.keys(unsent).length > 0;
const keepUnsent = () => kept.set(UNSENT_KEY, hasUnsent() ? unsent : null);
const slotAt = (square, way = direction) =>
  sheet.slots.find((slot) => slot.direction === way && slot.squares.includes(square));

// ---- Talking to the server ----

let lastRequest = Promise.resolve();
let syncTimer = null, syncDue = Infinity;

// Requests go one at a time, each with the unsent letters, so that they arrive in order. Resolves to whether it worked.
function send(action, squares = null) {
  return (lastRequest = lastRequest.then(() => request(action, squares)));
}

async function request(action, squares) {
  const letters = { ...unsent };
  let response, reply;
  try {
    response = await fetch(`api/${action}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify({ letters, squares }),
      signal: AbortSignal.timeout(GIVE_UP_WAITING_MS),
      keepalive: true,
    });
    reply = await response.json();
  } catch {
    return failed(sheet?.slots.length ? OFFLINE : "The bot cannot be reached. Trying again…");
  }
  if (response.status === 429 || response.status >= 500) return failed(reply.error ?? OFFLINE);
  if (!response.ok) return refused(reply.error);

  for (const [square, letter] of Object.entries(letters)) if (unsent[square] === letter) delete unsent[square];
  keepUnsent();
  receive(reply);
  if (isSolving() && !hasUnsent()) syncWithin(REFRESH_AFTER_MS); // another device may be typing
  return true;
}

function failed(why) {
  if (sheet?.slots.length) notify(why, Infinity);
  else $("cover-text").textContent = why;
  syncWithin(RETRY_AFTER_MS);
  return false;
}

function refused(why) {
  sheet = null;
  kept.set(UNSENT_KEY, null);
  clearTimeout(syncTimer);
  $("game").hidden = $("start").hidden = true;
  $("cover").hidden = false;
  $("cover-text").textContent = why;
  return false;
}

function syncWithin(milliseconds) {
  if (performance.now() + milliseconds >= syncDue) return;
  syncDue = performance.now() + milliseconds;
  clearTimeout(syncTimer);
  syncTimer = setTimeout(() => {
    syncDue = Infinity;
    if (!document.hidden || hasUnsent() || !sheet) send("sync");
  }, milliseconds);
}

function receive(next) {
  const before = sheet;
  sheet = next;
  if (noticeStays) notify("");
  if (sheet.stage === "waiting") return showCover();

  const zero = performance.now() - 1000 * sheet.seconds;
  if (!before?.slots.length || Math.abs(zero - clockZero) > 1000) clockZero = zero; // less is only the network's delay
  if (!before?.slots.length) showGame();
  draw();
  if (!isSolving()) {
    if (before?.stage !== sheet.stage) finish(before?.stage === "solving");
  } else if (isFull() && !hasUnsent() && sheet.letters !== before?.letters) {
    notify("Not quite. At least one letter is wrong.");
  }
}

// ---- Moving and typing ----

function moveTo(square, way = direction) {
  [cursor, direction] = [square, way];
  draw();
  cells[cursor].focus({ preventScroll: true });
}

const turn = () => moveTo(cursor, direction === "across" ? "down" : "across");
const enterSlot = (slot) => moveTo(slot.squares.find(isEmpty) ?? slot.squares[0], slot.direction);

// The other clues in turn, forwards or backwards, ending with the current one.
function slotsOnward(step) {
  const { slots } = sheet, at = slots.indexOf(slotAt(cursor));
  return slots.map((_, count) => slots.at((at + step * (count + 1)) % slots.length));
}

function stepClue(step) {
  const slots = slotsOnward(step);
  enterSlot(slots.find((slot) => slot.squares.some(isEmpty)) ?? slots[0]);
}

// An arrow across the current word turns first. Along it, it moves to the next white square.
function arrow(way, step) {
  if (way !== direction) return turn();
  const line = (square) => (way === "across" ? Math.floor(square / SIZE) : square % SIZE);
  const squares = whiteSquares().filter((square) => line(square) === line(cursor));
  moveTo(squares[squares.indexOf(cursor) + step] ?? cursor);
}

function write(square, letter) {
  if (sheet.revealed.includes(square) || letterAt(square) === letter) return;
  unsent[square] = letter;
  keepUnsent();
  syncWithin(isFull() ? 0 : SAVE_AFTER_MS); // the clock runs until the server has the last letter
}

function type(letter) {
  if (!isSolving()) return;
  const { squares } = slotAt(cursor), later = squares.slice(squares.indexOf(cursor) + 1);
  const wasEmpty = isEmpty(cursor);
  write(cursor, letter);
  const skipping = wasEmpty && $("skip-filled").checked;
  const next = (skipping ? later.find(isEmpty) : later[0]) ?? squares.find(isEmpty);
  if (next !== undefined) moveTo(next);
  else if (isFull()) moveTo(cursor);
  else stepClue(1);
}

function backspace() {
  if (!isSolving()) return;
  if (isEmpty(cursor) || sheet.revealed.includes(cursor)) {
    const { squares } = slotAt(cursor), [previous] = slotsOnward(-1);
    if (cursor !== squares[0]) cursor = squares[squares.indexOf(cursor) - 1];
    else if (slotAt(cursor) !== sheet.slots[0]) [cursor, direction] = [previous.squares.at(-1), previous.direction];
  }
  erase([cursor]);
}

function erase(squares) {
  if (isSolving()) for (const square of squares) write(square, EMPTY);
  moveTo(cursor);
}

const KEYS = {
  ArrowLeft: () => arrow("across", -1),
  ArrowRight: () => arrow("across", 1),
  ArrowUp: () => arrow("down", -1),
  ArrowDown: () => arrow("down", 1),
  Tab: (event) => stepClue(event.shiftKey ? -1 : 1),
  Enter: (event) => stepClue(event.shiftKey ? -1 : 1),
  " ": turn,
  Home: () => moveTo(slotAt(cursor).squares[0]),
  End: () => moveTo(slotAt(cursor).squares.at(-1)),
  Backspace: backspace,
  Delete: () => erase([cursor]),
  Escape: () => [...document.querySelectorAll("nav button")].find((button) => button.offsetParent).focus(),
};

function onKey(event) {
  if ($("game").hidden || event.ctrlKey || event.metaKey || event.altKey) return;
  if (document.querySelector("dialog[open], :popover-open")) return;
  if (event.target.closest("button") && ["Tab", "Enter", " "].includes(event.key)) return; // these work the button
  const letter = event.key.normalize("NFD").replace(/\p{M}/gu, "").toUpperCase();
  if (/^[A-Z]$/.test(letter)) type(letter);
  else if (event.key in KEYS) KEYS[event.key](event);
  else return;
  event.preventDefault();
}

// Acts as the finger lands, not as it lifts, so that fast thumbs that overlap lose no key.
function onPress(target, act) {
  target.addEventListener("pointerdown", (event) => event.button === 0 && act());
  target.addEventListener("mousedown", (event) => event.preventDefault()); // or it would take the focus from the grid
  target.addEventListener("click", (event) => {
    if (event.detail === 0 && !event.pointerType) act(); // from a keyboard or a screen reader
  });
  return target;
}

// ---- Drawing ----

let cells = [], clueButtons = [];
let noticeTimer = null, noticeStays = false;

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
const nameOf = (slot) => `${slot.number} ${capitalised(slot.direction)}`;

function dateAndLevel(style) {
  const day = new Date(`${sheet.day}T12:00`).toLocaleDateString("en", { weekday: style, month: style, day: "numeric" });
  return `${day} · ${capitalised(sheet.level)}`;
}

function formatTime(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

function showCover() {
  $("cover-text").textContent = "Ready? The clock starts when you press Play.";
  $("cover-date").textContent = dateAndLevel("long");
  $("cover-name").replaceChildren("Playing as ", element("bdi", {}, sheet.name));
  $("start").hidden = false;
  $("start").focus({ focusVisible: false });
}

function showGame() {
  $("cover").hidden = true;
  $("game").hidden = false;
  $("date").textContent = dateAndLevel("short");
  cells = [...sheet.letters].map((_, square) => makeCell(square));
  const rows = Array.from({ length: SIZE }, (_, row) => cells.slice(row * SIZE, (row + 1) * SIZE));
  $("grid").replaceChildren(...rows.map((row) => element("div", { className: "row", role: "row" }, ...row)));
  clueButtons = sheet.slots.map((slot) => {
    const button = element("button", {}, element("b", {}, slot.number), element("span", {}, slot.clue));
    button.addEventListener("click", () => enterSlot(slot));
    return button;
  });
  for (const way of ["across", "down"]) {
    const buttons = clueButtons.filter((_, at) => sheet.slots[at].direction === way);
    $(way).replaceChildren(...buttons.map((button) => element("li", {}, button)));
  }
  enterSlot(sheet.slots.find((slot) => slot.squares.some(isEmpty)) ?? sheet.slots[0]);
}

function makeCell(square) {
  const cell = element("div", { className: "square", role: "gridcell" });
  if (!isWhite(square)) return Object.assign(cell, { className: "square black", ariaLabel: "Black square" });
  cell.dataset.number = sheet.slots.find((slot) => slot.squares[0] === square)?.number ?? "";
  cell.style.setProperty("--step", Math.floor(square / SIZE) + (square % SIZE));
  return onPress(cell, () => (square === cursor ? turn() : moveTo(square)));
}

function draw() {
  const current = slotAt(cursor);
  for (const square of whiteSquares()) drawCell(square, current);
  sheet.slots.forEach((slot, at) => {
    clueButtons[at].ariaCurrent = slot === current;
    clueButtons[at].classList.toggle("crossing", slot !== current && slot.squares.includes(cursor));
    clueButtons[at].classList.toggle("filled", isSolving() && !slot.squares.some(isEmpty));
  });
  if ($("clue-name").textContent !== nameOf(current)) { // or a screen reader would say the clue again at each letter
    $("clue-name").textContent = nameOf(current);
    $("clue-label").textContent = current.number + direction[0].toUpperCase();
    $("clue-text").textContent = current.clue;
  }
  $("game").classList.toggle("over", !isSolving());
  drawTimer();
}

function drawCell(square, current) {
  const cell = cells[square], slot = slotAt(square), letter = isEmpty(square) ? "" : letterAt(square);
  const wrong = isSolving() && sheet.wrong.includes(square) && !(square in unsent);
  const revealed = sheet.revealed.includes(square) || (!isSolving() && sheet.letters[square] !== letter);
  cell.textContent = letter;
  cell.tabIndex = square === cursor ? 0 : -1;
  cell.ariaSelected = square === cursor;
  cell.classList.toggle("in-word", slot === current);
  cell.classList.toggle("wrong", wrong);
  cell.classList.toggle("revealed", revealed);
  const place = `${nameOf(slot)}, letter ${slot.squares.indexOf(square) + 1} of ${slot.squares.length}`;
  cell.ariaLabel = [letter || "Blank", wrong && "wrong", revealed && "revealed", place].filter(Boolean).join(", ");
}

function drawTimer() {
  if (!sheet?.slots.length) return;
  const text = formatTime(isSolving() ? (performance.now() - clockZero) / 1000 : sheet.seconds);
  if ($("timer").textContent !== text) $("timer").textContent = text;
}

function drawKeyboard() {
  const key = (letter) => onPress(element("button", { tabIndex: -1 }, letter), () => type(letter));
  const wide = (sign, ariaLabel, act) =>
    onPress(element("button", { className: "wide", tabIndex: -1, ariaLabel }, sign), act);
  const [top, middle, bottom] = ["QWERTYUIOP", "ASDFGHJKL", "ZXCVBNM"].map((row) => [...row].map(key));
  const last = [wide("⇄", "Turn between Across and Down", turn), ...bottom, wide("⌫", "Backspace", backspace)];
  $("keyboard").append(...[top, middle, last].map((row) => element("div", {}, ...row)));
}

function notify(text, milliseconds = NOTICE_MS) {
  if ($("notice").textContent !== text) $("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeStays = milliseconds === Infinity;
  if (text && !noticeStays) noticeTimer = setTimeout(() => notify(""), milliseconds);
}

// ---- Help, and the finish ----

function ask(title, text, yes) {
  $("question-title").textContent = title;
  $("question-text").textContent = text;
  $("question-yes").textContent = yes;
  $("question").returnValue = "";
  $("question").showModal();
  return new Promise((resolve) => ($("question").onclose = () => resolve($("question").returnValue === "yes")));
}

async function help({ action, scope }) {
  const squares = { square: [cursor], word: slotAt(cursor).squares, puzzle: whiteSquares() }[scope];
  if (action === "check" && squares.every(isEmpty)) return notify("There is nothing there to check yet.");
  const warning = "Your time will be marked as helped, and will not win.";
  if (!sheet.helped && !(await ask(`${capitalised(action)} the ${scope}?`, warning, capitalised(action)))) return;
  if ((await send(action, squares)) && action === "check" && isSolving()) {
    const count = squares.filter((square) => sheet.wrong.includes(square)).length;
    notify(["All correct so far.", "One letter is wrong."][count] ?? `${count} letters are wrong.`);
  }
}

async function giveUp() {
  if (await ask("Give up?", "You will see the answers, and it counts as not finished.", "Give up")) send("give-up");
}

function ordinal(number) {
  const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return number + ({ one: "st", two: "nd", few: "rd" }[kind] ?? "th");
}

function verdict() {
  if (sheet.stage === "gave up") return ["Better luck tomorrow", "The answers are in the grid."];
  if (sheet.helped) return ["Solved, with help", "A helped solve is recorded, but takes no place."];
  if (sheet.late) return ["Solved!", "This puzzle had closed, so your time takes no place."];
  if (!sheet.place) return ["Solved!", "Your time is not in today's race."];
  if (sheet.racers === 1) return ["Solved!", "You are 1st so far."];
  const title = sheet.place === 1 ? "Fastest so far!" : "Solved!";
  return [title, `You are ${ordinal(sheet.place)} of ${sheet.racers} so far.`];
}

function showResult() {
  [$("result-title").textContent, $("result-text").textContent] = verdict();
  $("result-time").textContent = sheet.stage === "solved" ? formatTime(sheet.seconds) : "";
  $("result").showModal();
}

function finish(justNow) {
  const celebrating = justNow && sheet.stage === "solved";
  notify("");
  $("question").close();
  $("game").classList.toggle("solved", celebrating);
  setTimeout(showResult, celebrating ? RIPPLE_MS : 0);
}

// ---- Wiring ----

function bindSetting(id, otherwise, apply = () => {}) {
  apply(($(id).checked = kept.get(id, otherwise)));
  $(id).addEventListener("change", () => {
    kept.set(id, $(id).checked);
    apply($(id).checked);
  });
}

function onMenu(button, act) {
  button.addEventListener("click", () => {
    button.closest(".menu").hidePopover();
    moveTo(cursor);
    act();
  });
}

bindSetting("skip-filled", true);
bindSetting("dark", matchMedia("(prefers-color-scheme: dark)").matches, (dark) => {
  document.documentElement.className = dark ? "dark" : "light";
});
for (const button of document.querySelectorAll("[data-action]")) onMenu(button, () => help(button.dataset));
onMenu($("clear"), async () => {
  if (await ask("Clear the grid?", "The clock keeps running.", "Clear")) erase(whiteSquares());
});
onMenu($("give-up"), giveUp);
onPress($("previous"), () => stepClue(-1));
onPress($("next"), () => stepClue(1));
onPress($("clue"), turn);
$("start").addEventListener("click", () => send("start"));
$("show-result").addEventListener("click", () => send("sync").then(() => sheet && showResult()));
document.addEventListener("keydown", onKey);
document.addEventListener("visibilitychange", () => isSolving() && send("sync"));
addEventListener("online", () => syncWithin(0));
addEventListener("hashchange", () => location.reload());
setInterval(drawTimer, 100);
drawKeyboard();

if (/^[\w-]+$/.test(token)) send("sync");
else refused("This page needs your own link. Press Play in Discord, or use /play, to get one.");
