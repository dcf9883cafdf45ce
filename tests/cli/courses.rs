//! The figures that courses have published, under the configs that the manual gives for them, and variants in every job.

use serde_json::{Value, json};

use crate::sandbox::*;

/// The records of one start under a config of `docs/searches.md`.
fn course(name: &str, start: &str, methods: &str) -> Vec<Value> {
    let page = include_str!("../../docs/searches.md").replace('\r', "");
    let config = page.split(&format!("file={name}.toml\n")).nth(1).unwrap().split("```").next().unwrap();
    let sandbox = Sandbox::new(&[("config.toml", config)]);
    sandbox.pipe(start, &format!("- -a {methods} --stats --print json")).exits(0).records()
}

#[track_caller]
fn assert_has(record: &Value, figures: Value) {
    for (field, figure) in figures.as_object().unwrap() {
        assert_eq!(&record[field], figure, "{field} of {}", record["algorithm"]);
    }
}

#[test]
fn columbias_figures_are_reproduced() {
    let near = course("columbia", "125340678", "bfs,dfs");
    assert_has(&near[0], json!({ "moves": "ULL", "expanded": 10, "max_depth": 4 }));
    assert_has(&near[1], json!({ "moves": "ULL", "expanded": 181_437, "max_depth": 66_125 }));
    let far = course("columbia", "618402735", "bfs,dfs,astar");
    assert_has(&far[0], json!({ "length": 20, "expanded": 54_094, "max_depth": 21, "optimal": true }));
    assert_has(&far[1], json!({ "length": 46_142, "expanded": 51_015, "max_depth": 46_142 }));
    assert_has(&far[2], json!({ "length": 20, "expanded": 696, "optimal": false }));
    assert_has(&course("columbia", "864213570", "dfs")[0], json!({ "length": 9612, "expanded": 9869 }));
}

#[test]
fn arlingtons_figures_are_reproduced() {
    let figures = json!({ "cost": 63, "length": 12, "popped": 97, "expanded": 64, "generated": 172, "peak_frontier": 77, "optimal": true });
    assert_has(&course("arlington", "236107485", "a*")[0], figures);
}

#[test]
fn penns_paths_are_reproduced() {
    assert_has(&course("penn", "412053786", "iddfs")[0], json!({ "moves": "URRDD", "optimal": true }));
    assert_has(&course("penn", "123408765", "ids")[0], json!({ "moves": "DRULDR" }));
}

#[test]
fn lodzs_413_boards_are_all_found() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("generate --size 4x4 --depth 1-7 --count 414").exits(2).warns("there are only 413 such boards");
    sandbox.run("generate --size 4x4 --depth 1-7 --count 413").exits(0);
    let run = sandbox.run("-a bfs --print json").exits(0);
    assert_eq!(run.column("start").iter().collect::<std::collections::HashSet<_>>().len(), 413);
    assert!(run.column("length").iter().all(|length| (1..=7).contains(&length.parse().unwrap())));
}

const VARIANTS: &str = r#"algorithms = [
  { name = "bfs", cost = "tile" }, { name = "bfs", order = "DRUL", label = "Part 2 (left, up)" },
  "dfs", { name = "dfs", mark = "pop", depth_limit = 16 }, "ids", { name = "greedy", heuristic = "hamming" },
  "astar", { name = "astar", weight = 2.5 }, { name = "ucs", ties = "last" },
]"#;

fn variants() -> Sandbox {
    Sandbox::new(&[("config.toml", VARIANTS), ("puzzles/a.txt", "413825706"), ("puzzles/b.txt", SAMPLE_2)])
}

#[test]
fn variants_never_look_alike() {
    let sandbox = variants();
    let run = sandbox.run("puzzles/a.txt --print json").exits(0);
    let labels =
        "BFS|Part 2 (left, up)|DFS (push, no limit)|DFS (pop, limit 16)|null|null|A* (weight 1)|A* (weight 2.5)|null";
    assert_eq!(run.column("label").join("|"), labels);
    assert_eq!(run.column("optimal").join(" "), "false true false false true false true false true");
    assert_eq!(csv_records(&sandbox.run("--print csv").stdout)[7]["label"], "A* (weight 2.5)");
    let summary = sandbox.run("--stats").exits(0).prints("DFS (unit cost, mark pop, depth limit 16)").stdout;
    assert!(
        summary.lines().last().unwrap().starts_with("Dijkstra (tile cost)   ") && summary.contains("2 of 2"),
        "{summary}"
    );
}

