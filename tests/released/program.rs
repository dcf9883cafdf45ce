//! A program written against 0.1.0, which uses every public item of that release. It must always build and pass.

use std::collections::{BTreeSet, HashSet};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use tilesolve::{
    Algorithm, Board, BoardError, CostModel, Counters, Goal, Heuristic, Limit, Mark, Method, Move, MoveOrder,
    MoveOrderError, Outcome, ParseError, Puzzle, ReplayError, Shape, Solution, Solver, Stop, Tile, UnknownName,
};

fn is_value<T: Debug + Clone + Eq + Send + Sync + 'static>() {}
fn is_key<T: Debug + Clone + Eq + Hash + Send + Sync>() {}
fn is_small<T: Copy + Eq + Hash + Display>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}
fn is_shared<T: Debug + Default + Send + Sync>() {}

fn assert_named<T>(all: &[T], name: fn(T) -> &'static str, released: &[(T, &str)])
where
    T: Copy + Debug + Display + Hash + Ord + FromStr<Err = UnknownName>,
{
    for &(value, text) in released {
        assert!(all.contains(&value));
        assert_eq!((name(value), value.to_string().as_str(), text.parse()), (text, text, Ok(value)));
    }
    assert!(released.is_sorted());
    assert!("no such name".parse::<T>().is_err());
}

#[test]
fn the_types_keep_their_traits() {
    let _: [fn(); 5] =
        [is_value::<Goal>, is_value::<Outcome>, is_value::<Solution>, is_value::<Stop>, is_value::<Counters>];
    let _: [fn(); 2] = [is_key::<Board>, is_key::<Puzzle>];
    let _: [fn(); 4] = [is_small::<Algorithm>, is_small::<Move>, is_small::<MoveOrder>, is_small::<Shape>];
    let _: [fn(); 3] = [is_error::<BoardError>, is_error::<MoveOrderError>, is_error::<ParseError>];
    let _: [fn(); 3] = [is_error::<ReplayError>, is_error::<UnknownName>, is_shared::<Solver>];
    let _: fn() -> ExitCode = tilesolve::run_command_line;
    assert_eq!((Goal::default(), Heuristic::default(), Mark::default()), (Goal::Auto, Heuristic::Auto, Mark::Push));
    assert_eq!(Counters::default().expanded, 0);
}

#[test]
fn the_names_stay() {
    use {CostModel::*, Method::*};
    let methods =
        [(Bfs, "bfs"), (Dfs, "dfs"), (Dijkstra, "dijkstra"), (AStar, "astar"), (IdaStar, "idastar"), (Quick, "quick")];
    assert_named(Method::ALL, Method::name, &methods);
    assert_eq!(methods.map(|(method, _)| method.is_optimal()), [true, false, true, true, true, false]);
    let models = [(Unit, "unit"), (Tile, "tile"), (TilePlusDisplaced, "tile-plus-displaced")];
    assert_named(CostModel::ALL, CostModel::name, &models);
    assert_named(Mark::ALL, Mark::name, &[(Mark::Push, "push"), (Mark::Pop, "pop")]);
    assert_named(Limit::ALL, Limit::name, &[(Limit::Time, "time"), (Limit::Memory, "memory"), (Limit::Depth, "depth")]);
    let heuristics = [
        (Heuristic::Auto, "auto"),
        (Heuristic::None, "none"),
        (Heuristic::Displaced, "displaced"),
        (Heuristic::Manhattan, "manhattan"),
        (Heuristic::LinearConflict, "linear-conflict"),
        (Heuristic::Patterns, "patterns"),
    ];
    assert_named(Heuristic::ALL, Heuristic::name, &heuristics);
}

#[test]
fn boards_and_moves() -> Result<(), Box<dyn Error>> {
    let shape = Shape::new(2, 3)?;
    assert_eq!((shape.rows(), shape.cols(), shape.cells(), Shape::MAX_SIDE), (2, 3, 6, 32));
    assert_eq!(BTreeSet::from([shape]).first().map(Shape::to_string).as_deref(), Some("2x3"));
    let tiles: [Tile; 6] = [1_u16, 2, 3, 4, 0, 5];
    let board = Board::new(shape, &tiles)?;
    assert_eq!((board.shape(), board.tiles(), board.rows().count()), (shape, &tiles[..], 2));
    assert_eq!(board.to_string().parse::<Board>()?, board);
    assert_eq!("1 2\n3 3".parse::<Board>().unwrap_err().line(), Some(2));

    assert!(matches!(Shape::new(1, 3), Err(BoardError::Sides { rows: 1, cols: 3, .. })));
    assert!(matches!(Board::new(shape, &[0]), Err(BoardError::Count { shape: asked, found: 1, .. }) if asked == shape));
    let Err(BoardError::Tiles { shape: asked, cell, tile, missing, .. }) = Board::new(shape, &[1, 1, 3, 4, 0, 5])
    else {
        panic!("a repeated tile was accepted")
    };
    assert_eq!((asked, cell, tile, missing), (shape, 1, 1, vec![2]));
    let other = Puzzle::new("1 2 / 3 0".parse()?, &Goal::Board(board.clone()));
    assert!(matches!(other, Err(BoardError::GoalShape { start, goal, .. }) if start != shape && goal == shape));

    let goals = [Goal::Auto, Goal::Spiral, Goal::BlankLast, Goal::BlankFirst];
    assert_eq!(goals.iter().map(|goal| goal.board(shape)).collect::<HashSet<_>>().len(), 3);
    assert!(goals.iter().all(|goal| goal.to_string().parse::<Goal>().as_ref() == Ok(goal)));

    // This match needs no other arm.
    let index = |step| match step {
        Move::Left => 0,
        Move::Up => 1,
        Move::Right => 2,
        Move::Down => 3,
    };
    assert_eq!(Move::ALL.map(index), [0, 1, 2, 3]);
    assert_eq!(
        (Move::Left.opposite(), Move::Up.letter(), Move::from_letter('d')),
        (Move::Right, 'U', Some(Move::Down))
    );
    assert_eq!((MoveOrder::default().moves(), "udlr".parse::<MoveOrder>()?.to_string().as_str()), (Move::ALL, "UDLR"));
    let _: MoveOrderError = "UU".parse::<MoveOrder>().unwrap_err();

    let puzzle = Puzzle::new(board.clone(), &Goal::BlankLast)?;
    assert_eq!(
        (puzzle.start(), puzzle.goal().tiles()[5], puzzle.shape(), puzzle.is_solvable()),
        (&board, 0, shape, true)
    );
    assert_eq!(puzzle.verify(&[Move::Right], CostModel::Tile), Ok(5));
    let illegal = puzzle.verify(&[Move::Down], CostModel::Unit);
    assert!(
        matches!(illegal, Err(ReplayError::IllegalMove { index: 0, step: Move::Down, board: at, .. }) if at == board)
    );
    assert!(
        matches!(puzzle.verify(&[], CostModel::Unit), Err(ReplayError::GoalNotReached { board: at, .. }) if at == board)
    );
    Ok(())
}

#[test]
fn searches() -> Result<(), Box<dyn Error>> {
    let cache = tempfile::tempdir()?;
    let solver = Solver::new()
        .with_order(MoveOrder::default())
        .with_time_limit(Duration::from_secs(60))
        .with_memory_limit(1 << 30)
        .with_threads(2)
        .with_table_limit(1 << 20)
        .with_table_cache(cache.path());
    let puzzle = Puzzle::new("134802765".parse()?, &Goal::Spiral)?;
    let informed = Algorithm::new(Method::AStar).with_cost(CostModel::Tile).with_heuristic(Heuristic::Manhattan);
    assert_eq!((informed.method(), informed.cost()), (Method::AStar, CostModel::Tile));
    assert_eq!(Algorithm::from(Method::Dijkstra).to_string(), "Dijkstra (tile cost)");

    solver.sweep(puzzle.goal(), CostModel::Tile);
    let outcome = solver.solve(&puzzle, informed);
    let Outcome::Solved(solution @ Solution { moves, cost, lower_bound, .. }) = &outcome else { panic!("{outcome:?}") };
    assert_eq!((solution.letters().as_str(), moves.len(), *cost, *lower_bound), ("RULD", 4, 11_u64, None::<u64>));
    assert_eq!(outcome.solution(), Some(solution));

    let (_, Counters { expanded, generated, peak_frontier, elapsed, .. }) = solver.measure(&puzzle, Method::Bfs);
    assert_eq!([expanded, generated, peak_frontier], [30_u64, 82, 24]);
    assert!(elapsed > Duration::ZERO);

    let shallow = Algorithm::new(Method::Dfs).with_mark(Mark::Pop).with_depth_limit(3);
    assert!(matches!(
        solver.solve(&puzzle, shallow),
        Outcome::Stopped(Stop { limit: Limit::Depth, lower_bound: 4, .. })
    ));
    assert_eq!(solver.solve(&Puzzle::new("724506831".parse()?, &Goal::Auto)?, Method::Quick), Outcome::Unsolvable);
    Ok(())
}
