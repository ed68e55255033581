//! Splitting a Windows command line by that system's rules, and at single quotes as a Unix shell would.
//!
//! This file uses nothing else of the command, so that the tests can include it on any system.

const BLANKS: [char; 2] = [' ', '\t'];

/// The program's name, then its arguments. After `--` comes another program's line, where single quotes are text.
pub fn split(line: &str) -> Vec<String> {
    let (name, mut rest) = program_name(line);
    let (mut words, mut is_ours) = (vec![name], true);
    loop {
        rest = rest.trim_start_matches(BLANKS);
        if rest.is_empty() {
            return words;
        }
        let quoted = if is_ours { in_single_quotes(rest, &words[words.len() - 1]) } else { None };
        let (word, after) = quoted.unwrap_or_else(|| usual_word(rest));
        is_ours &= word != "--";
        words.push(word);
        rest = after;
    }
}

/// In the first word, a backslash is never an escape.
fn program_name(line: &str) -> (String, &str) {
    let mut is_quoted = false;
    let end = line.find(|c| {
        is_quoted ^= c == '"';
        !is_quoted && BLANKS.contains(&c)
    });
    let (name, rest) = line.split_at(end.unwrap_or(line.len()));
    (name.replace('"', ""), rest)
}

/// The first word of `text` as Microsoft's C library reads it, and what follows.
fn usual_word(text: &str) -> (String, &str) {
    let (mut word, mut rest, mut is_quoted) = (String::new(), text, false);
    while let Some(c) = rest.chars().next().filter(|c| is_quoted || !BLANKS.contains(c)) {
        let backslashes = rest.len() - rest.trim_start_matches('\\').len();
        let (kept, used) = match c {
            '\\' if !rest[backslashes..].starts_with('"') => (&rest[..backslashes], backslashes),
            '\\' if backslashes == 1 => ("\"", 2),
            '\\' => ("\\", 2),
            '"' if is_quoted && rest.starts_with("\"\"") => ("\"", 2),
            '"' => {
                is_quoted = !is_quoted;
                ("", 1)
            }
            _ => (&rest[..c.len_utf8()], c.len_utf8()),
        };
        word.push_str(kept);
        rest = &rest[used..];
    }
    (word, rest)
}

/// The first word of `text` and what follows, if that is `'...'` or `--flag='...'`.
fn in_single_quotes<'t>(text: &'t str, previous: &str) -> Option<(String, &'t str)> {
    let (start, quoted) = text.split_at(text.find('\'')?);
    let before = match start.strip_suffix('=') {
        Some(flag) if flag.starts_with("--") && flag.chars().all(|c| c.is_ascii_alphabetic() || c == '-') => flag,
        _ if start.is_empty() => previous,
        _ => return None,
    };
    if let Some(after) = after_character(quoted) {
        // `--upto 'z'` and `nim 'z'` mean a character, but `--sum 'n'` and `--heaps '3'` do not.
        let takes_character = before == "--upto" || !before.starts_with('-');
        if !ends_word(after) || takes_character && !quoted[1..].starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
    }
    let inside = &quoted[1..];
    let after = after_closing_quote(inside)?;
    Some((format!("{start}{}", &inside[..inside.len() - after.len() - 1]), after))
}

/// The closing quote ends a word, and is no part of a character such as `'a'`.
fn after_closing_quote(mut text: &str) -> Option<&str> {
    loop {
        text = &text[text.find('\'')?..];
        if ends_word(&text[1..]) {
            return Some(&text[1..]);
        }
        text = after_character(text).unwrap_or(&text[1..]);
    }
}

/// What follows, if `text` starts with a character of the rule language, such as `'a'` or `'\n'`.
fn after_character(text: &str) -> Option<&str> {
    let inside = text.strip_prefix('\'')?;
    let mut rest = inside.strip_prefix('\\').unwrap_or(inside).chars();
    rest.next()?;
    rest.as_str().strip_prefix('\'')
}

fn ends_word(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(BLANKS)
}
