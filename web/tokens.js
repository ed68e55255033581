// As much of the rule language as the page must know. The solver alone says what a text means.

const TOKEN = /(?<comment>[#＃].*)|(?<literal>"[^"\n]*"?|'[^'\n]*'?|\d[\d_]*(?:e\d+)?)|(?<name>[\p{L}_][\p{L}\p{N}_]*)|[^]/gu;

export const tokensOf = (text) => [...text.matchAll(TOKEN)];

/** The rules without comments, blank lines and spaces at the ends of lines. */
export function withoutComments(rules) {
  const code = tokensOf(rules).map((token) => (token.groups.comment ? "" : token[0])).join("");
  return code.split("\n").map((line) => line.trimEnd()).filter(Boolean).join("\n");
}

/** Each name before a closed bracket, with the tokens of its arguments and whether `game` stands before it. */
export function callsIn(text) {
  const tokens = tokensOf(text).filter((token) => token[0].trim() && !token.groups.comment);
  const [open, calls] = [[], []];
  tokens.forEach(([word], at) => {
    const mark = word.normalize("NFKC");
    if ("([".includes(mark)) {
      const name = mark === "(" && tokens[at - 1]?.groups.name;
      open.push({ name, isDeclared: tokens[at - 2]?.[0] === "game", words: [], commas: 0 });
    } else if (")]".includes(mark)) {
      const call = open.pop();
      if (call?.name) calls.push(call);
    } else if (open.length > 0) {
      open.at(-1).words.push(word);
      open.at(-1).commas += mark === ",";
    }
  });
  return calls;
}

/** The names in a text, whatever follows them. */
export const namesIn = (text) => tokensOf(text).map((token) => token.groups.name).filter(Boolean);

export const declarationsIn = (rules) => callsIn(rules).filter((call) => call.isDeclared);

/** A position with free variables, with these values in their places. */
export function positionAt(view, names, values) {
  return tokensOf(view).map((token) => values[names.indexOf(token.groups.name)] ?? token[0]).join("");
}
