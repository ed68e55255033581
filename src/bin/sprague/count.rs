//! `sprague count`.

use std::io::Write;

use crate::arguments::Count;
use crate::session::{Outcome, Session};
use crate::solve::print_basis;

pub fn run(options: &Count, session: &mut Session) -> Outcome {
    let mut solver = session.solver_saving(&options.saving)?;
    let region = options.axes.region(&solver)?;
    session.warn_about(&solver, options.axes.subject.position());
    let [heaps, modulus] =
        [&options.heaps, &options.modulus].map(|text| text.as_ref().map(|text| solver.number(text)).transpose());
    let (heaps, modulus, filter) = (heaps?, modulus?, options.filter.as_deref());
    let unit = modulus.as_ref().map_or(String::new(), |modulus| format!(" (mod {modulus})"));
    let count = session.watch(|| match heaps {
        Some(heaps) => solver.count_tuples(&region, filter, heaps, modulus),
        None => solver.count(&region, filter, options.sum.as_deref()),
    })?;
    session.conclude(&solver, &count.reasons);
    if session.common.json {
        return session.print_json(&count);
    }
    let out = &mut session.out;
    writeln!(out, "Losing: {}{unit}", count.losing)?;
    writeln!(out, "Winning: {}", count.winning.map_or("not counted".to_owned(), |winning| format!("{winning}{unit}")))?;
    if let Some(drawn) = &count.drawn {
        writeln!(out, "Drawn: {drawn}")?;
    }
    if let Some(sum) = &count.sum {
        writeln!(out, "Sum over the losing: {sum}")?;
    }
    Ok(print_basis(count.basis, &count.reasons, out)?)
}
