//! `check --bless`: rewrites the goldens that changed, and removes the orphaned ones.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::{golden_path, scope};
use crate::batch::{self, Effort, Item};
use crate::cli::{Console, solver};
use crate::config::Settings;
use crate::golden::{Blessed, Blessing};
use crate::output::Run;
use crate::support::text::{counted, shown};

pub fn run(items: &[Item], orphans: &[PathBuf], settings: &Settings, console: &Console) {
    let (mut written, mut unchanged, mut removed) = (0, 0, 0);
    let mut blessing: Option<Blessing> = None;
    let render = |item: Item, runs: &[Run]| item.entry(runs, settings.notation);
    batch::run(items, settings, &solver::new(settings, console), Effort::Solve, render, |item, runs, fresh| {
        console.advance();
        let path = golden_path(item, settings);
        let unfinished = blessing.take();
        // An invalid or stopped result is never recorded: the file's golden stays as it was.
        if !console.review(item, runs) || (unfinished.is_none() && !item.is_first()) {
            return ControlFlow::Continue(());
        }
        let record = || -> anyhow::Result<Option<Blessed>> {
            let mut golden = unfinished.map_or_else(|| Blessing::open(&path, scope(item, settings)), Ok)?;
            golden.add(fresh, scope(item, settings), &settings.algorithms.configured)?;
            if item.is_last() {
                return Ok(Some(golden.finish()?));
            }
            blessing = Some(golden);
            Ok(None)
        };
        match record() {
            Ok(None) => {}
            Ok(Some(Blessed::Unchanged)) => unchanged += 1,
            Ok(Some(change)) => {
                written += 1;
                console.inform(&format!(
                    "{} {}\n",
                    if change == Blessed::Created { "created" } else { "updated" },
                    shown(&path)
                ));
            }
            Err(error) => console.error(error),
        }
        ControlFlow::Continue(())
    });
    for orphan in orphans {
        let name = shown(orphan);
        if !batch::holds_a_solution(orphan) {
            console
                .warn(format_args!("{name}: kept, as it is not a solution file; move it away, or `check` will fail"));
        } else if let Err(error) = std::fs::remove_file(orphan) {
            console.error(format_args!("cannot remove {name}: {error}; remove it yourself"));
        } else {
            removed += 1;
            console.print(&format!("removed {name}\n"));
        }
    }
    console.inform(&format!("{} written, {unchanged} unchanged, {removed} removed.\n", counted(written, "golden")));
}
