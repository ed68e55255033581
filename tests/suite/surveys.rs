//! Surveys: their families, their lines, and the file that keeps them.

use std::collections::BTreeSet;
use std::time::Duration;

use serde_json::Value;

use crate::common::command::{Folder, run};
use crate::common::octal_values;

const TAKES: &str = "game g(n, k):\n    g(n - t) for 1 <= t <= k\n";
const RULE: &str = "game g(n, k):\n    g(n - t, k) for 1 <= t <= k\n";

fn parsed(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn lines(folder: &Folder, arguments: &str) -> Vec<Value> {
    let output = folder.run(&format!("survey {arguments}"));
    assert!(output.status == Some(0) && output.err.starts_with("Games: "), "{output:?}");
    parsed(&output.out)
}

fn fields(lines: &[Value], pointer: &str) -> Vec<String> {
    lines.iter().map(|line| line.pointer(pointer).and_then(Value::as_str).unwrap_or("-").to_owned()).collect()
}

fn read(folder: &Folder) -> String {
    std::fs::read_to_string(folder.path("out")).unwrap_or_default()
}

#[test]
fn each_proved_period_is_the_least_that_brute_force_shows() {
    let (all, mut proved) = (lines(&Folder::new(), "--octal 0.xy --upto 600"), 0);
    assert_eq!(all.len(), 64);
    for line in all.iter().filter(|line| line["status"] == "proved") {
        let values = octal_values(line["parameters"]["code"].as_str().unwrap(), 2000);
        let [period, start, max] =
            ["period", "preperiod", "max"].map(|name| line[name].as_str().unwrap().parse::<usize>().unwrap());
        let repeats = |from: usize, length: usize| {
            (from..values.len() - length).all(|heap| values[heap] == values[heap + length])
        };
        assert!(repeats(start, period) && (start == 0 || !repeats(start - 1, period)), "{line}");
        assert!(
            (1..period).all(|shorter| !repeats(start, shorter)) && values.iter().max() == Some(&Some(max as u64)),
            "{line}"
        );
        proved += 1;
    }
    assert!(proved > 40 && all[0o06]["status"] == "open", "{proved}");
}

#[test]
fn a_period_is_proved_only_by_enough_heaps() {
    let status = |upto: usize| lines(&Folder::new(), &format!("--octal 0.77 --upto {upto}"))[0]["status"].clone();
    assert_eq!([status(60), status(166), status(167)], ["open", "conjectured", "proved"]);
}

#[test]
fn families_are_written_in_several_ways() {
    let folder = Folder::with("rule", RULE);
    let games = |arguments: &str| fields(&lines(&folder, arguments), "/game");
    assert_eq!(
        games("--subtraction 2..3 --upto 9"),
        ["[2]", "[3]", "[2, 3]"].map(|set| format!("subtraction(n, {set})"))
    );
    assert_eq!(
        games("'nim(a, b)' --each a=1..3 --each 'b=[2, 2, 1]' --where 'a > b'"),
        ["nim(2, 1)", "nim(3, 2)", "nim(3, 1)"]
    );
    assert_eq!(games("'nim(nim ** 2)' --each nim=-1..0"), ["nim((-1) ** 2)", "nim(0 ** 2)"]);
    assert_eq!(games(r#"'octal(9, c)' --each 'c=["0.4", "0.77"]'"#), [r#"octal(9, "0.4")"#, r#"octal(9, "0.77")"#]);
    assert_eq!(fields(&lines(&folder, "-r rule 'g(n, k)' --each 'k=primes(5)'"), "/values/period"), ["3", "4", "6"]);
    assert_eq!(fields(&lines(&folder, "'nim(a, b, k)' --each k=0..1 --upto 3"), "/zeros"), ["4", "4"]);
    assert_eq!(fields(&lines(&folder, "--misere 'nim(1, k)' --each k=0..2"), "/winner"), ["second", "first", "first"]);
}

#[test]
fn a_game_that_fails_or_meets_its_limit_stops_no_other() {
    let folder = Folder::with("rule", "game g(n, k) where k > 0:\n    g(n + 1, k) if k == 2\n");
    let all = lines(&folder, "-r rule 'g(0, k)' --each k=0..3 --timeout 0.3");
    assert_eq!(fields(&all, "/status"), ["error", "computed", "open", "computed"]);
    assert!(fields(&all, "/error")[0].contains("outside its game") && fields(&all, "/limit")[2].contains("time limit"));
}

#[test]
fn a_bad_survey_is_refused_before_any_file_is_made() {
    let cases = [
        ("'nim(a)' --each b=1..2", 2, "no variable `b`"),
        ("'nim(a)' --each a=2..1", 2, "no value"),
        ("'nim(a)' --each a=1..2 --each a=1..2", 2, "given twice"),
        ("'nim(a)' --each a", 2, "names no parameter"),
        ("'nim(a)' --each a=5", 2, "list"),
        ("'nim(a)' --each a=1..2 --where 'b > 0'", 2, "unknown name"),
        ("'nin(a)' --each a=1..2", 2, "unknown game"),
        ("--octal 0.xy --ask period", 2, "needs `upto`"),
        ("--octal 0.xy --ask solve", 2, "no free variable"),
        ("--octal '0.x\"y'", 2, "a pattern of codes"),
        ("-r rule 'g(n, k)' --each k=1..2", 2, "argument"),
        ("--subtraction 1..1e18", 3, "at most 4194304 games"),
    ];
    let folder = Folder::with("rule", TAKES);
    for (arguments, status, cause) in cases {
        folder.run(&format!("survey {arguments} --out out")).fails(status, cause);
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn a_killed_survey_goes_on_without_redoing_or_losing_a_game() {
    let (folder, survey) = (Folder::new(), "survey --octal 0.xyz --upto 2500");
    let mut child = folder.command(&format!("{survey} --out out")).spawn().unwrap();
    while read(&folder).lines().count() < 5 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let before: BTreeSet<String> = read(&folder).lines().take(400).map(|line| line.replace("heaps", "HEAPS")).collect();
    let torn = before.iter().map(|line| format!("{line}\n")).collect::<String>() + r#"{"game":"octal(n, \"0.7"#;
    std::fs::write(folder.path("out"), torn).unwrap();

    let census = folder.run(&format!("{survey} --out out --json")).json();
    assert_eq!((&census["games"], &census["resumed"]), (&512.into(), &before.len().into()));
    assert_eq!(
        read(&folder).lines().filter(|line| line.contains("HEAPS")).map(String::from).collect::<BTreeSet<_>>(),
        before
    );
    assert_eq!(read(&folder).replace("HEAPS", "heaps"), run(&format!("{survey} --threads 1")).out);
}

#[test]
fn a_running_survey_lets_others_read_its_file_but_not_write_it() {
    let (folder, survey) = (Folder::new(), "survey --octal 0.xyz --upto 1e7 --threads 1 --out out");
    let mut child = folder.command(survey).spawn().unwrap();
    while !read(&folder).contains('\n') {
        assert!(child.try_wait().unwrap().is_none(), "{:?}", child.wait_with_output());
        std::thread::sleep(Duration::from_millis(10));
    }
    let second = folder.run(survey);
    child.kill().and_then(|()| child.wait()).unwrap();
    second.fails(2, "in use");
}

#[test]
fn a_file_of_anything_else_is_refused_and_left_alone() {
    let (folder, survey) = (Folder::with("rule", RULE), "survey -r rule 'g(n, k)' --each k=1..3 --out out");
    folder.run(&format!("{survey} --upto 50")).text();
    let whole = read(&folder);
    folder.run(&format!("{survey} --upto 51")).fails(2, "another question");
    folder.run(&format!("{survey} --upto 50 --misere")).fails(2, "another question");
    for (content, cause) in [
        ("my notes".to_owned(), "not from a survey: line 1"),
        (whole.replacen("\n", "\n{\"game\":\n", 1), "not from a survey: line 2"),
        (whole.replace("\"format\":1", "\"format\":2"), "format version 2"),
    ] {
        std::fs::write(folder.path("out"), &content).unwrap();
        folder.run(&format!("{survey} --upto 50")).fails(2, cause);
        assert_eq!(read(&folder), content);
    }
    std::fs::write(folder.path("out"), &whole).unwrap();
    let held = std::fs::File::options().write(true).open(folder.path("out")).unwrap();
    held.lock().unwrap();
    folder.run(&format!("{survey} --upto 50")).fails(2, "in use");
    drop(held);
    std::fs::write(folder.path("rule"), RULE.replace("1 <=", "2 <=")).unwrap();
    folder.run(&format!("{survey} --upto 50")).fails(2, "another question, `upto` or rule");
}

#[test]
fn a_stored_file_opens_as_an_editor_saves_it_and_a_family_may_change() {
    let stored = include_str!("fixtures/survey-v1.jsonl");
    let folder = Folder::with("out", format!("\u{feff}{}", stored.trim_end().replace('\n', "\r\n\r\n")));
    std::fs::write(folder.path("rule"), format!("# A comment changes nothing.\n{RULE}")).unwrap();
    let census = folder.run("survey -r rule 'g(n, k)' --each k=2..4 --upto 50 --out out --json").json();
    assert_eq!((&census["games"], &census["resumed"], &census["proved"]), (&3.into(), &2.into(), &3.into()));
    assert_eq!(fields(&parsed(&read(&folder)), "/parameters/k"), ["2", "3", "4", "1"]);
}

#[test]
fn a_retry_answers_only_what_is_unsettled() {
    let (folder, survey) = (Folder::new(), "survey --octal 0.0x --upto 3000 --out out --json");
    let limited = folder.run(&format!("{survey} --memory 3K")).json();
    assert!(read(&folder).contains("memory limit"));
    assert_eq!(folder.run(survey).json()["resumed"], 8);
    let retried = folder.run(&format!("{survey} --retry")).json();
    assert_eq!(retried["resumed"], limited["proved"]);
    assert!(!read(&folder).contains("limit"));
    assert_eq!(read(&folder).lines().count(), 8);
}

#[test]
fn proved_periods_are_the_published_ones() {
    for (code, period, preperiod) in
        [("0.770", "12", "71"), ("0.400", "34", "54"), ("0.055", "148", "259"), ("0.156", "349", "3479")]
    {
        let found = lines(&Folder::new(), &format!("--octal {code} --upto 20000"));
        assert_eq!(
            ["/status", "/period", "/preperiod"].map(|name| fields(&found, name).concat()),
            ["proved", period, preperiod]
        );
    }
}

#[test]
fn a_retry_that_meets_a_limit_keeps_the_earlier_answer() {
    let (folder, survey) = (Folder::new(), "survey --subtraction 0..1 --misere --upto 9000 --out out");
    folder.run(survey).text();
    let before = read(&folder);
    assert_eq!(fields(&parsed(&before), "/status"), ["error", "conjectured", "error"]);
    folder.run(&format!("{survey} --retry --memory 3K")).text();
    assert_eq!(read(&folder), before);
}
