//! The Chinese of the help, by the names that clap has for the commands and their arguments.

use crate::arguments::COMMON_HEADING;
use crate::problem;

pub fn about(command: &str) -> Option<&'static str> {
    Some(match command {
        "sprague" => "求解公平组合游戏：谁必胜、SG 值是多少、有哪些必胜走法",
        "solve" => "判断一个局面谁必胜，以及怎么走",
        "table" => "打出游戏的 SG 值表，局面中的变量就是坐标轴",
        "law" => "寻找对任意规模都适用的 SG 值规律或胜负规律",
        "check" => "证明你自己的公式，或者给出最小的反例",
        "quotient" => "求反常商，它能判定反常规则下任何一个和的胜负",
        "verify" => "重新证明一份证书中的规律或反常商",
        "count" => "统计一个范围内必败局面和必胜局面的个数",
        "survey" => "对一整族游戏问同一个问题",
        "graph" => "求解有向图上的移棋子游戏，或删边游戏",
        "judge" => "读入一道竞赛题的输入，按题目要求的格式输出答案",
        "stress" => "对拍：寻找让你的程序答错的最小输入",
        "explain" => "讲解一个游戏的规则、定理和证明，或者背后的概念",
        "play" => "从一个局面开始，与求解器对弈",
        "serve" => "在本机开启工作台，供浏览器使用",
        "games" => "列出内置游戏及其规则，以及规则文件中的游戏",
        "completions" => "输出命令行补全脚本",
        "help" => "显示本帮助，或某个命令的帮助",
        _ => return None,
    })
}

pub fn heading(english: &str) -> Option<&'static str> {
    match english {
        COMMON_HEADING => Some("所有命令通用的选项"),
        problem::HEADING => Some("用于你自己的题目"),
        _ => None,
    }
}

/// A name of one letter needs none.
pub fn placeholder(name: &str) -> Option<&'static str> {
    Some(match name {
        "ASK" => "问题",
        "AXIS=FROM..TO" => "变量=起点..终点",
        "COMMAND" => "程序",
        "COND" => "条件",
        "EXPR" => "表达式",
        "FILE" => "文件",
        "FOLDER" => "目录",
        "FORMAT" => "格式",
        "FROM..TO" => "起点..终点",
        "LANG" => "语言",
        "LAYOUT" => "输入格式",
        "NAME" => "名称",
        "NAME=VALUES" => "参数=取值",
        "NAME|POSITION" => "题目|局面",
        "PATTERN" => "模式",
        "PORT" => "端口",
        "POSITION" => "局面",
        "ROOT,..." => "根,...",
        "SECONDS" => "秒数",
        "SHELL" => "种类",
        "SIMD" => "指令集",
        "SIZE" => "大小",
        "TOPIC" => "主题",
        "WHEN" => "时机",
        "WORD" => "文字",
        _ => return None,
    })
}

