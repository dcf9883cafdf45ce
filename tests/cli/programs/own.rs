use std::collections::HashSet;

use super::{SOLVER, is_running, unique_seconds};
use crate::sandbox::*;

const OURS: &str = env!("CARGO_BIN_EXE_tilesolve");

fn verdicts(run: &Run) -> Vec<String> {
    run.column("verdict").into_iter().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

#[test]
fn a_right_program_passes_however_it_takes_the_board() {
    let sandbox = Sandbox::new(&[]);
    let commands = [
        format!("-- '{OURS}' {{puzzle}} --print text"),
        format!("-- '{OURS}' -"),
        format!(
            "-- sh -c 'echo \"$1\" | \"$0\" - -a $2 | tail -n +14 > \"$3\"; echo noise' '{OURS}' {{board}} {{algorithm}} {{output}}"
        ),
    ];
    for command in commands {
        assert_eq!(
            sandbox.run(&format!("test --count 5 --print json {command}")).exits(0).column("verdict"),
            ["correct"; 15]
        );
    }
    assert_eq!(sandbox.list(""), Vec::<String>::new());
}

#[test]
fn the_boards_are_the_configured_ones_and_then_seeded_ones_of_each_kind() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("puzzles/none.txt", UNSOLVABLE);
    let run =
        |flags: &str| sandbox.run(&format!("test -a dijkstra --print json {flags} -- '{OURS}' - -a dijkstra")).exits(0);
    let first = run("").warns("--unsolvable");
    let (names, starts) = (first.column("puzzle"), first.column("start"));
    assert_eq!(names[..3], ["sample1.txt", "sample2.txt", "01-solved"]);
    assert_eq!((names.len(), names[21].as_str()), (22, "20-deepest"));
    let blank = |start: &String| start.replace(['[', ']', ','], "").find('0');
    assert_eq!(starts[3..12].iter().map(blank).collect::<HashSet<_>>().len(), 9);
    assert_eq!(sandbox.pipe(&starts[21], "- -a bfs --print json").column("length"), ["30"]);
    let longer = &starts[names.iter().position(|name| name.ends_with("cheapest-is-longer")).unwrap()];
    let lengths = sandbox.pipe(longer, "- -a bfs,dijkstra --print json").column("length");
    assert_ne!(lengths[0], lengths[1]);
    assert!(run("").column("start") == starts && run("--seed 2").column("start") != starts);
    assert_eq!(run("--unsolvable --count 2").records().len(), 3 + 2 + 2);
    assert_eq!(run("--size 2x4 --count 30").records().len(), 32);
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    let sandbox = Sandbox::new(&[]);
    let run = |script: &str| {
        sandbox.run(&format!("test -a bfs --count 1 --time-limit 0.5 --print json -- sh -c '{script}'")).exits(1)
    };
    assert_eq!(verdicts(&run("sleep 5")), ["timed-out"]);
    assert_eq!(
        verdicts(&run("echo first >&2; printf \"last \\033[2J\" >&2; exit 3").prints("code 3").prints("first | last")),
        ["crashed"]
    );
    assert_eq!(verdicts(&run("kill -SEGV $$").prints("segmentation fault")), ["crashed"]);
    assert_eq!(verdicts(&run("head -c 40000000 /dev/zero").prints("more than 32 MiB")), ["crashed"]);
    assert_eq!(verdicts(&run("true")), ["unreadable"]);
    sandbox.run("test -- ./no-such-program").exits(2).warns("cannot be started");
    sandbox.run("test --gradescope results.json -- 'python3 solver.py'").exits(2).warns("without quotes");
    assert!(sandbox.read("results.json").contains("cannot be started"));
}

