//! The response to each question.

use super::request::{Question, Request};
use super::response::Response;
use super::{cell, laws, play, tables};
use crate::base::Result;
use crate::{Rules, Solver, Topic};

pub(super) fn answer(request: &Request, solver: &mut Solver) -> Result<Response> {
    match &request.question {
        Question::Table { upto, is_hasty, near } => tables::table(request, *upto, *is_hasty, near, solver),
        Question::Plot(picture) => tables::plot(request, picture, solver),
        Question::Cell { at, upto } => cell::cell(request, at, *upto, solver),
        Question::Law => laws::law(request, solver),
        Question::Proof => laws::proof(request, solver),
        Question::Check { claim } => laws::check(request, claim, solver),
        Question::Program { task, language } => laws::program(request, task, language.language(), solver),
        Question::Judge { task, input } => laws::judge(request, task, input, solver),
        Question::Quotient { upto } => {
            let quotient = solver.quotient(request.played(&request.position), upto.map(Into::into))?;
            Ok(Response::Quotient { quotient: Box::new(quotient) })
        }
        Question::Solve => play::solve(request, solver),
        Question::Options => play::begin(request, solver),
        Question::Turn { text } => play::turn(request, text, solver),
        Question::Best => play::best(request, solver),
        Question::Explain { topic } => {
            let blocks = Topic::find(topic, &Rules::default(), request.lang)?.blocks();
            Ok(Response::Explain { topics: Topic::all(request.lang), blocks })
        }
    }
}
