use super::*;
use crate::input::Answer;
use crate::puzzle::testing::{puzzle, random_order, random_puzzle, shape};
use crate::puzzle::{CostModel, Goal, Move, Puzzle, Replay, letters};
use crate::search::{Algorithm, Method, Solver};
use crate::support::text::joined;

/// Its shortest path is not its cheapest.
const START: &str = "413825706";
const SHORTEST: &str = "LUURDLDRRUL";
const CHEAPEST: &str = "RUULLDRURDLLURD";

fn key(puzzle: &Puzzle, algorithm: impl Into<Algorithm> + Copy, solver: &Solver) -> Key {
    Key::new(puzzle, algorithm.into(), &solver.solve(puzzle, algorithm), solver).unwrap()
}

fn rule(text: &str, puzzle: &Puzzle, key: &Key, strict: bool) -> Ruling {
    judge(&Answer::read(text, puzzle).unheaded, puzzle, key, strict).unwrap().under(Convention::Blank).clone()
}

fn moves(path: &str) -> Vec<Move> {
    path.chars().filter_map(Move::from_letter).collect()
}

/// A path in each notation. A move off the board is written as that of a tile that is far away.
fn notations(puzzle: &Puzzle, moves: &[Move]) -> Vec<String> {
    let mut replay = Replay::new(puzzle, CostModel::Unit);
    let mut play = |&step: &Move| match replay.play(step) {
        Some(tile) => (tile, replay.board()),
        None => (99, puzzle.goal().clone()),
    };
    let (tiles, boards): (Vec<_>, Vec<_>) = moves.iter().map(&mut play).unzip();
    let pairs = || tiles.iter().zip(moves);
    vec![
        letters(moves),
        format!("Path: {:?}", moves.iter().map(|step| step.letter()).collect::<Vec<_>>()),
        joined(moves.iter().map(|step| step.word()), " "),
        format!("Moves: {tiles:?}"),
        joined(pairs().map(|(tile, step)| format!("{tile}{step}")), "-"),
        joined(pairs().map(|(tile, step)| format!("Move {tile} {step:?}")), "\n"),
        joined([puzzle.start()].into_iter().chain(&boards).map(|board| board.grid()), "\n"),
    ]
}

#[test]
fn every_verdict_is_given_in_every_notation() {
    let puzzle = puzzle(START, Goal::Auto);
    let key = key(&puzzle, Method::Dijkstra, &Solver::new());
    let cases = [
        ("Cost: 54", CHEAPEST, Verdict::Correct, "15 moves"),
        ("15", CHEAPEST, Verdict::Correct, "cost 54"),
        ("Cost: 15", CHEAPEST, Verdict::WrongCost, "another cost model, `unit`"),
        ("Cost: 1", SHORTEST, Verdict::NotCheapest, "a shortest path"),
        ("Cost: 54", "RR", Verdict::IllegalMove, "Move 2 is illegal on the board 4 1 3 / 8 2 5 / 7 6 0"),
        ("Cost: 54", "RUU", Verdict::GoalNotReached, "After 3 moves"),
    ];
    for (cost, path, verdict, words) in cases {
        for written in notations(&puzzle, &moves(path)) {
            let ruling = rule(&format!("{cost}\n\n{written}"), &puzzle, &key, false);
            assert!(ruling.verdict == verdict && ruling.message.contains(words), "{written}: {ruling:?}");
        }
    }
}

#[test]
fn answers_without_a_good_path_get_their_likely_cause() {
    let solver = Solver::new();
    let cases = [
        ("134802765", Method::Dijkstra, "The shortest path cost =11", Verdict::CostOnly, "11"),
        ("134802765", Method::Dijkstra, "Cost: 17", Verdict::WrongCost, "`tile-plus-displaced`"),
        ("134802765", Method::Bfs, "Cost: 5\nRULD", Verdict::WrongCost, "states"),
        ("134802765", Method::Dijkstra, "Cost: None\nRULD", Verdict::WrongCost, "does not cost `None`"),
        ("134802765", Method::Bfs, "DLUR", Verdict::GoalNotReached, "reversed"),
        ("134802765", Method::Bfs, "LDRU", Verdict::GoalNotReached, "the tile's"),
        ("134802765", Method::Bfs, "no solution", Verdict::WronglyUnsolvable, "another goal"),
        ("134802765", Method::Bfs, "Path: R U ? Q L", Verdict::Unreadable, "`Q`"),
        ("134802765", Method::Dfs, "28", Verdict::CostOnly, "28"),
        ("134802765", Method::Dfs, "Cost: 6\nLRRULD", Verdict::Correct, "legal"),
        ("123456708", Method::Bfs, "R", Verdict::GoalNotReached, "`blank-last`"),
        ("123456708", Method::Bfs, "-1", Verdict::Correct, "no solution"),
        ("123456708", Method::Bfs, "Cost: 1", Verdict::WrongCost, "not 1"),
        ("123804765", Method::Dfs, "Cost: 0\nPath: []", Verdict::Correct, "0 moves"),
        ("123804765", Method::Bfs, "0", Verdict::Correct, "is the goal"),
    ];
    for (start, method, text, verdict, words) in cases {
        let puzzle = puzzle(start, Goal::Auto);
        let ruling = rule(text, &puzzle, &key(&puzzle, method, &solver), false);
        assert!(ruling.verdict == verdict && ruling.message.contains(words), "{text}: {ruling:?}");
    }
}

#[test]
fn a_path_that_beats_the_key_is_our_error() {
    let puzzle = puzzle(START, Goal::Auto);
    let solver = Solver::new();
    let wrong_key = Key::new(&puzzle, Method::Bfs.into(), &solver.solve(&puzzle, Method::Dfs), &solver).unwrap();
    assert!(judge(&Answer::read(SHORTEST, &puzzle).unheaded, &puzzle, &wrong_key, false).is_err());
}

#[test]
fn any_cheapest_path_passes_and_no_path_one_edit_away_does() {
    let mut random = fastrand::Rng::with_seed(1);
    let solver = Solver::new();
    let others: Vec<Solver> = (0..4).map(|_| Solver::new().with_order(random_order(&mut random))).collect();
    let mut ties = 0;
    for round in 0..120 {
        let puzzle = random_puzzle(shape(3, 3), &Goal::Auto, &mut random);
        let algorithm = Algorithm::new(Method::Dijkstra).with_cost(CostModel::ALL[round % 3]);
        let key = key(&puzzle, algorithm, &solver);
        let path = others[round % 4].solve(&puzzle, algorithm).solution().unwrap().moves.clone();
        let verdict = |moves: &[Move], strict| rule(&letters(moves), &puzzle, &key, strict).verdict;
        for written in notations(&puzzle, &path) {
            assert_eq!(rule(&written, &puzzle, &key, false).verdict, Verdict::Correct, "{written}");
        }
        let is_canonical = path == key.solution.as_ref().unwrap().moves;
        ties += usize::from(!is_canonical);
        assert_eq!(verdict(&path, true) == Verdict::Correct, is_canonical);
        for at in 0..path.len() {
            let replacements = Move::ALL.iter().filter(|&&step| step != path[at]).map(std::slice::from_ref);
            for middle in replacements.chain([&[][..]]) {
                assert_ne!(verdict(&[&path[..at], middle, &path[at + 1..]].concat(), false), Verdict::Correct);
            }
        }
    }
    assert!(ties > 10, "only {ties} paths differed from the key's");
}
