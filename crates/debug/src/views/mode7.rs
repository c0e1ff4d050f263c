//! How each line of a frame samples a plane.

use slope7_regs::layer;

use crate::FrameRecord;

/// One picture line of one layer, as the line began.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mode7Line {
    /// The line.
    pub line: u8,
    /// The layer goes through the matrix, and is not just scrolled.
    pub uses_matrix: bool,
    /// A, B, C and D.
    pub matrix: [f64; 4],
    /// The plane positions of the line's first and last dot, before they wrap. The path is straight.
    pub path: [(i32, i32); 2],
}

/// The lines of `record` on which `layer` is on the main or the sub screen.
pub fn mode7_lines(record: &FrameRecord, layer: usize) -> Vec<Mode7Line> {
    let shown = (0..).zip(&record.lines).filter(|(_, registers)| registers.shows_layer(layer));
    shown
        .map(|(line, registers)| Mode7Line {
            line,
            uses_matrix: registers.uses_matrix(layer),
            matrix: [layer::A, layer::B, layer::C, layer::D]
                .map(|register| f64::from(registers.layer(layer, register) as i32) / 65536.0),
            path: [0, 255].map(|x| registers.plane_position(layer, x, line)),
        })
        .collect()
}
