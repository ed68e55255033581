// The solver of the static site: WebAssembly in workers. It takes the place of the module that asks `sprague serve`.

import { Pool } from "./pool.js";

/** As for `sprague serve`. */
const LARGEST_REQUEST = 256 << 10;

/** @type {Promise<Pool | null> | null} */
let loading = null;

/** @returns {Promise<ArrayBuffer>} */
async function download(name) {
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Both files are then held in memory, so a new worker needs no network. The host's media types do not matter.
 * @returns {Promise<Pool>}
 */
async function load() {
  const [module, script] = await Promise.all([download("solver.wasm").then(WebAssembly.compile), download("worker.js")]);
  // A page on plain HTTP may have no service worker, and a private window may refuse one. It then lasts until a reload.
  navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(console.warn);
  return new Pool(module, URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
}

/** @returns {Promise<Pool | null>} After a failure, the next question tries again. */
function loaded() {
  return (loading ??= load().catch((failure) => {
    console.error(failure);
    return (loading = null);
  }));
}

/** @returns {Promise<{rules: string | null}>} A site is started with no rules. */
export async function start() {
  loaded();
  return { rules: null };
}

/**
 * The solver's response. Where the host itself fails, `error.refusal` says how.
 * @param {string} question
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<object>} It is rejected only when the signal aborts.
 */
export async function send(question, request, signal) {
  const bytes = new TextEncoder().encode(JSON.stringify({ ...request, question }));
  const pool = await loaded();
  signal.throwIfAborted();
  if (!pool) return { error: { refusal: "unreachable" } };
  if (bytes.length > LARGEST_REQUEST) return { error: { refusal: "tooLarge" } };
  const { response, refusal, seconds } = await pool.ask(bytes, signal).catch(() => ({ refusal: "crashed" }));
  signal.throwIfAborted();
  return response ? JSON.parse(response) : { error: seconds ? { refusal, seconds } : { refusal } };
}
