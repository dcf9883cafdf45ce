//! The words by which answers label their parts.

/// These introduce a list of moves.
pub const PATH: &[&str] = &[
    "path",
    "moves",
    "steps",
    "solution",
    "actions",
    "sequence",
    "directions",
    "route",
    "tiles",
    "plan",
    "answer",
    "result",
];
/// These introduce the whole answer, without saying what it is.
pub const ANSWER: &[&str] = &["output", "test", "case", "puzzle", "sample", "txt"];
/// These introduce one move.
pub const STEP: &[&str] = &["step", "move", "action", "direction"];
pub const COST: &[&str] = &["cost", "costs", "weight"];
pub const LENGTH: &[&str] = &["length", "moves", "steps", "depth"];
/// A distance with one of these is an estimate, not a result.
pub const METRICS: &[&str] = &["manhattan", "hamming", "euclidean", "estimated"];
pub const NOTHING: &[&str] = &["none", "null", "nil"];
pub const INFINITY: &[&str] = &["inf", "infinity"];
/// A label or a unit with one of these is about the search, not its result.
pub const SEARCH: &[&str] = &[
    "time",
    "runtime",
    "elapsed",
    "seconds",
    "ms",
    "nodes",
    "node",
    "expanded",
    "expansions",
    "visited",
    "generated",
    "explored",
    "tested",
    "popped",
    "memory",
    "max",
    "maximum",
    "peak",
    "limit",
    "order",
    "ordering",
    "fringe",
    "frontier",
    "queue",
    "heuristic",
    "iterations",
];
/// These may stand between the moves of a list.
pub const FILLERS: &[&str] =
    &["move", "moved", "slide", "tile", "blank", "the", "to", "then", "and", "go", "direction", "action"];
/// These may stand at either end of a list.
pub const ENDPOINTS: &[&str] = &["start", "goal", "end", "none"];
/// These may stand between a label and its value in a sentence.
pub const LINKS: &[&str] = &["of", "is", "was", "equals"];
/// A board's blank, as a letter.
pub const BLANKS: &[&str] = &["x", "b", "e"];
