//! The job of grading a class.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::autograder;
use super::class::{self, Class};
use super::exam::Exam;
use super::marker::applies;
use super::marks::Marks;
use super::outputs::{self, Folder};
use super::programs::{Examiner, Program};
use super::roster::{self, Import, Roster};
use super::routing::Router;
use super::sources::{self, Download, Layout, Submission};
use super::student::{Grader, Student};
use crate::batch::{self, Error, Log, Project, resolved};
use crate::config::{Grading, Override};
use crate::support::ordered;
use crate::support::text::{counted, folded, line_start, quoted, shown};

/// What to grade, and where the results go.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct GradeJob {
    /// The download: a zip file or a folder.
    pub submissions: PathBuf,
    /// How it is laid out, if that should not be recognised.
    pub layout: Option<Layout>,
    /// Files, folders or globs, in place of the configured puzzles.
    pub puzzles: Vec<PathBuf>,
    /// The folder for the gradebook, the import, the review list and the feedback. Without one, none is written.
    pub output: Option<PathBuf>,
    /// A file for the verdicts as JUnit XML.
    pub junit: Option<PathBuf>,
    /// Takes the submissions for one student's, and names the file for Gradescope's `results.json`.
    pub gradescope: Option<PathBuf>,
    /// Finds the students and their files, but grades and writes nothing.
    pub dry_run: bool,
    /// Only the command line runs students' programs, as that adopts and ends child processes.
    pub(crate) program: Option<Program>,
}

