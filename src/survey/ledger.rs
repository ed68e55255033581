//! The lines of a survey, and the file that keeps them.
//!
//! A line is appended in one write as soon as it is known, so a kill can tear at most the last one. At the end the
//! file is replaced by one with the same lines in the family's order.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;

use super::census::{Census, Entry};
use super::{FORMAT, Survey};
use crate::base::message::SurveyText;
use crate::base::{Cause, Error, ErrorKind, Message, Result, Stopwatch, held_file};

/// A sync for each line would take longer than a quick game, and a power cut loses only this much.
const SYNC_EVERY: Duration = Duration::from_secs(2);
/// A game's entries in both collections of a ledger, without the text of its position.
const BYTES_PER_GAME: usize = 104;
/// Every line starts so, which tells a torn one from a file of another kind.
const LINE_START: &[u8] = br#"{"game":"#;

/// Which games of a [`Survey`] have their line.
pub struct Ledger {
    /// By position: the family's games in order, then any others of the file.
    lines: IndexMap<String, Option<String>>,
    /// The family's games, in the same order.
    games: Vec<Listed>,
    resumed: usize,
    mark: String,
    store: Option<Store>,
}

struct Listed {
    /// Its index in the survey.
    index: usize,
    is_pending: bool,
}

struct Store {
    path: PathBuf,
    file: File,
    last_sync: Stopwatch,
}

impl Ledger {
    /// Goes on from the lines in a file, which is made if it is missing. With `retries`, games that are open, conjectured
    /// or in error are answered again. A file from another question, or of any other kind, is refused and left as it is.
    pub fn new(survey: &Survey, path: Option<&Path>, retries: bool) -> Result<Ledger> {
        let mut ledger =
            Ledger { lines: IndexMap::new(), games: Vec::new(), resumed: 0, mark: survey.mark.clone(), store: None };
        ledger.list_games(survey).map_err(|error| match error.kind() {
            ErrorKind::Limit => error.note(|| SurveyText::WhileListing),
            _ => error,
        })?;
        if let Some(path) = path {
            ledger.resume(path, retries)?;
        }
        ledger.resumed = ledger.games.iter().filter(|game| !game.is_pending).count();
        Ok(ledger)
    }

    fn list_games(&mut self, survey: &Survey) -> Result<()> {
        let mut lease = survey.budget.lease();
        let selected = survey.selected(&mut lease)?;
        lease.grow(selected.len() * BYTES_PER_GAME)?;
        self.lines.reserve(selected.len());
        self.games.reserve(selected.len());
        for index in selected {
            survey.budget.check_cancelled()?;
            let game = survey.filled(&survey.family.position, index)?;
            lease.grow(game.len())?;
            if self.lines.insert(game, None).is_none() {
                self.games.push(Listed { index, is_pending: true });
            }
        }
        Ok(())
    }

