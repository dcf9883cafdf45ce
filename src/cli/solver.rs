//! The solver that the commands use, with its table cache and what it tells the console.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use etcetera::BaseStrategy;

use super::Console;
use crate::config::Settings;
use crate::heuristic::patterns::{Store, TableEvent, TableSource};
use crate::search::Solver;
use crate::support::size::Size;
use crate::support::text::shown;

pub fn cache_folder() -> Option<PathBuf> {
    let platform = || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("tilesolve"));
    std::env::var_os("TILESOLVE_CACHE").filter(|folder| !folder.is_empty()).map(PathBuf::from).or_else(platform)
}

/// The cache, with what happens to it shown on the console.
pub fn table_source(cap: u64, console: &Console) -> TableSource {
    let (console, has_warned) = (console.clone(), AtomicBool::new(false));
    let listener = move |event: TableEvent| match event {
        TableEvent::Building { plan, bytes, folder } => {
            let place = folder.map_or("memory".to_owned(), |folder| shown(&folder));
            console.note(format_args!("building the {plan}: {} in {place}", Size(bytes)));
        }
        TableEvent::Progress { table, tables, pass } => {
            console.set_activity(format!("building table {table} of {tables}, pass {pass}"))
        }
        TableEvent::Built => console.set_activity(String::new()),
        TableEvent::Damaged(path) => {
            console.note(format_args!("{} is damaged or outdated, and will be rebuilt", shown(&path)))
        }
        TableEvent::NotSaved { folder, cause } => {
            if !has_warned.swap(true, Relaxed) {
                let fix = "run `tilesolve tables clear`, raise --table-limit, or set TILESOLVE_CACHE";
                console.note(format_args!(
                    "the tables stay in memory, as {} cannot take them: {cause}; to keep them, {fix}",
                    shown(&folder)
                ));
            }
        }
    };
    TableSource::new(cache_folder().map(Store::new), cap, Box::new(listener))
}

pub fn new(settings: &Settings, console: &Console) -> Solver {
    settings.solver().with_table_source(table_source(settings.table_limit, console))
}
