//! A proof, told step by step.

use super::{Message, Setting};

super::catalogue! {
    LessonText {
        NoProof { reason: Message } => "There is no proof to explain: the law is {reason}."
            | "这条规律没有证明可讲：{reason}。",
        ClaimOfValues { law: Message } => "Claim: {law}, where g is the value." | "结论：{law}，其中 g 是 SG 值。",
        ClaimOfOutcomes { law: Message } => "Claim: {law}." | "结论：{law}。",
        Step { number: usize, text: Message } => "{number}. {text}" | "{number}. {text}",
        Detail { text: Message } => "   {text}" | "   {text}",
        Decided { reason: Message } => "All of this holds wherever the claim is made, at any size: {reason}."
            | "以上各点在结论的适用范围内对任意规模都成立：{reason}。",

        // An induction
        PlayEnds => "Play ends, so the claim may be taken as known for all that a move leaves."
            | "游戏必定结束，所以可以归纳，假设结论对一步之后留下的所有局面成立。",
        PlayEndsBy { measure: Message } => "Play ends, since every move lowers {measure}."
            | "游戏必定结束，因为每一步都会减小 {measure}。",
        NoneStaysLost => "No move leads from a lost position to a lost one." | "从必败态出发，任何一步都走不到必败态。",
        SomeMoveWins => "From every other position, some move leads to a lost one."
            | "从其他任何局面出发，都有一步能走到必败态。",
        SomeMoveWinsOrNone =>
            "From every other position, some move leads to a lost one, or there is no move, which wins in misère play."
            | "从其他任何局面出发，要么有一步能走到必败态，要么无法操作，而这在反常规则下就是获胜。",
        ValuesLikewise => "The values follow in the same way: no move keeps the value, and each lower value has a move to it."
            | "SG 值同理可得：任何一步都会改变 SG 值，而每个更小的值都能一步走到。",
        NoMoveKeepsValue => "No move keeps the value. Where a move leaves several parts, their value is the xor of theirs."
            | "任何一步都会改变 SG 值。一步留下多个子游戏时，SG 值是它们的异或和。",
        MovesReachLower =>
            "Each lower value has a move to it. So the claimed value is the mex of the options, and a move to value 0 wins."
            | "每个更小的值都能一步走到。所以结论给出的值正是各后继的 mex，走到 SG 值 0 即可获胜。",
        EndsOfMiserePlay => "In misère play a position with no move is won. It counts as if it had one move, to the value 0."
            | "反常规则下，无法操作的局面是必胜态。可以看作它还有一步，走到 SG 值 0。",
        GamesTogether => "Play reaches these games, and their laws are proved together:"
            | "对局会到达以下游戏，它们的规律一并证明：",
        GameHasValue { position: String, formula: String } => "{position} has the value {formula}"
            | "{position} 的 SG 值是 {formula}",
        GameIsLost { position: String, formula: String } => "{position} is lost exactly when {formula}"
            | "{position} 先手必败当且仅当 {formula}",
        GameHasAutomaton { position: String } => "{position} has an automaton as its law"
            | "{position} 的规律是一个自动机",
        ChangesResidue { line: String, number: String, change: String, modulus: String } =>
            "`{line}` lowers {number} by {change}, and from a lost position that is no multiple of {modulus}."
            | "`{line}` 使 {number} 减少 {change}，而从必败态出发时，这个减少量不是 {modulus} 的倍数。",
        WouldNeed { line: String, condition: String, before: String } =>
            "`{line}` would need {condition}, and no such move has that together with {before}."
            | "`{line}` 需要满足 {condition}，但没有一步这样的走法能同时满足它和 {before}。",

        // The winning move
        Amount { name: String, formula: String } => "{name} = {formula}" | "{name} = {formula}",
        AmountInLine { name: String, formula: String, line: String } => "{name} = {formula} in `{line}`"
            | "`{line}` 中的 {name} = {formula}",
        ByLine { line: String } => "`{line}`" | "`{line}`",
        Choose { choice: Message } => "The winning move: choose {choice}." | "必胜走法：选 {choice}。",
        ChooseSomewhere { choice: Message, others: String } =>
            "The winning move: choose {choice}. For some {others}, that is legal and leaves a lost position."
            | "必胜走法：选 {choice}。总有某个 {others} 使这一步合法，并留下必败态。",
        OneOfThese => "The winning move: one of these is legal and leaves a lost position."
            | "必胜走法：以下走法中总有一种合法，并留下必败态。",
        Listed { choice: Message } => "- {choice}" | "- {choice}",
        NoFormulaForMove => "No short formula was found for that move. Solving a position gives it."
            | "没有找到这一步的简短公式。求解具体的局面可以得到它。",
        Example { from: String, to: String } => "For example, {from} -> {to} wins."
            | "例如，{from} -> {to} 是必胜走法。",

        // Other methods
        WindowHasEachValue =>
            "Let f(n) be the most that may be taken. The heaps from n - f(n) to n have each value from 0 to f(n) once."
            | "设 f(n) 为最多可取的个数。大小从 n - f(n) 到 n 的各堆，SG 值恰好取遍 0 到 f(n) 各一次。",
        WindowMoves =>
            "That stays true from n - 1 to n. If f rises, no heap drops out and the mex is f(n). If not, the heap n - f(n) - 1 drops out, and the mex is its value."
            | "从 n - 1 到 n，这一性质保持不变。若 f 增加，则没有堆移出窗口，mex 为 f(n)。\
            否则大小为 n - f(n) - 1 的堆移出窗口，mex 就是它的 SG 值。",
        WindowWins => "So a won heap has exactly one winning move: to the one heap of value 0 within reach."
            | "所以必胜的堆恰有一种必胜走法：走到一步可达的范围内唯一 SG 值为 0 的堆。",
        RepeatsForEver { period: usize, preperiod: usize } =>
            "A table shows the period {period} from heap {preperiod} on, for so long that the options of any later heap have the same values as those of the heap one period before. So it lasts for ever."
            | "打表可见，从大小为 {preperiod} 的堆起以 {period} 为周期，且持续得足够长，\
            使得此后任何一堆的后继与一个周期之前那一堆的后继有相同的 SG 值。所以周期永远成立。",
        QuotientRepeats { lesson: Setting } =>
            "Sums of heaps fall into finitely many classes, and the sums of a class play alike (see {lesson}). The classes of the heaps repeat for so long that the options of any later heap lie in the same classes as those of the heap one period before. So the repeat lasts for ever."
            | "各堆的和可以分成有限个类，同一类中的和在对局中表现相同（见 {lesson}）。\
            各堆所属的类重复得足够长，使得此后任何一堆的后继与一个周期之前那一堆的后继属于相同的类。\
            所以这种重复永远成立。",
        RisesForEver { period: usize, saltus: u32 } =>
            "Every {period} heaps the value rises by {saltus}, a power of 2. So the low bits of a value repeat, and the high bits count the periods. Both agree with the options of every heap."
            | "堆的大小每增加 {period}，SG 值就增加 {saltus}，这是 2 的幂。所以 SG 值的低位循环，高位记录周期的个数。\
            两者都与每一堆的后继相符。",
        BuiltInTheorem => "This is the theorem of a built-in game. The lesson on that game has its proof."
            | "这是内置游戏的定理，证明见该游戏的讲解。",
        EveryPositionTried => "There are only finitely many positions. Each was evaluated, and the law gives its value."
            | "局面只有有限个。每个都已算出，且 SG 值与规律一致。",

        // Lists
        ItemsAreGames =>
            "Each move reads and changes one item, so the items are games side by side. By the Sprague-Grundy theorem, the value of the list is the xor of theirs."
            | "每一步只读取并改变一个元素，所以各元素是互相独立的游戏。由 SG 定理，列表的 SG 值是它们的异或和。",
        ItemHasValue { name: String, formula: String } => "An item {name} by itself has the value {formula}."
            | "单独一个元素 {name} 的 SG 值是 {formula}。",
        XorChanges =>
            "No move leads from a lost position to a lost one: it changes the value of one item, and so the xor is no longer 0."
            | "从必败态出发，任何一步都走不到必败态：它会改变一个元素的 SG 值，异或和就不再是 0。",
        XorCanBeCleared =>
            "If the xor is s, and not 0, some item's value v has the highest bit of s. Then v ^ s is less than v, so that item can be moved to the value v ^ s, and the xor becomes 0."
            | "若异或和 s 不为 0，则必有某个元素的 SG 值 v 含有 s 的最高位。于是 v ^ s 小于 v，\
            可以把这个元素走到 SG 值 v ^ s，使异或和变为 0。",
        RestIsFolds =>
            "A move touches only a few items. The law sees all the others through its sums and xors, which the move leaves as they are, so this is a statement about a few numbers."
            | "一步只涉及少数几个元素。规律只通过总和与异或和用到其余的元素，而这一步不改变它们，\
            所以这只是关于少数几个数的命题。",
        UselessItemsFallShort =>
            "Some item offers such a move: the items that offer none cannot by themselves give the sums and xors of a won position."
            | "总有某个元素能这样走：只靠那些不能这样走的元素，凑不出必胜态的总和与异或和。",
    }
}
