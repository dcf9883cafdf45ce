//! `tilesolve completions` and `tilesolve man`

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::CommandFactory;

use super::{Cli, Console};
use crate::support::text::shown;

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilesolve completions bash > ~/.local/share/bash-completion/completions/tilesolve")]
pub struct CompletionsArgs {
    /// The shell
    shell: clap_complete::Shell,
}

/// Print the man page, or write one for every command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  tilesolve man --output ~/.local/share/man/man1")]
pub struct ManArgs {
    /// The folder for all the pages
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn completions(args: CompletionsArgs, console: &Console) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "tilesolve", &mut script);
    console.print(&String::from_utf8_lossy(&script));
    Ok(())
}

pub fn man(args: ManArgs, console: &Console) -> Result<()> {
    if let Some(folder) = args.output {
        let written = std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
        return written.with_context(|| format!("cannot write to {}; choose another --output", shown(&folder)));
    }
    let mut page = Vec::new();
    clap_mangen::Man::new(Cli::command()).render(&mut page)?;
    console.print(&String::from_utf8_lossy(&page));
    Ok(())
}
