//! `sprague games`.

use std::io::Write;

use serde_json::json;
use sprague::{Error, GameInfo};

use crate::session::{Outcome, Session};
use crate::words::{self, GeneralText};

pub fn run(name: Option<&str>, session: &mut Session) -> Outcome {
    let mut games = session.solver()?.rules().games_in(words::tongue());
    if let Some(name) = name {
        let known: Vec<&str> = games.iter().map(|game| game.name.as_str()).collect();
        let unknown = Error::input(GeneralText::UnknownGame { name: &name, known: &words::listed(&known) });
        let is_named =
            |game: &GameInfo| game.aliases.iter().chain([&game.name]).any(|own| own.eq_ignore_ascii_case(name));
        games = vec![games.into_iter().rfind(is_named).ok_or(unknown)?];
    }
    if session.common.json {
        return session.print_json(&json!({ "games": games }));
    }
    let out = &mut session.out;
    for (index, game) in games.iter().enumerate() {
        let heading = GeneralText::Titled { title: &game.usage, text: &game.summary };
        writeln!(out, "{}{heading}", if index == 0 { "" } else { "\n" })?;
        if !game.aliases.is_empty() {
            writeln!(out, "  {}", GeneralText::AlsoCalled { names: &words::listed(&game.aliases) })?;
        }
        if let Some(theorem) = &game.theorem {
            writeln!(out, "  {}", GeneralText::Theorem { theorem })?;
        }
        writeln!(out)?;
        game.rule.lines().try_for_each(|line| writeln!(out, "{}", format!("    {line}").trim_end()))?;
    }
    Ok(())
}
