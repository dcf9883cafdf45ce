//! `tilesolve judge`

use anyhow::{Result, anyhow};

use super::{Console, Status, solver};
use crate::config::Seconds;
use crate::heuristic::patterns::TableSource;
use crate::input;
use crate::output::limit_advice;
use crate::search::{Algorithm, Method, Outcome, Solver};

/// Answer the judge problem: the fewest moves for a board on standard input
///
/// The input is the height, the width and the tiles, with 0 for the blank, and the goal has the blank
/// last. The answer is -1 if there is no solution. No config file is read.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  echo 3 3 1 0 2 4 5 3 7 8 6 | tilesolve judge")]
pub struct Args {
    /// The time for the search
    #[arg(long, value_name = "SECONDS", default_value = "60")]
    time_limit: Seconds,
}

pub fn run(args: Args, console: &Console) -> Result<()> {
    let puzzle = input::read_stream(std::io::stdin().lock()).and_then(|text| input::judge_puzzle(&text));
    let puzzle = puzzle.map_err(|error| anyhow!(error.report("standard input")))?;
    let algorithm = Algorithm::new(Method::IdaStar);
    console.begin(1);
    match Solver::new()
        .with_table_source(solver::table_source(TableSource::DEFAULT_CAP, console))
        .with_time_limit(args.time_limit.0)
        .solve(&puzzle, algorithm)
    {
        Outcome::Solved(solution) => console.print(&format!("{}\n", solution.cost)),
        Outcome::Unsolvable => console.print("-1\n"),
        Outcome::Stopped(stop) => {
            console.raise(Status::Limit);
            console.warn(limit_advice(algorithm, stop).replace("`-a", "`tilesolve solve -a"));
        }
    }
    Ok(())
}
