//! Surveys and their files.

use super::Message;

super::catalogue! {
    SurveyText {
        // The question.
        UnknownQuestion => "a survey asks for `period`, `law`, `summary`, `solve` or `quotient`"
            | "普查的问题只能是 `period`、`law`、`summary`、`solve` 或 `quotient`",
        QuotientWithAxes => "a quotient is of a position with one free variable that is no parameter, or with none"
            | "求反常商时，局面除参数外至多只能有一个自由变量",
        SolveWithAxis => "a game to solve has no free variable: give each one its values"
            | "要求解的游戏不能有自由变量：请给每个变量指定取值",
        PeriodNeedsOneAxis => "a period is looked for along exactly one free variable"
            | "找周期时必须恰好有一个自由变量",
        NeedsAxis => "this question needs a free variable that is no parameter" | "这个问题需要一个不是参数的自由变量",
        TakesNoUpto => "only a period or a summary takes `upto`" | "只有求周期或汇总时才能给出 `upto`",
        NeedsUpto => "a period or a summary needs `upto`" | "求周期或汇总时需要 `upto`",
        NegativeUpto => "`upto` must be at least 0" | "`upto` 至少为 0",

        // The family.
        BadPattern => "a pattern of codes is written like `0.xyz` or `4.1?`" | "代码的模式写法如 `0.xyz` 或 `4.1?`",
        ParameterWithoutValue { name: String } => "the parameter `{name}` is given no value"
            | "参数 `{name}` 没有给出取值",
        ParameterTwice { name: String } => "the parameter `{name}` is given twice" | "参数 `{name}` 给出了两次",
        UnusedParameter { name: String } => "the position has no variable `{name}`" | "局面中没有变量 `{name}`",
        TooManyGames { most: usize } => "a survey has at most {most} games" | "一次普查最多只能有 {most} 个游戏",
        SplitFamily => "split the family" | "请把这族游戏拆开",
        WhileListing => "while listing the games of the family" | "发生在列出这族游戏时",
        NoSuchGame { index: usize } => "the survey has no game {index}" | "这次普查没有编号为 {index} 的游戏",
        LineOfOtherGame { index: usize } => "that line is not the answer to game {index} of this survey"
            | "那一行不是这次普查中编号为 {index} 的游戏的答案",

        // The file.
        NotPlainFile { file: String } => "{file} is not a plain file" | "{file} 不是普通文件",
        InUse { file: String } => "{file} is in use by another survey" | "{file} 正被另一次普查使用",
        OtherFormat { file: String, found: u64, known: u64 } =>
            "{file} has format version {found}, and this program reads version {known}"
            | "{file} 的格式版本是 {found}，而本程序读取的是版本 {known}",
        OtherSurvey { file: String } => "{file} is from a survey with another question, `upto` or rule"
            | "{file} 来自问题、`upto` 或规则不同的另一次普查",
        ForeignLine { file: String, number: usize } => "{file} has a line that is not from a survey: line {number}"
            | "{file} 中有一行不是普查的结果：第 {number} 行",
        GiveAnotherFile => "it is left as it is; give another file" | "该文件未被改动；请换一个文件",
        Unusable { file: String, cause: Message } => "cannot use {file}: {cause}" | "无法使用 {file}：{cause}",
        Unwritable { file: String, cause: Message } => "cannot write {file}: {cause}" | "无法写入 {file}：{cause}",
        GoesOnFromThere => "it still holds the lines so far, and the same survey goes on from there"
            | "它仍保存着已有的各行，再次运行同一普查会从那里继续",
    }
}
