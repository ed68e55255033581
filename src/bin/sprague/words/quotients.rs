//! Misère quotients.

super::catalogue! {
    QuotientText {
        Whole { position } => "The misère quotient of {position}" | "{position} 的反常商",
        Partial { position, axis, last } => "The partial misère quotient of {position}, for {axis} up to {last}"
            | "{position} 的部分反常商，{axis} 不超过 {last}",
        Order { order, lost } => "Order: {order}, with {lost} in the P-portion" | "阶：{order}，其中 {lost} 个元素属于必败集",
        Generators => "Generators" | "生成元",
        GeneratedBy { letter, position } => "{letter} is the element of {position}, which play reaches"
            | "{letter} 是对局中能走到的局面 {position} 所对应的元素",
        Relations => "Relations" | "关系",
        LostElements => "P-portion" | "必败集",
        Elements => "Elements:" | "对应的元素：",
        PeriodicElements { period, start } => "Elements, with period {period} from heap {start} on:"
            | "对应的元素，从大小为 {start} 的堆起以 {period} 为周期：",
        More { count } => "and {count} more, which --json lists" | "另有 {count} 个，可用 --json 列出",
        HowToUse => "A sum is lost exactly when the product of its parts' elements is in the P-portion."
            | "游戏的和必败，当且仅当各子游戏对应元素的乘积属于必败集。",
    }
}
