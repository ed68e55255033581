//! Proofs and certificates: what was shown, or what stood in the way.

use super::Message;

super::catalogue! {
    ProofText {
        // Obstacles
        TheLaw => "the law",
        Place { text: String, source: String, line: usize } => "`{text}` ({source}, line {line})",
        NotLinear { place: Message } => "{place} is outside the arithmetic that automata decide",
        SometimesAnError { place: Message } => "{place} is an error at some positions",
        TooManyCases { most: usize } => "the rule has more than {most} cases",
        TooManyAxes { most: usize } => "a proof takes at most {most} axes",
        TooManyGames { most: usize } => "play reaches more than {most} games, or one with too many arguments",
        TooManyTracks => "there are too many axes for an automaton",
        WrongTracks => "an automaton has the wrong number of tracks",
        MisereNeedsRule => "in misère play, a proof needs one game on integers that never splits",
        SeveralParts => "a move leaves several parts, so only a law of values can be proved",
        ScalesDiffer => "the laws write their values in ways that do not fit together",
        NoValues => "a law of outcomes gives no values",
        Logarithmic => "a value grows like a logarithm",
        NoXor => "no automaton gives the xor of values of this kind",
        FailsSomewhere => "the law fails somewhere",
        NoMeasure => "no measure was found that shows that play ends",
        NoPosition => "no position lies inside the game and the domain",
        PlayLeavesDomain => "play leaves the domain",
        StrideTooLong => "a move can pass more than a few periods of the law, or changes its period",
        ResiduesDoNotShowIt => "the remainders alone do not show that the law agrees with itself",

        NotOneList => "the position is not one game on one list, whose other arguments stay as they are",
        NotLocal { place: Message } => "{place} is no change to a few items of the list",
        NotFolds => "the law is not made of up to three sums, xors and counts over the items",
        NotPerItem { place: Message } => "{place} is no condition on each item by itself",
        MovesItems => "the law reads the places of the items, and a move changes those",
        FoldsDoNotShowIt => "the folds of the law do not show that it agrees with itself",
        NoSumOfItems => "the list is no sum of its items",
        ItemLawFails => "the function of an item is not the law of that item",
        NoRisingLimit => "the rule does not take from 1 to a slowly rising number",
        NotFinite => "the positions are not shown to be few enough for a table",
        MalformedAmounts => "the modulus or the bound of the exact amounts is out of range",
        MethodDoesNotFit => "a method for lists is used on integers, or the other way round",
        SaltusNotPowerOfTwo => "the saltus is not a power of 2",
        NotHexadecimal => "the game is not hexadecimal",
        ValueTooLarge => "the value is too large",
        MoveWithoutLaw => "a move leads to a game without a law",
        EndlessSum => "a sum has no end",

        // Certificates
        NotCertificate { file: String, why: Message } => "{file} is not a certificate: {why}",
        OtherFormat { format: &'static str } => "its format is not \"{format}\"",
        OtherVersion { file: String, found: String, known: u64 } =>
            "{file} has version {found}, and this program reads versions up to {known}",
        NewerMayRead => "a newer sprague may read it",
        MalformedAutomaton => "an automaton has an unknown numeration, or the wrong number of tracks",
        NoProof => "this certificate holds no proof",
        OutcomesNeedInduction => "only an induction or a table proves a law of outcomes",
        PeriodOutOfRange => "the period must be from 1 to the number of values",
        RulesDiffer { why: Message } => "the certificate's rules differ from those given: {why}",
        MakeNewCertificate => "it proves nothing of these rules; make a new certificate from them",
        PositionMissing { why: Message } => "they do not have its position, since {why}",
        DeclaredOtherwise { name: String } => "it declares `{name}` in another way",
        NotUsed { name: String } => "it does not use this `{name}`",
        DeclaresOwn { name: String } => "it declares its own `{name}`",

        // Verdicts on a certificate
        NoSuchTheorem => "no built-in theorem gives this formula",
        PeriodNotProved => "the first values do not prove this least period and preperiod",
        SaltusDoesNotLast => "the values do not go on with this period and saltus",
        GameWithoutLaw { position: String } => "play reaches {position}, which has no law here",
        MeasureFails => "the measure does not show that play ends",
        WrongAt { position: String, place: String } => "the law of {position} is wrong at {place}",
        ValuesOfAutomaton { states: usize, digits: Message } =>
            "the values are those of the automaton of {states} states on {digits} digits",
        LostOfAutomaton { states: usize, digits: Message } =>
            "the lost positions are those of the automaton of {states} states on {digits} digits",
    }
}
