//! Small tools that know nothing about puzzles.

pub mod atomic_file;
pub mod cpu;
pub mod names;
pub mod ordered;
pub mod size;
pub mod temporary;
pub mod text;

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a mutex. A panic elsewhere is already being reported, so poisoning adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The files of this name in the folders of `PATH`, in its order.
pub fn on_path(name: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    let folders: Vec<PathBuf> = std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    folders.into_iter().map(move |folder| folder.join(&name)).filter(|path| path.is_file())
}
