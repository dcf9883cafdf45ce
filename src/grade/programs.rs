//! Takes a student's answers from their program, run in a scratch copy of their files.

use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::matching::is_program;
use super::paper::{Failure, Intake, Paper, Slot};
use super::review::Review;
use super::sources::{Download, Form, Found, Submission, is_zip};
use crate::batch::{Error, Log};
use crate::harness::{CommandLine, Ending, Place, Quota, Ran, Runner, Sandbox, Scratch};
use crate::input::{Answer, Part};
use crate::support::on_path;
use crate::support::text::{joined, line_start, shown};
use crate::verdict::Verdict;

/// How each student's program is built and run.
#[derive(Debug, Clone)]
pub struct Program {
    pub run: CommandLine,
    pub build: Option<CommandLine>,
    pub quota: Quota,
    /// The folders that the sandbox shows beside the system's; `None` for no sandbox.
    pub toolchains: Option<Vec<PathBuf>>,
}

pub struct Examiner<'a> {
    program: &'a Program,
    sandbox: Option<Sandbox>,
    log: &'a Log,
}

impl Paper<'_> {
    /// Enters what one run of `command` gave for these questions.
    pub fn add_run(&mut self, command: &CommandLine, ran: &Ran, questions: Range<usize>) {
        let name = if command.has(CommandLine::OUTPUT) { "the output file" } else { "standard output" };
        let puzzle = &self.exam.key(&self.exam.questions[questions.start]).puzzle;
        let denies =
            |text: &String| Answer::read(&Part::whole(text), puzzle).all_claims().any(|it| it.denial.is_some());
        match (&ran.ending, &ran.answer) {
            (Ending::Finished, Ok(text)) => self.add_output(name, text, questions),
            // Many programs exit with an error when they find no solution.
            (Ending::Exited(_), Ok(text)) if denies(text) => self.add_output(name, text, questions),
            (Ending::Finished, Err(cause)) => self.refuse(questions, name, cause),
            (ending, _) => {
                let verdict = if matches!(ending, Ending::TimedOut(_)) { Verdict::TimedOut } else { Verdict::Crashed };
                let last = &ran.errors[ran.errors.len().saturating_sub(4)..];
                let detail = (!last.is_empty())
                    .then(|| format!("Standard error ends: `{}`.", joined(last.iter().map(|it| it.trim()), " | ")));
                self.fail(questions, verdict, &format!("The program {}.", ending.description()), detail);
            }
        }
    }

    pub fn fail(&mut self, questions: Range<usize>, verdict: Verdict, reason: &str, detail: Option<String>) {
        let failure = Box::new(Failure { verdict, reason: reason.to_owned(), detail });
        self.slots[questions].fill_with(|| Slot::Failed(failure.clone()));
    }
}

/// A file's path once the zips that it lies in are unpacked where they are.
fn unpacked(name: &str) -> String {
    joined(name.split('/').filter(|part| !is_zip(part)), "/")
}

impl<'a> Examiner<'a> {
    /// `secrets` are the paths that no program may see.
    pub fn new(program: &'a Program, secrets: &[PathBuf], log: &'a Log) -> Result<Self, Error> {
        let sandbox = program
            .toolchains
            .as_ref()
            .map(|toolchains| Sandbox::new(toolchains, secrets))
            .transpose()
            .map_err(Error::input)?;
        for command in program.build.iter().chain([&program.run]) {
            let name = Path::new(&command.words()[0]);
            let is_students_own = name.is_relative() && name.components().count() > 1;
            match &sandbox {
                Some(sandbox) => sandbox.check_can_start(name.as_ref()).map_err(Error::input)?,
                None if cfg!(windows) || is_students_own || on_path(name).next().is_some() => {}
                None => {
                    return Err(Error::input(format!(
                        "{} was not found; install it, or write ./ before a student's own file",
                        shown(name)
                    )));
                }
            }
        }
        program.run.unknown_placeholders().for_each(|advice| log.warn(advice));
        Ok(Self { program, sandbox, log })
    }

    pub fn examine(&self, download: &Download, submission: &Submission, paper: &mut Paper, is_dry_run: bool) -> Intake {
        let mut intake = Intake::default();
        if let Err(error) = self.try_to_examine(download, submission, paper, is_dry_run, &mut intake) {
            // The fault is ours, so the student is left out of the import rather than given nothing.
            let cause = format!("could not be run ({error}); check the temporary folder");
            self.log.error(format_args!("{} {cause}", line_start(&submission.place)));
            paper.note_trouble(&submission.place, &cause);
            intake.is_damaged = true;
        }
        intake
    }

