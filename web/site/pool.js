// The workers that run the solver. Each open question has one to itself, so none waits behind another.

/** @typedef {{response?: string, refusal?: string, seconds?: number, isSpent: boolean}} Reply */

/** A new question never waits: if there is no room, the oldest one gives way. */
const MOST_RUNNING = 12;
/** So many are started ahead of need, so that a key does not wait for one. */
const LEAST_IDLE = 2;
const MOST_IDLE = 5;
/** A solver that knows its time limit gets this long to say where it was. */
const GRACE_SECONDS = 1;

class SolverWorker extends Worker {
  /** The worker stops by itself once this URL is revoked. */
  #lifeline = URL.createObjectURL(new Blob());

  /**
   * @param {string} script
   * @param {WebAssembly.Module} module
   */
  constructor(script, module) {
    super(script);
    this.postMessage({ module, url: this.#lifeline });
  }

  terminate() {
    URL.revokeObjectURL(this.#lifeline);
    super.terminate();
  }
}

export class Pool {
  #module;
  #script;
  /** @type {Worker[]} The last has been ready the longest. */
  #idle = [];
  /** @type {Set<(reply: Reply) => void>} What ends each running question, oldest first. */
  #running = new Set();

  /**
   * @param {WebAssembly.Module} module
   * @param {string} script The URL of a worker's code.
   */
  constructor(module, script) {
    this.#module = module;
    this.#script = script;
    this.#replenish();
  }

  /**
   * @param {Uint8Array} request
   * @param {AbortSignal} signal
   * @returns {Promise<Reply>} If the signal aborts, it has neither a response nor a refusal.
   */
  async ask(request, signal) {
    if (this.#running.size === MOST_RUNNING) [...this.#running][0]({ refusal: "gaveWay", isSpent: true });
    const worker = this.#idle.pop() ?? this.#started();
    const replied = this.#run(worker, request, signal);
    this.#replenish();
    const reply = await replied;
    if (reply.isSpent || this.#idle.length >= MOST_IDLE) worker.terminate();
    else this.#idle.push(this.#watchedWhileIdle(worker));
    return reply;
  }

  /** @returns {Promise<Reply>} */
  #run(worker, request, signal) {
    return new Promise((resolve) => {
      let timer;
      const abort = () => end({ isSpent: true });
      const end = (reply) => {
        clearTimeout(timer);
        signal.removeEventListener("abort", abort);
        this.#running.delete(end);
        worker.onmessage = worker.onerror = null;
        resolve(reply);
      };
      const allow = (seconds) => {
        timer = setTimeout(end, (seconds + GRACE_SECONDS) * 1000, { refusal: "time", seconds, isSpent: true });
      };
      this.#running.add(end);
      signal.addEventListener("abort", abort);
      worker.onmessage = ({ data }) => (data.secondsAllowed ? allow(data.secondsAllowed) : end(data));
      worker.onerror = () => end({ refusal: "crashed", isSpent: true });
      worker.postMessage(request);
    });
  }

  #started() {
    return new SolverWorker(this.#script, this.#module);
  }

  #replenish() {
    while (this.#idle.length < LEAST_IDLE) this.#idle.unshift(this.#watchedWhileIdle(this.#started()));
  }

  /** An idle worker speaks only to say that it could not start. */
  #watchedWhileIdle(worker) {
    worker.onmessage = worker.onerror = () => {
      this.#idle = this.#idle.filter((other) => other !== worker);
      worker.terminate();
    };
    return worker;
  }
}
