//! The workbench's requests and responses, with no server.

use serde_json::{Value, json};
use sprague::{Budget, Solver, Workbench};

fn ask_under(budget: Budget, request: &Value) -> Value {
    let response = Workbench::new(budget).respond(&request.to_string());
    assert!(!response.contains('\n'));
    serde_json::from_str(&response).unwrap()
}

fn ask(request: Value) -> Value {
    ask_under(Budget::default(), &request)
}

#[test]
fn each_question_has_the_fields_that_the_page_reads() {
    let task = json!({ "layout": "{ n }", "first": "A", "second": "B" });
    let cases = [
        (json!({ "question": "proof", "position": "bash(n, 3)" }), "explanation"),
        (json!({ "question": "check", "position": "nim(n)", "claim": { "value": "n" } }), "check searched"),
        (json!({ "question": "program", "position": "bash(n, 3)", "task": task, "language": "C++" }), "program"),
        (json!({ "question": "judge", "position": "nim(n)", "task": task, "input": "0 1" }), "output basis"),
        (json!({ "question": "quotient", "position": "nim(n)", "upto": 2 }), "quotient"),
        (json!({ "question": "options", "position": "cram(2, 3)" }), "options boards"),
        (json!({ "question": "table", "position": "nim(a, b)", "upto": 3 }), "view axes warnings cells"),
        (json!({ "question": "table", "upto": 3 }), "view"),
        (json!({ "question": "plot", "position": "kayles(n)", "upto": 9, "outcomes": false, "svg": true }), "file"),
        (
            json!({ "question": "cell", "position": "nim(a, b)", "at": [1, 2] }),
            "symbol answer options complete count marked",
        ),
        (json!({ "question": "law", "position": "bash(n, 3)" }), "values outcomes searched glimpse tried"),
        (json!({ "question": "solve", "position": "nim(1, 2)" }), "working symbol answer"),
        (json!({ "question": "options", "position": "nim(1, 2)" }), "options"),
        (json!({ "question": "turn", "position": "nim(1, 2)", "text": "1 1" }), "options turn"),
        (json!({ "question": "best", "position": "nim(1, 2)" }), "winner basis turn options"),
        (json!({ "question": "explain", "topic": "mex", "lang": "zh" }), "topics blocks"),
        (json!({ "question": "guess" }), "error"),
    ];
    for (request, fields) in cases {
        let response = ask(request);
        assert!(response.as_object().unwrap().keys().eq(fields.split(' ')), "{fields}: {response}");
    }
}

#[test]
fn a_table_is_of_the_first_game_unless_a_position_is_given() {
    let rules = "game g(a, b, c):\n    g(a - 1, b, c)";
    let table = ask(json!({ "question": "table", "rules": rules, "upto": 1 }));
    assert_eq!(table["view"], "g(a, b, 3)");
    assert_eq!(table["cells"], json!([0, 0, 1, 1]));
    assert_eq!(ask(json!({ "question": "table", "upto": 1 })), json!({ "view": null }));
    let too_many = ask(json!({ "question": "table", "rules": rules, "position": "g(a, b, c)", "upto": 1 }));
    assert_eq!(too_many["error"]["message"], "this has 3 free variables, and a picture has room for two");
}

#[test]
fn a_list_axis_gives_its_first_positions_as_text() {
    let rules = "game g(h: list) where h != [0]:\n    g(h[1:]) if len(h) > 0";
    let table = ask(json!({ "question": "table", "rules": rules, "upto": 1 }));
    assert_eq!((&table["view"], &table["names"]), (&"g(h)".into(), &json!(["h"])));
    assert_eq!(table["listed"], json!([{ "at": ["[]"], "symbol": "0" }, { "at": ["[1]"], "symbol": "1" }]));
    let longer = ask(json!({ "question": "table", "rules": rules, "upto": 99_999 }));
    assert_eq!(longer["listed"].as_array().unwrap().last().unwrap()["at"], json!(["[4, 4, 4, 4]"]));
}

#[test]
fn without_a_game_in_the_rules_the_table_is_near_the_position() {
    assert_eq!(ask(json!({ "question": "table", "near": "bash(23, 4)", "upto": 1 }))["view"], "bash(n, 4)");
}

