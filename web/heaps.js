// A position drawn as heaps. Picking stones only drafts the text of a move; the solver says whether it is legal.

import { make } from "./dom.js";
import { say } from "./words.js";

const MOST_STONES = 105;
const MOST_IN_A_ROW = 240;
const MOST_LARGE_IN_A_ROW = 48;
const MOST_HEAPS = 60;

/** Stones in a triangle, from the bottom up. A click takes a stone with all that come after it. */
function pile(size, left, choose) {
  if (size > MOST_STONES) {
    const mound = pile(MOST_STONES, MOST_STONES, choose);
    mound.classList.add("mound");
    mound.style.removeProperty("--stone");
    return mound;
  }
  const stone = (at) => make(`span.stone.${at < left ? "" : "taken"}`, { onclick: () => choose(at === left ? size : at) });
  const tiers = [];
  for (let first = 0, width = Math.ceil((Math.sqrt(8 * size + 1) - 1) / 2); first < size; first += width--) {
    tiers.push(make("div.tier", Array.from({ length: Math.min(width, size - first) }, (_, at) => stone(first + at))));
  }
  const element = make("div.pile", { "aria-hidden": true }, tiers);
  element.style.setProperty("--stone", `${size > 45 ? 11 : size > 15 ? 16 : 22}px`);
  return element;
}

/** Each heap has a box with what is left of it, which the keyboard can change. */
function heaps(part, firstNumber, draft) {
  const boxes = [];
  const heap = ({ size }, at) => {
    const box = make("input", { value: size, inputMode: "numeric", "aria-label": say("heapLeft", firstNumber + at) });
    let drawn = pile(Number(size), Number(size), set);
    function set(left) {
      box.value = left;
      changed();
    }
    function changed() {
      const next = pile(Number(size), Number(box.value), set);
      drawn.replaceWith(next);
      drawn = next;
      const isChanged = boxes.some((own, index) => own.value !== part.heaps[index].size);
      draft(isChanged ? boxes.map((own) => own.value).join(" ") : "");
    }
    box.style.width = `${size.length + 3}ch`;
    box.setAttribute("form", "move-form");
    box.oninput = changed;
    box.onkeydown = (event) => {
      const change = { ArrowDown: -1n, ArrowUp: 1n }[event.key];
      if (!change || !/^\d+$/.test(box.value)) return;
      event.preventDefault();
      if (BigInt(box.value) + change >= 0n) set(BigInt(box.value) + change);
    };
    boxes.push(box);
    return make("div.heap", drawn, box);
  };
  return make("div.heaps", part.heaps.map(heap));
}

/** For a heap that can split: a run of neighbouring stones is taken, or the row is cut at one gap. */
function row(size, draft) {
  const buttons = [];
  let picked = [];
  const toggle = ({ target }) => {
    const at = buttons.indexOf(target);
    const extendsRun = at % 2 === 0 && (picked.includes(at - 2) || picked.includes(at + 2));
    if (picked.includes(at)) picked = picked.filter((own) => (at === Math.min(...picked) ? own > at : own < at));
    else picked = extendsRun ? [...picked, at] : [at];
    buttons.forEach((button, own) => (button.ariaPressed = String(picked.includes(own))));
    const sides = [Math.ceil(Math.min(...picked) / 2), size - 1 - Math.floor(Math.max(...picked) / 2)];
    draft(picked.length ? sides.filter(Boolean).join(" + ") || "0" : "");
  };
  const step = (event) => {
    const next = buttons[buttons.indexOf(event.target) + { ArrowLeft: -1, ArrowRight: 1 }[event.key]];
    next?.focus();
  };
  for (let at = 0; at < 2 * size - 1; at++) {
    const [kind, number] = [at % 2 ? "gap" : "stone", Math.floor(at / 2) + 1];
    const properties = { onclick: toggle, onkeydown: step, tabIndex: at ? -1 : 0 };
    buttons.push(make(`button.${kind}`, { ...properties, "aria-pressed": false, "aria-label": say(kind, number) }));
  }
  const element = make("div.row", buttons);
  element.style.setProperty("--stone", size > MOST_LARGE_IN_A_ROW ? "13px" : "19px");
  return element;
}

/** For a heap that can split, of any size: a box for what is left on each side. */
function sides(size, draft) {
  const side = (word, value) => {
    const box = make("input", { value, inputMode: "numeric", "aria-label": say(word) });
    box.style.width = `${size.length + 3}ch`;
    box.setAttribute("form", "move-form");
    box.oninput = () => draft(boxes.map((own) => own.value.trim()).filter((text) => !/^0*$/.test(text)).join(" + ") || "0");
    return box;
  };
  const boxes = [side("leftSide", size), side("rightSide", "0")];
  return make("div.heap", pile(Number(size), Number(size), () => {}), make("div.sides", boxes[0], "+", boxes[1]));
}

/** Heaps are numbered from `firstNumber`. `draft` is given the text of the move that the picked stones make. */
export function heapsToPlay(part, firstNumber, draft) {
  if (part.heaps.length !== 1 || !part.splits) return part.heaps.length <= MOST_HEAPS && heaps(part, firstNumber, draft);
  const [{ size }] = part.heaps;
  return Number(size) <= MOST_IN_A_ROW ? row(Number(size), draft) : sides(size, draft);
}
