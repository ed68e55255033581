//! Graph files as other programs write them: each reads like the clean file, or gets a message that names the cause.

use sprague::{Budget, Graph, Source};

use crate::common::for_seeds;

fn parse(text: &str) -> sprague::Result<Graph> {
    Graph::parse(&Source::new("file", text), false, &Budget::default())
}

/// The edges as `from>to`, in order, and then the number of vertices.
fn edges(graph: &mut Graph) -> String {
    let dot = graph.hackenbush_dot(&[graph.vertices().next().unwrap()]).unwrap();
    let edge = |line: &str| {
        let (from, rest) = line.trim().strip_prefix('"')?.split_once("\" -- \"")?;
        let to = rest.split_once("\" [color").map_or_else(|| rest.trim_end_matches("\";"), |(to, _)| to);
        Some(format!("{from}>{to}"))
    };
    let mut edges: Vec<String> = dot.lines().filter_map(edge).collect();
    edges.sort();
    format!("{} /{}", edges.join(" "), graph.vertices().len())
}

#[track_caller]
fn reads_as(expected: &str, files: &[&str]) {
    for file in files {
        let mut graph = parse(file).unwrap_or_else(|error| panic!("{file}\n{error}"));
        assert!(graph.warnings().is_empty(), "{file}\n{}", graph.warnings()[0]);
        assert_eq!(edges(&mut graph), expected, "{file}");
    }
}

#[track_caller]
fn is_refused(file: &str, cause: &str) {
    let error = parse(file).err().unwrap_or_else(|| panic!("{file} is read"));
    assert!(error.kind() == sprague::ErrorKind::Input && error.to_string().contains(cause), "{file}\n{error}");
}

#[track_caller]
fn is_doubted(file: &str, cause: &str) {
    let graph = parse(file).unwrap_or_else(|error| panic!("{file}\n{error}"));
    assert!(graph.warnings().iter().any(|warning| warning.to_string().contains(cause)), "{file}");
}

#[test]
fn row_names_are_no_vertices() {
    let pandas = [
        ",from,to\n0,a,b\n1,b,c\n",
        "\tfrom\tto\n0\ta\tb\n1\tb\tc\n",
        "\t\tfrom\tto\nx\t0\ta\tb\nx\t1\tb\tc\n",
        " from to\n0 a b\n1 b c\n",
        ",0,1\n0,a,b\n1,b,c\n",
        "\t0\t1\n0\ta\tb\n1\tb\tc\n",
        "  from to\n0    a  b\n1    b  c",
        "|    | from | to |\n|---:|:-----|:---|\n|  0 | a    | b  |\n|  1 | b    | c  |",
    ];
    let r = [
        "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
        "\"from\",\"to\",\"w\"\n\"7\",\"a\",\"b\",0.5\n\"3\",\"b\",\"c\",2\n",
        "from\tto\n1\ta\tb\n2\tb\tc\n",
        "\"V1\" \"V2\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n",
        "\"\",\"V1\",\"V2\"\n\"1\",\"a\",\"b\"\n\"2\",\"b\",\"c\"\n",
        "\"from\" \"to\"\n\"1\" \"a\" \"b\"\n\"2\" \"b\" \"c\"\n\"3\" \"c\" NA\n",
    ];
    reads_as("a>b b>c /3", &[&pandas[..], &r].concat());
    reads_as("2>1 3>2 /3", &["\"from\" \"to\"\n\"1\" 3 2\n\"2\" 2 1\n", "\"from\",\"to\"\n3,2\n2,1\n1,NA\n"]);
    is_refused("from to\n1 3 2\n2 2 1\n", "row numbers");
    is_refused(",0,1\n0,0,1\n1,0,0\n", "matrix");
}

#[test]
fn an_untitled_last_column_and_indentation_are_no_row_names() {
    reads_as(
        "1>2 2>3 /3",
        &["from to\n1 2 0.5\n2 3 1.5\n", "\tfrom\tto\n\t1\t2\n\t2\t3\n", "\tfrom\tto\n1\t2\n2\t3\n"],
    );
    reads_as("1>2 2>3 /3", &["from\tto\n\t1\t2\n\t2\t3\n", "\t1\t2\n\t2\t3\n", "1\t\t2\n2\t\t3\n", "1,\t2\n2,\t3\n"]);
    reads_as("a>b a>c /3", &["from,to\na,b,1\na,c,2\n"]);
    is_doubted("from,to\na,b,red\nb,c,blue\n", "one more cell");
    is_doubted("from,to\na,b\nParis, France,b\nb,c\n", "more cells than the header");
}

