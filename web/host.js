// The solver behind `sprague serve`. The static site has a module of its own in this one's place.

/** @returns {Promise<{rules: string | null}>} The rules that the server was started with. */
export function start() {
  return fetch("api/start")
    .then((response) => response.json())
    .catch(() => ({ rules: null }));
}

/**
 * The solver's response. Where the host itself fails, `error.refusal` says how.
 * @param {string} question
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<object>} It is rejected only when the signal aborts.
 */
export async function send(question, request, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, signal };
  try {
    const response = await fetch(`api/${question}`, { ...options, body: JSON.stringify(request) });
    return await response.json();
  } catch {
    signal.throwIfAborted();
    return { error: { refusal: "noServer" } };
  }
}
