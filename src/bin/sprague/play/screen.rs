//! What happens in a game, as text or as lines of JSON.

use std::io::Write;

use anstyle::{Ansi256Color, Style};
use serde::Serialize;
use sprague::{Basis, Error, Options, Turn, Winner};

use crate::session::{Outcome, Session, printable};
use crate::terminal::Paint;
use crate::words::{AnswerText, GeneralText, PlayText};

/// A larger heap is only a number.
const MOST_STONES: u64 = 50;
/// More would push the position off the screen, so none is drawn.
const MOST_HEAPS: usize = 40;
const STONE: Style = Ansi256Color(32).on_default();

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
    let note = step.label.clone().or(step.instant.then(|| AnswerText::WinsAtOnce.into()));
    let note = note.map_or(String::new(), |note| GeneralText::Aside { text: &note }.into());
    printable(&format!("{} -> {}{note}", step.from, step.to))
}

fn text(event: &Event, paint: Paint) -> String {
    match event {
        Event::Start { position, misere, first } => {
            let position = &printable(position);
            let who = &if *first == Player::You { PlayText::YouStart } else { PlayText::SolverStarts { position } };
            if *misere { PlayText::MisereStart { who } } else { PlayText::NormalStart { who } }.into()
        }
        Event::Position { now } => {
            format!("\n{}{}", paint.text(Style::new().bold(), &printable(&now.position)), heaps(now, paint))
        }
        Event::Move { by: Player::You, turn } => PlayText::YourMove { step: &step(turn) }.into(),
        Event::Move { by: Player::Solver, turn } => PlayText::SolversMove { step: &step(turn) }.into(),
        Event::Refused { error } => {
            let report = serde_json::json!(error);
            let lines =
                ["message", "note", "hint"].into_iter().filter_map(|field| report[field].as_str()).flat_map(str::lines);
            let lines: Vec<String> = lines.map(printable).collect();
            PlayText::Refused { why: &lines.join("\n  ") }.into()
        }
        Event::Hint { winner, basis, turn } => {
            let (basis, step) = (&GeneralText::of_basis(*basis), &turn.map(step).unwrap_or_default());
            match winner {
                Winner::First => PlayText::CanWin { basis, step }.into(),
                Winner::Second => PlayText::MustLose { basis, step }.into(),
                _ => PlayText::CanDraw { basis, step }.into(),
            }
        }
        Event::Moves { turns, complete } => {
            let listed = turns.iter().zip(1..).map(|(turn, at)| format!("  #{at:<3} {}", step(turn)));
            let more = (!complete).then(|| format!("  {}", PlayText::MoreMoves));
            listed.chain(more).collect::<Vec<_>>().join("\n")
        }
        Event::Help => PlayText::Help.into(),
        Event::Stopped { position } => PlayText::Stopped { position: &printable(position) }.into(),
        Event::End { winner } => {
            let verdict = if *winner == Player::You { PlayText::YouWin } else { PlayText::SolverWins };
            paint.text(Style::new().bold(), &verdict.to_string())
        }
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
            text += &format!("\n  {}", PlayText::Part { number: &at, position: &printable(&part.position) });
            if part.copies != 1.into() {
                text += &PlayText::Copies { count: &part.copies }.to_string();
            }
        }
        if drawing.is_some() || !are_few {
            text.extend(drawing.iter().flatten().map(|line| format!("\n    {}", printable(line))));
            number += part.heaps.len();
            continue;
        }
        for heap in &part.heaps {
            number += 1;
            text += &format!("\n    {} {:>width$}", PlayText::Heap { number: &number }, heap.size);
            if let Some(size @ 1..=MOST_STONES) = heap.size.to_u64() {
                text += &format!("  {}", paint.text(STONE, &"●".repeat(size as usize)));
            }
        }
    }
    text
}
