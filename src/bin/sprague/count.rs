//! `sprague count`.

use std::io::Write;

use crate::arguments::Count;
use crate::session::{Outcome, Session};
use crate::solve::print_basis;

pub fn run(options: &Count, session: &mut Session) -> Outcome {
    let mut solver = session.solver_saving(&options.saving)?;
    let region = options.axes.region(&solver)?;
    session.warn_about(&solver, options.axes.position());
    let count = session.watch(|| solver.count(&region, options.filter.as_deref(), options.sum.as_deref()))?;
    session.conclude(&solver, &count.reasons);
    if session.common.json {
        return session.print_json(&count);
    }
    let out = &mut session.out;
    writeln!(out, "Losing: {}", count.losing)?;
    writeln!(out, "Winning: {}", count.winning.map_or("not counted".to_owned(), |winning| winning.to_string()))?;
    if let Some(sum) = &count.sum {
        writeln!(out, "Sum over the losing: {sum}")?;
    }
    Ok(print_basis(count.basis, &count.reasons, out)?)
}
