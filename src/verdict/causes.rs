//! The likely cause of a wrong answer, where one fits.

use super::walk::Walk;
use super::{Convention, Key};
use crate::input::{Cost, Path};
use crate::puzzle::{Board, CostModel, Goal, Move, Puzzle};

/// Why a path that is illegal or ends elsewhere might have seemed right.
pub fn of_lost_path(puzzle: &Puzzle, path: &Path, walk: &Walk, convention: Convention) -> Option<String> {
    let solves = |path: &Path, convention| Walk::new(puzzle, path, convention, CostModel::Unit).solves(puzzle);
    let other = if convention == Convention::Blank { Convention::Tile } else { Convention::Blank };
    if let Some(goal) =
        Goal::standard_for(&walk.end).filter(|_| walk.illegal_move().is_none() && walk.end != *puzzle.start())
    {
        return Some(format!("That is another goal, `{goal}`."));
    }
    if solves(path, other) {
        return Some(format!(
            "It would be a solution if its directions were the {}'s, but here they are the {}'s.",
            other.owner(),
            convention.owner()
        ));
    }
    let backwards = reversed(path);
    (solves(&backwards, convention) || solves(&backwards, other)).then(|| "The path seems to be reversed.".to_owned())
}

fn reversed(path: &Path) -> Path {
    fn back<T: Clone>(steps: &[T]) -> Vec<T> {
        steps.iter().rev().cloned().collect()
    }
    match path {
        Path::Directions(steps) => Path::Directions(back(steps)),
        Path::Tiles(steps) => Path::Tiles(back(steps)),
        Path::Pairs(steps) => Path::Pairs(back(steps)),
        Path::Boards(steps) => Path::Boards(back(steps)),
    }
}

pub fn of_false_denial(start: &Board) -> Option<String> {
    let goal = Goal::STANDARD.into_iter().find(|goal| !start.can_reach(&goal.board(start.shape())))?;
    Some(format!("It cannot reach another goal, `{goal}`; was the test for solvability written for that one?"))
}

/// Why a legal path might not be the cheapest.
pub fn of_dear_path(puzzle: &Puzzle, moves: &[Move], key: &Key) -> Option<String> {
    let is_best_under = |model: CostModel| {
        let best = key.costs_by_model.iter().find(|(other, _)| *other == model);
        model != key.algorithm.cost()
            && best.is_some_and(|&(_, best)| puzzle.verify(moves, model).is_ok_and(|cost| cost <= best))
    };
    match CostModel::ALL.iter().copied().find(|&model| is_best_under(model))? {
        CostModel::Unit => Some("It is a shortest path, but a cheapest one was asked for.".to_owned()),
        model => Some(format!("It is a cheapest path under another cost model, `{model}`.")),
    }
}

/// Why `claimed` might have been given, if the right path has these costs under each model.
pub fn of_wrong_cost(claimed: &Cost, costs_by_model: &[(CostModel, u64)], asked: CostModel) -> Option<String> {
    let claimed = claimed.whole()?;
    let under = |model: CostModel, cost: u64| costs_by_model.contains(&(model, cost));
    if let Some(model) = CostModel::ALL.iter().find(|&&model| model != asked && under(model, claimed)) {
        return Some(format!("That is the cost under another cost model, `{model}`; `{asked}` was asked for."));
    }
    under(CostModel::Unit, claimed.checked_sub(1)?).then(|| "That counts the states instead of the moves.".to_owned())
}
