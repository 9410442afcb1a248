// What the page says in each state of a solve.

export const NO_LINK =
  "This link is incomplete. Open all of it, with the part after the #. In Discord, Play or /play gives you a new one.";
export const HELP_WARNING = "Your time will be marked as helped, and will not win.";

export const pauseWarning = ({ kind }) =>
  kind === "daily"
    ? "A paused solve counts in averages and ratings, but wins no day and sets no record."
    : "A paused solve is shown on the board, but takes no place.";

// Why a solve is out of the race, if it is.
function unranked(sheet) {
  if (sheet.author) return "This is your own puzzle, so you are not in its race.";
  if (!sheet.race) return "";
  return {
    helped: "A helped solve is recorded, but takes no place.",
    paused: pauseWarning(sheet),
    repeat: "You had seen this puzzle before, so your time takes no place.",
  }[sheet.mark];
}

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const nameOf = (entry) => `${entry.number} ${capitalised(entry.direction)}`;
const sentences = (...parts) => parts.filter(Boolean).join(" ");

export function subtitle({ kind, day, level, title, width, height, solo }, style) {
  const date = new Date(`${day}T12:00`).toLocaleDateString("en", { weekday: style, month: style, day: "numeric" });
  const names = { daily: date, replay: `Replay of ${date}`, practice: !solo && "Practice", challenge: "Challenge" };
  return [names[kind], level ? capitalised(level) : title || `${width}×${height}`].filter(Boolean).join(" · ");
}

export function formatTime(seconds) {
  const [hours, minutes, rest] = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const padded = (number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(rest)}` : `${minutes}:${padded(rest)}`;
}

function ordinal(number) {
  const kind = new Intl.PluralRules("en", { type: "ordinal" }).select(number);
  return number + ({ one: "st", two: "nd", few: "rd" }[kind] ?? "th");
}

export function coverText(solve) {
  const { sheet, stage } = solve;
  if (solve.refusal) return solve.refusal;
  if (!sheet) return solve.isOffline ? "The puzzle cannot be reached. Trying again…" : "Loading…";
  if (stage === "closed") return sentences("This puzzle has closed.", !sheet.solo && "/play in Discord has today's.");
  if (stage === "paused") return sentences(`Paused at ${formatTime(solve.timer.seconds)}.`, lastCall(solve));
  if (solve.play === "asked") return "Starting…";
  if (solve.play === "failed") return "The puzzle could not be fetched. Press Play to try again.";
  return sentences("Ready? The clock starts when you press Play.", unranked(sheet));
}

// The line by the grid. `notice` is news that is shown for a few seconds.
export function statusText(solve, notice) {
  if (solve.isOver) return notice;
  const isWrong = solve.isFullAndWrong;
  const news = isWrong ? `Not quite. ${notice || "At least one letter is wrong."}` : notice;
  const connection = solve.isOffline ? `Reconnecting… ${heldBack(solve)}` : solve.isFull && !isWrong && "Checking…";
  return sentences(news, connection, lastCall(solve));
}

function heldBack(solve) {
  if (solve.isWaitingTo("give-up")) return "Then you will see the answers.";
  if (solve.isWaitingTo("reveal")) return "Then your reveal will be done.";
  if (solve.isWaitingTo("check")) return "Then your check will be done.";
  if (!solve.isFull || solve.isFullAndWrong) return "Your letters are safe.";
  const lastTyped = Math.max(...[...solve.outbox.typed.values()].map((move) => move.clock));
  return `If this is right, your time is ${formatTime(lastTyped)}.`;
}

function lastCall({ sheet, serverClock: { now } }) {
  if (now < sheet.closes) return "";
  const minutes = Math.ceil((sheet.ends - now) / 60_000);
  return minutes > 0 ? `Time is nearly up. You have ${minutes} min to finish.` : "This puzzle has closed.";
}

export function checkResult(solve, squares) {
  const count = squares.filter((square) => solve.isWrong(square)).length;
  return ["The letters checked are right.", "One letter is wrong."][count] ?? `${count} letters are wrong.`;
}

// The result's title and text.
export function verdict(sheet) {
  const { stage, kind, race, helped, mark, place, racers, final, solution } = sheet;
  const answers = solution && "The answers are in the grid.";
  if (stage === "closed") return ["This puzzle has closed", sentences("Your solve is not recorded.", answers)];
  const next = kind === "daily" ? "tomorrow" : "next time";
  if (stage === "gave up") return [`Better luck ${next}`, sentences(answers)];
  const title = helped ? "Solved, with help" : "Solved!", soFar = final ? "" : " so far";
  if (!race) return [title, unranked(sheet)];
  if (!place) return [title, unranked(sheet) ?? "Your time is not in the race."];
  const standing = racers === 1 ? `You are 1st${soFar}.` : `You are ${ordinal(place)} of ${racers}${soFar}.`;
  const timing = mark === "page" && "The board marks this time as kept by your page.";
  return [place === 1 && racers > 1 ? `Fastest${soFar}!` : title, sentences(standing, timing)];
}
