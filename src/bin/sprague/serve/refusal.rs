//! Why the server itself turns a request down.

use std::fmt;
use std::time::Duration;

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::as_json;

pub enum Refusal {
    ForeignHost,
    ForeignOrigin,
    NotJson,
    NoSuchPage,
    TooLarge { most_bytes: usize },
    SentTooSlowly,
    NotAnObject,
    GaveWay { most_workers: usize },
    OutOfTime { limit: Duration },
    AnswerTooLong,
    WorkerFailed(std::io::Error),
}

impl Refusal {
    fn status(&self) -> StatusCode {
        match self {
            Refusal::ForeignHost | Refusal::ForeignOrigin => StatusCode::FORBIDDEN,
            Refusal::NotJson => StatusCode::UNSUPPORTED_MEDIA_TYPE,
            Refusal::NoSuchPage => StatusCode::NOT_FOUND,
            Refusal::TooLarge { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            Refusal::SentTooSlowly => StatusCode::REQUEST_TIMEOUT,
            Refusal::NotAnObject => StatusCode::BAD_REQUEST,
            Refusal::GaveWay { .. } | Refusal::OutOfTime { .. } | Refusal::AnswerTooLong | Refusal::WorkerFailed(_) => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        }
    }

    /// For those that the page can meet, the name by which it has words for them in its own language.
    fn name(&self) -> Option<&'static str> {
        match self {
            Refusal::TooLarge { .. } | Refusal::AnswerTooLong => Some("tooLarge"),
            Refusal::GaveWay { .. } => Some("gaveWay"),
            Refusal::OutOfTime { .. } => Some("time"),
            Refusal::WorkerFailed(_) => Some("crashed"),
            Refusal::SentTooSlowly => Some("noServer"),
            _ => None,
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Refusal::ForeignHost => write!(out, "the workbench answers only as localhost or 127.0.0.1"),
            Refusal::ForeignOrigin => write!(out, "the workbench answers only its own page"),
            Refusal::NotJson => write!(out, "a request is application/json"),
            Refusal::NoSuchPage => write!(out, "there is no such page"),
            Refusal::TooLarge { most_bytes } => write!(out, "a request may hold {} KiB", most_bytes >> 10),
            Refusal::SentTooSlowly => write!(out, "the request did not arrive in time"),
            Refusal::NotAnObject => write!(out, "a request is a JSON object"),
            Refusal::GaveWay { most_workers } => {
                write!(out, "this gave way to newer questions: at most {most_workers} run at once")
            }
            Refusal::OutOfTime { limit } => write!(out, "no answer within the time limit of {} s", limit.as_secs_f64()),
            Refusal::AnswerTooLong => write!(out, "the solver gave no answer: it would be too long to show"),
            Refusal::WorkerFailed(cause) => write!(out, "the solver gave no answer: {cause}"),
        }
    }
}

impl From<std::io::Error> for Refusal {
    fn from(cause: std::io::Error) -> Refusal {
        Refusal::WorkerFailed(cause)
    }
}

/// In the form of the solver's own errors.
impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let mut error = json!({ "message": self.to_string(), "refusal": self.name() });
        if let Refusal::OutOfTime { limit } = self {
            error["seconds"] = limit.as_secs_f64().into();
        }
        as_json(self.status(), json!({ "error": error }).to_string())
    }
}
