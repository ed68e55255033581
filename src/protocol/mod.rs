//! What the workbench's page asks, and what it is told. How a request travels is up to the caller.

mod answering;
mod request;
mod response;
mod tables;

use std::time::Duration;

use self::request::Request;
use self::response::Response;
use crate::base::message::ProtocolText;
use crate::base::{Budget, Error, Face, Message, Result, Source};
use crate::{Rules, Solver};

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
    /// How long the page should wait, unless the budget has a timeout of its own. A table or a plot then stops by
    /// itself. Any other question is the caller's to end, since a search for a law would use all of a timeout.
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
        let response = self.answer(request).and_then(|response| {
            serde_json::to_string(&response)
                .map_err(|cause| Error::invalid(ProtocolText::Unwritable { cause: quoted(&cause) }))
        });
        response.unwrap_or_else(|error| serde_json::json!({ "error": error.worded_for(Face::Page) }).to_string())
    }

    fn answer(&self, request: &str) -> Result<Response> {
        let request: Request = serde_json::from_str(request)
            .map_err(|cause| Error::invalid(ProtocolText::BadRequest { cause: quoted(&cause) }))?;
        let mut budget = self.budget.clone().with_face(Face::Page).with_tongue(request.lang);
        if request.question.is_for_a_table() && !budget.is_open_ended() {
            budget = budget.with_timeout(Some(Workbench::TIME_LIMIT));
        }
        // The page knows by this name that an error belongs in its editor.
        let rules = Rules::load(&[Source::new("rules", request.rules.as_str())], &budget)?;
        let mut solver = Solver::new(rules).with_budget(budget).with_proofs_only(self.is_strict);
        answering::answer(&request, &mut solver)
    }
}

fn quoted(cause: &serde_json::Error) -> Message {
    Message::Verbatim(cause.to_string())
}
