//! `sprague explain`.

use clap::Args;
use serde_json::json;
use sprague::{Block, Tongue, Topic};

use crate::blocks;
use crate::session::{Outcome, Session};
use crate::words::{self, GeneralText};

#[derive(Args)]
#[command(after_help = "Examples:
  sprague explain                     (the list of topics)
  sprague explain wythoff
  sprague explain mex --lang zh

Without --lang, a topic's Chinese name gives its page in Chinese.")]
pub struct Options {
    /// A game or an idea
    topic: Vec<String>,
    /// The game in misère play
    #[arg(long)]
    misere: bool,
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let name = options.topic.join(" ");
    let name = name.trim();
    let follows_name = session.common.lang.is_none() && name.chars().any(blocks::is_chinese);
    let tongue = if follows_name { Tongue::Chinese } else { words::tongue() };
    if name.is_empty() && session.common.json {
        return session.print_json(&json!({ "topics": Topic::all(tongue) }));
    }
    if name.is_empty() && !options.misere {
        return Ok(blocks::print(&contents(), session.paint(), &mut session.out)?);
    }
    let name = if name.is_empty() { "misere" } else { name };
    let mut topic = Topic::find(name, session.solver()?.rules(), tongue)?;
    if options.misere {
        topic = topic.in_misere_play();
    }
    if session.common.json {
        return session.print_json(&json!({ "topic": topic.name, "blocks": topic.blocks() }));
    }
    Ok(blocks::print(&topic.blocks(), session.paint(), &mut session.out)?)
}

fn contents() -> Vec<Block> {
    let (games, ideas): (Vec<Topic>, Vec<Topic>) =
        Topic::all(words::tongue()).into_iter().partition(|topic| topic.is_game);
    let listed = |topics: &[Topic]| {
        let lines: Vec<String> = topics.iter().map(|topic| format!("{:17}{}", topic.name, topic.title)).collect();
        Block::Code(lines.join("\n"))
    };
    vec![
        Block::Heading(GeneralText::Ideas.into()),
        listed(&ideas),
        Block::Heading(GeneralText::Games.into()),
        listed(&games),
        Block::Paragraph(GeneralText::HowToExplain.into()),
    ]
}
