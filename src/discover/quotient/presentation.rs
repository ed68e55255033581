//! A monoid by generators and relations, as the papers write it.

use foldhash::HashSet;

use crate::base::{Meter, Result};
use crate::engine::misere::{Element, IDENTITY, Monoid};

/// A relation is kept unless so few words show that it follows from the others.
const MOST_WORDS_TRIED: usize = 200;
/// After this much work, the other relations are all kept.
const STEPS_TO_SHORTEN: usize = 3_000_000;

/// The exponent of each generator.
type Monomial = Vec<u16>;

pub(crate) struct Presentation {
    generators: Vec<Element>,
    /// For each of them, its first place among the elements that were given.
    pub first_given: Vec<usize>,
    /// For each element its least word, where a later generator weighs more than any number of earlier ones.
    words: Vec<Monomial>,
    /// The elements in the order of those words.
    pub sorted: Vec<Element>,
    relations: Vec<[Monomial; 2]>,
}

/// The elements that some generate, each with the earlier one and the generator that it is the product of.
fn generated(monoid: &Monoid, generators: &[Element]) -> Vec<(Element, Option<(Element, usize)>)> {
    let (mut reached, mut is_reached) = (vec![(IDENTITY, None)], vec![false; monoid.order()]);
    is_reached[usize::from(IDENTITY)] = true;
    for (index, &generator) in generators.iter().enumerate() {
        let mut next = 0;
        while let Some(&(from, _)) = reached.get(next) {
            let to = monoid.product(generator, from);
            if !std::mem::replace(&mut is_reached[usize::from(to)], true) {
                reached.push((to, Some((from, index))));
            }
            next += 1;
        }
    }
    reached
}

impl Presentation {
    /// The generators are the first of the given elements that are needed.
    pub fn new(monoid: &Monoid, given: &[Element], meter: &mut Meter) -> Result<Presentation> {
        let mut generators = Vec::new();
        let mut reached = HashSet::from_iter([IDENTITY]);
        for &element in given {
            if !reached.contains(&element) {
                generators.push(element);
                meter.tick(monoid.order() * generators.len() / 4)?;
                reached = generated(monoid, &generators).into_iter().map(|(element, _)| element).collect();
            }
        }
        for index in (0..generators.len()).rev() {
            meter.tick(monoid.order() * generators.len() / 4)?;
            let others = [&generators[..index], &generators[index + 1..]].concat();
            if generated(monoid, &others).len() == monoid.order() {
                generators = others;
            }
        }
        let (mut words, mut sorted) = (vec![vec![0; generators.len()]; monoid.order()], Vec::new());
        for (element, step) in generated(monoid, &generators) {
            if let Some((from, generator)) = step {
                words[usize::from(element)] = changed(&words[usize::from(from)], generator, 1);
            }
            sorted.push(element);
        }
        let first_given = generators.iter().filter_map(|own| given.iter().position(|element| element == own)).collect();
        let mut presentation = Presentation { generators, first_given, words, sorted, relations: Vec::new() };
        presentation.relate(monoid, meter)?;
        presentation.shorten(meter).map(|()| presentation)
    }

    /// One relation for each word that is not least, though all its factors are.
    fn relate(&mut self, monoid: &Monoid, meter: &mut Meter) -> Result<()> {
        let least: HashSet<&Monomial> = self.words.iter().collect();
        for (element, word) in monoid.elements().zip(&self.words) {
            let last = word.iter().rposition(|&exponent| exponent > 0).unwrap_or(0);
            for (index, &generator) in self.generators.iter().enumerate().skip(last) {
                meter.tick(4 + word.len() / 4)?;
                let (longer, equal) =
                    (changed(word, index, 1), &self.words[usize::from(monoid.product(element, generator))]);
                let mut factors =
                    (0..index).filter(|&other| longer[other] > 0).map(|other| changed(&longer, other, -1));
                if longer != *equal && factors.all(|factor| least.contains(&factor)) {
                    self.relations.push([longer, equal.clone()]);
                }
            }
        }
        self.relations.sort_by(|[a, _], [b, _]| a.iter().rev().cmp(b.iter().rev()));
        Ok(())
    }

    /// Drops relations that follow from the others, the longest first. That of a generator's own powers stays.
    fn shorten(&mut self, meter: &mut Meter) -> Result<()> {
        let mut by_length = self.relations.clone();
        by_length.retain(|[left, _]| left.iter().filter(|&&exponent| exponent > 0).count() > 1);
        by_length.sort_by_key(|[left, _]| left.iter().map(|&exponent| usize::from(exponent)).sum::<usize>());
        let mut steps = 0;
        while let Some(relation) = by_length.pop().filter(|_| steps < STEPS_TO_SHORTEN) {
            let (is_implied, words) = self.is_implied(&relation);
            self.relations.retain(|own| !is_implied || *own != relation);
            steps += words * self.relations.len();
            meter.tick(words * self.relations.len())?;
        }
        Ok(())
    }

    /// Whether the other relations lead from one side to the other, and how many words were rewritten.
    fn is_implied(&self, relation: &[Monomial; 2]) -> (bool, usize) {
        let mut reached = indexmap::IndexSet::<Monomial>::from([relation[0].clone()]);
        let mut next = 0;
        while let Some(word) = reached.get_index(next).filter(|_| reached.len() < MOST_WORDS_TRIED).cloned() {
            next += 1;
            let others = self.relations.iter().filter(|own| *own != relation);
            for (from, to) in others.flat_map(|[left, right]| [(left, right), (right, left)]) {
                if word.iter().zip(from).all(|(own, needed)| own >= needed) {
                    reached.insert((0..word.len()).map(|at| word[at] - from[at] + to[at]).collect());
                }
            }
            if reached.contains(&relation[1]) {
                return (true, next);
            }
        }
        (false, next)
    }

    pub fn generators(&self) -> Vec<String> {
        (0..self.generators.len()).map(letter).collect()
    }

    pub fn relations(&self) -> Vec<String> {
        self.relations.iter().map(|[left, right]| format!("{} = {}", written(left), written(right))).collect()
    }

    pub fn word(&self, element: Element) -> String {
        written(&self.words[usize::from(element)])
    }
}

fn changed(word: &Monomial, generator: usize, by: i16) -> Monomial {
    let mut word = word.clone();
    word[generator] = word[generator].wrapping_add_signed(by);
    word
}

/// After `z` the letters start again, with a prime.
fn letter(generator: usize) -> String {
    format!("{}{}", char::from(b'a' + (generator % 26) as u8), "'".repeat(generator / 26))
}

/// As in `ab^2`.
fn written(word: &Monomial) -> String {
    let power = |(generator, &exponent): (usize, &u16)| match exponent {
        0 => String::new(),
        1 => letter(generator),
        _ => format!("{}^{exponent}", letter(generator)),
    };
    Some(word.iter().enumerate().map(power).collect::<String>()).filter(|text| !text.is_empty()).unwrap_or("1".into())
}