#[test]
fn a_name_may_hold_any_separator_but_the_files_own() {
    let tuples = [
        "from\tto\n(1, 1)\t(0, 1)\n",
        "(1, 1)\t(0, 1)\n(0, 1)\n",
        "(1, 1) (0, 1) {}\n",
        "(1, 1),(0, 1),{'weight': 2}\n",
        "(1, 1) -> (0, 1)\n",
        "\"(1, 1)\",\"(0, 1)\"\n",
        "from,to\n(1, 1),(0, 1)\n",
    ];
    reads_as("(1, 1)>(0, 1) /2", &tuples);
    reads_as("1,1>end /2", &["1,1\tend\n", "1,1;end\n"]);
    reads_as("a>b b>c;d /3", &["a,b\nb,c;d\n", "from,to\na,b\nb,c;d\n"]);
    reads_as("((>)) /2", &["((,))\n"]);
    reads_as("New York>Rome /3", &["from,to\nNew York,Rome\nSan Jose,\n", "New York,Rome\nSan Jose,\n"]);
    is_doubted("New York,Rome\nSan Jose\n", "parted at a space");
    is_refused("(1, 2), (2, 3)\n", "several edges");
}

#[test]
fn other_columns_may_hold_anything() {
    let files = [
        "from\tnote\tto\na\t\tb\nb\tx, y\tc\n",
        "note\tfrom\tto\n\ta\tb\nb->c\tb\tc\n",
        "from,to,note\na,b,\"two\n\"\"long\"\" lines\"\nb,c,c <- b\n",
        "start,end,from,to\n1,2,a,b\n2,3,b,c\n",
        "a b {'weight': 3, 'note': \"x -> y\", 'more': {'k': 1}}\nb c {}\n",
        "[('a', 'b'),\n ('b', 'c')]\n",
        "[\n  [\"a\", \"b\"],\n  [\"b\", \"c\"]\n]\n",
    ];
    reads_as("a>b b>c /3", &files);
    reads_as("{1, 2}>{1} {1}>{} /3", &["{1, 2} {1} {}\n{1} {} {}\n", "{1, 2} {1}\n{1} {}\n"]);
    let mut gephi = parse("Source,Target,Type\na,b,Undirected\n").unwrap();
    assert!(gephi.solve(&["a"], 1).unwrap_err().message().contains("no direction"));
}

