use std::collections::BTreeMap;

use crate::sandbox::*;

const FINDINGS: [&str; 6] = [
    "cost rule and its examples disagree",
    "has no solution",
    "A detail of DFS",
    "longer than a shortest",
    "An estimate saves",
    "Not every search",
];

fn findings(sandbox: &Sandbox) -> [bool; 6] {
    let slides = sandbox.read("report/slides.md");
    FINDINGS.map(|headline| slides.contains(headline))
}

fn fresh_report() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    sandbox.run("init").exits(0);
    sandbox.run("report").exits(0);
    sandbox
}

/// The number that follows these words, as the report writes numbers.
#[track_caller]
fn number_after(text: &str, words: &str) -> f64 {
    let rest = text.split_once(words).unwrap_or_else(|| panic!("no {words:?} in {text}")).1;
    rest.split_whitespace().next().unwrap().trim_end_matches(['.', ',']).replace(',', "").parse().unwrap()
}

#[test]
fn the_assignments_surprises_are_found_and_measured() {
    let sandbox = fresh_report();
    assert_eq!(findings(&sandbox), [true, true, true, true, false, false]);
    let table = sandbox.read("report/results.csv");
    assert!(table.contains("puzzles/sample1.txt,3x3,4,BFS,unit,solved,4,4,tile,11,30,"));
    assert!(table.contains(",11,11,17,974\n") && table.contains(",30,30,53,\n"), "{table}");
    for page in ["report.html", "report.md"].map(|name| sandbox.read(&format!("report/{name}"))) {
        let claims = [
            "For Dijkstra, a move costs the number on its tile.",
            "give a least cost of 11 and 30,",
            "which gives 17 and 53.",
            "format example has no solution",
            "DFS takes 28 if it marks boards as seen when it queues them, and 974",
            concat!("Produced by tilesolve ", env!("CARGO_PKG_VERSION")),
        ];
        claims.iter().for_each(|claim| assert!(page.contains(claim), "no {claim:?} in {page}"));
    }
    for chart in ["work", "length", "cost"] {
        assert!(svg_elements(&sandbox.read(&format!("report/{chart}.svg")), "text") > 10);
    }
}

#[test]
fn the_text_agrees_with_the_results() {
    let sandbox = fresh_report();
    let (text, records) = (sandbox.read("report/report.md"), csv_records(&sandbox.read("report/results.csv")));
    let solved: Vec<_> = records.iter().filter(|record| record["status"] == "solved").collect();
    let measures = [
        ("path length", "length", 1.0),
        ("cost", "common_cost", 1.0),
        ("number of boards expanded", "expanded", 1.0),
        ("peak frontier", "peak_frontier", 1.0),
        ("time", "median_seconds", 1e3),
    ];
    let is_near = |said: f64, mean: f64| (said - mean).abs() <= (0.005 * mean).clamp(1e-4, 0.5);
    for (place, (subject, column, scale)) in measures.into_iter().enumerate() {
        let mut means = BTreeMap::<&str, f64>::new();
        for record in &solved {
            let share = record[column].parse::<f64>().unwrap() * scale / (solved.len() / 3) as f64;
            *means.entry(&record["algorithm"]).or_default() += share;
        }
        for (algorithm, &mean) in &means {
            let row = text.lines().find(|line| line.starts_with(&format!("| {algorithm} |"))).unwrap();
            assert!(is_near(number_after(row.split('|').nth(3 + place).unwrap(), " "), mean), "{column} in {row}");
        }
        let mut ranked: Vec<_> = means.into_iter().collect();
        ranked.sort_by(|one, other| one.1.total_cmp(&other.1));
        let opening = format!("The mean {subject} ran from");
        let sentence = text[text.find(&opening).unwrap()..].split(". ").next().unwrap();
        let (low, high) = sentence.split_once(" to ").unwrap();
        assert!(is_near(number_after(low, &opening), ranked[0].1) && low.contains(ranked[0].0), "{sentence}");
        assert!(is_near(number_after(high, ""), ranked[2].1) && high.contains(ranked[2].0), "{sentence}");
    }
    for record in solved {
        let name = record["puzzle"].trim_start_matches("puzzles/");
        let row = text.lines().find(|line| line.starts_with(&format!("| {name} |"))).unwrap().replace(',', "");
        assert!(row.contains(&format!("| {} ({}) |", record["common_cost"], record["length"])), "{row}");
    }
}

#[test]
fn a_finding_appears_only_when_the_data_shows_it() {
    let sandbox = Sandbox::new(&[("puzzles/a.txt", "123840765")]);
    sandbox.run("report").exits(0);
    assert_eq!(findings(&sandbox), [false; 6]);
    sandbox.write("puzzles/more.txt", format!("134802765\n413825706\n724506831\n{HARD_4X4}"));
    sandbox.run("report -a bfs,dfs,dijkstra,astar --memory-limit 8MiB").exits(3);
    assert_eq!(findings(&sandbox), [true; 6]);
    assert!(sandbox.read("report/results.csv").contains("4x4,46,BFS,unit,limit,"));
    assert!((1300..=2000).contains(&spoken_words(&sandbox)), "{}", spoken_words(&sandbox));
}

fn spoken_words(sandbox: &Sandbox) -> usize {
    let slides = sandbox.read("report/slides.html");
    slides.split("<aside>").skip(1).map(|notes| notes.split("</aside>").next().unwrap().split(' ').count()).sum()
}

