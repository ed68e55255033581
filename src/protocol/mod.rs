//! What the workbench's page asks, and what it is told. How a request travels is up to the caller.

mod answering;
mod boards;
mod cell;
mod laws;
mod play;
mod request;
mod response;
mod tables;

use std::time::Duration;

use self::request::{Question, Request};
use self::response::{Failure, Response};
use crate::base::message::{ProtocolText, TitleText};
use crate::base::{Budget, Error, ErrorKind, Face, Message, Result, Source};
use crate::{Rules, Solver};

/// The search stops in time to leave as much again for the check of what it has found.
const TIME_FOR_A_QUOTIENT: Duration = Duration::from_secs(8);

/// The solver behind the workbench's page: a request in JSON goes in, and a response in JSON comes out.
///
/// It is for whoever hosts the page in `web/`, as `sprague serve` does. A request names its `question` and brings its
/// own `rules`; the other fields belong to the page. A failure is a response too, whose `error` is an [`Error`] worded
/// for [`Face::Page`].
///
/// ```
/// use sprague::{Budget, Workbench};
///
/// let mut workbench = Workbench::new(Budget::default());
/// let response = workbench.respond(r#"{"question": "table", "position": "bash(n, 2)", "upto": 4}"#);
/// assert!(response.contains(r#""cells":[0,1,2,0,1]"#));
/// assert!(workbench.respond("{}").starts_with(r#"{"error":"#));
/// ```
#[derive(Debug)]
pub struct Workbench {
    budget: Budget,
    is_strict: bool,
}

impl Workbench {
    /// How long the page should wait, unless the budget has a timeout of its own. Most questions then stop by
    /// themselves. One that asks the solver several things may take longer, and is the caller's to end.
    pub const TIME_LIMIT: Duration = Duration::from_secs(15);

    /// Each request gets the limits of this budget.
    pub fn new(budget: Budget) -> Workbench {
        Workbench { budget, is_strict: false }
    }

    /// As [`Solver::with_proofs_only`].
    pub fn with_proofs_only(self, is_strict: bool) -> Workbench {
        Workbench { is_strict, ..self }
    }

    /// The response, on one line.
    pub fn respond(&mut self, request: &str) -> String {
        let request: Request = match serde_json::from_str(request) {
            Ok(request) => request,
            Err(cause) => return failed(Error::invalid(ProtocolText::BadRequest { cause: quoted(&cause) })),
        };
        let response = self.answer(&request).and_then(|response| {
            serde_json::to_string(&response)
                .map_err(|cause| Error::invalid(ProtocolText::Unwritable { cause: quoted(&cause) }))
        });
        response.unwrap_or_else(|error| failed(error.in_tongue(request.lang)))
    }

    fn answer(&self, request: &Request) -> Result<Response> {
        let time = match request.question {
            Question::Quotient { .. } => TIME_FOR_A_QUOTIENT,
            _ => Workbench::TIME_LIMIT,
        };
        let budget = self.budget.clone().by_default_within(time).with_face(Face::Page).with_tongue(request.lang);
        // The page knows by this title's English that an error belongs in its editor.
        let rules = Rules::load(&[Source::titled(TitleText::Rules, &request.rules)], &budget)?;
        let mut solver = Solver::new(rules).with_budget(budget).with_proofs_only(self.is_strict);
        answering::answer(request, &mut solver)
    }
}

fn failed(error: Error) -> String {
    let failure = Failure { is_limit: error.kind() != ErrorKind::Input, error: error.worded_for(Face::Page) };
    serde_json::json!({ "error": failure }).to_string()
}

fn quoted(cause: &serde_json::Error) -> Message {
    Message::Verbatim(cause.to_string())
}
