//! Misère quotients.

use super::{Message, Setting};

super::catalogue! {
    QuotientText {
        // What an answer rests on.
        Checked => "checked against every move, apart from the search that found it"
            | "独立于找到它的搜索，对所有走法作了验证",
        CheckedWithPeriod { period: Message } => "checked against every move; the elements have {period}"
            | "对所有走法作了验证；各堆对应的元素 {period}",
        ByQuotient { games: Message, order: usize } => "a misère quotient of order {order}, of {games}"
            | "{order} 阶的反常商，涵盖 {games}",
        Heaps { game: String, last: usize } => "{game} up to heap {last}" | "{game} 中大小不超过 {last} 的堆",
        HeapOf { size: usize, game: String } => "heap {size} of {game}" | "{game} 中大小为 {size} 的堆",
        HeapsWithPeriod { game: String, period: Message } => "{game} ({period})" | "{game}（{period}）",
        AllReached => "the positions that play reaches" | "对局能到达的局面",
        NimHeaps { last: usize } => "Nim heaps up to {last}" | "不超过 {last} 的 Nim 堆",
        ByQuotientWithValues { games: Message, order: usize } =>
            "a misère quotient of order {order} that allows for one Nim heap, of {games}"
            | "允许另加一个 Nim 堆的 {order} 阶反常商，涵盖 {games}",
        Statement { order: usize, lost: usize } => "the quotient has {order} elements, of which {lost} are lost"
            | "反常商有 {order} 个元素，其中 {lost} 个必败",
        StatementUpTo { statement: Message, axis: String, last: usize } => "for {axis} up to {last}, {statement}"
            | "{axis} 不超过 {last} 时，{statement}",
        StatementWithPeriod { statement: Message, length: usize, start: usize } =>
            "{statement}, and the heaps' elements have period {length} from heap {start} on"
            | "{statement}，且各堆对应的元素从大小为 {start} 的堆起以 {length} 为周期",

        // Why one is not found.
        TooManyAxes => "a quotient is of a position with one free variable, or with none"
            | "求反常商时，局面至多只能有一个自由变量",
        GiveLargestPosition => "give the largest position, as in `wythoff(5, 8)`: all that play reaches from it is included"
            | "请给出最大的局面，例如 `wythoff(5, 8)`：从它能到达的所有局面都会包括在内",
        UptoNeedsAxis { upto: Setting } => "{upto} needs a position with a free variable, as in `kayles(n)`"
            | "{upto} 需要带自由变量的局面，例如 `kayles(n)`",
        TooManyElements { most: usize } => "the quotient has more than {most} elements"
            | "反常商的元素超过了 {most} 个",
        TooManyKinds { most: usize } => "more than {most} of the positions each play in a way of their own"
            | "表现各不相同的局面超过了 {most} 个",
        TooManyValues { most: usize } => "the sums have more than {most} misère values"
            | "这些和的反常 SG 值超过了 {most} 种",
        NimHeapsTooLarge { most: usize } => "beside a quotient, only one Nim heap may be above {most}"
            | "与反常商相加时，只能有一个 Nim 堆大于 {most}",
        NoFurther => "no misère quotient was found that includes all these positions"
            | "没有找到包含所有这些局面的反常商",
        StoppedAt { position: Message } => "no misère quotient was found that includes {position}"
            | "没有找到包含 {position} 的反常商",
        StoppedWithValues { position: Message } =>
            "no misère quotient was found that includes {position} and allows for a Nim heap beside it, as values need"
            | "没有找到既包含 {position}、又允许另加一个 Nim 堆的反常商，而求 SG 值需要这样的反常商",
        NoSearchEither => "the sum is too large to search" | "这个和太大，无法搜索",
        StoppedGrowing { position: Message, least: usize } =>
            "with {position} the misère quotient has at least {least} elements, and may be infinite"
            | "加入 {position} 后，反常商至少有 {least} 个元素，也可能是无限的",
        TuplesNeedHeapGame => "in misère play, tuples are counted only for a take-and-break game on one heap"
            | "反常规则下，只有单堆的取石子并分堆游戏才能对多元组计数",

        // Why a claimed one does not hold.
        NoMonoid => "the products are not those of a commutative monoid" | "这些乘积不构成交换幺半群",
        NoElement { position: String } => "{position} is given no element" | "{position} 没有对应的元素",
        EndIsLost => "the identity must be won, with the misère value 1" | "单位元必须是必胜的，且反常 SG 值为 1",
        EndIsNotIdentity => "a position without a move is not the identity" | "有一个无法操作的局面不是单位元",
        LostIsNotZero => "the lost elements are not those of value 0" | "必败的元素与 SG 值为 0 的元素不一致",
        NotReduced => "two elements are lost beside the same ones" | "有两个元素，与它们相加后必败的元素完全相同",
        NotGenerated => "some element is that of no sum" | "有的元素不对应任何和",
        MoveStaysLost => "a move leads from a lost element to another" | "有一步从必败的元素走到了必败的元素",
        NoWinningMove => "some sum is not lost, and yet has no move to a lost one"
            | "有一个和不是必败的，却没有一步能走到必败的和",
        NoPeriod => "the quotient does not give this of all heaps" | "反常商不能说明这对所有的堆都成立",
    }
}
