//! `sprague explain`.

use clap::{Args, ValueEnum};
use serde_json::json;
use sprague::{Block, Tongue, Topic};

use crate::blocks;
use crate::session::{Outcome, Session};

#[derive(Args)]
#[command(after_help = "Examples:
  sprague explain                     (the list of topics)
  sprague explain wythoff
  sprague explain mex --lang zh")]
pub struct Options {
    /// A game or an idea
    topic: Vec<String>,
    /// The language [default: that of the topic's name]
    #[arg(long, value_enum)]
    lang: Option<Lang>,
    /// The game in misère play
    #[arg(long)]
    misere: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum Lang {
    /// English
    #[default]
    En,
    /// 中文
    #[value(alias = "zh-CN", alias = "cn")]
    Zh,
}

impl Lang {
    pub fn tongue(self) -> Tongue {
        match self {
            Lang::En => Tongue::English,
            Lang::Zh => Tongue::Chinese,
        }
    }
}

pub fn run(options: &Options, session: &mut Session) -> Outcome {
    let name = options.topic.join(" ");
    let name = name.trim();
    let lang = options.lang.unwrap_or(if name.chars().any(blocks::is_chinese) { Lang::Zh } else { Lang::En });
    if name.is_empty() && session.common.json {
        return session.print_json(&json!({ "topics": Topic::all(lang.tongue()) }));
    }
    if name.is_empty() && !options.misere {
        return Ok(blocks::print(&contents(lang), session.paint(), &mut session.out)?);
    }
    let name = if name.is_empty() { "misere" } else { name };
    let mut topic = Topic::find(name, session.solver()?.rules(), lang.tongue())?;
    if options.misere {
        topic = topic.in_misere_play();
    }
    if session.common.json {
        return session.print_json(&json!({ "topic": topic.name, "blocks": topic.blocks() }));
    }
    Ok(blocks::print(&topic.blocks(), session.paint(), &mut session.out)?)
}

fn contents(lang: Lang) -> Vec<Block> {
    let (games, ideas): (Vec<Topic>, Vec<Topic>) =
        Topic::all(lang.tongue()).into_iter().partition(|topic| topic.is_game);
    let listed = |topics: &[Topic]| {
        let lines: Vec<String> = topics.iter().map(|topic| format!("{:17}{}", topic.name, topic.title)).collect();
        Block::Code(lines.join("\n"))
    };
    let say = |english: &str, chinese: &str| match lang {
        Lang::En => english.to_owned(),
        Lang::Zh => chinese.to_owned(),
    };
    vec![
        Block::Heading(say("Ideas", "概念与定理")),
        listed(&ideas),
        Block::Heading(say("Games", "游戏")),
        listed(&games),
        Block::Paragraph(say("`sprague explain NAME` shows one.", "用 `sprague explain 名称 --lang zh` 查看。")),
    ]
}