#[test]
fn a_table_out_of_reach_is_cut_short_and_right_as_far_as_it_goes() {
    let asked = |upto: usize| {
        ask(json!({ "question": "table", "position": "kayles(n)", "misere": true, "upto": upto, "hasty": true }))
    };
    let (cut, whole) = (asked(500), asked(30));
    assert_eq!((&cut["partial"], &whole["partial"]), (&true.into(), &Value::Null));
    assert_eq!(cut["cells"].as_array().unwrap()[..=30], whole["cells"].as_array().unwrap()[..]);
}

#[test]
fn the_cells_that_options_lead_to_are_marked() {
    let cases = [
        ("nim(a) + nim(b)", json!([0, 2]), json!([0, 1])),
        ("nim(a) + nim(b)", json!([2, 2]), json!([2, 6, 8, 9])),
        ("bash(2 * n + 1, 4)", json!([3]), json!([1, 2])),
        // The other moves leave two rows.
        ("kayles(n)", json!([3]), json!([1, 2])),
        // A move is in one of the copies.
        ("2 * nim(n)", json!([2]), json!([])),
    ];
    for (position, at, marked) in cases {
        let cell = ask(json!({ "question": "cell", "position": position, "at": at, "upto": 3 }));
        assert_eq!(cell["marked"], marked, "{position} at {at}");
    }
}

#[test]
fn a_board_keeps_its_rows_to_the_end_of_a_game() {
    let rules = "game free(s: list):\n    free([p for p in s if p != a and p != a + d]) for a in s for d in [1, 10] if a + d in s";
    let start = "free([0, 1, 2, 10, 11, 12])";
    let reply = ask(json!({ "question": "options", "rules": rules, "position": "free([2, 12])", "start": start }));
    assert_eq!(reply["boards"], json!({ "free([2, 12])": ["##.", "##."], "free([])": ["###", "###"] }));
}

#[test]
fn a_limit_is_told_from_a_mistake_and_is_the_pages_own() {
    let error = |position| ask(json!({ "question": "solve", "position": position }))["error"].clone();
    let limit = error("nim(sum(k ^ 5 for 0 <= k <= 1e14))");
    assert!(limit["is_limit"] == true && limit["message"].as_str().unwrap().contains(" 15 s"), "{limit}");
    assert_eq!(error("nim(-1)")["is_limit"], Value::Null);
}

#[test]
fn a_value_that_javascript_would_round_is_text() {
    let table = ask(json!({ "question": "table", "position": "nim(n + 2 ** 53 - 1)", "upto": 1 }));
    assert_eq!(table["cells"], json!([9_007_199_254_740_991_u64, "9007199254740992"]));
}

#[test]
fn a_law_comes_with_its_code() {
    let law = &ask(json!({ "question": "law", "position": "bash(n, 3)" }))["values"];
    assert_eq!(law["basis"], "proved");
    assert!(law["code"].as_object().unwrap().keys().eq(["C++", "Python", "Rust"]));
    assert!(law["code"]["Python"].as_str().unwrap().contains("def "));
}

#[test]
fn a_law_may_be_held_to_ranges_and_a_condition() {
    let asked = |from: &str| {
        let ranges = json!([{ "axis": "a", "from": from, "to": "" }]);
        ask(json!({ "question": "law", "position": "nim(a, b)", "ranges": ranges, "where": "a < b" }))
    };
    let law = &asked("2 - 1")["outcomes"];
    assert_eq!((&law["domain"], &law["formula"]), (&"a >= 1 and a < b".into(), &"false".into()));
    assert!(asked("x")["error"]["message"].as_str().unwrap().contains("`x`"));
}

#[test]
fn the_page_is_never_advised_a_flag() {
    let cases = [
        (Budget::default().with_memory(1 << 20), "nim([0 for 1 <= i <= 1e6])"),
        (Budget::default().with_max_bits(64), "nim(2 ** 100)"),
        (Budget::default().with_max_nesting(40), &format!("nim({}1{})", "(".repeat(50), ")".repeat(50))),
    ];
    for (budget, position) in cases {
        let in_the_command = Solver::default().with_budget(budget.clone()).solve(position).unwrap_err();
        assert!(json!(in_the_command)["hint"].as_str().unwrap().contains("--"), "{in_the_command}");
        let error = &ask_under(budget, &json!({ "question": "solve", "position": position }))["error"];
        assert_eq!(error["message"], in_the_command.message());
        assert!(!error.to_string().contains("--"), "{error}");
    }
}