#[test]
fn other_formats_are_named() {
    let files = [
        ("graph [\n  directed 1\n  node [\n    id 0\n  ]\n]\n", "GML"),
        ("Creator \"igraph\"\nVersion 1\ngraph\n[\n  directed 1\n]\n", "GML"),
        ("<?xml version='1.0'?>\n<graphml>\n</graphml>\n", "GraphML"),
        ("*Vertices 2\n*Arcs\n1 2\n", "Pajek"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", "Matrix Market"),
        ("c a comment\np edge 2 1\ne 1 2\n", "DIMACS"),
        ("{\"a\": [\"b\"]}", "JSON"),
        ("[\n {\n  \"from\":\"a\",\n  \"to\":\"b\"\n }\n]", "JSON"),
        ("[\n [\n  1,\n  2\n ]\n]", "JSON"),
        ("[[1, 2], [2, 3]]", "JSON"),
        ("1 peak\n2 hut\n#\n1 2\n", "TGF"),
        ("# GMT\na 2\nb {}\nc {}\nb 0\n", "adjacency list"),
        ("graph TD\n  a[Peak] --> b\n", "Mermaid"),
        ("PK\u{3}\u{4}\u{14}\0", "workbook"),
        ("[1] a->b b->c\n", "one vertex"),
        ("a -> b; b -> c\n", "one vertex"),
        ("a -> b [label=x]\n", "attributes"),
        ("My game\ndigraph {\na -> b\n}\n", "DOT graph starts here"),
    ];
    files.into_iter().for_each(|(file, cause)| is_refused(file, cause));
    reads_as("graph>tree /2", &["graph tree\n", "graph -> tree\n", "graph,tree\n"]);
}

#[test]
fn likely_slips_get_a_warning() {
    is_doubted("0,1\na,b\n", "--header");
    is_doubted("left right\n1 2\n", "--header");
    is_doubted("My graph\na,b\n", "--header");
    is_doubted("from,to\na,b\nfrom,to\nb,c\n", "its titles are vertices");
    is_doubted("from,to\n3,2.0\n2,1.0\n1,\n", "`2` and `2.0`");
    is_doubted("from to\na b\nb NA\n", "empty cell");
    is_doubted("from,to\n#1,#2\nstart,#1\n", "read as a comment");
    is_doubted("from,to\nRoom # 1,Hall\n", "read as a comment");
    let mut titled = Graph::parse(&Source::new("file", "0,1\n3,2\n2,1\n"), true, &Budget::default()).unwrap();
    assert_eq!(edges(&mut titled), "2>1 3>2 /3");
}

#[test]
fn a_table_reads_alike_however_it_is_saved() {
    let names = ["a", "b2", "17", "New York", "(0, 1)", "x;y", "1,5", "a->b", "p|q", "it's", "局面", "5\" disk"];
    for_seeds(200, |rng| {
        let pairs: Vec<[&str; 2]> =
            (0..rng.usize(1..8)).map(|_| [(); 2].map(|()| names[rng.usize(..names.len())])).collect();
        let separator = [",", ";", "\t"][rng.usize(..3)];
        let (quotes_all, has_index, has_weight) = (rng.bool(), rng.bool(), rng.bool());
        let row = |index: &str, ends: [&str; 2], weight: &str| {
            let cells = has_index.then_some(index).into_iter().chain(ends).chain(has_weight.then_some(weight));
            let written = |cell: &str| {
                let needs_quotes = quotes_all || cell.contains(separator) || cell.contains('"');
                if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell.to_owned() }
            };
            cells.map(written).collect::<Vec<_>>().join(separator) + "\n"
        };
        let mut file = row("", ["from", "to"], "weight");
        for (index, &ends) in pairs.iter().enumerate() {
            file += &row(&index.to_string(), ends, ["", "2"][index % 2]);
        }
        let clean =
            edges(&mut Graph::from_edges(pairs.iter().map(|&[from, to]| (from, to)), &Budget::default()).unwrap());
        reads_as(&clean, &[&file]);
    });
}

#[test]
fn dot_names_are_those_of_graphviz() {
    let names = |file: &str| parse(file).unwrap().vertices().map(String::from).collect::<Vec<_>>();
    assert_eq!(names(r#"digraph { "1\n2" -> "1n2" -> "say \"x\"" -> "b\\" }"#), [r"1\n2", "1n2", r#"say "x""#, r"b\"]);
    assert_eq!(names("digraph { 局面：1 -> 局面：2 -> 局面（3） -> a:port:n }"), ["局面:1", "局面:2", "局面(3)", "a"]);
    let joined = ["digraph \"g\" + \"h\" { \"a\" + \"b\" -> c [label=\"x\" + \"y\"] }", "digraph { \"a\\\nb\" -> c }"];
    reads_as("ab>c /2", &joined);
    reads_as("a>b /2", &["digraph ｛ a－＞b； ｝", "```dot\ndigraph { a -> b }\n```\n", "digraph { /*/ x */ a -> b }"]);
    is_refused(r#"digraph { "a\n" -> "a\\n" }"#, "doubled backslash");
    is_refused("digraph { left-1 -> right }", "hyphen");
    for file in ["digraph my-game { a -> b }", "digraph my game\n{\na -> b\n}", "digraph g\na -> b\n}"] {
        is_refused(file, "graph's name");
    }
    is_doubted("digraph { 局面，1 -> b }", "read as punctuation");
    is_doubted("digraph { a -> b [dir=back] }", "however it is drawn");
}

#[test]
fn a_subgraph_is_a_set_that_can_be_opened_again() {
    reads_as("a>b /2", &["digraph { subgraph s {b} a -> subgraph s {} }", "digraph { a -> {b b} }"]);
    reads_as("a>b a>c /3", &["digraph { subgraph s { subgraph t {b} } a -> subgraph s {c} }"]);
    reads_as("a>c /3", &["digraph { subgraph s { subgraph t {b} } a -> subgraph t {c} }"]);
    reads_as("a>a a>b b>a b>b /2", &["digraph { subgraph s {a} -> subgraph s {b} }"]);
    reads_as("a>b /2", &["strict graph { a -- b -- a }", "strict digraph { a -> b a -> b }"]);
    reads_as("a>b a>b /2", &["digraph { a -> b a -> b }"]);
}
