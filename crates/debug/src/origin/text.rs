//! A pixel's origin in words.

use std::fmt;

use slope7_machine::ppu::{BlendOperation, Candidate};
use slope7_regs::MapEntry;
use slope7_regs::timing::Beam;

use super::{PixelOrigin, Writer};
use crate::views::color_text;

impl PixelOrigin {
    /// The pixel, its colour, its time and its winner, in one line.
    pub fn headline(&self) -> String {
        let [red, green, blue, _] = self.dot.composition.rgba;
        let winner = self.winner().map_or("the backdrop".into(), |winner| self.source_name(winner.source));
        let Self { x, y, cycle, .. } = *self;
        format!(
            "Pixel {x},{y} is #{red:02x}{green:02x}{blue:02x}, from {winner}, drawn at {} (cycle {cycle})",
            Beam::at(cycle)
        )
    }

    fn source_name(&self, source: usize) -> String {
        self.dot
            .sprite
            .filter(|_| source == 4)
            .map_or(format!("layer {source}"), |sprite| format!("sprite {}", sprite.number))
    }

    /// The heading for the inputs with this `source`: whether it won and where it sampled or, for
    /// `None`, what composing did.
    pub fn account(&self, source: Option<usize>) -> String {
        let Some(source) = source else { return format!("composing: {}", self.composing()) };
        format!("{}: {}; {}", self.source_name(source), self.fate(source), self.position(source))
    }

    fn fate(&self, source: usize) -> String {
        let screens = [("main", &self.dot.main), ("sub", &self.dot.sub)].into_iter().filter_map(
            |(screen, candidates)| {
                let own = candidates.iter().find(|candidate| candidate.source == source)?;
                let fate = match Candidate::winner(candidates) {
                    Some(winner) if winner == own => "wins".into(),
                    Some(winner) if !own.is_hidden => {
                        format!("lies behind {}", self.source_name(winner.source))
                    }
                    _ => "is hidden by a window".into(),
                };
                Some(format!("{fate} on the {screen} screen, at depth {}", own.depth))
            },
        );
        Some(screens.collect::<Vec<_>>().join(", and "))
            .filter(|text| !text.is_empty())
            .unwrap_or("transparent here".into())
    }

    fn position(&self, source: usize) -> String {
        let Some(sample) = self.dot.layers.get(source) else {
            let texel = self.dot.sprite.map_or((0, 0), |sprite| sprite.texel);
            let others = self.sprites.iter().filter(|sample| sample.index != 0).skip(1);
            return others.fold(format!("its pixel {texel:?}"), |text, other| {
                format!("{text}; hides sprite {}", other.number)
            });
        };
        let ((u, v), confined) = (sample.position, sample.confined);
        let mut text = format!("plane position ({u}, {v})");
        if sample.texel_address.is_none() {
            return text + ", outside the plane";
        }
        if (u as u32, v as u32) != confined {
            text += &format!(", which becomes {confined:?}");
        }
        if sample.entry_address.is_some() {
            let (cell, inside) = ((confined.0 / 8, confined.1 / 8), (confined.0 % 8, confined.1 % 8));
            text +=
                &format!(", map cell {cell:?}, tile {}, pixel {inside:?}", sample.entry.get(MapEntry::TILE));
        }
        text
    }

    fn composing(&self) -> String {
        let steps = self.dot.composition;
        let mut text = color_text(steps.main_color);
        if steps.is_blackened {
            text += ", made black by the region BLACK";
        }
        text += &match steps.operand {
            None => ", not blended".into(),
            Some(operand) => {
                let operand = format!(
                    "{} from {}",
                    color_text(operand),
                    if steps.uses_sub { "the sub screen" } else { "FIXED" }
                );
                let halved = |is_halved| if is_halved { ", halved" } else { "" };
                match steps.operation {
                    BlendOperation::Mix { weight } => format!(", mixed with {weight}/16 of {operand}"),
                    BlendOperation::Subtract { is_halved } => {
                        format!(", minus {operand}{}", halved(is_halved))
                    }
                    BlendOperation::Add { is_halved } => format!(", plus {operand}{}", halved(is_halved)),
                }
            }
        };
        text + &format!(", at brightness {}", steps.brightness)
    }
}

impl fmt::Display for PixelOrigin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.headline())?;
        for group in self.inputs.chunk_by(|a, b| a.source == b.source) {
            writeln!(f, "\n{}", self.account(group[0].source))?;
            for input in group {
                write!(f, "  {} at {:#010x} = {}", input.name, input.address, input.value)?;
                match &input.writer {
                    writer @ (Writer::Nobody | Writer::Forgotten) => writeln!(f, ", {writer}")?,
                    writer => writeln!(f, "\n      {}", writer.to_string().replace('\n', "\n      "))?,
                }
            }
        }
        Ok(())
    }
}
