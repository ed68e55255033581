//! The manual's quotes mean the same in sh and in cmd.exe.

#[path = "../../src/bin/sprague/shell/quotes.rs"]
mod quotes;

use crate::common::command::{Folder, run};

#[track_caller]
fn assert_splits(line: &str, words: &[&str]) {
    assert_eq!(quotes::split(&format!("sprague {line}"))[1..], *words, "{line}");
}

#[test]
fn single_quotes_make_one_word_as_in_sh() {
    for line in [
        "solve 'wythoff(7, 10) + kayles(9)'",
        "judge 'sum(bash(x, 3) for x in h)'\t--input 'T { n h[n] }'  --first 'A' --second '小 红'",
        "count 'nim(a, b)' --where 'a <= b' --sum 'a' --heaps '3' --upto '9' --mod ''",
        r#"law 'octal(n, "0.6")' -r 'C:\my games\' --range='n = 1..5' --value='n'"#,
        "solve nim '3' 'g(1)' 'g(2)' ",
    ] {
        assert_eq!(quotes::split(&format!("sprague {line}"))[1..], shlex::split(line).unwrap(), "{line}");
    }
}

#[test]
fn characters_keep_their_quotes() {
    assert_splits(r#"--range "s='a'..'d'" --range s='a'..'d'"#, &["--range", "s='a'..'d'", "--range", "s='a'..'d'"]);
    assert_splits(r"g('a') nim 'a' '\n' --upto 'z'", &["g('a')", "nim", "'a'", r"'\n'", "--upto", "'z'"]);
    assert_splits(r#"--where 'a'==c --sum "'a' + c" "'a'""#, &["--where", "'a'==c", "--sum", "'a' + c", "'a'"]);
    assert_splits("'g('a') + g('b')' 'c == 'a' or c == 'b''", &["g('a') + g('b')", "c == 'a' or c == 'b'"]);
}

#[test]
fn a_quote_that_opens_no_word_or_never_closes_is_text() {
    assert_splits("-r Ann's.game -r Bo's.game", &["-r", "Ann's.game", "-r", "Bo's.game"]);
    assert_splits("--where 'a  --json", &["--where", "'a", "--json"]);
    assert_splits("'", &["'"]);
}

#[test]
fn another_programs_arguments_keep_their_single_quotes() {
    assert_splits(r#"'g(a, b)' -- a.exe 'x y' "p q""#, &["g(a, b)", "--", "a.exe", "'x", "y'", "p q"]);
}

#[test]
fn double_quotes_and_backslashes_follow_the_rules_of_windows() {
    assert_splits(r#""octal(n, \"0.6\")" "g(""ab"")" "" a"b c"d"#, &[r#"octal(n, "0.6")"#, r#"g("ab")"#, "", "ab cd"]);
    assert_splits(
        r#"\\host\a "C:\a b\\" a\\\"b a\\\\"b c" "open end"#,
        &[r"\\host\a", r"C:\a b\", r#"a\"b"#, r"a\\b c", "open end"],
    );
    assert_eq!(quotes::split(r#""C:\Ann's games\"sprague.exe games"#), [r"C:\Ann's games\sprague.exe", "games"]);
}

#[test]
fn the_systems_own_shell_hands_over_the_manuals_lines() {
    let folder = Folder::with("my input", "2  2 5 9  1 8");
    for line in [
        "solve 'wythoff(7, 10) + kayles(9)'",
        "judge 'sum(bash(x, 3) for x in h)' --input 'T { n h[n] }' 'my input'",
        r#"table 'octal(n, "0.6")' --upto 20"#,
        r#"count 'nim(a, b)' --upto 9 --where "a <= b" --sum 'a'"#,
        r#"table "nim(s - 'a')" --range "s='a'..'d'""#,
    ] {
        assert_eq!(folder.shell(&format!("sprague {line}")).text(), folder.run(line).text(), "{line}");
    }
    let condition = if cfg!(windows) { "'a ^<= b'" } else { "'a <= b'" };
    let counted = folder.shell(&format!("sprague count 'nim(a, b)' --upto 9 --where {condition} --json")).json();
    assert_eq!([&counted["losing"], &counted["winning"]], ["10", "45"]);
    assert_eq!(run(r#"solve "nim('a')" --json"#).json()["value"], "97");
}