    fn try_to_examine(
        &self,
        download: &Download,
        submission: &Submission,
        paper: &mut Paper,
        is_dry_run: bool,
        intake: &mut Intake,
    ) -> io::Result<()> {
        let (scratch, mut names) = (Scratch::new()?, Vec::new());
        download.visit(&submission.files, &mut |found| match found {
            Found::Trouble { name, cause } => {
                intake.is_damaged = true;
                paper.note_trouble(name, &cause);
            }
            Found::File { name, form: Form::Plain, read } => {
                let write = |bytes: Vec<u8>| {
                    scratch
                        .write(Runner::FILES, &unpacked(name), &bytes)
                        .map_err(|error| format!("cannot be copied ({})", error.kind()))
                };
                match read().and_then(write) {
                    Ok(_) => names.push(unpacked(name)),
                    Err(cause) => drop(paper.notes.insert(format!("not copied: {} {cause}", line_start(name)))),
                }
            }
            Found::File { .. } => {}
        });
        let Some(folder) = self.working_folder(&names) else { return Ok(()) };
        if is_dry_run || !folder.is_empty() {
            intake
                .remarks
                .push(format!("The program is run in the folder `{}`.", if folder.is_empty() { "." } else { folder }));
        }
        let is_missing = |word: &&str| {
            is_program(word)
                && !word.starts_with(['/', '*'])
                && !names.iter().any(|name| Path::new(name) == Path::new(folder).join(word))
        };
        let first = self.program.build.as_ref().unwrap_or(&self.program.run).words()[1..]
            .iter()
            .filter_map(|word| word.to_str());
        intake.remarks.extend(
            first
                .filter(|word| !word.contains(' '))
                .filter(is_missing)
                .map(|word| format!("The command names `{word}`, which was not handed in.")),
        );
        if is_dry_run {
            return Ok(());
        }

        let Program { run, build, quota, .. } = self.program;
        let runner =
            Runner { scratch: &scratch, place: Place::Copy(folder.as_ref(), self.sandbox.as_ref()), quota: *quota };
        // A program of the student's own may be missing, or no program at all.
        let started = |result: io::Result<Ran>| result.unwrap_or_else(|error| Ran::unstarted(&error));
        if let Some(built) =
            build.as_ref().map(|build| started(runner.build(build))).filter(|it| it.ending != Ending::Finished)
        {
            let what = built.ending.description();
            paper.fail(0..paper.slots.len(), Verdict::Crashed, "The build failed, so the program was not run.", None);
            let excerpt = built
                .errors
                .iter()
                .find(|line| line.contains("rror"))
                .or(built.errors.last())
                .cloned()
                .unwrap_or_default();
            paper.reviews.push(Review { excerpt, ..Review::of_file("", "the build failed") });
            intake
                .remarks
                .push(format!("The build {what}.{}", if built.errors.is_empty() { "" } else { " Its log ends:" }));
            intake.remarks.extend(built.errors.iter().map(|line| format!("  {line}")));
            return Ok(());
        }
        let mut last = None;
        for questions in paper.exam.runs(run.has(CommandLine::ALGORITHM)) {
            let question = &paper.exam.questions[questions.start];
            let ran = started(runner.run(run, paper.exam.key(question).puzzle.start(), question.algorithm));
            paper.add_run(run, &ran, questions);
            last = Some(ran);
        }
        if let Some(ran) = last.filter(|_| paper.slots.iter().all(|slot| matches!(slot, Slot::Failed(..)))) {
            let (excerpt, what) = (ran.errors.last().cloned().unwrap_or_default(), ran.ending.description());
            paper.reviews.push(Review {
                excerpt,
                ..Review::of_file("", &format!("the program failed on every puzzle; on the last, it {what}"))
            });
        }
        Ok(())
    }

    /// The shallowest folder with a file that a command names, or else the deepest one that holds all the files.
    fn working_folder<'n>(&self, names: &'n [String]) -> Option<&'n str> {
        let words = self
            .program
            .build
            .iter()
            .chain([&self.program.run])
            .flat_map(CommandLine::words)
            .filter_map(|word| word.to_str());
        let wanted: Vec<&str> = words
            .flat_map(str::split_whitespace)
            .map(|word| if word == "make" { "Makefile" } else { word.trim_start_matches("./") })
            .collect();
        let holder = |name: &'n String| {
            let folder_of = |word: &&str| match word.strip_prefix('*') {
                Some(ending) => name.ends_with(ending).then(|| &name[..name.rfind('/').map_or(0, |at| at + 1)]),
                None => name.strip_suffix(word).filter(|folder| folder.is_empty() || folder.ends_with('/')),
            };
            wanted.iter().find_map(folder_of)
        };
        let first = names.first()?;
        let mut around = first.rmatch_indices('/').map(|(at, _)| &first[..=at]);
        let common = around.find(|folder| names.iter().all(|name| name.starts_with(folder))).unwrap_or("");
        let folder = names.iter().filter_map(holder).min_by_key(|folder| folder.matches('/').count()).unwrap_or(common);
        Some(folder.trim_end_matches('/'))
            .map(|folder| if folder.split('/').any(|part| part == "..") { "" } else { folder })
    }
}
