//! Tables, searches and checkpoints.

use super::{Message, Setting};

super::catalogue! {
    EngineText {
        // What an answer rests on.
        TableBy { game: String, method: Message } => "a table of {game}, by {method}",
        LostPositionsBy { game: String, method: Message } => "the lost positions of {game}, by {method}",
        HasPeriod { game: String, proof: Message } => "{game} has {proof}",
        PeriodByWindow { length: usize, start: usize, checked: usize } =>
            "period {length} from heap {start} on, by a repeated window and the first {checked} heaps",
        PeriodByGuySmith { length: usize, start: usize, checked: usize } =>
            "period {length} from heap {start} on, by the Guy-Smith theorem and the first {checked} heaps",

        // The methods.
        FixedTakesKernel { moves: Message } => "the kernel for fixed takes ({moves})",
        WindowKernel => "the window kernel (a move leaves any heap between two bounds)",
        SubtractionKernel => "the bit-parallel subtraction kernel (the amounts do not depend on the heap)",
        BreakingKernel { moves: Message } => "the take-and-break kernel ({moves})",
        AllSplitsSearched => "too many rare heaps, so all splits are searched",
        OneRareHeap { mask: String } => "1 rare heap under the mask {mask}",
        RareHeaps { count: usize, mask: String } => "{count} rare heaps under the mask {mask}",
        OneRareHeapWithParity { mask: String } => "1 rare heap under the mask {mask} and the heap's parity",
        RareHeapsWithParity { count: usize, mask: String } =>
            "{count} rare heaps under the mask {mask} and the heap's parity",
        SieveOfOneLine => "the sieve with a bit for each line (moves run along 1 line)",
        SieveOfLines { count: usize } => "the sieve with a bit for each line (moves run along {count} lines)",
        KernelOfOneLine => "the kernel with a set of values for each line (moves run along 1 line)",
        KernelOfLines { count: usize } =>
            "the kernel with a set of values for each line (moves run along {count} lines)",
        Interpreter => "the interpreter (no kernel fits the rule, and it was not compiled)",
        NativeCode => "native code compiled from the rule (no kernel fits it)",
        NativeCodeButOneCell => "native code compiled from the rule (no kernel fits it), with 1 cell interpreted",
        NativeCodeButCells { count: u64 } =>
            "native code compiled from the rule (no kernel fits it), with {count} cells interpreted",

        // Tables.
        OutsideGame => "this position lies outside its game",
        OffShape => "the rule does not have the shape that its kernel needs",
        ValueTooLarge => "a value is too large for a table",
        HeapTooLarge => "this heap is too large for a table",
        HeapTooLargeAndNoPeriod { heaps: usize } =>
            "this heap is too large for a table, and its first {heaps} heaps prove no period",
        LookFurther { time: Setting, memory: Setting } => "{time} looks further, and {memory} allows a larger table",

        // Searches.
        TooManyPositions => "a search is limited to 2^30 positions",
        TooManyMoves => "a list of all moves is limited to 2^32 of them",
        TooManyParts => "this sum has too many parts to be searched as a whole",
        TooManyWildParts { most: usize } => "a misère sum that is not tame is limited to {most} parts",
        /// `path` is positions with arrows between them.
        Cycle { path: String } => "play can go round in a cycle: {path}",
        LongCycle { path: String, hidden: usize, first: String } =>
            "play can go round in a cycle: {path} -> ... ({hidden} more) -> {first}",
        PlayMustEnd =>
            "this question needs every play to end; if that is a slip, look for a move that changes nothing",
        #[cfg_attr(not(feature = "threads"), allow(dead_code))]
        NoThread { cause: Message } => "cannot start a thread: {cause}",

        // Checkpoints.
        CheckpointUnopenable { file: String, cause: Message } => "cannot open the checkpoint {file}: {cause}",
        CheckpointUnwritable { file: String, cause: Message } => "cannot write the checkpoint {file}: {cause}",
        CheckpointInUse { file: String } => "the checkpoint {file} is in use by another run",
        CheckpointOfOtherTable { file: String } => "the checkpoint {file} is from another game, rule or range",
        CheckpointOfOtherFormat { file: String, found: u32, known: u32 } =>
            "the checkpoint {file} has format version {found}, and this program reads version {known}",
        NotCheckpoint { file: String } => "the checkpoint {file} is not a checkpoint, or is damaged",
        CheckpointDamaged { file: String } => "the checkpoint {file} is damaged",
        CheckpointCutShort { file: String } => "the checkpoint {file} is damaged: it has been cut short",
        CheckpointWithImpossibleValue { file: String } =>
            "the checkpoint {file} is damaged: it holds a value that this game cannot have",
        HoldsTable { position: String } => "it holds {position}",
        GiveAnotherFile => "it is left as it is; give another file",
        StillHoldsOneValue => "it still holds the first value",
        StillHoldsValues { count: usize } => "it still holds the first {count} values",
    }
}
