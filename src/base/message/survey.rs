//! Surveys and their files.

use super::Message;

super::catalogue! {
    SurveyText {
        // The question.
        UnknownQuestion => "a survey asks for `period`, `law`, `summary`, `solve` or `quotient`",
        QuotientWithAxes => "a quotient is of a position with one free variable that is no parameter, or with none",
        SolveWithAxis => "a game to solve has no free variable: give each one its values",
        PeriodNeedsOneAxis => "a period is looked for along exactly one free variable",
        NeedsAxis => "this question needs a free variable that is no parameter",
        TakesNoUpto => "only a period or a summary takes `upto`",
        NeedsUpto => "a period or a summary needs `upto`",
        NegativeUpto => "`upto` must be at least 0",

        // The family.
        BadPattern => "a pattern of codes is written like `0.xyz` or `4.1?`",
        ParameterWithoutValue { name: String } => "the parameter `{name}` is given no value",
        ParameterTwice { name: String } => "the parameter `{name}` is given twice",
        UnusedParameter { name: String } => "the position has no variable `{name}`",
        TooManyGames { most: usize } => "a survey has at most {most} games",
        SplitFamily => "split the family",
        WhileListing => "while listing the games of the family",
        NoSuchGame { index: usize } => "the survey has no game {index}",
        LineOfOtherGame { index: usize } => "that line is not the answer to game {index} of this survey",

        // The file.
        NotPlainFile { file: String } => "{file} is not a plain file",
        InUse { file: String } => "{file} is in use by another survey",
        OtherFormat { file: String, found: u64, known: u64 } =>
            "{file} has format version {found}, and this program reads version {known}",
        OtherSurvey { file: String } => "{file} is from a survey with another question, `upto` or rule",
        ForeignLine { file: String, number: usize } => "{file} has a line that is not from a survey: line {number}",
        GiveAnotherFile => "it is left as it is; give another file",
        Unusable { file: String, cause: Message } => "cannot use {file}: {cause}",
        Unwritable { file: String, cause: Message } => "cannot write {file}: {cause}",
        GoesOnFromThere => "it still holds the lines so far, and the same survey goes on from there",
    }
}
