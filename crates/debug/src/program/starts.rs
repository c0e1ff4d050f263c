//! From names and source lines to addresses.

use std::collections::HashMap;

use slope7_machine::rom::SymbolEntry;

use super::{Program, SourceLine};
use crate::dwarf::is_tail;

impl Program {
    /// The symbol called `name`, or else one whose path ends so, as `racer::update` does in `update`.
    pub fn symbol(&self, name: &str) -> Option<&SymbolEntry> {
        let symbols = || self.rom.symbols().iter();
        symbols()
            .find(|symbol| symbol.name == name)
            .or_else(|| symbols().find(|symbol| is_tail(&symbol.name, name, "::")))
    }

    /// Where each copy of the function `name` starts, inlined ones included.
    pub(crate) fn function_starts(&self, name: &str) -> Vec<u32> {
        let symbols = self.rom.symbols().iter().filter(|symbol| is_tail(&symbol.name, name, "::"));
        let is_wanted = |line: &SourceLine| is_tail(&line.function, name, "::");
        let inlined = self.rows_with(is_wanted).filter(|&(_, level)| level > 0);
        symbols.map(|symbol| symbol.address).chain(self.entries(inlined.collect(), is_wanted)).collect()
    }

    /// Where each copy of a source line starts. `file` may be any tail of the path.
    pub fn line_starts(&self, file: &str, line: u32) -> Vec<u32> {
        let is_wanted = |at: &SourceLine| at.line == line && is_tail(&at.file, file, "/");
        let statements =
            self.lines().statements.iter().filter(|statement| statement.line == line).filter_map(
                |statement| {
                    let is_its_file = |at: &SourceLine| {
                        is_tail(&at.file, file, "/") && is_tail(&at.file, &statement.file, "/")
                    };
                    Some((statement.address, self.lines_at(statement.address).iter().rposition(is_its_file)?))
                },
            );
        // A line that only calls an inlined function has no statement of its own.
        let calls = self
            .rows_with(is_wanted)
            .filter(|&(pc, level)| level + 1 < self.lines_at(pc).len() && self.is_statement(pc));
        let mut found: Vec<_> = statements.chain(calls).collect();
        if found.is_empty() {
            found.extend(self.rows_with(is_wanted));
        }
        self.entries(found, is_wanted)
    }

    /// The start of each row that has a wanted line, and that line's level of inlining.
    fn rows_with(&self, is_wanted: impl Fn(&SourceLine) -> bool) -> impl Iterator<Item = (u32, usize)> {
        self.lines()
            .rows
            .iter()
            .filter_map(move |row| Some((row.addresses.start, row.lines.iter().position(&is_wanted)?)))
    }

    /// A compiler scatters a line's pieces, and it also duplicates lines. Stopping once for each time
    /// that the line runs takes the first piece, and each that other code can reach without passing it.
    fn entries(&self, mut pieces: Vec<(u32, usize)>, is_wanted: impl Fn(&SourceLine) -> bool) -> Vec<u32> {
        let (mut latest, jumps) = (HashMap::new(), &self.lines().jumps);
        let is_bypassed = |earlier: u32, pc: u32| {
            let landing = jumps[jumps.partition_point(|jump| jump.target <= earlier)..]
                .iter()
                .take_while(|jump| jump.target <= pc);
            landing
                .filter(|jump| !(earlier..pc).contains(&jump.pc))
                .any(|jump| !self.lines_at(jump.pc).iter().any(&is_wanted))
        };
        pieces.sort_unstable();
        pieces.retain(|&(pc, level)| {
            let function = self.rom.symbol_at(pc).map(|symbol| pc - symbol.offset);
            let earlier = latest.entry((function, &self.lines_at(pc)[..level])).or_insert(None);
            let is_entry = earlier.is_none_or(|earlier| is_bypassed(earlier, pc));
            if is_entry {
                *earlier = Some(pc);
            }
            is_entry
        });
        pieces.into_iter().map(|(pc, _)| pc).collect()
    }
}
