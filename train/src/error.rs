//! What can stop training.

use std::path::{Path, PathBuf};

use urok_engine::ResourceError;
use urok_eval::FileError;
use urok_eval::internal::ShapeError;

/// Why training cannot go on.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum TrainError {
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: FileError },
    #[error("{}: another process is writing to it", .0.display())]
    Busy(PathBuf),
    #[error("{}: this checkpoint is of a run with other games or settings; remove it to start again", .0.display())]
    OtherRun(PathBuf),
    #[error("{}: it exists and is no network, so it is not overwritten", .0.display())]
    WouldOverwrite(PathBuf),
    #[error("the games hold no position to learn from")]
    NoPositions,
    #[error("the games hold {moves} moves of people rated about {rating}, and {needed} are needed")]
    FewPeople { rating: u32, moves: usize, needed: usize },
    #[error("the network to start from needs a width of at least {needed}")]
    Narrower { needed: usize },
    #[error("the fit has diverged: try a lower learning rate")]
    Diverged,
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Resource(#[from] ResourceError),
    #[error("the system cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// Names the file in an error.
pub(crate) fn about<E: Into<FileError>>(path: &Path) -> impl FnOnce(E) -> TrainError {
    move |cause| TrainError::File { path: path.into(), cause: cause.into() }
}
