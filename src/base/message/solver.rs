//! Questions about positions and regions, and what their answers rest on.

use super::{Message, Setting};
use crate::base::Integer;

super::catalogue! {
    SolverText {
        // What an answer rests on.
        ByRetrograde => "retrograde analysis of every position that play can reach" | "对能到达的所有局面做逆向分析",
        ByGeneralisedValues => "the generalised Sprague-Grundy values (Smith, Fraenkel)"
            | "广义 SG 值（Smith、Fraenkel）",
        GeneralisedSince { cycle: Message } => "generalised values, since {cycle}" | "使用广义 SG 值，因为 {cycle}",
        BySuspense => "the part that lasts longest decides (Smith's suspense numbers)"
            | "坚持最久的子游戏决定胜负（Smith 的悬念数）",
        ByWinLine => "a `win` line of the rule" | "规则中的 `win` 行",
        ByTameSum =>
            "a sum of tame games is won like Nim, but the other way round when no heap is above 1 (Bouton, Conway)"
            | "驯服游戏的和，胜负与 Nim 相同，但所有的堆都不超过 1 时胜负相反（Bouton、Conway）",
        BySearch => "a search of every position that play can reach" | "搜索能到达的所有局面",
        ByForcedPlay => "a search that stops at the first lost option, until one player can force the end"
            | "遇到必败的后继就停止的搜索，直到一方能强制结束对局",
        ByReachedTheorems => "the theorems of the built-in games that play reaches" | "对局会到达的内置游戏的定理",
        BySimplifiedSums => "a search of the sums that play can reach, each simplified"
            | "搜索能到达的各个和，并逐一化简",

        // Sums.
        OnlyOutcomeKnown { part: String } => "this sum depends on the value of {part}, and only its outcome is known"
            | "这个和取决于 {part} 的 SG 值，而目前只知道它的胜负",
        ToComputeValue { obstacle: Message } => "to compute the value, {obstacle}" | "计算 SG 值时，{obstacle}",
        NoFormulaForValues => "no formula is known for these values" | "这些 SG 值没有已知的公式",
        AllowLargerTable { memory: Setting, timeout: Setting } => "{memory} and {timeout} allow a larger table"
            | "用 {memory} 和 {timeout} 可以打更大的表",
        MustListAll { cycle: Message } => "all positions must be listed, since {cycle}"
            | "必须列出所有局面，因为 {cycle}",
        WinLineInEveryPart => "a game with a `win` line cannot be played in every part at once"
            | "有 `win` 行的游戏不能在所有子游戏中同时走",
        HeapsBesideWildGame { largest: usize } =>
            "beside a game that is not tame, only one Nim heap may be above {largest}"
            | "与非驯服游戏相加时，只能有一个 Nim 堆大于 {largest}",

        // Regions.
        NoFreeVariable => "this position has no free variable to serve as an axis"
            | "这个局面没有可以作为坐标轴的自由变量",
        WriteVariable => "write a variable where a number should vary, as in `kayles(n)`"
            | "请把要变化的数写成变量，例如 `kayles(n)`",
        TakesSinglePosition { solve: Setting } => "`{solve}` takes a single position" | "单个局面请用 `{solve}` 求解",
        UnknownAxis { name: String } => "there is no axis `{name}`" | "没有坐标轴 `{name}`",
        AxesAre { names: String } => "the axes are {names}" | "现有的坐标轴是 {names}",
        TwoRanges { name: String } => "the axis `{name}` is given two ranges" | "坐标轴 `{name}` 被给了两个范围",
        EmptyRange { name: String, from: Integer, to: Integer } =>
            "the range of `{name}` is empty: it runs from {from} to {to}"
            | "`{name}` 的范围是空的：从 {from} 到 {to}",
        NegativeItems { name: String } => "the range of `{name}` starts below 0, and a list holds no negative number"
            | "`{name}` 的范围从负数开始，而列表中不能有负数",
        TooManyLists { name: String, longest: Integer } =>
            "`{name}` cannot run through all lists of lengths up to {longest}"
            | "`{name}` 无法取遍长度不超过 {longest} 的所有列表",
        HowListsAreBounded { upto: Setting } => "for a list, {upto} is the greatest length, and a range bounds the items"
            | "对列表而言，{upto} 是最大长度，范围限定的是元素",
        CellsMisfitAxes => "a table needs an axis, and one cell for each point of its axes"
            | "表至少要有一个坐标轴，且每个坐标点恰好对应一格",
        BadTuples => "the number of heaps must be at least 0, and the modulus at least 1"
            | "堆数至少为 0，模数至少为 1",
        TupleValuesTooLarge { bits: usize } => "tuples are counted only for values below 2^{bits}"
            | "只有 SG 值小于 2^{bits} 时才能对多元组计数",
        GivesRemainder { setting: Setting } => "{setting} gives the remainder" | "用 {setting} 可以求余数",
        AtPoint { point: String } => "at {point}" | "在 {point} 处",
        NoClosedForm { filter: Setting, sum: Setting } =>
            "over a period, {filter} and {sum} are summed in closed form only if they are built of sums, products, \
            linear comparisons and division by constants"
            | "只有当 {filter} 和 {sum} 由加法、乘法、线性比较和除以常数组成时，才能按周期用封闭形式求和",
        ExpectedOneAxis => "expected 1 number, for the one axis" | "应为 1 个数，对应唯一的坐标轴",
        ExpectedAxes { count: usize } => "expected {count} numbers, one for each axis"
            | "应为 {count} 个数，每个坐标轴一个",
        EveryPartHasNoQuotient => "a quotient is for play in one part at a time"
            | "反常商只适用于每次在一个子游戏中走的玩法",

        // Game graphs.
        EveryPartNotDrawn => "a game graph is drawn for play in one part at a time"
            | "只有每次在一个子游戏中走的玩法才能画出博弈图",
        TooLargeToDraw => "this position is too large for a game graph" | "这个局面太大，无法画出博弈图",
        MostDrawnPositions { count: usize } => "play from it may reach at most {count} positions"
            | "从它出发能到达的局面不得超过 {count} 个",

        // Playing move by move.
        EveryPartNotPlayed => "play in every part can be solved, but not played move by move"
            | "在所有子游戏中同时走的玩法可以求解，但不能逐步对弈",
        NoGoodMoveFound => "this position is not lost, but no good move was found"
            | "这个局面不是必败态，但没有找到好的走法",
        NoMoveFound => "no move was found, and not all could be tried" | "没有找到走法，但也未能试遍所有可能",
        MoveNotFound => "that move was not found, and not all could be tried"
            | "没有找到这种走法，但也未能试遍所有可能",
        NoMoveGiven => "no move is given" | "没有给出走法",
        NothingToMoveIn => "nothing is left to move in" | "已经没有可以走的子游戏了",
        NotAMove { text: String } => "`{text}` is not a way to write a move" | "`{text}` 不是走法的正确写法",
        NoSuchPart { number: usize, count: usize } => "there is no part {number}: the position has {count}"
            | "没有第 {number} 个子游戏：这个局面只有 {count} 个",
        NotAPart { text: String } => "{text} is not a part of this position" | "{text} 不是这个局面的子游戏",
        NoInstantWin => "no move wins at once here" | "这里没有立即获胜的走法",
        NoSuchLabel { label: String } => "no move was found with the label {label}" | "没有找到标签为 {label} 的走法",
        TakesNothing => "a move takes at least 1" | "每步至少取 1 个",
        NoSuchHeap { word: String, count: usize } => "there is no heap `{word}`: the position has {count}, counted from 1"
            | "没有第 `{word}` 堆：这个局面有 {count} 堆，从 1 开始编号",
        NoHeapToTakeFrom => "there is no heap to take from: write the new position" | "没有可以取的堆：请写出新的局面",
        HeapInOtherPart { heap: usize, part: usize } => "heap {heap} is in part {part}: heaps are counted over all parts"
            | "第 {heap} 堆在第 {part} 个子游戏中：所有子游戏的堆是统一编号的",
        NoHeapHolds { amount: String } => "no heap holds {amount}" | "没有哪一堆够取 {amount} 个",
        HeapHoldsOnly { heap: usize, size: String } => "heap {heap} holds only {size}" | "第 {heap} 堆只有 {size} 个",
        OnePartOnly => "a turn moves in one part of the sum, and leaves the others as they are"
            | "每回合只能在和的一个子游戏中走，其余的保持不变",
        NumbersMisfit { part: String } => "these numbers do not fit {part}" | "这些数与 {part} 对不上",
        GiveEachHeap => "give a size for each of its heaps, or write the new position in full"
            | "请给出它每一堆的大小，或写出完整的新局面",
        AmbiguousMove => "that could be more than one move" | "这可能指不止一种走法",
        WriteEither { first: String, second: String } => "write `{first}` or `{second}`"
            | "请写 `{first}` 或 `{second}`",
        ChangesNothing => "that changes nothing, and the rule has no such move"
            | "这样局面没有任何变化，而规则中没有这种走法",
        NoMoveLeaves { from: String, to: String } => "no move of {from} leaves {to}" | "{from} 不能一步走到 {to}",
        NoMoveLeavesNothing { from: String } => "no move of {from} leaves nothing" | "{from} 不能一步走到什么都不剩",
        NorOtherReading { first: Message } => "{first}, and no other reading of this is a move"
            | "{first}，按其他方式理解也不是合法的走法",
        RuleInWords { summary: Message } => "the rule: {summary}" | "规则：{summary}",
        /// Each of the lines comes after a line break.
        RuleInLines { lines: String } => "the rule:{lines}" | "规则：{lines}",
    }
}
