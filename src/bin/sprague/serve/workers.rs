//! A process for each question, so that it has its own memory limit and can be ended at any moment.

use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;
use std::process::Stdio;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use sprague::Workbench;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::process::Command;
use tokio::sync::oneshot;

use super::Refusal;
use crate::arguments::Common;

/// A page has up to seven questions open, so this leaves room for a second tab.
const MOST_WORKERS: usize = 12;
/// A worker that knows its time limit gets this long to say where it was.
const GRACE: Duration = Duration::from_secs(1);
const LARGEST_ANSWER: u64 = 32 << 20;

pub struct Workers {
    program: PathBuf,
    time: Duration,
    /// Oldest first. Dropping one ends its worker.
    running: Mutex<VecDeque<oneshot::Sender<()>>>,
}

impl Workers {
    pub fn new(common: &Common) -> io::Result<Workers> {
        // This name stays good when a new version is installed over the running one.
        let own = PathBuf::from("/proc/self/exe");
        let time = match common.timeout {
            None => Workbench::TIME_LIMIT,
            Some(Duration::ZERO) => Duration::MAX,
            Some(time) => time,
        };
        Ok(Workers {
            program: if cfg!(unix) && own.exists() { own } else { std::env::current_exe()? },
            time,
            running: Mutex::default(),
        })
    }

    /// A new question never waits: if there is no room, the oldest one gives way.
    fn admit(&self) -> oneshot::Receiver<()> {
        let (sender, evicted) = oneshot::channel();
        let mut running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|worker| !worker.is_closed());
        running.push_back(sender);
        if running.len() > MOST_WORKERS {
            running.pop_front();
        }
        evicted
    }

    pub async fn ask(&self, request: &serde_json::Value) -> Result<Vec<u8>, Refusal> {
        tokio::select! {
            answer = self.answer(request) => answer,
            _ = self.admit() => Err(Refusal::GaveWay { most_workers: MOST_WORKERS }),
            () = tokio::time::sleep(self.time.saturating_add(GRACE)) => Err(Refusal::OutOfTime { limit: self.time }),
        }
    }

    async fn answer(&self, request: &serde_json::Value) -> Result<Vec<u8>, Refusal> {
        let mut command = Command::new(&self.program);
        command.args(crate::shell::arguments().into_iter().skip(1).filter(|argument| argument != "--")).arg("--worker");
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true).spawn()?;
        let (mut input, output) =
            child.stdin.take().zip(child.stdout.take()).ok_or(io::Error::from(io::ErrorKind::BrokenPipe))?;
        input.write_all(format!("{request}\n").as_bytes()).await?;
        let mut answer = Vec::new();
        output.take(LARGEST_ANSWER).read_to_end(&mut answer).await?;
        match answer.last() {
            Some(b'\n') => Ok(answer),
            _ if answer.len() as u64 == LARGEST_ANSWER => Err(Refusal::AnswerTooLong),
            _ => Err(io::Error::other(child.wait().await?.to_string()).into()),
        }
    }
}
