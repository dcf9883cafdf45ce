//! `import.csv`: the roster with this assignment's marks, and no other column that an upload could change.

use super::table::{Column, Roster};
use crate::batch::{Error, Log};
use crate::grade::marks::Marks;
use crate::grade::sources::{Layout, MaximumIn};
use crate::grade::student::Student;
use crate::output::csv::for_spreadsheets;
use crate::support::text::{counted, folded, is_unprintable, joined, line_start, quoted};

pub struct Import<'a> {
    roster: &'a Roster,
    /// The columns of the import. One that is not the roster's is new.
    columns: Vec<usize>,
    assignment: usize,
    header: Vec<String>,
    /// For each row, what the marks are scaled to; `None` leaves them as points.
    maxima: Vec<Option<f64>>,
}

/// The number that some text begins with, which may have a decimal comma.
fn leading_number(text: &str) -> Option<f64> {
    let text = text.trim_start();
    let digits = &text[..text.find(|c: char| !c.is_ascii_digit() && !".,".contains(c)).unwrap_or(text.len())];
    let is_grouped = digits.contains('.') || digits.rsplit_once(',').is_some_and(|(_, last)| last.len() == 3);
    digits.replace(',', if is_grouped { "" } else { "." }).parse().ok()
}

/// The one column that `wanted` names: by its whole header, else by its title, else by a part of its header.
fn pick(roster: &Roster, choices: &[(usize, &str)], wanted: &str) -> Vec<usize> {
    let wanted = folded(wanted.trim());
    let passing = |test: &dyn Fn(&str, &str) -> bool| {
        let passes = |(column, title): &&(usize, &str)| test(&folded(roster.header[*column].trim()), &folded(title));
        Some(choices.iter().filter(passes).map(|choice| choice.0).collect::<Vec<_>>()).filter(|found| !found.is_empty())
    };
    passing(&|header, _| header == wanted)
        .or_else(|| passing(&|_, title| title == wanted))
        .or_else(|| passing(&|header, _| header.contains(&wanted)))
        .unwrap_or_default()
}

impl<'a> Import<'a> {
    /// `None` if the roster has no column that could take the marks.
    pub fn plan(roster: &'a Roster, wanted: Option<&str>, log: &Log) -> Result<Option<Self>, Error> {
        let (title, format) = (&roster.title, roster.format());
        let width = roster.rows.iter().map(Vec::len).chain([roster.header.len()]).max().unwrap_or(0);
        let as_choice = |column: usize| match (format, roster.header[column].trim()) {
            (Some(format), header) => (format.assignment)(header),
            (None, header) => {
                let is_for_marks = ["grade", "mark", "marks", "points", "score"].contains(&folded(header).as_str());
                (roster.columns[column] == Column::Other && (is_for_marks || wanted.is_some())).then_some(header)
            }
        };
        let choices: Vec<_> =
            (0..roster.header.len()).filter_map(|column| Some((column, as_choice(column)?))).collect();
        let all: Vec<usize> = choices.iter().map(|choice| choice.0).collect();
        let fitting = wanted.map_or(all.clone(), |wanted| pick(roster, &choices, wanted));
        let list = |columns: &[usize]| {
            joined(columns.iter().map(|&column| format!("\n  {}", line_start(&roster.header[column]))), "")
        };
        let assignment = match (&fitting[..], format, wanted) {
            (&[only], ..) => only,
            ([], None, Some(wanted)) if roster.find(wanted.trim()).is_some() => {
                return Err(Error::input(format!(
                    "{title}: {} names the students; give --column another",
                    quoted(wanted)
                )));
            }
            // A roster made by hand gets a new column.
            ([], None, _) | (_, None, None) => width,
            ([], Some(_), None) => {
                log.warn(format_args!("{title} has no assignment's column, so there is no import; export it with one"));
                return Ok(None);
            }
            ([], _, Some(wanted)) => {
                return Err(Error::input(format!(
                    "{title} has no assignment {}; give --column one of:{}",
                    quoted(wanted),
                    list(&all)
                )));
            }
            _ => {
                return Err(Error::input(format!(
                    "{title} has several assignments that may be this one; pick one with --column:{}",
                    list(&fitting)
                )));
            }
        };

        let is_kept = |&column: &usize| match format {
            Some(format) => format.kept.is_none_or(|kept| kept.iter().any(|name| roster.find(name) == Some(column))),
            // Any other column of numbers may be another assignment's marks.
            None => {
                let is_a_mark = |row| {
                    roster.cell(row, column).is_empty()
                        || roster.cell(row, column).len() < 6 && leading_number(roster.cell(row, column)).is_some()
                };
                column == 0
                    || roster.columns.get(column).is_some_and(|&kind| kind != Column::Other)
                    || !(0..roster.rows.len()).any(is_a_mark)
            }
        };
        let columns: Vec<usize> =
            (0..=width).filter(|column| *column == assignment || *column < width && is_kept(column)).collect();
        let header_of =
            |&column: &usize| {
                roster.header.get(column).cloned().unwrap_or_else(|| {
                    if column == width { wanted.unwrap_or("Points").to_owned() } else { String::new() }
                })
            };
        let kind = if assignment == width { "new column" } else { "column" };
        log.note(format_args!("{title}: the import fills the {kind} {}", quoted(&header_of(&assignment))));
        let maximum = |row: usize| match format?.maximum {
            MaximumIn::Header(label) => leading_number(roster.header[assignment].split_once(label)?.1),
            MaximumIn::Row(label) => leading_number(
                roster.cell((0..roster.rows.len().min(8)).find(|&row| roster.cell(row, 0) == label)?, assignment),
            ),
            MaximumIn::Column(name) => leading_number(roster.cell(row, roster.find(name)?)),
        };
        let maxima: Vec<_> = (0..roster.rows.len()).map(maximum).collect();
        if format.is_some()
            && !maxima.is_empty()
            && maxima.iter().all(|maximum| maximum.is_none_or(|maximum| maximum <= 0.0))
        {
            let header = quoted(&roster.header[assignment]);
            return Err(Error::input(format!(
                "{title} gives no maximum for {header}; set its points in the course system, and export it again"
            )));
        }
        Ok(Some(Self { roster, header: columns.iter().map(header_of).collect(), columns, assignment, maxima }))
    }

