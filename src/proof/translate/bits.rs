//! What only binary automata can do: bit operators, counts of bits, and powers of 2.

use super::arithmetic::{by_sign, shift_factor};
use super::{Cases, Ones, Path, Symbol, Translator, each, not_linear};
use crate::automata::{Linear, Logic, Track, binary};
use crate::base::{Integer, Result, Span};
use crate::rules::Function;
use crate::rules::program::Operator;

const MOST_COUNTED_ONES: usize = 1024;
const LARGEST_MODULUS: usize = 64;

impl Translator<'_> {
    /// A track that holds a form, which must be natural on the path.
    pub(super) fn track_of(&mut self, form: &Linear, path: &mut Path) -> Track {
        form.as_track().unwrap_or_else(|| {
            let track = self.new_track();
            path.given.push(Logic::equal(&Linear::track(track), form));
            track
        })
    }

    /// A negative number is the complement of a natural one, and so is the result where its sign bit is set.
    pub(super) fn bitwise(&mut self, operator: Operator, [x, y]: [Linear; 2], path: Path) -> Result<Cases<Symbol>> {
        let on_bits = |a: bool, b: bool| operator.on_words(a.into(), b.into()) == Some(1);
        let flipped = |form: &Linear, is_flipped: bool| if is_flipped { form * -1 + -1 } else { form.clone() };
        each(by_sign(&x, path), |(path, x_is_natural)| {
            each(by_sign(&y, path), |(mut path, y_is_natural)| {
                let (flips_x, flips_y) = (!x_is_natural, !y_is_natural);
                let flips_result = on_bits(flips_x, flips_y);
                let (a, b) =
                    (self.track_of(&flipped(&x, flips_x), &mut path), self.track_of(&flipped(&y, flips_y), &mut path));
                let result = self.new_track();
                let operation = |a: bool, b: bool| on_bits(a ^ flips_x, b ^ flips_y) ^ flips_result;
                path.given.push(binary::bitwise([a, b, result], operation, self.budget)?);
                Ok(vec![(path, Symbol::Linear(flipped(&Linear::track(result), flips_result)))])
            })
        })
    }

    /// `popcount`, `bit_length`, `trailing_zeros` or `trailing_ones`.
    pub(super) fn bit_count(
        &mut self,
        function: Function,
        form: Linear,
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        let form = if function == Function::TrailingZeros { form + -1 } else { form };
        let Some(mut path) = self.requiring(path, Logic::at_most(&Linear::default(), &form), span) else {
            return Ok(Vec::new());
        };
        let number = self.track_of(&form, &mut path);
        let is_mask = function != Function::Popcount;
        let track = if is_mask { self.new_track() } else { number };
        match function {
            Function::Popcount => {}
            Function::BitLength => path.given.push(binary::covers(number, track, self.budget)?),
            _ => path.given.push(binary::ends_in(number, track, self.budget)?),
        }
        Ok(vec![(path, Symbol::Ones(Ones { track, is_mask, offset: Integer::ZERO }))])
    }

    /// A loop's variable, held as a mask, that can be any number from `least` on.
    pub(super) fn exponent(&mut self, track: Track, least: &Integer, path: Path) -> Result<(Symbol, Option<Path>)> {
        let number = Ones { track, is_mask: true, offset: least.clone().min(Integer::ZERO) };
        Ok((Symbol::Ones(number), path.assuming(binary::is_mask(track, self.budget)?)))
    }

    pub(super) fn ones_at_most(&mut self, left: &Symbol, right: &Symbol) -> Result<Option<Logic>> {
        let reaches = |ones: &Ones, number: Integer| match (number - &ones.offset).clamped(usize::MAX) {
            0 => Ok(Some(Logic::truth(true))),
            least if least <= MOST_COUNTED_ONES => binary::has_ones(ones.track, least, self.budget).map(Some),
            _ => Ok(None),
        };
        match (left, right) {
            (_, Symbol::Ones(ones)) if let Some(number) = left.number() => reaches(ones, number.clone()),
            (Symbol::Ones(ones), _) if let Some(number) = right.number() => {
                Ok(reaches(ones, number + 1)?.map(|more| more.not()))
            }
            (Symbol::Ones(x), Symbol::Ones(y)) if x.is_mask && y.is_mask => {
                let least = (&x.offset).min(&y.offset);
                let power =
                    |ones: &Ones| Some(&(Linear::track(ones.track) + 1) * &shift_factor(&(&ones.offset - least))?);
                Ok(power(x).zip(power(y)).map(|(x, y)| Logic::at_most(&x, &y)))
            }
            _ => Ok(None),
        }
    }

    pub(super) fn ones_modulo(
        &mut self,
        ones: &Ones,
        modulus: &Integer,
        path: Path,
        span: &Span,
    ) -> Result<Cases<Symbol>> {
        let modulus =
            modulus.to_usize().filter(|&modulus| modulus <= LARGEST_MODULUS).ok_or_else(|| not_linear(span))?;
        each(0..modulus, |rest| {
            let result = Symbol::Known((&ones.offset + rest as i64).modulo(modulus).into());
            let case = path.clone().assuming(binary::has_ones_modulo(ones.track, modulus, rest, self.budget)?);
            Ok(case.map(|path| (path, result)).into_iter().collect())
        })
    }

    pub fn power_of_two(&mut self, ones: &Ones, path: Path, span: &Span) -> Result<Cases<Symbol>> {
        let factor = shift_factor(&ones.offset.abs()).filter(|_| ones.is_mask).ok_or_else(|| not_linear(span))?;
        let power = Linear::track(ones.track) + 1;
        if !ones.offset.is_negative() {
            return Ok(vec![(path, Symbol::Linear(&power * &factor))]);
        }
        let is_natural = Logic::at_most(&Linear::number(factor.clone()), &power);
        Ok(self.requiring(path, is_natural, span).map_or(Vec::new(), |path| self.quotient(&power, &factor, path)))
    }
}
