//! Every setting of a search against a naive program that keeps whole boards and paths in a list.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use super::solved;
use crate::heuristic::{Estimator, Geometric, Heuristic};
use crate::puzzle::testing::{exact_costs, moves_from, puzzle, random_order, scrambled, shape};
use crate::puzzle::{Board, CostModel, Goal, Move, Puzzle, letters};
use crate::search::*;

#[derive(Clone)]
struct Entry {
    board: Board,
    path: Vec<Move>,
    cost: u32,
    priority: u64,
}

/// The path, and the boards popped, expanded, generated and waiting at most, and the greatest depth.
type Account = (String, [u64; 5]);

fn account((outcome, it): (Outcome, Counters)) -> Account {
    (solved(outcome).1, [it.popped, it.expanded, it.generated, it.peak_frontier, it.max_depth])
}

/// `None` if it takes too long.
fn naive(puzzle: &Puzzle, algorithm: Algorithm) -> Option<Account> {
    let (rules, is_stack) = (algorithm.rules, algorithm.method == Method::Dfs);
    let estimator = Geometric::new(algorithm.heuristic, puzzle.goal(), algorithm.cost);
    let mut frontier = vec![Entry { board: puzzle.start().clone(), path: Vec::new(), cost: 0, priority: 0 }];
    let (mut queued, mut closed) = (HashMap::from([(puzzle.start().clone(), 0)]), HashSet::new());
    let [mut popped, mut expanded, mut generated, mut peak, mut deepest] = [0; 5];
    while popped < 1500 {
        let least = frontier.iter().map(|entry| entry.priority).min()?;
        let mut places = (0..frontier.len()).filter(|&place| frontier[place].priority == least);
        let entry = frontier.remove(if is_stack || rules.ties == Some(Ties::Last) {
            places.next_back()
        } else {
            places.next()
        }?);
        popped += 1;
        let is_again = !closed.insert(entry.board.clone());
        if rules
            .mark
            .map_or(entry.cost > queued[&entry.board], |mark| is_again && [Mark::Pop, Mark::Lazy].contains(&mark))
        {
            continue;
        }
        let mut found = (entry.board == *puzzle.goal()).then(|| entry.path.clone());
        let mut moves = moves_from(&entry.board, puzzle.goal(), algorithm.cost);
        let order = algorithm.order.map(|order| if is_stack { order.reversed() } else { order })?;
        moves.sort_by_key(|(step, ..)| order.moves().iter().position(|other| other == step));
        expanded += u64::from(found.is_none());
        for (step, board, price) in moves {
            if found.is_some() {
                break;
            }
            generated += 1;
            let (cost, path) = (entry.cost + price, [&entry.path[..], &[step]].concat());
            let is_skipped = match rules.mark {
                Some(Mark::Push) => queued.contains_key(&board),
                Some(Mark::Pop) => closed.contains(&board),
                Some(_) => false,
                None => queued.get(&board).is_some_and(|&known| known <= cost),
            };
            if !is_skipped {
                let estimate = estimator.start(board.tiles());
                let priority = match algorithm.method {
                    Method::Dfs => 0,
                    Method::Bfs => path.len() as u64,
                    Method::Dijkstra => cost.into(),
                    Method::Greedy => estimate.into(),
                    _ => 1000 * u64::from(cost) + rules.weight.times(estimate),
                };
                found = (rules.tests_on_push() && board == *puzzle.goal()).then(|| path.clone());
                deepest = deepest.max(path.len() as u64);
                queued.insert(board.clone(), cost);
                frontier.push(Entry { board, path, cost, priority });
                peak = peak.max(frontier.len() as u64);
            }
        }
        if let Some(path) = found {
            return Some((letters(&path), [popped, expanded, generated, peak, deepest]));
        }
    }
    None
}

