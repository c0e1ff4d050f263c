//! What can go wrong, and which Python exception each kind becomes.

use pyo3::prelude::*;

mod exception {
    pyo3::import_exception!(slope7._errors, Error);
    pyo3::import_exception!(slope7._errors, BuildError);
    pyo3::import_exception!(slope7._errors, ExpressionError);
    pyo3::import_exception!(slope7._errors, FaultError);
    pyo3::import_exception!(slope7._errors, FileError);
}

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Load(#[from] slope7_headless::Error),
    #[error(transparent)]
    File(#[from] slope7_files::FileError),
    #[error(transparent)]
    Art(#[from] slope7_assets::Error),
    #[error(transparent)]
    ArtOptions(#[from] serde_json::Error),
    #[error(transparent)]
    State(#[from] slope7_machine::StateError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Expression(#[from] slope7_debug::ExpressionError),
    /// The machine's fault, with the source lines that led to it.
    #[error("{0}")]
    MachineFault(String),
    #[error(transparent)]
    PpuFault(#[from] slope7_machine::ppu::BusFault),
    #[error("{length} bytes at {address:#010x} are not all in one memory that can be {verb}")]
    Address { address: u32, length: usize, verb: &'static str },
    #[error("{0:?} is no step; choose instruction, over, into, out or blit")]
    Step(String),
    #[error("this needs the history, which is off; set `history = True` before the run")]
    NoHistory,
    #[error("the history does not hold that; run another frame first")]
    NotInHistory,
    #[error("another thread is using this object; give each thread its own")]
    InUse,
    #[error(transparent)]
    Python(#[from] PyErr),
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let raise: fn(String) -> Self = match error {
            Error::Python(error) => return error,
            Error::Load(slope7_headless::Error::Build(_)) => exception::BuildError::new_err,
            Error::Load(_) | Error::File(_) | Error::Art(_) | Error::State(_) => {
                exception::FileError::new_err
            }
            Error::Expression(_) => exception::ExpressionError::new_err,
            Error::MachineFault(_) | Error::PpuFault(_) => exception::FaultError::new_err,
            Error::NoHistory | Error::NotInHistory | Error::InUse => exception::Error::new_err,
            Error::ArtOptions(_) | Error::Png(_) | Error::Address { .. } | Error::Step(_) => {
                pyo3::exceptions::PyValueError::new_err
            }
        };
        raise(slope7_files::printable(&error.to_string()).into_owned())
    }
}
