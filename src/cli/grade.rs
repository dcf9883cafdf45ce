//! `tilesolve grade`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};

use super::flags::{self, Common, Reporting, Rules};
use super::{Console, marking};
use crate::batch::{self, Kind, Output, resolved};
use crate::config::{GRADES_FOLDER, Options, Settings};
use crate::grade::{self, ClassSummary, Exam, FeedbackNames, Marks, Paper, Record, Student};
use crate::input;
use crate::output::{Format, junit};
use crate::support::ordered;
use crate::support::text::{line_start, quoted, shown};

const GRADEBOOK: &str = "gradebook.csv";
const FEEDBACK: &str = "feedback";

/// Mark a class's answers: one folder a student
///
/// Files are matched to the configured puzzles by name. Points, overrides and the roster are set under
/// [grading] in the config. Submitted code is never run.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilesolve grade submissions --roster class.csv
  tilesolve grade /autograder/submission --gradescope results.json")]
#[command(mut_args(flags::hide(&["notation", "heuristic"])))]
pub struct Args {
    #[command(flatten)]
    common: Common,
    /// The folder that holds a folder for each student
    submissions: PathBuf,
    /// The folder for the gradebook and the feedback files [default: grades]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// The puzzles that were set: a file, folder or glob [default: the configured puzzles]
    #[arg(long, value_name = "PATH")]
    puzzles: Vec<PathBuf>,
    /// A CSV file that lists the class, to show who handed in nothing
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Take SUBMISSIONS for one student's folder, and write Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with = "roster")]
    gradescope: Option<PathBuf>,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    reporting: Reporting,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let options = Options {
        hide_expected: args.reporting.hide_expected,
        roster: args.roster,
        ..args.rules.over(args.common.into())
    };
    let project = flags::open(options, console)?;
    let settings = &project.settings;
    let output = args.output.or(args.gradescope.is_none().then(|| GRADES_FOLDER.into()));
    ensure!(
        args.submissions.is_dir(),
        "{}: there is no such folder; name the one that holds the students' folders",
        shown(&args.submissions)
    );

    let (found, mut gate) = project.discover(&args.puzzles);
    if let Some(output) = &output {
        batch::check_report_folder(output, &found, settings)?;
    }
    let students = match args.gradescope {
        Some(_) => vec![lone_student(&args.submissions)],
        None => class(&args.submissions, output.as_deref(), settings, console)?,
    };
    gate.reads(&settings.grading.roster);
    let handed_in = students.iter().flat_map(|student| &student.folder).flat_map(walkdir::WalkDir::new);
    gate.reads(handed_in.flatten().map(|entry| entry.into_path()));
    let (mut names, mut feedback, mut gradebook) = (FeedbackNames::default(), Vec::new(), None);
    if let Some(folder) = &output {
        let kind = Kind { name: "gradebook", begins: &|text| text.starts_with("student,points,max_points") };
        gradebook = Some(gate.writes(&folder.join(GRADEBOOK), kind)?);
        let kind = Kind {
            name: "feedback file",
            begins: &|text| text.lines().next().is_some_and(|line| line.ends_with(" points") && line.contains(" of ")),
        };
        for student in &students {
            feedback.push(gate.writes(&folder.join(FEEDBACK).join(names.next(&student.name)), kind)?);
        }
    }
    let (junit, gradescope) =
        (gate.writes_named(args.reporting.junit.as_deref())?, gate.writes_named(args.gradescope.as_deref())?);
    let exam = marking::prepare_exam(&found.sources, &project, console);
    if exam.questions.is_empty() {
        return Ok(());
    }
    for set in grade::unused_overrides(&settings.grading, &students, &exam).iter().filter(|_| args.gradescope.is_none())
    {
        console.warn(format_args!(
            "the override for {} on {} matches no answer; check its student, puzzle and algorithm",
            quoted(&set.student),
            quoted(&set.puzzle)
        ));
    }
    let outputs =
        Outputs { folder: output, names, feedback, gradebook, junit, gradescope, format: args.reporting.print };
    mark(&students, &exam, &outputs, settings, console)
}

fn lone_student(folder: &Path) -> Student {
    let folder = resolved(folder);
    Student { name: folder.file_name().unwrap_or_default().to_string_lossy().into_owned(), folder: Some(folder) }
}

