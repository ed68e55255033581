//! The files of the page in `web/`, which are part of the program.

use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};

use super::Refusal;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/web/", $name)))),*]
    };
}

static FILES: &[(&str, &str)] = embedded![
    "index.html",
    "icon.svg",
    "style.css",
    "address.js",
    "api.js",
    "app.js",
    "board.js",
    "cell.js",
    "check.js",
    "commands.js",
    "dom.js",
    "editor.js",
    "following.js",
    "gallery.js",
    "heaps.js",
    "host.js",
    "indenting.js",
    "law.js",
    "learn.js",
    "legend.js",
    "lists.js",
    "map.js",
    "moves.js",
    "paint.js",
    "parts.js",
    "play.js",
    "position.js",
    "program.js",
    "questions.js",
    "quotient.js",
    "storage.js",
    "table.js",
    "tokens.js",
    "words.js",
];

pub async fn serve(uri: Uri) -> Response {
    let wanted = uri.path().strip_prefix('/').filter(|name| !name.is_empty()).unwrap_or("index.html");
    let Some((name, content)) = FILES.iter().find(|file| file.0 == wanted) else {
        return Refusal::NoSuchPage.into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], *content).into_response()
}
