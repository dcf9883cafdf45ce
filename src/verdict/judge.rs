//! The rules: a path's faults come before those of the cost claimed for it.

use super::walk::Walk;
use super::{Convention, Key, Ruling, Verdict, causes};
use crate::input::{Claim, Cost, Path};
use crate::puzzle::{CostModel, Move, Puzzle};
use crate::search::Solution;
use crate::support::text::{counted, grouped};

/// A replayed path is better than the key, so the key is wrong.
#[derive(Debug, thiserror::Error)]
#[error("a path of cost {0} beats our own answer, so this is not marked; please report this fault in tilesolve")]
pub struct KeyBeaten(u64);

/// The ruling under each convention, kept until all of a student's answers have decided between them.
#[derive(Debug, Clone)]
pub struct Rulings {
    blank: Attempt,
    /// `None` if the answer has no directions.
    tile: Option<Attempt>,
}

#[derive(Debug, Clone)]
struct Attempt {
    ruling: Ruling,
    solves: bool,
    is_legal: bool,
}

impl Rulings {
    pub fn under(&self, convention: Convention) -> &Ruling {
        &self.tile.as_ref().filter(|_| convention == Convention::Tile).unwrap_or(&self.blank).ruling
    }

    pub fn has_directions(&self) -> bool {
        self.tile.is_some()
    }

    /// Whether the tile's convention solves where the blank's does not, and then the same for legality.
    pub(super) fn evidence_for_tile(&self) -> (i64, i64) {
        let (blank, tile) = (&self.blank, self.tile.as_ref().unwrap_or(&self.blank));
        (i64::from(tile.solves) - i64::from(blank.solves), i64::from(tile.is_legal) - i64::from(blank.is_legal))
    }
}

impl From<Ruling> for Rulings {
    fn from(ruling: Ruling) -> Self {
        Self { blank: Attempt { ruling, solves: false, is_legal: false }, tile: None }
    }
}

/// Judges a claim. If `strict`, only the key's own path is correct.
pub fn judge(claim: &Claim, puzzle: &Puzzle, key: &Key, strict: bool) -> Result<Rulings, KeyBeaten> {
    if let Some(fault) = &claim.fault {
        return Ok(Ruling::new(Verdict::Unreadable, format!("The path cannot be read: {fault}.")).into());
    }
    // Some programs print where they gave up before they say that there is no solution.
    let Some(path) = claim.path.as_ref().filter(|_| !(claim.no_solution && key.solution.is_none())) else {
        return Ok(without_path(claim, puzzle, key).into());
    };
    let attempt = |convention| {
        let walk = Walk::new(puzzle, path, convention, key.algorithm.cost());
        let (solves, is_legal) = (walk.solves(puzzle), walk.illegal_move().is_none());
        let ruling = match solves {
            true => of_solution(claim, puzzle, &walk, key, strict)?,
            false => of_lost_path(puzzle, path, &walk, convention),
        };
        Ok(Attempt { ruling, solves, is_legal })
    };
    let has_directions = matches!(path, Path::Pairs(_)) || matches!(path, Path::Directions(moves) if !moves.is_empty());
    Ok(Rulings {
        blank: attempt(Convention::Blank)?,
        tile: has_directions.then(|| attempt(Convention::Tile)).transpose()?,
    })
}

fn explained(verdict: Verdict, fact: String, cause: Option<String>) -> Ruling {
    Ruling::new(verdict, cause.map_or(fact.clone(), |cause| format!("{fact} {cause}")))
}

/// The figure to hold against the cost: a length serves only where every move costs 1.
fn stated_cost(claim: &Claim, key: &Key) -> Option<Cost> {
    let length = claim.length.filter(|_| key.algorithm.cost() == CostModel::Unit);
    claim.cost.clone().or(claim.bare_number.or(length).map(Cost::Whole))
}

fn without_path(claim: &Claim, puzzle: &Puzzle, key: &Key) -> Ruling {
    let stated = stated_cost(claim, key).or(claim.length.map(Cost::Whole));
    match (&key.solution, stated) {
        (None, _) if claim.no_solution => Ruling::new(Verdict::Correct, "There is indeed no solution."),
        (Some(_), _) if claim.no_solution => explained(
            Verdict::WronglyUnsolvable,
            "This start can reach the goal.".to_owned(),
            causes::of_false_denial(puzzle.start()),
        ),
        (_, None) => Ruling::new(Verdict::Unreadable, "No cost and no path were found."),
        (Some(Solution { cost: 0, .. }), Some(Cost::Whole(0))) => {
            Ruling::new(Verdict::Correct, "The start is the goal.")
        }
        (Some(solution), Some(cost)) if Some(Cost::Whole(solution.cost)) == stated_cost(claim, key) => {
            Ruling::new(Verdict::CostOnly, format!("The cost, {cost}, is right, but no path was found."))
        }
        (_, Some(cost)) => {
            let cause = causes::of_wrong_cost(&cost, &key.costs_by_model, key.algorithm.cost());
            explained(Verdict::WrongCost, format!("The cost is not {cost}, and no path was found."), cause)
        }
    }
}

fn of_lost_path(puzzle: &Puzzle, path: &Path, walk: &Walk, convention: Convention) -> Ruling {
    let cause = causes::of_lost_path(puzzle, path, walk, convention);
    match walk.illegal_move() {
        Some(fact) => explained(Verdict::IllegalMove, fact, cause),
        None => {
            let fact = format!(
                "After {} the board is {}, which is not the goal.",
                counted(walk.moves.len(), "move"),
                walk.end
            );
            explained(Verdict::GoalNotReached, fact, cause)
        }
    }
}

fn of_solution(claim: &Claim, puzzle: &Puzzle, walk: &Walk, key: &Key, strict: bool) -> Result<Ruling, KeyBeaten> {
    let (cost, is_optimal) = (walk.cost, key.algorithm.method().is_optimal());
    let best = key.solution.as_ref().filter(|best| !is_optimal || best.cost <= cost).ok_or(KeyBeaten(cost))?;
    if is_optimal && cost > best.cost {
        let fact = format!("The path is legal and costs {cost}, but a cheaper one exists.");
        return Ok(explained(Verdict::NotCheapest, fact, causes::of_dear_path(puzzle, &walk.moves, key)));
    }
    if strict && walk.moves != best.moves {
        return Ok(Ruling::new(Verdict::NotCheapest, departure(&walk.moves, &best.moves)));
    }
    let is_length = claim.cost.is_none() && claim.bare_number == Some(walk.moves.len() as u64);
    if let Some(stated) = stated_cost(claim, key).filter(|stated| stated.whole() != Some(cost) && !is_length) {
        let priced = |&model: &CostModel| Some((model, puzzle.verify(&walk.moves, model).ok()?));
        let costs: Vec<_> = CostModel::ALL.iter().filter_map(priced).collect();
        let fact = format!("The path is right, but it does not cost {stated}.");
        return Ok(explained(Verdict::WrongCost, fact, causes::of_wrong_cost(&stated, &costs, key.algorithm.cost())));
    }
    let kind = if is_optimal { "A cheapest path" } else { "A legal path to the goal" };
    Ok(Ruling::new(Verdict::Correct, format!("{kind}: {}, cost {}.", counted(walk.moves.len(), "move"), grouped(cost))))
}

fn departure(moves: &[Move], exact: &[Move]) -> String {
    let shared = moves.iter().zip(exact).take_while(|(a, b)| a == b).count();
    format!(
        "The path reaches the goal, but at move {} it leaves the exact path that the move order gives.",
        grouped(shared as u64 + 1)
    )
}
