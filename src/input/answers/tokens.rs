//! Cuts a line of an answer into words, numbers and moves.

use crate::input::boards::Symbol;
use crate::puzzle::Move;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number(u64),
    MinusOne,
    /// A number with a fraction, such as a time.
    Decimal,
    /// `left`, or a single `L`.
    Direction(Move),
    /// Two or more directions run together, as letters or as words.
    Letters,
    Word,
    /// `:` or `=`.
    Colon,
    /// Stands where an algorithm's name did.
    Heading,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// Where it begins in its line.
    pub at: usize,
}

impl Token<'_> {
    /// Whether this is one of `words`, in any letter case.
    pub fn is(&self, words: &[&str]) -> bool {
        self.kind == Kind::Word && words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn is_data(&self) -> bool {
        matches!(self.kind, Kind::Number(_) | Kind::MinusOne | Kind::Decimal | Kind::Direction(_) | Kind::Letters)
    }

    pub fn is_number(&self) -> bool {
        matches!(self.kind, Kind::Number(_))
    }

    pub fn is_direction(&self) -> bool {
        matches!(self.kind, Kind::Direction(_) | Kind::Letters)
    }

    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }
}

pub fn mentions(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().any(|token| token.is(words))
}

pub fn has_direction(tokens: &[Token]) -> bool {
    tokens.iter().any(Token::is_direction)
}

/// The moves of a word such as `RUL` or `RightUpLeft`.
pub fn moves_in(word: &str) -> Option<Vec<Move>> {
    let spelled_out = || {
        let (mut moves, mut rest) = (Vec::new(), word.as_bytes());
        while let Some(&initial) = rest.first() {
            let step = move_of(initial)?;
            let (name, later) = rest.split_at_checked(step.word().len())?;
            moves.push(name.eq_ignore_ascii_case(step.word().as_bytes()).then_some(step)?);
            rest = later;
        }
        Some(moves)
    };
    word.bytes().map(move_of).collect::<Option<_>>().or_else(spelled_out)
}

/// The move of each ASCII letter, if it has one.
#[inline]
pub fn move_of(byte: u8) -> Option<Move> {
    const MOVES: [Option<Move>; 256] = {
        let mut moves = [None; 256];
        let mut index = 0;
        while index < 8 {
            moves[b"LURDlurd"[index] as usize] = Some(Move::ALL[index % 4]);
            index += 1;
        }
        moves
    };
    MOVES[usize::from(byte)]
}

pub fn of(line: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(c) = line[at..].chars().next().filter(|_| tokens.len() < 1_000_000) {
        let rest = &line[at..];
        let (kind, length) = match c {
            ':' if tokens.last().is_some_and(Token::is_direction) && enum_value_length(rest) > 0 => {
                (None, enum_value_length(rest))
            }
            ':' | '=' | '：' => (Some(Kind::Colon), c.len_utf8()),
            '←' | '↑' | '→' | '↓' if is_arrow_path(&tokens, rest) => {
                (Some(Kind::Direction(Move::ALL[c as usize - '←' as usize])), c.len_utf8())
            }
            // The colours of a captured terminal.
            '\x1b' => (None, rest.find(|c: char| c.is_ascii_alphabetic()).map_or(rest.len(), |end| end + 1)),
            '-' if is_minus_one(line, at) => (Some(Kind::MinusOne), 2),
            _ if Symbol::of(c).is_digit() => number(rest, &tokens),
            _ if c.is_alphabetic() => word(rest),
            _ => (None, c.len_utf8()),
        };
        tokens.extend(kind.map(|kind| Token { kind, text: &rest[..length], at }));
        at += length;
    }
    tokens
}

/// An arrow is a move among arrows, but a mere separator between words, letters or numbers.
fn is_arrow_path(before: &[Token], rest: &str) -> bool {
    let follows_move = before.last().is_some_and(|token| token.is_data() && token.text.is_ascii());
    let next = rest.chars().skip(1).find(|c| !" ,".contains(*c));
    !follows_move && !next.is_some_and(char::is_alphanumeric)
}

/// Python prints a member of an enum as `<Move.LEFT: 1>`. This is the length of `: 1>`, or 0.
fn enum_value_length(text: &str) -> usize {
    let after = text[1..].trim_start_matches(|c: char| c.is_ascii_alphanumeric() || " '".contains(c));
    if after.starts_with('>') { text.len() - after.len() + 1 } else { 0 }
}

fn is_minus_one(line: &str, at: usize) -> bool {
    let is_joined = |c: char| c.is_alphanumeric() || c == '-';
    line[at..].strip_prefix("-1").is_some_and(|after| !after.starts_with(is_joined)) && !line[..at].ends_with(is_joined)
}

fn number(text: &str, before: &[Token]) -> (Option<Kind>, usize) {
    let digits = |from: usize| text[from..].find(|c| !Symbol::of(c).is_digit()).unwrap_or(text.len() - from);
    let mut end = digits(0);
    // `52,634` is one number, but not within a list of them.
    let is_alone = !before.last().is_some_and(Token::is_data);
    let has_group = |at: usize| text[at..].starts_with(',') && digits(at + 1) == 3;
    while is_alone && has_group(end) {
        end += 4;
    }
    let add_digit = |value: u64, c| match Symbol::of(c) {
        Symbol::Digit(digit) => value.saturating_mul(10).saturating_add(digit.into()),
        _ => value,
    };
    let value = text[..end].chars().fold(0, add_digit);
    if !text[end..].starts_with('.') || digits(end + 1) == 0 {
        return (Some(Kind::Number(value)), end);
    }
    let fraction = &text[end + 1..][..digits(end + 1)];
    let is_whole = fraction.bytes().all(|digit| digit == b'0') && value > 0;
    (Some(if is_whole { Kind::Number(value) } else { Kind::Decimal }), end + 1 + fraction.len())
}

fn word(text: &str) -> (Option<Kind>, usize) {
    let ascii = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let word = &text[..ascii + text[ascii..].find(|c: char| !c.is_alphabetic()).unwrap_or(text.len() - ascii)];
    let (word, moves) = match moves_in(word) {
        None if may_be_split(word) => (first_hump(word), moves_in(first_hump(word))),
        moves => (word, moves),
    };
    let kind = match moves.as_deref() {
        Some(&[step]) => Kind::Direction(step),
        Some(_) => Kind::Letters,
        None => Kind::Word,
    };
    // The star of `A*` belongs to the name.
    let is_starred =
        text[word.len()..].starts_with('*') && ["a", "ida"].iter().any(|name| name.eq_ignore_ascii_case(word));
    (Some(kind), word.len() + usize::from(is_starred))
}

/// An exception's name would read as a sentence, and a very long word would be scanned again for each part.
fn may_be_split(word: &str) -> bool {
    const LONGEST_NAME: usize = 64;
    word.len() <= LONGEST_NAME && !word.ends_with("Error") && !word.ends_with("Exception")
}

/// The first word of `pathCost`, `MoveLeft` or `BFSResult`.
fn first_hump(word: &str) -> &str {
    let begins_word = |three: &[u8]| {
        three[1].is_ascii_uppercase() && (three[0].is_ascii_lowercase() || three[2].is_ascii_lowercase())
    };
    word.as_bytes().windows(3).position(begins_word).map_or(word, |at| &word[..=at])
}
