//! Puts a section's pieces together into paths. The puzzle says what numbers and boards can mean.

use std::ops::RangeInclusive;

use super::Figure;
use super::boards::{BoardReader, Piece};
use super::candidates::Candidate;
use super::phrases::Label;
use super::statement::{Item, Steps};
use crate::puzzle::{BLANK, Board, Convention, CostModel, Path, Puzzle, Tile, Walk};
use crate::support::text::quoted;

pub struct Written {
    /// The path, or why these lines are none.
    pub path: Result<Path, String>,
    pub lines: RangeInclusive<usize>,
    /// Whether it may be something else, such as a search's trace, and so yields to any other path.
    pub is_weak: bool,
}

/// Boards, or the numbers of some lines, while they are being gathered.
#[derive(Default)]
struct Run {
    tiles: Vec<Tile>,
    lines: [usize; 2],
    is_labelled: bool,
    is_trace: bool,
    /// For numbers: how many the first and the last line hold, and whether some are not in pairs.
    edges: [usize; 2],
    is_unpaired: bool,
}

#[derive(Default)]
pub struct Findings {
    pub paths: Vec<Written>,
    /// Numbers that proved to be no tiles.
    pub figures: Vec<Figure>,
    /// The first board shown, if it is outside any path or labelled as the start, and any labelled goal.
    pub start: Option<(usize, Board, bool)>,
    pub goal: Option<(usize, Board)>,
}

struct Gatherer<'a> {
    puzzle: &'a Puzzle,
    found: Findings,
    is_labelled: bool,
    steps: Option<(usize, Steps)>,
    boards: Run,
    numbers: Run,
}

pub fn gather(candidates: Vec<Candidate>, puzzle: &Puzzle, reader: &mut BoardReader) -> (Findings, Vec<Candidate>) {
    let (found, [boards, numbers]) = Default::default();
    let (mut it, mut others) =
        (Gatherer { puzzle, found, is_labelled: false, steps: None, boards, numbers }, Vec::new());
    for Candidate { line, item } in candidates {
        match item {
            Item::Opens => it.close(true),
            Item::Steps(steps) => it.steps(line, steps),
            Item::Cells(text, mut label) => {
                if !matches!(label, Label::Step | Label::Blank) {
                    it.close_numbers();
                }
                reader.read(&text, |offset, piece| match piece {
                    Piece::Board(tiles) => it.board(line + offset, tiles, &mut label),
                    Piece::Line(text) => it.numbers(line + offset, text, label),
                });
            }
            item => others.push(Candidate { line, item }),
        }
    }
    it.close(false);
    (it.found, others)
}

fn is_one_move(a: &[Tile], b: &[Tile]) -> bool {
    let mut changed = a.iter().zip(b).filter(|(a, b)| a != b);
    changed.clone().count() == 2 && changed.any(|(&tile, _)| tile == BLANK)
}

