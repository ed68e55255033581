// Examples to start from. Titles and comments are in English, then in Chinese.

const EXAMPLES = [
  {
    title: ["Wythoff", "威佐夫"],
    comment: ["Take from one heap, or the same from both.", "从一堆中取，或从两堆中取同样多。"],
    rules: `game queen(a, b):
  queen(a - k, b)     for 1 <= k <= a
  queen(a, b - k)     for 1 <= k <= b
  queen(a - k, b - k) for 1 <= k <= min(a, b)`,
    upto: 40, position: "queen(10, 15)", topic: "wythoff",
  },
  {
    title: ["Nim", "尼姆"],
    comment: ["Take any amount from one heap.", "从一堆中取任意多个。"],
    rules: `game heap(n):
  heap(n - k) for 1 <= k <= n`,
    view: "heap(a) + heap(b)", upto: 15, position: "nim(3, 4, 5)", topic: "nim",
  },
  {
    title: ["Misère Nim", "反尼姆"],
    comment: ["Whoever takes the last stone loses.", "取走最后一个石子的人输。"],
    rules: `game heaps(a, b):
  heaps(a - k, b) for 1 <= k <= a
  heaps(a, b - k) for 1 <= k <= b`,
    misere: "1", upto: 15, position: "nim(1, 1, 4)", topic: "misere_nim",
  },
  {
    title: ["Bash", "巴什"],
    comment: ["Take from 1 to m stones.", "每次取 1 到 m 个。"],
    rules: `game take(n, m) where m >= 1:
  take(n - k, m) for 1 <= k <= m`,
    view: "take(n, 4)", upto: 99, wrap: 10, position: "take(21, 4)", topic: "bash",
  },
  {
    title: ["Fibonacci", "斐波那契"],
    comment: ["Take at most twice the last take.", "至多取上一次的两倍。"],
    rules: `game fib(n, limit):
  fib(n - k, 2 * k) for 1 <= k <= min(n, limit)`,
    upto: 55, position: "fibonacci(20)", topic: "fibonacci",
  },
  {
    title: ["Kayles", "保龄球"],
    comment: ["Knock down one pin, or two neighbours.", "击倒一个瓶，或相邻的两个。"],
    rules: `game pins(n):
  pins(i) + pins(n - k - i)
    for k in [1, 2] for 0 <= i <= n - k`,
    upto: 179, wrap: 12, position: "pins(9) + pins(6)", topic: "kayles",
  },
  {
    title: ["E&D", "E&D"],
    comment: ["Discard one heap, and split the other.", "扔掉一堆，把另一堆分成两堆。"],
    rules: `game pair(a, b) where a >= 1 and b >= 1:
  pair(i, kept - i)
    for kept in [a, b] for 1 <= i < kept`,
    upto: 64, position: "pair(6, 12) + pair(3, 8)", topic: "ed",
  },
  {
    title: ["Euclid", "欧几里得"],
    comment: ["Subtract a multiple, and stay positive.", "减去另一个数的倍数，并保持为正。"],
    rules: `game gcd_game(a, b) where a >= 1 and b >= 1:
  gcd_game(a - k * b, b) for 1 <= k <= a / b
  gcd_game(a, b - k * a) for 1 <= k <= b / a`,
    upto: 80, style: "outcomes", position: "gcd_game(25, 7)", topic: "euclid",
  },
  {
    title: ["Half", "取半"],
    comment: ["Take at most half of the heap.", "至多取走一半。"],
    rules: `game half(n):
  half(n - k) for 1 <= k <= n / 2`,
    upto: 600, style: "points", position: "half(1e18)", topic: "basis",
  },
  {
    title: ["Staircase", "阶梯"],
    comment: ["Move any stones one step down. The list may have any length.", "把任意多个石子向下移一级。列表的长度任意。"],
    rules: `game stairs(h: list):
  stairs([h[0] - k] ++ h[1:])
    if len(h) > 0 for 1 <= k <= h[0]
  stairs(h[:i] ++ [h[i] + k, h[i + 1] - k] ++ h[i + 2:])
    for 0 <= i < len(h) - 1 for 1 <= k <= h[i + 1]`,
    position: "stairs([2, 1, 3])", layout: "T { n h[n] }", topic: "staircase",
  },
  {
    title: ["Piles", "多堆"],
    comment: ["Take 1, 3 or 4 from one of many piles.", "从许多堆中选一堆，取 1、3 或 4 个。"],
    rules: `game piles(h: list):
  piles(replace_at(h, i, h[i] - k))
    for 0 <= i < len(h)
    for k in [1, 3, 4]`,
    position: "piles([5, 8, 3, 11])", layout: "T { n h[n] }", topic: "subtraction",
  },
  {
    title: ["Dominoes", "多米诺"],
    comment: ["Cover two neighbouring cells.", "盖住两个相邻的格子。"],
    rules: `game board(r, c) = free([[y, x]
  for 0 <= y < r for 0 <= x < c])
game free(s: list):
  free([p for p in s if p not in [a, b]])
    for a in s for b in s if a < b
    if abs(a[0]-b[0]) + abs(a[1]-b[1]) == 1`,
    // No law of Cram is known, and the search for one takes seconds to give up.
    view: "board(r, c)", upto: 5, tab: "check", position: "board(3, 4)", topic: "cram",
  },
  {
    title: ["Grundy", "分堆"],
    comment: ["Split a heap unequally. No law is known.", "把一堆分成不等的两堆。规律至今未知。"],
    rules: `game split(n):
  split(i) + split(n - i)
    for 1 <= i <= (n - 1) / 2`,
    upto: 8000, style: "points", position: "split(12)", topic: "grundy",
  },
];

/** Each with its title and the state of the page that shows it. */
export function examples(lang) {
  const at = Number(lang === "zh");
  return EXAMPLES.map(({ title, comment, rules, ...rest }) => ({ ...rest, title: title[at], body: rules, rules: `# ${comment[at]}\n${rules}\n` }));
}
