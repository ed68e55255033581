//! The library in Chinese: no English is left in what people read, and nothing changes in what programs read.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sprague::{
    Budget, Domain, Error, Face, Family, Graph, Hypothesis, Judge, Language, Plot, Position, Problem, Region, Rules,
    Solver, Source, Survey, Tongue, Verification,
};

const RULES: &str = "\
game twos(n):
    twos(n - 2 ** k) for 0 <= k < bit_length(n)
game thirds(n):
    thirds(n - k) for 1 <= k <= n / 3
game piles(h: list):
    piles(replace_at(h, i, x)) for 0 <= i < len(h) for 0 <= x < h[i]
game ring(n):
    ring((n + 1) % 3)
game idle(n):
    idle(n - 1)
    idle(n - 2) if n < 0
game 取子(n):
    取子(n - 1) as \"拿一个\"
    win if n == 1
";

/// The fields of answers that hold prose.
const PROSE: [&str; 10] =
    ["statement", "words", "reason", "reasons", "searched", "tried", "title", "also", "proved", "warnings"];

fn budget(tongue: Tongue) -> Budget {
    Budget::default().with_tongue(tongue)
}

fn solver(tongue: Tongue) -> Solver {
    Solver::new(Rules::parse(RULES).unwrap()).with_budget(budget(tongue))
}

/// A word of three small letters or more is English, unless it is quoted as code or is a name in the rule language.
#[track_caller]
fn assert_chinese(text: &str) {
    const CODE: &str = "and not for then else mod mex xor phi twos thirds piles ring kayles dawson grundy \
                        wythoff heaps";
    let prose = text.split('`').step_by(2).collect::<Vec<_>>().join(" ");
    let words = prose.split(|c: char| !c.is_ascii_alphanumeric() && !"_(".contains(c));
    let is_english = |word: &&str| {
        word.len() > 2 && word.bytes().all(|c| c.is_ascii_lowercase()) && !CODE.split(' ').any(|own| own == *word)
    };
    let english: BTreeSet<&str> = words.filter(is_english).collect();
    assert!(english.is_empty(), "{english:?} in {text}");
}

/// Takes the prose out of an answer.
fn without_prose(answer: &mut Value, prose: &mut Vec<String>) {
    match answer {
        Value::Array(items) => items.iter_mut().for_each(|item| without_prose(item, prose)),
        Value::Object(fields) => {
            for texts in PROSE.iter().filter_map(|&name| fields.remove(name)) {
                let texts = texts.as_array().cloned().unwrap_or(vec![texts]);
                prose.extend(texts.iter().filter_map(Value::as_str).map(str::to_owned));
            }
            fields.values_mut().for_each(|field| without_prose(field, prose));
        }
        _ => {}
    }
}

#[track_caller]
fn assert_only_prose_differs(ask: impl Fn(&mut Solver) -> Value) {
    let [(english, english_prose), (chinese, chinese_prose)] = [Tongue::English, Tongue::Chinese].map(|tongue| {
        let (mut answer, mut prose) = (ask(&mut solver(tongue)), Vec::new());
        without_prose(&mut answer, &mut prose);
        (answer, prose)
    });
    assert_eq!(english, chinese);
    assert_eq!(english_prose.len(), chinese_prose.len());
    assert_ne!(english_prose, chinese_prose);
    chinese_prose.iter().for_each(|text| assert_chinese(text));
}

#[test]
fn answers_give_their_reasons_in_chinese() {
    let sums = ["nim(3, 4) + kayles(1e18)", "twos(1e18)", "piles([1e18, 5])", "ring(1)", "cram(3, 4)", "grundy(50)"];
    for position in sums {
        assert_only_prose_differs(|solver| json!(solver.solve(position).unwrap()));
    }
    assert_only_prose_differs(|solver| json!(solver.solve(Position::from("kayles(9) + kayles(4)").misere()).unwrap()));
    assert_only_prose_differs(|solver| json!(solver.count(&Region::new("twos(n)").upto(50), None, None).unwrap()));
    assert_only_prose_differs(|solver| json!(solver.quotient("kayles(n)", Some(6.into())).unwrap()));
}