pub fn argument(command: &str, id: &str) -> Option<&'static str> {
    Some(match (command, id) {
        (_, "help") => "显示帮助",
        (_, "version") => "显示版本",
        (_, "rules") => "规则文件（可以多次给出）",
        (_, "json") => "输出 JSON",
        (_, "lang") => "输出所用的语言；纯文本默认取环境变量 SPRAGUE_LANG，没有则用英文",
        (_, "proved") => "略去只是猜想的内容",
        (_, "verbose") => "在标准错误中说明用了哪些方法，以及为什么",
        (_, "color") => "何时使用彩色；`auto` 表示输出到终端且没有设置 NO_COLOR 时使用",
        (_, "threads") => "最多使用的线程数（默认：每个核心一个）",
        (_, "timeout") => "每个问题的时间限制，0 表示不限（默认：3600）",
        (_, "memory") => "内存限制，如 512M 或 16G（默认：4G）",
        (_, "simd") => "最宽使用哪种向量指令",
        (_, "max_bits") => "整数最多有多少个二进制位（默认：4194304）",
        (_, "max_nesting") => "表达式和列表最多嵌套多少层（默认：1000）",
        (_, "max_recursion") => "规则中的函数最多递归多少层（默认：100000）",

        ("explain", "misere") => "讲解这个游戏在反常规则下的情形",
        (_, "misere") => "反常规则：无法操作者胜",
        (_, "checkpoint") => "每隔几秒把表格存入这个文件，并从文件中已有的进度继续",
        ("solve" | "graph", "every") => "每一步要在所有还能操作的子游戏中各走一步（Every-SG）",
        ("solve" | "graph", "length") => "给出双方都按最优策略走时的步数，即使为此要列出所有能走到的和",
        ("solve" | "graph", "moves") => "列出多少种必胜走法，`all` 表示全部；为 0 时也不花时间去数",
        ("table" | "count" | "law" | "check", "position") => "带变量的局面，如 'wythoff(a, b)'",
        ("table" | "count", "upto") => "每个变量从 0 取到 N（含），列表的长度不超过 N",
        ("table" | "count", "range") => "单独指定一个变量的范围，两端都包含；对列表是其中元素的范围（可以多次给出）",
        ("law" | "check" | "judge" | "stress", "range") => {
            "只考虑变量的这个范围；对局可以走出范围，终点可以省略（可以多次给出）"
        }
        ("law" | "check" | "judge" | "stress", "conditions") => "只考虑满足这个条件的局面（可以多次给出）",
        ("law" | "judge" | "stress", "input") => "题目的输入格式，如 'T { n h[n] }'；局面要用其中的名字来写",
        ("law" | "judge" | "stress", "first") => "先手必胜时输出什么",
        ("law" | "judge" | "stress", "second") => "后手必胜时输出什么",
        ("law" | "judge" | "stress", "draw") => "和局时输出什么",
        ("judge" | "stress", "name") => "内置题目的名称；给出 --input 时则是局面，如 'sum(g(x) for x in h)'",

        ("solve", "position") => "一个局面，或若干局面的和。省略时从标准输入读取，每行一个",
        ("solve", "explain") => "给出计算过程：二进制各位、齐肯多夫表示、各个后继及其 mex",
        ("solve", "dot") => "输出所有能走到的局面构成的图，供 Graphviz 使用",

        ("table", "summary") => "只输出局面数、必败局面数、最大的 SG 值和总和",
        ("table", "losing") => "只输出必败局面；画图时其余局面都用同一种颜色",
        ("table", "genus") => "输出每个局面的属（`genus`），它描述局面在反常规则的和中的表现",
        ("table", "format") => "输出格式（默认：`grid`）",
        ("table", "plot") => "改为画图，存成 .png 或 .svg 文件",
        ("table", "wrap") => "把数列折成每行 N 个，周期就会显示为条纹",

        ("law", "export") => "把规律导出为函数或自动机；给出 --input 时导出完整的程序",
        ("law", "outcomes") => "即使有 SG 值的规律，也导出胜负的规律",
        ("law", "certificate") => "把规则、已证明的规律及其归纳所用的量写入文件，供 `sprague verify` 检验",
        ("law", "explain") => "像题解一样讲出证明，并给出必胜走法",
        ("law", "walnut") => "把完整的证明写入证明器 Walnut 的目录，其中每条命令都应输出 TRUE",

        ("check", "value") => "SG 值的表达式",
        ("check", "loses") => "恰好在必败局面成立的条件",
        ("check", "upto") => "如果无法证明，就让每个变量从 0 测试到 N（默认：几秒内能测到的范围）",

        ("quotient", "position") => "带一个变量的局面；不带变量时，考虑从它能走到的所有局面",
        ("quotient", "upto") => "只考虑不超过 N 的堆",
        ("quotient", "certificate") => "把规则和反常商写入文件，供 `sprague verify` 检验",

        ("verify", "file") => "`sprague law` 或 `sprague quotient` 用 --certificate 写出的文件；- 表示标准输入",

        ("count", "filter") => "只统计满足这个条件的局面",
        ("count", "sum") => "同时对所有必败局面求这个表达式的和",
        ("count", "heaps") => "统计由 K 个局面组成的和（区分顺序），每个局面都取自给定的范围",
        ("count", "modulus") => "把这些个数对 M 取模",

        ("survey", "position") => "一个局面，其中的变量是参数或坐标轴",
        ("survey", "each") => "一个参数的取值：起点..终点、列表表达式，或它们的 `subsets(...)`（可以多次给出）",
        ("survey", "octal") => "所有符合 0.xyz 这类模式的八进制游戏 `octal(n, code)`",
        ("survey", "subtraction") => "可取数量都在这个范围内的所有减法游戏 `subtraction(n, amounts)`",
        ("survey", "filter") => "只考虑参数满足这个条件的游戏",
        ("survey", "ask") => {
            "要问的问题（默认：没有坐标轴时是 `solve`，否则是 `law`；给出 --upto 时，一个轴是 `period`，多个轴是 `summary`）"
        }
        ("survey", "upto") => "求周期、汇总或反常商时，每个坐标轴从 0 取到 N",
        ("survey", "out") => "把各行结果写入这个文件，并从其中已有的行继续",
        ("survey", "retry") => "重新求解该文件中未解决、只有猜想或出错的游戏",

        ("graph", "file") => "边的列表或 DOT 文件；- 表示标准输入",
        ("graph", "tokens") => "放有棋子的顶点。省略时分别求解每个顶点",
        ("graph", "target") => "把棋子移到这些顶点之一的人立即获胜",
        ("graph", "hackenbush") => "改为删边游戏：不再与这些顶点连通的部分全部消失",
        ("graph", "node_kayles") => "改为删点游戏：每步删去一个顶点及其所有邻点",
        ("graph", "header") => "第一行不是边，而是点数和边数，或各列的名称",
        ("graph", "dot") => "输出供 Graphviz 使用的图，标出 SG 值和必胜走法",

        ("judge", "file") => "输入文件（默认：标准输入）",

        ("stress", "runs") => "测试多少组输入",
        ("stress", "seed") => "随机种子，换一个就得到另一批输入",
        ("stress", "time_limit") => "程序在每组输入上的时间限制",
        ("stress", "command") => "你的程序及其参数；它被直接运行，不经过命令解释器",

        ("explain", "topic") => "游戏或概念的名称",
        ("play", "position") => "一个局面，或若干局面的和",
        ("play", "second") => "让求解器先走",
        ("serve", "port") => "127.0.0.1 上的端口；0 表示任选一个空闲的",
        ("games", "name") => "只显示这个游戏",
        ("completions", "shell") => "命令解释器的种类",
        _ => return None,
    })
}

