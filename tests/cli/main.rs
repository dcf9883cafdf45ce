//! The program as its users run it, each test in a folder of its own.

mod check;
mod config;
mod grade;
mod judge;
mod safety;
mod sandbox;
mod solve;
mod tables;
