//! `quick`, its lower bound, and the proofs that it helps.

use std::num::NonZeroU32;

use super::super::algorithms::quick;
use super::super::meter::{MemoryGate, Meter};
use super::*;
use crate::heuristic::blocks::BlockTables;

/// A search with a small part of the usual work.
fn brief(puzzle: &Puzzle, model: CostModel, work: u64, tables: &BlockTables) -> u64 {
    let gate = MemoryGate::default();
    let (path, limit) = quick::search(puzzle, model, [work], 0, tables, &mut Meter::start(Limits::NONE, 1, &gate));
    assert_eq!(limit, None);
    puzzle.verify(&path.unwrap(), model).unwrap()
}

#[test]
fn quick_is_legal_on_every_kind_of_shape_goal_and_cost() {
    let (mut random, tables) = (fastrand::Rng::with_seed(8), BlockTables::default());
    let small = (2..=7).flat_map(|rows| (2..=7).map(move |cols| (rows, cols)));
    let narrow = (8..=32).step_by(6).flat_map(|long| [(2, long), (long, 2)]);
    let shapes = small.chain(narrow).chain([(3, 32), (17, 9), (32, 32)]).map(|(rows, cols)| shape(rows, cols));
    for (shape, &model) in shapes.zip(CostModel::ALL.iter().cycle()) {
        let puzzle = random_puzzle(shape, &Goal::Board(Board::shuffled(shape, &mut random)), &mut random);
        let (cost, bound) = (brief(&puzzle, model, 40_000, &tables), quick::lower_bound(&puzzle, model, &tables));
        assert!(u64::from(bound) <= cost, "{puzzle:?}");
        assert!(model != CostModel::Unit || cost <= 5 * u64::from(bound) + 10, "{puzzle:?}");
    }
}

#[test]
fn the_bound_from_blocks_holds_on_whole_spaces() {
    let tables = BlockTables::default();
    let goals = [(3, 3, Goal::Spiral), (3, 3, Goal::BlankLast), (2, 4, Goal::BlankFirst), (4, 2, Goal::Spiral)];
    for (goal, model) in goals.iter().flat_map(|goal| [(goal, CostModel::Unit), (goal, CostModel::Tile)]) {
        let goal = goal.2.board(shape(goal.0, goal.1));
        let mut gains = 0;
        for (board, cost) in exact_costs(&goal, model) {
            let puzzle = Puzzle::new(board, &Goal::Board(goal.clone())).unwrap();
            let bound = quick::lower_bound(&puzzle, model, &tables);
            assert!(bound <= cost, "{puzzle:?} under {model}");
            let manhattan = crate::heuristic::Geometric::new(Heuristic::Manhattan, &goal, model);
            gains += usize::from(bound > crate::heuristic::Estimator::start(&manhattan, puzzle.start().tiles()));
        }
        assert!(gains > 10_000, "{goal} under {model}: {gains}");
    }
}

#[test]
fn more_work_gives_shorter_paths() {
    let (mut random, tables) = (fastrand::Rng::with_seed(3), BlockTables::default());
    let puzzles = [(); 3].map(|()| random_puzzle(shape(6, 6), &Goal::BlankLast, &mut random));
    let total = |work| puzzles.iter().map(|puzzle| brief(puzzle, CostModel::Unit, work, &tables)).sum::<u64>();
    assert!(total(600_000) < total(20_000));
}

#[test]
fn quicks_path_follows_from_the_effort_alone() {
    let hard = puzzle("3 14 4 1 / 8 7 11 0 / 5 10 2 12 / 13 6 9 15", Goal::BlankLast);
    let measure = |solver: &Solver, effort| {
        let algorithm = Algorithm::new(Method::Quick).with_effort(NonZeroU32::new(effort).unwrap());
        let (outcome, counters) = solver.measure(&hard, algorithm);
        (solved(outcome), counters.expanded)
    };
    let (alone, warm) = (Solver::new().with_threads(1), Solver::new().with_threads(4));
    warm.solve(&hard, Method::IdaStar);
    let usual = measure(&alone, 1);
    assert_eq!(usual, measure(&warm, 1));
    assert!((5 * usual.1..20 * usual.1).contains(&measure(&alone, 10).1));
}

#[test]
fn any_path_is_a_cheapest_one() {
    let (mut random, solver) = (fastrand::Rng::with_seed(5), Solver::new());
    let small = CostModel::ALL.iter().flat_map(|&model| [(shape(3, 4), model, Heuristic::Auto); 4]);
    let mut cases: Vec<_> = small
        .map(|(shape, model, heuristic)| (random_puzzle(shape, &Goal::Spiral, &mut random), model, heuristic))
        .collect();
    // A weak heuristic makes these proofs long enough for the beam to help.
    let hard = puzzle("3 14 4 1 / 8 7 11 0 / 5 10 2 12 / 13 6 9 15", Goal::BlankLast);
    cases.extend([CostModel::Unit, CostModel::Tile].map(|model| (hard.clone(), model, Heuristic::Manhattan)));
    for (puzzle, model, heuristic) in cases {
        let canonical = Algorithm::new(Method::IdaStar).with_cost(model);
        let any = canonical.with_heuristic(heuristic).with_path(PathChoice::Any);
        assert_eq!(solved(solver.solve(&puzzle, any)).0, solved(solver.solve(&puzzle, canonical)).0, "{puzzle:?}");
    }
}

#[test]
fn a_greater_effort_begins_with_all_of_effort_1() {
    let rounds = |effort| quick::rounds(&puzzle("134802765", Goal::Auto), effort).collect::<Vec<_>>();
    let unit = rounds(1)[0];
    assert_eq!(rounds(100), [unit, 31 * unit, 68 * unit]);
    assert_eq!(rounds(u32::MAX).iter().sum::<u64>(), u64::from(u32::MAX) * unit);
}
