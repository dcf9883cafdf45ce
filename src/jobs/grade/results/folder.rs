//! The folder of grades: the three tables, and the feedback.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::earlier::{count_left_behind, is_feedback_on_work};
use super::gradebook::{self, Gradebook};
use crate::jobs::grade::candidate::Candidate;
use crate::jobs::grade::class::Class;
use crate::jobs::grade::review::{Sheet, Status, Worklist};
use crate::marking::feedback::is_feedback;
use crate::project::{EditGuard, Error, FileKind, Log, OutputFile, OutputGuard, Unlisted, is_clutter};
use crate::support::atomic_file::WriteError;
use crate::support::text::{counted, display_path, folded};

pub const GRADEBOOK: &str = "gradebook.csv";
const IMPORT: &str = "import.csv";
const REVIEW: &str = "review.csv";
const FEEDBACK: &str = "feedback";
const FEEDBACK_ZIP: &str = "feedback.zip";

const GRADEBOOK_KIND: FileKind = FileKind { name: "gradebook", begins: &|text| text.starts_with(gradebook::BEGINNING) };
const REVIEW_KIND: FileKind = FileKind { name: "review list", begins: &Sheet::is_beginning };
const FEEDBACK_KIND: FileKind = FileKind { name: "feedback file", begins: &is_feedback };

/// What a run will write to the folder.
pub struct FolderPlan<'a> {
    pub path: &'a Path,
    pub candidates: &'a [Candidate<'a>],
    pub has_import: bool,
    pub has_feedback_zip: bool,
    /// Whether `--student` has chosen the candidates.
    pub is_for_chosen_students: bool,
}

/// What marking hands over to be written, beside the class.
pub struct Handover {
    pub import: Option<String>,
    pub feedback_zip: Option<Vec<u8>>,
    pub worklist: Worklist,
}

pub struct GradesFolder<'a> {
    path: PathBuf,
    edit_guard: EditGuard<'a>,
    gradebook: OutputFile,
    review: OutputFile,
    /// The review list as it was when its decisions were read.
    review_as_read: Option<Vec<u8>>,
    import: Option<OutputFile>,
    feedback_zip: Option<OutputFile>,
    /// A file for each student, in the order of the class's roll.
    feedback: Vec<OutputFile>,
    is_for_chosen_students: bool,
    log: &'a Log,
}

/// How a run's students compare with those whose results are in the folder already.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Coverage {
    WholeClass,
    /// Some students have marks in the folder, and no work in this run. Their results must stay.
    PartOfClass,
    /// `--student` was given, so the other students' results must stay.
    ChosenStudents,
    /// `--force` was given, so earlier results do not matter.
    StartAfresh,
}

impl Coverage {
    fn is_partial(self) -> bool {
        matches!(self, Self::PartOfClass | Self::ChosenStudents)
    }
}

impl<'a> GradesFolder<'a> {
    pub fn claim(output_guard: &'a mut OutputGuard, plan: &FolderPlan, log: &'a Log) -> Result<Self, Error> {
        let path = plan.path;
        let mut edit_guard = EditGuard::for_folder(path, Unlisted::MoveAway, output_guard, log)?;
        let gradebook = edit_guard.claim(&path.join(GRADEBOOK), GRADEBOOK_KIND)?;
        let review = edit_guard.claim(&path.join(REVIEW), REVIEW_KIND)?;

        // An import has the course system's form and nothing of ours, so it is known by the gradebook beside it.
        let is_beside_gradebook = GRADEBOOK_KIND.is_held_by(gradebook.path());
        let import_kind = FileKind { name: "gradebook import", begins: &|_| is_beside_gradebook };
        let zip_kind = FileKind { name: "zip of feedback", ..import_kind };
        let import = plan.has_import.then(|| edit_guard.claim(&path.join(IMPORT), import_kind)).transpose()?;
        let feedback_zip =
            plan.has_feedback_zip.then(|| edit_guard.claim(&path.join(FEEDBACK_ZIP), zip_kind)).transpose()?;

        let mut feedback = Vec::new();
        for candidate in plan.candidates {
            let file = path.join(FEEDBACK).join(&candidate.student.feedback_name);
            feedback.push(edit_guard.claim(&file, FEEDBACK_KIND)?);
        }
        Ok(Self {
            path: path.to_owned(),
            edit_guard,
            gradebook,
            review,
            review_as_read: None,
            import,
            feedback_zip,
            feedback,
            is_for_chosen_students: plan.is_for_chosen_students,
            log,
        })
    }

    pub fn read_review_list(&mut self) -> Result<Sheet, Error> {
        let path = self.review.path();
        self.review_as_read = fs::read(path).ok();
        if self.review.is_forced() || !path.exists() {
            return Ok(Sheet::default());
        }
        let modified = |file: &Path| file.metadata().and_then(|metadata| metadata.modified()).ok();
        for workbook in ["xlsx", "ods", "numbers"].map(|extension| path.with_extension(extension)) {
            if modified(&workbook) > modified(path) {
                let workbook = display_path(&workbook);
                self.log.warn(format_args!("{workbook} is not read; save your decisions as CSV, in {REVIEW}"));
            }
        }
        Sheet::read(path, self.log)
    }

