//! The workbench's server, without a browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::common::command::Folder;

const ENDLESS: &str = "game slow(n):\n    slow(n - 1) for 1 <= k <= 1e12 if is_prime(k) and k < 0";

struct Server {
    child: Child,
    address: String,
    folder: Folder,
}

impl Server {
    fn start(flags: &str) -> Server {
        let folder = Folder::with("private.game", "game private(n):\n    private(n - 1)\n");
        let mut child = folder.command(&format!("serve --port 0 --json {flags}")).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = serde_json::from_str::<Value>(&line).unwrap()["url"].as_str().unwrap().to_owned();
        Server { child, address: url.trim_start_matches("http://").trim_end_matches('/').to_owned(), folder }
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let request =
            format!("{start} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        // A request that is too long is refused before its end.
        let _ = stream.write_all(request.as_bytes());
        stream
    }

    fn host(&self) -> String {
        format!("Host: {}\r\n", self.address)
    }

    fn post(&self, question: &str, body: &Value) -> TcpStream {
        self.send(
            &format!("POST /api/{question}"),
            &(self.host() + "Content-Type: application/json\r\n"),
            &body.to_string(),
        )
    }

    fn ask(&self, question: &str, body: Value) -> Value {
        serde_json::from_str(&reply(self.post(question, &body)).1).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).unwrap();
    }
}

fn reply(mut stream: TcpStream) -> (u16, String) {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    assert!(head.contains("content-security-policy: default-src 'self'"), "{head}");
    (head[9..12].parse().unwrap(), body.to_owned())
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start("");
    assert!(server.address.starts_with("127.0.0.1:"));
    let status = |start: &str, headers: &str| reply(server.send(start, headers, "{}")).0;
    let (own, as_json) = (server.host(), "Content-Type: application/json\r\n");
    assert_eq!(status("GET /", &own), 200);
    assert_eq!(status("GET /", "Host: localhost:9000\r\n"), 200);
    for host in
        ["", "Host: example.test\r\n", "Host: localhost.example.test\r\n", "Host: localhost:80@example.test\r\n"]
    {
        assert_eq!(status("GET /", host), 403, "{host}");
    }
    assert_eq!(status("POST /api/law", &format!("{own}{as_json}Origin: http://{}\r\n", server.address)), 200);
    for origin in ["null", "http://example.test", "http://127.0.0.1:1"] {
        assert_eq!(status("POST /api/law", &format!("{own}{as_json}Origin: {origin}\r\n")), 403, "{origin}");
    }
    assert_eq!(status("POST /api/law", &format!("{own}Content-Type: text/plain\r\n")), 415);
    for path in ["/private.game", "/../private.game", "//private.game"] {
        assert_eq!(status(&format!("GET {path}"), &own), 404, "{path}");
    }
    let port = server.address.rsplit(':').next().unwrap();
    server.folder.run(&format!("serve --port {port}")).fails(2, "--port chooses another");
}

#[test]
fn rule_files_are_read_once_and_only_fill_the_editor() {
    let server = Server::start("-r private.game");
    std::fs::remove_file(server.folder.path("private.game")).unwrap();
    assert!(reply(server.send("GET /api/start", &server.host(), "")).1.contains("game private(n)"));
    assert_eq!(server.ask("solve", json!({ "position": "nim(1, 2)" }))["symbol"], "3");
    assert_eq!(server.ask("solve", json!({ "position": "private(1)" }))["error"]["message"], "unknown game `private`");
}

#[test]
fn an_error_has_its_place_in_characters() {
    let error = &Server::start("").ask("table", json!({ "rules": "game 堆(n):\n    堆(m)", "upto": 3 }))["error"];
    assert_eq!(error["place"], json!({ "source": "rules", "start": [2, 7], "end": [2, 8] }));
}

#[test]
fn a_request_is_held_to_its_limits() {
    let server = Server::start("--timeout 1 --memory 64M");
    let cause = |question, body| server.ask(question, body)["error"]["message"].as_str().unwrap().to_owned();
    assert!(cause("solve", json!({ "rules": "#".repeat(270_000) })).contains("256 KiB"));
    assert!(cause("solve", json!([])).contains("JSON object"));
    assert!(cause("guess", json!({})).contains("bad request"));
    assert!(cause("solve", json!({ "rules": ENDLESS, "position": "slow(9)" })).contains("time limit of 1 s"));
    assert!(cause("solve", json!({ "position": "nim([0 for 1 <= i <= 1e8])" })).contains("limit"));
}

#[test]
fn a_table_is_cut_to_what_the_page_can_draw() {
    let table = Server::start("--timeout 0").ask("table", json!({ "position": "nim(a, b)", "upto": 4_000_000 }));
    assert_eq!(table["axes"][1]["length"], 512);
}

#[cfg(target_os = "linux")]
#[test]
fn an_endless_question_holds_up_no_other_and_ends_with_its_page() {
    let server = Server::start("--timeout 0");
    let wait_for_workers = |count: usize| {
        let own = server.child.id().to_string();
        let is_worker = |stat: &String| {
            stat.rsplit(") ").next().is_some_and(|rest| !rest.starts_with('Z') && rest.split(' ').nth(1) == Some(&own))
        };
        let workers = || {
            std::fs::read_dir("/proc")
                .unwrap()
                .filter_map(|entry| std::fs::read_to_string(entry.ok()?.path().join("stat")).ok())
                .filter(is_worker)
                .count()
        };
        assert!((0..6000).any(|_| workers() == count || {
            std::thread::sleep(std::time::Duration::from_millis(10));
            false
        }));
    };
    let endless = || server.post("solve", &json!({ "rules": ENDLESS, "position": "slow(9)" }));
    let oldest = endless();
    wait_for_workers(1);
    let others: Vec<TcpStream> = (1..12).map(|_| endless()).collect();
    wait_for_workers(12);
    assert_eq!(server.ask("solve", json!({ "position": "nim(1, 2)" }))["symbol"], "3");
    assert!(reply(oldest).1.contains("gave way to newer questions"));
    drop(others);
    wait_for_workers(0);
}
