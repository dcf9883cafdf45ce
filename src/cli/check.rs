//! `tilesolve check`

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::console::{BAD, GOOD};
use super::flags::Common;
use super::{Console, Status};
use crate::batch::{self, Destination, Effort, Item, Shard, Source};
use crate::config::{Overrides, Settings};
use crate::golden::{self, Blessed, Blessing, Comparison, Difference, Scope};
use crate::output::Run;
use crate::support::text::{counted, shown};

/// Solve afresh and compare with the goldens
///
/// Line ends and trailing spaces are ignored. A missing golden fails, and so does an orphaned one when
/// the whole configured set is checked. With -a, only those algorithms' sections are compared or blessed.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  tilesolve check            compare every configured puzzle with its golden
  tilesolve check --bless    accept the fresh results as the goldens")]
pub struct Args {
    /// Files, folders or globs [default: the configured puzzles]
    puzzles: Vec<PathBuf>,
    /// Rewrite the goldens that changed, and remove orphaned ones
    #[arg(long)]
    bless: bool,
    /// The folder of goldens [default: expected]
    #[arg(long, value_name = "DIR")]
    expected: Option<PathBuf>,
    /// The folder of solution files, which is never read as puzzles [default: solutions]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Do only the Kth of N parts of the files
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let settings = Settings::resolve(Overrides { output: args.output, expected: args.expected, ..args.common.into() })?;
    let found = batch::discover(&args.puzzles, &settings);
    found.notes.iter().for_each(|note| console.note(note));
    ensure!(!found.sources.iter().any(Source::is_stdin), "standard input has no golden; name a file, or use `verify`");
    batch::check_destinations(&found, &settings, Destination::Goldens)?;
    let shard = args.shard.unwrap_or_default();
    let files = batch::load(&shard.select(&found.sources), &settings);
    let items = batch::items(&files);
    // With a puzzle folder missing or unreadable, its goldens would all look orphaned.
    let is_whole_set = args.puzzles.is_empty() && found.sources.iter().all(|source| source.fault.is_none());
    let orphans =
        if is_whole_set && shard.is_first() { golden::orphans(&settings.expected, &found.sources) } else { Vec::new() };
    console.begin(items.len());
    if args.bless {
        bless(&items, &orphans, &settings, console)
    } else {
        compare(&items, &orphans, &settings, console)
    }
    Ok(())
}

fn golden_path(item: Item, settings: &Settings) -> PathBuf {
    settings.expected.join(item.file.source.solution.as_deref().unwrap_or(Path::new("")))
}

fn scope<'a>(item: Item, settings: &'a Settings) -> Scope<'a> {
    match item.puzzle() {
        Ok(puzzle) if settings.algorithms.picked => Scope::Only(settings.algorithms.for_shape(puzzle.shape())),
        _ => Scope::All,
    }
}

fn compare(items: &[Item], orphans: &[PathBuf], settings: &Settings, console: &Console) {
    let (mut passed, mut failed, mut unchecked) = (0, 0, 0);
    let mut fail = |path: &Path, differences: &[Difference]| {
        failed += 1;
        console.raise(Status::Differs);
        let mut text = format!("{} {}\n", console.paint(BAD, "FAIL"), shown(path));
        for Difference { summary, detail } in differences {
            text += &format!("  {summary}\n");
            text.extend(detail.iter().map(|line| format!("    {line}\n")));
        }
        console.print(&text);
    };
    let mut comparison = None;
    let render = |item: Item, runs: &[Run]| item.entry(runs, settings.notation);
    batch::run(items, settings, &settings.solver(), Effort::Solve, render, |item, runs, fresh| {
        console.advance();
        let path = golden_path(item, settings);
        if item.is_first() {
            comparison = Some(Comparison::open(&path));
        }
        if !console.review(item, runs) {
            comparison = None;
        }
        if let Some(comparison) = &mut comparison {
            comparison
                .add(item.number_among_several(), |stored| golden::by_text(stored, &fresh, scope(item, settings)));
        }
        if item.is_last() {
            match comparison.take().map(Comparison::finish) {
                None => unchecked += 1,
                Some(differences) if differences.is_empty() => {
                    passed += 1;
                    console.chat(&format!("{}   {}\n", console.paint(GOOD, "ok"), shown(&path)));
                }
                Some(differences) => fail(&path, &differences),
            }
        }
        ControlFlow::Continue(())
    });
    for orphan in orphans {
        fail(orphan, &[Difference::plain("the golden is orphaned: no puzzle has this name")]);
    }
    let unchecked = if unchecked > 0 { format!(", {unchecked} not checked") } else { String::new() };
    let advice = if failed > 0 { " If the fresh results are right, accept them with --bless." } else { "" };
    console.chat(&format!("\nGoldens: {passed} passed, {failed} failed{unchecked}.{advice}\n"));
}

fn bless(items: &[Item], orphans: &[PathBuf], settings: &Settings, console: &Console) {
    let (mut written, mut unchanged, mut removed) = (0, 0, 0);
    let mut blessing = None;
    let render = |item: Item, runs: &[Run]| item.entry(runs, settings.notation);
    batch::run(items, settings, &settings.solver(), Effort::Solve, render, |item, runs, fresh| {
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
        if !golden::is_ours(orphan) {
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
