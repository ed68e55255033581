//! Writing a result to a file.

use std::fs::File;
use std::io::Write;
use std::path::{Component, Path, Prefix};

use sprague::Error;

use crate::words::GeneralText;

/// The file is replaced only by the whole content.
pub fn replace(path: &Path, content: &[u8]) -> sprague::Result<()> {
    let mut unfinished = path.as_os_str().to_owned();
    unfinished.push(format!(".{}.part", std::process::id()));
    let is_special = path.metadata().is_ok_and(|metadata| !metadata.is_file()) || path.is_symlink();
    let written = match is_special {
        _ if is_windows_device(path) => {
            File::options().write(true).open(path).and_then(|mut device| device.write_all(content))
        }
        true => std::fs::write(path, content),
        false => std::fs::write(&unfinished, content).and_then(|()| std::fs::rename(&unfinished, path)),
    };
    written.map_err(|error| {
        // It may never have been made.
        let _ = std::fs::remove_file(&unfinished);
        Error::input(GeneralText::UnwritableFile { file: &path.display(), cause: &GeneralText::of_system(&error) })
    })
}

/// Such as NUL or CON, which has no metadata and no length to cut. Its full path gives it away.
fn is_windows_device(path: &Path) -> bool {
    let is_device =
        |start: Component| matches!(start, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    std::path::absolute(path).is_ok_and(|full| full.components().any(is_device))
}
