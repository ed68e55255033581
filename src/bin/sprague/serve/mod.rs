//! `sprague serve`: the workbench. This process only hands out the page and passes questions on to workers.

mod assets;
mod guard;
mod refusal;
mod worker;
mod workers;

use std::io::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::body::{Body, to_bytes};
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Router, middleware};
use clap::Args;
use serde_json::{Value, json};
use sprague::{Budget, Error, Tongue};
use tokio::net::TcpListener;
use tokio::time::{sleep, timeout};

use self::refusal::Refusal;
use self::workers::Workers;
use crate::session::{Outcome, Session};
use crate::words::{self, GeneralText};

const LARGEST_REQUEST: usize = 256 << 10;
const TIME_TO_SEND: Duration = Duration::from_secs(10);

#[derive(Args)]
#[command(after_help = "Examples:
  sprague serve
  sprague serve -r my.game --port 8000

Each question from the page gets 15 s and 512 MiB, unless --timeout and --memory say otherwise.")]
pub struct Options {
    /// The port on 127.0.0.1; 0 for any that is free
    #[arg(long, default_value_t = 7447)]
    port: u16,
    /// Answer one question from standard input
    #[arg(long, hide = true)]
    worker: bool,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    if options.worker {
        // Each request names its own language.
        session.budget = session.budget.clone().with_tongue(Tongue::English);
        return worker::run(session);
    }
    let files = session.rule_files()?;
    let rules: Vec<&str> = files.iter().map(|file| file.text()).collect();
    let start = json!({ "rules": (!rules.is_empty()).then(|| rules.join("\n")) }).to_string();
    let routes = Router::new()
        .route("/api/start", get(|| async { as_json(StatusCode::OK, start) }))
        .route("/api/{question}", post(ask))
        .fallback(get(assets::serve))
        .layer(middleware::from_fn(guard::check))
        .with_state(Arc::new(Workers::new(&session.common)?));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(listen(SocketAddr::from((Ipv4Addr::LOCALHOST, options.port)), routes, session))
}

async fn listen(address: SocketAddr, routes: Router, session: &mut Session) -> Outcome {
    let refused =
        |cause| Error::input(GeneralText::CannotListen { address: &address, cause: &GeneralText::of_system(&cause) });
    let listener = TcpListener::bind(address).await.map_err(refused)?;
    let url = format!("http://{}/", listener.local_addr()?);
    if session.common.json {
        session.print_json(&json!({ "url": url }))?;
    } else {
        let page = if words::tongue() == Tongue::Chinese { url + "#lang=zh" } else { url };
        writeln!(session.out, "{}", GeneralText::Serving { url: &page })?;
    }
    session.out.flush()?;
    // Without this, the end of an answer can wait for the acknowledgement of its start.
    let listener = axum::serve::ListenerExt::tap_io(listener, |connection| _ = connection.set_nodelay(true));
    tokio::select! {
        served = axum::serve(listener, routes) => Ok(served?),
        () = interrupted(&session.budget) => Ok(()),
    }
}

async fn interrupted(budget: &Budget) {
    while budget.check_cancelled().is_ok() {
        sleep(Duration::from_millis(100)).await;
    }
}

fn as_json(status: StatusCode, body: impl Into<Body>) -> Response {
    (status, [(header::CONTENT_TYPE, "application/json")], body.into()).into_response()
}

/// If the page moves on, it closes the connection; that drops this future, which ends the worker.
async fn ask(
    State(workers): State<Arc<Workers>>,
    Path(question): Path<String>,
    body: Body,
) -> Result<Response, Refusal> {
    let sent = timeout(TIME_TO_SEND, to_bytes(body, LARGEST_REQUEST)).await.or(Err(Refusal::SentTooSlowly))?;
    let body = sent.or(Err(Refusal::TooLarge { most_bytes: LARGEST_REQUEST }))?;
    let Ok(Value::Object(mut request)) = serde_json::from_slice(&body) else { return Err(Refusal::NotAnObject) };
    request.insert("question".to_owned(), question.into());
    Ok(as_json(StatusCode::OK, workers.ask(&Value::Object(request)).await?))
}
