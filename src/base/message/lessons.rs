//! A proof, told step by step.

use super::Message;

super::catalogue! {
    LessonText {
        NoProof { reason: Message } => "There is no proof to explain: the law is {reason}.",
        ClaimOfValues { law: Message } => "Claim: {law}, where g is the value.",
        ClaimOfOutcomes { law: Message } => "Claim: {law}.",
        Step { number: usize, text: Message } => "{number}. {text}",
        Detail { text: Message } => "   {text}",
        Decided { reason: Message } => "All of this holds wherever the claim is made, at any size: {reason}.",

        // An induction
        PlayEnds => "Play ends, so the claim may be taken as known for all that a move leaves.",
        PlayEndsBy { measure: Message } => "Play ends, since every move lowers {measure}.",
        NoneStaysLost => "No move leads from a lost position to a lost one.",
        SomeMoveWins => "From every other position, some move leads to a lost one.",
        SomeMoveWinsOrNone =>
            "From every other position, some move leads to a lost one, or there is no move, which wins in misère play.",
        ValuesLikewise => "The values follow in the same way: no move keeps the value, and each lower value has a move to it.",
        NoMoveKeepsValue => "No move keeps the value. Where a move leaves several parts, their value is the xor of theirs.",
        MovesReachLower =>
            "Each lower value has a move to it. So the claimed value is the mex of the options, and a move to value 0 wins.",
        EndsOfMiserePlay => "In misère play a position with no move is won. It counts as if it had one move, to the value 0.",
        GamesTogether => "Play reaches these games, and their laws are proved together:",
        GameHasValue { position: String, formula: String } => "{position} has the value {formula}",
        GameIsLost { position: String, formula: String } => "{position} is lost exactly when {formula}",
        GameHasAutomaton { position: String } => "{position} has an automaton as its law",
        ChangesResidue { line: String, number: String, change: String, modulus: String } =>
            "`{line}` lowers {number} by {change}, and from a lost position that is no multiple of {modulus}.",
        WouldNeed { line: String, condition: String, before: String } =>
            "`{line}` would need {condition}, and no such move has that together with {before}.",

        // The winning move
        Amount { name: String, formula: String } => "{name} = {formula}",
        AmountInLine { name: String, formula: String, line: String } => "{name} = {formula} in `{line}`",
        ByLine { line: String } => "`{line}`",
        Choose { choice: Message } => "The winning move: choose {choice}.",
        ChooseSomewhere { choice: Message, others: String } =>
            "The winning move: choose {choice}. For some {others}, that is legal and leaves a lost position.",
        OneOfThese => "The winning move: one of these is legal and leaves a lost position.",
        Listed { choice: Message } => "- {choice}",
        NoFormulaForMove => "No short formula was found for that move. Solving a position gives it.",
        Example { from: String, to: String } => "For example, {from} -> {to} wins.",

        // Other methods
        WindowHasEachValue =>
            "Let f(n) be the most that may be taken. The heaps from n - f(n) to n have each value from 0 to f(n) once.",
        WindowMoves =>
            "That stays true from n - 1 to n. If f rises, no heap drops out and the mex is f(n). If not, the heap n - f(n) - 1 drops out, and the mex is its value.",
        WindowWins => "So a won heap has exactly one winning move: to the one heap of value 0 within reach.",
        RepeatsForEver { period: usize, preperiod: usize } =>
            "A table shows the period {period} from heap {preperiod} on, for so long that the options of any later heap have the same values as those of the heap one period before. So it lasts for ever.",
        QuotientRepeats =>
            "Sums of heaps fall into finitely many classes, and the sums of a class play alike (see `sprague explain quotient`). The classes of the heaps repeat for so long that the options of any later heap lie in the same classes as those of the heap one period before. So the repeat lasts for ever.",
        RisesForEver { period: usize, saltus: u32 } =>
            "Every {period} heaps the value rises by {saltus}, a power of 2. So the low bits of a value repeat, and the high bits count the periods. Both agree with the options of every heap.",
        BuiltInTheorem => "This is the theorem of a built-in game. The lesson on that game has its proof.",
        EveryPositionTried => "There are only finitely many positions. Each was evaluated, and the law gives its value.",

        // Lists
        ItemsAreGames =>
            "Each move reads and changes one item, so the items are games side by side. By the Sprague-Grundy theorem, the value of the list is the xor of theirs.",
        ItemHasValue { name: String, formula: String } => "An item {name} by itself has the value {formula}.",
        XorChanges =>
            "No move leads from a lost position to a lost one: it changes the value of one item, and so the xor is no longer 0.",
        XorCanBeCleared =>
            "If the xor is s, and not 0, some item's value v has the highest bit of s. Then v ^ s is less than v, so that item can be moved to the value v ^ s, and the xor becomes 0.",
        RestIsFolds =>
            "A move touches only a few items. The law sees all the others through its sums and xors, which the move leaves as they are, so this is a statement about a few numbers.",
        UselessItemsFallShort =>
            "Some item offers such a move: the items that offer none cannot by themselves give the sums and xors of a won position.",
    }
}
