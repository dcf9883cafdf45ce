//! Gathers the lines under one heading into a claim.

use super::statement::{self, Statement};
use super::steps::{Steps, to_tile};
use super::tokens::{self, Kind, Token};
use super::{Claim, Cost, Path, plain, prose};
use crate::input::boards::{self, Label};
use crate::puzzle::{Board, Move, Puzzle};
use crate::support::text::quoted;

/// Where the section is in its list of moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum List {
    Unlabelled,
    Labelled,
    /// A second list has begun, such as the same path in another notation. It is ignored.
    Finished,
}

pub struct Section<'a> {
    puzzle: &'a Puzzle,
    claim: Claim,
    list: List,
    list_is_empty: bool,
    steps: Steps,
    /// Lines of numbers in a row, not yet known to be boards, tiles or a cost.
    block: String,
    block_label: Option<Label>,
    boards: Vec<(Option<Label>, Board)>,
    lone_numbers: Vec<u64>,
    /// Lines of one arrow, which may be moves or may only join the boards.
    lone_arrows: usize,
    /// How many directions had been read when the cost was last stated.
    steps_before_cost: usize,
    /// Kept between lines for its allocation.
    spare_directions: Vec<Move>,
}

impl<'a> Section<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self {
            puzzle,
            claim: Claim::default(),
            list: List::Unlabelled,
            list_is_empty: false,
            steps: Steps::default(),
            block: String::new(),
            block_label: None,
            boards: Vec::new(),
            lone_numbers: Vec::new(),
            lone_arrows: 0,
            steps_before_cost: 0,
            spare_directions: Vec::new(),
        }
    }

    pub fn has_path(&self) -> bool {
        !self.steps.is_empty() || self.list_is_empty || !self.block.is_empty()
    }

    /// Takes a line of nothing but moves and punctuation, as nearly all lines of a long path are,
    /// without the cost of tokens. Says whether it was one.
    pub fn take_plain(&mut self, line: &str) -> bool {
        let mut directions = std::mem::take(&mut self.spare_directions);
        let is_taken = plain::directions(line, &mut directions) || self.take_plain_tiles(line);
        if !directions.is_empty() {
            self.close_block();
        }
        let is_repeat =
            directions.len() > 1 && directions.len() == self.steps_before_cost && directions == self.steps.directions;
        if self.list != List::Finished && !is_repeat {
            self.steps.directions.append(&mut directions);
        }
        directions.clear();
        self.spare_directions = directions;
        is_taken
    }

    /// More tiles than any board or row has, with no blank among them, can only be a path.
    fn take_plain_tiles(&mut self, line: &str) -> bool {
        let Some(tiles) = plain::tiles(line, self.puzzle.shape().cells()) else { return false };
        self.close_block();
        if self.list != List::Finished && self.steps.directions.is_empty() {
            self.steps.tiles.extend(tiles);
        }
        true
    }

    pub fn take_line(&mut self, line: &str, tokens: &[Token]) {
        let statement = statement::of(line, tokens);
        let Statement { cost, length, bare_number, no_solution, opens_list, list_is_empty, steps, cells, board_label } =
            statement;
        let is_border = tokens.is_empty() && !line.trim().is_empty();
        if opens_list
            || board_label.is_some()
            || (cells.is_none() && !is_border && !(tokens.is_empty() && self.is_mid_board()))
        {
            self.close_block();
        }
        // The last figure stands, so that a running total ends in the total.
        if cost.is_some() && (self.claim.cost.is_none() || !prose::is_an_aside(tokens)) {
            (self.claim.cost, self.steps_before_cost) = (cost, self.steps.directions.len());
        }
        self.claim.length = length.or(self.claim.length);
        self.claim.no_solution |= no_solution;
        self.lone_numbers.extend(bare_number);
        self.lone_arrows += usize::from(matches!(line.trim(), "↓" | "→"));
        self.block_label = board_label.or(self.block_label);
        if opens_list {
            self.open_list();
        }
        if let Some(cells) = cells {
            self.block.extend([line[cells].trim_end_matches(['<', '-', '(']), "\n"]);
        }
        if self.list != List::Finished {
            self.list_is_empty |= list_is_empty;
            self.steps.append(steps);
        }
    }

    /// Whether the block is the first rows of a double-spaced board.
    fn is_mid_board(&self) -> bool {
        let rows = self.block.lines().take(self.puzzle.shape().rows()).count();
        rows < self.puzzle.shape().rows()
            && self.block.lines().all(|row| tokens::of(row).len() == self.puzzle.shape().cols())
    }

    fn open_list(&mut self) {
        if self.list != List::Finished {
            self.list = if self.steps.is_empty() { List::Labelled } else { List::Finished };
        }
    }

    fn close_block(&mut self) {
        if self.block.is_empty() {
            return;
        }
        let block = std::mem::take(&mut self.block);
        let (first_line, later_lines) = block.split_once('\n').unwrap_or_default();
        if self.take_boards(&block) {
            return;
        }
        // A cost or a size may stand straight above the boards.
        if tokens::of(first_line).len() <= 2 && self.take_boards(later_lines) {
            self.take_numbers(first_line);
        } else {
            block.lines().for_each(|line| self.take_numbers(line));
        }
    }

    fn take_boards(&mut self, text: &str) -> bool {
        let shape = self.puzzle.shape();
        // A list of tiles has no blank, and can be spared the grammar if it is too long for one board.
        let may_have_blank =
            text.len() < 8 * shape.cells() || text.lines().count() >= shape.rows() || text.contains('0');
        let found = may_have_blank
            .then(|| boards::read(&format!("{shape}\n{}", text.replace("->", "\n").replace(['>', '→'], "\n"))).ok())
            .flatten();
        let Some(reading) = found.filter(|reading| reading.boards.iter().all(|found| found.board.shape() == shape))
        else {
            return false;
        };
        self.boards.extend(reading.boards.into_iter().map(|found| (self.block_label.take(), found.board)));
        true
    }

    fn take_numbers(&mut self, line: &str) {
        let tokens = tokens::of(line);
        let number = |token: &Token| if let Kind::Number(number) = token.kind { Some(number) } else { None };
        let numbers: Option<Vec<u64>> = tokens.iter().map(number).collect();
        let continues_list = self.list == List::Labelled && self.steps.directions.is_empty();
        match numbers.as_deref() {
            None => self.claim.no_solution |= matches!(tokens[..], [Token { kind: Kind::MinusOne, .. }]),
            Some(&[number])
                if !(line.contains('[') || continues_list && number < self.puzzle.shape().cells() as u64) =>
            {
                self.lone_numbers.push(number)
            }
            Some(_) if self.block_label.is_some() || self.list == List::Finished => {}
            Some(numbers) if numbers.contains(&0) && numbers.len() > 1 => {
                self.claim.fault.get_or_insert_with(|| {
                    format!("{} is part of no valid {} board", quoted(line.trim()), self.puzzle.shape())
                });
            }
            Some(numbers) if self.steps.directions.is_empty() => {
                self.steps.tiles.extend(numbers.iter().map(|&number| to_tile(number)))
            }
            Some(_) => {}
        }
    }

    pub fn finish(mut self) -> Claim {
        self.close_block();
        let Steps { mut directions, mut tiles, stray } = std::mem::take(&mut self.steps);
        if directions.len() == self.lone_arrows && self.boards.len() > self.lone_arrows {
            directions.clear();
        }
        // `Move 1 Right`, `Move 2 Up` and so on number the steps, not the tiles.
        if directions.len() > 1 && tiles.iter().map(|&tile| usize::from(tile)).eq(1..=directions.len()) {
            tiles.clear();
        }
        // One or two lone numbers are a cost and a length; more are tiles, one a line.
        if directions.is_empty() && tiles.is_empty() && self.lone_numbers.len() > 2 && self.boards.len() < 2 {
            tiles = self.lone_numbers.drain(..).map(to_tile).collect();
        }
        // `1 R` is one move and its count. If the 1 is the tile after all, nothing is lost.
        if tiles == [1] && directions.len() == 1 {
            self.lone_numbers.extend(tiles.pop().map(u64::from));
        }
        self.claim.bare_number = self.lone_numbers.first().copied();
        let is_solved = self.puzzle.start() == self.puzzle.goal();
        self.claim.path = match (directions.len(), tiles.len()) {
            (0, 0) => self.board_path().or((self.list_is_empty && is_solved).then_some(Path::Directions(directions))),
            (0, _) if self.claim.fault.is_some() => None,
            (0, _) => Some(Path::Tiles(tiles)),
            (moves, named) if moves == named => Some(Path::Pairs(tiles.into_iter().zip(directions).collect())),
            _ => Some(Path::Directions(directions)),
        };
        if matches!(self.claim.path, Some(Path::Directions(_) | Path::Pairs(_))) {
            self.claim.fault = None;
        }
        let cost = self.claim.cost.as_ref().and_then(Cost::whole);
        let has_number = cost.or(self.claim.bare_number).or(self.claim.length).is_some_and(|number| number > 0);
        self.claim.no_solution |= self.list_is_empty && self.claim.path.is_none() && !has_number;
        self.claim.fault = stray.map(|word| format!("{} is not a move", quoted(&word))).or(self.claim.fault);
        self.claim
    }

    /// The boards as a path, without a start and a goal that only repeat the question.
    fn board_path(&mut self) -> Option<Path> {
        let mut boards = std::mem::take(&mut self.boards);
        let is_one_move = |a: &Board, b: &Board| a.tiles().iter().zip(b.tiles()).filter(|(a, b)| a != b).count() == 2;
        if let [(_, first), (label, second), rest @ ..] = &boards[..] {
            let shows_goal =
                *label == Some(Label::Goal) || (second == self.puzzle.goal() && !is_one_move(first, second));
            if first == self.puzzle.start() && shows_goal && rest.first().is_none_or(|(_, third)| third != second) {
                boards.remove(1);
            }
        }
        let mut boards: Vec<Board> = boards.into_iter().map(|(_, board)| board).collect();
        boards.dedup();
        let is_path = boards.len() > 1
            || boards.first().is_some_and(|only| only == self.puzzle.goal() && is_one_move(only, self.puzzle.start()));
        is_path.then_some(Path::Boards(boards))
    }
}