impl Gatherer<'_> {
    fn close(&mut self, next_is_labelled: bool) {
        self.close_steps();
        self.close_boards();
        self.close_numbers();
        self.is_labelled = next_is_labelled;
    }

    fn walk(&self, path: &Path) -> Walk {
        Walk::new(self.puzzle, path, Convention::Blank, CostModel::Unit)
    }

    fn existing(&self, tiles: &[Tile], lowest: Tile) -> Result<(), String> {
        let stranger = tiles.iter().any(|&tile| tile < lowest || usize::from(tile) >= self.puzzle.shape().cells());
        if stranger {
            Err(format!("these numbers are not all tiles of a {} board", self.puzzle.shape()))
        } else {
            Ok(())
        }
    }

    fn steps(&mut self, line: usize, mut later: Steps) {
        match &mut self.steps {
            Some((_, open)) if line <= open.last_line + 1 || open.are_single && later.are_single => {
                open.directions.append(&mut later.directions);
                open.tiles.append(&mut later.tiles);
                (open.last_line, open.is_arrow) = (later.last_line, open.is_arrow && later.is_arrow);
            }
            _ => {
                self.close_steps();
                self.steps = Some((line, later));
            }
        }
    }

    fn close_steps(&mut self) {
        let Some((line, Steps { directions, tiles, last_line, is_arrow, .. })) = self.steps.take() else { return };
        // `Move 1 Right`, `Move 2 Up` and so on number the steps, not the tiles.
        let is_numbering = tiles.first().is_some_and(|&first| first <= 1)
            && tiles.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
        let tiles: Vec<Tile> = tiles.into_iter().map(|tile| tile.try_into().unwrap_or(Tile::MAX)).collect();
        let is_weak =
            directions.is_empty() && is_numbering || is_arrow && directions.iter().all(|&step| step == directions[0]);
        let path = match (directions.len(), tiles.len()) {
            (0, _) => self.existing(&tiles, 1).map(|()| Path::Tiles(tiles)),
            (_, named) if named == 0 || is_numbering => Ok(Path::Directions(directions)),
            (moves, named) if moves == named => {
                self.existing(&tiles, 0).map(|()| Path::Pairs(tiles.into_iter().zip(directions).collect()))
            }
            _ => Err("some of these moves name a tile and some do not".to_owned()),
        };
        self.found.paths.push(Written { path, lines: line..=last_line, is_weak });
    }

    fn board(&mut self, line: usize, tiles: &[Tile], label: &mut Label) {
        let (shape, start, goal) = (self.puzzle.shape(), self.puzzle.start().tiles(), self.puzzle.goal().tiles());
        let own =
            std::mem::replace(label, if matches!(label, Label::Start | Label::Goal) { Label::None } else { *label });
        let (count, last) = (self.boards.tiles.len() / tiles.len(), self.boards.tiles.rchunks(tiles.len()).next());
        let (is_repeat, follows) = (last == Some(tiles), last.is_some_and(|last| is_one_move(last, tiles)));
        // A goal at the beginning only repeats the question.
        if count < 2 && (own == Label::Goal || tiles == goal && count == 1 && !follows) {
            return self.found.goal = Some((line, Board::rearranged(shape, tiles)));
        }
        let is_better = |(_, shown, _): &(usize, Board, bool)| {
            own == Label::Start || count == 1 && shown.tiles() == goal && !follows
        };
        if self.found.start.as_ref().is_none_or(|shown| !shown.2 && is_better(shown)) {
            self.found.start = Some((line, Board::rearranged(shape, tiles), own == Label::Start));
        }
        if (tiles == start || own == Label::Start) && !follows && !is_repeat {
            self.close_boards();
        }
        if self.boards.tiles.is_empty() {
            self.boards = Run { lines: [line; 2], is_labelled: self.is_labelled, ..Run::default() };
        }
        self.boards.tiles.extend(if is_repeat { &[] } else { tiles });
        (self.boards.lines[1], self.boards.is_trace) = (line, self.boards.is_trace || own == Label::Aside);
    }

    fn close_boards(&mut self) {
        let Run { tiles, lines: [first, last], is_labelled, is_trace, .. } = std::mem::take(&mut self.boards);
        let (shape, start) = (self.puzzle.shape(), self.puzzle.start().tiles());
        let by_columns = |board: &[Tile]| -> Vec<Tile> {
            (0..shape.cells()).map(|cell| board[cell % shape.cols() * shape.rows() + cell / shape.cols()]).collect()
        };
        let begins = |board: &[Tile]| board == start || is_one_move(board, start);
        let Some(opening) = tiles.get(..shape.cells()) else { return };
        let is_turned = !begins(opening) && begins(&by_columns(opening));
        let mut tiles = if is_turned { tiles.chunks(shape.cells()).flat_map(by_columns).collect() } else { tiles };
        if let Some((_, shown, _)) = self.found.start.as_mut().filter(|(line, ..)| is_turned && *line == first) {
            *shown = Board::rearranged(shape, &tiles[..shape.cells()]);
        }
        let (is_begun, is_lone) = (begins(&tiles[..shape.cells()]), tiles.len() == shape.cells());
        if is_lone && !(is_begun && tiles == self.puzzle.goal().tiles()) {
            return;
        }
        tiles.drain(..if tiles.starts_with(start) { shape.cells() } else { 0 });
        let path =
            if is_begun { Ok(Path::Boards(tiles)) } else { Err("these boards do not begin at the start".to_owned()) };
        let is_walk = path.as_ref().is_ok_and(|path| self.walk(path).illegal_move().is_none());
        if is_walk || !is_trace {
            self.found.paths.push(Written { path, lines: first..=last, is_weak: is_trace || !is_walk && !is_labelled });
        }
    }

    fn numbers(&mut self, line: usize, text: &str, label: Label) {
        if !label.may_be_of_a_path() || text.contains('.') {
            return;
        }
        let (run, shape) = (&mut self.numbers, self.puzzle.shape());
        let before = run.tiles.len();
        for digits in text.as_bytes().split(|byte| !byte.is_ascii_digit()).filter(|digits| !digits.is_empty()) {
            run.tiles.push(
                digits
                    .iter()
                    .fold(0, |value: Tile, digit| value.saturating_mul(10).saturating_add((digit - b'0').into())),
            );
        }
        let count = run.tiles.len() - before;
        let figure = || text.trim_matches(|c: char| !c.is_ascii_digit()).replace(',', "").parse::<u64>().ok();
        if count <= 2
            && run.tiles[before..].iter().any(|&tile| usize::from(tile) > shape.cells())
            && let Some(figure) = figure()
        {
            run.tiles.truncate(before);
            // A longer number is a student's, or a date.
            return self.found.figures.extend((figure < 10_000_000).then(|| Figure::bare(figure, line)));
        }
        if before == 0 {
            (run.lines[0], run.edges[0]) = (line, count);
            run.is_labelled = label != Label::None || self.is_labelled || text.contains('[');
        }
        let is_paired = || {
            count == 2
                || text.split([')', ']']).all(|pair| {
                    [0, 2].contains(&pair.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty()).count())
                })
        };
        (run.lines[1], run.edges[1], run.is_unpaired) = (line, count, run.is_unpaired || !is_paired());
        if [shape.cols(), shape.cells()].contains(&count)
            && count > 2
            && run.tiles[before..].contains(&BLANK)
            && run.is_unpaired
        {
            let fault = format!("{} is part of no valid {shape} board", quoted(text.trim()));
            self.found.paths.push(Written {
                path: Err(fault),
                lines: line..=line,
                is_weak: self.boards.tiles.is_empty() && self.steps.is_some(),
            });
        }
    }

    /// A list may be tiles, with a figure on a line before or after, or the blank's places in any frame.
    fn close_numbers(&mut self) {
        let Run { tiles, lines: [first, last], is_labelled, edges, is_unpaired, .. } =
            std::mem::take(&mut self.numbers);
        let edges = edges.map(|count| if count <= 2 && first < last { count } else { 0 });
        let cuts = [[0, 0], [edges[0], 0], [0, edges[1]], edges, [2 * usize::from(edges[0] == 1), 0]];
        let as_tiles = cuts.into_iter().enumerate().filter(|&(index, cut)| !cuts[..index].contains(&cut)).filter_map(
            |(_, cut)| {
                let kept = tiles.get(cut[0]..tiles.len().checked_sub(cut[1])?).filter(|kept| !kept.is_empty())?;
                self.existing(kept, 1).ok().map(|()| (Path::Tiles(kept.to_vec()), cut))
            },
        );
        let (row, col) = self.puzzle.shape().row_and_col(self.puzzle.start().blank());
        let frames = [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().filter(|_| !is_unpaired && tiles.len() > 1);
        let as_places = frames.map(|(base, swap)| {
            let place = |pair: &[Tile]| [swap, 1 - swap].map(|at| usize::from(pair[at]).wrapping_sub(base));
            let mut places: Vec<_> = [[row, col]].into_iter().chain(tiles.chunks_exact(2).map(place)).collect();
            places.dedup();
            (Path::Places(places.split_off(1)), [0, 0])
        });
        let mut readings: Vec<_> = as_tiles.chain(as_places).collect();
        // One reading of a long list is left for the judge to replay.
        let is_sure = tiles.len() > 64 && readings.len() == 1;
        let progress = |path: &Path| {
            Some(self.walk(path)).map(|walk| (walk.solves(self.puzzle), walk.moves.len())).unwrap_or_default()
        };
        let best = (0..readings.len())
            .map(|index| (if is_sure { (true, 1) } else { progress(&readings[index].0) }, std::cmp::Reverse(index)))
            .max();
        let is_short = tiles.len() <= 2 && (first < last || tiles.len() == 1 && !is_labelled);
        let (path, cut, is_weak) = match best {
            Some(((solves, moves), index))
                if !is_short
                    && (moves > 0 && (solves || is_labelled || tiles.len() > 2)
                        || is_labelled && is_unpaired && tiles.len() > 2) =>
            {
                let (path, cut) = readings.swap_remove(index.0);
                (Some(Ok(path)), cut, !solves && (!is_labelled && moves < 3 || tiles.len() == 2))
            }
            _ if tiles.len() <= 2 => (None, [tiles.len(), 0], true),
            _ => (
                Some(Err(self
                    .existing(&tiles, 1)
                    .err()
                    .unwrap_or("these numbers make no path from the start".to_owned()))),
                [edges[0], 0],
                !is_labelled,
            ),
        };
        let figures = tiles[..cut[0]]
            .iter()
            .map(|&tile| (tile, first))
            .chain(tiles[tiles.len() - cut[1]..].iter().map(|&tile| (tile, last)));
        self.found.figures.extend(figures.map(|(number, line)| Figure::bare(number.into(), line)));
        self.found.paths.extend(path.map(|path| Written { path, lines: first..=last, is_weak }));
    }
}
