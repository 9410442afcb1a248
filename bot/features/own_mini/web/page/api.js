// Requests to the bot.

const WAIT_MS = 6000; // the bot counts on the page giving up within 8 s
const MAX_KEEPALIVE_BYTES = 60_000; // browsers refuse a longer request that is to outlive its page

// The bot has said no, and asking again will not help. Any other failure may pass.
export class Refusal extends Error {}

export async function post(route, token, fields = {}, waitMs = WAIT_MS) {
  const body = JSON.stringify(fields), waiting = new AbortController();
  const timeout = setTimeout(() => waiting.abort(), waitMs);
  try {
    const response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body,
      signal: waiting.signal,
      keepalive: document.hidden && body.length < MAX_KEEPALIVE_BYTES,
    });
    const reply = await response.json();
    if (response.ok) return reply;
    const isRefusal = reply.error && [400, 403].includes(response.status);
    throw isRefusal ? new Refusal(reply.error) : new Error(`HTTP ${response.status}`);
  } finally {
    clearTimeout(timeout);
  }
}
