use crate::sandbox::*;

#[test]
fn a_starter_folder_passes_its_check_and_keeps_what_was_there() {
    let sandbox = Sandbox::new(&[("puzzles/sample1.txt", SAMPLE_2)]);
    sandbox.run("init").exits(0).prints("kept");
    assert_eq!(sandbox.read("puzzles/sample1.txt"), SAMPLE_2);
    sandbox.run("").exits(0).prints("6 solved, 1 with no solution");
    sandbox.run("check").exits(0).prints("7 passed");
    sandbox.write("expected/solved.txt", "mine");
    sandbox.run("init").exits(0);
    assert_eq!(sandbox.read("expected/solved.txt"), "mine");
}

#[test]
fn every_command_has_an_example_a_man_page_and_completions() {
    let sandbox = Sandbox::new(&[]);
    let help = sandbox.run("--help").exits(0).stdout;
    let listing = help.lines().skip_while(|&line| line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listing
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.contains(&"grade"), "{commands:?}");
    sandbox.run("man -o man").exits(0);
    let scripts =
        ["bash", "zsh", "fish", "powershell"].map(|shell| sandbox.run(&format!("completions {shell}")).exits(0));
    for command in commands {
        sandbox.run(&format!("{command} --help")).exits(0).prints("Example");
        assert!(sandbox.read(&format!("man/tilesolve-{command}.1")).contains(".SH NAME"));
        assert!(scripts.iter().all(|script| script.stdout.contains(command)));
    }
}

#[test]
fn help_shows_the_flags_that_matter_and_the_others_are_still_accepted() {
    let sandbox = Sandbox::with_samples();
    let cases = [
        ("generate", "--goal", "--notation words"),
        ("tables build --size 2x3", "--table-limit", "--algorithm bfs"),
        ("show puzzles/sample1.txt", "--order", "--notation words"),
        ("report", "--heuristic", "--notation words"),
    ];
    for (command, shown, hidden) in cases {
        let help = sandbox.run(&format!("{command} --help")).exits(0).prints(shown).stdout;
        assert!(!help.contains(hidden.split(' ').next().unwrap()), "{help}");
        sandbox.run(&format!("{command} {hidden}")).exits(0);
    }
    let help = sandbox.run("solve --help").stdout;
    assert!(["--algorithm", "--output", "--order", "--time-limit"].map(|flag| help.find(flag).unwrap()).is_sorted());
}
