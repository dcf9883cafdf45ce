//! One board a line, perhaps after its number and before some figures, as published sets have it.

use std::collections::HashSet;
use std::ops::Range;

use super::{Boards, Form, List, Row, SAMPLE, numbered, offset};
use crate::input::ParseError;
use crate::input::boards::{self, LONGEST_STRETCH, Label, LineKind, fields};
use crate::puzzle::{Board, Shape};

/// Room for a length, a cost, a count of nodes and a time.
const MOST_FIGURES: usize = 4;
/// The first board is looked for among so many lines.
const OPENING_LINES: usize = 200;

/// What stands around the board on each line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
struct Frame {
    is_numbered: bool,
    figures: usize,
    shape: Option<Shape>,
}

#[derive(Debug)]
pub struct Lines {
    frame: Frame,
    /// The lines of the header end with this one.
    last_of_header: usize,
    cells: usize,
    has_ids: bool,
    /// A goal that is labelled before the first start.
    goal: Option<Board>,
}

/// The number that begins a line, as in `7`, `7.`, `7:` or `7)`, and the rest.
fn split_number(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start();
    let (number, rest) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).filter(|&end| end > 0)?);
    let rest = rest
        .strip_prefix([':', ')', ',', ';'])
        .or(rest.strip_prefix(". "))
        .or(rest.strip_prefix(".\t"))
        .or(rest.starts_with(char::is_whitespace).then_some(rest))?;
    Some((number, rest))
}

impl Frame {
    fn is_plain(self) -> bool {
        !self.is_numbered && self.figures == 0
    }

    fn read(self, line: &str) -> (Option<&str>, Boards) {
        let (number, mut cells) = match split_number(line).filter(|_| self.is_numbered) {
            Some((number, rest)) => (Some(number), rest),
            None => (None, line),
        };
        if self.figures > 0 && cells.len() <= LONGEST_STRETCH {
            let starts: Vec<usize> = fields(cells, 0..cells.len()).map(|field| field.span.start).collect();
            let end = starts.len().checked_sub(self.figures).map_or(0, |first| starts[first]);
            cells = cells[..end].trim_end_matches([' ', ',', ';', '\t']);
        }
        (number, boards::of_line(cells, self.shape))
    }

    /// A few numbers cut from a longer row can make a 2×2 board by chance.
    fn board(self, line: &str) -> Option<Board> {
        let (number, boards) = self.read(line);
        let (board, _) = boards.ok().filter(|_| number.is_some() == self.is_numbered)?;
        (self.is_plain() || board.shape().cells() > 4).then_some(board)
    }

    /// How many of the lines it reads, if those are enough to show that they are a list.
    fn merit(self, sample: &[(usize, &str)]) -> Option<usize> {
        let boards: Vec<Board> = sample.iter().filter_map(|(_, line)| self.board(line)).collect();
        let (good, cells) = (boards.len(), boards.first()?.shape().cells());
        let is_enough = match sample {
            [(_, only)] => self.is_numbered && (self.figures > 1 || is_set_apart(only, cells)),
            _ => good >= 2 && 2 * good >= sample.len() + usize::from(cells == 4 || !self.is_plain()),
        };
        is_enough.then_some(good)
    }
}

/// Whether a lone line's first number cannot be a tile that was typed twice.
fn is_set_apart(line: &str, cells: usize) -> bool {
    split_number(line).is_some_and(|(number, rest)| {
        let gap = &line[offset(line, number) + number.len()..offset(line, rest.trim_start())];
        let is_a_tile = number.parse().is_ok_and(|number: usize| number <= cells);
        !is_a_tile
            || gap.len() > 1 && !rest.trim().contains(gap)
            || !gap.contains([' ', ',']) && !rest.trim().contains(gap)
    })
}

/// The frame that reads most of the sample. The plainer wins a tie, but a number before and one after are ambiguous.
fn best_frame(sample: &[(usize, &str)], shape: Option<Shape>) -> Option<Frame> {
    let plain = Frame { shape, ..Frame::default() };
    if plain.merit(sample).is_some() {
        return Some(plain);
    }
    let frames =
        (0..=MOST_FIGURES).flat_map(|figures| [true, false].map(|is_numbered| Frame { is_numbered, figures, shape }));
    let mut fitting: Vec<(usize, Frame)> = frames.filter_map(|frame| Some((frame.merit(sample)?, frame))).collect();
    fitting.sort_by_key(|&(good, _)| std::cmp::Reverse(good));
    let boards = |frame: Frame| sample.iter().map(move |(_, line)| frame.board(line));
    let &(most, best) = fitting.first()?;
    fitting.iter().all(|&(good, other)| good < most || boards(other).eq(boards(best))).then_some(best)
}

