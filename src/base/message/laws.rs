//! Laws: what they say, and what they rest on.

use super::{Message, Setting};
use crate::base::Integer;

super::catalogue! {
    LawText {
        // Statements
        Equation { left: String, right: String } => "{left} = {right}" | "{left} = {right}",
        LostWhen { condition: String } => "lost exactly when {condition}" | "先手必败当且仅当 {condition}",
        Items { items: String } => "{items}" | "{items}",
        ItemsAndMore { items: String, more: usize } => "{items} and {more} more" | "{items} 以及另外 {more} 个",
        From { law: Message, axis: String, start: usize } => "{law} for {axis} >= {start}"
            | "{axis} >= {start} 时，{law}",
        OutcomeRepeats { length: usize, axis: String } => "the outcome has period {length} in {axis}"
            | "胜负关于 {axis} 以 {length} 为周期",
        GainsByResidue { left: String, right: String } => "{left} = {right} + a constant of the residue"
            | "{left} = {right} + 由余数决定的常数",
        ValuesFrom { start: usize, values: Message } => "from g({start}) on, the values are {values}"
            | "从 g({start}) 起，SG 值依次为 {values}",
        ValueFrom { value: u64, start: i64 } => "{value} from {start}" | "从 {start} 起为 {value}",
        LostFrom { start: i64 } => "lost from {start}" | "从 {start} 起必败",
        WonFrom { start: i64 } => "won from {start}" | "从 {start} 起必胜",
        ValueSteps { axis: String, call: String, runs: Message } => "for {axis} below 2^61, {call} is {runs}"
            | "{axis} 小于 2^61 时，{call} {runs}",
        OutcomeSteps { axis: String, runs: Message } => "for {axis} below 2^61, the position is {runs}"
            | "{axis} 小于 2^61 时，局面 {runs}",
        Terms { first: Message, next: String } => "{first}, and then t(k) = {next}" | "{first}，此后 t(k) = {next}",
        LostAtTerms { axis: String, terms: Message } => "lost exactly when {axis} is one of {terms}"
            | "先手必败当且仅当 {axis} 是这个数列中的一项：{terms}",
        InRun { law: Message, axis: String } => "{law}, where t(k) <= {axis} < t(k + 1)"
            | "{law}，其中 t(k) <= {axis} < t(k + 1)",
        RunsStart { terms: Message } => "from t(0) on, t is {terms}" | "从 t(0) 起，t 依次为 {terms}",
        Equations { equations: String, axis: String, start: usize } => "{equations}, for {axis} >= {start}"
            | "{axis} >= {start} 时，{equations}",
        StartingWith { early: Message } => "with {early}" | "初值为 {early}",
        OnlyWhere { domain: String } => "This holds where {domain}." | "适用范围：{domain}。",
        ExceptInstantWins => "Where a `win` line holds, the player to move wins, whatever this says."
            | "只要某个 `win` 行的条件成立，就是先手获胜，不受此规律约束。",

        // Automata
        OneState { digits: Message, names: String } => "1 state, on the {digits} digits of {names}, highest first"
            | "1 个状态，从高位起读入 {names} 的 {digits} 数位",
        States { states: usize, digits: Message, names: String } =>
            "{states} states, on the {digits} digits of {names}, highest first"
            | "{states} 个状态，从高位起读入 {names} 的 {digits} 数位",
        ValuesByAutomaton { call: String, size: Message } => "{call} is given by an automaton of {size}"
            | "{call} 由一个自动机给出：{size}",
        LostByAutomaton { size: Message } => "the lost positions are those of an automaton of {size}"
            | "必败态由一个自动机给出：{size}",
        ValueAccepted { call: String, size: Message } => "{call} is the v that is accepted by an automaton of {size}"
            | "{call} 是被这个自动机接受的 v：{size}",
        MissingStepGivesZero => "it starts in 1, and a missing step gives 0" | "初始状态为 1，没有对应的转移则值为 0",
        MissingStepWins => "it starts in 1, and a missing step wins" | "初始状态为 1，没有对应的转移则必胜",
        MissingStepRejects => "it starts in 1, and a missing step rejects" | "初始状态为 1，没有对应的转移则拒绝",
        State { state: usize, steps: String } => "{state}: {steps}" | "{state}：{steps}",
        NotedState { state: usize, note: Message, steps: String } => "{state} ({note}): {steps}"
            | "{state}（{note}）：{steps}",
        StateGives { value: u32 } => "value {value}" | "SG 值 {value}",
        StateIsLost => "lost" | "必败",
        StateAccepts => "accepts" | "接受",

        // Exports
        LawOf { position: String, law: Message } => "{position}: {law}" | "{position}：{law}",
        MisereLawOf { position: String, law: Message } => "{position} in misère play: {law}"
            | "反常规则下的 {position}：{law}",
        BasisIs { basis: String, reason: Message } => "Basis: {basis}; {reason}." | "依据：{basis}；{reason}。",
        NoAutomatonOfKind { kind: &'static str } => "no automaton is made from a law of the kind `{kind}`"
            | "`{kind}` 类型的规律不能转成自动机",
        TooWide => "this law needs more than 128 bits at 10^18" | "这条规律在 10^18 处需要超过 128 个二进制位",
        LiteralTooLong => "this law has a number of more than 64 bits" | "这条规律含有超过 64 个二进制位的数",
        NoOneType => "a value of this law has no one type, as in a list of both numbers and lists"
            | "这条规律中有的值类型不唯一，例如同时含有数和列表的列表",
        ExportToPython => "export it to Python" | "请导出为 Python",
        FunctionNotExported => "this law uses a function that is not exported" | "这条规律用到了不能导出的函数",
        NoWalnutName { digits: Message } => "Walnut has no name for {digits} digits"
            | "Walnut 中没有 {digits} 数位的名称",

        // Proofs
        By { method: Message } => "by {method}" | "通过 {method}",
        ByTheoremsAnd { method: Message } => "by the theorems of the built-in games and {method}"
            | "通过内置游戏的定理和 {method}",
        Automata { digits: Message } => "automata over {digits} digits" | "{digits} 数位上的自动机",
        Induction { digits: Message } => "induction, which automata over {digits} digits decide"
            | "归纳法，由 {digits} 数位上的自动机判定",
        InductionOn { measure: Message, digits: Message } =>
            "induction on {measure}, which automata over {digits} digits decide"
            | "对 {measure} 的归纳，由 {digits} 数位上的自动机判定",
        ThenOn { earlier: Message, form: Message } => "{earlier}, then {form}" | "{earlier}、其次 {form}",
        Largest => "the largest argument" | "最大的参数",
        Smallest => "the smallest argument" | "最小的参数",
        NextLargest { place: usize } => "argument {place} from the largest" | "第 {place} 大的参数",
        NextSmallest { place: usize } => "argument {place} from the smallest" | "第 {place} 小的参数",
        OnMeasure { measure: Message } => " on {measure}" | "对 {measure} 的",
        WithRemainders { modulus: String } => ", with the remainder modulo {modulus} as one more variable"
            | "，把模 {modulus} 的余数当作另一个变量",
        WithAmounts { exact: u32, modulus: u32 } => ", with amounts above {exact} taken modulo {modulus}"
            | "，大于 {exact} 的量按模 {modulus} 处理",
        ByResidues { measure: Option<Message>, remainders: Option<Message>, amounts: Option<Message> } =>
            "by induction{measure}{remainders}{amounts}, which automata decide"
            | "通过{measure}归纳{remainders}{amounts}，由自动机判定",
        ByWholeTable { count: usize } => "there are only {count} positions, and a table has them all"
            | "一共只有 {count} 个局面，已全部打表",
        ByRisingLimit { limit: String } =>
            "the rule takes from 1 to {limit}, which rises by at most 1 at a time (Levine's theorem)"
            | "规则是取 1 到 {limit} 个，而这个上限每次至多增加 1（Levine 定理）",
        RuleIsNotKnown => "only its values are known, and a proof needs the game in the rule language"
            | "只知道它的 SG 值，而证明需要用规则语言写出的游戏",
        TableEnds => "the table ends there" | "表到此为止",
        TableOfOtherKind => "a law is sought in a table on natural numbers, with a plain value in each cell"
            | "找规律所用的表须以自然数为坐标，且每格都是普通的 SG 值",
        ByWholeGraph => "there are only finitely many positions, and each was evaluated, with its cycles"
            | "局面只有有限个，已连同其中的环逐一算出",
        ByTableWithCycles => "a table of generalised values, since play goes round in cycles"
            | "对局会出现循环，所以对广义 SG 值打表",
        AxisBetween { axis: String, from: Integer, to: Integer } => "{axis} from {from} to {to}"
            | "{axis} 从 {from} 到 {to}",
        FirstLists { axis: String, count: Integer } => "the first {count} lists {axis}" | "{axis} 取前 {count} 个列表",
        NoWalnutProof => "only an induction by automata on integers can be written for Walnut, and this law has none"
            | "只有用整数上的自动机完成的归纳证明才能写成 Walnut 的形式，而这条规律没有这样的证明",
        ByArithmeticPeriod =>
            "the game is hexadecimal and the saltus is a power of 2, as in Austin's theorem, and automata settle the high bits"
            | "这是十六进制游戏，且每个周期的增量是 2 的幂（同 Austin 定理），高位由自动机判定",
        FollowsFromValues => "it follows from the law of values" | "由 SG 值的规律推出",
        NimHeapsInMiserePlay => "it is equal to Nim heaps in misère play too (Bouton)"
            | "它在反常规则下也等价于 Nim 堆（Bouton）",

        // Conjectures
        AxisFrom { axis: String, from: usize } => "{axis} (from {from})" | "{axis}（从 {from} 起）",
        UpTo { axes: Message, last: usize } => "{axes} up to {last}" | "{axes} 不超过 {last} 的局面",
        Within { range: Message, domain: String } => "{range} where {domain}" | "{range}（限于 {domain}）",
        OnLines { count: usize, parameters: String, largest: usize, heaps: String, last: usize } =>
            "{count} choices of {parameters} up to {largest} with {heaps} up to at most {last}"
            | "{parameters} 不超过 {largest} 的 {count} 组取值下 {heaps} 最多到 {last} 的局面",
        Conjectured { last_fitted: usize, range: Message, warning: Option<Message>, obstacle: Message } =>
            "fitted up to {last_fitted}, and true for {range}{warning}; not proved, because {obstacle}"
            | "用不超过 {last_fitted} 的数据拟合，经检验对 {range} 成立{warning}；尚未证明，因为 {obstacle}",
        Constant { number: String } => "the constant {number}" | "常数 {number}",
        SumOfConstants { number: String } => "two constants that add up to {number}" | "和为 {number} 的两个常数",
        ChangeNear { number: String } => "a game whose pattern breaks near {number}"
            | "一个规律在 {number} 附近改变的游戏",
        LiesBeyond { landmark: Message } => ", but the rule has {landmark}, which lies beyond that"
            | "，但规则中有 {landmark}，超出了这个范围",
        Untestable { range: Message, landmark: Message } =>
            "{range}; a guess fits that, but the rule has {landmark}, and the guess could not be tested there"
            | "{range}；有一个猜测与之吻合，但规则中有 {landmark}，无法在那里检验这个猜测",
        ProofTooSlow => "the proof needs more work than it was given, which a longer time limit buys"
            | "证明所需的计算量超出了分配的额度，放宽时间限制可以增加额度",
        ProofNeedsValues => "a move leaves several parts, so a proof needs a law of values"
            | "有的走法会留下多个子游戏，所以证明需要 SG 值的规律",
        UnreadableKind { kind: &'static str } => "automata cannot read a law of the kind `{kind}`"
            | "自动机无法处理 `{kind}` 类型的规律",
        NeedsBinary { digits: Message } => "the rule needs binary digits, and the law {digits} ones"
            | "规则需要二进制数位，而规律需要 {digits} 数位",
        DomainNotRead => "automata cannot read the domain, and outside it the law fails"
            | "自动机无法处理所给的适用范围，而规律在该范围之外不成立",
        FailsOutsideDomain => "the game cannot be evaluated at some other positions, where a proof needs a law too"
            | "游戏在另一些局面上无法求值，而证明也需要那里的规律",
        ReachedGameHasNoLaw => "a game that play reaches has no law that automata can read"
            | "对局会到达的某个游戏没有自动机能处理的规律",

        // Checking a claim
        NegativeRange => "the range is empty: its last value must be at least 0" | "范围是空的：它的最后一个值至少为 0",
        At { place: String } => "at {place}" | "在 {place} 处",
        Tested { range: Message, warning: Option<Message>, obstacle: Message } =>
            "true for {range}{warning}; not proved, because {obstacle}"
            | "经检验对 {range} 成立{warning}；尚未证明，因为 {obstacle}",
        NoProofBecause { obstacle: Message } => "there is no proof, because {obstacle}" | "没有证明，因为 {obstacle}",
        NothingToTest { range: Message } => "the claim was not tested, since no position with {range} lies inside the game"
            | "断言未经检验，因为这个范围（{range}）中没有局面在游戏内",
        NoLawOfReachedGames => "no law is proved of the games that play reaches"
            | "对局会到达的那些游戏没有已证明的规律",
        ErrorMayBeReached => "automata cannot tell whether a loop in the claim ends before it meets an error"
            | "自动机无法判断断言中的循环是否会在出错之前结束",
        ComparedWithProved => "automata compare it with a law that is proved"
            | "用自动机把它与一条已证明的规律作了比较",
        ByTable => "a table" | "打表",
        ByBuiltInTheorem => "the theorem of the built-in game" | "内置游戏的定理",
        ByProvedLaw { reason: Message } => "a law that is proved ({reason})" | "一条已证明的规律（{reason}）",
        ByCounterexample => "automata found the truth there while they refuted another law"
            | "自动机在否定另一条规律时求出了该处的真实结果",
        MayNotBeLeast { reason: Message } => "{reason}; there may be a smaller counterexample"
            | "{reason}；可能还有更小的反例",
        ContradictsItself { position: String } =>
            "the claim is false, since at {position} it disagrees with what it says of the options"
            | "断言不成立，因为它在 {position} 处的结论与它对各后继的结论矛盾",
        CounterexampleOutOfReach { range: Message } => "its least counterexample is out of reach: it holds for {range}"
            | "它的最小反例超出了能计算的范围：它对 {range} 成立",
        LooksFurther { range: Setting, time: Setting } => "{range} or {time} looks further"
            | "用 {range} 或 {time} 可以找得更远",
        ClaimNotProved => "the claim could not be proved" | "未能证明这个断言",
        InstantWinsInSum => "with a `win` line, outcomes are checked only for a single game"
            | "有 `win` 行时，只能检验单个游戏的胜负",
        CheckTheParts => "check the values of its parts" | "请检验各子游戏的 SG 值",

        // Answers from laws
        Cited { game: String, law: Message, reason: Message } => "{game}: {law} ({reason})"
            | "{game}：{law}（{reason}）",
        OnlyConjectured { reason: Message } => "its law is only conjectured: {reason}" | "它的规律只是猜想：{reason}",
        NoLawFound { position: String, searched: Message } => "no law was found for {position}, with {searched}"
            | "没有找到 {position} 的规律，已查看 {searched}",
        NoLawOfValuesFound { position: String, searched: Message } =>
            "no law of values was found for {position}, with {searched}"
            | "没有找到 {position} 的 SG 值的规律，已查看 {searched}",
        PlaysAsNimHeap { game: String } =>
            "{game} plays as a Nim heap, since each lost position has a move to value 1 or none"
            | "{game} 相当于一个 Nim 堆，因为每个必败态要么能走到 SG 值 1，要么无法操作",
        CountedFromTheorems => "counted by automata from the theorems of the built-in games"
            | "根据内置游戏的定理，用自动机计数",
        CountedFromLaw { reason: Option<Message> } => "counted by automata from a law that is proved ({reason})"
            | "根据一条已证明的规律（{reason}），用自动机计数",
        ValuesTooLarge => "laws are looked for only among values below 2^32" | "只在 SG 值小于 2^32 时寻找规律",
        PeriodNeedsOneAxis => "a period is looked for along exactly one free variable"
            | "找周期时必须恰好有一个自由变量",
        AllHeapsOutside { heaps: usize } => "each of the first {heaps} heaps lies outside the game"
            | "前 {heaps} 种大小的堆都不在游戏内",
        FitsHeaps { heaps: usize } => "it fits the first {heaps} heaps" | "与前 {heaps} 项吻合",
        NoPeriodShows { heaps: usize } => "the first {heaps} heaps show no period" | "前 {heaps} 项中看不出周期",

        // Games without a position
        NoPosition { position: String } => "{position} lies outside its game for all values of its variables"
            | "无论变量取什么值，{position} 都不在游戏内",
        NoPositionWhere { position: String, domain: String } => "{position} has no position where {domain}"
            | "{position} 没有满足 {domain} 的局面",
        NegativeAxis { name: String } => "the range of `{name}` starts below 0, and laws speak of natural numbers"
            | "`{name}` 的范围从负数开始，而规律只讨论自然数",
        NoPositionFound { position: String } => "{position} lies outside its game for all values that were tried"
            | "对试过的所有取值，{position} 都不在游戏内",
        OnlyInstantWins { position: String } => "every position of {position} is won at once by a `win` line, so none has a value"
            | "{position} 的每个局面都因 `win` 行而立即获胜，所以都没有 SG 值",
    }
}
