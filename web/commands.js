// The lessons give their examples as commands. Here each becomes the state of the page that asks the same.

const SWITCHES = ["--misere"];

/** The lessons' two graphs, as rules. A graph is finite and has no law, so they open on a tab that waits to be asked. */
const GRAPHS = {
  "examples/trails.txt": {
    rules: `let places = ["peak", "ridge", "hut", "lake", "valley"]
let edges = [["peak", "ridge"], ["peak", "hut"],
  ["ridge", "hut"], ["ridge", "lake"],
  ["hut", "lake"], ["lake", "valley"]]
game token(place: list):
  token(e[1]) for e in edges if e[0] == place
`,
    view: "token(places[i])", upto: 4, tab: "check", position: 'token("peak")',
  },
  "examples/loops.txt": {
    rules: `let picture = [["gate", "yard"], ["yard", "gate"],
  ["yard", "well"], ["well", "exit"],
  ["well", "pit"], ["pit", "exit"]]
game bush(es: list):
  bush(standing(remove_at(es, i), ["gate"]))
    for 0 <= i < len(es)
let touching(es: list, seen: list) =
  [e for e in es if e[0] in seen or e[1] in seen]
let standing(es: list, seen: list) =
  if all(v in seen for e in touching(es, seen) for v in e)
  then touching(es, seen)
  else standing(es, [v for e in touching(es, seen) for v in e])
`,
    view: "bush(picture[:n])", upto: 6, tab: "check", position: "bush(picture)",
  },
};

function onGraph(file, tokens) {
  const position = tokens?.split(",").map((place) => `token("${place}")`).join(" + ");
  return file in GRAPHS ? { fields: { ...GRAPHS[file], ...(position && { position }) } } : null;
}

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
      return onGraph(text, flags["--tokens"]);
    default:
      return null;
  }
}
