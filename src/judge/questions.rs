//! Reading an input by its layout.

use super::input::Input;
use super::layout;
use super::problem::Checked;
use crate::base::message::JudgeText;
use crate::base::{Budget, Cause, Error, Integer, Lease, Message, Result, Source};
use crate::rules::program::Slot;
use crate::rules::{Formula, Interpreter, List, Stray, Value, abridged};
use crate::solver::Range;

/// A value, and the place where it starts.
const BYTES_PER_VALUE: usize = size_of::<Value>() + size_of::<&str>();

pub(super) struct Questions<'a> {
    checked: &'a Checked<'a>,
    source: &'a Source,
    /// The fields of each question in turn, with those of the header repeated.
    pub values: Vec<Value>,
    /// For each of those, its first word.
    starts: Vec<&'a str>,
    lease: Lease,
}

struct Reader<'a, 'b> {
    checked: &'a Checked<'a>,
    input: Input<'a>,
    interpreter: Interpreter<'b>,
    ranges: Vec<Option<&'a Range>>,
    /// The fields of the present question so far.
    point: Vec<Value>,
    starts: Vec<&'a str>,
    /// The indices of the item that is being read.
    indices: Vec<usize>,
    items: Vec<Value>,
}

impl<'a> Questions<'a> {
    pub fn read(checked: &'a Checked<'a>, source: &'a Source, budget: &Budget) -> Result<Questions<'a>> {
        let (layout, (point, starts, indices, items)) = (&checked.layout, Default::default());
        let ranges = (0..layout.fields.len()).map(|field| checked.range(field)).collect();
        let (input, interpreter) = (Input::new(source), Interpreter::new(&checked.rules, budget));
        let mut reader = Reader { checked, input, interpreter, ranges, point, starts, indices, items };
        let mut all = Questions { checked, source, values: Vec::new(), starts: Vec::new(), lease: budget.lease() };
        (0..layout.header).try_for_each(|field| reader.field(field))?;
        let count = match layout.questions {
            layout::Questions::One => 1,
            layout::Questions::Counted(field) => reader.count_in(field)?,
            layout::Questions::Until(_) => usize::MAX,
        };
        for index in 0..count {
            if let layout::Questions::Until(marks) = &layout.questions
                && reader.input.ends_with(marks)
            {
                break;
            }
            let before = reader.input.next_or_last();
            reader.question().map_err(|error| all.numbered(index, error))?;
            // A question that reads nothing would come again for ever.
            if count == usize::MAX && std::ptr::eq(before, reader.input.next_or_last()) && !reader.input.is_at_end() {
                break;
            }
            let own = &reader.point[layout.header..];
            all.lease.grow(BYTES_PER_VALUE * reader.point.len() + own.iter().map(Value::weight).sum::<usize>())?;
            all.values.extend_from_slice(&reader.point);
            all.starts.extend_from_slice(&reader.starts);
        }
        reader.input.finish().map(|()| all)
    }

    fn numbered(&self, index: usize, error: Error) -> Error {
        match self.checked.layout.questions {
            layout::Questions::One => error,
            _ => error.note(|| JudgeText::InQuestion { number: index + 1 }),
        }
    }

    /// An error that came of one question, with its place in the input.
    pub fn blame(&self, index: usize, error: Error, stray: Option<&Stray>) -> Error {
        if error.cause() == Cause::Cancelled {
            return error;
        }
        let width = self.checked.layout.fields.len();
        let (values, starts) = (&self.values[index * width..][..width], &self.starts[index * width..][..width]);
        let fields = || (0..width).filter(|&field| self.checked.is_in_position(field));
        let mut suspects: Vec<&Value> =
            stray.iter().flat_map(|stray| &stray.state.arguments).flat_map(numbers).collect();
        suspects.sort();
        let word_of = |(field, suspect): (Slot, &Value)| {
            let at = numbers(&values[field]).into_iter().position(|number| number == suspect)?;
            let rest = &self.source.text()[self.source.span_of(starts[field]).start..];
            Some((field, rest.split_whitespace().nth(at).filter(|_| !self.checked.layout.fields[field].is_text)?))
        };
        // The least number is the likeliest to lie outside.
        let found = suspects.first().and_then(|suspect| fields().find_map(|field| word_of((field, suspect))));
        let field = fields().next_back().unwrap_or(width - 1);
        let (field, word) = found.unwrap_or((field, starts[field]));
        let (name, span) = (self.checked.name(field).to_owned(), self.source.span_of(word));
        match stray {
            Some(stray) => {
                let outside = Error::invalid(JudgeText::PutsOutside { name, outside: error.reason() }).at(&span);
                self.numbered(index, outside.hint(self.checked.rules.writer().needs(stray)))
            }
            None => error.because(JudgeText::ReadAt { name, line: span.line(), source: self.source.name().to_owned() }),
        }
    }
}

/// In the order in which they are written.
fn numbers(value: &Value) -> Vec<&Value> {
    if value.list().is_ok() { value.items().iter().flat_map(numbers).collect() } else { vec![value] }
}

impl Reader<'_, '_> {
    fn question(&mut self) -> Result<()> {
        let layout = &self.checked.layout;
        self.point.truncate(layout.header);
        self.starts.truncate(layout.header);
        (layout.header..layout.fields.len()).try_for_each(|field| self.field(field))?;
        let Some(condition) = self.checked.failed_condition(&self.point, &mut self.interpreter)? else { return Ok(()) };
        let field = condition.expr.free_slots().pop().unwrap_or(layout.header);
        let (name, condition) = (self.checked.name(field).to_owned(), abridged(condition.expr.span.text().to_owned()));
        Err(self.input.error_at(self.starts[field], JudgeText::FailsCondition { name, condition }))
    }

