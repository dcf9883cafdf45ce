//! The job of comparing fresh solutions with the goldens.

use std::path::{Path, PathBuf};

use super::compare::Comparison;
use super::{Difference, Scope, discover, meaning, orphans};
use crate::batch::{self, Destination, Error, Item, Log, Project, Selection, Status};
use crate::config::Settings;
use crate::output::Run;
use crate::output::junit::{self, Case, CaseResult};
use crate::search::Solver;
use crate::support::names::named_enum;
use crate::support::text::slashed;
use crate::verdict::Key;

named_enum! {
    /// What must agree between a fresh solution and its golden.
    #[non_exhaustive]
    pub enum Compare as "comparison" {
        /// The text of the solution file.
        Text = "text",
        /// What the golden says, in any form, judged as a student's answer is.
        Meaning = "meaning",
    }
}

/// The check of one golden.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GoldenCheck {
    /// The puzzle file; for an orphan, the golden itself.
    pub name: String,
    /// The golden.
    pub golden: PathBuf,
    /// How it went.
    pub result: GoldenResult,
}

/// How the check of one golden went.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum GoldenResult {
    /// It agrees.
    Passed,
    /// It differs, is missing, or has no puzzle.
    #[non_exhaustive]
    Failed {
        /// The golden's first line at fault.
        line: usize,
        /// Printable lines that show the differences.
        report: Vec<String>,
    },
    /// There is no fresh result to compare it with.
    #[non_exhaustive]
    Unchecked {
        /// The puzzle file's line at fault.
        line: usize,
        /// Why.
        reason: String,
    },
}

impl Project {
    /// Solves afresh, compares with the goldens, and shows `on_golden` each result in order. The same
    /// results are written to `junit`, as JUnit XML.
    ///
    /// ```
    /// use tilesolve::{Compare, Options, Project, Selection, Status};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let folder = folder.path();
    /// # std::fs::create_dir(folder.join("puzzles"))?;
    /// # std::fs::write(folder.join("puzzles/sample1.txt"), "134 802 765")?;
    /// # std::fs::write(folder.join("config.toml"), "")?;
    /// let mut options = Options::default();
    /// options.config = Some(folder.join("config.toml"));
    /// let (project, all) = (Project::open(options)?, Selection::default());
    ///
    /// assert_eq!(project.check(&all, Compare::Text, None, |_| {})?, Status::Differs);
    /// project.bless(&all, |golden, change| println!("{}: {change:?}", golden.display()))?;
    /// assert_eq!(project.check(&all, Compare::Text, None, |_| {})?, Status::Done);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(
        &self,
        selection: &Selection,
        how: Compare,
        junit: Option<&Path>,
        mut on_golden: impl FnMut(&GoldenCheck) + Send,
    ) -> Result<Status, Error> {
        let (settings, log) = (&self.settings, self.log());
        let (found, mut gate) = discover(self, selection)?;
        let golden_of = |source| Destination::Goldens.path(source, settings);
        gate.reads(found.sources.iter().filter_map(golden_of));
        let junit = gate.writes_named(junit)?;

        let mut cases = Vec::new();
        let mut report = |check: GoldenCheck| {
            on_golden(&check);
            let result = match check.result {
                GoldenResult::Passed => CaseResult::Passed,
                GoldenResult::Unchecked { reason, .. } => CaseResult::Error(reason),
                GoldenResult::Failed { report, .. } => {
                    log.raise(Status::Differs);
                    CaseResult::Failed(report)
                }
            };
            cases.push(Case { name: check.name, result });
        };
        let files = batch::load(selection.shard.select(&found.sources), settings);
        let (items, solver, mut open) = (batch::items(&files), self.solver(), None);
        log.begin(items.len());
        batch::solve_each(&items, settings, &solver, |item, runs| {
            let golden = golden_of(item.file.source).unwrap_or_else(|| settings.expected.clone());
            let mut check = open.take().unwrap_or_else(|| FileCheck::open(item, &golden, how));
            check.add(item, runs, settings, &solver, &log);
            if !item.is_last() {
                open = Some(check);
                return;
            }
            let line = item.puzzle().err().and_then(|error| error.line()).unwrap_or(1);
            let result =
                check.finish().map_or_else(|reason| GoldenResult::Unchecked { line, reason }, |found| result(&found));
            report(GoldenCheck { name: item.file.source.name.clone(), golden, result });
        });
        for golden in orphans::find(&found, selection, settings) {
            let result = result(&[Difference::plain("the golden is orphaned: no puzzle has this name")]);
            report(GoldenCheck { name: slashed(&golden), golden, result });
        }
        if let Some(junit) = junit {
            junit.replace(junit::document("goldens", &cases))?;
        }
        Ok(log.status())
    }
}

fn result(differences: &[Difference]) -> GoldenResult {
    let report = differences.iter().flat_map(Difference::lines).collect();
    differences.first().map_or(GoldenResult::Passed, |first| GoldenResult::Failed { line: first.line, report })
}

/// One file's check, fed one puzzle at a time.
enum FileCheck {
    Text(Comparison),
    Meaning {
        parts: Vec<String>,
        differences: Vec<Difference>,
    },
    /// There is no fresh result to compare, for this reason.
    Abandoned(String),
}

impl FileCheck {
    fn open(item: Item, path: &Path, how: Compare) -> Self {
        match how {
            Compare::Text => Self::Text(Comparison::open(path)),
            Compare::Meaning => match meaning::read_parts(path, item.file.item_count()) {
                Ok(parts) => Self::Meaning { parts, differences: Vec::new() },
                Err(difference) => Self::Meaning { parts: Vec::new(), differences: vec![difference] },
            },
        }
    }

    fn add(&mut self, item: Item, runs: &[Run], settings: &Settings, solver: &Solver, log: &Log) {
        match (log.review(item, runs), item.puzzle(), &mut *self) {
            (_, Err(error), _) => *self = Self::Abandoned(format!("the puzzle is invalid: {error}")),
            (false, ..) => *self = Self::Abandoned("a limit stopped a search".to_owned()),
            (_, _, Self::Abandoned(_)) => {}
            (_, _, Self::Text(comparison)) => {
                comparison.add(
                    item.number_among_several(),
                    &item.entry(runs, settings.notation),
                    Scope::of(item, settings),
                );
            }
            (_, Ok(puzzle), Self::Meaning { parts, differences }) => {
                let Some(text) = parts.get(item.number - 1) else { return };
                let keys: Vec<Key> =
                    runs.iter().filter_map(|run| Key::new(puzzle, run.algorithm, &run.outcome, solver)).collect();
                match meaning::by_meaning(text, puzzle, &keys, settings.grading.directions, settings.grading.strict) {
                    Ok(found) => {
                        differences.extend(found.into_iter().map(|found| found.in_puzzle(item.number_among_several())))
                    }
                    Err(error) => {
                        log.error(format_args!("{}: {error}", item.title()));
                        *self = Self::Abandoned(error.to_string());
                    }
                }
            }
        }
    }

    fn finish(self) -> Result<Vec<Difference>, String> {
        match self {
            Self::Text(comparison) => Ok(comparison.finish()),
            Self::Meaning { differences, .. } => Ok(differences),
            Self::Abandoned(reason) => Err(reason),
        }
    }
}
