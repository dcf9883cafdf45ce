use std::collections::{HashSet, VecDeque};

use crate::sandbox::*;

/// A student's BFS on a flat list, with a choice of mistakes. It gives the boards that it expands.
fn students_bfs(order: &str, mistake: &str) -> Vec<Vec<u8>> {
    let (start, goal) = (vec![1, 3, 4, 8, 0, 6, 7, 5, 2], vec![1, 2, 3, 8, 0, 4, 7, 6, 5]);
    let (mut seen, mut queue, mut log) = (HashSet::from([start.clone()]), VecDeque::from([start]), Vec::new());
    while let Some(board) = queue.pop_front().filter(|board| *board != goal) {
        log.push(board.clone());
        let blank = board.iter().position(|&tile| tile == 0).unwrap() as i32;
        for letter in order.chars() {
            let target = blank + [-1, -3, 1, 3]["LURD".find(letter).unwrap()];
            if (0..9).contains(&target) && (mistake == "wraps" || "UD".contains(letter) || target / 3 == blank / 3) {
                let mut next = board.clone();
                next.swap(blank as usize, target as usize);
                if mistake == "early" && next == goal {
                    return log;
                }
                queue.extend((seen.insert(next.clone()) || mistake == "tree").then_some(next));
            }
        }
    }
    log
}

fn against(log: &str) -> Run {
    Sandbox::with_samples().pipe(log, "trace puzzles/sample2.txt -a bfs --against -")
}

fn printed(boards: &[Vec<u8>]) -> String {
    boards.iter().map(|board| format!("{board:?}\n")).collect()
}

#[test]
fn each_mistake_is_named_with_the_first_step_that_differs() {
    let cases = [
        ("UDLR", "", "at step 2.", "Cause: another move order, UDLR instead of LURD"),
        ("LURD", "tree", "at step 7.", "Cause: no duplicate check"),
        ("LURD", "wraps", "at step 6.", "Cause: a move that wraps around a row's end"),
        ("LURD", "early", "the log ends", "Cause: the goal tested early"),
        (
            "DULR",
            "early",
            "at step 2.",
            "Cause: the goal tested early, when it is queued (--goal-test push) and another move order, DULR",
        ),
    ];
    for (order, mistake, place, cause) in cases {
        against(&printed(&students_bfs(order, mistake))).exits(1).prints(place).prints(cause);
    }
    let mut shuffled = students_bfs("LURD", "");
    shuffled.swap(40, 90);
    against(&printed(&shuffled)).exits(1).prints("at step 41.").prints("No known variant");
    against(&printed(&shuffled[..30])).exits(1).prints("cut short");
    against("Solved in 8 moves").exits(2).warns("holds no 3x3 board");
}

#[test]
fn a_log_agrees_however_it_is_printed() {
    let boards = students_bfs("LURD", "");
    let word = |tiles: &[u8], gap: &str| tiles.iter().map(u8::to_string).collect::<Vec<_>>().join(gap);
    let grid = |board: &[u8], gap| board.chunks(3).map(|row| word(row, gap) + "\n").collect::<String>();
    type Form<'a> = &'a dyn Fn(usize, &[u8]) -> String;
    let forms: [Form; 11] = [
        &|_, board| word(board, "") + "\r\n",
        &|step, board| format!("{step} {} g={}\n", word(board, " "), step / 7),
        &|step, board| {
            format!("Step {step}: expanding {:?} (depth 3, frontier 12)\n", board.chunks(3).collect::<Vec<_>>())
        },
        &|step, board| format!("Expanding node {step}, g = 3, h = 4\n{}\n", grid(board, " ").replace('0', "_")),
        &|step, board| format!("#{step}\n{}---\n", grid(board, "")),
        &|_, board| grid(board, " ").replace('0', " ") + "\n",
        &|step, board| format!("{{\"step\": {step}, \"board\": {board:?}}}\n"),
        &|_, board| format!("Generating successors of {board:?}\nSuccessors:\n  123456780\n  123456708\n"),
        &|_, board| board.chunks(3).map(|row| format!("| {} |\n+---+\n", word(row, " | ").replace('0', " "))).collect(),
        &|_, board| board.chunks(3).map(|row| format!(" [{}.]\n", word(row, ". "))).collect(),
        &|_, board| format!("pop {}\n  child 123456780\n", word(board, ",")),
    ];
    for form in forms {
        let log: String = boards.iter().enumerate().map(|(step, board)| form(step + 1, board)).collect();
        against(&log).exits(0).prints("the same 304 boards");
        against(&format!("Start: 134806752\nGoal: 123804765\n{log}Found 123804765\nCost: 8\n")).exits(0);
    }
}

#[test]
fn our_own_trace_of_each_search_agrees_with_it() {
    let sandbox = Sandbox::with_samples();
    for search in
        ["bfs --mark lazy", "dfs --depth-limit 9", "ids", "ucs", "greedy", "astar --weight 1.5 --goal-test push"]
    {
        let records = sandbox.run(&format!("trace puzzles/sample2.txt -a {search} --print json")).exits(0);
        let expanded = sandbox.run(&format!("puzzles/sample2.txt -a {search} --stats --print json")).column("expanded");
        assert_eq!(records.column("step").last(), expanded.first(), "{search}");
        let text = sandbox.run(&format!("trace puzzles/sample2.txt -a {search} --print csv")).stdout;
        for log in [records.column("board").join("\n"), records.stdout, text] {
            sandbox.pipe(&log, &format!("trace puzzles/sample2.txt -a {search} --against -")).exits(0);
        }
    }
}

#[test]
fn a_trace_stops_at_its_limit_however_large_the_search() {
    let sandbox = Sandbox::new(&[("hard.txt", HARD_4X4)]);
    assert!(sandbox.run("trace hard.txt -a bfs").exits(0).prints("--full").stdout.lines().count() < 50);
    assert_eq!(sandbox.run("trace hard.txt -a astar --print json --limit 3").exits(0).column("step"), ["1", "2", "3"]);
    sandbox.run("trace hard.txt").exits(2).warns("keeps no one frontier");
}

#[test]
fn the_tree_numbers_the_expansions_and_marks_the_path() {
    let sandbox = Sandbox::with_samples();
    sandbox.run("trace puzzles/sample1.txt --svg tree.svg").exits(2).warns("pick one algorithm");
    sandbox.run("trace puzzles/sample1.txt -a bfs --svg tree.svg").exits(0);
    let svg = sandbox.read("tree.svg");
    assert_eq!([svg.matches("class=\"number\"").count(), svg.matches("<g class=\"path\"").count()], [30, 5]);
    assert!(svg_elements(&svg, "title") > 50);
}

#[test]
fn another_rule_for_ties_is_not_taken_for_a_mistake() {
    let sandbox = Sandbox::new(&[("a.txt", "413825706")]);
    let trace = "trace a.txt -a astar --heuristic manhattan";
    let mut log = sandbox.run(&format!("{trace} --ties first --print json")).column("board");
    let run = sandbox
        .pipe(&log.join("\n"), &format!("{trace} --against -"))
        .exits(1)
        .prints("Cause: ties going to the first");
    assert!(!run.stdout.contains("goal tested"), "{}", run.stdout);
    let last = sandbox.run(&format!("{trace} --ties last --print json")).column("board");
    let place = log.iter().zip(&last).position(|(a, b)| a != b).unwrap();
    log[place] = last[place].clone();
    sandbox.pipe(&log.join("\n"), &format!("{trace} --ties first --against -")).exits(1).prints("the same priority");
}
