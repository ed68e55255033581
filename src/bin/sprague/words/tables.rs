//! Many positions at once: `table` and `count`.

super::catalogue! {
    TableText {
        // Totals, in two columns.
        Summary { cells, zeros, max, sum } => "cells  {cells}\nzeros  {zeros}\nmax    {max}\nsum    {sum}"
            | "局面数  {cells}\n必败数  {zeros}\n最大值  {max}\n总和    {sum}",

        // Counts.
        Losing { count } => "Losing: {count}" | "必败局面：{count}",
        Winning { count } => "Winning: {count}" | "必胜局面：{count}",
        Drawn { count } => "Drawn: {count}" | "和局局面：{count}",
        SumOverLosing { sum } => "Sum over the losing: {sum}" | "对必败局面求和：{sum}",
        NotCounted => "not counted" | "未计数",
        Modulo { count, modulus } => "{count} (mod {modulus})" | "{count}（模 {modulus}）",

        // Bad input.
        NeedsIntegerAxes => "a b-file, --wrap and --plot need integer axes, and this position has a list"
            | "--format bfile、--wrap 和 --plot 要求变量都是整数，而这个局面的变量中有列表",
        OneSequence => "a b-file holds one sequence: give one axis, and no --summary or --genus"
            | "--format bfile 只能输出一个数列：请只留一个变量，并且不要用 --summary 或 --genus",
        BadWrap => "--wrap folds a table with one axis into rows of at least one value"
            | "--wrap 只能折叠单个变量的表格，而且每行至少要有一个值",
        Gap { name, at } => "a b-file may not skip an index, and there is no number at {name} = {at}: \
            use --format csv, or a position that steps over the gaps, such as g(2 * n + 1)"
            | "--format bfile 不允许跳过下标，而 {name} = {at} 处没有数值：\
            请改用 --format csv，或者换一个能避开空缺的局面，如 g(2 * n + 1)",
        BadPlotFile { file } => "a plot's file must end in .png or .svg, and {file} does not"
            | "图片的文件名必须以 .png 或 .svg 结尾，而 {file} 不是",
    }
}