fn class(folder: &Path, output: Option<&Path>, settings: &Settings, console: &Console) -> Result<Vec<Student>> {
    let (mut students, loose) = grade::students(folder).with_context(|| format!("cannot list {}", shown(folder)))?;
    if let Some(output) = output.filter(|output| resolved(output).starts_with(resolved(folder))) {
        let is_ours = output.join(GRADEBOOK).exists() || !output.exists();
        let is_beside_students = resolved(output).parent() == Some(&resolved(folder));
        ensure!(is_ours && is_beside_students, "{} is among the submissions; choose another --output", shown(output));
        students.retain(|student| student.folder.as_deref().map(resolved) != Some(resolved(output)));
    }
    for file in loose.iter().filter(|file| settings.grading.roster.as_deref().map(resolved) != Some(resolved(file))) {
        console.note(format_args!("unmatched: {} is in no student's folder; unpack or move it", shown(file)));
    }
    if let Some(path) = &settings.grading.roster {
        let text = input::read_text(path).map_err(|error| anyhow!(error.report(&shown(path))))?;
        let warnings =
            grade::add_absentees(&text, &mut students).with_context(|| format!("{} is not valid CSV", shown(path)))?;
        warnings.iter().for_each(|warning| console.warn(format_args!("{}: {warning}", shown(path))));
    }
    ensure!(
        !students.is_empty(),
        "{} holds no folders; give each student one, or use `verify` for a single answer",
        shown(folder)
    );
    Ok(students)
}

struct Outputs {
    folder: Option<PathBuf>,
    names: FeedbackNames,
    feedback: Vec<Output>,
    gradebook: Option<Output>,
    junit: Option<Output>,
    gradescope: Option<Output>,
    format: Option<Format>,
}

/// Marks the students in parallel, and streams each to the outputs in turn.
fn mark(students: &[Student], exam: &Exam, outputs: &Outputs, settings: &Settings, console: &Console) -> Result<()> {
    let mut summary = ClassSummary::new(exam, students);
    let (mut gradebook, mut junit) = (vec![summary.gradebook_header()], vec![junit::OPENING.to_owned()]);
    match outputs.format {
        None => console.inform(&summary.table_header()),
        Some(Format::Csv) => console.print(&Record::csv_header(true)),
        Some(_) => {}
    }

    let judge = |index: usize| {
        let paper = students[index].paper(exam, Paper::new(exam, settings.grading.strict));
        Marks::new(paper, &students[index].name, &settings.grading)
    };
    ordered::for_each(students.len(), settings.jobs, judge, |index, marks| {
        let (student, save) = (&students[index], |path: &Output, text: String| {
            path.replace(text).unwrap_or_else(|error| console.error(error))
        });
        let row = summary.add(student, &marks);
        match outputs.format {
            None => console.inform(&row),
            Some(format) => console.print(&marking::render(format, &student.name, Some(&student.name), &marks)),
        }
        list_unmarked_files(student, &marks, console);
        if marks.points() > marks.max_points() {
            console.warn(format_args!("{} has more than full marks; check [grading]", line_start(&student.name)));
        }
        marking::report_our_faults(&student.name, &marks, console);
        gradebook.push(ClassSummary::gradebook_row(student, &marks));
        junit.push(junit::suite(&student.name, &marks.cases()));
        if let Some(output) = outputs.feedback.get(index) {
            save(output, grade::feedback(&student.name, &marks));
        }
        if let Some(path) = &outputs.gradescope {
            save(path, grade::results_json(&marks));
        }
        ControlFlow::Continue(())
    });

    junit.push(junit::CLOSING.to_owned());
    for (output, pieces) in [(&outputs.junit, junit), (&outputs.gradebook, gradebook)] {
        output.as_ref().map(|output| output.replace_with(pieces.into_iter())).transpose()?;
    }
    if let Some(folder) = &outputs.folder {
        warn_of_stale_feedback(&folder.join(FEEDBACK), &outputs.names, console);
    }
    if outputs.format.is_none() {
        let written =
            outputs.folder.as_ref().map(|folder| format!("Wrote {GRADEBOOK} and {FEEDBACK}/ to {}.\n", shown(folder)));
        console.inform(&(summary.closing() + &written.unwrap_or_default()));
    }
    Ok(())
}

/// Such a file is not removed, as it may not be ours.
fn warn_of_stale_feedback(folder: &Path, names: &FeedbackNames, console: &Console) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let mut stale: Vec<_> = entries.map(|entry| entry.file_name()).collect();
    stale.retain(|name| !batch::is_clutter(name) && !names.was_given(&name.to_string_lossy()));
    stale.sort();
    for name in stale {
        console.warn(format_args!(
            "{} is for no student of this run; remove it if it is stale",
            shown(&folder.join(name))
        ));
    }
}

/// The feedback file lists them all; the terminal gets the first few.
fn list_unmarked_files(student: &Student, marks: &Marks, console: &Console) {
    const SHOWN: usize = 5;
    let name = line_start(&student.name);
    marks.notes.iter().take(SHOWN).for_each(|note| console.note(format_args!("{name}: {note}")));
    if marks.notes.len() > SHOWN {
        console.note(format_args!("{name}: {} more files are listed in the feedback", marks.notes.len() - SHOWN));
    }
}
