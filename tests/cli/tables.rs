use crate::sandbox::*;

#[test]
fn an_easy_board_builds_nothing() {
    let sandbox = Sandbox::new(&[]);
    sandbox.pipe("1 2 3 4 / 6 7 8 0 / 5 10 11 12 / 9 13 14 15", "-").exits(0).prints("cost = 8");
    assert!(sandbox.list("").is_empty());
}

#[test]
fn tables_are_built_used_listed_and_cleared() {
    let sandbox = Sandbox::new(&[(".cache/mine.txt", "keep"), ("hard.txt", HARD_4X4)]);
    let builders = [(); 2].map(|()| sandbox.command("tables build --size 4x4 --table-limit 2MiB").spawn().unwrap());
    for builder in builders {
        assert!(builder.wait_with_output().unwrap().status.success());
    }
    sandbox.run("tables list").exits(0).prints("4x4-unit-5-tiles");
    assert_eq!(sandbox.run("hard.txt --heuristic patterns --table-limit 2MiB").exits(0).prints("cost 46").stderr, "");
    sandbox.run("tables clear").exits(0);
    assert_eq!(sandbox.list(".cache"), ["mine.txt"]);
    sandbox.run("tables build --size 6x6").exits(2).warns("25 cells");
    sandbox.run("tables build --size 4x4 --table-limit 1KiB").exits(2).warns("--table-limit");
}

#[test]
fn without_a_usable_cache_the_tables_stay_in_memory() {
    let sandbox = Sandbox::new(&[(".cache", "a file, not a folder"), ("hard.txt", HARD_4X4)]);
    sandbox.run("hard.txt --heuristic patterns").exits(0).prints("cost 46").warns("stay in memory");
}
