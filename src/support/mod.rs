//! Small tools that know nothing about puzzles.

pub mod atomic_file;
pub mod cpu;
pub mod names;
pub mod ordered;
pub mod size;
pub mod temporary;
pub mod text;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex. A panic elsewhere is already being reported, so poisoning adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
