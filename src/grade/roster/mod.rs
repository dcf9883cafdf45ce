//! The class list: reading it ([`table`]), matching submissions to it ([`enrol`]), and filling it in ([`import`]).

mod enrol;
mod import;
mod table;

pub use enrol::enrol;
pub use import::Import;
pub use table::Roster;
