//! A process with all those that it starts: a process group on Unix, and a job on Windows.

#[cfg(unix)]
pub use self::group::Processes;
#[cfg(windows)]
pub use self::job::Processes;

use std::process::{ChildStderr, ChildStdin, ChildStdout};

pub type Pipes = (Option<ChildStdin>, Option<ChildStdout>, Option<ChildStderr>);

#[cfg(unix)]
mod group {
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, ExitStatus};

    use nix::sys::signal::{SIGKILL, killpg};
    use nix::unistd::Pid;

    pub struct Processes(Child);

    impl Processes {
        pub fn start(mut command: Command) -> io::Result<(Processes, super::Pipes)> {
            let mut first = command.process_group(0).spawn()?;
            let pipes = (first.stdin.take(), first.stdout.take(), first.stderr.take());
            Ok((Processes(first), pipes))
        }

        /// How the first process ended, if it has.
        pub fn ending(&mut self) -> io::Result<Option<ExitStatus>> {
            self.0.try_wait()
        }

        /// Any of them may be over already.
        pub fn stop(mut self) {
            let _ = killpg(Pid::from_raw(self.0.id() as i32), SIGKILL);
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
}

#[cfg(windows)]
mod job {
    use std::io;
    use std::process::{Command, ExitStatus};

    use process_wrap::std::{ChildWrapper, CommandWrap, JobObject};

    pub struct Processes(Box<dyn ChildWrapper>);

    impl Processes {
        pub fn start(command: Command) -> io::Result<(Processes, super::Pipes)> {
            let mut job = CommandWrap::from(command).wrap(JobObject).spawn()?;
            let pipes = (job.stdin().take(), job.stdout().take(), job.stderr().take());
            Ok((Processes(job), pipes))
        }

        /// How the first process ended, if it has. The job itself would wait for the last.
        pub fn ending(&mut self) -> io::Result<Option<ExitStatus>> {
            self.0.inner_mut().try_wait()
        }

        /// Any of them may be over already.
        pub fn stop(mut self) {
            let _ = self.0.kill();
        }
    }
}
