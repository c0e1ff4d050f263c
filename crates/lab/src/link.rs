//! The settings as text for a web link: a version, the bench, and its numbers, between underscores.

use crate::mode7::Mode7Bench;
use crate::trapezoid::TrapezoidBench;
use crate::{Bench, Lab};

const VERSION: &str = "1";

/// Settings that are not the lab's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the link's settings for the lab are cut off, or from a newer release; copy the whole link again")]
pub struct BadLink;

impl Lab {
    /// The bench in use and its settings, in characters that need no escaping in a web address.
    pub fn settings(&self) -> String {
        let (bench, numbers) = match self.bench {
            Bench::Mode7 => ("mode7", self.mode7.numbers()),
            Bench::Trapezoid => ("trapezoid", self.trapezoid.numbers()),
        };
        numbers.iter().fold(format!("{VERSION}_{bench}"), |text, number| format!("{text}_{number}"))
    }

    /// The lab that [`Lab::settings`] came from. Any number that is out of range becomes the nearest in range.
    pub fn from_settings(text: &str) -> Result<Self, BadLink> {
        let mut parts = text.split('_');
        let (version, bench) = (parts.next(), parts.next());
        let numbers: Vec<i32> = parts.map(str::parse).collect::<Result<_, _>>().map_err(|_| BadLink)?;
        let lab = match (version, bench) {
            (Some(VERSION), Some("mode7")) => {
                Mode7Bench::from_numbers(&numbers).map(|mode7| Self { mode7, ..Self::default() })
            }
            (Some(VERSION), Some("trapezoid")) => TrapezoidBench::from_numbers(&numbers)
                .map(|trapezoid| Self { bench: Bench::Trapezoid, trapezoid, ..Self::default() }),
            _ => None,
        };
        lab.ok_or(BadLink)
    }
}
