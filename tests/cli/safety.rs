//! Nothing is lost, nothing hangs, and users' text stays text.

use crate::sandbox::*;

#[test]
fn an_output_that_would_destroy_something_is_refused_before_any_work() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("puzzles/more/sample1.txt", SAMPLE_2);
    sandbox.run("-o puzzles").exits(2).warns("would be overwritten");
    sandbox.run("-o puzzles/more").exits(2).warns("would be overwritten");
    sandbox.run("-o ./absent/../expected").exits(2).warns("among the goldens");
    sandbox.run("check --bless --expected puzzles").exits(2).warns("would be overwritten");
    sandbox.write("puzzles/SAMPLE1", SAMPLE_2);
    sandbox.run("").exits(2).warns("would share the solution file");
    assert_eq!(sandbox.list(""), ["puzzles"]);
    assert_eq!(sandbox.read("puzzles/more/sample1.txt"), SAMPLE_2);
}

#[test]
fn results_and_clutter_are_not_read_as_puzzles() {
    let sandbox = Sandbox::new(&[("config.toml", "puzzles = '.'"), ("a.txt", SAMPLE_1)]);
    for clutter in [".DS_Store", "a.txt~", "#a.txt#", "a.bak", "__MACOSX/a.txt", ".git/HEAD", "README.md"] {
        sandbox.write(clutter, "not a board");
    }
    for command in ["solve", "check --bless", "solve", "check"] {
        sandbox.run(command).exits(0);
    }
    assert_eq!(sandbox.list("solutions"), ["a.txt"]);
}

#[test]
fn a_huge_file_is_refused_and_a_failed_write_spares_the_rest() {
    let sandbox = Sandbox::with_samples();
    std::fs::File::create(sandbox.path("puzzles/huge.txt")).unwrap().set_len((64 << 20) + 1).unwrap();
    sandbox.write("solutions/sample1.txt/in the way", "");
    sandbox.run("").exits(2).warns("64 MiB").warns("cannot write solutions/sample1.txt");
    assert_eq!(sandbox.list("solutions"), ["huge.txt", "sample1.txt", "sample2.txt"]);
}

#[test]
fn a_closed_pipe_is_quiet_and_does_not_hide_a_failure() {
    let sandbox = Sandbox::with_samples();
    for (command, code) in [("--print json", 0), ("check", 1), ("solve", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Run::of(sandbox.command(command).stdout(writer), "").exits(code).stderr, "");
    }
    assert_eq!(sandbox.list("solutions").len(), 2);
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    #[test]
    fn loops_and_pipes_do_not_hang() {
        let sandbox = Sandbox::with_samples();
        symlink(".", sandbox.path("puzzles/loop")).unwrap();
        assert!(Command::new("mkfifo").arg(sandbox.path("puzzles/pipe")).status().unwrap().success());
        sandbox.run("").exits(0).prints("2 solved").warns("not a regular file");
        sandbox.run("puzzles/**/*.txt").exits(0).prints("2 solved");
        sandbox.run("puzzles/pipe").exits(2);
    }

    #[test]
    fn names_and_contents_cannot_reach_the_terminal_or_a_spreadsheet() {
        let sandbox = Sandbox::new(&[
            ("=1+1", SAMPLE_1),
            ("puzzles/\x1b[2J\u{9b}.txt", SAMPLE_1),
            ("puzzles/b", "1 2\n3 0\x1b]0;x\x07"),
        ]);
        for command in ["", "check", "--print text", "--print json", "--print csv", "--dry-run"] {
            let run = sandbox.run(command);
            assert!(!(run.stdout + &run.stderr).contains(|c: char| c.is_control() && c != '\n'), "{command}");
        }
        sandbox.run("=1+1 --print csv").prints("\n'=1+1,");
    }

    #[test]
    fn an_interrupt_leaves_the_old_solution_and_no_litter() {
        let sandbox = Sandbox::new(&[("puzzles/a.txt", &format!("134802765\n{HARD_4X4}")), ("solutions/a.txt", "old")]);
        let mut child = sandbox.command("-a idastar --heuristic none").spawn().unwrap();
        while sandbox.list("solutions").len() < 2 {
            assert!(child.try_wait().unwrap().is_none());
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!((sandbox.list("solutions").len(), sandbox.read("solutions/a.txt").as_str()), (1, "old"));
    }
}

#[test]
fn a_file_of_the_same_name_elsewhere_costs_no_golden_and_no_puzzle() {
    let sandbox = Sandbox::with_samples();
    sandbox.run("check --bless").exits(0);
    sandbox.write("mine/sample2.txt", SAMPLE_1);
    sandbox.run("check mine/sample2.txt --bless").exits(2).warns("would share");
    sandbox.run("check puzzles/sample2.txt --bless").exits(0).prints("1 unchanged");
    sandbox.run("-o mine").exits(2).warns("is a puzzle file");
    assert_eq!(sandbox.read("mine/sample2.txt"), SAMPLE_1);
}

#[test]
fn a_report_file_never_replaces_a_puzzle() {
    let sandbox = Sandbox::with_samples();
    sandbox.run("show puzzles/sample1.txt --svg puzzles/sample2.txt").exits(2);
    sandbox.run("check puzzles/sample1.txt --junit puzzles/sample2.txt").exits(2);
    assert_eq!(sandbox.read("puzzles/sample2.txt"), SAMPLE_2);
}

#[test]
fn blessing_removes_and_replaces_only_what_is_surely_its_own() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("config.toml", "expected = 'all/goldens'\noutput = 'all/out'");
    for args in
        ["solve", "solve -o handed-in", "check --bless", "check --bless --expected all", "check --bless --expected ."]
    {
        sandbox.run(args).exits(0);
    }
    assert_eq!(["all/goldens", "all/out", "handed-in"].map(|folder| sandbox.list(folder).len()), [2; 3]);
    sandbox.write("all/goldens/sample1.txt", "Dijkstra: 11");
    sandbox.run("check --bless -a bfs").exits(2).warns("without -a");
    assert_eq!(sandbox.read("all/goldens/sample1.txt"), "Dijkstra: 11");
}

#[cfg(unix)]
#[test]
fn the_goldens_of_an_unreachable_folder_are_kept() {
    let sandbox = Sandbox::new(&[("puzzles/a.txt", SAMPLE_1), ("drive/b.txt", SAMPLE_2)]);
    sandbox.write("config.toml", "puzzles = 'puzzles/**/*.txt'");
    std::os::unix::fs::symlink(sandbox.path("drive"), sandbox.path("puzzles/week2")).unwrap();
    sandbox.run("check --bless").exits(0);
    std::fs::rename(sandbox.path("drive"), sandbox.path("unplugged")).unwrap();
    sandbox.run("check --bless").exits(2).warns("week2: cannot be read");
    assert_eq!(sandbox.list("expected/week2"), ["b.txt"]);
}