#[test]
fn laws_keep_their_formulas_exports_and_certificates() {
    for position in ["twos(n)", "kayles(n)", "thirds(n)", "piles(h)", "wythoff(a, b)", "bash(n, m)"] {
        assert_only_prose_differs(|solver| {
            let laws = solver.law_on(&Domain::new(position)).unwrap();
            let found = || laws.values.iter().chain(&laws.outcomes);
            let exports: Vec<String> = found().filter_map(|law| law.export(Language::Python).ok()).collect();
            let walnut: Vec<_> = found().filter_map(|law| law.walnut_proof().ok()).collect();
            let lessons: Vec<String> = found().map(|law| law.explain().unwrap()).collect();
            json!([laws, exports, walnut, laws.certificate(), { "words": lessons }])
        });
    }
}

#[test]
fn a_law_reads_as_an_editorial_would_say_it() {
    let laws = solver(Tongue::Chinese).law("twos(n)").unwrap();
    assert_eq!(laws.outcomes.unwrap().words.unwrap(), "先手必败当且仅当 n 是 3 的倍数");
    let certificate = solver(Tongue::English).law("twos(n)").unwrap().certificate().unwrap();
    let verified = Verification::of(&Source::new("c", certificate), &budget(Tongue::Chinese)).unwrap();
    assert_eq!(verified.proved.last().unwrap(), "先手必败当且仅当 n % 3 == 0");
    let laws = solver(Tongue::Chinese).law("piles(h)").unwrap();
    assert_eq!(laws.outcomes.unwrap().words.unwrap(), "先手必败当且仅当元素的异或和等于 0");
}

#[test]
fn a_conjecture_says_that_it_is_not_proved() {
    let claim = Hypothesis::loses("n < 3 or n % 3 == 1").upto(12);
    let check = solver(Tongue::Chinese).check("grundy(n)", &claim).unwrap();
    assert!(check.reason.starts_with("经检验对 n 不超过 12 的局面成立；尚未证明，因为"), "{}", check.reason);
    assert_eq!(check.searched.unwrap(), "n 不超过 12 的局面");
    for claim in [Hypothesis::value("n % 3"), Hypothesis::value("n % 4"), Hypothesis::loses("n % 3 == 0")] {
        assert_only_prose_differs(|solver| json!(solver.check("twos(n)", &claim).unwrap()));
    }
}

#[test]
fn programs_and_surveys_stay_english() {
    // The second has a warning, which is a comment too.
    for (position, layout) in [("twos(n)", "T { n }"), ("twos(a + b) + twos(a)", "a b")] {
        let problem = Problem::new(Domain::new(position), layout);
        assert_only_prose_differs(|solver| json!(solver.program(&problem, Language::Cpp).unwrap()));
    }
    let [english, chinese] = [Tongue::English, Tongue::Chinese].map(|tongue| {
        let survey =
            Survey::new(Rules::default(), Family::new("bash(9, m)").each("m", "0..2"), budget(tongue)).unwrap();
        let mut lines = BTreeSet::new();
        let keep = |_, line: &str| {
            lines.insert(line.to_owned());
            Ok::<(), Error>(())
        };
        survey.run(&[0, 1, 2], keep).unwrap();
        lines
    });
    assert_eq!((english.len(), &english), (3, &chinese));
}

#[test]
fn errors_and_warnings_are_chinese_throughout() {
    let solver = &mut solver(Tongue::Chinese);
    let errors = [
        solver.solve("bash(5, 0)").unwrap_err(),
        solver.solve("bash(5)").unwrap_err(),
        solver.solve("bash(1 / 0, 2)").unwrap_err(),
        solver.solve("bash([1], 2)").unwrap_err(),
        solver.solve("bash(1,").unwrap_err(),
        solver.turn("bash(9, 2)", "3").unwrap_err(),
        solver.turn("wythoff(3, 5)", "从第3堆取1个").unwrap_err(),
        solver.turn("wythoff(3, 5)", "获胜").unwrap_err(),
        Rules::parse("game g(n):\n    g(0)\ngame g(m):\n    g(1)").unwrap_err(),
        Source::read("/没有/这个", &Budget::default()).unwrap_err(),
    ];
    for error in errors.map(|error| error.in_tongue(Tongue::Chinese).to_string()) {
        assert!(error.starts_with("错误: "), "{error}");
        // The other lines quote the user's text.
        error.lines().filter(|line| !line.contains(" |")).for_each(assert_chinese);
    }
    let warning = solver.warnings("idle(n)")[0].to_string();
    assert!(warning.starts_with("警告: 这一行在任何小局面上都不产生走法\n") && warning.contains("提示: "), "{warning}");
}

