//! The library in a few lines: `cargo run --example tour`.

use sprague::{Budget, Language, Region, Rules, Solver};

fn main() -> sprague::Result<()> {
    let rules = Rules::parse("game third(n):\n    third(n - k) for 1 <= k <= n / 3")?;
    let mut solver = Solver::new(rules).with_budget(Budget::default().with_memory(1 << 30));

    let answer = solver.solve("third(100) + nim(3, 4)")?;
    println!("{} wins, {}", answer.winner, answer.basis);

    let table = solver.table(&Region::new("third(n)").upto(20))?;
    println!("{:?}", table.get(&[20]));

    if let Some(law) = solver.law("third(n)")?.outcomes {
        println!("{}", law.export(Language::Rust)?);
    }
    Ok(())
}
