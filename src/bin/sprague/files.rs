//! Writing a result to a file.

use std::path::{Component, Path, Prefix};

use sprague::Error;

use crate::words::GeneralText;

/// The file is replaced only by the whole content.
pub fn replace(path: &Path, content: &[u8]) -> sprague::Result<()> {
    let mut unfinished = path.as_os_str().to_owned();
    unfinished.push(format!(".{}.part", std::process::id()));
    let written = match is_special(path) {
        true => std::fs::write(path, content),
        false => std::fs::write(&unfinished, content).and_then(|()| std::fs::rename(&unfinished, path)),
    };
    written.map_err(|error| {
        // It may never have been made.
        let _ = std::fs::remove_file(&unfinished);
        Error::input(GeneralText::UnwritableFile { file: &path.display(), cause: &GeneralText::of_system(&error) })
    })
}

/// Whether the path is a link, a pipe or a device, which must be written to and not replaced.
fn is_special(path: &Path) -> bool {
    // A device of Windows, such as NUL or CON, has no metadata. Its full path gives it away.
    let is_device =
        |start: Component| matches!(start, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    path.is_symlink()
        || std::path::absolute(path).is_ok_and(|full| full.components().any(is_device))
        || path.metadata().is_ok_and(|metadata| !metadata.is_file())
}
