//! Tables, searches and checkpoints.

use super::{Message, Setting};

super::catalogue! {
    EngineText {
        // What an answer rests on.
        TableBy { game: String, method: Message } => "a table of {game}, by {method}" | "对 {game} 打表，使用 {method}",
        LostPositionsBy { game: String, method: Message } => "the lost positions of {game}, by {method}"
            | "求出 {game} 的必败态，使用 {method}",
        HasPeriod { game: String, proof: Message } => "{game} has {proof}" | "{game} 的 SG 值 {proof}",
        PeriodByWindow { length: usize, start: usize, checked: usize } =>
            "period {length} from heap {start} on, by a repeated window and the first {checked} heaps"
            | "从大小为 {start} 的堆起以 {length} 为周期，依据是重复出现的窗口和前 {checked} 项",
        PeriodByGuySmith { length: usize, start: usize, checked: usize } =>
            "period {length} from heap {start} on, by the Guy-Smith theorem and the first {checked} heaps"
            | "从大小为 {start} 的堆起以 {length} 为周期，依据是 Guy-Smith 定理和前 {checked} 项",

        // The methods.
        FixedTakesKernel { moves: Message } => "the kernel for fixed takes ({moves})" | "固定取法的专用算法（{moves}）",
        WindowKernel => "the window kernel (a move leaves any heap between two bounds)"
            | "滑动窗口算法（一步可以剩下上下界之间的任意个数）",
        SubtractionKernel => "the bit-parallel subtraction kernel (the amounts do not depend on the heap)"
            | "位并行的减法游戏算法（可取的个数与堆的大小无关）",
        BreakingKernel { moves: Message } => "the take-and-break kernel ({moves})"
            | "取石子并分堆的专用算法（{moves}）",
        AllSplitsSearched => "too many rare heaps, so all splits are searched" | "稀有堆太多，所以枚举了所有分法",
        OneRareHeap { mask: String } => "1 rare heap under the mask {mask}" | "按掩码 {mask} 划分，有 1 个稀有堆",
        RareHeaps { count: usize, mask: String } => "{count} rare heaps under the mask {mask}"
            | "按掩码 {mask} 划分，有 {count} 个稀有堆",
        OneRareHeapWithParity { mask: String } => "1 rare heap under the mask {mask} and the heap's parity"
            | "按掩码 {mask} 和堆的奇偶性划分，有 1 个稀有堆",
        RareHeapsWithParity { count: usize, mask: String } =>
            "{count} rare heaps under the mask {mask} and the heap's parity"
            | "按掩码 {mask} 和堆的奇偶性划分，有 {count} 个稀有堆",
        SieveOfOneLine => "the sieve with a bit for each line (moves run along 1 line)"
            | "每条直线记一个二进制位的筛法（走法沿 1 条直线）",
        SieveOfLines { count: usize } => "the sieve with a bit for each line (moves run along {count} lines)"
            | "每条直线记一个二进制位的筛法（走法沿 {count} 条直线）",
        KernelOfOneLine => "the kernel with a set of values for each line (moves run along 1 line)"
            | "每条直线记一个 SG 值集合的算法（走法沿 1 条直线）",
        KernelOfLines { count: usize } =>
            "the kernel with a set of values for each line (moves run along {count} lines)"
            | "每条直线记一个 SG 值集合的算法（走法沿 {count} 条直线）",
        Interpreter => "the interpreter (no kernel fits the rule, and it was not compiled)"
            | "解释器（没有适合该规则的专用算法，规则也未经编译）",
        NativeCode => "native code compiled from the rule (no kernel fits it)"
            | "由规则编译出的机器码（没有适合它的专用算法）",
        NativeCodeButOneCell => "native code compiled from the rule (no kernel fits it), with 1 cell interpreted"
            | "由规则编译出的机器码（没有适合它的专用算法），其中 1 格由解释器计算",
        NativeCodeButCells { count: u64 } =>
            "native code compiled from the rule (no kernel fits it), with {count} cells interpreted"
            | "由规则编译出的机器码（没有适合它的专用算法），其中 {count} 格由解释器计算",

        // Tables.
        OutsideGame => "this position lies outside its game" | "这个局面不在游戏内",
        OffShape => "the rule does not have the shape that its kernel needs" | "规则不具备其专用算法所需的形式",
        ValueTooLarge => "a value is too large for a table" | "有一个 SG 值太大，表中放不下",
        HeapTooLarge => "this heap is too large for a table" | "这一堆太大，无法打表",
        HeapTooLargeAndNoPeriod { heaps: usize } =>
            "this heap is too large for a table, and its first {heaps} heaps prove no period"
            | "这一堆太大，无法打表，而前 {heaps} 项不足以证明周期",
        LookFurther { time: Setting, memory: Setting } => "{time} looks further, and {memory} allows a larger table"
            | "用 {time} 可以找得更远，用 {memory} 可以打更大的表",

        // Searches.
        TooManyPositions => "a search is limited to 2^30 positions" | "一次搜索最多只能有 2^30 个局面",
        TooManyMoves => "a list of all moves is limited to 2^32 of them" | "列出全部走法时最多只能有 2^32 种",
        TooManyParts => "this sum has too many parts to be searched as a whole" | "这个和的子游戏太多，无法整体搜索",
        TooManyWildParts { most: usize } => "a misère sum that is not tame is limited to {most} parts"
            | "反常规则下，非驯服游戏的和最多只能有 {most} 个子游戏",
        /// `path` is positions with arrows between them.
        Cycle { path: String } => "play can go round in a cycle: {path}" | "对局可能陷入循环：{path}",
        LongCycle { path: String, hidden: usize, first: String } =>
            "play can go round in a cycle: {path} -> ... ({hidden} more) -> {first}"
            | "对局可能陷入循环：{path} -> ...（还有 {hidden} 个）-> {first}",
        PlayMustEnd =>
            "this question needs every play to end; if that is a slip, look for a move that changes nothing"
            | "这个问题要求每一局都会结束；如果循环是笔误造成的，请检查有没有不改变局面的走法",
        #[cfg_attr(not(feature = "threads"), allow(dead_code))]
        NoThread { cause: Message } => "cannot start a thread: {cause}" | "无法启动线程：{cause}",

        // Checkpoints.
        CheckpointUnopenable { file: String, cause: Message } => "cannot open the checkpoint {file}: {cause}"
            | "无法打开检查点 {file}：{cause}",
        CheckpointUnwritable { file: String, cause: Message } => "cannot write the checkpoint {file}: {cause}"
            | "无法写入检查点 {file}：{cause}",
        CheckpointInUse { file: String } => "the checkpoint {file} is in use by another run"
            | "检查点 {file} 正被另一次运行使用",
        CheckpointOfOtherTable { file: String } => "the checkpoint {file} is from another game, rule or range"
            | "检查点 {file} 属于别的游戏、规则或范围",
        CheckpointOfOtherFormat { file: String, found: u32, known: u32 } =>
            "the checkpoint {file} has format version {found}, and this program reads version {known}"
            | "检查点 {file} 的格式版本是 {found}，而本程序读取的是版本 {known}",
        NotCheckpoint { file: String } => "the checkpoint {file} is not a checkpoint, or is damaged"
            | "{file} 不是检查点文件，或者已损坏",
        CheckpointDamaged { file: String } => "the checkpoint {file} is damaged" | "检查点 {file} 已损坏",
        CheckpointCutShort { file: String } => "the checkpoint {file} is damaged: it has been cut short"
            | "检查点 {file} 已损坏：文件被截断了",
        CheckpointWithImpossibleValue { file: String } =>
            "the checkpoint {file} is damaged: it holds a value that this game cannot have"
            | "检查点 {file} 已损坏：其中有这个游戏不可能出现的值",
        HoldsTable { position: String } => "it holds {position}" | "它保存的是 {position}",
        GiveAnotherFile => "it is left as it is; give another file" | "该文件未被改动；请换一个文件",
        StillHoldsOneValue => "it still holds the first value" | "它仍保存着第一个值",
        StillHoldsValues { count: usize } => "it still holds the first {count} values" | "它仍保存着前 {count} 个值",
    }
}
