// A worker: it is sent the compiled solver, and then answers one request at a time. `web/solver/` is the other side.

const LARGEST_ANSWER = 32 << 20;
/** WebAssembly never gives memory back, so a worker that has grown beyond this asks to be replaced. */
const MOST_IDLE_BYTES = 96 << 20;
const MILLISECONDS_BETWEEN_TUGS = 100;

/** @type {WebAssembly.Exports} */
let solver;
/** @type {{request: Uint8Array, nextTug: number, response?: string, isMemoryFull?: boolean}} */
let question;
/**
 * Chromium lets a busy worker run on for two seconds after `terminate`, so typing would pile them up. A URL that the page
 * revokes is the one sign that such a worker can see without shared memory, which needs headers that file hosts lack.
 * @type {string | null}
 */
let lifeline;

/** @param {string} url */
function holds(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return true;
  } catch {
    return false;
  }
}

/** The solver reads its clock many times a second, whatever it is doing. */
function milliseconds() {
  const now = performance.now();
  if (lifeline && now > question.nextTug) {
    if (!holds(lifeline)) throw new Error("the page has let go of this worker");
    question.nextTug = performance.now() + MILLISECONDS_BETWEEN_TUGS;
  }
  return now;
}

/** An address above 2 GiB would arrive as a negative number. */
const bytesAt = (address, length) => new Uint8Array(solver.memory.buffer, address >>> 0, length);
const textAt = (address, length) => new TextDecoder().decode(bytesAt(address, length));

/** @type {{code: number, size: number, image: ImageData} | undefined} */
let lastGlyph;

/** How much of a pixel a character covers, in the browser's own font. */
function glyphCoverage(code, size, x, y) {
  if (lastGlyph?.code !== code || lastGlyph.size !== size) {
    const side = Math.ceil(size);
    const canvas = new OffscreenCanvas(side, side).getContext("2d");
    canvas.font = `${size}px sans-serif`;
    canvas.textBaseline = "middle";
    canvas.fillText(String.fromCodePoint(code), 0, size / 2);
    lastGlyph = { code, size, image: canvas.getImageData(0, 0, side, side) };
  }
  return lastGlyph.image.data[4 * (y * lastGlyph.image.width + x) + 3] / 255;
}

const imports = {
  milliseconds,
  glyph_coverage: glyphCoverage,
  read_request: (address) => bytesAt(address, question.request.length).set(question.request),
  write_response(address, length) {
    if (length < LARGEST_ANSWER) question.response = textAt(address, length);
  },
  report_panic: (address, length) => console.error(textAt(address, length)),
  report_full_memory() {
    question.isMemoryFull = true;
  },
};

/** @param {Error} failure */
function refusalFor(failure) {
  // Firefox has an error of its own for a full stack.
  if (failure instanceof RangeError || failure.name === "InternalError") return "depth";
  return question.isMemoryFull ? "memory" : "crashed";
}

/**
 * @param {Uint8Array} request
 * @returns {import("./pool.js").Reply}
 */
function answer(request) {
  question = { request, nextTug: performance.now() + MILLISECONDS_BETWEEN_TUGS };
  try {
    solver.respond(request.length);
  } catch (failure) {
    return { refusal: refusalFor(failure), isSpent: true };
  }
  const isSpent = solver.memory.buffer.byteLength > MOST_IDLE_BYTES;
  return question.response ? { response: question.response, isSpent } : { refusal: "tooLarge", isSpent };
}

onmessage = ({ data: { module, url } }) => {
  // A host's own security policy may forbid it.
  lifeline = holds(url) ? url : null;
  try {
    solver = new WebAssembly.Instance(module, { sprague: imports }).exports;
  } catch {
    return postMessage({ refusal: "memory", isSpent: true });
  }
  onmessage = ({ data: request }) => {
    postMessage({ secondsAllowed: solver.time_limit_in_seconds() });
    postMessage(answer(request));
  };
};