    fn count_in(&self, field: Slot) -> Result<usize> {
        let count = self.point[field].integer()?;
        let (what, found) = (self.what(field), abridged(count.to_string()));
        let refusal = if count.is_negative() {
            JudgeText::TooSmall { what, least: 0, found }
        } else {
            JudgeText::TooLarge { what }
        };
        count.to_usize().ok_or_else(|| self.input.error_at(self.starts[field], refusal))
    }

    /// The field, or its item that is being read.
    fn what(&self, field: Slot) -> Message {
        let indices: String = self.indices.iter().map(|index| format!("[{index}]")).collect();
        JudgeText::Named { name: format!("{}{indices}", self.checked.name(field)) }.into()
    }

    fn size(&mut self, field: Slot, size: &Formula) -> Result<usize> {
        self.interpreter.enter(&self.point, size.slots);
        let number = self.interpreter.integer(&size.expr)?;
        number.to_usize().ok_or_else(|| {
            let (name, length) = (self.checked.name(field).to_owned(), abridged(number.to_string()));
            self.input.error(JudgeText::NoSuchLength { name, length })
        })
    }

    fn field(&mut self, field: Slot) -> Result<()> {
        let own = &self.checked.layout.fields[field];
        let sizes: Vec<usize> = own.sizes.iter().map(|size| self.size(field, size)).collect::<Result<_>>()?;
        let letters = own.letters.as_ref().map(|size| self.size(field, size)).transpose()?;
        self.starts.push(self.input.next_or_last());
        let value = self.value(field, &sizes, letters)?;
        self.point.push(value);
        Ok(())
    }

    fn value(&mut self, field: Slot, sizes: &[usize], letters: Option<usize>) -> Result<Value> {
        self.interpreter.meter.tick(2)?;
        let Some((&length, inner)) = sizes.split_first() else {
            return if self.checked.layout.fields[field].is_text {
                self.word(field, letters)
            } else {
                self.number(field)
            };
        };
        let start = self.items.len();
        for index in 0..length {
            self.indices.push(index);
            let item = self.value(field, inner, letters)?;
            self.indices.pop();
            self.items.push(item);
            if index % 4096 == 0 {
                self.interpreter.meter.budget.fits(self.items.len() * BYTES_PER_VALUE)?;
            }
        }
        Ok(Value::List(List::drain(&mut self.items, start)))
    }

    fn next_word(&mut self, field: Slot) -> Result<&str> {
        match self.input.word() {
            Some(word) => Ok(word),
            None => Err(self.input.error(JudgeText::EndsEarly { what: self.what(field) })),
        }
    }

    fn number(&mut self, field: Slot) -> Result<Value> {
        let budget = self.interpreter.meter.budget;
        let word = self.next_word(field)?;
        budget.check_bits(3 * word.len())?;
        match word.parse::<Integer>() {
            Ok(number) => self.require_range(field, &number).map(|()| number.into()),
            Err(_) => {
                Err(self.input.error(JudgeText::NoNumberFor { what: self.what(field), found: self.input.quoted() }))
            }
        }
    }

    fn word(&mut self, field: Slot, letters: Option<usize>) -> Result<Value> {
        let codes: Vec<u32> = self.next_word(field)?.chars().map(u32::from).collect();
        if let Some(wanted) = letters.filter(|&wanted| wanted != codes.len()) {
            return Err(self.input.error(JudgeText::OtherLength {
                what: self.what(field),
                wanted,
                found: codes.len(),
            }));
        }
        codes.iter().try_for_each(|&code| self.require_range(field, &code.into()))?;
        Ok(Value::List(codes.into_iter().collect()))
    }

    fn require_range(&self, field: Slot, number: &Integer) -> Result<()> {
        match self.ranges[field] {
            Some(Range { from, to, .. }) if number < from || to.as_ref().is_some_and(|to| number > to) => {
                Err(self.input.error(JudgeText::OutOfRange { what: self.what(field), found: self.input.quoted() }))
            }
            _ => Ok(()),
        }
    }
}
