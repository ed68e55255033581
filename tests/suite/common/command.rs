//! Running the `sprague` binary in a scratch folder.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use tempfile::TempDir;

#[cfg(feature = "cli")]
pub const BINARY: &str = env!("CARGO_BIN_EXE_sprague");

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn with(name: &str, content: impl AsRef<[u8]>) -> Folder {
        let folder = Folder::new();
        std::fs::write(folder.path(name), content).unwrap();
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }
}

#[cfg(feature = "cli")]
impl Folder {
    /// `arguments` is split as a shell would split it.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(arguments).unwrap()).current_dir(&self.0);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        self.pipe(arguments, "")
    }

    pub fn pipe(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Output {
        let mut command = assert_cmd::Command::from_std(self.command(arguments));
        command.write_stdin(input).timeout(Duration::from_secs(120)).output().unwrap().into()
    }
}

#[cfg(feature = "cli")]
pub fn run(arguments: &str) -> Output {
    Folder::new().run(arguments)
}

#[cfg(feature = "cli")]
pub fn pipe(arguments: &str, input: impl Into<Vec<u8>>) -> Output {
    Folder::new().pipe(arguments, input)
}

impl From<std::process::Output> for Output {
    fn from(output: std::process::Output) -> Output {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Output {
    /// The standard output of a run that must have answered, with nothing to remark.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!((self.status, &*self.err), (Some(0), ""), "{}", self.out);
        self.out
    }

    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    pub fn fails(&self, status: i32, words: &str) {
        assert!(self.status == Some(status) && self.err.contains(words), "expected {status}, `{words}`: {self:?}");
    }
}