impl Project {
    /// Grades a class, from a course system's download and the configured roster to its gradebook.
    ///
    /// ```
    /// use tilesolve::{GradeJob, Options, Project};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let folder = folder.path();
    /// # let write = |name: &str, text: &str| {
    /// #     std::fs::create_dir_all(folder.join(name).with_file_name(""))?;
    /// #     std::fs::write(folder.join(name), text)
    /// # };
    /// write("config.toml", "algorithms = ['bfs', 'dijkstra']")?;
    /// write("puzzles/p1.txt", "134 802 765")?;
    /// write("class/s001/p1.txt", "BFS: 4 moves, RULD\nDijkstra: cost 11")?;
    /// let (mut options, mut job) = (Options::default(), GradeJob::default());
    /// options.config = Some(folder.join("config.toml"));
    /// job.submissions = folder.join("class");
    /// job.output = Some(folder.join("grades"));
    ///
    /// let class = Project::open(options)?.grade(&job)?;
    /// assert_eq!((class.students[0].student.as_str(), class.students[0].points()), ("s001", 1.5));
    /// assert!(folder.join("grades/gradebook.csv").exists());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn grade(&self, job: &GradeJob) -> Result<Class, Error> {
        let log = self.log();
        let class = self.grade_class(job, &log);
        if let (Err(error), Some(path), false) = (&class, &job.gradescope, job.dry_run) {
            autograder::report_failure(path, &[log.troubles(), vec![error.to_string()]].concat().join("\n"));
        }
        class
    }

    fn grade_class(&self, job: &GradeJob, log: &Log) -> Result<Class, Error> {
        let (settings, grading) = (&self.settings, &self.settings.grading);
        let (found, mut gate) = self.discover(&job.puzzles);
        job.output.iter().try_for_each(|output| batch::check_report_folder(output, &found, settings))?;
        let download = open_download(job, grading)?;
        let exam = Exam::new(&found.sources, self, log);
        if exam.questions.is_empty() {
            return Err(Error::input("there is no valid puzzle to grade; mend the files above"));
        }
        let router = Router::new(&exam, settings);
        let roster = grading.roster.as_deref().filter(|_| job.gradescope.is_none()).map(Roster::read).transpose()?;
        let (layout, submissions, mut roll) = if job.gradescope.is_some() {
            let (submission, student) = lone_student(&download, &job.submissions, log);
            (Layout::Folders, vec![submission], vec![student])
        } else {
            let (layout, submissions) = sources::submissions(&download, job.layout, &router.matcher, log)?;
            let roll = roster::enrol(roster.as_ref(), layout, &submissions, grading, log);
            (layout, submissions, roll)
        };
        if roll.is_empty() {
            let fix = "name the course system's zip or a folder with a folder for each student, or use `verify` for one answer";
            return Err(Error::input(format!("{} holds no student's work; {fix}", shown(&job.submissions))));
        }
        let import =
            roster.as_ref().map(|roster| Import::plan(roster, grading.column.as_deref(), log)).transpose()?.flatten();

        gate.reads(download.files().chain(grading.roster.as_deref()));
        gate.reads(
            exam.sheets.iter().flat_map(|sheet| &sheet.handouts).chain([&autograder::metadata_of(&job.submissions)]),
        );
        let [output, junit, results] =
            [&job.output, &job.junit, &job.gradescope].map(|path| path.as_deref().filter(|_| !job.dry_run));
        let folder = output.map(|output| Folder::admit(&mut gate, output, &roll, import.as_ref())).transpose()?;
        let (junit, results) = (gate.writes_named(junit)?, gate.writes_named(results)?);

        let secrets = || {
            let named =
                [&job.output, &job.junit, &job.gradescope, &settings.config, &grading.roster, &settings.table_cache];
            let folders = [&settings.project, &job.submissions]
                .into_iter()
                .chain(&found.roots)
                .map(PathBuf::as_path)
                .chain(settings.result_folders());
            let handouts =
                exam.sheets.iter().flat_map(|sheet| &sheet.handouts).chain(named.into_iter().flatten()).cloned();
            folders
                .map(Path::to_owned)
                .chain(handouts)
                .chain(std::env::home_dir())
                .chain([std::env::temp_dir()])
                .collect::<Vec<_>>()
        };
        let examiner = job.program.as_ref().map(|program| Examiner::new(program, &secrets(), log)).transpose()?;

        let overrides = overrides_by_student(grading, &roll, &exam, job.gradescope.is_none().then_some(log));
        let grader = Grader {
            exam: &exam,
            router: &router,
            download: &download,
            grading,
            examiner: examiner.as_ref(),
            is_dry_run: job.dry_run,
        };
        log.begin(roll.len());
        let marked =
            ordered::map(&roll.iter().zip(&overrides).collect::<Vec<_>>(), settings.jobs, |(student, overrides)| {
                let marked = grader.mark(student, student.submission.map(|index| &submissions[index]), overrides);
                log.advance();
                marked
            });
        roll.iter_mut().zip(&marked).for_each(|(student, (_, is_unread))| student.is_unread = *is_unread);
        let mut students: Vec<Marks> = marked.into_iter().map(|(marks, _)| marks).collect();
        let left_out = class::finish(&mut students, &exam, grading.hide_expected, log);
        students.iter().filter(|_| !job.dry_run).for_each(|marks| remark_on(marks, log));

        let (written, status, is_dry_run) = (Vec::new(), log.status(), job.dry_run);
        let mut class = Class { layout, students, to_review: 0, written, status, exam, roll, left_out, is_dry_run };
        if let Some(results) = results {
            results
                .replace(autograder::results(&class.students[0], &log.troubles()))
                .unwrap_or_else(|error| log.error(error));
        }
        if let Some(junit) = junit {
            junit.replace_with(outputs::junit(&class)).unwrap_or_else(|error| log.error(error));
        }
        if let Some(folder) = folder {
            folder.write(&mut class, import.as_ref(), log);
        }
        Ok(Class { status: log.status(), ..class })
    }
}

