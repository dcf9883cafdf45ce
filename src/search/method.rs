//! Which search to run, and its options.

use crate::heuristic::Heuristic;
use crate::puzzle::CostModel;
use crate::support::names::named_enum;

named_enum! {
    /// A search method.
    #[non_exhaustive]
    pub enum Method as "algorithm" {
        /// Breadth-first search: the fewest moves.
        Bfs = "bfs",
        /// Depth-first search: the first path found, often a very long one.
        Dfs = "dfs",
        /// Dijkstra's algorithm: the cheapest path, by default under tile cost.
        Dijkstra = "dijkstra",
        /// A*: the cheapest path, guided by a heuristic.
        AStar = "astar" | "a*" | "a-star",
        /// IDA*: the same in almost no memory, and the choice for large boards.
        IdaStar = "idastar" | "ida*" | "ida-star",
        /// A short path, not necessarily the shortest, on a board of any size.
        Quick = "quick",
    }
}

/// What the rest of the program needs to know of a method.
struct Traits {
    /// The name in headings.
    title: &'static str,
    is_optimal: bool,
    /// Its cost model unless another is set; `None` if it always counts moves.
    default_cost: Option<CostModel>,
    takes_heuristic: bool,
}

impl Method {
    fn traits(self) -> Traits {
        let (unit, tile) = (Some(CostModel::Unit), Some(CostModel::Tile));
        match self {
            Self::Bfs => Traits { title: "BFS", is_optimal: true, default_cost: None, takes_heuristic: false },
            Self::Dfs => Traits { title: "DFS", is_optimal: false, default_cost: None, takes_heuristic: false },
            Self::Dijkstra => {
                Traits { title: "Dijkstra", is_optimal: true, default_cost: tile, takes_heuristic: false }
            }
            Self::AStar => Traits { title: "A*", is_optimal: true, default_cost: unit, takes_heuristic: true },
            Self::IdaStar => Traits { title: "IDA*", is_optimal: true, default_cost: unit, takes_heuristic: true },
            Self::Quick => Traits { title: "Quick", is_optimal: false, default_cost: unit, takes_heuristic: false },
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.traits().title
    }

    /// Whether the method returns the canonical path.
    pub fn is_optimal(self) -> bool {
        self.traits().is_optimal
    }

    pub(crate) fn takes_cost(self) -> bool {
        self.traits().default_cost.is_some()
    }

    pub(crate) fn takes_heuristic(self) -> bool {
        self.traits().takes_heuristic
    }
}

named_enum! {
    /// When DFS marks a board as seen.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Mark as "marking" {
        /// When it is pushed on the stack.
        #[default]
        Push = "push",
        /// When it is visited, as a recursive DFS does.
        Pop = "pop",
    }
}

/// A method with its options. An option that the method does not take is ignored.
///
/// ```
/// use tilesolve::{Algorithm, CostModel, Method};
///
/// let weighted = Algorithm::new(Method::IdaStar).with_cost(CostModel::Tile);
/// assert_eq!(weighted.to_string(), "IDA* (tile cost)");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Algorithm {
    pub(crate) method: Method,
    pub(crate) cost: CostModel,
    pub(crate) heuristic: Heuristic,
    pub(crate) mark: Mark,
    pub(crate) depth_limit: Option<u32>,
    /// Whether DFS under a depth limit visits a board again by a shorter way, which makes it complete.
    pub(crate) revisits: bool,
    pub(crate) tests_goal_on_push: bool,
}

impl Algorithm {
    /// The method with its defaults.
    pub fn new(method: Method) -> Self {
        let cost = method.traits().default_cost.unwrap_or(CostModel::Unit);
        Self {
            method,
            cost,
            heuristic: Heuristic::Auto,
            mark: Mark::Push,
            depth_limit: None,
            revisits: true,
            tests_goal_on_push: false,
        }
    }

    /// Sets the cost model. BFS and DFS always count moves.
    pub fn with_cost(self, cost: CostModel) -> Self {
        if self.method.takes_cost() { Self { cost, ..self } } else { self }
    }

    /// Sets the heuristic of A* or IDA*.
    pub fn with_heuristic(self, heuristic: Heuristic) -> Self {
        if self.method.takes_heuristic() { Self { heuristic, ..self } } else { self }
    }

    /// Sets when DFS marks a board.
    pub fn with_mark(self, mark: Mark) -> Self {
        if self.method == Method::Dfs { Self { mark, ..self } } else { self }
    }

    /// Makes DFS look only for paths of at most `moves` moves.
    pub fn with_depth_limit(self, moves: u32) -> Self {
        if self.method == Method::Dfs { Self { depth_limit: Some(moves), ..self } } else { self }
    }

    /// For the algorithm at `index` in a list: how many before it use its method, and how many do in all.
    pub(crate) fn place_in(self, list: &[Self], index: usize) -> (usize, usize) {
        let alike = |list: &[Self]| list.iter().filter(|other| other.method == self.method).count();
        (alike(&list[..index]), alike(list))
    }

    /// The method.
    pub fn method(self) -> Method {
        self.method
    }

    /// The cost model in force.
    pub fn cost(self) -> CostModel {
        self.cost
    }
}

impl From<Method> for Algorithm {
    fn from(method: Method) -> Self {
        Self::new(method)
    }
}

/// The heading in a solution file, such as `Dijkstra (tile cost)`.
impl std::fmt::Display for Algorithm {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(&format!("{} ({} cost)", self.method.title(), self.cost))
    }
}
