//! What happens in a game, as text or as lines of JSON.

use std::io::Write;

use anstyle::{Ansi256Color, Style};
use serde::Serialize;
use sprague::{Basis, Error, Options, Turn, Winner};

use crate::session::{Outcome, Session, printable};
use crate::terminal::Paint;

/// A larger heap is only a number.
const MOST_STONES: u64 = 50;
/// More would push the position off the screen, so none is drawn.
const MOST_HEAPS: usize = 40;
const STONE: Style = Ansi256Color(32).on_default();

const HELP: &str = "Write a move in any of these ways:
  take 2 from 1       from heap 1; also `take 2` and `take 2 from 1 and 2`
  1 4 5               the heaps that are left; `3 + 5` for a heap that splits
  nim(1, 4, 5)        what one part becomes, or the whole position
  2: 3 + 5            in part 2; also `kayles(9) -> 3 + 5`
  as [0, 2]           by the label that the rule gives it; `win` to win at once
  #3                  the third of `moves`
Or ask for `moves` (`moves 100` for more), `hint`, `undo` or `quit`.";

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    You,
    Solver,
}

impl Player {
    pub fn other(self) -> Player {
        if self == Player::You { Player::Solver } else { Player::You }
    }

    fn pick(self, you: &'static str, solver: &'static str) -> &'static str {
        if self == Player::You { you } else { solver }
    }
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "lowercase")]
pub enum Event<'a> {
    Start {
        position: &'a str,
        misere: bool,
        first: Player,
    },
    /// It is your turn.
    Position {
        #[serde(flatten)]
        now: &'a Options,
    },
    Move {
        by: Player,
        #[serde(flatten)]
        turn: &'a Turn,
    },
    Refused {
        error: &'a Error,
    },
    Hint {
        winner: Winner,
        basis: Basis,
        turn: Option<&'a Turn>,
    },
    Moves {
        turns: &'a [Turn],
        complete: bool,
    },
    Help,
    Stopped {
        position: &'a str,
    },
    End {
        winner: Player,
    },
}

pub fn show(event: &Event, session: &mut Session) -> Outcome {
    if session.common.json {
        return session.print_json(event);
    }
    let text = text(event, session.paint());
    Ok(writeln!(session.out, "{text}")?)
}

fn step(Turn { step, .. }: &Turn) -> String {
    let note = step.label.as_deref().or(step.instant.then_some("wins at once"));
    printable(&format!("{} -> {}{}", step.from, step.to, note.map_or(String::new(), |note| format!("  ({note})"))))
}

fn text(event: &Event, paint: Paint) -> String {
    match event {
        Event::Start { position, misere, first } => {
            let start = if *first == Player::You {
                "You start".to_owned()
            } else {
                format!("Sprague starts from {}", printable(position))
            };
            format!(
                "{start}. Whoever cannot move {}. `help` shows how to move.",
                if *misere { "wins" } else { "loses" }
            )
        }
        Event::Position { now } => {
            format!("\n{}{}", paint.text(Style::new().bold(), &printable(&now.position)), heaps(now, paint))
        }
        Event::Move { by, turn } => format!("{}: {}", by.pick("You", "Sprague"), step(turn)),
        Event::Refused { error } => {
            let report = serde_json::json!(error);
            let lines =
                ["message", "note", "hint"].into_iter().filter_map(|field| report[field].as_str()).flat_map(str::lines);
            let lines: Vec<String> = lines.map(printable).collect();
            format!("Refused: {}\nTry again, or ask for `moves` or `help`.", lines.join("\n  "))
        }
        Event::Hint { winner, basis, turn } => {
            let advice = turn.map(step).unwrap_or_default();
            match winner {
                Winner::First => format!("You can win ({basis}): {advice}"),
                Winner::Second => {
                    format!("Every move loses against best play ({basis}). This one gives little away: {advice}")
                }
                _ => format!("You can hold a draw, but not force a win ({basis}): {advice}"),
            }
        }
        Event::Moves { turns, complete } => {
            let listed = turns.iter().zip(1..).map(|(turn, at)| format!("  #{at:<3} {}", step(turn)));
            let more = (!complete).then(|| "  There are more, and you may type any of them.".to_owned());
            listed.chain(more).collect::<Vec<_>>().join("\n")
        }
        Event::Help => HELP.to_owned(),
        Event::Stopped { position } => format!("Stopped at {}.", printable(position)),
        Event::End { winner } => paint.text(Style::new().bold(), winner.pick("You win.", "Sprague wins.")),
    }
}

/// Each board as it lies, and a line for each other heap, with the numbers that a move may use.
fn heaps(now: &Options, paint: Paint) -> String {
    let are_few =
        now.parts.iter().filter(|part| part.board.is_none()).map(|part| part.heaps.len()).sum::<usize>() <= MOST_HEAPS;
    let width =
        now.parts.iter().flat_map(|part| &part.heaps).map(|heap| heap.size.to_string().len()).max().unwrap_or(0);
    let mut text = String::new();
    let mut number = 0;
    for (part, at) in now.parts.iter().zip(1..) {
        let drawing = part.drawing();
        if now.parts.len() > 1 && (drawing.is_some() || are_few && !part.heaps.is_empty()) {
            text += &format!("\n  part {at}: {}", printable(&part.position));
            if part.copies != 1.into() {
                text += &format!(", {} copies", part.copies);
            }
        }
        if drawing.is_some() || !are_few {
            text.extend(drawing.iter().flatten().map(|line| format!("\n    {}", printable(line))));
            number += part.heaps.len();
            continue;
        }
        for heap in &part.heaps {
            number += 1;
            text += &format!("\n    heap {number:<2} {:>width$}", heap.size);
            if let Some(size @ 1..=MOST_STONES) = heap.size.to_u64() {
                text += &format!("  {}", paint.text(STONE, &"●".repeat(size as usize)));
            }
        }
    }
    text
}
