//! Which rules a certificate is about.

use serde_json::json;

use crate::common::command::{Folder, Output};

const RULES: &str = "let most = 2\ngame g(n):\n    g(n - k) for 1 <= k <= most\n";

fn certified(rules: &str, position: &str) -> Folder {
    let folder = Folder::with("own.game", rules);
    assert_eq!(folder.run(&format!("law -r own.game '{position}' --certificate c.json")).status, Some(0));
    folder
}

fn verify_against(folder: &Folder, rules: &str) -> Output {
    std::fs::write(folder.path("given.game"), rules).unwrap();
    folder.run("verify c.json -r given.game")
}

#[test]
fn verify_refuses_a_certificate_of_other_rules() {
    let folder = certified(RULES, "g(n)");
    let respelled = "# Mine\r\ngame g(n):\r\n\tg(n-k) for 1<=k<=most\r\nlet unused = 7\r\nlet most = 2";
    for same in [RULES, respelled] {
        let text = verify_against(&folder, same).text();
        assert!(text.starts_with("Proved of g(n)") && !text.contains("its own rules"), "{text}");
    }
    let others = [
        (RULES.replace("= 2", "= 3"), "`most` in another way"),
        (RULES.replace("most\n", "2\n"), "`g` in another way"),
        (format!("{RULES}    win if n == 1e12\n"), "`g` in another way"),
        (RULES.replace("g(", "h("), "do not have its position"),
    ];
    for (rules, cause) in others {
        let output = verify_against(&folder, &rules);
        output.fails(2, cause);
        assert_eq!(output.out, "");
    }
}

#[test]
fn a_built_in_game_is_not_the_users_game_of_that_name() {
    let own = "game nim(n):\n    nim(n - 1)\n";
    verify_against(&certified(RULES, "nim(n)"), own).fails(2, "does not use this `nim`");
    verify_against(&certified(own, "nim(n)"), RULES).fails(2, "its own `nim`");
}

#[test]
fn verify_says_what_a_certificate_declares_and_hides() {
    let cases = [
        ("game wythoff(a, b):\n    end if a != b\n", "wythoff(a, b)", json!(["wythoff"]), json!(["wythoff"])),
        ("game Kayles(n):\n    Kayles(n - 1)\n", "Kayles(n)", json!(["Kayles"]), json!(["Kayles"])),
        ("let min(a, b) = a\n", "nim(min(n, 3))", json!(["min"]), json!(["min"])),
        ("let popcount(n) = 0\n", "nim(n)", json!([]), json!(["popcount"])),
        ("let b = 0\n", "nim(a, b)", json!(["b"]), json!([])),
        (RULES, "g(n)", json!(["g", "most"]), json!([])),
    ];
    for (rules, position, declares, hides) in cases {
        let folder = certified(rules, position);
        let verification = folder.run("verify c.json --json").json();
        assert_eq!((&verification["declares"], &verification["hides"]), (&declares, &hides), "{rules}");
        let text = folder.run("verify c.json").text();
        assert_eq!(text.contains("its own rules for"), declares != json!([]), "{text}");
        for text in [text, verify_against(&folder, rules).text()] {
            assert_eq!(text.contains("hides the built-in one"), hides != json!([]), "{text}");
        }
    }
}

#[test]
fn a_comment_is_no_part_of_the_position_that_is_proved() {
    let text = certified("", "nim(a) # + kayles(b)").run("verify c.json").text();
    assert!(text.starts_with("Proved of nim(a): "), "{text}");
}
