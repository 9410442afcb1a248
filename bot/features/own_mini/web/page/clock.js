// The page's two clocks. Setting the device's clock in mid-solve moves neither.

const LEAST_SLEEP_MS = 1000;
let slept = 0, lastLead = Infinity, wasHidden = false;

// performance.now() stands still while a phone sleeps, so a hidden page goes by the device's clock if that gains on it.
export function monotonic() {
  const lead = Date.now() - performance.now();
  if (wasHidden && lead - lastLead > LEAST_SLEEP_MS) slept += lead - lastLead;
  [lastLead, wasHidden] = [lead, document.hidden];
  return performance.now() + slept;
}

document.addEventListener("visibilitychange", monotonic);

// How long the clues have been in view.
export class Timer {
  counted = 0;
  runningSince = null;

  get seconds() {
    return this.counted + (this.runningSince === null ? 0 : (monotonic() - this.runningSince) / 1000);
  }

  set(seconds, isRunning) {
    this.counted = seconds;
    this.runningSince = isRunning ? monotonic() : null;
  }
}

// An estimate of the server's clock, by which moves made on different devices are put in order.
export class ServerClock {
  offset = -Infinity;

  get now() {
    return monotonic() + this.offset;
  }

  // The server read its clock at some moment between a request's sending and its reply.
  correct(serverNow, sentAt) {
    this.offset = Math.min(Math.max(this.offset, serverNow - monotonic()), serverNow - sentAt);
  }
}
