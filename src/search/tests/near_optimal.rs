//! `quick`, its lower bound, and the proofs that it helps.

use std::num::NonZeroU32;

use super::{hard_puzzle, solved};
use crate::heuristic::blocks::BlockTables;
use crate::heuristic::{Estimator, Geometric, Heuristic};
use crate::puzzle::testing::{exact_costs, puzzle, random_puzzle, shape};
use crate::puzzle::{Board, CostModel, Goal, Move, Puzzle};
use crate::search::algorithms::quick;
use crate::search::cores::Cores;
use crate::search::meter::{MemoryLock, Meter};
use crate::search::{Algorithm, Counters, Limits, Method, PathChoice, Solver};

/// One round of `quick`.
#[derive(Clone, Copy)]
struct Round {
    work: u64,
    lower_bound: u32,
    threads: usize,
}

impl Round {
    fn of(work: u64) -> Self {
        Self { work, lower_bound: 0, threads: 1 }
    }

    fn run(self, puzzle: &Puzzle, model: CostModel, tables: &BlockTables) -> (Vec<Move>, Counters) {
        let memory_lock = MemoryLock::default();
        let mut meter = Meter::start(Limits::NONE, self.threads, &memory_lock);
        let resources = quick::Resources { tables, cores: &Cores::default(), threads: self.threads };
        let result = quick::search(puzzle, model, &[self.work], self.lower_bound, resources, &mut meter);
        assert_eq!(result.cut_short_by, None);
        (result.path.unwrap(), meter.counters)
    }
}

/// The cost of the path that `quick` finds with this much work. The path must be legal.
fn quick_cost(puzzle: &Puzzle, model: CostModel, work: u64, tables: &BlockTables) -> u64 {
    let (path, _) = Round::of(work).run(puzzle, model, tables);
    puzzle.verify(&path, model).unwrap()
}

fn quick_bound(puzzle: &Puzzle, model: CostModel, tables: &BlockTables) -> u32 {
    quick::lower_bound(puzzle, model, quick::Resources { tables, cores: &Cores::default(), threads: 1 })
}

#[test]
fn quick_is_legal_on_every_kind_of_shape_goal_and_cost() {
    let mut random = fastrand::Rng::with_seed(8);
    let tables = BlockTables::default();
    let small = (2..=7).flat_map(|rows| (2..=7).map(move |cols| (rows, cols)));
    let narrow = (8..=32).step_by(6).flat_map(|long| [(2, long), (long, 2)]);
    let shapes = small.chain(narrow).chain([(3, 32), (17, 9), (32, 32)]).map(|(rows, cols)| shape(rows, cols));
    for (shape, &model) in shapes.zip(CostModel::ALL.iter().cycle()) {
        let puzzle = random_puzzle(shape, &Goal::Board(Board::shuffled(shape, &mut random)), &mut random);
        let cost = quick_cost(&puzzle, model, 40_000, &tables);
        let bound = quick_bound(&puzzle, model, &tables);
        assert!(u64::from(bound) <= cost, "{puzzle:?}");
        assert!(model != CostModel::Unit || cost <= 5 * u64::from(bound) + 10, "{puzzle:?}");
    }
}

#[test]
fn the_bound_from_blocks_holds_on_whole_spaces() {
    let tables = BlockTables::default();
    let goals = [
        Goal::Spiral.board(shape(3, 3)),
        Goal::BlankLast.board(shape(3, 3)),
        Goal::BlankFirst.board(shape(2, 4)),
        Goal::Spiral.board(shape(4, 2)),
    ];
    for goal in &goals {
        for model in [CostModel::Unit, CostModel::Tile] {
            let manhattan = Geometric::new(Heuristic::Manhattan, goal, model);
            let mut above_manhattan = 0;
            for (board, cost) in exact_costs(goal, model) {
                let puzzle = Puzzle::between(board, goal.clone()).unwrap();
                let bound = quick_bound(&puzzle, model, &tables);
                assert!(bound <= cost, "{puzzle:?} under {model}");
                above_manhattan += usize::from(bound > manhattan.start(puzzle.start().tiles()));
            }
            assert!(above_manhattan > 10_000, "{goal} under {model}: {above_manhattan}");
        }
    }
}

#[test]
fn more_work_gives_shorter_paths() {
    let mut random = fastrand::Rng::with_seed(3);
    let tables = BlockTables::default();
    let puzzles = [(); 3].map(|()| random_puzzle(shape(6, 6), &Goal::BlankLast, &mut random));
    let total = |work| puzzles.iter().map(|puzzle| quick_cost(puzzle, CostModel::Unit, work, &tables)).sum::<u64>();
    assert!(total(600_000) < total(20_000));
}