    fn resume(&mut self, path: &Path, retries: bool) -> Result<()> {
        let name = || path.display().to_string();
        let refused = |why: SurveyText| Error::invalid(why).hint(SurveyText::GiveAnotherFile);
        let unusable =
            |cause: io::Error| Error::invalid(SurveyText::Unusable { file: name(), cause: Message::from(&cause) });
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(refused(SurveyText::NotPlainFile { file: name() }));
        }
        let file = held_file::open(path).map_err(unusable)?;
        let mut file = file.ok_or_else(|| refused(SurveyText::InUse { file: name() }))?;
        // A device of Windows, such as NUL, shows only once it is open.
        if !file.metadata().is_ok_and(|metadata| metadata.is_file()) {
            return Err(refused(SurveyText::NotPlainFile { file: name() }));
        }
        let (mut bytes, mut torn) = (Vec::new(), 0);
        file.read_to_end(&mut bytes).map_err(unusable)?;
        for (raw, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
            let text = String::from_utf8_lossy(raw);
            let line = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            match serde_json::from_str::<Entry>(line) {
                _ if line.is_empty() => {}
                Ok(entry) if entry.format != FORMAT => {
                    return Err(refused(SurveyText::OtherFormat { file: name(), found: entry.format, known: FORMAT }));
                }
                Ok(entry) if entry.survey != self.mark => {
                    return Err(refused(SurveyText::OtherSurvey { file: name() }));
                }
                Ok(entry) => {
                    let is_exact = entry.is_exact();
                    let (at, _) = self.lines.insert_full(entry.game, Some(line.to_owned()));
                    if let Some(game) = self.games.get_mut(at) {
                        game.is_pending = retries && !is_exact;
                    }
                }
                Err(cause)
                    if cause.is_eof() && !raw.ends_with(b"\n") && raw.iter().zip(LINE_START).all(|(a, b)| a == b) =>
                {
                    torn = raw.len();
                }
                Err(_) => return Err(refused(SurveyText::ForeignLine { file: name(), number })),
            }
        }
        bytes.truncate(bytes.len() - torn);
        file.set_len(bytes.len() as u64).map_err(unusable)?;
        if bytes.last().is_some_and(|&last| last != b'\n') {
            file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(b"\n")).map_err(unusable)?;
        }
        // On Windows a canonical path is hard to read, and some drives have none.
        let path = if path.is_symlink() { path.canonicalize() } else { std::path::absolute(path) };
        self.store = Some(Store { path: path.map_err(unusable)?, file, last_sync: Stopwatch::start() });
        Ok(())
    }

    /// The indexes of the games that are still to be answered.
    pub fn pending(&self) -> Vec<usize> {
        self.games.iter().filter(|game| game.is_pending).map(|game| game.index).collect()
    }

    /// Keeps a line that [`Survey::run`] gave, in this process or in another. A retry that meets a limit or an
    /// error does not replace an answer.
    pub fn record(&mut self, index: usize, line: &str) -> Result<()> {
        let entry =
            serde_json::from_str::<Entry>(line).ok().filter(|entry| entry.survey == self.mark && !line.contains('\n'));
        let is_cut_short = !entry.as_ref().is_some_and(Entry::is_answer);
        let at = entry.and_then(|entry| self.lines.get_index_of(&entry.game));
        let Some(at) = at.filter(|&at| self.games.get(at).is_some_and(|game| game.index == index)) else {
            return Err(Error::invalid(SurveyText::LineOfOtherGame { index }));
        };
        self.games[at].is_pending = false;
        let earlier = self.lines[at].as_deref().and_then(|line| serde_json::from_str::<Entry>(line).ok());
        if is_cut_short && earlier.as_ref().is_some_and(Entry::is_answer) {
            return Ok(());
        }
        if let Some(store) = &mut self.store {
            store.append(line).map_err(|cause| unwritable(&store.path, &cause))?;
        }
        self.lines[at] = Some(line.to_owned());
        Ok(())
    }

    /// The lines that the family's games have, in its order.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.values().take(self.games.len()).filter_map(Option::as_deref)
    }

    /// Puts the file in order and lets go of it, and sums up.
    pub fn finish(&mut self) -> Result<Census> {
        if let Some(store) = self.store.take() {
            let path = store.path.clone();
            store.replace(self.lines.values().flatten()).map_err(|cause| unwritable(&path, &cause))?;
        }
        let mut census = Census { resumed: self.resumed, ..Census::default() };
        for entry in self.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            census.add(entry);
        }
        Ok(census)
    }
}

impl Store {
    fn append(&mut self, line: &str) -> io::Result<()> {
        let end = self.file.seek(SeekFrom::End(0))?;
        self.file.write_all(format!("{line}\n").as_bytes()).inspect_err(|_| _ = self.file.set_len(end))?;
        if self.last_sync.has_passed(SYNC_EVERY) {
            self.file.sync_data()?;
            self.last_sync = Stopwatch::start();
        }
        Ok(())
    }

    fn replace<'l>(self, mut lines: impl Iterator<Item = &'l String>) -> io::Result<()> {
        let mut unfinished = self.path.clone().into_os_string();
        unfinished.push(format!(".{}.part", std::process::id()));
        let write = || {
            let mut out = BufWriter::new(File::create(&unfinished)?);
            out.get_ref().set_permissions(self.file.metadata()?.permissions())?;
            lines.try_for_each(|line| writeln!(out, "{line}"))?;
            out.into_inner()?.sync_all()?;
            held_file::replace(self.file, &self.path, unfinished.as_ref())
        };
        write().inspect_err(|_| _ = std::fs::remove_file(&unfinished))
    }
}

fn unwritable(path: &Path, cause: &io::Error) -> Error {
    let file = path.display().to_string();
    let cause = Message::from(cause);
    Error::new(Cause::Storage, SurveyText::Unwritable { file, cause }).hint(SurveyText::GoesOnFromThere)
}
