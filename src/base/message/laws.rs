//! Laws: what they say, and what they rest on.

use super::{Message, Setting};
use crate::base::Integer;

super::catalogue! {
    LawText {
        // Statements
        Equation { left: String, right: String } => "{left} = {right}",
        LostWhen { condition: String } => "lost exactly when {condition}",
        Items { items: String } => "{items}",
        ItemsAndMore { items: String, more: usize } => "{items} and {more} more",
        From { law: Message, axis: String, start: usize } => "{law} for {axis} >= {start}",
        OutcomeRepeats { length: usize, axis: String } => "the outcome has period {length} in {axis}",
        GainsByResidue { left: String, right: String } => "{left} = {right} + a constant of the residue",
        ValuesFrom { start: usize, values: Message } => "from g({start}) on, the values are {values}",
        ValueFrom { value: u64, start: i64 } => "{value} from {start}",
        LostFrom { start: i64 } => "lost from {start}",
        WonFrom { start: i64 } => "won from {start}",
        ValueSteps { axis: String, call: String, runs: Message } => "for {axis} below 2^61, {call} is {runs}",
        OutcomeSteps { axis: String, runs: Message } => "for {axis} below 2^61, the position is {runs}",
        Terms { first: Message, next: String } => "{first}, and then t(k) = {next}",
        LostAtTerms { axis: String, terms: Message } => "lost exactly when {axis} is one of {terms}",
        InRun { law: Message, axis: String } => "{law}, where t(k) <= {axis} < t(k + 1)",
        RunsStart { terms: Message } => "from t(0) on, t is {terms}",
        Equations { equations: String, axis: String, start: usize } => "{equations}, for {axis} >= {start}",
        StartingWith { early: Message } => "with {early}",
        OnlyWhere { domain: String } => "This holds where {domain}.",
        ExceptInstantWins => "Where a `win` line holds, the player to move wins, whatever this says.",

        // Automata
        OneState { digits: Message, names: String } => "1 state, on the {digits} digits of {names}, highest first",
        States { states: usize, digits: Message, names: String } =>
            "{states} states, on the {digits} digits of {names}, highest first",
        ValuesByAutomaton { call: String, size: Message } => "{call} is given by an automaton of {size}",
        LostByAutomaton { size: Message } => "the lost positions are those of an automaton of {size}",
        ValueAccepted { call: String, size: Message } => "{call} is the v that is accepted by an automaton of {size}",
        MissingStepGivesZero => "it starts in 1, and a missing step gives 0",
        MissingStepWins => "it starts in 1, and a missing step wins",
        MissingStepRejects => "it starts in 1, and a missing step rejects",
        State { state: usize, steps: String } => "{state}: {steps}",
        NotedState { state: usize, note: Message, steps: String } => "{state} ({note}): {steps}",
        StateGives { value: u32 } => "value {value}",
        StateIsLost => "lost",
        StateAccepts => "accepts",

        // Exports
        LawOf { position: String, law: Message } => "{position}: {law}",
        MisereLawOf { position: String, law: Message } => "{position} in misère play: {law}",
        BasisIs { basis: String, reason: String } => "Basis: {basis}; {reason}.",
        NoAutomatonOfKind { kind: &'static str } => "no automaton is made from a law of the kind `{kind}`",
        TooWide => "this law needs more than 128 bits at 10^18",
        LiteralTooLong => "this law has a number of more than 64 bits",
        NoOneType => "a value of this law has no one type, as in a list of both numbers and lists",
        ExportToPython => "export it to Python",
        FunctionNotExported => "this law uses a function that is not exported",
        NoWalnutName { digits: Message } => "Walnut has no name for {digits} digits",

        // Proofs
        By { method: Message } => "by {method}",
        ByTheoremsAnd { method: Message } => "by the theorems of the built-in games and {method}",
        Automata { digits: Message } => "automata over {digits} digits",
        Induction { digits: Message } => "induction, which automata over {digits} digits decide",
        InductionOn { measure: Message, digits: Message } =>
            "induction on {measure}, which automata over {digits} digits decide",
        ThenOn { earlier: Message, form: Message } => "{earlier}, then {form}",
        Largest => "the largest argument",
        Smallest => "the smallest argument",
        NextLargest { place: usize } => "argument {place} from the largest",
        NextSmallest { place: usize } => "argument {place} from the smallest",
        OnMeasure { measure: Message } => " on {measure}",
        WithRemainders { modulus: String } => ", with the remainder modulo {modulus} as one more variable",
        WithAmounts { exact: u32, modulus: u32 } => ", with amounts above {exact} taken modulo {modulus}",
        ByResidues { measure: Option<Message>, remainders: Option<Message>, amounts: Option<Message> } =>
            "by induction{measure}{remainders}{amounts}, which automata decide",
        ByWholeTable { count: usize } => "there are only {count} positions, and a table has them all",
        ByRisingLimit { limit: String } =>
            "the rule takes from 1 to {limit}, which rises by at most 1 at a time (Levine's theorem)",
        RuleIsNotKnown => "only its values are known, and a proof needs the game in the rule language",
        TableEnds => "the table ends there",
        TableOfOtherKind => "a law is sought in a table on natural numbers, with a plain value in each cell",
        ByWholeGraph => "there are only finitely many positions, and each was evaluated, with its cycles",
        ByTableWithCycles => "a table of generalised values, since play goes round in cycles",
        AxisBetween { axis: String, from: Integer, to: Integer } => "{axis} from {from} to {to}",
        FirstLists { axis: String, count: Integer } => "the first {count} lists {axis}",
        NoWalnutProof => "only an induction by automata on integers can be written for Walnut, and this law has none",
        ByArithmeticPeriod =>
            "the game is hexadecimal and the saltus is a power of 2, as in Austin's theorem, and automata settle the high bits",
        FollowsFromValues => "it follows from the law of values",
        NimHeapsInMiserePlay => "it is equal to Nim heaps in misère play too (Bouton)",

        // Conjectures
        AxisFrom { axis: String, from: usize } => "{axis} (from {from})",
        UpTo { axes: Message, last: usize } => "{axes} up to {last}",
        Within { range: Message, domain: String } => "{range} where {domain}",
        OnLines { count: usize, parameters: String, largest: usize, heaps: String, last: usize } =>
            "{count} choices of {parameters} up to {largest} with {heaps} up to at most {last}",
        Conjectured { last_fitted: usize, range: Message, warning: Option<Message>, obstacle: Message } =>
            "fitted up to {last_fitted}, and true for {range}{warning}; not proved, because {obstacle}",
        Constant { number: String } => "the constant {number}",
        SumOfConstants { number: String } => "two constants that add up to {number}",
        ChangeNear { number: String } => "a game whose pattern breaks near {number}",
        LiesBeyond { landmark: Message } => ", but the rule has {landmark}, which lies beyond that",
        Untestable { range: Message, landmark: Message } =>
            "{range}; a guess fits that, but the rule has {landmark}, and the guess could not be tested there",
        ProofTooSlow => "the proof needs more work than it was given, which a longer time limit buys",
        ProofNeedsValues => "a move leaves several parts, so a proof needs a law of values",
        UnreadableKind { kind: &'static str } => "automata cannot read a law of the kind `{kind}`",
        NeedsBinary { digits: Message } => "the rule needs binary digits, and the law {digits} ones",
        DomainNotRead => "automata cannot read the domain, and outside it the law fails",
        FailsOutsideDomain => "the game cannot be evaluated at some other positions, where a proof needs a law too",
        ReachedGameHasNoLaw => "a game that play reaches has no law that automata can read",

        // Checking a claim
        NegativeRange => "the range is empty: its last value must be at least 0",
        At { place: String } => "at {place}",
        Tested { range: Message, warning: Option<Message>, obstacle: Message } =>
            "true for {range}{warning}; not proved, because {obstacle}",
        NoProofBecause { obstacle: Message } => "there is no proof, because {obstacle}",
        NothingToTest { range: Message } => "the claim was not tested, since no position with {range} lies inside the game",
        NoLawOfReachedGames => "no law is proved of the games that play reaches",
        ErrorMayBeReached => "automata cannot tell whether a loop in the claim ends before it meets an error",
        ComparedWithProved => "automata compare it with a law that is proved",
        ByTable => "a table",
        ByBuiltInTheorem => "the theorem of the built-in game",
        ByProvedLaw { reason: Message } => "a law that is proved ({reason})",
        ByCounterexample => "automata found the truth there while they refuted another law",
        MayNotBeLeast { reason: Message } => "{reason}; there may be a smaller counterexample",
        ContradictsItself { position: String } =>
            "the claim is false, since at {position} it disagrees with what it says of the options",
        CounterexampleOutOfReach { range: Message } => "its least counterexample is out of reach: it holds for {range}",
        LooksFurther { range: Setting, time: Setting } => "{range} or {time} looks further",
        ClaimNotProved => "the claim could not be proved",
        InstantWinsInSum => "with a `win` line, outcomes are checked only for a single game",
        CheckTheParts => "check the values of its parts",

        // Answers from laws
        Cited { game: String, law: String, reason: Message } => "{game}: {law} ({reason})",
        OnlyConjectured { reason: Message } => "its law is only conjectured: {reason}",
        NoLawFound { position: String, searched: Message } => "no law was found for {position}, with {searched}",
        NoLawOfValuesFound { position: String, searched: Message } =>
            "no law of values was found for {position}, with {searched}",
        PlaysAsNimHeap { game: String } =>
            "{game} plays as a Nim heap, since each lost position has a move to value 1 or none",
        CountedFromTheorems => "counted by automata from the theorems of the built-in games",
        CountedFromLaw { reason: Option<Message> } => "counted by automata from a law that is proved ({reason})",
        ValuesTooLarge => "laws are looked for only among values below 2^32",
        PeriodNeedsOneAxis => "a period is looked for along exactly one free variable",
        AllHeapsOutside { heaps: usize } => "each of the first {heaps} heaps lies outside the game",
        FitsHeaps { heaps: usize } => "it fits the first {heaps} heaps",
        NoPeriodShows { heaps: usize } => "the first {heaps} heaps show no period",

        // Games without a position
        NoPosition { position: String } => "{position} lies outside its game for all values of its variables",
        NoPositionWhere { position: String, domain: String } => "{position} has no position where {domain}",
        NegativeAxis { name: String } => "the range of `{name}` starts below 0, and laws speak of natural numbers",
        NoPositionFound { position: String } => "{position} lies outside its game for all values that were tried",
        OnlyInstantWins { position: String } => "every position of {position} is won at once by a `win` line, so none has a value",
    }
}
