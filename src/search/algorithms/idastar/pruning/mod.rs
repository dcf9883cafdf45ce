//! Forbids move sequences that only repeat what another does (Taylor and Korf, 1993).
//!
//! A sequence is forbidden only if another has the same effect, is legal wherever it is, and is
//! cheaper or else as cheap and earlier in the move order. Swapping one for the other would improve
//! any path that contained it, so the canonical path contains none.
//!
//! Moves here are *choices*: places in the move order, from 0 to 3.

mod automaton;
mod duplicates;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

pub use automaton::{Automaton, Rule};

use crate::heuristic::patterns;
use crate::puzzle::{CostModel, MoveOrder, Shape};
use crate::support::lock;

/// The longest sequences examined, once a search has made so many expansions.
const LENGTH_BY_WORK: [(u64, usize); 5] = [(0, 2), (2_000, 8), (50_000, 10), (500_000, 12), (10_000_000, 14)];

/// The automata that a solver has built.
#[derive(Default)]
pub struct Automata(Mutex<HashMap<Kind, Arc<Automaton>>>);

type Kind = (Shape, CostModel, MoveOrder, usize);

impl Automata {
    /// The strongest automaton that a search with this much work behind it repays.
    pub fn repaying(&self, expanded: u64, shape: Shape, model: CostModel, order: MoveOrder) -> Arc<Automaton> {
        let longest = if model.charges_for_displaced() {
            // Sequences with one effect pass through different boards, whose charges differ.
            2
        } else if shape.cells() > patterns::MAX_CELLS {
            12
        } else {
            14
        };
        let length =
            LENGTH_BY_WORK.iter().rfind(|&&(work, _)| work <= expanded).map_or(2, |&(_, length)| length.min(longest));
        let build = || Arc::new(duplicates::automaton(shape, model, order, length));
        lock(&self.0).entry((shape, model, order, length)).or_insert_with(build).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::testing::{exact_costs, moves_from, random_order, shape};
    use crate::puzzle::{Board, Move};

    /// Follows the canonical path of every board, which the automaton must allow move by move.
    #[test]
    fn no_canonical_path_is_forbidden() {
        let mut random = fastrand::Rng::with_seed(1);
        for shape in [shape(2, 2), shape(2, 3), shape(2, 4), shape(4, 2), shape(3, 3)] {
            for model in [CostModel::Unit, CostModel::Tile] {
                let (goal, order) = (Board::shuffled(shape, &mut random), random_order(&mut random));
                let (costs, automaton) = (exact_costs(&goal, model), duplicates::automaton(shape, model, order, 14));
                let boards: Vec<&Board> = costs.keys().collect();
                let numbers: HashMap<&Board, usize> = boards.iter().copied().zip(0..).collect();
                let choice = |step: Move| order.moves().iter().position(|&other| other == step).unwrap();
                let first_move = |board: &&Board| {
                    let cheapest = moves_from(board, &goal, model)
                        .into_iter()
                        .filter(|(_, next, cost)| costs[next] + cost == costs[*board]);
                    cheapest.map(|(step, next, _)| (choice(step), numbers[&next])).min()
                };
                let first_moves: Vec<_> = boards.iter().map(first_move).collect();
                for (start, board) in boards.iter().enumerate() {
                    let (mut at, mut rule) = (start, Automaton::START);
                    while let Some((choice, next)) = first_moves[at] {
                        assert!(rule.allowed() & 1 << choice != 0, "{board} to {goal}, {model}, {order}");
                        (at, rule) = (next, automaton.after(rule, choice));
                    }
                }
            }
        }
    }

    #[test]
    fn half_of_a_turn_around_a_square_is_tried_only_one_way() {
        let automaton = duplicates::automaton(shape(4, 4), CostModel::Tile, MoveOrder::default(), 8);
        let allows = |path: &str| {
            let mut choices = path.chars().map(|letter| "LURD".find(letter).unwrap());
            choices
                .try_fold(Automaton::START, |rule, choice| {
                    (rule.allowed() & 1 << choice != 0).then(|| automaton.after(rule, choice))
                })
                .is_some()
        };
        assert_eq!([allows("LURDLU"), allows("ULDRUL"), allows("ULDRU"), allows("ULR")], [true, false, true, false]);
    }
}
