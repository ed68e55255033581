//! What is shown where no law was found.

super::catalogue! {
    GlimpseText {
        // What was tried
        Periods => "periods along each axis, with or without a gain" | "沿各坐标轴的周期，带增量或不带增量",
        Formulas => "short formulas in arithmetic and bits, with a case split"
            | "由算术和位运算组成的短公式，可分情况讨论",
        Recurrences => "recurrences on the digits, and among the lost heaps" | "数位上的递推，以及必败堆之间的递推",
        Ratios => "multiples of quadratic irrationals" | "二次无理数的倍数",
        Automata => "automata in several bases, and on Zeckendorf's digits" | "多种进制以及齐肯多夫表示上的自动机",
        TooFewValues => "a larger table, which takes too much work; from so few values no law is guessed"
            | "打更大的表，但计算量太大；这么少的值不足以猜测规律",
        Refuted { guesses: usize } => "guesses that fitted the first values and were not borne out: {guesses}"
            | "与开头的值吻合、但未能证实的猜测：{guesses} 个",

        // Titles
        Folded { width: usize } => "The first values, {width} to a row" | "开头的 SG 值，每行 {width} 个",
        Runs { axis: String } => "The values come in runs, which start at these {axis}"
            | "SG 值分成若干段，各段起点的 {axis} 如下",
        FirstValues => "The first values" | "开头的 SG 值",
        LostHeaps => "The first lost positions, and the steps between them" | "最初的必败态及其间隔",
        WonHeaps => "Most positions are lost. The first won ones, and the steps between them"
            | "大多数局面必败。最初的必胜态及其间隔",
        LostAlong { axis: String } => "The first {axis} that are lost" | "最初几个必败的 {axis}",
        LostTuples { axes: String } => "The first lost ({axes})" | "最初几个必败的 ({axes})",
        LostAscending { axes: String } => "The first lost ({axes}), each of which is lost in any order"
            | "最初几个必败的 ({axes})，每组任意调换顺序后仍然必败",
    }
}
