//! `--lang zh`: the command's own texts, its help, and the faults of a command line.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::path::Path;

use sprague::{Judge, Tongue, Topic};

use crate::common::command::{BINARY, Folder, Output, run};

/// Names, which are the same in Chinese.
const NAMES: &str = "sprague Sprague SG mex xor mod Nim JSON CSV DOT OEIS Graphviz Walnut TRUE AVX SSE NEON MiB Ctrl Every \
    SPRAGUE LANG NO COLOR en zh png svg xyz cpp python rust csv txt";

fn is_chinese(c: char) -> bool {
    ('\u{4e00}'..='\u{9fff}').contains(&c)
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| word.len() > 1)
}

/// The Latin words of a text that are no code, flag, call or name, and that are not among the `given` ones.
fn english_in(text: &str, given: &str) -> BTreeSet<String> {
    let known: BTreeSet<&str> = words(NAMES).chain(words(given)).collect();
    let prose = text.split('`').step_by(2).flat_map(|piece| piece.split('\'').step_by(2));
    let tokens = prose.flat_map(|piece| piece.split_inclusive(|c: char| c == ' ' || c == '(' || !c.is_ascii_graphic()));
    let tokens = tokens.filter(|token| !token.contains("--") && !token.ends_with('('));
    tokens.flat_map(words).filter(|word| !known.contains(word)).map(str::to_owned).collect()
}

#[track_caller]
fn assert_chinese(text: &str, given: &str) {
    let english = english_in(text, given);
    assert!(text.chars().any(is_chinese) && english.is_empty(), "{english:?} in:\n{text}");
}

#[test]
fn english_prose_is_told_from_code() {
    assert!(english_in("先手 kayles(3) `a word` --upto 'in h' half", "half").is_empty());
    assert_eq!(english_in("依据：proved; by 归纳", ""), ["by".to_owned(), "proved".to_owned()].into());
}

#[test]
fn each_text_of_the_command_has_chinese_with_the_same_fields() {
    let fields = |text: &str| -> BTreeSet<String> {
        text.split('{').skip(1).map(|rest| rest.split([':', '}']).next().unwrap().to_owned()).collect()
    };
    let mut count = 0;
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/sprague/words").read_dir().unwrap() {
        let code = std::fs::read_to_string(entry.unwrap().path()).unwrap().replace("\r\n", "\n");
        let Some((_, catalogue)) = code.split_once("super::catalogue! {") else { continue };
        let texts: Vec<&str> = catalogue.split("\n}\n").next().unwrap().split('"').skip(1).step_by(2).collect();
        for [english, chinese] in texts.as_chunks().0 {
            let own_words = english.split('{').map(|piece| piece.rsplit('}').next().unwrap()).flat_map(words);
            assert!(own_words.count() == 0 || chinese.chars().any(is_chinese) || chinese.contains('：'), "{english}");
            assert_eq!(fields(english), fields(chinese), "{english}");
            count += 1;
        }
    }
    assert!(count > 100);
}

/// The lines under a heading, up to the next empty one.
fn section<'p>(page: &'p str, heading: &'p str) -> impl Iterator<Item = &'p str> {
    page.lines().skip_while(move |line| *line != heading).skip(1).take_while(|line| !line.is_empty())
}

fn flags(page: &str) -> BTreeSet<&str> {
    let entries = page.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
    entries.filter_map(|line| line.split_whitespace().find(|word| word.starts_with("--"))).collect()
}

/// The pages are laid out from clap's tree, and keep the English of whatever has no translation.
#[test]
fn every_command_flag_and_value_has_chinese_help() {
    let overview = run("--help").text();
    let entries = section(&overview, "Commands:").filter(|line| !line.starts_with("   "));
    let commands: Vec<&str> = entries.filter_map(|line| line.split_whitespace().next()).collect();
    assert!(commands.len() > 15);
    let judges: Vec<&str> = Judge::all().map(Judge::name).collect();
    for command in commands.iter().chain(&[""]) {
        let english = run(&format!("help {command}")).text();
        let chinese = run(&format!("help {command} --lang zh")).text();
        assert_eq!(flags(&chinese), flags(&english), "{command}");
        assert_eq!(chinese.contains("示例："), english.contains("Examples:"), "{command}");
        let prose = chinese.lines().filter(|line| !line.starts_with("  sprague ") && !line.starts_with("  source "));
        let prose = prose.collect::<Vec<_>>().join("\n");
        let values: Vec<&str> = prose.lines().filter(|line| line.contains("可选：")).collect();
        let names = [values, commands.clone(), judges.clone()].concat().join(" ");
        assert_chinese(&prose, &format!("{names} all best first second draw"));
    }
}

