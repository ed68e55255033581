//! The theorem of a built-in game, worked through for one position.

use super::Block::{self, Code, Paragraph};
use super::Tongue;
use super::columns::{Row, binary_columns, brief, xor, xor_columns};
use super::tongue::say;
use crate::base::{Integer, Result};
use crate::{Piece, Position, Solver};

/// A number with more decimal digits fills the screen when it is taken apart.
const MOST_DIGITS: usize = 200;
/// Where each heap takes a line or more, about a screen of them is worked through.
const MOST_HEAPS: usize = 24;
/// Every number below 6 is a prime power, and no multiple of 6 is.
const PERIOD_OF_PRIME_POWERS: u32 = 6;

pub(super) struct Lesson {
    pub blocks: Vec<Block>,
    /// If not, it shows only who wins.
    pub gives_value: bool,
}

impl Lesson {
    fn of_value(blocks: Vec<Block>) -> Lesson {
        Lesson { blocks, gives_value: true }
    }

    fn of_outcome(blocks: Vec<Block>) -> Lesson {
        Lesson { blocks, gives_value: false }
    }
}

struct Example<'a> {
    tongue: Tongue,
    heaps: &'a [Integer],
}

/// `None` for a game that has no such theorem, and for a position that is too large to show.
pub(super) fn normal(piece: &Piece, tongue: Tongue) -> Result<Option<Lesson>> {
    let Some(game) = piece.builtin.as_deref() else { return Ok(None) };
    let heaps: Vec<Integer> = piece.heaps.iter().map(|heap| heap.size.clone()).collect();
    let setting = piece.settings.first().map(|setting| &setting.size);
    if heaps.iter().chain(setting).any(|heap| heap.to_string().len() > MOST_DIGITS) {
        return Ok(None);
    }
    let example = Example { tongue, heaps: &heaps };
    let are_few = heaps.len() <= MOST_HEAPS;
    Ok(Some(match (game, &heaps[..], setting) {
        ("nim", [_, _, ..], _) => Lesson::of_value(example.nim()),
        ("nim", ..) => Lesson::of_value(example.single_heap()),
        ("bash", [heap], Some(most)) => Lesson::of_value(example.remainder(heap, &(most + 1))),
        ("prime_power", [heap], _) => Lesson::of_value(example.remainder(heap, &PERIOD_OF_PRIME_POWERS.into())),
        ("fibonacci", [heap], Some(limit)) if !heap.is_zero() => Lesson::of_outcome(example.zeckendorf(heap, limit)),
        ("wythoff", [a, b], _) => Lesson::of_outcome(example.wythoff(a.min(b), a.max(b))),
        ("ed", [_, ..], _) if are_few => Lesson::of_value(example.pairs()),
        ("splitting", ..) if are_few => Lesson::of_value(example.bottles()?),
        ("staircase", ..) => Lesson::of_value(example.stairs()),
        ("moore", [_, ..], Some(most)) if are_few => Lesson::of_outcome(example.column_sums(most)),
        _ => return Ok(None),
    }))
}

fn numbered(heaps: &[Integer], tongue: Tongue) -> Vec<Row> {
    let row =
        |(heap, at): (&Integer, usize)| Row { title: say!(tongue, "heap {at}", "第 {at} 堆"), number: heap.clone() };
    heaps.iter().zip(1..).map(row).collect()
}

pub(super) fn misere_nim(heaps: &[Integer], tongue: Tongue) -> Vec<Block> {
    let rows = numbered(heaps, tongue);
    let total = brief(xor(&rows));
    let singles = heaps.iter().filter(|heap| **heap == Integer::ONE).count();
    let conclusion = if heaps.iter().all(|heap| *heap <= Integer::ONE) {
        say!(
            tongue,
            "No heap is above 1, so the first player wins exactly when the number of single stones is even. It is {singles}.",
            "没有一堆超过 1，所以先手必胜当且仅当单个石子的堆数为偶数。这里是 {singles}。",
        )
    } else {
        say!(
            tongue,
            "Some heap is above 1, so the first player wins exactly when the xor is not 0, as in normal play. It is {total}.",
            "有一堆超过 1，所以和正常规则一样，先手必胜当且仅当异或和不为 0。这里是 {total}。",
        )
    };
    vec![xor_columns(&rows), Paragraph(conclusion)]
}

