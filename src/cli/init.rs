//! `tilesolve init`

use std::path::PathBuf;

use anyhow::Result;

use super::{Console, check};
use crate::batch;
use crate::config::{DEFAULT_FILE, Overrides, Settings};
use crate::support::atomic_file;
use crate::support::text::shown;

macro_rules! shipped {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("../../", $name)))),+] };
}

const FILES: [(&str, &str); 8] = shipped![
    "config.toml",
    "puzzles/cheapest-is-longer.txt",
    "puzzles/deepest.txt",
    "puzzles/one-move.txt",
    "puzzles/sample1.txt",
    "puzzles/sample2.txt",
    "puzzles/solved.txt",
    "puzzles/unsolvable.txt"
];

/// Write a commented config.toml, sample puzzles and their goldens; nothing is overwritten
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilesolve init homework && cd homework && tilesolve && tilesolve check")]
pub struct Args {
    /// The folder to set up [default: this one]
    folder: Option<PathBuf>,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let folder = args.folder.unwrap_or_default();
    for (name, text) in FILES {
        let path = folder.join(name);
        let is_there = path.symlink_metadata().is_ok();
        if !is_there {
            atomic_file::replace(&path, text)?;
        }
        console.inform(&format!("{} {}\n", if is_there { "kept   " } else { "created" }, shown(&path)));
    }
    // The goldens are solved afresh, so that they fit a config or a puzzle that was already there.
    let settings = Settings::resolve(Overrides { config: Some(folder.join(DEFAULT_FILE)), ..Overrides::default() })?;
    let found = batch::discover(&[], &settings);
    let is_sample = |source: &&batch::Source| FILES.iter().any(|(name, _)| source.path.ends_with(name));
    let lacks_golden = |source: &&batch::Source| {
        source.solution().is_some_and(|name| settings.expected.join(name).symlink_metadata().is_err())
    };
    let files = batch::load(found.sources.iter().filter(is_sample).filter(lacks_golden), &settings);
    check::bless::run(&batch::items(&files), &[], &settings, console);
    console.inform(
        "In that folder, `tilesolve` solves the puzzles and `tilesolve check` compares them with the goldens.\n",
    );
    Ok(())
}