#[test]
fn moves_may_be_typed_in_chinese() {
    let solver = solver(Tongue::English);
    let after = |position: &str, text: &str| solver.turn(position, text).unwrap().after;
    for text in [
        "从 2 取 2",
        "从第2堆取2个",
        "从第二堆中取走两个石子",
        "第2堆拿2颗",
        "取 2 从 2",
        "取 2 from 2",
        "从第２堆取２个。",
    ] {
        assert_eq!(after("wythoff(3, 5)", text), "wythoff(3, 3)", "{text}");
    }
    for text in ["从两堆各取2个", "两堆各取 2", "从第1堆和第2堆中各取2个", "从 1、2 取 2"] {
        assert_eq!(after("wythoff(3, 5)", text), "wythoff(1, 3)", "{text}");
    }
    assert_eq!(after("bash(9, 2)", "取一个"), "bash(8, 2)");
    for text in ["取子(4)", "拿一个"] {
        assert_eq!(after("取子(5)", text), "取子(4)");
    }
    assert!(solver.turn("取子(1)", "获胜").unwrap().step.instant);
}

#[test]
fn built_in_games_are_described_in_chinese() {
    let rules = Rules::default();
    for (english, chinese) in rules.games().iter().zip(rules.games_in(Tongue::Chinese)) {
        assert_chinese(&chinese.summary);
        assert_eq!(english.theorem.is_some(), chinese.theorem.is_some_and(|theorem| !theorem.is_ascii()));
        assert_eq!(english.rule.lines().count(), chinese.rule.lines().count());
        for (english, chinese) in english.rule.lines().zip(chinese.rule.lines()) {
            assert!(if english.contains("# ") { !chinese.is_ascii() } else { english == chinese }, "{chinese}");
        }
    }
    Judge::all().for_each(|judge| assert_chinese(judge.game_in(Tongue::Chinese)));
}

#[test]
fn pictures_graphs_workings_and_progress_are_chinese() {
    let chinese = budget(Tongue::Chinese);
    let solver = &mut Solver::default().with_budget(chinese.clone());
    let table = solver.table(&Region::new("wythoff(a, b)").upto(9)).unwrap();
    assert!(Plot::new(&table, "").svg().unwrap().contains(">必败<"));
    assert!(solver.dot("nim(1)").unwrap().contains("必胜，SG 值 1"));
    solver.table(&Region::new("grundy(n)").upto(100_000)).unwrap();
    assert_eq!((chinese.progress().unit, chinese.progress().unit_in(Tongue::Chinese)), ("cells", "格"));

    let mut graph = Graph::from_edges([("a", "b"), ("b", "c")], &chinese).unwrap();
    assert_eq!(graph.solve(&["a", "b"], 1).unwrap().reasons, ["搜索棋子能到达的所有顶点"]);
    assert_eq!(graph.hackenbush(&["a"], 1).unwrap().position, "以 a 为地面的 Hackenbush");

    // A working has its own language, whatever the budget's.
    let solver = &mut Solver::default();
    let answer = solver.solve("kayles(1e18) + nim(3)").unwrap();
    let working = solver.working(&answer, Tongue::Chinese).unwrap();
    working.iter().for_each(|block| assert_chinese(block.text()));
}

#[test]
fn the_page_is_told_of_its_own_fields_and_of_no_flag() {
    let solver = &mut Solver::default();
    let on_page = |error: Error, tongue| json!(error.worded_for(Face::Page).in_tongue(tongue));
    let error = solver.quotient("kayles(5)", Some(3.into())).unwrap_err();
    let message = |tongue| on_page(error.clone(), tongue)["message"].clone();
    assert_eq!(message(Tongue::English), "“up to” needs a position with a free variable, as in `kayles(n)`");
    assert_eq!(message(Tongue::Chinese), "“上限”需要带自由变量的局面，例如 `kayles(n)`");
    let error = solver.table(&Region::new("kayles(5)").upto(3)).unwrap_err();
    assert_eq!(
        on_page(error, Tongue::English)["hint"],
        "write a variable where a number should vary, as in `kayles(n)`"
    );
}
