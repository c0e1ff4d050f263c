//! Where a map's cells and objects lie, in pixels, in each orientation.

use super::model::{Map, Orientation};

/// A rectangle; `right` and `bottom` are outside it.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub left: i64,
    pub top: i64,
    pub right: i64,
    pub bottom: i64,
}

impl Bounds {
    pub fn width(self) -> u64 {
        self.right.abs_diff(self.left)
    }

    pub fn height(self) -> u64 {
        self.bottom.abs_diff(self.top)
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }
}

impl Map {
    /// The pixels that a cell takes.
    pub fn cell(&self, column: i64, row: i64) -> Bounds {
        let (mut width, mut height) = (i64::from(self.tilewidth), i64::from(self.tileheight));
        let (left, top) = match self.orientation {
            Orientation::Orthogonal => (column * width, row * height),
            Orientation::Oblique => {
                (column * width + row * i64::from(self.skewx), row * height + column * i64::from(self.skewy))
            }
            Orientation::Isometric => {
                (((column - row - 1 + i64::from(self.height)) * width) >> 1, ((column + row) * height) >> 1)
            }
            Orientation::Staggered | Orientation::Hexagonal => {
                let side =
                    if self.orientation == Orientation::Hexagonal { self.hexsidelength.into() } else { 0 };
                let shifted = |index: i64| (index + i64::from(self.staggerindex == "even")) & 1;
                // Tiled rounds the two slanted parts down, and the flat side between them stays whole.
                let rounded = |size: i64, side: i64| (size - side) / 2 * 2 + side;
                let pitch = |size: i64| (size - side) / 2 + side;
                if self.staggeraxis == "x" {
                    (width, height) = (rounded(width, side), rounded(height, 0));
                    (column * pitch(width), row * height + shifted(column) * height / 2)
                } else {
                    (width, height) = (rounded(width, 0), rounded(height, side));
                    (column * width + shifted(row) * width / 2, row * pitch(height))
                }
            }
        };
        Bounds { left, top, right: left + width, bottom: top + height }
    }

    /// The pixels that a rectangle of cells takes.
    pub fn area(&self, cells: Bounds) -> Bounds {
        // In a staggered map the cell next to a corner may stick out further than the corner.
        let edges = |first: i64, end: i64| [first, (first + 1).min(end - 1), end - 1];
        let corners = edges(cells.top, cells.bottom)
            .into_iter()
            .flat_map(|row| edges(cells.left, cells.right).map(|column| self.cell(column, row)));
        corners.fold(self.cell(cells.left, cells.top), Bounds::union)
    }

    /// The pixel at an object's coordinates.
    pub fn point(&self, x: f64, y: f64) -> [f64; 2] {
        let (width, height) = (f64::from(self.tilewidth), f64::from(self.tileheight));
        match self.orientation {
            Orientation::Isometric => {
                [((x - y) / height + f64::from(self.height)) * width / 2.0, (x + y) / 2.0]
            }
            Orientation::Oblique => {
                [x + y / height * f64::from(self.skewx), y + x / width * f64::from(self.skewy)]
            }
            _ => [x, y],
        }
    }

    /// Sorts cells into the order in which they are drawn.
    pub fn draw_order(&self, column: i64, row: i64) -> (i64, i64) {
        if !matches!(self.orientation, Orientation::Orthogonal | Orientation::Oblique) {
            let cell = self.cell(column, row);
            return (cell.top, cell.left);
        }
        let (up, left) = (self.renderorder.ends_with("up"), self.renderorder.starts_with("left"));
        (if up { -row } else { row }, if left { -column } else { column })
    }
}
