//! Faults of the operating system.

use std::{fmt, io};

use super::{Message, Tongue, Voice, Worded};

/// In English it has the system's own words. The common kinds have Chinese ones too.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct SystemFault {
    kind: io::ErrorKind,
    text: String,
}

impl From<&io::Error> for Message {
    fn from(cause: &io::Error) -> Message {
        Message::System(SystemFault { kind: cause.kind(), text: cause.to_string() })
    }
}

impl Worded for SystemFault {
    fn write(&self, voice: Voice, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match voice.tongue {
            Tongue::English => &self.text,
            Tongue::Chinese => match self.kind {
                io::ErrorKind::NotFound => "文件或目录不存在",
                io::ErrorKind::PermissionDenied => "没有权限",
                io::ErrorKind::IsADirectory => "它是一个目录",
                io::ErrorKind::NotADirectory => "路径中有一段不是目录",
                io::ErrorKind::ReadOnlyFilesystem => "文件系统是只读的",
                io::ErrorKind::StorageFull => "磁盘空间不足",
                _ => &self.text,
            },
        })
    }
}
