//! Mode 7 and the effects made of HDMA tables.

use super::{Screen, source};
use crate::mode7::pivot_registers;
use crate::regs::{Blend, Sources, display, layer};
use crate::{Color, Fixed, Fog, HEIGHT, Matrix, Point, Vec2, View, WIDTH};

impl Screen {
    /// Shows a Mode 7 layer flat through `matrix`, with `pivot` of its plane at `on_screen`. This ends
    /// a [`floor`](Self::floor) on that layer.
    #[track_caller]
    pub fn transform(&mut self, number: u32, matrix: Matrix, pivot: Vec2, on_screen: Point) {
        self.set_layer(number, matrix.placed(pivot, on_screen));
        self.stop_hdma(layer::at(number, layer::A));
        self.confine(number, false, false);
    }

    /// Shows a Mode 7 layer in perspective, and hides it beyond the horizon. It takes a table for the
    /// layer's `A` and one for `MAIN`.
    #[track_caller]
    pub fn floor(&mut self, number: u32, view: &View) {
        assert!(number < 2, "only layers 0 and 1 have Mode 7");
        self.set_layer(number, pivot_registers(view.position, Point::new(WIDTH / 2, view.horizon)));
        let (lines, matrix) = (view.lines(), view.matrices());
        self.hdma(layer::at(number, layer::A))
            .hold(lines.start, Matrix::IDENTITY.record())
            .each_line(lines.end - lines.start, |line| matrix(line).record());
        self.horizon = view.horizon.clamp(0, HEIGHT);
        let ceiling = view.height < Fixed::ZERO;
        self.confine(number, ceiling, !ceiling);
    }

    /// Shows a layer only above the horizon of the [`floor`](Self::floor).
    pub fn sky(&mut self, number: u32) {
        self.confine(number, true, false);
    }

    fn confine(&mut self, number: u32, above: bool, below: bool) {
        let was_split = self.is_split();
        self.only_above.set(source(number), above);
        self.only_below.set(source(number), below);
        if was_split && !self.is_split() {
            self.stop_hdma(display::MAIN);
            self.show(self.shown());
        }
    }

    fn is_split(&self) -> bool {
        self.only_above | self.only_below != Sources::empty()
    }

    pub(super) fn split_at_horizon(&mut self) {
        if self.is_split() {
            let (above, below) = (self.shown() - self.only_below, self.shown() - self.only_above);
            let horizon = self.horizon;
            self.hdma(display::MAIN).hold(horizon, [above.bits()]).hold(HEIGHT, [below.bits()]);
        }
    }

    /// Fades `sources` into the fog, on both sides of the horizon, by the depth of the plane on each
    /// line. It takes `FIXED`, and a table for `BLEND`.
    pub fn fog(&mut self, sources: Sources, view: &View, fog: &Fog) {
        self.set(display::FIXED, fog.color.into());
        let mix = Blend::MIX | Blend::from_bits_retain(sources.bits());
        let record = |weight| [if weight == 0 { 0 } else { mix.with(Blend::WEIGHT, weight).bits() }];
        let reaches: [i32; 16] = core::array::from_fn(|index| fog.reach(view, index as u32 + 1));
        let mut table = self.hdma(display::BLEND);
        for (weight, reach) in (0..).zip(reaches) {
            table.hold(view.horizon - reach - table.line(), record(weight));
        }
        for (index, reach) in reaches.into_iter().enumerate().rev() {
            table.hold(view.horizon + reach - table.line(), record(index as u32 + 1));
        }
        table.hold(HEIGHT, record(0));
    }

    /// Shades the backdrop through `stops` over the first `lines` lines. It takes a table for
    /// `BACKDROP`.
    pub fn gradient(&mut self, lines: i32, stops: &[Color]) {
        self.hdma(display::BACKDROP)
            .each_line(lines, |line| [Color::along(stops, line as u32, lines as u32).into()]);
    }
}
