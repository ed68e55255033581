//! The judge formats, on samples small enough to solve by hand.

use sprague::{Budget, ErrorKind, Judge, Source};

#[cfg(feature = "cli")]
use crate::common::command::pipe;

pub const SAMPLES: [(&str, &str, &str); 12] = [
    ("hdu-1846", "2\n7 2\n8 3\n", "first\nsecond\n"),
    ("luogu-p4018", "2\n12\n25\n", "Roy wins!\nOctober wins!\n"),
    ("luogu-p2197", "2\n3\n1 2 3\n2\n4 5\n", "No\nYes\n"),
    ("luogu-p4279", "3\n2\n1 1\n3\n1 1 1\n2\n2 2\n", "John\nBrother\nBrother\n"),
    ("hdu-2516", "8\n12\n0\n", "Second win\nFirst win\n"),
    ("poj-1067", "5 3\n4 4\n165580140 267914295\n", "0\n1\n0\n"),
    ("luogu-p2148", "2\n2\n1 2\n4\n1 2 2 1\n", "YES\nNO\n"),
    ("luogu-p3185", "2\n3\n1 0 5\n3\n2 4 1\n", "0 1 1\n2\n-1 -1 -1\n0\n"),
    ("hdu-1536", "2 3 2\n3\n1 1\n2 2 4\n2 2 3\n1 1\n1\n1 3\n0\n", "LWL\nW\n"),
    ("poj-2425", "3\n2 1 2\n1 2\n0\n2 0 1\n2 1 1\n0\n1\n0\n1 0\n0\n", "WIN\nLOSE\nLOSE\n"),
    ("cses-1729", "8 2\n3 2\n", "LWWWLLWW\n"),
    ("cses-1730", "2\n1\n9\n2\n6 6\n", "first\nsecond\n"),
];

#[cfg(feature = "cli")]
#[test]
fn each_format_answers_its_sample_however_it_is_spaced() {
    for (name, input, expected) in SAMPLES {
        for input in [input.to_owned(), input.replace('\n', " "), format!("\u{FEFF}{}", input.replace('\n', " \r\n"))] {
            assert_eq!(pipe(&format!("judge {name}"), input).text(), expected, "{name}");
        }
    }
}

#[cfg(feature = "cli")]
#[test]
fn each_format_names_the_place_of_a_word_that_is_no_number() {
    for (name, input, _) in SAMPLES {
        let output = pipe(&format!("judge {name}"), input.replacen('\n', "\nx", 1));
        output.fails(2, "standard input:2:1");
    }
}

#[cfg(feature = "cli")]
#[test]
fn input_that_does_not_fit_its_format_is_refused() {
    let cases = [
        ("luogu-p2197", "2\n1\n5\n", "ends where"),
        ("luogu-p2197", "1\n1\n5 6\n", "goes on"),
        ("luogu-p2197", "1\n999999999999999\n5\n", "ends where"),
        ("hdu-1846", "1\n5 0\n", "at least 1"),
        ("poj-1067", "1 -2\n", "at least 0"),
        ("luogu-p2148", "1\n3\n1 1 1\n", "even"),
        ("poj-2425", "2\n1 2\n0\n", "no vertex 2"),
    ];
    cases.into_iter().for_each(|(name, input, words)| pipe(&format!("judge {name}"), input).fails(2, words));
    pipe("judge poj-2425", "2\n1 1\n1 0\n1 0\n0\n").fails(2, "cycle");
}

#[test]
fn the_cases_before_a_fault_keep_their_answers() {
    let mut output = String::new();
    let input = Source::new("input", "3\n7 2\n8 3\n5 x\n");
    let error = Judge::named("HDU-1846").unwrap().answer(&input, &mut output, &Budget::default()).unwrap_err();
    assert_eq!(output, "first\nsecond\n");
    assert_eq!(error.message(), "expected the largest take m, found `x`");
}

#[test]
fn every_judge_has_a_sample_and_no_other_name_is_one() {
    assert!(Judge::all().map(Judge::name).eq(SAMPLES.map(|sample| sample.0)));
    assert_eq!(Judge::named("hdu").unwrap_err().kind(), ErrorKind::Input);
}

#[cfg(feature = "cli")]
#[test]
fn an_empty_input_gets_a_warning() {
    let output = crate::common::command::pipe("judge poj-1067", "\n");
    assert_eq!((output.status, &*output.out, &*output.err), (Some(0), "", "warning: standard input is empty\n"));
}
