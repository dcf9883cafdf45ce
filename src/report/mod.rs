//! The performance report and its slides. Every figure and finding comes from the measurements.

mod chart;
mod document;
mod findings;
mod html;
mod job;
mod pdf;
mod prose;
mod ranking;
mod slides;
mod study;

pub use job::write;
use study::Study;
