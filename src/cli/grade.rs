//! `tilesolve grade`

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;

use super::Console;
use super::flags::{self, Common, Reporting, Rules, one_of};
use crate::config::{GRADES_FOLDER, Options};
use crate::grade::{self, Class, GradeJob, Layout};
use crate::output::Format;
use crate::support::text::{counted, listed, shown};

/// Mark a class, from the course system's download to its gradebook
///
/// It reads the downloads of Canvas, Moodle, Blackboard, Brightspace and Gradescope, zipped or not, or a folder
/// for each student. The rubric, points and overrides are set under [grading] in the config. Submitted code is
/// never run.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilesolve grade submissions.zip --roster export.csv
  tilesolve grade submissions.zip --roster export.csv --dry-run
  tilesolve grade /autograder/submission --gradescope results.json")]
#[command(mut_args(flags::hide(&["notation", "heuristic"])))]
pub struct Args {
    /// The zip of submissions, or a folder
    submissions: PathBuf,
    /// The class list, as the course system exports it; it becomes import.csv
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The roster's column for this assignment, or a part of its header
    #[arg(long, value_name = "TEXT")]
    column: Option<String>,
    /// Show who was found and which file answers what, and grade nothing
    #[arg(long)]
    dry_run: bool,
    /// The folder for the gradebook and the feedback files [default: grades]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The puzzles that were set: a file, folder or glob [default: the configured puzzles]
    #[arg(long, value_name = "PATH")]
    puzzles: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
    /// How the submissions are laid out [default: recognised]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = one_of(Layout::ALL, Layout::name))]
    layout: Option<Layout>,
    /// Take SUBMISSIONS for one student's folder, and write Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with_all = ["roster", "layout"])]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let Args { submissions, roster, column, dry_run, output, puzzles, layout, gradescope, .. } = args;
    let Reporting { print, junit, hide_expected } = args.reporting;
    let options = Options { roster, column, hide_expected, ..args.rules.over(args.common.into()) };
    let project = flags::open(options, console).inspect_err(|error| {
        gradescope.iter().filter(|_| !dry_run).for_each(|results| grade::report_failure(results, &error.to_string()))
    })?;
    let output = output.or(gradescope.is_none().then(|| GRADES_FOLDER.into()));
    let class = project.grade(&GradeJob {
        submissions,
        layout,
        puzzles,
        output: output.clone(),
        junit,
        gradescope,
        dry_run,
    })?;
    console.raise(class.status);
    match print.or(dry_run.then_some(Format::Text)) {
        Some(format) => class.printed(format).for_each(|text| console.print(&text)),
        None => console
            .inform(&(class.summary() + &output.map(|folder| closing(&class, &shown(&folder))).unwrap_or_default())),
    }
    Ok(())
}

/// Gradescope needs its results file even if the arguments cannot be parsed.
pub fn report_bad_usage(args: &[OsString], error: &clap::Error) {
    let joined = args.iter().filter_map(|arg| arg.to_str()?.strip_prefix("--gradescope="));
    let apart = args.windows(2).filter(|pair| pair[0] == "--gradescope").filter_map(|pair| pair[1].to_str());
    if let Some(results) = joined.chain(apart).find(|path| error.use_stderr() && !path.starts_with('-')) {
        grade::report_failure(results.as_ref(), &error.to_string());
    }
}

fn closing(class: &Class, folder: &str) -> String {
    let name =
        |path: &PathBuf| shown(path.file_name().unwrap_or_default().as_ref()) + if path.is_dir() { "/" } else { "" };
    let cases =
        (class.to_review > 0).then(|| format!(" Read review.csv: it has {}.", counted(class.to_review, "case")));
    format!(
        "Wrote {} to {folder}.{}\n",
        listed(&class.written.iter().map(name).collect::<Vec<_>>()),
        cases.unwrap_or_default()
    )
}
