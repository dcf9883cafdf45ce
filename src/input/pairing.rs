//! Decides which boards of a file are starts and which are goals.

use super::ParseError;
use super::boards::{self, Found, Label, Reading};
use crate::puzzle::{Board, Goal, Puzzle};
use crate::support::names::named_enum;

named_enum! {
    /// What a file of exactly two unlabelled boards holds.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum TwoBoards as "reading of two boards" {
        /// A start and a goal if the second is a standard goal, and two puzzles otherwise.
        #[default]
        Auto = "auto",
        /// A start and its goal.
        StartGoal = "start-goal",
        /// Two puzzles.
        Puzzles = "puzzles",
    }
}

/// The settings that decide a start's goal when the file labels none.
#[derive(Debug, Clone, Default)]
pub struct GoalChoice {
    pub goal: Goal,
    pub two_boards: TwoBoards,
}

/// The puzzles of one file, at least one, and what the user should know about how it was read.
#[derive(Debug)]
pub struct PuzzleFile {
    pub puzzles: Vec<Puzzle>,
    pub notes: Vec<String>,
}

pub fn read_puzzles(text: &str, choice: &GoalChoice) -> Result<PuzzleFile, ParseError> {
    let mut reading = boards::read(text)?;
    let mut notes = Vec::new();
    let unshaped = reading.boards.iter().map(|found| found.board.shape()).find(|shape| !shape.is_square());
    if let Some(shape) = unshaped.filter(|_| !reading.has_shape_header) {
        let header = format!("{} {}", shape.rows(), shape.cols());
        notes.push(format!("read as {shape}; check that no row is missing, or add the header `{header}`"));
    }
    notes.extend(guess_goal(text, &mut reading, choice)?);
    Ok(PuzzleFile { puzzles: pair(text, &reading.boards, &choice.goal)?, notes })
}

/// Labels the second of two unlabelled boards as the goal if it is one, and says what was decided.
fn guess_goal(text: &str, reading: &mut Reading, choice: &GoalChoice) -> Result<Option<String>, ParseError> {
    let [first, second] = reading.boards.as_mut_slice() else { return Ok(None) };
    let shape = second.board.shape();
    if reading.has_count_header || first.label == Some(Label::Goal) || second.label.is_some() {
        return Ok(None);
    }
    let is_a_pair =
        first.label.is_none() && first.board.shape() == shape && Goal::standard_for(&second.board).is_some();
    match choice.two_boards {
        TwoBoards::Puzzles => Ok(None),
        TwoBoards::StartGoal => {
            second.label = Some(Label::Goal);
            Ok(None)
        }
        TwoBoards::Auto if !is_a_pair => {
            let fix = "if the second board is the goal, label it `goal:` or use --two-boards start-goal";
            Ok(Some(format!("read as two puzzles; {fix}")))
        }
        TwoBoards::Auto if choice.goal != Goal::Auto && choice.goal.board(shape) != second.board => {
            let cause = format!(
                "this second board looks like the goal, but the goal is set to `{}`; label it `goal:` to use it, \
                 or use --two-boards puzzles to solve it",
                choice.goal
            );
            Err(ParseError::at(text, second.span.clone(), cause))
        }
        TwoBoards::Auto => {
            second.label = Some(Label::Goal);
            Ok(Some("read as a start and its goal; to solve both boards, use --two-boards puzzles".to_owned()))
        }
    }
}

/// A goal serves the starts since the previous goal or, if the file begins with a goal, those up to
/// the next one. Any other start gets the configured goal.
fn pair(text: &str, boards: &[Found], configured: &Goal) -> Result<Vec<Puzzle>, ParseError> {
    let is_goal = |found: &Found| found.label == Some(Label::Goal);
    let goals_lead = boards.first().is_some_and(is_goal);
    let mut puzzles = Vec::with_capacity(boards.len());
    // Kept between starts so that they share one allocation.
    let mut default_goal: Option<Board> = None;
    for group in boards.chunk_by(|earlier, later| !is_goal(if goals_lead { later } else { earlier })) {
        let own_goal = group.iter().find(|found| is_goal(found));
        if let (Some(goal), 1) = (own_goal, group.len()) {
            return Err(ParseError::at(text, goal.span.clone(), "this goal has no start; add one, or remove the goal"));
        }
        for start in group.iter().filter(|found| !is_goal(found)) {
            let shape = start.board.shape();
            let (goal, fix) = match own_goal {
                Some(goal) => (&goal.board, "make the two the same size"),
                None => {
                    default_goal.take_if(|goal| goal.shape() != shape);
                    (&*default_goal.get_or_insert_with(|| configured.board(shape)), "set a named goal, such as `auto`")
                }
            };
            let puzzle = Puzzle::between(start.board.clone(), goal.clone());
            puzzles.push(puzzle.map_err(|error| ParseError::at(text, start.span.clone(), format!("{error}; {fix}")))?);
        }
    }
    Ok(puzzles)
}
