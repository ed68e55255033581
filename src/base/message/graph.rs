//! Graph files, and play on them.

use super::Setting;

super::catalogue! {
    GraphText {
        // What an answer rests on.
        ByRetrograde => "retrograde analysis of the graph" | "对图做逆向分析",
        ByPlacings => "retrograde analysis of every placing that the tokens can reach"
            | "对棋子能到达的所有摆法做逆向分析",
        BySearch => "a search of every vertex that the tokens can reach" | "搜索棋子能到达的所有顶点",
        ByGeneralisedValues => "the generalised Sprague-Grundy values (Smith, Fraenkel) of the vertices"
            | "各顶点的广义 SG 值（Smith、Fraenkel）",
        BySuspense => "the token that lasts longest decides (Smith's suspense numbers)"
            | "坚持最久的棋子决定胜负（Smith 的悬念数）",
        ByColonAndFusion => "the colon and fusion principles of Hackenbush" | "Hackenbush 的冒号原理和融合原理",
        AtTarget => "a token has reached a target already" | "已有棋子到达目标",
        NextToTarget => "a token is one move from a target" | "有棋子离目标只差一步",
        LooseEdges { count: usize } => "{count} of the edges are not joined to the ground, and are left out"
            | "有 {count} 条边不与地面连通，已略去",

        // The labels of moves.
        Cut => "cut" | "删去",
        Taken => "taken" | "取走",

        // Questions.
        UnknownVertex { name: String } => "the graph has no vertex `{name}`" | "图中没有顶点 `{name}`",
        FirstVertices { names: String } =>
            "its first vertices are {names}; a vertex without edges needs a line of its own"
            | "最前面的几个顶点是 {names}；没有边的顶点需要单独写一行",
        StrayEdge { from: usize, to: u32 } => "vertex {from} has an edge to {to}, which is no vertex"
            | "顶点 {from} 有一条边指向 {to}，但后者不是顶点",
        NoDirection => "this edge has no direction" | "这条边没有方向",
        WriteDirection =>
            "a token's edge has one direction: write `a -> b`, and `b -> a` too if it may slide back; \
            in DOT that is a `digraph`"
            | "棋子走的边是单向的：请写 `a -> b`，若可以走回来再写 `b -> a`；在 DOT 中要用 `digraph`",
        TargetInVariant => "a target is for normal play, with one move a turn"
            | "目标只适用于正常规则，且每回合只走一步",
        HackenbushOn { ground: String } => "Hackenbush on {ground}" | "以 {ground} 为地面的 Hackenbush",
        HackenbushInVariant => "Hackenbush is solved only in normal play, with one cut a turn and no target"
            | "Hackenbush 只能在正常规则下求解，每回合删一条边，且不设目标",
        NodeKaylesOn { vertices: usize } => "Node Kayles on {vertices} vertices" | "{vertices} 个顶点上的 Node Kayles",
        NodeKaylesInVariant => "Node Kayles is solved only in normal play, with one move a turn and no target"
            | "Node Kayles 只能在正常规则下求解，每回合走一步，且不设目标",
        BySearchOfPieces => "a search of each connected piece, which is split further as play goes on"
            | "搜索每个连通块，并随对局的进行继续拆分",
        PieceTooLarge { most: usize, vertex: String } =>
            "Node Kayles is limited to {most} vertices in a connected piece, and the piece of `{vertex}` has more"
            | "Node Kayles 的每个连通块最多只能有 {most} 个顶点，而 `{vertex}` 所在的连通块超过了这个数",
        NoGround => "Hackenbush needs a vertex on the ground" | "Hackenbush 需要一个在地面上的顶点",
        TooManyEdges { bits: u32 } => "Hackenbush is limited to 2^{bits} edges" | "Hackenbush 最多只能有 2^{bits} 条边",

        // Any file.
        NoEdges { file: String } => "{file} has no edges" | "{file} 中没有边",
        OnlyVertices { file: String } => "{file} names vertices, but no edge" | "{file} 中只有顶点，没有边",
        OneEdgeALine => "write one edge a line: `a b`" | "请每行写一条边：`a b`",
        NotText => "this is not UTF-8 text" | "这不是 UTF-8 文本",
        SaveAsText => "save it as UTF-8" | "请用 UTF-8 编码保存",
        DifferentVertices { first: String, second: String } =>
            "`{first}` and `{second}` are read as different vertices"
            | "`{first}` 和 `{second}` 被当作不同的顶点",

        // Formats that are not read.
        Workbook { file: String } => "{file} is a workbook or a zip archive, and not text"
            | "{file} 是工作簿或 zip 压缩包，不是文本",
        SaveAsCsv => "save the sheet as CSV" | "请把工作表另存为 CSV",
        ForeignFormat { file: String, format: &'static str } => "{file} is a {format} file, which is not read"
            | "{file} 是 {format} 文件，不支持读取",
        ForeignLgl { file: String } => "{file} is an LGL file, which is not read" | "{file} 是 LGL 文件，不支持读取",
        ForeignMarkup { file: String } => "{file} is XML or HTML, such as GraphML or GEXF, which is not read"
            | "{file} 是 XML 或 HTML（如 GraphML、GEXF），不支持读取",
        ForeignJson { file: String } => "{file} is JSON or a Python dictionary, which is not read"
            | "{file} 是 JSON 或 Python 字典，不支持读取",
        ForeignMermaid { file: String } => "{file} is a Mermaid chart with labels, which is not read"
            | "{file} 是带标签的 Mermaid 图，不支持读取",
        ForeignAdjacency { file: String } => "{file} is a multiline adjacency list, which is not read"
            | "{file} 是多行邻接表，不支持读取",
        SaveAsEdgeList =>
            "save the graph as an edge list or as DOT, with networkx's `write_edgelist` \
            or igraph's `write_graph(format = \"ncol\")` for example"
            | "请把图保存为边表或 DOT，\
            例如用 networkx 的 `write_edgelist` 或 igraph 的 `write_graph(format = \"ncol\")`",

        // Mistakes in an edge list.
        LateDot => "a DOT graph starts here, after other text" | "DOT 图从这里开始，但它前面还有别的文字",
        RemoveAbove => "remove what is above it" | "请删去它上面的内容",
        NotOnePair => "a list in JSON or Python is read only with one pair on each line"
            | "JSON 或 Python 的列表只有每行恰好一对顶点时才能读取",
        EdgeWithAttributes => "this edge has attributes, as in DOT" | "这条边带有属性，像是 DOT 的写法",
        WrapInDigraph => "put `digraph {{` and `}}` around the edges" | "请用 `digraph {{` 和 `}}` 把所有的边括起来",
        TooManyFields { count: usize } => "expected two vertices, found {count} fields"
            | "应为两个顶点，却有 {count} 个字段",
        EdgesOrHeader =>
            "write one edge a line, and not a matrix or lists of successors; with more columns, start with a \
            header such as `from,to,weight`"
            | "请每行写一条边，不要写成矩阵或后继列表；若有更多的列，请在开头加上 `from,to,weight` 这样的表头",
        SkipsFirstLine { setting: Setting } => "{setting} skips a first line of counts or titles"
            | "用 {setting} 可以跳过写有数量或标题的第一行",
        NamelessVertex => "a vertex has no name here" | "这里有一个顶点没有名字",
        NameOverLines => "the name of a vertex goes on past the end of its line" | "顶点的名字跨过了行尾",
        EdgesOrPairs => "this may be several edges, or one edge between pairs"
            | "这可能是多条边，也可能是两个数对之间的一条边",
        HeaderForPairs => "write one edge a line; if each pair is a vertex, start with the header `from,to`"
            | "请每行写一条边；如果每个数对是一个顶点，请在开头加上表头 `from,to`",
        BackwardArrow => "an edge has one direction, written `a -> b`" | "边只有一个方向，写作 `a -> b`",
        Successors => "this looks like a list of successors" | "这看起来是一个后继列表",
        ArrowToMany => "an arrow leads to one vertex" | "一个箭头只能指向一个顶点",
        SeparateEdges => "write each edge on a line of its own, and put quotes around a name with such a gap"
            | "请把每条边单独写一行；名字中若有这样的间隔，请加上引号",
        OpenQuote => "this quote is never closed" | "这个引号没有闭合",
        WrongEdgeCount { announced: usize, found: usize } =>
            "this line announces {announced} edges, but {found} follow"
            | "这一行说有 {announced} 条边，但后面有 {found} 条",
        UntitledEitherColumn =>
            "the rows have one more cell than this header: the first may be row numbers, or the last a weight"
            | "各行比这个表头多一格：可能第一格是行号，也可能最后一格是权值",
        TitleEveryColumn =>
            "give every column a title, or save without row names: `row.names = FALSE` in R, `index=False` in pandas"
            | "请给每一列都写上标题，或者保存时不带行名：R 中用 `row.names = FALSE`，pandas 中用 `index=False`",

        // Doubts about an edge list.
        UntitledLastColumn => "the rows have one more cell than this header, and the last is passed over"
            | "各行比这个表头多一格，最后一格已被忽略",
        LongRow => "this row has more cells than the header, and the last are passed over"
            | "这一行的格数比表头多，末尾多出的已被忽略",
        TitleAndQuote => "give every column a title, and put quotes around a name that holds the separator"
            | "请给每一列都写上标题，并给含有分隔符的名字加上引号",
        PartedAtSpace => "unlike the lines around it, this one is parted at a space"
            | "与前后各行不同，这一行是按空格分隔的",
        RowCutByComment => "the rest of this row, from `#`, is read as a comment" | "这一行从 `#` 起的内容被当作注释",
        QuoteIfInName => "if that is part of a name, put quotes around the name"
            | "如果那是名字的一部分，请给名字加上引号",
        MayBeTitle => "this line is read as an edge, but it may be a title" | "这一行被当作一条边，但它可能是标题",
        MayBeCounts => "this line is read as an edge, but it may be the counts of vertices and edges"
            | "这一行被当作一条边，但它可能是顶点数和边数",
        IfSoAdd { setting: Setting } => "if it is, add {setting}" | "如果是，请加上 {setting}",
        TitlesAreVertices => "this line is read as a header, but its titles are vertices further down"
            | "这一行被当作表头，但其中的标题在下文中是顶点",
        KeepOneHeader => "keep one header, at the top; if this is an edge, put `from,to` above it"
            | "请只在最上面保留一个表头；如果这是一条边，请在它上面加一行 `from,to`",
        CommentMayBeEdge => "this line is read as a comment, but it starts with the name of a vertex"
            | "这一行被当作注释，但它以一个顶点的名字开头",
        QuoteIfEdge => "if it is an edge, put quotes around the name" | "如果它是一条边，请给名字加上引号",
        MayBeEmptyCell { name: &'static str } => "`{name}` is read as a vertex, but it may stand for an empty cell"
            | "`{name}` 被当作顶点，但它可能表示空白的格子",
        LeaveCellEmpty => "for a vertex without moves, leave the second cell empty"
            | "对于没有出边的顶点，请把第二格留空",
        SaveAsIntegers => "save both columns as integers" | "请把两列都保存为整数",

        // DOT.
        ExpectedSign { sign: char } => "expected `{sign}` in this DOT graph" | "DOT 图的这里应为 `{sign}`",
        ExpectedBody => "expected `{{` after the graph's name in this DOT graph" | "DOT 图的名字后面应为 `{{`",
        ExpectedName => "expected a name in this DOT graph" | "DOT 图的这里应为一个名字",
        ExpectedString => "expected a string after `+` in this DOT graph" | "DOT 图中 `+` 的后面应为一个字符串",
        ExpectedClosing => "expected this to be closed in this DOT graph" | "DOT 图的这一处没有闭合",
        ExpectedEnd => "expected the end of the file in this DOT graph" | "DOT 图的这里应为文件末尾",
        HyphenInName => "a hyphen ends a name in DOT" | "在 DOT 中，名字遇到连字符就结束了",
        QuoteOddName => "put quotes around a name that is not only letters, digits and `_`"
            | "名字若含有字母、数字和 `_` 以外的字符，请加上引号",
        WidePunctuation { sign: String } => "`{sign}` is read as punctuation, and Graphviz reads it as a letter"
            | "`{sign}` 被当作标点，而 Graphviz 把它当作字母",
        QuoteIfInThatName => "if it is part of the name, put quotes around that"
            | "如果它是名字的一部分，请给名字加上引号",
        DoubledBackslash { other: String } => "this name differs from `{other}` only by a doubled backslash"
            | "这个名字与 `{other}` 只差一个重复的反斜杠",
        RenameOne => "give one of the two vertices another name" | "请给其中一个顶点改名",
        DrawnOtherwise => "each edge is a move from left to right, however it is drawn"
            | "无论画成什么样，每条边都是从左到右的一步",
        EdgeForEachMove => "write an edge for each move, and no other" | "请为每种走法写一条边，不要写别的边",
    }
}