    pub fn text(&self, roll: &[Student], marks: &[Marks], log: &Log) -> String {
        let (roster, format) = (self.roster, self.roster.format());
        let mut cells = vec![None; roster.rows.len()];
        for (student, marks) in roll.iter().zip(marks) {
            let is_marked = marks.max_points() > 0.0
                && (student.submission.is_some() && !student.is_unread || marks.has_override());
            for &row in student.rows.iter().filter(|_| is_marked) {
                let is_capped = format.is_some_and(|format| matches!(format.maximum, MaximumIn::Column(_)));
                let share = (marks.points() / marks.max_points()).min(if is_capped { 1.0 } else { f64::MAX });
                let scaled = self.maxima[row]
                    .map(|maximum| ((share * maximum * 100.0).round() / 100.0).min(maximum * share.max(1.0)));
                cells[row] = scaled.or(format.is_none().then(|| marks.points())).map(|mark| mark.to_string());
            }
        }

        let style = if roster.system == Some(Layout::Blackboard) {
            csv::QuoteStyle::Always
        } else {
            csv::QuoteStyle::Necessary
        };
        let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
        let mut write = |cells: Vec<String>| {
            writer.write_record(cells.iter().map(|cell| inert(cell))).expect("the rows are of one length")
        };
        if !roster.header.is_empty() {
            write(self.header.clone());
        }
        let mut changed = 0;
        for (row, mark) in cells.iter().enumerate() {
            let is_filler = format.is_some_and(|format| (format.is_filler)(&roster.rows[row]));
            let old = leading_number(roster.cell(row, self.assignment)).filter(|_| !is_filler);
            changed += usize::from(old.is_some() && old != mark.as_deref().and_then(leading_number));
            let cell = |&column: &usize| match column == self.assignment && !is_filler {
                true => mark.clone().unwrap_or_default(),
                false => roster.rows[row].get(column).cloned().unwrap_or_default(),
            };
            write(self.columns.iter().map(cell).collect());
        }
        if changed > 0 {
            log.warn(format_args!(
                "{}: the import changes or empties {} that this column has already; check that before uploading",
                roster.title,
                counted(changed, "mark")
            ));
        }
        let text = String::from_utf8(writer.into_inner().expect("writing to memory cannot fail"))
            .expect("the cells were text");
        if roster.system == Some(Layout::Moodle) { format!("\u{feff}{text}") } else { for_spreadsheets(text) }
    }
}

/// The system must get its own cells back, `-`, `+44` and `- good start` included, so only a real formula is defused.
fn inert(cell: &str) -> String {
    let text = cell.trim_start();
    let is_bullet = text.get(1..2) == Some(" ") && !text.contains(['(', '|', '!']);
    let is_formula = text.starts_with(['=', '@'])
        || text.starts_with(['+', '-'])
            && !is_bullet
            && text[1..].contains(|c: char| !c.is_ascii_digit() && !"., -".contains(c));
    let shown = cell.chars().filter(|&c| !is_unprintable(c) || "\r\n\t".contains(c));
    is_formula.then_some('\'').into_iter().chain(shown).collect()
}
