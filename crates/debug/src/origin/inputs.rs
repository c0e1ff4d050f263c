//! Which values a pixel depends on.

use slope7_regs::memory::{PALETTE, REGISTERS, SPRITES};
use slope7_regs::timing::LINE_CYCLES;
use slope7_regs::{Blend, LayerCtrl, MapEntry, Point, Sources, SpriteAttributes, display, layer};

use super::{PixelInput, PixelOrigin, Writer};
use crate::views::{address_name, color_text, fields_text, value_text};

const SPRITE_SOURCE: usize = 4;
const MATRIX: [u32; 6] = [layer::A, layer::B, layer::C, layer::D, layer::CENTER_X, layer::CENTER_Y];

struct List<'a> {
    origin: &'a PixelOrigin,
    source: Option<usize>,
    /// Each with the cycle in which the display read it.
    found: Vec<(PixelInput, u64)>,
}

/// The inputs, with no writers yet, each with the cycle in which it was read.
pub(super) fn list(
    origin: &PixelOrigin,
    muted: Sources,
    sprite_table: &[u32; 256],
) -> Vec<(PixelInput, u64)> {
    let mut list = List { origin, source: None, found: Vec::new() };
    let shown = (origin.registers.shown() - muted).bits();
    let opaque = origin
        .winner()
        .into_iter()
        .chain(&origin.dot.main)
        .chain(&origin.dot.sub)
        .map(|candidate| candidate.source);
    let mut left = shown;
    for source in opaque.chain(0..=SPRITE_SOURCE) {
        if left & 1 << source != 0 {
            left &= !(1 << source);
            list.source = Some(source);
            if source == SPRITE_SOURCE { list.add_sprites(sprite_table) } else { list.add_layer(source) }
        }
    }
    list.source = None;
    list.add_composing();
    list.found
}

impl List<'_> {
    fn add(&mut self, name: String, (address, bytes): (u32, u32), value: String, read_in: u64) {
        self.found.push((
            PixelInput { source: self.source, name, address, bytes, value, writer: Writer::Nobody },
            read_in,
        ));
    }

    fn add_registers(&mut self, offsets: impl IntoIterator<Item = u32>) {
        for offset in offsets {
            let address = REGISTERS.base + offset;
            self.add(
                address_name(address),
                (address, 4),
                value_text(address, 4, self.origin.registers.get(offset)),
                self.origin.cycle,
            );
        }
    }

    /// Adds the source's palette entry, if its pixel is opaque. Returns whether it is.
    fn add_color(&mut self) -> bool {
        let mut candidates = self.origin.dot.main.iter().chain(&self.origin.dot.sub);
        let Some(pixel) = candidates.find(|candidate| Some(candidate.source) == self.source) else {
            return false;
        };
        let address = PALETTE.base + 2 * u32::from(pixel.entry);
        self.add(
            format!("palette entry {}", pixel.entry),
            (address, 2),
            color_text(pixel.color),
            self.origin.cycle,
        );
        true
    }

    fn add_layer(&mut self, number: usize) {
        let (registers, sample, cycle) =
            (&self.origin.registers, self.origin.dot.layers[number], self.origin.cycle);
        if let Some(address) = sample.entry_address {
            self.add(
                "map entry".into(),
                (address, 2),
                fields_text(&MapEntry::LAYOUT, sample.entry.bits()),
                cycle,
            );
        }
        if let Some(address) = sample.texel_address {
            self.add("texel".into(), (address, 1), sample.index.to_string(), cycle);
        }
        let is_opaque = self.add_color();
        let is_tiled = registers.layer(number, layer::CTRL) & LayerCtrl::BITMAP.bits() == 0;
        let used = [layer::CTRL, layer::MAP].into_iter().chain(is_tiled.then_some(layer::TILES));
        let used = used.chain([layer::PALETTE, layer::DEPTH].into_iter().filter(|_| is_opaque));
        let used = used
            .chain([layer::SCROLL_X, layer::SCROLL_Y])
            .chain(MATRIX.into_iter().filter(|_| registers.uses_matrix(number)));
        self.add_registers(used.map(|register| layer::at(number as u32, register)));
    }

    fn add_sprites(&mut self, table: &[u32; 256]) {
        let Some(sample) = self.origin.dot.sprite else { return };
        let (number, line_start) =
            (u32::from(sample.number), self.origin.cycle - self.origin.cycle % LINE_CYCLES);
        for (word, (name, layout)) in
            (2 * number..).zip([("position", Point::LAYOUT), ("attributes", SpriteAttributes::LAYOUT)])
        {
            self.add(
                format!("sprite {number} {name}"),
                (SPRITES.base + 4 * word, 4),
                fields_text(&layout, table[word as usize]),
                line_start,
            );
        }
        self.add("texel".into(), (sample.texel_address, 1), sample.index.to_string(), line_start);
        self.add_color();
        self.add_registers([display::SPRITE_PALETTE, display::SPRITE_DEPTH]);
    }

    fn add_composing(&mut self) {
        let (origin, steps) = (self.origin, self.origin.dot.composition);
        let hides =
            |screen: &[slope7_machine::ppu::Candidate]| screen.iter().any(|candidate| candidate.is_hidden);
        let (hides_main, hides_sub) = (hides(&origin.dot.main), hides(&origin.dot.sub));
        let has_regions =
            hides_main || hides_sub || steps.blend.get(Blend::SKIP) | steps.blend.get(Blend::BLACK) != 0;
        let used = [
            (display::BACKDROP, origin.winner().is_none()),
            (display::MAIN, true),
            (display::SUB, origin.registers.get(display::SUB) != 0),
            (display::MAIN_HIDE, hides_main),
            (display::SUB_HIDE, hides_sub),
            (display::WINDOW0, has_regions),
            (display::WINDOW1, has_regions),
            (display::BLEND, !steps.blend.is_empty()),
            (display::FIXED, steps.operand.is_some() && !steps.uses_sub),
            (display::BRIGHTNESS, steps.brightness != 15),
        ];
        self.add_registers(used.into_iter().filter_map(|(offset, is_used)| is_used.then_some(offset)));
    }
}
