//! Surveys.

super::catalogue! {
    SurveyText {
        Games { count } => "Games: {count}" | "游戏：{count} 个",
        ResumedGames { count, resumed } => "Games: {count}, of which {resumed} were in the file"
            | "游戏：{count} 个，其中 {resumed} 个是文件里已有的",
        Proved { count } => "Proved: {count}" | "已证明：{count} 个",
        Computed { count } => "Computed: {count}" | "已算出：{count} 个",
        Conjectured { count } => "Conjectured: {count}" | "猜想：{count} 个",
        Open { count } => "Open: {count}" | "未解决：{count} 个",
        More { count } => "and {count} more" | "另有 {count} 个",
        Errors { count } => "Errors: {count}" | "出错：{count} 个",
        FirstError { game, error } => "{game}: {error}" | "{game}，记录的原因（英文）：{error}",
        LongestPeriod { period, game } => "Longest proved period: {period}, of {game}"
            | "已证明的最长周期：{period}，来自 {game}",

        // Bad input.
        NoParameter { each } => "`--each {each}` names no parameter: write it like `--each k=1..20`"
            | "`--each {each}` 没有指明是哪个参数：请写成 `--each k=1..20` 这样",
        TakesNoProved => "a survey takes no --proved: the `status` of each line says whether it is proved"
            | "`survey` 不接受 --proved：每一行的 `status` 已经说明它是否得到证明",
    }
}
