//! A file that holds the first values of one table, so that a long run can go on where it stopped.
//!
//! The format is in docs/kernels.md. Values are only ever appended and synced; then one small write moves
//! the mark that says how much of the file counts. So a kill or a full disk leaves the file as it last was.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cells::{Cells, with_cells};
use super::{OUTSIDE, RUN};
use crate::base::message::EngineText;
use crate::base::{Cause, Error, Lease, Message, Result, Stopwatch, held_file};

const MAGIC: &[u8; 16] = b"sprague table\r\n\x1a";
const VERSION: u32 = 1;
const MARK_AT: u64 = 20;
const RECORDS_AT: u64 = MARK_AT + 12;
const RECORD_CELLS: usize = 1 << 18;
const SAVE_EVERY: Duration = Duration::from_secs(2);

pub(crate) struct Checkpoint {
    path: PathBuf,
    /// `None` until there is something to write.
    file: Option<File>,
    /// Names the game and the box; empty in a new file.
    identity: String,
    /// Whether a table has taken this file as its own.
    is_claimed: bool,
    /// The bytes that count, and the values in them.
    end: u64,
    saved: usize,
    last_save: Stopwatch,
}

impl Checkpoint {
    /// Reads and verifies the whole file, if there is one. Nothing is written yet.
    pub fn open(path: &Path) -> Result<Checkpoint> {
        let mut checkpoint = Checkpoint {
            path: path.to_owned(),
            file: None,
            identity: String::new(),
            is_claimed: false,
            end: 0,
            saved: 0,
            last_save: Stopwatch::start(),
        };
        if path.exists() {
            checkpoint.attach()?;
            let (mut identity, mut saved) = (String::new(), 0);
            checkpoint.end = checkpoint.read(&mut identity, &mut |values| {
                saved += values.len();
                Ok(())
            })?;
            (checkpoint.identity, checkpoint.saved) = (identity, saved);
        }
        Ok(checkpoint)
    }

    fn attach(&mut self) -> Result<()> {
        let file = held_file::open(&self.path).map_err(|cause| {
            Error::invalid(EngineText::CheckpointUnopenable { file: self.name(), cause: Message::from(&cause) })
        })?;
        self.file = Some(file.ok_or_else(|| refused(EngineText::CheckpointInUse { file: self.name() }))?);
        Ok(())
    }

    fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub fn is_claimed(&self) -> bool {
        self.is_claimed
    }

    /// Whether the table that `identity` names may use the file. The first table to ask must be the file's own.
    pub fn claim(&mut self, identity: String) -> Result<bool> {
        if self.is_claimed || self.identity == identity {
            self.is_claimed = true;
            return Ok(self.identity == identity);
        }
        if self.end > 0 {
            let position = crate::rules::abridged(self.identity.lines().next().unwrap_or_default().to_owned());
            let error = refused(EngineText::CheckpointOfOtherTable { file: self.name() });
            return Err(error.note(|| EngineText::HoldsTable { position }));
        }
        if self.file.is_none() {
            self.attach()?;
        }
        (self.identity, self.is_claimed) = (identity, true);
        Ok(true)
    }

    /// Appends to `cells` what the file has beyond them, unless a value is not possible at its index.
    pub(super) fn restore(
        &mut self,
        cells: &mut Cells,
        lease: &mut Lease,
        is_possible: impl Fn(usize, u32) -> bool,
    ) -> Result<()> {
        if self.saved > cells.len() {
            let mut known = cells.len();
            cells.reserve(self.saved - known, lease)?;
            self.read(&mut String::new(), &mut |values| {
                let skipped = known.min(values.len());
                known -= skipped;
                if !values[skipped..].iter().zip(cells.len()..).all(|(&value, index)| is_possible(index, value)) {
                    return Err(refused(EngineText::CheckpointWithImpossibleValue { file: self.name() }));
                }
                cells.extend(&values[skipped..], lease)
            })?;
        }
        Ok(())
    }

    /// Returns how many bytes count.
    fn read(&self, identity: &mut String, visit: &mut dyn FnMut(&[u32]) -> Result<()>) -> Result<u64> {
        let damaged = || refused(EngineText::CheckpointDamaged { file: self.name() });
        let Some(mut file) = self.file.as_ref() else { return Ok(0) };
        let size = file.rewind().and_then(|()| file.metadata()).map_err(|_| damaged())?.len();
        if size == 0 {
            return Ok(0);
        }
        let mut reader = BufReader::new(file);
        if bytes::<16>(&mut reader).ok().as_ref() != Some(MAGIC) {
            return Err(refused(EngineText::NotCheckpoint { file: self.name() }));
        }
        let found = u32::from_le_bytes(bytes(&mut reader).map_err(|_| damaged())?);
        if found != VERSION {
            return Err(refused(EngineText::CheckpointOfOtherFormat { file: self.name(), found, known: VERSION }));
        }
        let end = read_checked(&mut reader, 8).map_err(|_| damaged())?.try_into().map_or(0, u64::from_le_bytes);
        if !(RECORDS_AT + 8..=size).contains(&end) {
            return Err(refused(EngineText::CheckpointCutShort { file: self.name() }));
        }
        let mut records = reader.take(end - RECORDS_AT);
        *identity = String::from_utf8_lossy(&read_record(&mut records).map_err(|_| damaged())?).into_owned();
        let mut count = 0;
        while records.limit() > 0 {
            let record = read_record(&mut records).map_err(|_| damaged())?;
            let values = decode(&record, count).ok_or_else(damaged)?;
            count += values.len() as u64;
            values.chunks(RUN).try_for_each(&mut *visit)?;
        }
        Ok(end)
    }

