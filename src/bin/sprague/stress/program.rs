//! One run of the user's program, under a time limit.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use sprague::{Budget, Ending, Error, Reply, Result};

use super::processes::Processes;
use crate::words::{GeneralText, ProblemText};

/// What is kept of standard error, and of output beyond twice the right length.
const SPARE_BYTES: usize = 1 << 16;
/// How long a pipe may stay open after the program has ended.
const GRACE: Duration = Duration::from_secs(1);

pub struct Program<'a> {
    /// It is not empty.
    pub command: &'a [OsString],
    pub time_limit: Duration,
}

/// The pipe is read to its end, so that the program never waits for it.
fn kept(pipe: Option<impl Read + Send + 'static>, most: usize) -> Receiver<String> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let (mut pipe, mut bytes) = (pipe?, Vec::new());
        pipe.by_ref().take(most as u64).read_to_end(&mut bytes).ok()?;
        sender.send(String::from_utf8_lossy(&bytes).into_owned()).ok()?;
        std::io::copy(&mut pipe, &mut std::io::sink()).ok()
    });
    receiver
}

impl Program<'_> {
    pub fn run(&self, input: &str, right_length: usize, budget: &Budget) -> Result<Reply> {
        let refusal = |error| {
            let (program, cause) = (&self.command[0].display(), &GeneralText::of_system(&error));
            Error::input(ProblemText::CannotRun { program, cause })
        };
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut processes, (stdin, stdout, stderr)) = Processes::start(command).map_err(refusal)?;
        let (input, started) = (input.to_owned(), Instant::now());
        // The program need not read all of it.
        thread::spawn(move || stdin?.write_all(input.as_bytes()).ok());
        let pipes = [kept(stdout, 2 * right_length + SPARE_BYTES), kept(stderr, SPARE_BYTES)];
        let ending = loop {
            match processes.ending() {
                Ok(None) if started.elapsed() < self.time_limit && budget.check_cancelled().is_ok() => {
                    thread::sleep((started.elapsed() / 8).clamp(Duration::from_micros(100), Duration::from_millis(20)));
                }
                ending => break ending,
            }
        };
        processes.stop();
        budget.check_cancelled()?;
        let ending = match ending.map_err(refusal)? {
            Some(status) if status.success() => Ending::Answered,
            Some(status) => Ending::Failed(ProblemText::of_status(status)),
            None => Ending::TooSlow(self.time_limit),
        };
        let [output, errors] = pipes.map(|pipe| pipe.recv_timeout(GRACE).unwrap_or_default());
        Ok(Reply { ending, output, errors })
    }
}