#[test]
fn arguments_never_meet_a_shell() {
    let sandbox = Sandbox::new(&[]);
    sandbox
        .run("test -a bfs --count 1 -- echo '$(touch made); *' {board}")
        .exits(1)
        .prints("$(touch made); * 1 2 3 8 0 4 7 6 5");
    assert!(!sandbox.path("made").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn nothing_that_the_program_started_outlives_it() {
    let seconds = unique_seconds(1);
    for ending in ["echo 0", "wait"] {
        let script = format!("sleep {seconds} & (setsid sleep {seconds} &); sleep 0.1; {ending}");
        Sandbox::new(&[]).run(&format!("test -a bfs --count 2 --time-limit 0.4 -- sh -c '{script}'")).exits(1);
        assert!(!is_running(&seconds));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_that_ends_the_run_ends_the_program_too() {
    use std::os::unix::process::ExitStatusExt;
    let seconds = unique_seconds(3);
    for (signal, status) in [("-INT", (Some(130), None)), ("-TERM", (None, Some(15)))] {
        let sandbox = Sandbox::new(&[]);
        let script = format!("sleep {seconds} & (setsid sleep {seconds} &); touch begun; wait");
        let mut run = sandbox.command(&format!("test -a bfs --count 1 -- sh -c '{script}'")).spawn().unwrap();
        wait_until(&mut run, || sandbox.path("begun").exists());
        let ended = end_by(signal, &mut run);
        assert_eq!((ended.code(), ended.signal()), status);
        assert!(!is_running(&seconds), "after kill {signal}");
    }
}

#[test]
fn a_failure_shrinks_to_a_board_that_its_command_repeats() {
    let sandbox = Sandbox::new(&[]);
    let script = format!("\"$0\" - -a bfs | sed s/UL/LU/' '{OURS}");
    let run = sandbox.run(&format!("test -a bfs --junit r.xml --gradescope r.json -- sh -c '{script}'")).exits(1);
    let run = run.prints("a smallest board that fails").prints("cost 2, 2 moves: UL").prints("Moves (2): LU");
    assert!(junit_cases(&sandbox.read("r.xml")).iter().any(|(_, result)| result == "failure"));
    assert!(sandbox.read("r.json").contains("a smallest board that fails"));
    let repeat = run.stdout.lines().find(|line| line.contains(" --board ")).unwrap();
    sandbox
        .run(&repeat[repeat.find(" test ").unwrap()..])
        .exits(1)
        .prints("Moves (2): LU")
        .prints("0 passed, 1 failed");
}

#[test]
#[ignore = "needs Python"]
fn each_known_mistake_is_named() {
    let sandbox = Sandbox::new(&[("solver.py", SOLVER)]);
    let run = |mistake: &str, count: usize| {
        sandbox.run(&format!("test -a dijkstra --count {count} -- python3 solver.py {{puzzle}} {mistake}"))
    };
    run("", 20).exits(0).prints("20 passed");
    let mistakes = [
        ("moves", "moves counted instead of tiles"),
        ("bfs", "BFS in place of Dijkstra"),
        ("early", "the goal tested when queued"),
        ("marks", "boards marked as seen when queued"),
        ("wraps", "a move that wraps around a row"),
        ("reversed", "a reversed path"),
    ];
    for (mistake, name) in mistakes {
        run(mistake, 20).exits(1).prints(&format!("fit one mistake: {name}"));
    }
    run("goal", 2).exits(1).prints("fit one mistake: another goal").prints("`blank-last`");
    let run = sandbox.run("test -a dijkstra --count 4 -- sh -c 'echo Cost: 7'").exits(1);
    assert!(!run.stdout.contains("one mistake"), "{}", run.stdout);
}

#[test]
fn a_failure_shows_its_reason_apart_and_its_record_has_the_detail_too() {
    let sandbox = Sandbox::new(&[]);
    let run = |flags: &str, script: &str| {
        sandbox.run(&format!("test -a bfs --board 134802765 {flags} -- sh -c '{script}'")).exits(1)
    };
    let crash = "echo oops >&2; exit 3";
    run("", crash).prints("standard error:\n    oops\n").prints("\n  The program exited with code 3.\n");
    let message = run("--print json --hide-expected", crash).column("message");
    assert_eq!(message, ["The program exited with code 3. Standard error ends: `oops`."]);
    run("", "echo R").prints("which is not the goal.\n");
}
