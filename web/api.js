// Questions to the solver. Each panel has one line, on which a new question cancels the last.

import { send } from "./host.js";
import { say } from "./words.js";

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
    const answer = signal.aborted || (await send(question, request, signal).catch(() => null));
    if (signal.aborted) return null;
    this.panel?.removeAttribute("aria-busy");
    return answer.error?.refusal ? { error: { message: say("noServer") } } : answer;
  }
}
