//! Plots, coloured tables and DOT.

use sprague::{Budget, Graph, Plot, Region, Solver};

#[cfg(feature = "cli")]
use crate::common::command::{Folder, Output, run};
use crate::common::solver;

const ORANGE: [u8; 3] = [240, 110, 0];
const FRAME: [u8; 3] = [110, 119, 133];

struct Picture {
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn new(file: &[u8]) -> Picture {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Picture { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// Whether each cell of a heat map is orange, read from inside its frame.
    fn lost_cells(&self, rows: usize, columns: usize) -> Vec<bool> {
        let is_edge = |at: &usize| self.pixels[*at..].iter().take(100).all(|pixel| *pixel == FRAME);
        let corner = (0..self.pixels.len()).find(is_edge).unwrap();
        let side = |step: usize| (0..).take_while(|at| self.pixels[corner + at * step] == FRAME).count() - 4;
        let (across, down) = (side(1), side(self.width));
        let cell = |index: usize| {
            let (x, y) = (index % columns * across / columns + 3, index / columns * down / rows + 3);
            self.pixels[corner + y * self.width + x] == ORANGE
        };
        (0..rows * columns).map(cell).collect()
    }
}

#[test]
fn exactly_the_lost_cells_of_a_heat_map_are_orange() {
    let cases = [
        (Region::new("wythoff(a, b)").range("a", 0, 20).range("b", 0, 33), None, [21, 34]),
        (Region::new("ed(a, b)").upto(99), None, [100, 100]),
        (Region::new("dawson(n)").upto(339), Some(34), [10, 34]),
    ];
    for (region, wrap, [rows, columns]) in cases {
        let table = Solver::default().table(&region).unwrap();
        let file = wrap.into_iter().fold(Plot::new(&table, "a title"), Plot::wrapped).png().unwrap();
        let lost: Vec<bool> = table.values().map(|value| value.is_some_and(|value| value.is_zero())).collect();
        assert_eq!(Picture::new(&file).lost_cells(rows, columns), lost, "{region:?}");
    }
}

#[test]
fn a_large_table_gives_a_small_picture_that_still_shows_its_lost_positions() {
    for region in [Region::new("wythoff(a, b)").upto(1300), Region::new("bash(n, 99999)").upto(1_000_000)] {
        let table = Solver::default().table(&region).unwrap();
        let plot = Plot::new(&table, "large");
        let picture = Picture::new(&plot.png().unwrap());
        let in_the_legend = 28 * 28;
        assert!(picture.pixels.len() < 3_000_000 && plot.svg().unwrap().len() < 2_000_000);
        assert!(picture.pixels.iter().filter(|pixel| **pixel == ORANGE).count() > in_the_legend + 300);
    }
}

#[test]
fn odd_tables_are_drawn() {
    let rules = "game ring(n):\n    ring((n + 1) % 5) if n < 5\n    ring(n - 2)\ngame race(n):\n    win if n == 3\n    race(n - 1)";
    let cases = [
        ("nim(n)", 0, "lost"),
        ("ed(a, b)", 0, "outside the game"),
        ("nim(a, b, c, d)", 2, "a = 2, b = 1"),
        ("nim(n * 10 ** 400)", 9, "e400"),
        ("nim(n + 1e18)", 9, "value − 999999999999999999"),
        ("ring(n)", 9, "infinite value"),
        ("race(a) + nim(b)", 5, "won at once"),
    ];
    for (position, last, shown) in cases {
        let table = solver(rules).table(&Region::new(position).upto(last)).unwrap();
        let plot = Plot::new(&table, position);
        assert!(plot.svg().unwrap().contains(shown), "{position}");
        assert!(Picture::new(&plot.png().unwrap()).pixels.contains(&ORANGE));
    }
}

#[test]
fn a_title_stays_text_in_svg() {
    let table = Solver::default().table(&Region::new("nim(n)").upto(3)).unwrap();
    let svg = Plot::new(&table, "</title><script>&\u{1}").svg().unwrap();
    assert!(svg.contains("&lt;/title&gt;&lt;script&gt;&amp;\u{fffd}") && !svg.contains("<script"));
}

#[cfg(feature = "cli")]
#[test]
fn the_command_writes_a_plot_or_says_why_not() {
    let folder = Folder::with("kept.png", "old");
    assert_eq!(folder.run("table wythoff --upto 9 --plot W.PNG").text(), "");
    assert!(std::fs::read(folder.path("W.PNG")).unwrap().starts_with(b"\x89PNG"));
    assert!(folder.run("table kayles --wrap 12 --plot k.svg --json").json()["values"].is_array());
    assert!(std::fs::read_to_string(folder.path("k.svg")).unwrap().contains("added to n"));
    folder.run("table wythoff --plot w.jpg").fails(2, "must end in .png or .svg");
    folder.run("table wythoff --wrap 5").fails(2, "one axis");
    folder.run("table kayles --wrap 0").fails(2, "at least one value");
    folder.run("table kayles --plot no/such.png").fails(2, "cannot write");
    folder.run("table 'nim(a, b, c)' --upto 70 --plot kept.png").fails(3, "at most 64 panels");
    assert_eq!(std::fs::read(folder.path("kept.png")).unwrap(), b"old");
}

#[cfg(feature = "cli")]
#[test]
fn a_table_is_coloured_only_where_that_is_wanted() {
    let is_coloured = |flags: &str, variables: &[&str]| {
        let mut command = Folder::new().command(&format!("table kayles {flags}"));
        command.current_dir(".").env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.envs(variables.iter().map(|name| (name, "1")));
        Output::from(command.output().unwrap()).text().contains("\u{1b}[48;5;208m")
    };
    assert!(is_coloured("--color always", &[]) && is_coloured("", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("", &[]) && !is_coloured("", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!is_coloured("--color always --format csv", &[]));
}

fn marked(dot: &str) -> Vec<&str> {
    dot.lines().filter_map(|line| line.trim().split_once(" [color=\"#f06e00\"")).map(|(edge, _)| edge).collect()
}

#[cfg(feature = "cli")]
#[test]
fn a_graph_comes_out_with_its_values_and_winning_moves() {
    let folder = Folder::with("g", "a b\na c\nc d\ne e\ne a\n");
    let dot = folder.run("graph g --dot").text();
    assert!(dot.contains(r#"label="a\nwon, value 2""#) && dot.contains(r#"label="e\ndraw, value ∞(2)""#), "{dot}");
    assert_eq!(marked(&dot), [r#""a" -> "b""#, r#""c" -> "d""#]);
    assert_eq!(marked(&folder.run("graph g --dot --tokens a,c").text()), [r#""a" -> "c""#]);
    assert_eq!(marked(&folder.run("graph g --dot --misere").text()), [r#""a" -> "c""#]);
    assert_eq!(folder.pipe("graph -", dot).text(), folder.run("graph g").text());
    assert_eq!(
        marked(&Folder::with("g", "1 2\n2 3\n1 4\n").run("graph g --hackenbush 1 --dot").text()),
        [r#""2" -- "3""#]
    );
}

#[test]
fn a_name_stays_text_in_dot() {
    let mut graph =
        Graph::from_edges([("a\" [color=red] \"", "b\\"), ("&lt;\\N", "x\ny")], &Budget::default()).unwrap();
    let dot = graph.dot::<&str>(&[]).unwrap();
    for label in [r#""a\" [color=red] \"\n"#, r#""b\\\n"#, r#""&amp;lt;\\N\n"#, r#""x\\ny\n"#] {
        assert!(dot.contains(&format!("[label={label}")), "{label} in {dot}");
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_game_graph_of_a_position_agrees_with_solve() {
    for flags in ["'kayles(5)'", "--misere 'nim(2, 2) + bash(3, 2)'"] {
        let dot = run(&format!("solve --dot {flags}")).text();
        let labels = dot.lines().filter_map(|line| line.trim().split_once(" [label=\""));
        for (name, label) in labels {
            let answer =
                run(&format!("solve --json {} {name}", if flags.contains("misere") { "--misere" } else { "" })).json();
            assert_eq!(label.contains(r"\nwon"), answer["winner"] == "first", "{name}");
            assert!(answer["value"].as_str().is_none_or(|value| label.contains(&format!("value {value}\""))), "{name}");
        }
    }
    assert!(marked(&run("solve --dot kayles 5").text()).contains(&r#""kayles(5)" -> "2 * kayles(2)""#));
    run("solve --dot nim 1e18").fails(3, "too large for a game graph");
    run("solve --dot nim 20 20 20").fails(3, "too large for a game graph");
}