impl Example<'_> {
    fn single_heap(&self) -> Vec<Block> {
        vec![Paragraph(say!(self.tongue, "The value of one Nim heap is its size.", "单独一堆石子的 SG 值就是石子数。"))]
    }

    fn nim(&self) -> Vec<Block> {
        let tongue = self.tongue;
        let rows = numbered(self.heaps, tongue);
        let total = xor(&rows);
        let conclusion = match self.heaps.iter().zip(1..).find(|(heap, _)| *heap ^ &total < **heap) {
            None => say!(
                tongue,
                "Every column has an even number of ones, so the value is 0.",
                "每一列都有偶数个 1，所以 SG 值为 0。"
            ),
            Some((heap, at)) => {
                let left = heap ^ &total;
                say!(
                    tongue,
                    "The value is the xor, {total}. Heap {at} has its highest bit, and lowering that heap to {heap} xor {total} = {left} makes every column even.",
                    "SG 值是异或和 {total}。第 {at} 堆含有它的最高位，把这一堆减到 {heap} xor {total} = {left}，每一列就都有偶数个 1。",
                )
            }
        };
        vec![xor_columns(&rows), Paragraph(conclusion)]
    }

    fn remainder(&self, heap: &Integer, modulus: &Integer) -> Vec<Block> {
        let (times, rest) = heap.div_rem_floor(modulus);
        vec![
            Code(format!("{heap} = {times} × {modulus} + {rest}")),
            Paragraph(say!(self.tongue, "The value is the remainder, {rest}.", "SG 值就是余数 {rest}。")),
        ]
    }

    fn zeckendorf(&self, heap: &Integer, limit: &Integer) -> Vec<Block> {
        let terms = zeckendorf_terms(heap);
        let least = terms.last().unwrap_or(heap);
        let conclusion = if least <= limit {
            say!(
                self.tongue,
                "These are the Zeckendorf terms. The least, {least}, is within the limit of {limit}, so taking it wins this game.",
                "这是齐肯多夫表示。最小的一项 {least} 不超过上限 {limit}，取走它即可在这个游戏中获胜。",
            )
        } else {
            say!(
                self.tongue,
                "These are the Zeckendorf terms. The least, {least}, is above the limit of {limit}, so this game is lost.",
                "这是齐肯多夫表示。最小的一项 {least} 超过了上限 {limit}，所以这是必败态。",
            )
        };
        let terms: Vec<String> = terms.iter().map(ToString::to_string).collect();
        vec![Code(format!("{heap} = {}", terms.join(" + "))), Paragraph(conclusion)]
    }

    fn wythoff(&self, small: &Integer, large: &Integer) -> Vec<Block> {
        let gap = large - small;
        let lost = (&gap + (&gap * &gap * 5).isqrt()).div_rem_floor(&2.into()).0;
        let conclusion = if lost == *small {
            say!(
                self.tongue,
                "That is the smaller heap, so this game is lost.",
                "它恰好等于较小的一堆，所以这是必败态。"
            )
        } else {
            say!(
                self.tongue,
                "The smaller heap is {small} instead, so this game is won.",
                "较小的一堆却是 {small}，所以这是必胜态。"
            )
        };
        vec![Code(format!("d = {large} − {small} = {gap}\n⌊φ·d⌋ = ⌊(d + √(5d²)) / 2⌋ = {lost}")), Paragraph(conclusion)]
    }

    fn pairs(&self) -> Vec<Block> {
        let tongue = self.tongue;
        let mut blocks = Vec::new();
        let mut values = Vec::new();
        for pair in self.heaps.chunks_exact(2) {
            let rows: Vec<Row> =
                pair.iter().map(|heap| Row { title: format!("{heap} − 1"), number: heap - 1 }).collect();
            let name = format!("({}, {})", pair[0], pair[1]);
            let joined = &rows[0].number | &rows[1].number;
            let ones = format!("{joined:b}").chars().rev().take_while(|&digit| digit == '1').count();
            blocks.push(binary_columns(&rows, &Row { title: "or".to_owned(), number: joined }));
            blocks.push(Paragraph(say!(
                tongue,
                "The pair {name} has the value {ones}, the number of ones at the end.",
                "末尾有 {ones} 个连续的 1，所以 {name} 这一组的 SG 值为 {ones}。",
            )));
            values.push(Row { title: name, number: ones.into() });
        }
        if values.len() > 1 {
            blocks.push(xor_columns(&values));
        }
        blocks
    }

    fn bottles(&self) -> Result<Vec<Block>> {
        let tongue = self.tongue;
        let count = self.heaps.len();
        let mut rows = Vec::new();
        for at in (0..count).filter(|&at| self.heaps[at].is_odd()) {
            let bean = Position::new("splitting", (0..count).map(|bottle| i32::from(bottle == at)));
            // Not the solver of the question, whose rules may have their own game of this name.
            let value = Solver::default().verdict(bean)?.value.unwrap_or_default();
            rows.push(Row { title: say!(tongue, "bottle {at}", "{at} 号瓶"), number: value.heap().clone() });
        }
        let rule = say!(
            tongue,
            "Each bean is a game of its own, and two in one bottle cancel. These are the values of a bean in each bottle with an odd count.",
            "每颗豆子都是一个独立的游戏，同一个瓶中的两颗互相抵消。下面是豆子数为奇数的各瓶中一颗豆子的 SG 值。",
        );
        Ok(vec![Paragraph(rule), xor_columns(&rows)])
    }

    fn stairs(&self) -> Vec<Block> {
        let row = |(heap, at): (&Integer, usize)| Row {
            title: say!(self.tongue, "stair {at}", "第 {at} 级"),
            number: heap.clone(),
        };
        let rows: Vec<Row> = self.heaps.iter().zip(1..).skip(1).step_by(2).map(row).collect();
        vec![
            Paragraph(say!(self.tongue, "The value is the xor of the even stairs.", "SG 值是偶数级台阶的异或和。")),
            xor_columns(&rows),
        ]
    }

    fn column_sums(&self, most: &Integer) -> Vec<Block> {
        let digits = self.heaps.iter().map(|heap| format!("{heap:b}").len()).max().unwrap_or(1);
        let written: Vec<String> = self.heaps.iter().map(|heap| format!("{heap:0digits$b}")).collect();
        let sums = (0..digits).map(|at| written.iter().filter(|bits| bits.as_bytes()[at] == b'1').count().to_string());
        let sums = sums.collect::<Vec<_>>().join(" ");
        let modulus = most + 1;
        let rule = say!(
            self.tongue,
            "The columns hold {sums} ones. The game is lost exactly when each of these is a multiple of {modulus}.",
            "各列中 1 的个数为 {sums}。当且仅当它们都是 {modulus} 的倍数时为必败态。",
        );
        vec![Code(written.join("\n")), Paragraph(rule)]
    }
}

/// The Fibonacci numbers that add up to `number` with no two in a row, largest first.
fn zeckendorf_terms(number: &Integer) -> Vec<Integer> {
    let mut fibonacci = vec![Integer::from(1), Integer::from(2)];
    while let [.., before, last] = &fibonacci[..]
        && last < number
    {
        fibonacci.push(before + last);
    }
    let mut rest = number.clone();
    let mut terms = Vec::new();
    for term in fibonacci.into_iter().rev() {
        if term <= rest {
            rest = rest - &term;
            terms.push(term);
        }
    }
    terms
}
