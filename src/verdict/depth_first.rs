//! Whether a path is one that a textbook depth-first search gives.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_128;

use super::key::{Fingerprint, Key};
use crate::puzzle::{CostModel, Move, Puzzle, Replay};
use crate::search::{Algorithm, GoalTest, Limit, Mark, Method, Stop};
use crate::support::text::grouped;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Finding {
    Matches,
    /// The searches cannot be run to their end, and the path itself shows nothing wrong.
    Plausible,
    /// Why no such search gives it.
    Departs(String),
}

/// The configured search first. A recursive DFS is the one that marks on pop, and a stack that is filled in the move
/// order tries the moves in reverse.
pub fn variants(key: &Key, configured: Algorithm, may_reverse: bool) -> Vec<Algorithm> {
    let (plain, order) = (Algorithm::new(Method::Dfs).priced_by(configured.cost()), key.order_of(configured));
    let limited = configured.depth_limit.map(|limit| plain.with_depth_limit(limit));
    let kinds = limited.into_iter().flat_map(|limited| [limited, limited.without_revisits()]).chain([plain]);
    let marked = kinds.flat_map(|kind| [kind.with_mark(Mark::Push), kind.with_mark(Mark::Pop)]);
    // An early test of the goal changes the path only if a board can be queued twice.
    let early = marked.clone().filter(|it| it.rules.mark == Some(Mark::Pop) || it.depth_limit.is_some());
    let others = marked.chain(early.map(|it| it.with_goal_test(GoalTest::Push)));
    let orders = |it: Algorithm| {
        [order, order.reversed()].into_iter().take(1 + usize::from(may_reverse)).map(move |order| it.with_order(order))
    };
    [configured].into_iter().chain(others).flat_map(orders).collect()
}

/// `moves` solve the puzzle.
pub fn check(key: &Key, variants: &[Algorithm], moves: &[Move]) -> Finding {
    let (own, mut ended) = (Fingerprint::of(moves), Vec::new());
    for &variant in variants {
        match key.path(variant) {
            Ok((path, _)) if path == own => return Finding::Matches,
            Ok(_) => ended.push(variant),
            Err(Stop { limit: Limit::Depth, .. }) => {}
            Err(_) => return by_itself(&key.puzzle, moves),
        }
    }
    let agreed = ended.iter().filter_map(|&variant| key.agreement(variant, moves).ok()).max().unwrap_or(0);
    let step = moves.get(agreed).map_or("the end", |step| step.word());
    Finding::Departs(format!(
        "The path reaches the goal, but no depth-first search in the move order makes its move {} ({step}, for the blank).",
        grouped(agreed as u64 + 1)
    ))
}

/// What a path alone shows: a DFS never returns to a board.
pub fn by_itself(puzzle: &Puzzle, moves: &[Move]) -> Finding {
    let (mut replay, mut bytes) = (Replay::new(puzzle, CostModel::Unit), Vec::new());
    let mut digest = |replay: &Replay| {
        bytes.clear();
        bytes.extend(replay.tiles().iter().flat_map(|tile| tile.to_le_bytes()));
        xxh3_128(&bytes)
    };
    let mut seen = HashSet::from([digest(&replay)]);
    let repeat = moves.iter().position(|&step| replay.play(step).is_some() && !seen.insert(digest(&replay)));
    repeat.map_or(Finding::Plausible, |index| {
        let number = grouped(index as u64 + 1);
        Finding::Departs(format!("Move {number} returns to an earlier board, which no depth-first search does."))
    })
}
