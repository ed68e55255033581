//! Contest problems: `judge`, `stress`, and whole programs.

use std::process::ExitStatus;

use sprague::Tongue;

super::catalogue! {
    ProblemText {
        // Conjectures.
        AnswersRest => "these answers rest" | "这些答案",
        ProgramRests => "this program rests" | "这个程序",
        OnConjecture { what } => "{what} on a conjecture:" | "{what}依赖于一个未证明的猜想：",
        OnConjectureAndMore { what } => "{what} on a conjecture. All that was used:"
            | "{what}依赖于未证明的猜想。用到的全部依据如下：",

        // Stress tests.
        NoFaultInReach { runs } => "No fault on {runs} inputs, from tiny ones to what exact search reaches."
            | "{runs} 组输入全部通过，规模从极小一直到精确搜索能算出的上限。",
        NoFaultInLimits { runs } => "No fault on {runs} inputs, from tiny ones to the full limits."
            | "{runs} 组输入全部通过，规模从极小一直到题目数据范围的上限。",
        SmallestInput { fault } => "The smallest input found gives {fault}." | "在找到的最小输入上：{fault}。",
        Input => "Input:" | "输入：",
        Expected => "Expected:" | "正确答案：",
        Output => "Output:" | "程序输出：",
        StandardError => "Standard error:" | "标准错误：",
        MoreLines { count } => "... (--json gives all {count} lines)" | "……（共 {count} 行，可用 --json 查看全部）",

        // Bad input.
        Empty { name } => "{name} is empty" | "输入为空（{name}）",
        CannotRun { program, cause } => "cannot run `{program}`: {cause}" | "无法运行 `{program}`：{cause}",
        NeedsRuns => "--runs and --time-limit must be above 0" | "--runs 和 --time-limit 必须大于 0",
        OwnLimits => "--range and --where go with --input, as a built-in problem has its own limits"
            | "--range 和 --where 要与 --input 一起用，因为内置题目有自己的数据范围",
        Unknown { name, known } => "`{name}` is none of the built-in problems ({known}), and a position needs --input LAYOUT"
            | "`{name}` 不是内置题目（{known}）；如果它是局面，请用 --input 给出输入格式",
    }
}

impl ProblemText<'_> {
    /// How a program failed: in English, in the system's own words.
    pub fn of_status(status: ExitStatus) -> String {
        if super::tongue() != Tongue::Chinese {
            return status.to_string();
        }
        #[cfg(unix)]
        if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
            let name = nix::sys::signal::Signal::try_from(signal).map_or(signal.to_string(), |name| name.to_string());
            return format!("被信号 {name} 终止");
        }
        match status.code() {
            // The exceptions of Windows are known by their hexadecimal codes.
            Some(code @ ..0) => format!("退出码 {code:#X}"),
            Some(code) => format!("退出码 {code}"),
            None => status.to_string(),
        }
    }
}