#[test]
fn help_is_chinese_wherever_the_flag_stands() {
    let page = run("solve --lang zh --help").text();
    assert!(page.contains("用法：sprague solve [选项] [局面]..."), "{page}");
    for line in ["solve --help --lang zh", "--lang=zh solve -h", "solve nim 3 -h --lang zh-CN", "help solve --lang cn"]
    {
        assert_eq!(run(line).text(), page, "{line}");
    }
    assert_eq!(run("help solve --lang en").text(), run("solve --help").text());
    run("--lang zh").fails(2, "命令：\n  solve");
}

#[test]
fn faults_of_the_command_line_are_chinese() {
    let cases = [
        ("qoutient", "没有 `qoutient` 这个命令\n  提示：是不是想写 `"),
        ("--json", "缺少命令"),
        ("solve --misre", "无法识别的参数 `--misre`\n  提示：是不是想写 `--misere`？"),
        ("table", "缺少必需的参数 `<局面>...`"),
        ("check nim", "缺少必需的参数 `<--value <表达式>|--loses <条件>>`"),
        ("table nim --format", "`--format <格式>` 需要一个值"),
        ("table nim --format cvs", "的值不能是 `cvs`\n  可选的有：`grid`、`csv`、`bfile`、`json`"),
        ("table nim --summary --losing", "`--summary` 不能与 `--losing` 同时使用"),
        ("solve --misere --misere", "`--misere` 只能出现一次"),
        ("solve --misere=1", "`--misere` 后面多了一个值 `1`"),
        ("solve --moves x", "应为非负整数或 `all`"),
        ("solve --threads 1.5", "应为非负整数"),
        ("solve --timeout x", "应为秒数"),
        ("solve --memory x", "512M"),
        ("stress poj-1067 --seed x -- a", "应为不太大的非负整数"),
        ("serve --port 70000", "超出了允许的范围"),
    ];
    for (line, cause) in cases {
        let output = run(&format!("--lang zh {line}"));
        output.fails(2, cause);
        assert_chinese(&output.err, line);
    }
    run("solve --misre --lang zh").fails(2, "无法识别的参数");
    run("solve --lang fr").fails(2, "invalid value 'fr'");
    run("stress poj-1067 --runs x -- a --lang zh").fails(2, "expected a whole number");
}

fn with_variable(value: &str, line: &str) -> Output {
    Folder::new().command(line).env("SPRAGUE_LANG", value).output().unwrap().into()
}

#[test]
fn the_environment_sets_the_language_of_plain_text_alone() {
    assert!(with_variable("zh", "solve nim 1 2").text().starts_with("nim(1, 2)：先手必胜。\nSG 值：3\n"));
    assert!(with_variable("zh", "solve --help").text().contains("用法："));
    assert_eq!(with_variable("zh", "solve nim 1 2 --lang en").text(), run("solve nim 1 2").text());
    assert_eq!(with_variable("", "solve nim 1 2").text(), run("solve nim 1 2").text());
    for line in ["solve nim 1 2 --explain --json", "explain mex --json", "games nim --json"] {
        assert_eq!(with_variable("zh", line).text(), run(line).text());
    }
    with_variable("fr", "solve nim 1 2").fails(0, "SPRAGUE_LANG is `fr`");
}