#[test]
fn a_depth_limit_that_is_too_low_is_the_only_thing_to_change() {
    let config = r#"algorithms = [{ name = "dfs", mark = "none", depth_limit = 3 }]"#;
    let sandbox = Sandbox::new(&[("config.toml", config), ("puzzles/a.txt", "134802765")]);
    assert_eq!(
        sandbox.run("--print json").exits(3).column("message"),
        ["Stopped at the depth limit; any path costs at least 4. Try a higher depth_limit."]
    );
}

#[test]
fn variants_work_in_goldens_grading_and_the_report() {
    let sandbox = variants();
    for command in [
        "check --bless",
        "check",
        "check -a bfs",
        "check --compare meaning --strict",
        "solve -o class/s1",
        "report",
        "show puzzles/a.txt",
    ] {
        sandbox.run(command).exits(0);
    }
    let golden = sandbox.read("expected/a.txt");
    sandbox.run("check --bless -a bfs,astar").exits(0);
    assert_eq!(sandbox.read("expected/a.txt"), golden);
    assert_eq!(sandbox.run("grade class --strict --print json").exits(0).column("verdict"), ["correct"; 18]);
    // Sections are known by their headings, in any order.
    let mut sections: Vec<&str> = golden.split("\n\n").skip(3).collect();
    sections.reverse();
    sandbox.pipe(&sections.join("\n\n"), "verify puzzles/a.txt - --strict").exits(0);
}

#[test]
fn a_priced_bfs_must_still_find_the_fewest_moves() {
    let sandbox = Sandbox::new(&[
        ("config.toml", "cost = 'unit'\nalgorithms = [{ name = 'bfs', cost = 'tile' }]"),
        ("a.txt", "413825706"),
    ]);
    let verdict = |answer| sandbox.pipe(answer, "verify a.txt - --print json").column("verdict").concat();
    assert_eq!(sandbox.run("a.txt --cost unit --print json").column("cost"), ["56"]);
    assert_eq!(
        ["Cost: 56\nLUURDLDRRUL", "Cost: 54\nRUULLDRURDLLURD", "Cost: 11\nLUURDLDRRUL"].map(verdict),
        ["correct", "not-cheapest", "wrong-cost"]
    );
}

#[test]
fn a_released_golden_of_two_variants_still_passes() {
    let sandbox = Sandbox::new(&[
        ("config.toml", "algorithms = ['dfs', { name = 'dfs', mark = 'pop' }]"),
        ("puzzles/a.txt", SAMPLE_1),
    ]);
    sandbox.run("check --bless").exits(0);
    let golden = sandbox.read("expected/a.txt");
    assert!(golden.contains("DFS (unit cost, mark push)\n") && golden.contains("DFS (unit cost, mark pop)\n"));
    sandbox.write("expected/a.txt", golden.replace(", mark push", "").replace(", mark pop", ""));
    sandbox.run("check").exits(0);
    sandbox.run("check --compare meaning --strict").exits(0);
}

#[test]
fn a_setting_that_makes_no_sense_is_refused() {
    let faults = [
        ("{ name = 'dfs', ties = 'last' }", "dfs takes no `ties`, which is for bfs, dijkstra, astar and greedy"),
        ("{ name = 'astar', weight = -1 }", "is not a weight"),
        ("{ name = 'bfs', label = \"a\\nb\" }", "cannot be a label"),
        ("{ name = 'bfs', label = 'X' }, { name = 'dfs', label = 'X' }", "would stand for two algorithms"),
    ];
    for (entries, message) in faults {
        Sandbox::new(&[("config.toml", &format!("algorithms = [{entries}]"))]).run("").exits(2).warns(message);
    }
}
