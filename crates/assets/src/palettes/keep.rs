//! Keeping an indexed picture's own indices.
//!
//! At a given depth the palette is a stack of rows, each a sub-palette, whose first entry is
//! transparent. A pixel stays on its entry unless that is the first of a row. Such a pixel, and one
//! that has only a colour, needs another entry in the row of its block.

use std::collections::BTreeMap;

use slope7_regs::Bpp;

use super::{Indexed, Indices, Rules, backdrop_note};
use crate::color::{self, CLEAR};

/// Where a pixel that needs another entry may go. Each is tried at every depth before the next.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Room {
    /// Past the palette's end, or on a transparent entry. No colour of the palette is lost.
    Spare,
    /// Also on an entry that no pixel uses, or one that has the same colour.
    Unused,
    /// Entry 0 stays where it is, and the backdrop shows its colour.
    Backdrop,
}

/// The blocks with their own indices, or the reason why that cannot be.
pub fn keep(blocks: &[Vec<u16>], rules: Rules) -> Result<Indexed, String> {
    let codes: Vec<Vec<u16>> = blocks.iter().map(|block| color::distinct(block.iter().copied())).collect();
    let may_use_backdrop = rules.may_use_backdrop && rules.original[0] != CLEAR;
    let rooms = [Room::Spare, Room::Unused].into_iter().chain(may_use_backdrop.then_some(Room::Backdrop));
    let mut reason = String::new();
    for room in rooms {
        for &bpp in rules.depths {
            let mut palette = Palette::new(&codes, rules, bpp, room);
            match codes.iter().map(|codes| palette.add_block(codes)).collect() {
                Ok(rows) => return Ok(palette.finish(blocks, rows)),
                Err(problem) => reason = problem,
            }
        }
    }
    Err(reason)
}

struct Palette<'a> {
    rules: Rules<'a>,
    bpp: Bpp,
    room: Room,
    row_length: usize,
    row_count: usize,
    entries: Vec<u16>,
    /// Whether pixels use each entry.
    used: Vec<bool>,
    /// The palette's length without the copies of its last colour that editors pad it with.
    length: usize,
    /// The new index of each pixel that cannot stay, by its row and its code.
    moved: BTreeMap<(usize, u16), u8>,
}

impl<'a> Palette<'a> {
    fn new(codes: &[Vec<u16>], rules: Rules<'a>, bpp: Bpp, room: Room) -> Self {
        let row_length = 1 << bpp.bits();
        // Artists think in rows of 16. Other rows are used only if their depth is asked for.
        let has_rows = bpp == Bpp::Four || bpp < Bpp::Four && rules.depths.len() == 1;
        let row_count = if has_rows { rules.palette_count(bpp) } else { 1 };
        let mut entries = rules.original.to_vec();
        let padding = entries.iter().rev().take_while(|&entry| Some(entry) == entries.last()).count() - 1;
        let length = entries.len() - padding;
        entries.resize(256, CLEAR);
        let mut used = vec![false; 256];
        codes.iter().flatten().filter_map(|&code| color::entry(code)).for_each(|entry| used[entry] = true);
        Self { rules, bpp, room, row_length, row_count, entries, used, length, moved: BTreeMap::new() }
    }

    /// Finds an entry for each of a block's codes, and gives the block's row.
    fn add_block(&mut self, codes: &[u16]) -> Result<u8, String> {
        let (length, bits) = (self.row_length, self.bpp.bits());
        let entries = || codes.iter().filter_map(|&code| color::entry(code));
        let staying = || entries().filter(|entry| entry % length != 0);
        if let Some(entry) = staying().max().filter(|entry| entry / length >= self.row_count) {
            let last = length * self.row_count - 1;
            return Err(format!(
                "it uses entry {entry}, and at {bits} bpp only entries up to {last} can be reached"
            ));
        }
        let rows = match staying().min().zip(staying().max()) {
            Some((low, high)) if low / length != high / length => {
                return Err(format!(
                    "one tile or frame uses entries {low} and {high}, and at {bits} bpp each has one row of {length}"
                ));
            }
            Some((entry, _)) => entry / length..entry / length + 1,
            None => 0..self.row_count,
        };
        let is_deepest = self.rules.depths.last() == Some(&self.bpp);
        if !is_deepest
            && entries().any(|entry| entry > 0 && entry % length == 0 && !self.shows_as_zero(entry))
        {
            return Err("a greater depth keeps more of the indices".into());
        }

        let moving: Vec<u16> = codes.iter().copied().filter(|&code| !self.stays(code)).collect();
        // A row that already has the colours is better than one that has room for them.
        let is_ready = |row: &usize| moving.iter().all(|&code| self.known_index(*row, code).is_some());
        for row in rows.clone().find(is_ready).into_iter().chain(rows) {
            if self.add_to_row(row, &moving) {
                return Ok(row as u8);
            }
        }
        Err(match moving.iter().find_map(|&code| color::entry(code)) {
            Some(entry) => {
                format!("entry {entry} is opaque, and at {bits} bpp no entry is free for its colour")
            }
            None => format!(
                "at {bits} bpp no row of the palette has, or has room for, all the colours of a tile or frame"
            ),
        })
    }

    fn stays(&self, code: u16) -> bool {
        color::entry(code).is_some_and(|entry| entry % self.row_length != 0 || self.shows_as_zero(entry))
    }

