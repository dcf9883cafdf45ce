//! `check` without `--bless`: compares each file and reports to the terminal and to CI.

use std::path::{Path, PathBuf};

use super::{Compare, golden_path, scope};
use crate::batch::{self, Item};
use crate::cli::console::{BAD, GOOD};
use crate::cli::{Console, Status, solver};
use crate::config::Settings;
use crate::golden::{self, Comparison, Difference};
use crate::output::junit::{Case, CaseResult};
use crate::output::{Run, github};
use crate::search::Solver;
use crate::support::text::{shown, slashed};
use crate::verdict::Key;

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
            Compare::Meaning => match golden::read_parts(path, item.file.item_count()) {
                Ok(parts) => Self::Meaning { parts, differences: Vec::new() },
                Err(difference) => Self::Meaning { parts: Vec::new(), differences: vec![difference] },
            },
        }
    }

    fn add(&mut self, item: Item, runs: &[Run], settings: &Settings, solver: &Solver, console: &Console) {
        match (console.review(item, runs), item.puzzle(), &mut *self) {
            (_, Err(error), _) => *self = Self::Abandoned(format!("the puzzle is invalid: {error}")),
            (false, ..) => *self = Self::Abandoned("a limit stopped a search".to_owned()),
            (_, _, Self::Abandoned(_)) => {}
            (_, _, Self::Text(comparison)) => {
                comparison.add(
                    item.number_among_several(),
                    &item.entry(runs, settings.notation),
                    scope(item, settings),
                );
            }
            (_, Ok(puzzle), Self::Meaning { parts, differences }) => {
                let Some(text) = parts.get(item.number - 1) else { return };
                let keys: Vec<Key> =
                    runs.iter().filter_map(|run| Key::new(puzzle, run.algorithm, &run.outcome, solver)).collect();
                match golden::by_meaning(text, puzzle, &keys, settings.grading.directions, settings.grading.strict) {
                    Ok(found) => {
                        differences.extend(found.into_iter().map(|found| found.in_puzzle(item.number_among_several())))
                    }
                    Err(error) => {
                        console.error(format_args!("{}: {error}", item.title()));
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

/// Checks every file, and returns a test case for each.
pub(super) fn run(
    items: &[Item],
    orphans: &[PathBuf],
    how: Compare,
    settings: &Settings,
    console: &Console,
) -> Vec<Case> {
    let (mut cases, mut open, solver) = (Vec::new(), None, solver::new(settings, console));
    batch::solve_each(items, settings, &solver, |item, runs| {
        console.advance();
        let path = golden_path(item, settings);
        let mut check = open.take().unwrap_or_else(|| FileCheck::open(item, &path, how));
        check.add(item, runs, settings, &solver, console);
        if !item.is_last() {
            open = Some(check);
            return;
        }
        let name = item.file.source.name.clone();
        let result = match check.finish() {
            Ok(differences) => report(&path, &differences, console),
            Err(reason) => {
                let line = item.puzzle().err().and_then(|error| error.line());
                annotate(&name, line.unwrap_or(1), std::slice::from_ref(&reason), console);
                CaseResult::Error(reason)
            }
        };
        cases.push(Case { name, result });
    });
    for orphan in orphans {
        let result = report(orphan, &[Difference::plain("the golden is orphaned: no puzzle has this name")], console);
        cases.push(Case { name: slashed(orphan), result });
    }

    let passed = cases.iter().filter(|case| matches!(case.result, CaseResult::Passed)).count();
    let failed = cases.iter().filter(|case| matches!(case.result, CaseResult::Failed(_))).count();
    let unchecked =
        Some(cases.len() - passed - failed).filter(|&count| count > 0).map(|count| format!(", {count} not checked"));
    let advice = if failed > 0 && how == Compare::Text {
        " If the fresh results are right, accept them with --bless."
    } else {
        ""
    };
    console.inform(&format!("\nGoldens: {passed} passed, {failed} failed{}.{advice}\n", unchecked.unwrap_or_default()));
    cases
}

fn report(golden: &Path, differences: &[Difference], console: &Console) -> CaseResult {
    let Some(first) = differences.first() else {
        console.inform(&format!("{}   {}\n", console.paint(GOOD, "ok"), shown(golden)));
        return CaseResult::Passed;
    };
    console.raise(Status::Differs);
    let lines: Vec<String> = differences.iter().flat_map(Difference::lines).collect();
    console.print(&format!("{} {}\n  {}\n", console.paint(BAD, "FAIL"), shown(golden), lines.join("\n  ")));
    annotate(&slashed(golden), first.line, &lines, console);
    CaseResult::Failed(lines)
}

fn annotate(file: &str, line: usize, message: &[String], console: &Console) {
    if github::is_active() {
        console.print(&github::annotation(file, line, "tilesolve check", message));
    }
}
