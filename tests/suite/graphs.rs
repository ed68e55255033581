//! Tokens on graphs, from files as people save them.

use crate::common::command::{Folder, Output};
use crate::common::{budget, for_seeds};
use sprague::{Answer, Error, Graph};

#[cfg(feature = "cli")]
fn graph(text: &str, flags: &str) -> Output {
    Folder::with("edges", text).run(&format!("graph edges --json {flags}"))
}

#[cfg(feature = "cli")]
fn values(text: &str, flags: &str) -> String {
    let vertices = graph(text, flags).json()["vertices"].as_array().unwrap().clone();
    let mut values: Vec<_> = vertices.iter().map(|vertex| format!("{}={}", vertex["name"], vertex["value"])).collect();
    values.sort();
    values.join(" ").replace('"', "")
}

#[cfg(feature = "cli")]
#[test]
fn every_way_to_save_a_graph_reads_alike() {
    let files = [
        "a b\na c\nb c\n",
        "\u{FEFF}a\tb\r\na\tc\r\n\r\nb\tc",
        "# moves\na, b\na, c # direct\nb, c\nb, c\n",
        "from,to\na,b\na,c\nb,c\n,\n",
        "sep=;\n\"Source\";\"Target\"\n\"a\";\"b\"\n\"a\";\"c\"\n\"b\";\"c\"\n",
        "My graph,,\nweight,to,from\n1,b,a\n1,c,a\n1,c,b\n",
        "```text\na b\na c\nb c\n```\n",
        "a -> b -> c;\na->c\n",
        "ａ，ｂ\na → c\n(b, c)\n",
        "digraph g {\n  rankdir=LR; node [shape=box]\n  a -> {b c} [label=\"x -> y\"]; // note\n  \"b\" -> c\n}\n",
    ];
    files.iter().for_each(|file| assert_eq!(values(file, ""), "a=2 b=1 c=0", "{file}"));
    assert_eq!(values("4 3\n1 2\n1 3\n2 3\n", "--header"), "1=2 2=1 3=0 4=0");
}

#[cfg(feature = "cli")]
#[test]
fn doubtful_files_are_not_guessed_at() {
    graph("a b\nb c d\n", "").fails(2, "edges:2:");
    graph("a -- b\n", "").fails(2, "one direction");
    graph("graph { a -- b }", "").fails(2, "digraph");
    graph("from,to\na,\nb,\n", "").fails(0, "no edge");
    graph("", "").fails(2, "no edges");
    graph("3 5\n1 2\n", "--header").fails(2, "announces 5 edges");
    graph("3 2\n1 2\n1 3\n", "").fails(0, "--header");
    graph("a b\n", "--tokens z").fails(2, "`z`");
}

#[cfg(feature = "cli")]
#[test]
fn long_files_read_alike_whatever_their_names_and_gaps() {
    let styles = [("", " "), ("v", ","), ("a_long_name_", " -> "), ("顶点", "\t"), ("0", ";")];
    for (prefix, gap) in styles {
        let odd = |at: usize| if at == 40_000 { "\n# half way\n " } else { "" };
        let file: String = (0..80_001).map(|at| format!("{}{prefix}{at}{gap}{prefix}{}\n", odd(at), at + 1)).collect();
        let answer = graph(&file, &format!("--tokens {prefix}0")).json();
        assert_eq!((&answer["length"], &answer["value"]), (&80_001.into(), &"1".into()), "{prefix}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn tokens_add_up() {
    let answer = graph("a b\na c\nb c\n", "--tokens a,b").json();
    assert_eq!(answer["value"], "3");
    assert_eq!(answer["winning_moves"]["listed"], serde_json::json!([{"part": 0, "from": "a", "to": "b"}]));
}

#[test]
fn random_graphs_match_brute_force() {
    for_seeds(50, |rng| {
        let successors: Vec<Vec<u32>> = (0..40).map(|from| (0..from).filter(|_| rng.u8(..4) == 0).collect()).collect();
        let expected = crate::common::brute_force(39, |from, values, seen| {
            successors[from].iter().for_each(|&to| seen.add(values[to as usize]))
        });
        let mut found = Vec::new();
        let keep = |answer: Answer| {
            found.push(answer.value.and_then(|value| value.heap().to_u64()));
            Ok::<(), Error>(())
        };
        Graph::from_successors(&successors, &budget()).unwrap().each_vertex(keep).unwrap();
        assert_eq!(found, expected);
    });
}

#[cfg(feature = "cli")]
#[test]
fn a_header_without_numbers_is_no_count() {
    assert_eq!(values("the edges\n1 2\n", "--header"), "1=1 2=0");
    assert_eq!(values("% a comment\n|\n1 2\n", "--header"), "1=1 2=0");
}

#[cfg(feature = "cli")]
#[test]
fn names_that_look_alike_are_one_vertex_or_get_a_warning() {
    assert_eq!(values("a caf\u{e9}\ncafe\u{301} b\n", ""), "a=0 b=0 caf\u{e9}=1");
    assert_eq!(graph("caf\u{e9} b\n", "--tokens cafe\u{301}").json()["value"], "1");
    for other in ["PEAK", "peak."] {
        assert!(graph(&format!("a peak\n{other} b\n"), "").err.contains("read as different vertices"));
    }
    assert_eq!(values("a A\n", ""), "A=0 a=1");
}

#[cfg(feature = "cli")]
#[test]
fn typographic_quotes_are_part_of_a_quoted_name_in_dot() {
    // As in every name, they are then read as their plain forms.
    let vertex = &graph(r#"digraph { "“a”＼" -> b }"#, "").json()["vertices"][0];
    assert_eq!((&vertex["name"], &vertex["value"]), (&r#""a"\"#.into(), &"1".into()));
    assert_eq!(values("digraph { “a” -> b }", ""), "a=1 b=0");
}
