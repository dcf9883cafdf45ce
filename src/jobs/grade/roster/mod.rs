//! The class list, from its file to the import.
//!
//! [`table`] reads the rows, and [`columns`] says what each column holds. [`key`] finds the column that has the
//! download's ids. [`lookup`] matches one person with it, and [`mod@enrol`] the whole class. [`import`] fills in the
//! marks.

mod assignment;
mod captions;
mod cell;
mod columns;
mod comments;
mod configured;
mod enrol;
mod header;
mod import;
mod import_file;
mod index;
mod key;
mod lateness;
mod lookup;
mod namesakes;
mod number;
mod table;
mod worksheet;

pub use columns::Roster;
pub use enrol::enrol;
pub use import::{Import, ImportOptions};
pub use index::RosterIndex;
pub use table::Table;
pub use worksheet::moodle_worksheet;
