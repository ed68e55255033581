//! What a worker does: read one request from the server, and print its response as a line of JSON.

use std::io::{self, Read, Write};

use sprague::Workbench;

use crate::session::{Outcome, Session};

/// Less than a command gets, since several workers run at once.
const MEMORY: usize = 512 << 20;

pub fn run(session: &mut Session) -> Outcome {
    let mut request = String::new();
    io::stdin().read_line(&mut request)?;
    // The pipe closes when the server ends, however it does.
    std::thread::Builder::new().spawn(|| {
        let _ = io::stdin().read(&mut [0]);
        std::process::exit(0);
    })?;
    let budget = session.budget.clone().with_memory(session.common.memory.unwrap_or(MEMORY));
    let mut workbench = Workbench::new(budget).with_proofs_only(session.common.proved);
    Ok(writeln!(session.out, "{}", workbench.respond(&request))?)
}
