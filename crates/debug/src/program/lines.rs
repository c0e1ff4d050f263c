//! The source lines of every instruction, from DWARF.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use object::{Object, ObjectSection, SectionKind};
use slope7_files::printable;
use slope7_machine::cpu::{Instruction, Kind};
use slope7_regs::memory::{RAM, ROM};

use super::{CodeOwner, SourceLine};
use crate::dwarf::{Reader, Sections, gimli};

/// Code and inlining beyond these limits get no lines, so that a hostile file costs little.
const MAX_INSTRUCTIONS: usize = 1 << 20;
const MAX_FRAMES: usize = 1 << 22;
const LONGEST_NAME: usize = 1024;

/// Instructions with the same lines.
pub(super) struct Row {
    pub addresses: Range<u32>,
    /// The line in the outermost function, then in each function that was inlined there.
    pub lines: Box<[SourceLine]>,
    /// For each line, how many functions lie outside it.
    pub inline_depths: Box<[u8]>,
}

/// Where the compiler says that a statement begins. Several may share an instruction.
pub(super) struct Statement {
    pub address: u32,
    pub file: Arc<str>,
    pub line: u32,
}

/// A branch, or a jump that is no call.
pub(super) struct Jump {
    pub pc: u32,
    pub target: u32,
}

#[derive(Default)]
pub(super) struct Lines {
    /// By target.
    pub jumps: Vec<Jump>,
    pub rows: Vec<Row>,
    pub statements: Vec<Statement>,
}

#[derive(Default)]
struct Names {
    interned: HashMap<String, Arc<str>>,
    libraries: HashMap<Arc<str>, bool>,
}

impl Names {
    fn intern(&mut self, raw: &str, tidy: impl FnOnce(&str) -> String) -> Arc<str> {
        let raw = &raw[..raw.floor_char_boundary(LONGEST_NAME)];
        if let Some(name) = self.interned.get(raw) {
            return name.clone();
        }
        let name: Arc<str> = printable(&tidy(raw)).replace(['\n', '\r', '\t'], " ").into();
        self.interned.insert(raw.into(), name.clone());
        name
    }

    fn is_library(&mut self, file: &Arc<str>) -> bool {
        *self.libraries.entry(file.clone()).or_insert_with(|| CodeOwner::of(file) == CodeOwner::Library)
    }

    fn path(&mut self, raw: &str) -> Arc<str> {
        self.intern(raw, |raw| raw.replace('\\', "/").replace("/./", "/"))
    }
}

impl Jump {
    fn of(pc: u32, word: u32) -> Option<Self> {
        use Kind::*;
        let op = Instruction::decode(word);
        let is_jump = matches!((op.kind, op.rd()), (Beq | Bne | Blt | Bge | Bltu | Bgeu, _) | (Jal, 0));
        is_jump.then_some(Self { pc, target: pc.wrapping_add(op.imm) })
    }
}

impl Lines {
    /// Missing or damaged debug information gives no lines, or those before the damage.
    pub fn read(elf: &[u8]) -> Self {
        let mut lines = Self::default();
        _ = lines.fill(elf);
        lines.jumps.sort_by_key(|jump| jump.target);
        lines.rows.sort_by_key(|row| row.addresses.start);
        lines.statements.sort_by_key(|statement| statement.address);
        lines
    }

    fn fill(&mut self, elf: &[u8]) -> Option<()> {
        let sections = Sections::of(elf)?;
        let code = sections.elf.sections().filter(|section| section.kind() == SectionKind::Text);
        let words = code.flat_map(|section| {
            (section.address()..).step_by(4).zip(section.data().unwrap_or(&[]).as_chunks().0)
        });
        self.jumps.extend(
            words
                .take(MAX_INSTRUCTIONS)
                .filter_map(|(pc, &word)| Jump::of(pc as u32, u32::from_le_bytes(word))),
        );
        sections.with_dwarf(|dwarf| {
            let (dwarf, mut names) = (Arc::new(dwarf), Names::default());
            self.read_rows(&addr2line::Context::from_arc_dwarf(dwarf.clone()).ok()?, &mut names);
            self.read_statements(&dwarf, &mut names).ok()
        })
    }

    fn read_rows(&mut self, context: &addr2line::Context<Reader>, names: &mut Names) {
        let ranges = [ROM, RAM]
            .into_iter()
            .filter_map(|code| context.find_location_range(code.base.into(), code.end().into()).ok());
        let addresses =
            ranges.flatten().flat_map(|(start, size, _)| (start..start.saturating_add(size)).step_by(4));
        let mut budget = MAX_FRAMES;
        for address in addresses.take(MAX_INSTRUCTIONS) {
            let Ok(mut frames) = context.find_frames(address).skip_all_loads() else { continue };
            let (mut lines, mut places, mut count) = (Vec::new(), Vec::new(), 0_u8);
            while let Ok(Some(frame)) = frames.next() {
                let Some(left) = budget.checked_sub(1) else { return };
                (budget, count) = (left, count.saturating_add(1));
                let Some((Some(path), Some(line))) = frame.location.map(|at| (at.file, at.line)) else {
                    continue;
                };
                let file = names.path(path);
                if !names.is_library(&file) {
                    let raw =
                        frame.function.as_ref().and_then(|name| name.raw_name().ok()).unwrap_or_default();
                    let function = names.intern(&raw, slope7_machine::rom::demangle);
                    lines.push(SourceLine { file, line, function });
                    places.push(count);
                }
            }
            lines.reverse();
            let inline_depths: Box<[u8]> = places.iter().rev().map(|place| count - place).collect();
            let addresses = address as u32..(address as u32).saturating_add(4);
            match self.rows.last_mut() {
                Some(last)
                    if last.addresses.end == addresses.start
                        && *last.lines == lines
                        && last.inline_depths == inline_depths =>
                {
                    last.addresses.end = addresses.end
                }
                _ => self.rows.push(Row { addresses, lines: lines.into(), inline_depths }),
            }
        }
    }

    fn read_statements(&mut self, dwarf: &gimli::Dwarf<Reader>, names: &mut Names) -> gimli::Result<()> {
        let (mut units, mut budget) = (dwarf.units(), MAX_FRAMES);
        while let Some(header) = units.next()? {
            let unit = dwarf.unit(header)?;
            let Some(program) = unit.line_program.clone() else { continue };
            let mut rows = program.rows();
            while let Some((header, row)) = rows.next_row()? {
                let Some(left) = budget.checked_sub(1) else { return Ok(()) };
                budget = left;
                if let (true, Some(line), Some(file)) =
                    (row.is_stmt() && !row.end_sequence(), row.line(), row.file(header))
                {
                    let file = names.path(&dwarf.attr_string(&unit, file.path_name())?.to_string_lossy());
                    self.statements.push(Statement {
                        address: row.address() as u32,
                        file,
                        line: line.get() as u32,
                    });
                }
            }
        }
        Ok(())
    }

    pub fn at(&self, pc: u32) -> Option<&Row> {
        let row = self.rows[..self.rows.partition_point(|row| row.addresses.start <= pc)].last();
        row.filter(|row| row.addresses.contains(&pc))
    }
}
