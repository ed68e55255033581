// Indenting in the editor. Tab is left to move the focus, so Enter indents; but what is typed goes before that.

const DEPTH = "    ";
const isHeader = (line) => /^\s*game\s.*[:：]\s*(?:[#＃].*)?$/.test(line);
const margin = (line) => line.match(/^\s*/)[0];

/** The margin of a new move: that of the game's first one, since a deeper line would continue the last. */
function marginAfter(lines) {
  const header = lines.findLastIndex(isHeader);
  if (header < 0 || !lines.at(-1).trim()) return "";
  const body = lines.slice(header + 1).filter((line) => line.trim() && !/^\s*[#＃]/.test(line));
  if (body.length === 0) return margin(lines[header]) + DEPTH;
  return margin(body.at(-1)).length > margin(lines[header]).length ? margin(body[0]) : margin(body.at(-1));
}

/** Unlike a new value, this keeps the box's own undo. */
const insert = (text) => document.execCommand("insertText", false, text);

export function indentIn(box) {
  /** Where the line starts whose margin Enter has written, and that margin. */
  let given = null;

  /** What was typed after that margin; null once the caret or the margin has gone elsewhere. */
  function typedSince() {
    const line = given && box.selectionStart === box.selectionEnd && box.value.slice(given.start, box.selectionStart);
    return line && line.startsWith(given.margin) && !line.includes("\n") ? line.slice(given.margin.length) : null;
  }

  function replaceLine(event, text) {
    box.setSelectionRange(given.start, box.selectionStart);
    given = null;
    if (insert(text)) event.preventDefault();
  }

  function typing(event, text) {
    const typed = typedSince();
    if (typed === null || !text) return;
    const start = typed + text;
    if (/^\s/.test(start) || /^game\s/.test(start) || start === "let ") replaceLine(event, start);
    else if (start === "for ") replaceLine(event, given.margin + DEPTH + start);
  }

  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    const [start, own] = [box.selectionStart + 1, marginAfter(box.value.slice(0, box.selectionStart).split("\n"))];
    // What follows the caret brings its own margin.
    const wanted = /^[ \t]/.test(box.value.slice(box.selectionEnd)) ? "" : own;
    if (insert(`\n${wanted}`)) event.preventDefault();
    given = wanted ? { start, margin: wanted } : null;
  });
  box.addEventListener("beforeinput", (event) => event.inputType === "insertText" && typing(event, event.data));
  box.addEventListener("paste", (event) => typing(event, event.clipboardData.getData("text/plain")));
}