    /// How many values it holds.
    pub fn saved(&self) -> usize {
        self.saved
    }

    pub fn each_value(&self, visit: &mut dyn FnMut(u32)) -> Result<()> {
        let visit_all = &mut |values: &[u32]| {
            values.iter().copied().for_each(&mut *visit);
            Ok(())
        };
        self.read(&mut String::new(), visit_all).map(drop)
    }

    pub fn is_due(&self) -> bool {
        self.last_save.has_passed(SAVE_EVERY)
    }

    pub(super) fn save_if_due(&mut self, cells: &Cells) -> Result<()> {
        if self.is_due() { self.save(cells) } else { Ok(()) }
    }

    pub(super) fn save(&mut self, cells: &Cells) -> Result<()> {
        self.save_from(0, cells)
    }

    /// Appends values to those that it holds, all of them or none.
    pub fn save_more(&mut self, values: Vec<u32>) -> Result<()> {
        self.save_from(self.saved, &Cells::Words(values))
    }

    /// `start` values come before the first of the cells.
    fn save_from(&mut self, start: usize, cells: &Cells) -> Result<()> {
        self.append(start, cells).map_err(|cause| {
            let message = EngineText::CheckpointUnwritable { file: self.name(), cause: Message::from(&cause) };
            let kept = match self.saved {
                1 => EngineText::StillHoldsOneValue,
                count => EngineText::StillHoldsValues { count },
            };
            Error::new(Cause::Storage, message).hint(kept)
        })?;
        self.last_save = Stopwatch::start();
        Ok(())
    }

    fn append(&mut self, start: usize, cells: &Cells) -> io::Result<()> {
        let Some(mut file) = self.file.as_ref().filter(|_| start + cells.len() > self.saved) else { return Ok(()) };
        if self.end == 0 {
            let identity = record(self.identity.as_bytes());
            let end = RECORDS_AT + identity.len() as u64;
            let header = [&MAGIC[..], &VERSION.to_le_bytes(), &checked(&end.to_le_bytes()), &identity].concat();
            // Half a header would make a file that is refused; an empty one counts as new.
            file.rewind().and_then(|()| file.write_all(&header)).inspect_err(|_| _ = file.set_len(0))?;
            self.end = end;
        }
        file.seek(SeekFrom::Start(self.end))?;
        for first in (self.saved - start..cells.len()).step_by(RECORD_CELLS) {
            file.write_all(&record(&encode(start, cells, first)))?;
        }
        let end = file.stream_position()?;
        file.set_len(end)?;
        file.sync_data()?;
        file.seek(SeekFrom::Start(MARK_AT))?;
        file.write_all(&checked(&end.to_le_bytes()))?;
        file.sync_data()?;
        (self.end, self.saved) = (end, start + cells.len());
        Ok(())
    }
}

fn refused(why: EngineText) -> Error {
    Error::invalid(why).hint(EngineText::GiveAnotherFile)
}

fn bytes<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes).map(|()| bytes)
}

fn checked(payload: &[u8]) -> Vec<u8> {
    [payload, &crc32fast::hash(payload).to_le_bytes()].concat()
}

fn read_checked(reader: &mut impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut payload = Vec::new();
    reader.take(length).read_to_end(&mut payload)?;
    let is_sound = crc32fast::hash(&payload).to_le_bytes() == bytes(reader)?;
    if is_sound { Ok(payload) } else { Err(io::ErrorKind::InvalidData.into()) }
}

fn record(payload: &[u8]) -> Vec<u8> {
    [&(payload.len() as u32).to_le_bytes()[..], &checked(payload)].concat()
}

fn read_record(reader: &mut impl Read) -> io::Result<Vec<u8>> {
    let length = u32::from_le_bytes(bytes(reader)?);
    read_checked(reader, length.into())
}

fn encode(start: usize, cells: &Cells, first: usize) -> Vec<u8> {
    let mut payload = ((start + first) as u64).to_le_bytes().to_vec();
    with_cells!(cells, values => {
        payload.push(size_of_val(&values[first]) as u8);
        payload.extend(values[first..].iter().take(RECORD_CELLS).flat_map(|value| value.to_le_bytes()));
    });
    payload
}

fn decode(payload: &[u8], first: u64) -> Option<Vec<u32>> {
    let [width @ (1 | 2 | 4), values @ ..] = payload.strip_prefix(&first.to_le_bytes())? else { return None };
    let none = u32::MAX >> (32 - 8 * width);
    let value = |bytes: &[u8]| {
        Some(bytes.iter().rfold(0, |value, &byte| value << 8 | u32::from(byte))).filter(|&value| value != none)
    };
    let width = usize::from(*width);
    values
        .len()
        .is_multiple_of(width)
        .then(|| values.chunks(width).map(|bytes| value(bytes).unwrap_or(OUTSIDE)).collect())
}
