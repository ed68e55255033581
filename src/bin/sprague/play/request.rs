//! What a typed line asks for, in English or in Chinese, whatever the language of the output.

use unicode_normalization::UnicodeNormalization;

pub enum Request {
    Nothing,
    Help,
    Hint,
    Undo,
    Quit,
    /// With the text of how many, which may be empty.
    Moves(String),
    /// A move by the text of its number in the list.
    Listed(String),
    /// A move for the solver to read.
    Written,
}

impl Request {
    pub fn read(line: &str) -> Request {
        // An input method for Chinese gives full-width digits, signs and spaces.
        let line = line.nfkc().collect::<String>().to_lowercase();
        let (word, rest) = line.split_once(' ').unwrap_or((&line, ""));
        match (word, rest.trim()) {
            ("", _) => Request::Nothing,
            ("help" | "?" | "帮助", "") => Request::Help,
            ("hint" | "提示", "") => Request::Hint,
            ("undo" | "悔棋" | "撤销", "") => Request::Undo,
            ("quit" | "exit" | "q" | "退出", "") => Request::Quit,
            ("moves" | "走法", most) => Request::Moves(most.to_owned()),
            (_, "") if let Some(most) = word.strip_prefix("走法") => Request::Moves(most.to_owned()),
            _ if let Some(number) = line.strip_prefix('#') => Request::Listed(number.to_owned()),
            _ => Request::Written,
        }
    }
}
