//! A file that has one writer at a time, while anyone may read it.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

/// Opens a file to read and write, and makes it if it is missing. `None` if another writer holds it.
///
/// It is never opened to append, because Windows lets no such handle set the file's length.
pub(crate) fn open(path: &Path) -> io::Result<Option<File>> {
    hold(OpenOptions::new().read(true).write(true).create(true).truncate(false), path)
}

#[cfg(not(windows))]
fn hold(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    let file = options.open(path)?;
    let is_taken = matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    Ok((!is_taken).then_some(file))
}

/// A lock would shut out readers too. Sharing only the right to read also keeps the file from being replaced.
#[cfg(windows)]
fn hold(options: &mut OpenOptions, path: &Path) -> io::Result<Option<File>> {
    use std::os::windows::fs::OpenOptionsExt;

    const FILE_SHARE_READ: u32 = 1;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    match options.share_mode(FILE_SHARE_READ).open(path) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_SHARING_VIOLATION) => Ok(None),
        opened => opened.map(Some),
    }
}

/// Moves the closed file `new` to `path`, which `held` was opened from, and lets go of that.
pub(crate) fn replace(held: File, path: &Path, new: &Path) -> io::Result<()> {
    // Windows replaces no open file. If another writer takes it first, the move fails, and leaves that writer its file.
    if cfg!(windows) {
        drop(held);
    }
    std::fs::rename(new, path)
}
