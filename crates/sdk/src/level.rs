//! Converted pictures and maps on a layer, with their animated tiles, at any size.
//!
//! A level that is larger than a plane stays in ROM. Its layer shows a small plane that wraps, and
//! each tile is written there just before it scrolls into view.

use crate::animation::Animation;
use crate::art::{self, Art, ArtParts};
use crate::regs::{Bpp, LayerCtrl};
use crate::video::{self, Memory};
use crate::{Color, HEIGHT, Plane, Point, Rect, Screen, Vec2, WIDTH, palette};

/// A picture or a map, ready for a layer.
#[derive(Debug)]
#[repr(C)]
pub struct Level {
    /// What the layer shows. Change its depth or its mode here.
    pub plane: Plane,
    /// The whole level's width in pixels.
    pub width: i32,
    /// Its height.
    pub height: i32,
    art: ArtParts,
    /// The side of a streamed level's plane, in tiles.
    side: i32,
    /// The tiles that the plane holds.
    loaded: Rect,
    /// Added to a row of the level to give its row in the plane.
    row_offset: i32,
    ticks: u32,
}

impl Level {
    /// Loads the tiles, the map, and the colours from `first_entry` on. A streamed level takes 8 KiB
    /// of VRAM.
    #[track_caller]
    pub fn load(art: Art, first_entry: u32) -> Self {
        Self::load_parts(ArtParts::new(art), first_entry, 512)
    }

    /// As [`load`](Self::load), where a streamed level's plane has `window` pixels a side: 512, 1,024
    /// or 2,048. Mode 7 sees further than a scrolled layer does.
    #[track_caller]
    pub fn load_with_window(art: Art, first_entry: u32, window: u32) -> Self {
        Self::load_parts(ArtParts::new(art), first_entry, window)
    }

    #[track_caller]
    pub(crate) fn load_parts(art: ArtParts, first_entry: u32, window: u32) -> Self {
        let (header, side) = (art.header(), window / 8);
        assert!(header.kind != art::SPRITES, "this art is sprites; load it as a Sheet");
        assert!(matches!(window, 512 | 1024 | 2048), "a level's window is 512, 1024 or 2048 pixels");
        palette::load(first_entry, art.palette());
        let tiles = Memory::Tiles.load(art.tiles());
        let plane = if header.kind == art::STREAMED {
            let map = Memory::Vram.alloc(2 * side * side);
            video::fill(map, 2 * side * side, 0);
            Plane::tiled(map, tiles, side, side, Bpp::from_field(LayerCtrl::BPP.get(header.ctrl)))
        } else {
            Plane { ctrl: header.ctrl, map: Memory::Vram.load(art.map()), tiles, palette: 0, depth: 0 }
        };
        let (width, height, loaded) = (header.width, header.height, Rect::default());
        Self {
            plane: plane.palette(first_entry),
            width,
            height,
            art,
            side: side as i32,
            loaded,
            row_offset: 0,
            ticks: 0,
        }
    }

    /// Puts the level in front of all that has a smaller depth, from 0 to 15.
    #[must_use]
    pub fn depth(self, depth: u32) -> Self {
        Self { plane: self.plane.depth(depth), ..self }
    }

    /// Whether it is larger than a plane.
    pub fn is_streamed(&self) -> bool {
        self.art.header().kind == art::STREAMED
    }

    /// The colour that belongs behind it, if it has one.
    pub fn backdrop(&self) -> Option<Color> {
        u16::try_from(self.art.header().backdrop).ok().map(Color)
    }

    /// The camera that has `target` in the middle of the picture, as far as the level's edges allow.
    pub fn camera_on(&self, target: Point) -> Point {
        let corner = target - Point::CENTER;
        Point::new(corner.x.min(self.width - WIDTH).max(0), corner.y.min(self.height - HEIGHT).max(0))
    }

    /// Makes the plane hold `area` of the level, in pixels, for a program that sets up the layer itself.
    /// The plane wraps, so the level's own coordinates work as the layer's.
    #[track_caller]
    pub fn stream(&mut self, area: Rect) {
        if self.row_offset != 0 {
            (self.row_offset, self.loaded) = (0, Rect::default());
        }
        self.load_tiles(tiles_under(area));
    }

