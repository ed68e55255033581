//! Graph files, and play on them.

use super::Setting;

super::catalogue! {
    GraphText {
        // What an answer rests on.
        ByRetrograde => "retrograde analysis of the graph",
        ByPlacings => "retrograde analysis of every placing that the tokens can reach",
        BySearch => "a search of every vertex that the tokens can reach",
        ByGeneralisedValues => "the generalised Sprague-Grundy values (Smith, Fraenkel) of the vertices",
        BySuspense => "the token that lasts longest decides (Smith's suspense numbers)",
        ByColonAndFusion => "the colon and fusion principles of Hackenbush",
        AtTarget => "a token has reached a target already",
        NextToTarget => "a token is one move from a target",
        LooseEdges { count: usize } => "{count} of the edges are not joined to the ground, and are left out",

        // Questions.
        UnknownVertex { name: String } => "the graph has no vertex `{name}`",
        FirstVertices { names: String } =>
            "its first vertices are {names}; a vertex without edges needs a line of its own",
        StrayEdge { from: usize, to: u32 } => "vertex {from} has an edge to {to}, which is no vertex",
        NoDirection => "this edge has no direction",
        WriteDirection =>
            "a token's edge has one direction: write `a -> b`, and `b -> a` too if it may slide back; \
            in DOT that is a `digraph`",
        TargetInVariant => "a target is for normal play, with one move a turn",
        HackenbushOn { ground: String } => "Hackenbush on {ground}",
        HackenbushInVariant => "Hackenbush is solved only in normal play, with one cut a turn and no target",
        NodeKaylesOn { vertices: usize } => "Node Kayles on {vertices} vertices",
        NodeKaylesInVariant => "Node Kayles is solved only in normal play, with one move a turn and no target",
        BySearchOfPieces => "a search of each connected piece, which is split further as play goes on",
        PieceTooLarge { most: usize, vertex: String } =>
            "Node Kayles is limited to {most} vertices in a connected piece, and the piece of `{vertex}` has more",
        NoGround => "Hackenbush needs a vertex on the ground",
        TooManyEdges { bits: u32 } => "Hackenbush is limited to 2^{bits} edges",

        // Any file.
        NoEdges { file: String } => "{file} has no edges",
        OnlyVertices { file: String } => "{file} names vertices, but no edge",
        OneEdgeALine => "write one edge a line: `a b`",
        NotText => "this is not UTF-8 text",
        SaveAsText => "save it as UTF-8",
        DifferentVertices { first: String, second: String } =>
            "`{first}` and `{second}` are read as different vertices",

        // Formats that are not read.
        Workbook { file: String } => "{file} is a workbook or a zip archive, and not text",
        SaveAsCsv => "save the sheet as CSV",
        ForeignFormat { file: String, format: &'static str } => "{file} is a {format} file, which is not read",
        ForeignLgl { file: String } => "{file} is an LGL file, which is not read",
        ForeignMarkup { file: String } => "{file} is XML or HTML, such as GraphML or GEXF, which is not read",
        ForeignJson { file: String } => "{file} is JSON or a Python dictionary, which is not read",
        ForeignMermaid { file: String } => "{file} is a Mermaid chart with labels, which is not read",
        ForeignAdjacency { file: String } => "{file} is a multiline adjacency list, which is not read",
        SaveAsEdgeList =>
            "save the graph as an edge list or as DOT, with networkx's `write_edgelist` \
            or igraph's `write_graph(format = \"ncol\")` for example",

        // Mistakes in an edge list.
        LateDot => "a DOT graph starts here, after other text",
        RemoveAbove => "remove what is above it",
        NotOnePair => "a list in JSON or Python is read only with one pair on each line",
        EdgeWithAttributes => "this edge has attributes, as in DOT",
        WrapInDigraph => "put `digraph {{` and `}}` around the edges",
        TooManyFields { count: usize } => "expected two vertices, found {count} fields",
        EdgesOrHeader =>
            "write one edge a line, and not a matrix or lists of successors; with more columns, start with a \
            header such as `from,to,weight`",
        SkipsFirstLine { setting: Setting } => "{setting} skips a first line of counts or titles",
        NamelessVertex => "a vertex has no name here",
        NameOverLines => "the name of a vertex goes on past the end of its line",
        EdgesOrPairs => "this may be several edges, or one edge between pairs",
        HeaderForPairs => "write one edge a line; if each pair is a vertex, start with the header `from,to`",
        BackwardArrow => "an edge has one direction, written `a -> b`",
        Successors => "this looks like a list of successors",
        ArrowToMany => "an arrow leads to one vertex",
        SeparateEdges => "write each edge on a line of its own, and put quotes around a name with such a gap",
        OpenQuote => "this quote is never closed",
        WrongEdgeCount { announced: usize, found: usize } =>
            "this line announces {announced} edges, but {found} follow",
        UntitledEitherColumn =>
            "the rows have one more cell than this header: the first may be row numbers, or the last a weight",
        TitleEveryColumn =>
            "give every column a title, or save without row names: `row.names = FALSE` in R, `index=False` in pandas",

        // Doubts about an edge list.
        UntitledLastColumn => "the rows have one more cell than this header, and the last is passed over",
        LongRow => "this row has more cells than the header, and the last are passed over",
        TitleAndQuote => "give every column a title, and put quotes around a name that holds the separator",
        PartedAtSpace => "unlike the lines around it, this one is parted at a space",
        RowCutByComment => "the rest of this row, from `#`, is read as a comment",
        QuoteIfInName => "if that is part of a name, put quotes around the name",
        MayBeTitle => "this line is read as an edge, but it may be a title",
        MayBeCounts => "this line is read as an edge, but it may be the counts of vertices and edges",
        IfSoAdd { setting: Setting } => "if it is, add {setting}",
        TitlesAreVertices => "this line is read as a header, but its titles are vertices further down",
        KeepOneHeader => "keep one header, at the top; if this is an edge, put `from,to` above it",
        CommentMayBeEdge => "this line is read as a comment, but it starts with the name of a vertex",
        QuoteIfEdge => "if it is an edge, put quotes around the name",
        MayBeEmptyCell { name: &'static str } => "`{name}` is read as a vertex, but it may stand for an empty cell",
        LeaveCellEmpty => "for a vertex without moves, leave the second cell empty",
        SaveAsIntegers => "save both columns as integers",

        // DOT.
        ExpectedSign { sign: char } => "expected `{sign}` in this DOT graph",
        ExpectedBody => "expected `{{` after the graph's name in this DOT graph",
        ExpectedName => "expected a name in this DOT graph",
        ExpectedString => "expected a string after `+` in this DOT graph",
        ExpectedClosing => "expected this to be closed in this DOT graph",
        ExpectedEnd => "expected the end of the file in this DOT graph",
        HyphenInName => "a hyphen ends a name in DOT",
        QuoteOddName => "put quotes around a name that is not only letters, digits and `_`",
        WidePunctuation { sign: String } => "`{sign}` is read as punctuation, and Graphviz reads it as a letter",
        QuoteIfInThatName => "if it is part of the name, put quotes around that",
        DoubledBackslash { other: String } => "this name differs from `{other}` only by a doubled backslash",
        RenameOne => "give one of the two vertices another name",
        DrawnOtherwise => "each edge is a move from left to right, however it is drawn",
        EdgeForEachMove => "write an edge for each move, and no other",
    }
}
