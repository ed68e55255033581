//! The built-in games and their theorems.

super::catalogue! {
    ClassicsText {
        // The moves of each game.
        NimMoves => "take any amount from one heap",
        BashMoves => "take from 1 to m",
        SubtractionMoves => "take an amount that is in the list",
        PrimePowerMoves => "take 1, a prime, or a power of a prime",
        FibonacciMoves => "first take anything but all, then at most twice the last take",
        WythoffMoves => "take from one heap, or the same amount from both",
        EdMoves => "discard one heap of a pair, and split the other in two",
        SplittingMoves => "take a bean from a bottle, and add two to later bottles",
        OctalMoves => "take and break, as an octal or hexadecimal code says",
        KaylesMoves => "knock down one pin of a row, or two neighbours",
        DawsonMoves => "remove a counter from a row, with its neighbours",
        GrundyMoves => "split a heap into two of different sizes",
        StaircaseMoves => "move any amount from a stair to the one below",
        MooreMoves => "take from up to k heaps",
        LaskerMoves => "take any amount, or split in two",
        EuclidMoves => "subtract a multiple of one number from the other, and stay positive",
        MockTurtlesMoves => "turn over a head and up to two coins before it",
        RulerMoves => "turn over a head and a run of the coins just before it",
        TurningCornersMoves => "turn over the corners of a rectangle whose far corner is a head",
        ChompMoves => "eat a square with all beyond it, but not the corner",
        CramMoves => "put a domino on two free cells of a board",
        /// In place of the moves, for a game of the user's.
        DeclaredAt { file: String, line: usize } => "declared at {file}:{line}",

        // What a position must be like to lie inside its game.
        BashNeeds => "the largest take m must be at least 1",
        SubtractionNeeds => "each amount must be at least 1",
        EdNeeds => "the heaps come in pairs, so their number is even, and each is at least 1",
        OctalNeeds => "a code is \"0.\", \"4.\", \"8.\" or \"c.\" and then hexadecimal digits, such as \"0.77\"",
        MooreNeeds => "k must be at least 1",
        EuclidNeeds => "both numbers must be at least 1",
        RulerNeeds => "the coins are counted from 1",
        ChompNeeds => "a bar has at least one row and one column",
        CramNeeds => "all rows of the board must have the same length",

        // The theorems.
        BashTheorem => "the value of bash(n, m) is n mod (m + 1)",
        MockTurtlesTheorem => "the value of mock_turtles(i) is whichever of 2i and 2i + 1 has an odd count of ones",
        RulerTheorem => "the value of ruler(n) is the largest power of 2 that divides n",
        TurningCornersTheorem => "the value of turning_corners(x, y) is the nim product of x and y",
        EdTheorem => "the value of an E&D pair (a, b) is trailing_ones((a - 1) | (b - 1))",
        EuclidTheorem => "the value of euclid(a, b) is floor(abs(a / b - b / a)) (Nivasch)",
        FibonacciTheorem =>
            "Fibonacci nim is lost exactly when the least Zeckendorf term of the heap cannot be taken (Whinihan)",
        LaskerTheorem => "the value of lasker(n) is n, except that 4k + 3 and 4k + 4 swap theirs",
        MooreTheorem =>
            "moore(k, heaps) is lost exactly when each binary column of the heaps sums to a multiple of k + 1 (Moore)",
        NimTheorem => "the value of Nim is the xor of the heaps (Bouton)",
        PrimePowerTheorem =>
            "the value of prime_power(n) is n mod 6, since 1 to 5 can be taken and no multiple of 6 can",
        SplittingTheorem =>
            "each bean is a game of its own, of value 0, 1, 2, 4, 7, 8, ... by its distance from the last bottle",
        StaircaseTheorem => "the value of staircase nim is the xor of the stairs 2, 4, 6, ...",
        WythoffTheorem => "Wythoff's game is lost exactly when the smaller heap is floor(phi * difference) (Wythoff)",
    }
}
