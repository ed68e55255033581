//! The built-in games and their theorems.

use super::Message;

super::catalogue! {
    ClassicsText {
        // The moves of each game.
        NimMoves => "take any amount from one heap" | "从一堆中取任意多个",
        BashMoves => "take from 1 to m" | "取 1 到 m 个",
        SubtractionMoves => "take an amount that is in the list" | "取的个数必须在列表中",
        PrimePowerMoves => "take 1, a prime, or a power of a prime" | "取的个数是 1、质数或质数的幂",
        FibonacciMoves => "first take anything but all, then at most twice the last take"
            | "第一步不能取完，之后至多取上一次的两倍",
        WythoffMoves => "take from one heap, or the same amount from both" | "从一堆中取，或从两堆中取同样多个",
        EdMoves => "discard one heap of a pair, and split the other in two" | "丢掉一组中的一堆，把另一堆分成两堆",
        SplittingMoves => "take a bean from a bottle, and add two to later bottles"
            | "从一个瓶子里取一颗豆子，再往后面的瓶子里放两颗",
        OctalMoves => "take and break, as an octal or hexadecimal code says" | "按八进制或十六进制代码取石子、分堆",
        KaylesMoves => "knock down one pin of a row, or two neighbours" | "击倒一排中的一个球瓶，或相邻的两个",
        DawsonMoves => "remove a counter from a row, with its neighbours" | "拿走一排中的一枚棋子及其相邻的棋子",
        GrundyMoves => "split a heap into two of different sizes" | "把一堆分成大小不同的两堆",
        StaircaseMoves => "move any amount from a stair to the one below" | "把一级台阶上任意多个石子移到下一级",
        MooreMoves => "take from up to k heaps" | "从至多 k 堆中取",
        LaskerMoves => "take any amount, or split in two" | "取任意多个，或分成两堆",
        EuclidMoves => "subtract a multiple of one number from the other, and stay positive"
            | "从一个数中减去另一个数的倍数，结果须为正",
        MockTurtlesMoves => "turn over a head and up to two coins before it"
            | "翻转一枚正面朝上的硬币，以及它前面的至多两枚",
        RulerMoves => "turn over a head and a run of the coins just before it"
            | "翻转一枚正面朝上的硬币，以及紧挨在它前面的连续若干枚",
        TurningCornersMoves => "turn over the corners of a rectangle whose far corner is a head"
            | "翻转一个矩形四角的硬币，最远的一角须正面朝上",
        ChompMoves => "eat a square with all beyond it, but not the corner"
            | "吃掉一格及其外侧的所有格子，但不能吃角上那格",
        CramMoves => "put a domino on two free cells of a board" | "在棋盘的两个空格上放一张骨牌",
        /// In place of the moves, for a game of the user's.
        DeclaredAt { file: Message, line: usize } => "declared at {file}:{line}" | "声明于 {file}:{line}",

        // What a position must be like to lie inside its game.
        BashNeeds => "the largest take m must be at least 1" | "每次最多取的个数 m 至少为 1",
        SubtractionNeeds => "each amount must be at least 1" | "每种取法至少取 1 个",
        EdNeeds => "the heaps come in pairs, so their number is even, and each is at least 1"
            | "石子堆两两一组，所以堆数须为偶数，且每堆至少 1 个",
        OctalNeeds => "a code is \"0.\", \"4.\", \"8.\" or \"c.\" and then hexadecimal digits, such as \"0.77\""
            | "代码以 \"0.\"、\"4.\"、\"8.\" 或 \"c.\" 开头，后接十六进制数字，例如 \"0.77\"",
        MooreNeeds => "k must be at least 1" | "k 至少为 1",
        EuclidNeeds => "both numbers must be at least 1" | "两个数都至少为 1",
        RulerNeeds => "the coins are counted from 1" | "硬币从 1 开始编号",
        ChompNeeds => "a bar has at least one row and one column" | "巧克力至少有一行一列",
        CramNeeds => "all rows of the board must have the same length" | "棋盘的各行必须一样长",

        // The theorems.
        BashTheorem => "the value of bash(n, m) is n mod (m + 1)" | "bash(n, m) 的 SG 值是 n mod (m + 1)",
        MockTurtlesTheorem => "the value of mock_turtles(i) is whichever of 2i and 2i + 1 has an odd count of ones"
            | "mock_turtles(i) 的 SG 值是 2i 与 2i + 1 中二进制含奇数个 1 的那个",
        RulerTheorem => "the value of ruler(n) is the largest power of 2 that divides n"
            | "ruler(n) 的 SG 值是能整除 n 的最大的 2 的幂",
        TurningCornersTheorem => "the value of turning_corners(x, y) is the nim product of x and y"
            | "turning_corners(x, y) 的 SG 值是 x 与 y 的 Nim 积",
        EdTheorem => "the value of an E&D pair (a, b) is trailing_ones((a - 1) | (b - 1))"
            | "E&D 游戏中一组 (a, b) 的 SG 值是 trailing_ones((a - 1) | (b - 1))",
        EuclidTheorem => "the value of euclid(a, b) is floor(abs(a / b - b / a)) (Nivasch)"
            | "euclid(a, b) 的 SG 值是 floor(abs(a / b - b / a))（Nivasch）",
        FibonacciTheorem =>
            "Fibonacci nim is lost exactly when the least Zeckendorf term of the heap cannot be taken (Whinihan)"
            | "斐波那契博弈先手必败，当且仅当取不走石子数的齐肯多夫表示中的最小项（Whinihan）",
        LaskerTheorem => "the value of lasker(n) is n, except that 4k + 3 and 4k + 4 swap theirs"
            | "lasker(n) 的 SG 值是 n，但 4k + 3 与 4k + 4 的值互换",
        MooreTheorem =>
            "moore(k, heaps) is lost exactly when each binary column of the heaps sums to a multiple of k + 1 (Moore)"
            | "moore(k, heaps) 先手必败，当且仅当各堆在每个二进制位上的和都是 k + 1 的倍数（Moore）",
        NimTheorem => "the value of Nim is the xor of the heaps (Bouton)" | "Nim 的 SG 值是各堆的异或和（Bouton）",
        PrimePowerTheorem =>
            "the value of prime_power(n) is n mod 6, since 1 to 5 can be taken and no multiple of 6 can"
            | "prime_power(n) 的 SG 值是 n mod 6，因为可以取 1 到 5 个，而不能取 6 的倍数个",
        SplittingTheorem =>
            "each bean is a game of its own, of value 0, 1, 2, 4, 7, 8, ... by its distance from the last bottle"
            | "每颗豆子是一个独立的游戏，按它到最后一个瓶子的距离，SG 值依次为 0, 1, 2, 4, 7, 8, ...",
        StaircaseTheorem => "the value of staircase nim is the xor of the stairs 2, 4, 6, ..."
            | "阶梯 Nim 的 SG 值是第 2, 4, 6, ... 级台阶的异或和",
        WythoffTheorem => "Wythoff's game is lost exactly when the smaller heap is floor(phi * difference) (Wythoff)"
            | "威佐夫博弈先手必败，当且仅当较小的一堆等于 floor(phi * 两堆之差)（Wythoff）",
    }
}