    /// Writes every file, and lists them in `class`. A write that fails is logged.
    pub fn write(&mut self, class: &mut Class, handover: Handover, is_forced: bool) {
        let coverage = match (self.is_for_chosen_students, is_forced) {
            (true, _) => Coverage::ChosenStudents,
            (false, true) => Coverage::StartAfresh,
            (false, false) => self.coverage(class),
        };
        let gradebook = self.write_gradebook(class, coverage);
        let import = self.write_upload(IMPORT, self.import.clone(), handover.import.map(String::into_bytes), coverage);
        let review = self.write_review_list(class, handover.worklist, coverage);
        let zip = self.write_upload(FEEDBACK_ZIP, self.feedback_zip.clone(), handover.feedback_zip, coverage);
        let feedback_files = self.write_feedback(class, coverage);
        if !coverage.is_partial() {
            self.warn_of_stale_feedback(&feedback_files);
        }

        class.uploads = [&import, &zip].into_iter().flatten().cloned().collect();
        class.review_list = review.clone();
        class.written =
            [gradebook, import, review, zip, Some(self.path.join(FEEDBACK))].into_iter().flatten().collect();
    }

    /// Warns if the run covers only part of the class.
    fn coverage(&self, class: &Class) -> Coverage {
        let left_behind = count_left_behind(class, self.gradebook.path(), &self.feedback);
        if left_behind == 0 {
            return Coverage::WholeClass;
        }
        self.log.warn(format_args!(
            "{} has marks for {} whose work is not in this download, so their feedback and the tables are kept; \
             the fresh tables have `.new` in their names; to grade one student again, use --student, and to start \
             afresh, use another --output or add --force",
            display_path(&self.path),
            counted(left_behind, "student")
        ));
        Coverage::PartOfClass
    }

    fn write_gradebook(&mut self, class: &Class, coverage: Coverage) -> Option<PathBuf> {
        let mut gradebook = Gradebook::of(class);
        if coverage == Coverage::ChosenStudents && self.gradebook.path().exists() {
            let earlier = Gradebook::read(self.gradebook.path()).inspect_err(|error| self.log.error(error));
            gradebook = earlier.ok()?.updated_with(gradebook, &class.roll);
        }
        self.write_table(&self.gradebook.clone(), gradebook.text().as_bytes(), coverage)
    }

    /// Writes a file for the course system. An earlier one that this run does not replace is no longer to be uploaded.
    fn write_upload(
        &mut self,
        name: &str,
        file: Option<OutputFile>,
        contents: Option<Vec<u8>>,
        coverage: Coverage,
    ) -> Option<PathBuf> {
        if let (Some(file), Some(contents)) = (file, contents) {
            return self.write_table(&file, &contents, coverage);
        }
        if coverage != Coverage::PartOfClass {
            self.withdraw(&self.path.join(name));
        }
        None
    }

    fn write_table(&mut self, file: &OutputFile, contents: &[u8], coverage: Coverage) -> Option<PathBuf> {
        let written = if coverage == Coverage::PartOfClass && file.path().exists() {
            self.edit_guard.write_beside(file, contents)
        } else {
            self.edit_guard.write(file, contents)
        };
        self.logged(written)
    }

    /// The list is meant to be edited, so the fresh one takes its place, with every decision in it.
    fn write_review_list(&mut self, class: &mut Class, worklist: Worklist, coverage: Coverage) -> Option<PathBuf> {
        let sheet = worklist.finish(coverage.is_partial(), self.log);
        let count = |status| sheet.rows.iter().filter(|row| row.status() == status).count();
        class.open_cases = count(Status::Open);
        class.to_review = class.open_cases + count(Status::Note);

        let path = self.review.path();
        if fs::read(path).ok() != self.review_as_read {
            let name = display_path(path);
            self.log.error(format_args!("{name} was saved while the class was being graded, so it is kept; run again"));
            return None;
        }
        let written = self.edit_guard.write_over_edits(&self.review, sheet.text().as_bytes(), &self.path);
        self.logged(written)
    }

    fn logged(&self, written: Result<PathBuf, WriteError>) -> Option<PathBuf> {
        written.inspect_err(|error| self.log.error(error)).ok()
    }

    /// Returns the files that belong to this run's students.
    fn write_feedback(&mut self, class: &Class, coverage: Coverage) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for (index, file) in self.feedback.iter().enumerate() {
            files.push(file.path().to_owned());
            let has_no_work = class.roll[index].submission.is_none();
            if coverage != Coverage::StartAfresh && has_no_work && is_feedback_on_work(file.path()) {
                if coverage == Coverage::WholeClass {
                    let name = display_path(file.path());
                    self.log.warn(format_args!("{name} is kept, because it is for work that is not in this download"));
                }
                continue;
            }
            let feedback = class.students[index].feedback();
            match self.edit_guard.write(file, feedback.as_bytes()) {
                Ok(path) => files.push(path),
                Err(error) => self.log.error(error),
            }
        }
        files
    }

    fn withdraw(&mut self, file: &Path) {
        if !self.edit_guard.has_written(file) || !file.is_file() {
            return;
        }
        let moved = self.edit_guard.move_away(file, &self.path);
        if let Some(new_path) = self.logged(moved) {
            let (old, new) = (display_path(file), display_path(&new_path));
            self.log.warn(format_args!("{old} is not from this run, so it was moved to {new}"));
        }
    }

    /// Warns of each feedback file that is for no student of this run. It is not deleted, because it may not be ours.
    fn warn_of_stale_feedback(&self, current: &[PathBuf]) {
        let Ok(entries) = self.path.join(FEEDBACK).read_dir() else { return };
        let name_of = |path: &Path| folded(&path.file_name().unwrap_or_default().to_string_lossy());
        let current_names: HashSet<String> = current.iter().map(|path| name_of(path)).collect();

        let mut stale = Vec::new();
        for entry in entries.filter_map(Result::ok) {
            let path = entry.path();
            if !is_clutter(&entry.file_name()) && !current_names.contains(&name_of(&path)) {
                stale.push(display_path(&path));
            }
        }
        stale.sort();
        for file in stale {
            self.log.warn(format_args!("{file} is for no student of this run; remove it if it is out of date"));
        }
    }
}
