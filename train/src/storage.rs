//! Whole files, written so that a kill leaves either the old content or the new.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use urok_eval::{FileError, Network};

use crate::error::{TrainError, about};

/// Finds out before hours of work whether a network can be saved here, and that it would replace nothing but a network.
pub(crate) fn check_network_path(path: &Path) -> Result<(), TrainError> {
    let is_taken = path.metadata().is_ok_and(|file| file.len() > 0 || !file.is_file());
    if is_taken && (!path.is_file() || matches!(Network::load(path), Err(FileError::WrongKind(_)))) {
        return Err(TrainError::WouldOverwrite(path.into()));
    }
    check_writable(path)
}

pub(crate) fn check_writable(path: &Path) -> Result<(), TrainError> {
    AtomicWriteFile::open(path).map(drop).map_err(about(path))
}

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), TrainError> {
    let write = || -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().map_err(about(path))
}

/// Reads a network, and names the file in an error.
pub fn load_network(path: &Path) -> Result<Network, TrainError> {
    Network::load(path).map_err(about(path))
}

/// Writes a network atomically.
pub fn save_network(path: &Path, network: &Network) -> Result<(), TrainError> {
    write_atomically(path, &network.to_bytes())
}