/// The download, without the roster or our own earlier results, should they lie in it.
fn open_download(job: &GradeJob, grading: &Grading) -> Result<Download, Error> {
    let root = resolved(&job.submissions);
    let inner_output = job.output.as_deref().filter(|output| resolved(output).starts_with(&root));
    if let Some(output) = inner_output {
        let is_ours = output.join(outputs::GRADEBOOK).exists() || !output.exists();
        if !is_ours || resolved(output).parent() != Some(&root) {
            return Err(Error::input(format!("{} is among the submissions; choose another --output", shown(output))));
        }
    }
    let junit = job.junit.as_deref().filter(|path| outputs::JUNIT_KIND.is_held_by(path));
    let results = job.gradescope.as_deref().filter(|path| autograder::RESULTS.is_held_by(path));
    let ours = [inner_output, grading.roster.as_deref(), junit, results].into_iter().flatten();
    let ours: Vec<PathBuf> =
        ours.filter_map(|path| Some(resolved(path).strip_prefix(&root).ok()?.to_owned())).collect();
    Download::open(&job.submissions, &ours)
        .map_err(|cause| Error::input(format!("{}: {cause}", shown(&job.submissions))))
}

fn lone_student(download: &Download, folder: &Path, log: &Log) -> (Submission, Student) {
    let (name, metadata) = (
        resolved(folder).file_name().unwrap_or_default().to_string_lossy().into_owned(),
        autograder::metadata_of(folder),
    );
    let mut aliases = vec![folded(&name)];
    match metadata.exists().then(|| autograder::aliases(&metadata)) {
        Some(Ok(users)) => aliases.extend(users),
        Some(Err(cause)) => {
            log.warn(format_args!("{}: {cause}, so no override is applied by its users", shown(&metadata)))
        }
        None => {}
    }
    (Submission::of_everything(download), Student { name, aliases, submission: Some(0), ..Student::default() })
}

/// With a log, an override that matches no answer is pointed out, as that is most likely a misspelling.
fn overrides_by_student<'a>(
    grading: &'a Grading,
    roll: &[Student],
    exam: &Exam,
    log: Option<&Log>,
) -> Vec<Vec<&'a Override>> {
    let (mut by_alias, mut own) = (HashMap::<&str, Vec<usize>>::new(), vec![Vec::new(); roll.len()]);
    for (index, student) in roll.iter().enumerate() {
        student.aliases.iter().for_each(|alias| by_alias.entry(alias).or_default().push(index));
    }
    for set in &grading.overrides {
        let mut meant = by_alias.get(folded(set.student.trim()).as_str()).cloned().unwrap_or_default();
        meant.dedup();
        let is_one_submission = meant.len() < 2
            || meant
                .iter()
                .all(|&index| roll[index].submission.is_some() && roll[index].submission == roll[meant[0]].submission);
        let (student, puzzle) = (quoted(&set.student), quoted(&set.puzzle));
        if !is_one_submission {
            log.inspect(|log| {
                log.warn(format_args!(
                    "the override for {student} fits {}, so it is not applied; use an id",
                    counted(meant.len(), "student")
                ))
            });
        } else if meant.is_empty() || !exam.questions.iter().any(|question| applies(set, question, exam)) {
            log.inspect(|log| {
                log.warn(format_args!(
                    "the override for {student} on {puzzle} matches no answer; check its student, puzzle and algorithm"
                ))
            });
        } else {
            meant.iter().for_each(|&index| own[index].push(set));
        }
    }
    own
}

/// The feedback lists all the files that were not marked; the log gets the first few.
fn remark_on(marks: &Marks, log: &Log) {
    const SHOWN: usize = 5;
    let name = line_start(&marks.student);
    marks.notes.iter().take(SHOWN).for_each(|note| log.note(format_args!("{name}: {note}")));
    if marks.notes.len() > SHOWN {
        log.note(format_args!("{name}: {} more files are listed in the feedback", marks.notes.len() - SHOWN));
    }
    if marks.points() > marks.max_points() {
        log.warn(format_args!("{name} has more than full marks; check [grading]"));
    }
}
