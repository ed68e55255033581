//! Running the `sprague` binary in a scratch folder.

use std::env::{self, consts::EXE_SUFFIX};
use std::path::{Path, PathBuf};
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

    /// With fixtures/contestant.cpp compiled. Where no compiler runs, as under Wine, a variable names the program.
    pub fn with_contestant() -> Folder {
        let folder = Folder::with("contestant.cpp", include_str!("../fixtures/contestant.cpp"));
        let program = folder.path(&format!("contestant{EXE_SUFFIX}"));
        if let Some(compiled) = env::var_os("SPRAGUE_TEST_CONTESTANT") {
            std::fs::copy(compiled, program).unwrap();
        } else {
            let compiled = Command::new("g++").arg(folder.path("contestant.cpp")).arg("-o").arg(program).status();
            assert!(compiled.unwrap().success());
        }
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

    /// A line for sh, or on Windows for cmd.exe.
    pub fn shell_command(&self, line: &str) -> Command {
        let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
        #[cfg(windows)]
        std::os::windows::process::CommandExt::raw_arg(shell.arg("/c"), line);
        #[cfg(not(windows))]
        shell.args(["-c", line]);
        shell.env("PATH", search_path()).env_remove("SPRAGUE_LANG").current_dir(&self.0);
        shell
    }

    pub fn shell(&self, line: &str) -> Output {
        assert_cmd::Command::from_std(self.shell_command(line))
            .timeout(Duration::from_secs(120))
            .output()
            .unwrap()
            .into()
    }
}

/// A `PATH` on which `sprague` is the binary under test.
#[cfg(feature = "cli")]
pub fn search_path() -> std::ffi::OsString {
    let own = std::path::absolute(Path::new(BINARY).parent().unwrap()).unwrap();
    env::join_paths([own].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap()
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