fn random_variant(method: Method, random: &mut fastrand::Rng) -> Algorithm {
    let plain = Algorithm::new(method)
        .with_order(random_order(random))
        .priced_by(random.choice([CostModel::Unit, CostModel::Tile]).unwrap())
        .with_heuristic(random.choice([Heuristic::Displaced, Heuristic::Manhattan, Heuristic::LinearConflict]).unwrap())
        .with_weight(random.choice(["0.5", "1", "1", "1.5", "5"]).unwrap().parse().unwrap())
        .with_ties(*random.choice(Ties::ALL).unwrap())
        .with_goal_test(*random.choice(GoalTest::ALL).unwrap());
    Mark::ALL.get(random.usize(..5)).map_or(plain, |&mark| plain.marking(mark))
}

#[test]
fn each_variant_has_the_path_and_the_counters_of_its_definition() {
    let (mut random, solver, mut compared) = (fastrand::Rng::with_seed(1), Solver::new(), 0);
    for method in [Method::Bfs, Method::Dfs, Method::Dijkstra, Method::Greedy, Method::AStar].repeat(120) {
        let goal = Board::shuffled(
            if method == Method::Dfs || random.bool() { shape(2, 3) } else { shape(3, 3) },
            &mut random,
        );
        let (puzzle, algorithm) =
            (scrambled(&goal, random.usize(1..12), &mut random), random_variant(method, &mut random));
        let Some(expected) = naive(&puzzle, algorithm) else { continue };
        assert_eq!(account(solver.measure(&puzzle, algorithm)), expected, "{puzzle:?} {algorithm:?}");
        assert_eq!(solved(solver.solve(&puzzle, algorithm)).1, expected.0, "{puzzle:?} {algorithm:?}");
        compared += 1;
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn what_a_variant_promises_holds_on_every_board() {
    let (mut random, solver, goal) = (fastrand::Rng::with_seed(2), Solver::new(), Goal::Spiral.board(shape(2, 3)));
    let (costs, mut broken) = (CostModel::ALL.iter().map(|&model| exact_costs(&goal, model)).collect::<Vec<_>>(), 0);
    for method in [Method::Bfs, Method::Ids, Method::Dijkstra, Method::AStar, Method::AStar].repeat(12) {
        let algorithm = random_variant(method, &mut random).priced_by(*random.choice(CostModel::ALL).unwrap());
        let model = algorithm.minimises().unwrap_or(algorithm.cost);
        for (start, &least) in costs[model as usize].iter().filter(|_| algorithm.rules.mark != Some(Mark::None)) {
            let puzzle = Puzzle::between(start.clone(), goal.clone()).unwrap();
            let moves = solver.measure(&puzzle, algorithm).0.solution().unwrap().moves.clone();
            let is_least = puzzle.verify(&moves, model) == Ok(least.into());
            assert!(is_least || algorithm.minimises().is_none(), "{puzzle:?} {algorithm:?}");
            broken += usize::from(!is_least);
        }
    }
    assert!(broken > 0, "some variants promise nothing for a reason");
}

#[test]
fn an_observer_sees_the_search_that_the_fast_paths_run() {
    let (solver, puzzle) = (Solver::new(), puzzle("413825706", Goal::Auto));
    for &method in Method::ALL {
        let mut steps = Vec::new();
        let observed = solver.observe(&puzzle, method, |step| {
            steps.push(step);
            ControlFlow::Continue(())
        });
        assert_eq!(observed.is_err(), [Method::IdaStar, Method::Quick].contains(&method));
        let Ok(Some(observed)) = observed else { continue };
        let expected = account(solver.measure(&puzzle, method));
        assert_eq!(account(observed), expected, "{method}");
        let expanded = steps.iter().filter(|step| step.fate == Fate::Expanded).count();
        let seen = [steps.len(), expanded, steps.iter().map(|step| step.successors.len()).sum()];
        assert_eq!(seen.map(|count| count as u64), expected.1[..3], "{method}");
        assert_eq!((&steps[0].board, &steps[steps.len() - 1].board), (puzzle.start(), puzzle.goal()));
    }
}