#[test]
fn the_least_of_reports_still_has_a_talk_of_ten_minutes() {
    let sandbox = Sandbox::with_samples();
    sandbox.run("report -a bfs").exits(0);
    assert!(spoken_words(&sandbox) >= 1300, "{}", spoken_words(&sandbox));
}

#[test]
fn an_edited_file_is_never_overwritten() {
    let sandbox = Sandbox::with_samples();
    sandbox.write("report/slides.md", "mine from the start");
    sandbox.run("report -a bfs").exits(0).warns("slides.new.md");
    let edited = ["report.md", "report.html", "results.csv", "work.svg", "slides.new.md"].map(|name| {
        let path = format!("report/{name}");
        sandbox.write(&path, sandbox.read(&path) + "mine");
        (sandbox.read(&path), path)
    });
    sandbox.run("report -a dijkstra --force").exits(0).warns("report.md may hold your edits");
    assert!(edited.iter().all(|(text, path)| sandbox.read(path) == *text));
    assert_eq!(sandbox.read("report/slides.md"), "mine from the start");
    for fresh in ["report.new.md", "report.new.html", "slides.html"] {
        assert!(sandbox.read(&format!("report/{fresh}")).contains("We ran Dijkstra"), "{fresh}");
    }
    std::fs::remove_file(sandbox.path("report/.written")).unwrap();
    sandbox.run("report -a bfs").exits(0);
    assert!(edited[..2].iter().all(|(text, path)| sandbox.read(path) == *text));
}

#[test]
#[ignore = "needs Pandoc"]
fn pandoc_makes_word_and_powerpoint_files_with_every_figure() {
    let own = ["1. *a* <b> [c](d) $e$ `f` \\g @h", "- it's | # {x} ~y~ &amp;", "Table: z"];
    let sandbox = Sandbox::with_samples();
    sandbox
        .write("config.toml", format!("[report]\ntitle = {:?}\nauthors = {:?}\ndiscussion = {own:?}", own[0], own[1]));
    sandbox.run("report").exits(0);
    let pandoc = |args: &[&str]| {
        let mut command = std::process::Command::new("pandoc");
        let output = command.args(args).arg("--fail-if-warnings").current_dir(sandbox.path("report")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    for (source, target) in [("report.md", "report.docx"), ("slides.md", "slides.pptx")] {
        pandoc(&[source, "-o", target]);
        let archive = zip::ZipArchive::new(std::fs::File::open(sandbox.path("report").join(target)).unwrap()).unwrap();
        let pictures = archive.file_names().filter(|name| name.contains("/media/") && name.ends_with(".png")).count();
        assert!(pictures >= 4 && pictures == sandbox.read(&format!("report/{source}")).matches(".png)").count());
    }
    let plain = pandoc(&["report.md", "--standalone", "--wrap=none", "-t", "plain"]).replace('’', "'");
    assert_eq!(own.map(|text| plain.lines().filter(|line| *line == text).count()), [2, 2, 1], "{plain}");
}

#[test]
fn without_a_browser_the_pages_are_still_written() {
    let sandbox = Sandbox::new(&[("puzzles/a.txt", UNSOLVABLE)]);
    sandbox.run("report --pdf --browser no-such-browser").exits(2).warns("install Chrome, Chromium or Edge");
    assert_eq!(findings(&sandbox), [false, true, false, false, false, false]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_failing_browser_is_quoted_and_the_next_is_tried() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new(&[("puzzles/a.txt", SAMPLE_1)]);
    let prints = r#"for arg; do case $arg in --print-to-pdf=*) echo %PDF > "${arg#*=}";; esac; done"#;
    for (name, script) in [("bin/chromium", "echo no display today >&2; exit 1"), ("bin/msedge", prints)] {
        sandbox.write(name, format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(sandbox.path(name), std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let run = |args| Run::of(sandbox.command(args).env("PATH", sandbox.path("bin")), "");
    run("report -a bfs --pdf").exits(0).warns("said: no display today; trying").prints("slides.pdf");
    run("report -a bfs --pdf --browser chromium").exits(2).warns("no display today");
}

#[test]
fn the_path_of_the_browser_is_relative_to_the_config() {
    let sandbox = Sandbox::new(&[("course/puzzles/a.txt", SAMPLE_1), ("course/c.toml", "report.browser = 'bin/br'")]);
    sandbox.run("report --config course/c.toml --pdf").exits(2).warns("course/bin/br");
}

#[test]
fn settings_and_names_that_tell_runs_apart_are_shown() {
    let config = "algorithms = [{ name = 'astar', weight = 3 }]\nreport.discussion = 'We tried e.g. this.'";
    let sandbox =
        Sandbox::new(&[("puzzles/a/p.txt", SAMPLE_1), ("puzzles/b/p.txt", SAMPLE_2), ("config.toml", config)]);
    sandbox.write("report/work.png", "mine");
    sandbox.run("report").exits(0);
    let text = sandbox.read("report/report.md") + &sandbox.read("report/slides.md");
    for part in ["(unit cost, weight 3)", "| a/p.txt |", "| b/p.txt |", "- We tried e.g. this.", "(work.new.png)"] {
        assert!(text.contains(part), "no {part:?} in {text}");
    }
}
