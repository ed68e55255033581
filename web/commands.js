// The lessons give their examples as commands. Here each becomes the state of the page that asks the same.

const SWITCHES = ["--misere"];

/** The lessons' two graphs, as rules. */
const GRAPHS = {
  "examples/trails.txt": {
    rules: `let edges = [["peak", "ridge"], ["peak", "hut"],
  ["ridge", "hut"], ["ridge", "lake"],
  ["hut", "lake"], ["lake", "valley"]]
game token(vertex: list):
  token(e[1]) for e in edges if e[0] == vertex
`,
    position: ({ "--tokens": tokens = "peak" }) => tokens.split(",").map((name) => `token("${name}")`).join(" + "),
  },
  "examples/loops.txt": {
    rules: `let grow(seen, es) = distinct(seen ++
  [v for e in es if e[0] in seen or e[1] in seen for v in e])
let joined(seen, es) = if grow(seen, es) == seen then seen
  else joined(grow(seen, es), es)
let standing(es) = [e for e in es if e[0] in joined(["gate"], es)]
game bush(edges: list):
  bush(standing(remove_at(edges, i)))
    for 0 <= i < len(edges)
`,
    position: () => 'bush([["gate", "yard"], ["yard", "gate"], ["yard", "well"], ["well", "exit"], ["well", "pit"], ["pit", "exit"]])',
  },
};

/** Its name, its other words, and its flags with their values. */
function parse(command) {
  const [, name, ...rest] = [...command.matchAll(/'([^']*)'|\S+/g)].map(([word, quoted]) => quoted ?? word);
  const [words, flags] = [[], {}];
  while (rest.length > 0) {
    const word = rest.shift();
    if (word.startsWith("--")) flags[word] = SWITCHES.includes(word) || rest.shift();
    else words.push(word);
  }
  return { name, words, flags };
}

/** `{ topic }` for another lesson, `{ fields }` for a state of the page, and null for what the page cannot ask. */
export function meaningOf(command) {
  const { name, words, flags } = parse(command);
  const [text, misere] = [words.join(" "), flags["--misere"] ? "1" : ""];
  const upto = flags["--upto"] ?? flags["--range"]?.split("..")[1];
  const table = { view: text, misere, ...(upto && { upto }) };
  switch (name) {
    case "explain":
      return { topic: text };
    case "solve":
      return { fields: { position: text, misere } };
    case "table":
      return { fields: table };
    case "check":
      return { fields: { ...table, tab: "check", claims: "--loses" in flags ? "loses" : "value", claim: flags["--loses"] ?? flags["--value"] } };
    case "quotient":
      return { fields: { ...table, misere: "1", tab: "quotient", last: upto ?? "" } };
    case "graph":
      return text in GRAPHS ? { fields: { rules: GRAPHS[text].rules, position: GRAPHS[text].position(flags) } } : null;
    default:
      return null;
  }
}
