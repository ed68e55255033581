//! `sprague count`.

use std::io::Write;

use sprague::Integer;

use crate::arguments::Count;
use crate::session::{Outcome, Session};
use crate::solve::print_basis;
use crate::words::TableText;

pub fn run(options: &Count, session: &mut Session) -> Outcome {
    let mut solver = session.solver_saving(&options.saving)?;
    let region = options.axes.region(&solver)?;
    session.warn_about(&solver, options.axes.subject.position());
    let [heaps, modulus] =
        [&options.heaps, &options.modulus].map(|text| text.as_ref().map(|text| solver.number(text)).transpose());
    let (heaps, modulus, filter) = (heaps?, modulus?, options.filter.as_deref());
    let shown = |count: &Integer| match &modulus {
        Some(modulus) => TableText::Modulo { count, modulus }.into(),
        None => count.to_string(),
    };
    let count = session.watch(|| match heaps {
        Some(heaps) => solver.count_tuples(&region, filter, heaps, modulus.clone()),
        None => solver.count(&region, filter, options.sum.as_deref()),
    })?;
    session.conclude(&solver, &count.reasons);
    if session.common.json {
        return session.print_json(&count);
    }
    let out = &mut session.out;
    writeln!(out, "{}", TableText::Losing { count: &shown(&count.losing) })?;
    let winning = count.winning.as_ref().map_or(TableText::NotCounted.into(), shown);
    writeln!(out, "{}", TableText::Winning { count: &winning })?;
    if let Some(drawn) = &count.drawn {
        writeln!(out, "{}", TableText::Drawn { count: drawn })?;
    }
    if let Some(sum) = &count.sum {
        writeln!(out, "{}", TableText::SumOverLosing { sum })?;
    }
    Ok(print_basis(count.basis, &count.reasons, out)?)
}
