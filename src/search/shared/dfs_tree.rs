//! One DFS through a whole small space, which answers every start with the blank in the same cell.
//!
//! DFS never looks at the numbers on the tiles, and the goal only tells it when to stop. So from all
//! such starts it makes the same moves, and renumbering the tiles turns one search into another.

use crate::puzzle::{BLANK, Board, Move, Puzzle, Tile};
use crate::search::algorithms::dfs;
use crate::search::meter::{MemoryLock, Meter};
use crate::search::observer::{Observer, Popped};
use crate::search::space::{BoardMap, Dense, Id, Problem};
use crate::search::{Algorithm, Fate, Limits, Mark, Method};

/// The same puzzle with its tiles renumbered, so that those of the start are in order.
pub fn renumbered(puzzle: &Puzzle) -> Puzzle {
    let mut numbers = vec![BLANK; puzzle.shape().cells()];
    let start_tiles = puzzle.start().tiles().iter().filter(|&&tile| tile != BLANK);
    for (number, &tile) in (1..).zip(start_tiles) {
        numbers[usize::from(tile)] = number;
    }
    let renumber = |board: &Board| {
        let tiles: Vec<Tile> = board.tiles().iter().map(|&tile| numbers[usize::from(tile)]).collect();
        Board::rearranged(board.shape(), &tiles)
    };
    Puzzle::between(renumber(puzzle.start()), renumber(puzzle.goal())).expect("renumbering keeps the shape")
}

/// The search tree of a DFS that visits every board.
///
/// Such a tree is one very long path, the *trunk*, with short branches. So most of any path is copied from the trunk.
pub struct DfsTree {
    /// The boards in the order of their visits.
    visits: Vec<DfsVisit>,
    /// Each board's index in `visits`.
    indices: BoardMap<u32>,
    /// The moves to the deepest board.
    trunk: Vec<Move>,
}

/// How the search came to a board.
#[derive(Clone, Copy)]
enum DfsVisit {
    OnTrunk {
        depth: u32,
    },
    /// `parent` is an index into the visits.
    OnBranch {
        parent: u32,
        step: Move,
    },
}

impl DfsTree {
    /// Searches from the problem's start. Its goal plays no part.
    pub fn new(mut problem: Problem<&Dense>, mark: Mark) -> Self {
        let mut recorder =
            Recorder { visits: Vec::new(), indices: BoardMap::new(&problem.space, 0), latest_by_depth: Vec::new() };
        let algorithm = Algorithm::new(Method::Dfs).marking(mark);
        let memory_lock = MemoryLock::default();
        let mut meter = Meter::start(Limits::NONE, 1, &memory_lock);
        // No board has this number, so the search fails, but only when it has seen them all.
        problem.goal = Id::MAX;
        let _ = dfs::search(&mut problem, algorithm, &mut meter, &mut recorder);
        recorder.into_tree()
    }

    /// The path by which the search reached `goal`.
    pub fn path(&self, goal: Id) -> Vec<Move> {
        let mut branch = Vec::new();
        let mut index = self.indices.get(goal);
        loop {
            match self.visits[index as usize] {
                DfsVisit::OnBranch { parent, step } => {
                    branch.push(step);
                    index = parent;
                }
                DfsVisit::OnTrunk { depth } => {
                    branch.reverse();
                    return [&self.trunk[..depth as usize], &branch].concat();
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.visits.as_slice()) + self.indices.bytes() + self.trunk.len()
    }
}

/// Notes each visit of the search. Until the search ends, only the start is known to be on the trunk.
struct Recorder {
    visits: Vec<DfsVisit>,
    indices: BoardMap<u32>,
    /// The index of the latest visit at each depth. A board's parent is the latest at the depth before its own.
    latest_by_depth: Vec<u32>,
}

impl Recorder {
    fn into_tree(self) -> DfsTree {
        let Self { mut visits, indices, latest_by_depth } = self;
        let mut depth = latest_by_depth.len() - 1;
        let mut index = latest_by_depth[depth];
        let mut trunk = Vec::with_capacity(depth);
        while let DfsVisit::OnBranch { parent, step } = visits[index as usize] {
            visits[index as usize] = DfsVisit::OnTrunk { depth: depth as u32 };
            trunk.push(step);
            index = parent;
            depth -= 1;
        }
        trunk.reverse();
        DfsTree { visits, indices, trunk }
    }
}

impl Observer for Recorder {
    fn pop(&mut self, Popped { board, depth, fate, .. }: Popped, step: Option<Move>) {
        if fate == Fate::Dropped {
            return;
        }
        let depth = depth as usize;
        let index = self.visits.len() as u32;
        self.indices.set(board, index);
        self.visits.push(match step {
            Some(step) => DfsVisit::OnBranch { parent: self.latest_by_depth[depth - 1], step },
            None => DfsVisit::OnTrunk { depth: 0 },
        });
        match self.latest_by_depth.get_mut(depth) {
            Some(latest) => *latest = index,
            None => self.latest_by_depth.push(index),
        }
    }
}
