//! Laws and proofs: `law`, `check` and `verify`.

super::catalogue! {
    LawText {
        // Laws.
        Values => "Values" | "SG 值",
        Outcomes => "Outcomes" | "胜负",
        NoLaw { searched } => "no law found, with {searched}" | "没有找到规律，已查看 {searched}",
        NoProvedLaw { searched } => "no proved law found, with {searched}" | "没有找到已证明的规律，已查看 {searched}",
        InWords { words } => "In words: {words}" | "也就是说：{words}",
        Also { form } => "It agrees, wherever tried, with: {form}" | "在试过的局面上，它都与下式一致：{form}",
        Tried => "Tried" | "尝试过的方法",

        // Exports.
        Lacking { what, searched } => "{what}, with {searched}" | "{what}，已查看 {searched}",
        NoProof => "no law was found, so there is no proof" | "没有找到规律，所以没有证明",
        NoExport => "no law was found to export" | "没有找到可以导出的规律",
        NoCertificate => "no law was proved, so there is no certificate" | "没有已证明的规律，所以没有证书",
        NeedsLanguage => "--input asks for a whole program: add --export cpp, python or rust"
            | "--input 用于生成完整的程序：请加上 --export cpp、python 或 rust",
        HowToRunWalnut =>
            "in Walnut, type `load sprague.txt;`, and see that each `eval` prints TRUE; sprague_notes.txt says what is proved"
            | "在 Walnut 中输入 `load sprague.txt;`，确认每条 `eval` 都输出 TRUE；证明了什么见 sprague_notes.txt",
        ScaledTrack { track } => "the last track is {track}, and not the value itself"
            | "最后一条轨道是 {track}，而不是 SG 值本身",
        OnlyWhere { domain } => "the automaton is the law only where {domain}" | "自动机只在 {domain} 时与规律一致",

        // Claims.
        Unrefuted { range } => "No counterexample with {range}, but the claim is not proved."
            | "没有找到反例（已查看 {range}），但断言尚未证明。",
        Holds => "The claim holds." | "断言成立。",
        Fails { position, truth } => "The claim fails at {position}: {truth}." | "断言在 {position} 处不成立：{truth}。",
        LostButDrawn => "it says lost, but the position is a draw" | "按断言是必败，实际是和局",
        LostButWon => "it says lost, but the position is won" | "按断言是必败，实际是必胜",
        WonButLost => "it says won, but the position is lost" | "按断言是必胜，实际是必败",
        OtherValue { claimed, value } => "it gives {claimed}, but the value is {value}"
            | "公式给出 {claimed}，而 SG 值是 {value}",
        InfiniteValue { claimed } => "it gives {claimed}, but the value is infinite" | "公式给出 {claimed}，而 SG 值是无穷",
        NotTheMex { claimed } => "it gives {claimed}, which is not the mex of the options"
            | "公式给出 {claimed}，这不是各后继的 mex",
        FirstOptions => "The first options:" | "前几个后继：",
        FirstOptionsAndWitness => "The first options, and one that shows this:" | "前几个后继，以及能说明问题的那一个：",
        OptionValue { value } => "value {value}" | "SG 值 {value}",
        NotKnownLost => "not known to be lost" | "未能确定为必败",

        // Certificates.
        HidesBuiltIn { name } => "Warning: the certificate's own `{name}` hides the built-in one."
            | "警告：证书自带的 `{name}` 覆盖了同名的内置定义。",
        ProvedOf { position, statement } => "Proved of {position}: {statement}" | "对 {position} 已证明：{statement}",
        NotProved { fault } => "Not proved: {fault}." | "未能证明：{fault}。",
        OwnRules { names } => "The certificate has its own rules for {names}; -r FILE compares them with yours."
            | "证书自带了 {names} 的规则；加上 `-r 文件` 可以与你的规则比对。",
    }
}
