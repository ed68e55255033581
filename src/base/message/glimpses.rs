//! What is shown where no law was found.

super::catalogue! {
    GlimpseText {
        // What was tried
        Periods => "periods along each axis, with or without a gain",
        Formulas => "short formulas in arithmetic and bits, with a case split",
        Recurrences => "recurrences on the digits, and among the lost heaps",
        Ratios => "multiples of quadratic irrationals",
        Automata => "automata in several bases, and on Zeckendorf's digits",
        Refuted { guesses: usize } => "guesses that fitted the first values and were not borne out: {guesses}",

        // Titles
        Folded { width: usize } => "The first values, {width} to a row",
        Runs { axis: String } => "The values come in runs, which start at these {axis}",
        FirstValues => "The first values",
        LostHeaps => "The first lost positions, and the steps between them",
        WonHeaps => "Most positions are lost. The first won ones, and the steps between them",
        LostAlong { axis: String } => "The first {axis} that are lost",
        LostTuples { axes: String } => "The first lost ({axes})",
        LostAscending { axes: String } => "The first lost ({axes}), each of which is lost in any order",
    }
}
