//! What many commands say: remarks, bases, progress, and faults of flags and files.

use std::io::{self, ErrorKind};

use sprague::{Basis, Tongue};

super::catalogue! {
    GeneralText {
        // Punctuation.
        Comma => ", " | "、",
        Heading { title } => "{title}:" | "{title}：",
        Titled { title, text } => "{title}: {text}" | "{title}：{text}",
        Aside { text } => "  ({text})" | "  （{text}）",
        Nothing => "none" | "无",

        // Remarks.
        Error { text } => "error: {text}" | "错误：{text}",
        Warning { text } => "warning: {text}" | "警告：{text}",
        Note { text } => "note: {text}" | "说明：{text}",
        Method { reason } => "method: {reason}" | "方法：{reason}",
        CutShort => "The time limit cut the search short. This is what it had found by then."
            | "搜索因超时而中止，给出的是到那时为止的结果。",
        IdleCheckpoint => "the checkpoint was not used, because this needed no table that can be saved"
            | "没有用到检查点，因为这次计算不需要可保存的表格",
        UnknownLanguage { value } => "SPRAGUE_LANG is `{value}`, and the languages are `en` and `zh`"
            | "SPRAGUE_LANG 的值是 `{value}`，而可选的语言只有 `en` 和 `zh`",

        // Bases.
        Computed => "computed" | "已算出",
        Proved => "proved" | "已证明",
        Conjectured => "conjectured" | "猜想",
        Basis { basis } => "Basis: {basis}" | "依据：{basis}",
        BasisWithReason { basis, reason } => "Basis: {basis}; {reason}" | "依据：{basis}；{reason}",

        // Progress.
        Working => "working" | "正在计算",
        Done { done, unit } => "{done} {unit}" | "已完成 {done} {unit}",
        DoneOfTotal { done, total, unit } => "{done} of {total} {unit}" | "已完成 {done} / {total} {unit}",

        // Input and output.
        StandardInput => "standard input" | "标准输入",
        KeyboardOnUnix => "reading from the keyboard; end with Ctrl-D on a line of its own"
            | "正在从键盘读入；另起一行按 Ctrl-D 结束",
        KeyboardOnWindows => "reading from the keyboard; end with Ctrl-Z on a line of its own, then Enter"
            | "正在从键盘读入；另起一行按 Ctrl-Z，再按回车结束",
        UnreadableInput { cause } => "cannot read standard input: {cause}" | "无法读取标准输入：{cause}",
        UnwritableFile { file, cause } => "cannot write {file}: {cause}" | "无法写入 {file}：{cause}",
        UnwritableOutput { cause } => "cannot write the output: {cause}" | "无法写入输出：{cause}",

        // Values of flags.
        ExpectedWholeNumber => "expected a whole number" | "应为非负整数",
        ExpectedNumberOrAll => "expected a number or `all`" | "应为非负整数或 `all`",
        ExpectedSeconds => "expected a number of seconds" | "应为秒数",
        ExpectedSize => "expected a size such as 512M or 16G" | "应为 512M、16G 这样的大小",
        RangeWithoutAxis { range } => "`--range {range}` names no axis: write it like `--range n=1..100`"
            | "`--range {range}` 没有指明是哪个变量：请写成 `--range n=1..100` 这样",

        // `games` and `explain`.
        UnknownGame { name, known } => "unknown game `{name}`; the games are {known}"
            | "没有名为 `{name}` 的游戏；现有的游戏是 {known}",
        AlsoCalled { names } => "Also called: {names}" | "别名：{names}",
        Theorem { theorem } => "Theorem: {theorem}" | "定理：{theorem}",
        Ideas => "Ideas" | "概念与定理",
        Games => "Games" | "游戏",
        HowToExplain => "`sprague explain NAME` shows one." | "用 `sprague explain 名称 --lang zh` 查看。",

        // `serve`.
        Serving { url } => "The workbench is at {url} (Ctrl-C stops it)" | "工作台的地址是 {url} （按 Ctrl-C 停止）",
        CannotListen { address, cause } => "cannot listen on {address}: {cause}; --port chooses another port"
            | "无法监听 {address}：{cause}；可以用 --port 换一个端口",
    }
}

impl GeneralText<'_> {
    pub fn of_basis(basis: Basis) -> GeneralText<'static> {
        match basis {
            Basis::Computed => GeneralText::Computed,
            Basis::Proved => GeneralText::Proved,
            _ => GeneralText::Conjectured,
        }
    }

    /// The system's own words, or in Chinese those for its kind of error.
    pub fn of_system(error: &io::Error) -> String {
        let chinese = match error.kind() {
            ErrorKind::NotFound => Some("文件或目录不存在"),
            ErrorKind::PermissionDenied => Some("没有权限"),
            ErrorKind::AlreadyExists => Some("已有同名文件"),
            ErrorKind::IsADirectory => Some("它是一个目录"),
            ErrorKind::NotADirectory => Some("路径中有一段不是目录"),
            ErrorKind::ReadOnlyFilesystem => Some("文件系统是只读的"),
            ErrorKind::StorageFull => Some("磁盘空间不足"),
            ErrorKind::AddrInUse => Some("端口已被占用"),
            _ => None,
        };
        chinese.filter(|_| super::tongue() == Tongue::Chinese).map_or_else(|| error.to_string(), str::to_owned)
    }
}
