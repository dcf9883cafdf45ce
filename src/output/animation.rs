//! A board as SVG, sliding through a solution.

use crate::puzzle::{BLANK, Board, CostModel, Move, Puzzle, Replay};
use crate::support::text::joined;

const CELL: usize = 60;
const MARGIN: usize = 6;
const CAPTION: usize = 30;
const SECONDS_PER_MOVE: f64 = 0.7;
/// The first and the last board each stay for this many moves' time.
const PAUSE: usize = 2;

/// A looping replay. Where animation is not supported, as in print, it shows the start.
pub fn replay(puzzle: &Puzzle, moves: &[Move], model: CostModel) -> String {
    let (shape, beats) = (puzzle.shape(), (moves.len() + 2 * PAUSE) as f64);
    let timing = format!(r#"dur="{:.1}s" repeatCount="indefinite""#, beats * SECONDS_PER_MOVE);
    // For each tile, the times at which it is in a cell.
    let mut tracks: Vec<Vec<(f64, usize)>> =
        puzzle.start().cells_by_tile().into_iter().map(|cell| vec![(0.0, cell)]).collect();
    let mut captions = vec![(0.0, "start".to_owned())];
    let (mut replay, mut blank) = (Replay::new(puzzle, model), puzzle.start().blank());
    for (index, &step) in moves.iter().enumerate() {
        let (Some(tile), Some(from)) = (replay.play(step), shape.neighbour(blank, step)) else { break };
        let begins = (index + PAUSE) as f64 / beats;
        tracks[usize::from(tile)].extend([(begins, from), (begins + 0.5 / beats, blank)]);
        captions.push((begins, format!("move {} of {}, cost {}", index + 1, moves.len(), replay.cost())));
        blank = from;
    }
    let slide = |tile: usize| {
        let track = tracks[tile].iter().copied().chain(tracks[tile].last().map(|&(_, cell)| (1.0, cell)));
        let times = joined(track.clone().map(|(time, _)| format!("{time:.7}")), ";");
        let places = joined(track.map(|(_, cell)| place(puzzle.start(), cell)), ";");
        format!(
            r#"<animateTransform attributeName="transform" type="translate" keyTimes="{times}" values="{places}" {timing}/>"#
        )
    };
    let caption = |(index, (begins, text)): (usize, &(f64, String))| {
        let ends = captions.get(index + 1).map_or(1.0, |(next, _)| *next);
        let (x, y, opacity) =
            (shape.cols() * CELL / 2 + MARGIN, shape.rows() * CELL + MARGIN + 22, u8::from(index == 0));
        let blink = format!(
            r#"<animate attributeName="opacity" calcMode="discrete" keyTimes="0;{begins:.7};{ends:.7}" values="{opacity};1;{}" {timing}/>"#,
            u8::from(ends == 1.0)
        );
        format!(
            r##"<text x="{x}" y="{y}" font-size="{}" fill="#fff" opacity="{opacity}">{text}{blink}</text>"##,
            if shape.cols() > 2 { 14 } else { 10 }
        )
    };
    draw(puzzle.start(), slide, &captions.iter().enumerate().map(caption).collect::<String>())
}

fn place(board: &Board, cell: usize) -> String {
    let (row, col) = board.shape().row_and_col(cell);
    format!("{} {}", MARGIN + col * CELL, MARGIN + row * CELL)
}

fn draw(board: &Board, motion: impl Fn(usize) -> String, footer: &str) -> String {
    let (width, height) =
        (board.shape().cols() * CELL + 2 * MARGIN, board.shape().rows() * CELL + 2 * MARGIN + CAPTION);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" class="board" viewBox="0 0 {width} {height}" width="{width}" height="{height}" role="img" aria-label="{board}" font-family="sans-serif" text-anchor="middle"><rect width="{width}" height="{height}" rx="10" fill="#1f3a5f"/>"##
    );
    let font = if board.tiles().len() > 100 { 20 } else { 28 };
    for (cell, &tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != BLANK) {
        svg += &format!(
            r##"<g transform="translate({})"><rect x="3" y="3" width="54" height="54" rx="7" fill="#fdf6e3"/><text x="30" y="40" font-size="{font}" font-weight="bold" fill="#1f3a5f">{tile}</text>{}</g>"##,
            place(board, cell),
            motion(tile.into())
        );
    }
    svg + footer + "</svg>\n"
}
