//! Our own answer to one puzzle under one algorithm.

use crate::puzzle::{CostModel, Puzzle, letters};
use crate::search::{Algorithm, Method, Outcome, Solution, Solver};

/// On boards up to this size, the optimum under the other cost models is cheap enough to find.
const CHEAP_CELLS: usize = 9;

#[derive(Debug, Clone)]
pub struct Key {
    pub algorithm: Algorithm,
    /// `None` if the puzzle has no solution.
    pub(super) solution: Option<Solution>,
    /// What a program that used each cost model would report, to explain a wrong cost.
    pub(super) costs_by_model: Vec<(CostModel, u64)>,
}

impl Key {
    /// `None` if the search was stopped.
    pub fn new(puzzle: &Puzzle, algorithm: Algorithm, outcome: &Outcome, solver: &Solver) -> Option<Self> {
        if let Outcome::Stopped(_) = outcome {
            return None;
        }
        let solution = outcome.solution().cloned();
        let mut costs_by_model = Vec::new();
        for (solution, &model) in
            solution.iter().flat_map(|solution| CostModel::ALL.iter().map(move |model| (solution, model)))
        {
            if algorithm.method().is_optimal() && puzzle.shape().cells() <= CHEAP_CELLS {
                let best = solver.solve(puzzle, Algorithm::new(Method::Dijkstra).with_cost(model));
                costs_by_model.extend(best.solution().map(|best| (model, best.cost)));
            }
            costs_by_model.extend(puzzle.verify(&solution.moves, model).map(|cost| (model, cost)));
        }
        Some(Self { algorithm, solution, costs_by_model })
    }

    /// The expected answer in a few words.
    pub fn describe(&self) -> String {
        const LONGEST: usize = 100;
        match &self.solution {
            None => "no solution".to_owned(),
            Some(solution) if !self.algorithm.method().is_optimal() => {
                format!("any legal path to the goal; the configured search finds one of cost {}", solution.cost)
            }
            Some(Solution { cost, moves, .. }) if moves.is_empty() || moves.len() > LONGEST => format!("cost {cost}"),
            Some(Solution { cost, moves, .. }) => {
                format!("cost {cost}, for instance by the blank's moves {}", letters(moves))
            }
        }
    }
}