pub fn value(id: &str, name: &str) -> Option<&'static str> {
    Some(match (id, name) {
        ("lang", "en") => "英文",
        ("lang", "zh") => "中文",
        ("simd", "best") => "处理器支持的最好的指令",
        ("simd", "avx2") => "最多用到 AVX2",
        ("simd", "narrow") => "最多 128 位：SSE 或 NEON",
        ("simd", "portable") => "不用向量指令",
        ("format", "grid") => "对齐的表格，便于阅读",
        ("format", "csv") => "每个局面一行",
        ("format", "bfile") => "OEIS 的数列文件：每行一个下标和一个数",
        ("format", "json") => "与 --json 相同",
        ("export", "dot") => "供 Graphviz 使用的自动机",
        ("export", "walnut") => "供证明器 Walnut 使用的自动机",
        _ => return None,
    })
}

/// The examples, and any remark after them.
pub fn ending(command: &str) -> Option<&'static str> {
    Some(match command {
        "sprague" => {
            "  sprague solve nim 3 4 5 --lang zh
  sprague solve 'wythoff(7, 10) + kayles(1e18) + 3 * bash(100, 7)'
  sprague table -r my.game 'half(n)' --upto 100
  sprague law -r my.game 'half(n)' --export cpp
  sprague judge luogu-p2148 < input.txt
  sprague play nim 3 4 5
  sprague serve

把环境变量 SPRAGUE_LANG 设为 zh，就不必每次都写 --lang zh。
退出码：0 已回答；1 找到了反例；2 输入有误；3 超出了时间、内存或方法的限制。"
        }
        "solve" => {
            "  sprague solve nim 3 4 5
  sprague solve 'wythoff(7, 10) + 3 * bash(100, 7)'
  sprague solve --misere nim 1 1 1
  sprague solve -r my.game 'half(1000)' --moves all
  sprague solve --explain fibonacci 100
  sprague solve --dot 'kayles(4)' | dot -Tsvg > kayles.svg
  sprague solve --json < positions.txt"
        }
        "table" => {
            "  sprague table 'ed(a, b)' --upto 9
  sprague table 'octal(n, \"0.6\")' --upto 1e6 --summary
  sprague table 'bash(n, m)' --range n=0..20 --range m=1..5 --format csv
  sprague table wythoff --upto 255 --plot wythoff.png
  sprague table kayles --upto 239 --wrap 12 --plot kayles.svg
  sprague table 'kayles(n)' --upto 20 --genus
  sprague table 'wythoff(a, b)' --upto 30 --losing"
        }
        "law" => {
            "  sprague law 'kayles(n)'
  sprague law -r my.game 'half(n)' --export cpp
  sprague law -r my.game 'sum(half(x) for x in h)' --input 'T { n h[n] }' --export cpp
  sprague law 'fibonacci(n)' --range n=2..
  sprague law -r my.game 'take(n, m)' --explain
  sprague law 'wythoff(a, b)' --certificate wythoff.json
  sprague law 'octal(n, \"0.376\")' --timeout 60 --checkpoint 376.table"
        }
        "check" => {
            "  sprague check 'dawson(n)' --loses 'n % 4 == 0'
  sprague check -r my.game 'half(n)' --loses 'popcount(n + 1) == 1'
  sprague check 'nim(a, b)' --where 'a < b' --loses false
  sprague check -r my.game 'half(n)' --value 'n / 2' --upto 1000"
        }
        "quotient" => {
            "  sprague quotient 'kayles(n)'
  sprague quotient 'octal(n, \"0.07\")' --upto 33
  sprague quotient -r my.game 'g(n)' --certificate g.json
  sprague quotient 'cram(3, 4)'

反常商可能是无限的。达到限制时输出最后得到的部分商，退出码为 3。"
        }
        "verify" => {
            "  sprague law 'wythoff(a, b)' --certificate wythoff.json
  sprague verify wythoff.json
  sprague verify half.json -r my.game    （证书的规则与它不同时会被拒绝）"
        }
        "count" => {
            "  sprague count 'dawson(n)' --upto 1e18
  sprague count 'kayles(n)' --range n=1..1e9 --heaps 1e18 --mod 998244353
  sprague count 'wythoff(a, b)' --upto 1e6 --where 'a <= b' --sum 'a + b'"
        }
        "survey" => {
            "  sprague survey --octal 0.xyz --upto 20000 --out octal.jsonl
  sprague survey --subtraction 1..12 --upto 5000 --where 'len(amounts) == 3'
  sprague survey --octal 0.xy --ask quotient --out misere.jsonl
  sprague survey -r my.game 'g(n, k)' --each k=1..50 --out laws.jsonl

--timeout 和 --memory 是对每个游戏的限制；不指定时，时间限制为 60 秒。"
        }
        "graph" => {
            "  sprague graph edges.txt --tokens a,b
  sprague graph game.dot              （求解每个顶点）
  sprague graph input.txt --header --tokens 1,5 --target 9
  sprague graph edges.txt --dot | dot -Tsvg > edges.svg
  sprague graph tree.txt --hackenbush 1
  sprague graph edges.txt --node-kayles"
        }
        "judge" => {
            "  sprague judge luogu-p2148 < input.txt
  sprague judge poj-1067 input.txt
  sprague judge -r my.game 'sum(half(x) for x in h)' --input 'T { n h[n] }' --first Alice --second Bob < input.txt"
        }
        "stress" => {
            "  sprague stress poj-1067 -- ./solution
  sprague stress luogu-p4279 --time-limit 5 -- python3 solution.py
  sprague stress -r my.game 'in_order(h)' --input 'T { n h[n] }' --range h=1..9 -- ./a.out"
        }
        "explain" => {
            "  sprague explain --lang zh           （列出所有主题）
  sprague explain wythoff --lang zh
  sprague explain 威佐夫博弈          （名称是中文时，默认用中文讲解）"
        }
        "play" => {
            "  sprague play nim 3 4 5
  sprague play --misere --second 'kayles(7) + kayles(4)'
  sprague play -r my.game 'half(1e18)'"
        }
        "serve" => {
            "  sprague serve
  sprague serve -r my.game --port 8000

页面上的每个问题限时 15 秒、限用内存 512 MiB，可以用 --timeout 和 --memory 修改。"
        }
        "games" => {
            "  sprague games
  sprague games wythoff"
        }
        "completions" => {
            "  source <(sprague completions bash)
  sprague completions fish > ~/.config/fish/completions/sprague.fish"
        }
        _ => return None,
    })
}
