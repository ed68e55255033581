//! The working of play that has no finite values.

use super::{Rated, Teacher};
use crate::base::{Result, Winner};
use crate::explain::Block::Heading;
use crate::explain::columns::{Flush, brief};
use crate::explain::tongue::say;
use crate::{Answer, Piece};

impl Teacher<'_> {
    /// Who wins each option, the best ones first.
    pub(super) fn outcomes(&mut self, answer: &Answer) -> Result<()> {
        let (tongue, reasons) = (self.tongue, self.reasons(answer));
        let Some(mut options) = self.rated_options(&answer.position)? else {
            self.write(say!(
                tongue,
                "Its options are not all listed. The answer rests on: {reasons}.",
                "这里不列出它的全部后继。结论的依据：{reasons}。"
            ));
            return Ok(());
        };
        options.sort_by_key(|option| match option.verdict.winner {
            Winner::Second => 0,
            Winner::Draw => 1,
            Winner::First => 2,
        });
        let line = |Rated { turn, verdict }: &Rated| {
            let outcome = match verdict.winner {
                _ if turn.step.instant => say!(tongue, "has lost at once", "立即输掉"),
                Winner::First => say!(tongue, "wins", "必胜"),
                Winner::Second => say!(tongue, "loses", "必败"),
                Winner::Draw => say!(tongue, "draws", "和局"),
            };
            vec![brief(&turn.after), outcome]
        };
        if !options.is_empty() {
            let titles = vec![say!(tongue, "option", "后继"), say!(tongue, "the opponent", "对手")];
            self.write_list(titles, options.iter().map(line).collect(), &[Flush::Left, Flush::Left]);
        }
        self.write(match answer.winner {
            Winner::First if options.is_empty() => {
                say!(tongue, "There is no move, and in misère play that wins.", "无法行动，而在反常规则下这就是获胜。")
            }
            Winner::First => say!(
                tongue,
                "Some option is lost for the opponent, so the position is won.",
                "存在对手必败的后继，所以这是必胜态。"
            ),
            Winner::Second => say!(
                tongue,
                "Every option is won for the opponent, so the position is lost.",
                "每个后继都是对手必胜，所以这是必败态。"
            ),
            Winner::Draw => say!(
                tongue,
                "No option is lost for the opponent, but one is a draw, so this is a draw.",
                "没有对手必败的后继，但有和局的后继，所以这是和局。"
            ),
        });
        Ok(())
    }

    /// For play in every part.
    pub(super) fn longest_part(&mut self, answer: &Answer, parts: &[Piece]) -> Result<()> {
        let tongue = self.tongue;
        let mut lines = Vec::new();
        for part in parts {
            let alone = self.verdict(self.position(&part.position).in_every_part())?;
            if let Some(turns) = alone.and_then(|alone| alone.length) {
                lines.push(vec![brief(&part.position), turns.to_string()]);
            }
        }
        let turns = answer.length.unwrap_or(0);
        let winner = if answer.winner == Winner::First {
            say!(tongue, "first", "先手")
        } else {
            say!(tongue, "second", "后手")
        };
        self.blocks.push(Heading(say!(tongue, "Moving in every part", "每个部分都要走")));
        let titles = vec![say!(tongue, "part", "部分"), say!(tongue, "turns", "步数")];
        self.write_list(titles, lines, &[Flush::Left, Flush::Right]);
        self.write(say!(
            tongue,
            "Whoever wins a part makes it last, and the loser hurries. The longest lasts {turns}, so the {winner} player wins.",
            "每个部分的胜方尽量拖长，败方尽量缩短。最长的持续 {turns} 步，所以{winner}获胜。",
        ));
        Ok(())
    }
}