#[test]
fn quicks_path_follows_from_the_effort_alone() {
    let hard = hard_puzzle();
    let measure = |solver: &Solver, effort| {
        let algorithm = Algorithm::new(Method::Quick).with_effort(NonZeroU32::new(effort).unwrap());
        let (outcome, counters) = solver.measure(&hard, algorithm);
        (solved(outcome), counters.expanded)
    };
    let alone = Solver::new().with_threads(1);
    let with_tables = Solver::new().with_threads(4);
    with_tables.solve(&hard, Method::IdaStar);
    let (path, work) = measure(&alone, 1);
    assert_eq!(measure(&with_tables, 1), (path, work));
    let (_, work_of_effort_10) = measure(&alone, 10);
    assert!((5 * work..20 * work).contains(&work_of_effort_10));
}

#[test]
fn quicks_path_and_work_are_the_same_on_any_number_of_threads() {
    let mut random = fastrand::Rng::with_seed(4);
    let tables = BlockTables::default();
    // The last board's path is long enough to be improved in short stretches.
    for (side, model) in [(4, CostModel::Tile), (6, CostModel::Unit), (12, CostModel::Tile)] {
        let puzzle = random_puzzle(shape(side, side), &Goal::Spiral, &mut random);
        let search_on = |threads| Round { threads, ..Round::of(300_000) }.run(&puzzle, model, &tables);
        assert_eq!(search_on(1), search_on(8), "{puzzle:?}");
    }
}

#[test]
fn quicks_path_does_not_depend_on_its_lower_bound() {
    let mut random = fastrand::Rng::with_seed(7);
    let tables = BlockTables::default();
    for _ in 0..20 {
        let puzzle = random_puzzle(shape(4, 4), &Goal::BlankLast, &mut random);
        let unbounded = Round::of(30_000);
        let (path, all_work) = unbounded.run(&puzzle, CostModel::Unit, &tables);
        let bounded = Round { lower_bound: path.len() as u32, ..unbounded };
        let (bounded_path, bounded_work) = bounded.run(&puzzle, CostModel::Unit, &tables);
        assert_eq!(bounded_path, path, "{puzzle:?}");
        assert!(bounded_work.expanded <= all_work.expanded, "{puzzle:?}");
    }
}

#[test]
fn quick_comes_near_the_least_tile_cost() {
    let mut random = fastrand::Rng::with_seed(6);
    let solver = Solver::new();
    let puzzles = [(); 30].map(|()| random_puzzle(shape(3, 4), &Goal::BlankFirst, &mut random));
    let total = |method| -> u64 {
        let algorithm = Algorithm::new(method).with_cost(CostModel::Tile);
        puzzles.iter().map(|puzzle| solved(solver.solve(puzzle, algorithm)).0).sum()
    };
    let ratio = total(Method::Quick) as f64 / total(Method::IdaStar) as f64;
    assert!((1.0..1.005).contains(&ratio), "{ratio}");
}

#[test]
fn any_path_is_a_cheapest_one() {
    let mut random = fastrand::Rng::with_seed(5);
    let solver = Solver::new();
    for &model in CostModel::ALL {
        let canonical = Algorithm::new(Method::IdaStar).with_cost(model);
        let any = canonical.with_path(PathChoice::Any);
        for _ in 0..4 {
            let puzzle = random_puzzle(shape(3, 4), &Goal::Spiral, &mut random);
            assert_eq!(solved(solver.solve(&puzzle, any)).0, solved(solver.solve(&puzzle, canonical)).0, "{puzzle:?}");
        }
    }
}

#[test]
fn a_beam_shortens_a_long_proof_that_any_path_is_a_cheapest_one() {
    // With a weak heuristic, these proofs are long enough for the beam to run.
    let cases = [
        (CostModel::Unit, "1 5 4 7 / 8 9 15 10 / 3 12 13 6 / 2 14 11 0"),
        (CostModel::Tile, "5 0 8 14 / 13 1 12 7 / 9 2 10 3 / 11 4 15 6"),
    ];
    // On one thread, the counters are the same in every run.
    let solver = Solver::new().with_threads(1);
    for (model, start) in cases {
        let puzzle = puzzle(start, Goal::BlankLast);
        let canonical = Algorithm::new(Method::IdaStar).with_cost(model).with_heuristic(Heuristic::Manhattan);
        let (canonical_outcome, canonical_work) = solver.measure(&puzzle, canonical);
        let (any_outcome, any_work) = solver.measure(&puzzle, canonical.with_path(PathChoice::Any));
        assert_eq!(solved(any_outcome).0, solved(canonical_outcome).0, "{model}");
        assert!(any_work.expanded < canonical_work.expanded, "{model}: {any_work:?} against {canonical_work:?}");
    }
}

#[test]
fn a_greater_effort_begins_with_all_of_effort_1() {
    let rounds = |effort| quick::rounds(&puzzle("134802765", Goal::Auto), effort);
    let unit = rounds(1)[0];
    assert_eq!(rounds(100), [unit, 31 * unit, 68 * unit]);
    assert_eq!(rounds(u32::MAX).iter().sum::<u64>(), u64::from(u32::MAX) * unit);
}
