//! A solution board by board, for a terminal.

use crate::puzzle::{BLANK, CostModel, Move, Puzzle, Replay, Tile};
use crate::support::text::counted;

/// A path longer than this is cut to its first and last boards.
const LONGEST: usize = 100;
const FIRST: usize = 12;
const LAST: usize = 4;
const GUTTER: usize = 3;

/// Writes the boards side by side within `width` columns, a band at a time. The moved tile is in brackets.
pub fn write(
    puzzle: &Puzzle,
    moves: &[Move],
    model: CostModel,
    width: usize,
    in_full: bool,
    mut print: impl FnMut(&str),
) {
    let omitted = if in_full || moves.len() <= LONGEST { 0..0 } else { FIRST..moves.len() + 1 - LAST };
    let mut replay = Replay::new(puzzle, model);
    let mut band = vec![panel(&replay, puzzle, BLANK, "start".to_owned(), String::new())];
    let panel_width =
        band[0].iter().map(String::len).fold(if moves.len() > LONGEST { 20 } else { 17 }, usize::max) + GUTTER;
    let mut flush = |band: &mut Vec<Vec<String>>, after: &str| {
        let line = |row: usize| {
            band.iter().map(|panel| format!("{:panel_width$}", panel[row])).collect::<String>().trim_end().to_owned()
                + "\n"
        };
        let lines: String = (0..band.first().map_or(0, Vec::len)).map(line).collect();
        print(&format!("{lines}{}{after}", if band.is_empty() { "" } else { "\n" }));
        band.clear();
    };
    for (number, &step) in (1..).zip(moves) {
        let before = replay.cost();
        let tile = replay.play(step).unwrap_or(BLANK);
        if number == omitted.start {
            flush(&mut band, &format!("... {} left out; --full shows them ...\n\n", counted(omitted.len(), "move")));
        }
        if !omitted.contains(&number) {
            if (band.len() + 1) * panel_width > width + GUTTER {
                flush(&mut band, "");
            }
            let cost = format!("cost {}, total {}", replay.cost() - before, replay.cost());
            band.push(panel(&replay, puzzle, tile, format!("{number}. {}", step.word()), cost));
        }
    }
    flush(&mut band, "");
}

fn panel(replay: &Replay, puzzle: &Puzzle, moved: Tile, title: String, cost: String) -> Vec<String> {
    let digits = (puzzle.shape().cells() - 1).to_string().len();
    let cell = |&tile: &Tile| match tile {
        BLANK => format!(" {:>digits$} ", "."),
        _ if tile == moved => format!("[{tile:>digits$}]"),
        _ => format!(" {tile:>digits$} "),
    };
    let rows = replay.tiles().chunks(puzzle.shape().cols()).map(|row| row.iter().map(cell).collect());
    [title].into_iter().chain(rows).chain([format!("displaced {}", replay.displaced()), cost]).collect()
}
