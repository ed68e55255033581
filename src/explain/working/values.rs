//! The working of normal play: the value of each part, by its theorem or its options, and then their xor.

use std::collections::BTreeMap;

use indexmap::IndexMap;

use super::{Rated, Teacher};
use crate::base::{Basis, Integer, Result, Winner};
use crate::explain::Block::{Code, Heading};
use crate::explain::columns::{Flush, Row, brief, xor, xor_columns};
use crate::explain::theorems;
use crate::explain::tongue::say;
use crate::{Answer, Piece, Turn};

/// Each part takes a section, so later ones appear only in the sum.
const MOST_WORKED_PARTS: usize = 8;

/// Equal parts as copies of the first, so that they cancel even if their value is not known.
fn merged(parts: Vec<Piece>) -> Vec<Piece> {
    let mut merged = IndexMap::<String, Piece>::new();
    for part in parts {
        merged
            .entry(part.position.clone())
            .and_modify(|first| first.copies = &first.copies + &part.copies)
            .or_insert(part);
    }
    merged.into_values().collect()
}

impl Teacher<'_> {
    pub(super) fn values(&mut self, parts: Vec<Piece>) -> Result<()> {
        let tongue = self.tongue;
        let parts = merged(parts);
        let mut rows = Vec::new();
        // The winner, if even that is known, of each part that has no value.
        let mut unvalued = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let verdict = self.verdict(self.position(&part.position))?;
            if let Some(verdict) = verdict.as_ref().filter(|_| index < MOST_WORKED_PARTS) {
                self.blocks.push(Heading(brief(&part.position)));
                self.part(part, verdict)?;
            }
            let title = if part.copies == Integer::ONE {
                part.position.clone()
            } else {
                format!("{} * {}", part.copies, part.position)
            };
            match verdict {
                _ if !part.copies.is_odd() => rows.push(Row { title, number: Integer::ZERO }),
                Some(Answer { value: Some(value), .. }) => rows.push(Row { title, number: value.heap().clone() }),
                verdict => unvalued.push(verdict.map(|verdict| verdict.winner)),
            }
        }
        if matches!(&parts[..], [only] if only.copies == Integer::ONE) {
            return Ok(());
        }
        self.blocks.push(Heading(say!(tongue, "The sum", "游戏的和")));
        if parts.iter().any(|part| part.copies != Integer::ONE) {
            self.write(say!(
                tongue,
                "Two copies of a part cancel, since a value xor itself is 0.",
                "两个相同的部分互相抵消，因为一个数异或自己得 0。"
            ));
        }
        match unvalued[..] {
            [] => self.nim_sum(&rows),
            [Some(Winner::First)] if xor(&rows).is_zero() => self.write(say!(
                tongue,
                "One part is won, with a value that is not known, and the others add up to 0. So the sum is won.",
                "有一个部分是必胜态，但 SG 值未知；其余部分的异或和为 0。所以总和是必胜态。",
            )),
            _ => self.write(say!(
                tongue,
                "The values of some parts are too costly to show.",
                "有些部分的 SG 值计算代价太大，这里不列出。"
            )),
        }
        Ok(())
    }

    fn nim_sum(&mut self, rows: &[Row]) {
        let (tongue, total) = (self.tongue, xor(rows));
        self.blocks.push(xor_columns(rows));
        self.write(match rows.iter().find(|row| &row.number ^ &total < row.number) {
            None => say!(tongue, "The xor of the values is 0, so the first player loses.", "各 SG 值的异或和为 0，所以先手必败。"),
            Some(Row { title, number }) => {
                let part = brief(title);
                let value = brief(number);
                let target = brief(number ^ &total);
                let total = brief(&total);
                say!(
                    tongue,
                    "The xor of the values is {total}, so the first player wins. One way is to move {part} to the value {value} xor {total} = {target}; every value below its own is an option.",
                    "各 SG 值的异或和为 {total}，所以先手必胜。一种走法是把 {part} 走到 SG 值 {value} xor {total} = {target}；比它小的每个值都能一步走到。",
                )
            }
        });
    }

    fn part(&mut self, part: &Piece, verdict: &Answer) -> Result<()> {
        let tongue = self.tongue;
        self.blocks.extend(part.drawing().map(|lines| Code(lines.join("\n"))));
        let lesson = theorems::normal(part, tongue)?;
        let has_lesson = lesson.is_some();
        if let Some(lesson) = lesson {
            self.blocks.extend(lesson.blocks);
            if lesson.gives_value || verdict.value.is_none() {
                return Ok(());
            }
        }
        if self.mex(verdict)? {
            return Ok(());
        }
        let (reasons, basis) = (self.reasons(verdict), self.basis(verdict.basis));
        let value = verdict.symbol().map_or_else(|| say!(tongue, "not 0", "非 0"), brief);
        self.write(say!(
            tongue,
            "Its options are not all listed. Its value is {value} ({basis}: {reasons}).",
            "这里不列出它的全部后继。它的 SG 值为 {value}（{basis}：{reasons}）。",
        ));
        if verdict.basis != Basis::Computed && !has_lesson {
            self.period(part)?;
        }
        Ok(())
    }

    /// Takes a heap back into the first period of its law, if it has one.
    fn period(&mut self, part: &Piece) -> Result<()> {
        let (Some(family), [heap]) = (&part.family, &part.heaps[..]) else { return Ok(()) };
        let Some(law) = self.ask(|solver| solver.law(family.as_str()))?.and_then(|laws| laws.values) else {
            return Ok(());
        };
        let (size, basis) = (&heap.size, self.basis(law.basis));
        let (Some(period), Some(start)) = (law.period, law.preperiod.filter(|start| start <= size)) else {
            return Ok(());
        };
        let (times, offset) = (size - &start).div_rem_floor(&period);
        let small = &start + offset;
        let saltus = law.saltus.unwrap_or_default();
        let gain = if saltus.is_zero() { String::new() } else { format!(" + {} × {saltus}", brief(&times)) };
        self.write(say!(
            self.tongue,
            "From {start} on, the period is {period} ({basis}):",
            "从 {start} 起周期为 {period}（{basis}）："
        ));
        self.blocks.push(Code(format!(
            "{0} = {small} + {1} × {period}\ng({0}) = g({small}){gain}",
            brief(size),
            brief(times)
        )));
        Ok(())
    }

    /// Whether the options and their mex could be shown.
    fn mex(&mut self, verdict: &Answer) -> Result<bool> {
        let tongue = self.tongue;
        let Some(value) = &verdict.value else { return Ok(false) };
        let Some(options) = self.rated_options(&verdict.position)? else { return Ok(false) };
        let mut by_value: BTreeMap<&Integer, Vec<&Turn>> = BTreeMap::new();
        for Rated { turn, verdict } in options.iter().filter(|option| !option.verdict.instant) {
            let Some(own) = &verdict.value else { return Ok(false) };
            by_value.entry(own.heap()).or_default().push(turn);
        }
        let mex = (0usize..).map(Integer::from).find(|value| !by_value.contains_key(value)).unwrap_or_default();
        if mex != *value.heap() {
            return Ok(false);
        }
        if options.iter().any(|option| option.verdict.instant) {
            self.write(say!(
                tongue,
                "A move that lets the opponent win at once is never made, and is left out.",
                "让对手立即获胜的走法不会被采用，这里略去。"
            ));
        }
        if by_value.is_empty() {
            self.write(say!(tongue, "It has no option, so its value is 0.", "它没有后继，所以 SG 值为 0。"));
            return Ok(true);
        }
        let line = |(value, turns): (&&Integer, &Vec<&Turn>)| {
            let more = turns.len() - 1;
            let more = if more == 0 { String::new() } else { say!(tongue, "and {more} more", "另有 {more} 个") };
            vec![value.to_string(), brief(&turns[0].step.to), more]
        };
        let titles = vec![say!(tongue, "value", "SG 值"), say!(tongue, "option", "后继")];
        self.write_list(titles, by_value.iter().map(line).collect(), &[Flush::Right, Flush::Left, Flush::Left]);
        self.write(say!(
            tongue,
            "The least value that no option has, their mex, is {mex}.",
            "后继中没有出现的最小值（mex）是 {mex}。"
        ));
        Ok(true)
    }
}
