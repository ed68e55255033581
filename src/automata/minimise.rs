//! Hopcroft's minimisation, on the transitions that do not lead to the dead state.

use super::dfa::{DEAD, Dfa, State};

/// Classes of states, each a stretch of `order`.
struct Partition {
    order: Vec<State>,
    place: Vec<u32>,
    class: Vec<u32>,
    stretches: Vec<Stretch>,
    touched: Vec<u32>,
}

/// The states from `start` up to `unmarked` are marked.
#[derive(Clone, Copy)]
struct Stretch {
    start: u32,
    unmarked: u32,
    end: u32,
}

impl Partition {
    fn new(states: usize, members: Vec<State>) -> Partition {
        let mut place = vec![0; states];
        members.iter().zip(0..).for_each(|(&state, at)| place[state as usize] = at);
        let stretches = vec![Stretch { start: 0, unmarked: 0, end: members.len() as u32 }];
        Partition { order: members, place, class: vec![0; states], stretches, touched: Vec::new() }
    }

    /// No state is marked twice between two splits.
    fn mark(&mut self, state: State) {
        let (class, at) = (self.class[state as usize], self.place[state as usize]);
        let stretch = &mut self.stretches[class as usize];
        if stretch.unmarked == stretch.start {
            self.touched.push(class);
        }
        self.place.swap(state as usize, self.order[stretch.unmarked as usize] as usize);
        self.order.swap(at as usize, stretch.unmarked as usize);
        stretch.unmarked += 1;
    }

    /// Parts the marked states from the others. The smaller side of each class becomes the new class.
    fn split(&mut self) {
        while let Some(class) = self.touched.pop() {
            let Stretch { start, unmarked, end } = self.stretches[class as usize];
            let (marked, rest) = ((start, unmarked), (unmarked, end));
            let (kept, new) = if unmarked - start < end - unmarked { (rest, marked) } else { (marked, rest) };
            let stretch = |(start, end)| Stretch { start, unmarked: start, end };
            self.stretches[class as usize] = stretch(kept);
            if new.0 < new.1 {
                for &state in &self.order[new.0 as usize..new.1 as usize] {
                    self.class[state as usize] = self.stretches.len() as u32;
                }
                self.stretches.push(stretch(new));
            }
        }
    }
}

/// For each state, the letter and the source of each transition into it.
struct Incoming {
    starts: Vec<u32>,
    edges: Vec<(u32, State)>,
}

impl Incoming {
    fn new(dfa: &Dfa) -> Incoming {
        let mut starts = vec![0; dfa.states() + 1];
        dfa.next.iter().filter(|&&to| to != DEAD).for_each(|&to| starts[to as usize] += 1);
        (1..starts.len()).for_each(|state| starts[state] += starts[state - 1]);
        let mut edges = vec![(0, DEAD); starts[dfa.states()] as usize];
        for from in 1..dfa.states() as State {
            for (&to, letter) in dfa.row(from).iter().zip(0..).filter(|(to, _)| **to != DEAD) {
                starts[to as usize] -= 1;
                edges[starts[to as usize] as usize] = (letter, from);
            }
        }
        Incoming { starts, edges }
    }

    fn of(&self, state: State) -> &[(u32, State)] {
        &self.edges[self.starts[state as usize] as usize..self.starts[state as usize + 1] as usize]
    }
}

/// The start of `dfa` is state 1, if it has one.
pub(super) fn minimised(dfa: Dfa) -> Dfa {
    let incoming = Incoming::new(&dfa);
    let mut is_live = dfa.accepts.clone();
    let mut live: Vec<State> = (0..dfa.states() as State).filter(|&state| dfa.accepts(state)).collect();
    let (accepting, mut done) = (live.clone(), 0);
    while let Some(&state) = live.get(done) {
        let sources = incoming.of(state).iter().map(|&(_, from)| from);
        live.extend(sources.filter(|&from| !std::mem::replace(&mut is_live[from as usize], true)));
        done += 1;
    }
    let mut partition = Partition::new(dfa.states(), live);
    accepting.into_iter().for_each(|state| partition.mark(state));
    partition.split();
    let (mut by_letter, mut used) = (vec![Vec::new(); dfa.alphabet.letters()], Vec::new());
    // Each class splits the others once. What is later split off it is a new class, and has its own turn.
    let mut splitter = 0;
    while let Some(&Stretch { start, end, .. }) = partition.stretches.get(splitter) {
        for &(letter, from) in partition.order[start as usize..end as usize].iter().flat_map(|&to| incoming.of(to)) {
            if by_letter[letter as usize].is_empty() {
                used.push(letter as usize);
            }
            by_letter[letter as usize].push(from);
        }
        for letter in used.drain(..) {
            by_letter[letter].drain(..).for_each(|from| partition.mark(from));
            partition.split();
        }
        splitter += 1;
    }
    quotient(&dfa, |state| is_live[state as usize].then(|| partition.class[state as usize] as usize))
}

/// A state for each class, numbered breadth first.
fn quotient(dfa: &Dfa, class: impl Fn(State) -> Option<usize>) -> Dfa {
    let (mut numbers, mut members) = (vec![DEAD; dfa.states()], vec![DEAD]);
    let mut number = |state: State, members: &mut Vec<State>| {
        let Some(class) = class(state) else { return DEAD };
        if numbers[class] == DEAD {
            numbers[class] = members.len() as State;
            members.push(state);
        }
        numbers[class]
    };
    number(dfa.start(), &mut members);
    let (mut next, mut accepts) = (Vec::new(), Vec::new());
    while let Some(&state) = members.get(accepts.len()) {
        next.extend(dfa.row(state).iter().map(|&to| number(to, &mut members)));
        accepts.push(dfa.accepts(state));
    }
    Dfa { alphabet: dfa.alphabet.clone(), next, accepts }
}
