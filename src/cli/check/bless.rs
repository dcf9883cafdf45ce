//! `check --bless`: rewrites the goldens that changed, and removes the orphaned ones.

use std::ops::ControlFlow;
use std::path::PathBuf;

use super::{golden_path, scope};
use crate::batch::{self, Effort, Item};
use crate::cli::{Console, tables};
use crate::config::Settings;
use crate::golden::{Blessed, Blessing};
use crate::output::Run;
use crate::support::text::{counted, shown};

pub fn run(items: &[Item], orphans: &[PathBuf], settings: &Settings, console: &Console) {
    let (mut written, mut unchanged, mut removed) = (0, 0, 0);
    let mut blessing = None;
    let render = |item: Item, runs: &[Run]| item.entry(runs, settings.notation);
    batch::run(items, settings, &tables::solver(settings, console), Effort::Solve, render, |item, runs, fresh| {
        console.advance();
        let path = golden_path(item, settings);
        let open = blessing.take();
        // An invalid or stopped result is never recorded: the file's golden stays as it was.
        if !console.review(item, runs) {
            return ControlFlow::Continue(());
        }
        let Some(open) = (if item.is_first() { Some(Blessing::open(&path)) } else { open.map(Ok) }) else {
            return ControlFlow::Continue(());
        };
        let added = open.and_then(|mut open| {
            open.add(fresh, scope(item, settings), &settings.algorithms.configured)?;
            if item.is_last() {
                return open.finish().map(Some);
            }
            blessing = Some(open);
            Ok(None)
        });
        match added {
            Ok(None) => {}
            Ok(Some(Blessed::Unchanged)) => unchanged += 1,
            Ok(Some(change)) => {
                written += 1;
                console.chat(&format!(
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
    console.chat(&format!("{} written, {unchanged} unchanged, {removed} removed.\n", counted(written, "golden")));
}