    /// Streams the picture at `camera`, and gives the layer's scroll for it.
    fn follow(&mut self, camera: Point) -> Vec2 {
        let (new, old) = (tiles_under(Rect::new(camera.x, camera.y, WIDTH, HEIGHT)), self.loaded);
        let span = Point::new(new.max().x.max(old.max().x), new.max().y.max(old.max().y))
            - Point::new(new.x.min(old.x), new.y.min(old.y));
        // After a jump the new tiles could land on those that are still on show, so they go to the
        // other half of the plane.
        if self.is_streamed() && span.x.max(span.y) > self.side {
            self.row_offset = (self.row_offset + old.y + self.side / 2 - new.y) & (self.side - 1);
            self.loaded = Rect::default();
        }
        self.load_tiles(new);
        Vec2::int(camera.x, camera.y + 8 * self.row_offset)
    }

    /// Writes those of the tiles in `new` that the plane lacks.
    #[track_caller]
    fn load_tiles(&mut self, new: Rect) {
        if !self.is_streamed() {
            return;
        }
        assert!(new.width.max(new.height) <= self.side, "the area does not fit the level's window");
        let kept = new.intersection(core::mem::replace(&mut self.loaded, new));
        if kept.width == 0 || kept.height == 0 {
            return self.write(new);
        }
        let (end, kept_end) = (new.max(), kept.max());
        self.write(Rect::new(new.x, new.y, new.width, kept.y - new.y));
        self.write(Rect::new(new.x, kept_end.y, new.width, end.y - kept_end.y));
        self.write(Rect::new(new.x, kept.y, kept.x - new.x, kept.height));
        self.write(Rect::new(kept_end.x, kept.y, end.x - kept_end.x, kept.height));
    }

    /// Copies a rectangle of tiles into the plane. Outside the level they are tile 0, which is blank.
    fn write(&self, area: Rect) {
        if area.width == 0 || area.height == 0 {
            return;
        }
        let (side, wrap) = (self.art.header().block_side, self.side - 1);
        let [columns, rows] =
            [self.width, self.height].map(|pixels| ((pixels - 1) / (8 * side) + 1) as usize);
        let (grid, blocks) = self.art.map().split_at(columns * rows);
        // A block's number and the place within it are counted up, since a division is slow.
        let split = |tile: i32| (tile.div_euclid(side), tile.rem_euclid(side));
        let next = |(block, within): (i32, i32)| {
            if within + 1 == side { (block + 1, 0) } else { (block, within + 1) }
        };
        let (first_column, mut row) = (split(area.x), split(area.y));
        for y in area.y..area.max().y {
            let grid_row =
                if (row.0 as usize) < rows { &grid[row.0 as usize * columns..][..columns] } else { &[] };
            let block_rows = &blocks[(row.1 * side) as usize..];
            let address = self.plane.map + (2 * self.side * ((y + self.row_offset) & wrap)) as u32;
            let mut column = first_column;
            for x in area.x..area.max().x {
                let entry = |&block: &u16| block_rows[(i32::from(block) * side * side + column.1) as usize];
                video::write(
                    address + 2 * (x & wrap) as u32,
                    grid_row.get(column.0 as usize).map_or(0, entry),
                );
                column = next(column);
            }
            row = next(row);
        }
    }
}

fn tiles_under(area: Rect) -> Rect {
    let (first, end) = (Point::new(area.x >> 3, area.y >> 3), area.max() + Point::new(7, 7));
    Rect::new(first.x, first.y, (end.x >> 3) - first.x, (end.y >> 3) - first.y)
}

impl Screen {
    /// Shows a level on a layer, with its pixel `camera` at the top left. Call it for each frame: it
    /// streams what comes into view and moves the animated tiles on. A level that fits a plane repeats.
    #[track_caller]
    pub fn level(&mut self, number: u32, level: &mut Level, camera: Point) {
        let scroll = level.follow(camera);
        self.layer(number, level.plane);
        self.scroll(number, scroll);
        self.animate(level);
    }

    /// Moves a level's animated tiles on by a tick, for a program that sets up the layer itself.
    pub fn animate(&mut self, level: &mut Level) {
        let (art, now) = (level.art, level.ticks);
        level.ticks = now.wrapping_add(1);
        let header = art.header();
        for number in header.tag_count..header.tag_count + header.tile_animation_count {
            let record @ [.., offset, bytes, first] = art.record(number);
            let animation = Animation::of_record(&art, record);
            let frame = animation.frame(now);
            if frame != now.checked_sub(1).map_or(0, |before| animation.frame(before)) {
                self.upload(
                    level.plane.tiles + offset,
                    &art.animated()[(first + frame * bytes) as usize..][..bytes as usize],
                );
            }
        }
    }
}
