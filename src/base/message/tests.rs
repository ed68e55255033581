use std::collections::BTreeSet;

use super::spacing::is_chinese;
use super::*;

/// The `{fields}` of a text, and the rest of it.
fn fields_and_rest(text: &str) -> (BTreeSet<String>, String) {
    let text = text.replace("{{", "").replace("}}", "");
    let mut pieces = text.split('{');
    let mut rest = pieces.next().unwrap().to_owned();
    let mut fields = BTreeSet::new();
    for (field, after) in pieces.map(|piece| piece.split_once('}').unwrap()) {
        fields.insert(field.to_owned());
        rest += after;
    }
    (fields, rest)
}

#[test]
fn every_message_has_its_chinese_with_the_same_fields() {
    const SAME_IN_BOTH: [&str; 2] = ["Ostrowski", "Mebibytes"];
    assert!(CATALOGUES.concat().len() > 800);
    for (variant, english, chinese) in CATALOGUES.concat() {
        let ((fields, english), (chinese_fields, chinese)) = (fields_and_rest(english), fields_and_rest(chinese));
        assert_eq!(fields, chinese_fields, "{variant}");
        let has_words = english.contains(|c: char| c.is_ascii_alphabetic()) && !SAME_IN_BOTH.contains(&variant);
        // Chinese needs no verb before a quality.
        assert!(!has_words || chinese.contains(is_chinese) || variant == "Has", "{variant} has no Chinese");
    }
}

#[test]
fn a_space_stands_only_between_chinese_and_latin() {
    let chinese = Voice::from(Tongue::Chinese);
    let symbols = |text: &str| Message::from(WordText::Symbols { text: text.to_owned() });
    let smaller = WordText::Smaller { one: symbols("a"), other: symbols("b") }.into();
    let law = Message::from(WordText::LostWhen { condition: WordText::IsEven { number: smaller }.into() });
    assert_eq!(law.said(chinese), "先手必败当且仅当 a 与 b 中的较小者是偶数");
    let users = Message::from(GraphText::UnknownVertex { name: "山 顶".to_owned() });
    assert_eq!(users.said(chinese), "图中没有顶点 `山 顶`");
}
