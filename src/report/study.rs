//! The measurements.

use std::time::Duration;

use crate::output::csv;
use crate::puzzle::{CostModel, Move, MoveOrder, Puzzle};
use crate::search::{Algorithm, Counters, Limit, Method, Outcome, Solver};

/// A search is timed this often, unless it is slow enough that fewer runs fill the allowance.
const RUNS: usize = 5;
const ALLOWANCE: Duration = Duration::from_secs(1);
/// Longer paths are too long to watch, and are not kept.
const LONGEST_REPLAY: usize = 200;

pub struct Study {
    /// The model under which all paths are priced for comparison.
    pub common: CostModel,
    pub order: MoveOrder,
    pub algorithms: Vec<Algorithm>,
    pub subjects: Vec<Subject>,
}

pub struct Subject {
    pub name: String,
    pub puzzle: Puzzle,
    /// The fewest moves, if they are known.
    pub depth: Option<usize>,
    /// The least cost if displaced tiles are charged for too, on a small board priced under tile cost.
    pub cost_with_displaced: Option<u64>,
    /// One for each algorithm. On an unsolvable puzzle they show no work.
    pub trials: Vec<Trial>,
}

pub struct Trial {
    pub algorithm: Algorithm,
    pub path: Option<FoundPath>,
    pub stopped_by: Option<Limit>,
    /// With the median time.
    pub counters: Counters,
}

pub struct FoundPath {
    pub length: usize,
    pub cost: u64,
    pub common_cost: u64,
    pub moves: Option<Vec<Move>>,
}

pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    Some((values.get(values.len() / 2)? + values[(values.len() - 1) / 2]) / 2.0)
}

impl Study {
    pub fn new(common: CostModel, order: MoveOrder) -> Self {
        Self { common, order, algorithms: Vec::new(), subjects: Vec::new() }
    }

    /// Measures each algorithm on a puzzle, one search at a time. Returns the outcomes.
    pub fn add(&mut self, name: String, puzzle: &Puzzle, algorithms: &[Algorithm], solver: &Solver) -> Vec<Outcome> {
        let (trials, outcomes): (Vec<Trial>, _) =
            algorithms.iter().map(|&algorithm| self.trial(puzzle, algorithm, solver)).unzip();
        let optimal = || trials.iter().filter(|trial| trial.algorithm.is_optimal());
        let measured = optimal()
            .filter(|trial| trial.algorithm.cost().counts_moves())
            .find_map(|trial| Some(trial.path.as_ref()?.length));
        let is_in_reach = puzzle.shape().cells() <= 16 || optimal().any(|trial| trial.path.is_some());
        let depth = measured
            .or_else(|| Some(is_in_reach.then(|| solver.solve(puzzle, Method::IdaStar))?.solution()?.moves.len()));
        let stricter = Algorithm::new(Method::IdaStar).with_cost(CostModel::TilePlusDisplaced);
        let is_of_interest = self.common == CostModel::Tile && puzzle.shape().cells() <= 9;
        let cost_with_displaced =
            is_of_interest.then(|| Some(solver.solve(puzzle, stricter).solution()?.cost)).flatten();
        for algorithm in algorithms {
            if !self.algorithms.contains(algorithm) {
                self.algorithms.push(*algorithm);
            }
        }
        self.subjects.push(Subject { name, puzzle: puzzle.clone(), depth, cost_with_displaced, trials });
        outcomes
    }

    fn trial(&self, puzzle: &Puzzle, algorithm: Algorithm, solver: &Solver) -> (Trial, Outcome) {
        let (outcome, mut counters) = solver.measure(puzzle, algorithm);
        let mut times = vec![counters.elapsed];
        while outcome.solution().is_some() && times.len() < RUNS && times.iter().sum::<Duration>() < ALLOWANCE {
            counters = solver.measure(puzzle, algorithm).1;
            times.push(counters.elapsed);
        }
        counters.elapsed = Duration::from_secs_f64(median(times.iter().map(Duration::as_secs_f64)).unwrap_or(0.0));
        let path = outcome.solution().map(|solution| FoundPath {
            length: solution.moves.len(),
            cost: solution.cost,
            common_cost: puzzle.verify(&solution.moves, self.common).expect("the solver has replayed this path"),
            moves: (solution.moves.len() <= LONGEST_REPLAY).then(|| solution.moves.clone()),
        });
        let stopped_by = if let Outcome::Stopped(stop) = outcome { Some(stop.limit) } else { None };
        (Trial { algorithm, path, stopped_by, counters }, outcome)
    }

    /// An algorithm's name, with whatever tells it from the others of its method.
    pub fn label(&self, algorithm: Algorithm) -> String {
        algorithm.name()
    }

    /// An algorithm's trials on the solvable puzzles.
    pub fn trials(&self, algorithm: Algorithm) -> impl Iterator<Item = (&Subject, &Trial)> + Clone {
        let solvable = self.subjects.iter().filter(|subject| subject.puzzle.is_solvable());
        solvable.filter_map(move |subject| Some((subject, subject.trial(algorithm)?)))
    }

    /// Those that found a path.
    pub fn solved(&self, algorithm: Algorithm) -> impl Iterator<Item = (&Subject, &Trial, &FoundPath)> + Clone {
        self.trials(algorithm).filter_map(|(subject, trial)| Some((subject, trial, trial.path.as_ref()?)))
    }

    pub fn csv(&self) -> String {
        let columns = "puzzle size depth algorithm cost_model status cost length common_cost_model common_cost expanded generated peak_frontier median_seconds";
        let mut text = csv::row(columns.split(' '));
        for (subject, trial) in
            self.subjects.iter().flat_map(|subject| subject.trials.iter().map(move |trial| (subject, trial)))
        {
            let of_path = |figure: fn(&FoundPath) -> u64| {
                trial.path.as_ref().map(|path| figure(path).to_string()).unwrap_or_default()
            };
            let status =
                if trial.path.is_some() { "solved" } else { trial.stopped_by.map_or("unsolvable", |_| "limit") };
            let Counters { expanded, generated, peak_frontier, elapsed, .. } = trial.counters;
            text += &csv::row([
                subject.name.clone(),
                subject.puzzle.shape().to_string(),
                subject.depth.map(|depth| depth.to_string()).unwrap_or_default(),
                self.label(trial.algorithm),
                trial.algorithm.cost.to_string(),
                status.to_owned(),
                of_path(|path| path.cost),
                of_path(|path| path.length as u64),
                self.common.to_string(),
                of_path(|path| path.common_cost),
                expanded.to_string(),
                generated.to_string(),
                peak_frontier.to_string(),
                format!("{:.9}", elapsed.as_secs_f64()),
            ]);
        }
        text
    }
}

impl Subject {
    pub fn trial(&self, algorithm: Algorithm) -> Option<&Trial> {
        self.trials.iter().find(|trial| trial.algorithm == algorithm)
    }
}