impl Lines {
    /// `None` if the text is no such list, or holds something that only the whole grammar reads.
    pub fn recognise(text: &str, is_paired: bool) -> Option<List> {
        let (mut goal, mut opening) = (None, Vec::new());
        for (number, line) in numbered(text).take(OPENING_LINES) {
            if opening.len() == SAMPLE || line.len() > LONGEST_STRETCH {
                break;
            }
            match boards::kind_of_line(line, Shape::MAX_SIDE) {
                LineKind::Goal if boards::of_line(line, None).is_err() => {
                    let found =
                        boards::read(line, false).ok()?.boards.pop().filter(|it| it.label == Some(Label::Goal))?;
                    goal.replace((number, found.board)).is_none().then_some(())?;
                }
                LineKind::Goal | LineKind::Numbers => opening.push((number, line)),
                LineKind::Prose => {}
            }
        }
        // A count, a shape, or both. A longer number is a damaged board, unless it counts the lines.
        let is_a_header = |(_, line): &&(usize, &str)| {
            boards::header_shape(line).is_some()
                || line.trim().parse().is_ok_and(|count: usize| count < 1000 || count <= text.len() / 5)
        };
        let (header, sample) = opening.split_at(opening.iter().take(2).take_while(is_a_header).count());
        let shape = header.last().and_then(|(_, line)| boards::header_shape(line));
        let frame = shape.and_then(|_| best_frame(sample, shape)).or_else(|| best_frame(sample, None))?;
        let counts = &header[..header.len() - usize::from(frame.shape.is_some())];

        let mut numbers = HashSet::new();
        let has_ids = frame.is_numbered
            && sample.iter().filter_map(|(_, line)| split_number(line)).all(|it| numbers.insert(it.0));
        let (goal_line, goal) = goal.unzip();
        goal_line.is_none_or(|line| line < sample[0].0).then_some(())?;
        let last_of_header = header.last().map(|(number, _)| *number).max(goal_line).unwrap_or(0);
        let cells = sample.iter().find_map(|(_, line)| frame.board(line))?.shape().cells();
        let lines = Self { frame, last_of_header, cells, has_ids, goal };
        let (rows, has_goals) = lines.survey(text)?;
        let is_right = |(_, line): &(usize, &str)| {
            line.trim().parse().is_ok_and(|count: usize| count == rows || is_paired && 2 * count == rows)
        };
        let list = List { form: Form::Lines(lines), rows, has_ids, has_goals, notes: Vec::new() };
        counts.iter().all(is_right).then_some(list)
    }

    /// Why a lone line that would be a board without its first number is refused.
    pub fn doubt(text: &str) -> Option<ParseError> {
        let mut lines = numbered(text).take(OPENING_LINES).filter(|(_, line)| line.len() <= LONGEST_STRETCH);
        let mut lines =
            lines.by_ref().filter(|(_, line)| boards::kind_of_line(line, Shape::MAX_SIDE) != LineKind::Prose);
        let (_, line) = lines.next().filter(|_| lines.next().is_none())?;
        (0..=1).find_map(|figures| Frame { is_numbered: true, figures, shape: None }.board(line))?;
        let (number, _) = split_number(line)?;
        let cause = format!(
            "this may be the instance's number or a tile too many; write it as `{number}:`, or remove the extra tile"
        );
        Some(ParseError::at(text, offset(text, number)..offset(text, number) + number.len(), cause))
    }

    /// The number of rows, and whether any has a goal. `None` at a later goal, or at bad lines that together make boards.
    fn survey(&self, text: &str) -> Option<(usize, bool)> {
        let (mut count, mut has_goals, mut bad) = (0, false, None::<Range<usize>>);
        let makes_boards = |span: Range<usize>| self.frame.is_plain() && span.len() > 3 && self.is_foreign(&text[span]);
        for row in self.rows(text) {
            count += 1;
            match row.boards {
                Ok(_) if bad.take().is_some_and(makes_boards) => return None,
                Ok((_, goal)) => has_goals |= goal.is_some(),
                Err(_) if boards::kind_of_line(row.text, self.cells) == LineKind::Goal => return None,
                Err(_) => bad.get_or_insert(offset(text, row.text)..0).end = offset(text, row.text) + row.text.len(),
            }
        }
        (!bad.is_some_and(makes_boards)).then_some((count, has_goals))
    }

    /// Whether some lines hold grids, or boards under a header of their own.
    fn is_foreign(&self, lines: &str) -> bool {
        let is_one_line = !lines.contains(['\n', '\r']);
        boards::read(lines, false).is_ok_and(|reading| !is_one_line || reading.boards.len() > 1)
    }

    pub fn rows<'t>(&'t self, text: &'t str) -> impl Iterator<Item = Row<'t>> {
        let filled = numbered(text).skip(self.last_of_header).filter(|(_, text)| !text.trim_ascii().is_empty());
        filled.filter_map(|(line, text)| {
            let (number, boards) = self.frame.read(text);
            // A `#` begins a comment, unless it is the blank of a board like the others.
            let is_alike = boards.as_ref().is_ok_and(|(start, _)| start.shape().cells() == self.cells);
            let is_a_row = is_alike || number.is_some() || boards::kind_of_line(text, self.cells) != LineKind::Prose;
            let boards = boards.map(|(start, goal)| (start, goal.or_else(|| self.goal.clone())));
            is_a_row.then(|| Row { line, text, id: number.filter(|_| self.has_ids).map(Box::from), boards })
        })
    }
}
