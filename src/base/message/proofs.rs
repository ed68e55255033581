//! Proofs and certificates: what was shown, or what stood in the way.

use super::Message;

super::catalogue! {
    ProofText {
        // Obstacles
        TheLaw => "the law" | "这条规律",
        Place { text: String, source: Message, line: usize } => "`{text}` ({source}, line {line})"
            | "`{text}`（{source}，第 {line} 行）",
        NotLinear { place: Message } => "{place} is outside the arithmetic that automata decide"
            | "{place} 超出了自动机能判定的算术",
        SometimesAnError { place: Message } => "{place} is an error at some positions" | "{place} 在某些局面上会出错",
        TooManyCases { most: usize } => "the rule has more than {most} cases" | "规则的情况超过了 {most} 种",
        TooManyAxes { most: usize } => "a proof takes at most {most} axes" | "证明最多只能处理 {most} 个变量",
        TooManyGames { most: usize } => "play reaches more than {most} games, or one with too many arguments"
            | "对局会到达的游戏超过 {most} 个，或其中某个的参数太多",
        TooManyTracks => "there are too many axes for an automaton" | "变量太多，自动机无法处理",
        WrongTracks => "an automaton has the wrong number of tracks" | "自动机的轨道数不对",
        MisereNeedsRule => "in misère play, a proof needs one game on integers that never splits"
            | "反常规则下，只能证明以整数为参数、且从不分裂的单个游戏",
        SeveralParts => "a move leaves several parts, so only a law of values can be proved"
            | "有的走法会留下多个子游戏，所以只能证明 SG 值的规律",
        ScalesDiffer => "the laws write their values in ways that do not fit together"
            | "各条规律表示 SG 值的方式互不相容",
        NoValues => "a law of outcomes gives no values" | "胜负的规律给不出 SG 值",
        Logarithmic => "a value grows like a logarithm" | "有的 SG 值按对数增长",
        NoXor => "no automaton gives the xor of values of this kind" | "没有自动机能求出这类 SG 值的异或",
        FailsSomewhere => "the law fails somewhere" | "规律在某处不成立",
        NoMeasure => "no measure was found that shows that play ends" | "没有找到能说明游戏必定结束的递减量",
        NoPosition => "no position lies inside the game and the domain" | "没有局面同时在游戏和适用范围之内",
        PlayLeavesDomain => "play leaves the domain" | "对局会走出适用范围",
        StrideTooLong => "a move can pass more than a few periods of the law, or changes its period"
            | "一步可能跨过规律的多个周期，或者改变它的周期",
        ResiduesDoNotShowIt => "the remainders alone do not show that the law agrees with itself"
            | "只靠余数不能说明规律是自洽的",

        NotOneList => "the position is not one game on one list, whose other arguments stay as they are"
            | "局面不是只含一个列表、且其他参数保持不变的单个游戏",
        NotLocal { place: Message } => "{place} is no change to a few items of the list"
            | "{place} 不是只改动列表中少数元素的操作",
        NotFolds => "the law is not made of up to three sums, xors and counts over the items"
            | "规律不是由至多三个对元素的求和、异或和计数组成的",
        NotPerItem { place: Message } => "{place} is no condition on each item by itself"
            | "{place} 不是对每个元素单独提出的条件",
        MovesItems => "the law reads the places of the items, and a move changes those"
            | "规律用到了元素的位置，而走法会改变这些位置",
        FoldsDoNotShowIt => "the folds of the law do not show that it agrees with itself"
            | "规律中的汇总量不能说明它是自洽的",
        NoSumOfItems => "the list is no sum of its items" | "列表不是各元素的游戏的和",
        ItemLawFails => "the function of an item is not the law of that item" | "作用于元素的函数不是该元素的规律",
        NoRisingLimit => "the rule does not take from 1 to a slowly rising number"
            | "规则不是“取 1 个到某个缓慢增长的上限”的形式",
        NotFinite => "the positions are not shown to be few enough for a table" | "未能说明局面少到可以全部打表",
        MalformedAmounts => "the modulus or the bound of the exact amounts is out of range"
            | "模数或精确处理的量的上界超出了范围",
        MethodDoesNotFit => "a method for lists is used on integers, or the other way round"
            | "把列表的方法用在了整数上，或者反过来",
        SaltusNotPowerOfTwo => "the saltus is not a power of 2" | "每个周期的增量不是 2 的幂",
        NotHexadecimal => "the game is not hexadecimal" | "这不是十六进制游戏",
        ValueTooLarge => "the value is too large" | "SG 值太大",
        MoveWithoutLaw => "a move leads to a game without a law" | "有一步会走到没有规律的游戏",
        EndlessSum => "a sum has no end" | "有一个和没有尽头",

        // Certificates
        NotCertificate { file: String, why: Message } => "{file} is not a certificate: {why}"
            | "{file} 不是证书：{why}",
        OtherFormat { format: &'static str } => "its format is not \"{format}\"" | "它的格式不是 \"{format}\"",
        OtherVersion { file: String, found: String, known: u64 } =>
            "{file} has version {found}, and this program reads versions up to {known}"
            | "{file} 的版本是 {found}，而本程序最高只能读取版本 {known}",
        NewerMayRead => "a newer sprague may read it" | "更新的 sprague 也许能读取它",
        MalformedAutomaton => "an automaton has an unknown numeration, or the wrong number of tracks"
            | "自动机的记数法未知，或者轨道数不对",
        NoProof => "this certificate holds no proof" | "这份证书中没有证明",
        OutcomesNeedInduction => "only an induction or a table proves a law of outcomes"
            | "胜负的规律只能用归纳法或打表来证明",
        PeriodOutOfRange => "the period must be from 1 to the number of values" | "周期须在 1 到 SG 值的个数之间",
        RulesDiffer { why: Message } => "the certificate's rules differ from those given: {why}"
            | "证书中的规则与所给的规则不同：{why}",
        MakeNewCertificate => "it proves nothing of these rules; make a new certificate from them"
            | "它不能证明这些规则的任何结论；请用这些规则重新生成证书",
        PositionMissing { why: Message } => "they do not have its position, since {why}"
            | "所给的规则中没有证书的局面，因为 {why}",
        DeclaredOtherwise { name: String } => "it declares `{name}` in another way" | "证书对 `{name}` 的声明不同",
        NotUsed { name: String } => "it does not use this `{name}`" | "证书没有用到这个 `{name}`",
        DeclaresOwn { name: String } => "it declares its own `{name}`" | "证书声明了自己的 `{name}`",

        // Verdicts on a certificate
        NoSuchTheorem => "no built-in theorem gives this formula" | "没有内置的定理给出这个公式",
        PeriodNotProved => "the first values do not prove this least period and preperiod"
            | "开头的 SG 值不能证明这个最小周期和预周期",
        SaltusDoesNotLast => "the values do not go on with this period and saltus"
            | "SG 值并没有按这个周期和增量延续下去",
        GameWithoutLaw { position: String } => "play reaches {position}, which has no law here"
            | "对局会到达 {position}，而这里没有它的规律",
        MeasureFails => "the measure does not show that play ends" | "所给的递减量不能说明游戏必定结束",
        WrongAt { position: String, place: String } => "the law of {position} is wrong at {place}"
            | "{position} 的规律在 {place} 处是错的",
        ValuesOfAutomaton { states: usize, digits: Message } =>
            "the values are those of the automaton of {states} states on {digits} digits"
            | "SG 值由 {digits} 数位上有 {states} 个状态的自动机给出",
        LostOfAutomaton { states: usize, digits: Message } =>
            "the lost positions are those of the automaton of {states} states on {digits} digits"
            | "必败态由 {digits} 数位上有 {states} 个状态的自动机给出",
    }
}
