//! `tilesolve verify`

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::flags::{self, Common, Reporting, Rules};
use super::{Console, marking};
use crate::batch::Status;
use crate::config::{Options, Pick};
use crate::grade::{AnswerFile, Marks, Paper, Record};
use crate::input;
use crate::output::{Format, junit};
use crate::support::text::shown;
use crate::verdict::Verdict;

/// Judge one answer that someone else wrote, by replaying it
///
/// The answer may be in almost any form. One without headings is judged for the algorithm given by -a, or
/// named in its file name. The exit code is 1 unless every verdict is `correct`.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilesolve verify puzzles/sample1.txt my-output.txt
  echo RULD | tilesolve verify puzzles/sample1.txt - -a bfs")]
#[command(mut_args(flags::hide(&["notation", "heuristic"])))]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// The puzzle file
    puzzle: PathBuf,
    /// The answer file, or - for standard input
    answer: PathBuf,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let name = shown(&args.answer);
    let is_stdin = args.answer == Path::new("-");
    ensure!(
        !(is_stdin && args.puzzle == args.answer),
        "only one of the two can be standard input; name a file for the other"
    );
    ensure!(is_stdin || args.answer.exists(), "{name}: there is no such file; check the name");
    let mut flags = Options { hide_expected: args.reporting.hide_expected, ..args.rules.over(args.common.into()) };
    let named = args.answer.file_name().and_then(|name| input::method_named_in(&name.to_string_lossy()));
    let named = named.filter(|_| flags.algorithms.is_empty() && args.puzzle.file_name() != args.answer.file_name());
    flags.algorithms.extend(named.map(Pick::Method));
    let project = flags::open(flags, console)?;
    let (settings, (found, mut gate)) = (&project.settings, project.discover(&[args.puzzle]));
    gate.reads([&args.answer]);
    let junit = gate.writes_named(args.reporting.junit.as_deref())?;
    let exam = marking::prepare_exam(&found.sources, &project, console);
    let [sheet] = &exam.sheets[..] else { bail!("`verify` takes one puzzle file; use `grade` for a folder of them") };
    if exam.questions.is_empty() {
        return Ok(());
    }
    let text = if is_stdin { input::read_stream(std::io::stdin().lock()) } else { input::read_text(&args.answer) };
    let title = if is_stdin { "standard input".to_owned() } else { name };
    let mut paper = Paper::new(&exam, settings.grading.strict);
    paper.add(sheet, AnswerFile { name: title.clone(), method: None, is_program: false, text });
    let marks = Marks::new(paper, "", &settings.grading);

    let differs = marks.marks.iter().any(|mark| mark.verdict != Some(Verdict::Correct));
    if differs {
        console.raise(Status::Differs);
    }
    marking::report_our_faults(&title, &marks, console);
    if args.reporting.print == Some(Format::Csv) {
        console.print(&Record::csv_header(false));
    }
    if args.reporting.print.is_some() || differs || !console.is_quiet() {
        console.print(&marking::render(args.reporting.print.unwrap_or(Format::Text), &title, None, &marks));
    }
    if let Some(output) = junit {
        output.replace(junit::document(&title, &marks.cases()))?;
    }
    Ok(())
}