    /// Whether `entry`, the first of a row, is meant to be transparent or to show the backdrop.
    fn shows_as_zero(&self, entry: usize) -> bool {
        let color = self.rules.original[entry];
        let is_key = self.rules.sprite_key.is_some_and(|key| key == color || self.rules.depths.len() == 1);
        is_key || self.room == Room::Backdrop && color == self.rules.original[0]
    }

    /// The index that `code` has in `row` without a change to the palette.
    fn known_index(&self, row: usize, code: u16) -> Option<u8> {
        // Where there is room, an entry that moves gets one of its own, which palette cycling leaves alone.
        let may_join = color::entry(code).is_none() || self.rules.indices == Indices::Share;
        self.moved.get(&(row, code)).copied().or_else(|| self.index_of_color(row, code).filter(|_| may_join))
    }

    fn index_of_color(&self, row: usize, code: u16) -> Option<u8> {
        let color = color::resolve(code, self.rules.original);
        let entries = &self.entries[row * self.row_length..][..self.row_length];
        (1..self.row_length).find(|&index| entries[index] == color).map(|index| index as u8)
    }

    /// Gives each of `codes` an index in `row`, or changes nothing and answers false.
    fn add_to_row(&mut self, row: usize, codes: &[u16]) -> bool {
        let first = row * self.row_length;
        let is_shared = self.rules.indices == Indices::Share;
        let unused = || (first + 1..first + self.row_length).filter(|&entry| !self.used[entry]);
        let is_spare = |entry: &usize| *entry >= self.length || self.entries[*entry] == CLEAR;
        let may_overwrite = self.room > Room::Spare && !is_shared;
        let overwritable = unused().rev().filter(|entry| may_overwrite && !is_spare(entry));
        let mut free = unused().filter(is_spare).chain(overwritable);

        let known: Vec<Option<u8>> = codes.iter().map(|&code| self.known_index(row, code)).collect();
        let mut indices = Vec::new();
        for (&code, &index) in codes.iter().zip(&known) {
            let new = || {
                let index = |entry: usize| (entry - first) as u8;
                let is_new = |index: &u8| !known.contains(&Some(*index));
                // Entries of a shared palette are added only for entry 0, so that all sharers agree on them.
                let may_add = !is_shared || color::entry(code) == Some(0);
                let same_color = self.index_of_color(row, code).filter(|_| self.room > Room::Spare);
                same_color.or_else(|| free.by_ref().map(index).find(is_new).filter(|_| may_add))
            };
            let Some(index) = index.or_else(new) else { return false };
            indices.push(index);
        }
        drop(free);
        for (&code, index) in codes.iter().zip(indices) {
            self.entries[first + usize::from(index)] = color::resolve(code, self.rules.original);
            self.used[first + usize::from(index)] = true;
            self.moved.insert((row, code), index);
        }
        true
    }

    fn finish(self, blocks: &[Vec<u16>], rows: Vec<u8>) -> Indexed {
        let mut tables = vec![vec![0; color::CODES]; self.row_count];
        for (entry, table) in (0..=255).flat_map(|entry| (0..self.row_count).map(move |row| (entry, row))) {
            tables[table][usize::from(color::from_entry(entry))] =
                (usize::from(entry) % self.row_length) as u8;
        }
        self.moved.iter().for_each(|(&(row, code), &index)| tables[row][usize::from(code)] = index);
        let indices = |(block, &row): (&Vec<u16>, &u8)| {
            block.iter().map(|&code| tables[usize::from(row)][usize::from(code)]).collect()
        };

        let backdrop = (self.room == Room::Backdrop).then(|| self.rules.original[0]);
        let end_of_used = self.used.iter().rposition(|&used| used).map_or(0, |last| last + 1);
        let length = self.length.next_multiple_of(16).min(self.rules.original.len()).max(end_of_used);
        let entries = self.entries[..length.next_multiple_of(2)].iter();
        let mut entries: Vec<u16> = entries.map(|&color| if color == CLEAR { 0 } else { color }).collect();
        entries[0] = backdrop.unwrap_or(0);
        Indexed {
            bpp: self.bpp,
            entries,
            backdrop,
            blocks: blocks.iter().zip(&rows).map(indices).collect(),
            sub_palettes: rows,
            lost_colors: false,
            notes: self.notes().chain(backdrop.map(backdrop_note)).collect(),
        }
    }

    fn notes(&self) -> impl Iterator<Item = String> {
        let original = self.rules.original;
        let list = |entries: &[usize]| {
            let numbers: Vec<String> = entries.iter().map(usize::to_string).collect();
            format!("{} {}", if entries.len() == 1 { "entry" } else { "entries" }, numbers.join(", "))
        };
        let mut moves: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (&(row, code), &index) in &self.moved {
            if let Some(entry) = color::entry(code) {
                moves.entry(entry).or_default().push(row * self.row_length + usize::from(index));
            }
        }
        let moved = moves.into_iter().map(move |(entry, to)| {
            let rule = if entry == 0 { "index 0" } else { "the first entry of a row" };
            format!("entry {entry} is opaque and {rule} cannot be, so its pixels moved to {}", list(&to))
        });
        let is_replaced = |&entry: &usize| original[entry] != CLEAR && original[entry] != self.entries[entry];
        let replaced: Vec<usize> = (0..self.length).filter(is_replaced).collect();
        let replaced = (!replaced.is_empty()).then(|| {
            format!("the palette is full, so a colour that no pixel uses was replaced in {}", list(&replaced))
        });
        moved.chain(replaced)
    }
}
