use crate::sandbox::*;

const FINDINGS: [&str; 5] =
    ["DFS goes the long way", "need not be a shortest", "A heuristic saves", "cannot be solved", "Not every search"];

fn findings(sandbox: &Sandbox) -> [bool; 5] {
    let page = sandbox.read("report/report.html");
    FINDINGS.map(|headline| page.contains(headline))
}

#[test]
fn the_measurements_are_those_of_real_searches() {
    let sandbox = Sandbox::with_samples();
    sandbox.run("report").exits(0);
    assert!(sandbox.read("report/results.csv").contains("puzzles/sample1.txt,3x3,4,BFS,unit,solved,4,4,tile,11,30,"));
    assert!(sandbox.read("report/report.html").contains("11 for sample1.txt and 30 for sample2.txt"));
    assert!(sandbox.read("report/report.html").contains("displaced tiles, that would be 17 and 53."));
    assert_eq!(sandbox.read("report/slides.html").matches("<aside>").count(), 11);
    for chart in ["work", "length", "cost"] {
        assert!(svg_elements(&sandbox.read(&format!("report/{chart}.svg")), "text") > 3);
    }
}

#[test]
fn a_finding_appears_only_when_the_data_shows_it() {
    let sandbox = Sandbox::with_samples();
    sandbox.run("report -a bfs,dijkstra").exits(0);
    assert_eq!(findings(&sandbox), [false; 5]);
    sandbox.write("puzzles/more.txt", format!("413825706\n724506831\n{HARD_4X4}"));
    sandbox.run("report -a bfs,dfs,dijkstra,astar --memory-limit 8MiB").exits(3);
    assert_eq!(findings(&sandbox), [true; 5]);
    assert!(sandbox.read("report/results.csv").contains("4x4,46,BFS,unit,limit,"));
}

#[test]
fn the_conclusions_hold_when_the_medians_tie() {
    let sandbox = Sandbox::new(&[("puzzles/a.txt", "134802765\n134802765\n413825706")]);
    sandbox.run("report -a bfs,dijkstra").exits(0);
    let page = sandbox.read("report/report.html");
    assert!(
        page.contains("Summed over the puzzles, BFS made the fewest moves") && page.contains("Dijkstra paid the least"),
        "{page}"
    );
}

#[test]
fn without_a_browser_the_pages_are_still_written() {
    let sandbox = Sandbox::new(&[("puzzles/a.txt", UNSOLVABLE)]);
    sandbox.run("report --pdf --browser no-such-browser").exits(2).warns("install Chrome, Chromium or Edge");
    assert_eq!(findings(&sandbox), [false, false, false, true, false]);
}

#[test]
fn the_path_of_the_browser_is_relative_to_the_config() {
    let sandbox = Sandbox::new(&[("course/puzzles/a.txt", SAMPLE_1), ("course/c.toml", "report.browser = 'bin/br'")]);
    sandbox.run("report --config course/c.toml --pdf").exits(2).warns("course/bin/br");
}
