//! `cargo bench -- [GROUP...]` prints the tables of docs/benchmarks.md. It needs g++, GNU time, ogsolve and igsolve;
//! and for the workbench, Playwright and Chromium.

mod boards;
mod judges;
mod laws;
mod lists;
mod measure;
mod pictures;
mod quotients;
mod random_lists;
mod surveys;
mod tables;
mod theory;

const GROUPS: [(&str, fn()); 21] = [
    ("judges", judges::run),
    ("problems", judges::own_problems),
    ("tables", tables::against_cpp),
    ("octal", tables::against_ogsolve),
    ("boards", boards::against_igsolve),
    ("search", boards::against_cpp),
    ("long", boards::long_searches),
    ("growth", tables::growth),
    ("sieve", tables::sieves),
    ("contests", laws::contests),
    ("literature", laws::literature),
    ("lists", lists::known_problems),
    ("unseen", lists::unseen_problems),
    ("huge", lists::huge_positions),
    ("conjectures", lists::false_conjectures),
    ("graphs", theory::graphs),
    ("misere", theory::misere),
    ("quotients", quotients::run),
    ("surveys", surveys::run),
    ("plots", pictures::plots),
    ("workbench", pictures::workbench),
];

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let names: Vec<&str> = GROUPS.iter().map(|group| group.0).collect();
    assert!(wanted.iter().all(|name| names.contains(&name.as_str())), "the groups are {}", names.join(", "));
    for (name, run) in GROUPS.into_iter().filter(|group| wanted.is_empty() || wanted.iter().any(|name| name == group.0))
    {
        println!("\n## {name}\n");
        run();
    }
}
