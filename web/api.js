// Questions to the solver. Each panel has one line, on which a new question cancels the last.

import { state } from "./address.js";
import { send } from "./host.js";
import { say } from "./words.js";

/** A failure of the host, in the form of the solver's own errors. */
function worded({ refusal, seconds }) {
  return { error: { message: say(`refusal_${refusal}`, seconds), is_limit: true } };
}

export class Line {
  #running = null;

  /** `panel` is marked busy while it waits. */
  constructor(panel) {
    this.panel = panel;
  }

  cancel() {
    this.#running?.abort();
    this.panel?.removeAttribute("aria-busy");
  }

  /** The answer, which may hold an `error`; or null if the page has moved on. */
  async ask(question, request, delay = 0) {
    this.cancel();
    const { signal } = (this.#running = new AbortController());
    this.panel?.setAttribute("aria-busy", "true");
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    if (signal.aborted) return null;
    const answer = await send(question, { ...request, lang: state.lang }, signal).catch(() => null);
    if (signal.aborted) return null;
    this.panel?.removeAttribute("aria-busy");
    return answer.error?.refusal ? worded(answer.error) : answer;
  }
}
