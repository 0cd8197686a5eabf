// Hearing from `watch`. It answers at once when something changes, and otherwise once a second.

const SILENCE_MS = 3500;
const RETRY_MS = 700;

// Calls `show(state, connection)` at each change. The connection is "live", "silent" or "stopped".
export async function follow(show) {
  let state = null;
  let connection = null;
  for (;;) {
    const heard = await listen(connection === "live" ? state.version : "");
    if (heard.state || heard.connection !== connection) {
      state = heard.state ?? state;
      connection = heard.connection;
      // Apart from this loop, so that nothing that goes wrong in a view can end it.
      queueMicrotask(() => show(state, connection));
    }
    if (connection !== "live") await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

async function listen(version) {
  try {
    const response = await fetch(`/.state?${version}`, { signal: AbortSignal.timeout(SILENCE_MS) });
    return { connection: "live", state: await response.json() };
  } catch (error) {
    return { connection: error.name === "TimeoutError" ? "silent" : "stopped" };
  }
}

// The JSON at an address, or null if it cannot be had just now.
export async function fetchJson(address) {
  try {
    const response = await fetch(address);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