#[test]
fn a_game_is_played_with_chinese_commands() {
    let typed = "帮助\n走法２\n提示\n悔棋\n＃９９\n＃１\n悔棋\n退出\n";
    let text = Folder::new().pipe("play nim 3 10 2 --lang zh", typed).text();
    for shown in [
        "第  1 堆：  3  ●●●\n    第  2 堆： 10",
        "还有更多走法",
        "你可以获胜（已证明）",
        "无法悔棋",
        "没有第 99 种走法",
    ] {
        assert!(text.contains(shown), "{shown}: {text}");
    }
    assert!(text.contains("你：nim(3, 10, 2) -> ") && text.ends_with("对局停在 nim(3, 10, 2)。\n"), "{text}");
}

#[test]
fn columns_are_aligned_with_wide_characters() {
    let text = Folder::new().pipe("graph - --lang zh", "山顶小屋 b\n").text();
    assert_eq!(text, "顶点      胜者      步数  SG 值\n山顶小屋  先手         1  1\nb         后手         0  0\n");
}

const RULES: &str = "game half(n):\n    half(n - k) for 1 <= k <= n / 2\n";

/// A command line, its input, and its exit status.
type Use = (&'static str, &'static str, i32);

fn assert_all_chinese(uses: &[Use]) {
    let folder = Folder::with("my.game", RULES);
    std::fs::write(folder.path("bad.game"), "game g(n)\n    g(n - 1)\n").unwrap();
    let judges: Vec<&str> = Judge::all().map(Judge::name).collect();
    let topics = Topic::all(Tongue::English).into_iter().map(|topic| topic.name.to_string()).collect::<Vec<_>>();
    let people = "Bouton Conway Guy Smith Wythoff";
    let names = format!("{} {} {RULES} {people} Hackenbush", judges.join(" "), topics.join(" "));
    let mut faults = Vec::new();
    for (line, input, status) in uses {
        let output = folder.pipe(&format!("--lang zh {line}"), *input);
        let text = output.out + &output.err;
        let english = english_in(&text, &format!("{names} {line} {input}"));
        if output.status != Some(*status) || !text.chars().any(is_chinese) || !english.is_empty() {
            faults.push(format!("{line} ends with {:?}, and has {english:?} in:\n{text}", output.status));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_command_answers_in_chinese() {
    assert_all_chinese(&[
        ("solve 'nim(3, 4, 5) + kayles(100)' --explain", "", 0),
        ("solve --misere nim 0", "", 0),
        ("solve --every --length 'kayles(3) + nim(4)'", "", 0),
        ("solve", "nim 1 2\nnim 2 2\n", 0),
        ("table 'nim(a, b)' --upto 3 --summary", "", 0),
        ("count 'kayles(n)' --upto 100 --sum n", "", 0),
        ("count 'kayles(n)' --upto 100 --heaps 5 --mod 7", "", 0),
        ("law 'bash(n, 3)' --certificate bash.json", "", 0),
        ("verify bash.json", "", 0),
        ("check 'bash(n, 3)' --value 'n % 4'", "", 0),
        ("check -r my.game 'half(n)' --loses 'n % 2 == 1'", "", 1),
        ("quotient 'nim(n)' --upto 2", "", 0),
        ("survey 'bash(n, k)' --each k=1..3 --upto 50 --out bash.jsonl", "", 0),
        ("graph - --tokens a", "a b\nb c\nb a\n", 0),
        ("graph - --hackenbush a --moves 0", "a b\nb c\n", 0),
        ("judge poj-1067", "", 0),
        ("play 'nim(1, 2) + 2 * nim(1)'", "取 9\n提示\n从第2堆取1个\n#1\n#1\n", 0),
    ]);
}

#[test]
fn every_command_fails_in_chinese() {
    assert_all_chinese(&[
        ("solve nimm 3", "", 2),
        ("solve -r bad.game 'g(1)'", "", 2),
        ("solve -r missing.game 'g(1)'", "", 2),
        ("solve", "nim 1 2\nnim(\n", 2),
        ("solve --explain -", "", 2),
        ("table 'nim(a, b)' --upto 3 --wrap 2", "", 2),
        ("table 'nim(a)' --upto 3 --plot a.gif", "", 2),
        ("table 'nim(a)' --upto 3 --plot missing/a.svg", "", 2),
        ("table -r my.game 'half(n)' --upto 1e15", "", 3),
        ("count 'nim(a)' --range 1..3", "", 2),
        ("law 'nim(a)' --input a", "", 2),
        ("check 'nim(a)' --value b", "", 2),
        ("verify missing.json", "", 2),
        ("quotient 'nim(a, b)'", "", 2),
        ("survey 'bash(n, k)' --each 1..3", "", 2),
        ("graph - --tokens z", "a b\n", 2),
        ("judge poj-1067", "1 x\n", 2),
        ("judge nim", "", 2),
        ("stress poj-1067 --runs 0 -- a", "", 2),
        ("stress poj-1067 -- ./missing", "", 2),
        ("explain nimm", "", 2),
        ("play 'nim(a)'", "", 2),
        ("serve -r missing.game", "", 2),
        ("games nimm", "", 2),
    ]);
}

#[test]
fn topics_and_games_are_described_in_chinese() {
    let topics = run("explain --lang zh").text();
    assert!(topics.starts_with("概念与定理\n") && topics.contains("反常商"), "{topics}");
    assert_eq!(run("explain 威佐夫博弈").text(), run("--lang zh explain wythoff").text());
    assert_eq!(run("explain 威佐夫博弈 --lang en").text(), run("explain wythoff").text());

    let text = run("games bash --lang zh").text();
    let described: Vec<&str> = text.lines().take_while(|line| !line.is_empty()).collect();
    assert_chinese(&described.join("\n"), "bash");
}

#[test]
fn the_server_starts_and_is_refused_its_port_in_chinese() {
    let folder = Folder::new();
    let mut server = folder.command("serve --port 0 --lang zh").spawn().unwrap();
    let mut line = String::new();
    let read = BufReader::new(server.stdout.take().unwrap()).read_line(&mut line);
    server.kill().and_then(|()| server.wait()).and(read).unwrap();
    assert!(line.starts_with("工作台的地址是 http://127.0.0.1:") && line.contains("/#lang=zh "), "{line}");

    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    run(&format!("serve --port {} --lang zh", taken.local_addr().unwrap().port())).fails(2, "端口已被占用");
}

#[test]
fn a_stress_test_reports_in_chinese() {
    let stress =
        |program: &str| run(&format!("stress poj-1067 --runs 2 --time-limit 60 --lang zh -- '{BINARY}' {program}"));
    assert_chinese(&stress("judge poj-1067").text(), "");
    let wrong = stress("--version");
    assert!(wrong.out.contains("答案错误") && wrong.out.contains("正确答案："), "{wrong:?}");
    let failed = stress("judge none");
    assert!(failed.out.contains("运行出错（退出码 2）"), "{failed:?}");
}

#[test]
fn json_has_chinese_prose_only_with_the_flag_and_keeps_its_words() {
    let [mut english, mut chinese] = ["", "--lang zh"].map(|flag| run(&format!("solve nim 1 2 --json {flag}")).json());
    assert!(english.to_string().is_ascii());
    assert_chinese(chinese["reasons"][0].as_str().unwrap(), "Bouton");
    english["reasons"].take();
    chinese["reasons"].take();
    assert_eq!(chinese, english);
}

#[test]
fn what_programs_read_is_the_same_in_both_languages() {
    for line in [
        "judge poj-1067",
        "judge 'nim(a, b)' --input '{ a b }'",
        "table 'nim(a, b)' --upto 2 --format csv",
        "table 'nim(a)' --upto 2 --summary --format csv",
        "law 'bash(n, 3)' --export cpp",
        "law 'bash(n, 3)' --input n --export python",
        "survey 'bash(5, k)' --each k=1..2",
        "completions bash",
    ] {
        let [english, chinese] = ["en", "zh"].map(|lang| Folder::new().pipe(&format!("{line} --lang {lang}"), "1 2\n"));
        assert!(english.status == Some(0) && !english.out.is_empty(), "{line}: {english:?}");
        assert_eq!(chinese.out, english.out, "{line}");
    }
}
