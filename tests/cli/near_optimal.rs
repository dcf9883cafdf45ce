use crate::sandbox::*;

#[test]
fn quick_is_optimal_only_when_it_meets_its_bound() {
    let sandbox = Sandbox::new(&[("hard.txt", HARD_4X4), ("easy.txt", SAMPLE_1)]);
    let records = sandbox.run("hard.txt easy.txt -a quick --print json").exits(0).records();
    let [hard, easy] = ["hard.txt", "easy.txt"].map(|file| records.iter().find(|it| it["file"] == file).unwrap());
    assert!(hard["optimal"] == false && hard["lower_bound"].as_u64() < Some(46) && hard["cost"].as_u64() < Some(52));
    assert!(easy["optimal"] == true && easy["lower_bound"] == 4 && easy["cost"] == 4, "{easy}");
}

#[test]
fn a_stopped_search_gives_a_lower_bound_and_the_best_path_known() {
    let sandbox = Sandbox::new(&[("hard.txt", HARD_4X4)]);
    let run = sandbox.run("hard.txt -a astar --heuristic manhattan --memory-limit 1MiB --print json");
    let stopped = &run.exits(3).warns("-a quick").records()[0];
    let (bound, cost) = (stopped["lower_bound"].as_u64().unwrap(), stopped["best_cost"].as_u64().unwrap());
    assert!((30..=46).contains(&bound) && cost >= 46 && stopped.get("moves").is_none(), "{stopped}");
    sandbox.write("answer.txt", format!("cost = {cost}\n{}\n", stopped["best_moves"].as_str().unwrap()));
    sandbox.run("verify hard.txt answer.txt -a dfs").exits(0);
}

#[test]
fn a_time_limit_ends_quick_with_the_best_path_so_far() {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("generate --size 6x6 --count 1 --seed 1 -o puzzles").exits(0);
    let run = sandbox.run("-a quick --effort 100000 --time-limit 3 --print json").exits(0).warns("best path so far");
    assert_eq!(run.column("status"), ["solved"]);
}

#[test]
fn a_golden_with_any_path_is_compared_by_meaning() {
    // Two paths of six moves go round this board, one each way.
    let sandbox = Sandbox::new(&[
        ("puzzles/a.txt", "0 3\n2 1"),
        ("config.toml", "algorithms = [{ name = 'idastar', path = 'any' }]"),
    ]);
    sandbox.run("check --bless").exits(0);
    let golden = sandbox.read("expected/a.txt");
    let [own, other] = if golden.contains("RDLURD") { ["RDLURD", "DRULDR"] } else { ["DRULDR", "RDLURD"] };
    assert!(golden.contains(own) && golden.contains("path any"), "{golden}");
    for (moves, code) in [(other, 0), ("RDLURL", 1)] {
        sandbox.write("expected/a.txt", golden.replace(own, moves));
        sandbox.run("check").exits(code);
    }
}
