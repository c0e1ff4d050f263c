//! What a ROM says about itself: symbols, source lines and source files.

mod lines;
mod owner;
mod starts;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use slope7_machine::Rom;

use crate::Site;
use crate::dwarf::{CallFrames, DebugInfo};
use lines::Lines;
pub(crate) use owner::CodeOwner;

/// Reads a source file, by the path that debug information gives it.
pub type SourceLookup = Arc<dyn Fn(&str) -> Option<String> + Send + Sync>;

/// A line of source code. It displays like `racer.rs:42`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SourceLine {
    /// The file's path when it was compiled, with forward slashes.
    pub file: Arc<str>,
    /// Counted from 1.
    pub line: u32,
    /// The function that it lies in; empty in assembly.
    pub function: Arc<str>,
}

impl SourceLine {
    /// The file's name without its folder.
    pub fn file_name(&self) -> &str {
        self.file.rsplit('/').next().unwrap_or_default()
    }

    /// Whether it is the program's own, not the SDK's.
    pub fn is_own(&self) -> bool {
        CodeOwner::of(&self.file) == CodeOwner::Program
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.file_name(), self.line)
    }
}

/// The code to show for a [`Site`]: the innermost of its callers that is the program's own.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// The instruction, unless no code is known to have had a part.
    pub pc: Option<u32>,
    /// That address, like `main+0x1c`.
    pub symbol: Option<String>,
    /// Its source line.
    pub line: Option<SourceLine>,
}

impl Place {
    /// Whether both are the same source line or, without lines, the same instruction.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        self.line == other.line && (self.line.is_some() || self.pc == other.pc)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.line, &self.symbol, self.pc) {
            (Some(line), ..) if !line.function.is_empty() => write!(f, "{line} in {}", line.function),
            (Some(line), ..) => line.fmt(f),
            (None, Some(symbol), Some(pc)) => write!(f, "{symbol} (pc {pc:#010x})"),
            (None, None, Some(pc)) => write!(f, "pc {pc:#010x}"),
            (None, _, None) => f.write_str("no known code"),
        }
    }
}

/// A ROM with its debug information, which is read when it is first needed.
pub struct Program {
    rom: Rom,
    lines: OnceLock<Lines>,
    debug_info: OnceLock<DebugInfo>,
    call_frames: OnceLock<CallFrames>,
    lookup: SourceLookup,
    sources: Mutex<HashMap<String, Option<Arc<str>>>>,
}

impl Program {
    /// It has no source text until it is given a [`SourceLookup`].
    pub fn new(rom: &Rom) -> Self {
        Self {
            rom: rom.clone(),
            lines: OnceLock::new(),
            debug_info: OnceLock::new(),
            call_frames: OnceLock::new(),
            lookup: Arc::new(|_| None),
            sources: Mutex::default(),
        }
    }

    pub(crate) fn find_sources(&mut self, lookup: SourceLookup) {
        (self.lookup, self.sources) = (lookup, Mutex::default());
    }

    pub(crate) fn find_sources_like(&mut self, other: &Self) {
        self.find_sources(other.lookup.clone());
    }

    /// The ROM.
    pub fn rom(&self) -> &Rom {
        &self.rom
    }

    fn lines(&self) -> &Lines {
        self.lines.get_or_init(|| Lines::read(self.rom.bytes()))
    }

    pub(crate) fn debug_info(&self) -> &DebugInfo {
        self.debug_info.get_or_init(|| DebugInfo::read(self.rom.bytes()))
    }

    /// Whether the debug information describes any variable.
    pub fn has_variables(&self) -> bool {
        !self.debug_info().globals.is_empty() || !self.debug_info().local_names.is_empty()
    }

    pub(crate) fn call_frames(&self) -> &CallFrames {
        self.call_frames.get_or_init(|| CallFrames::read(self.rom.bytes()))
    }

    /// The line of the instruction at `pc` in its function, then in each function inlined there.
    /// Lines of the compiler's own libraries are left out.
    pub fn lines_at(&self, pc: u32) -> &[SourceLine] {
        self.lines().at(pc).map_or(&[], |row| &row.lines)
    }

    /// For each of those lines, how many functions deep it is inlined, counting those that are left out.
    pub(crate) fn inline_depths_at(&self, pc: u32) -> &[u8] {
        self.lines().at(pc).map_or(&[], |row| &row.inline_depths)
    }

    /// Whether the compiler marks `pc` as a good place to stop.
    pub(crate) fn is_statement(&self, pc: u32) -> bool {
        self.lines().statements.binary_search_by_key(&pc, |statement| statement.address).is_ok()
    }

    /// Every source file that has code, sorted.
    pub fn files(&self) -> Vec<Arc<str>> {
        let lines = self.lines().rows.iter().flat_map(|row| &row.lines);
        lines.map(|line| line.file.clone()).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }

    /// The text of one of [`Program::files`], safe to show.
    pub fn source(&self, file: &str) -> Option<Arc<str>> {
        let read = || Some(slope7_files::printable(&(self.lookup)(file)?).into());
        let mut sources = self.sources.lock().unwrap_or_else(PoisonError::into_inner);
        sources.entry(file.into()).or_insert_with(read).clone()
    }

    /// The program's own lines at each of `addresses`, inlined ones first. With no such line at all, it
    /// gives their symbols instead.
    pub(crate) fn own_places(&self, addresses: impl Iterator<Item = u32>) -> Vec<Place> {
        let bare =
            |pc| Place { pc: Some(pc), symbol: self.rom.symbol_at(pc).map(|it| it.to_string()), line: None };
        let addresses = Vec::from_iter(addresses);
        let own = addresses.iter().flat_map(|&pc| {
            let lines = self.lines_at(pc).iter().rev().filter(|line| line.is_own());
            lines.map(move |line| Place { line: Some(line.clone()), ..bare(pc) })
        });
        let own = Vec::from_iter(own);
        if own.is_empty() { addresses.into_iter().map(bare).collect() } else { own }
    }

    /// The code to show for `site`.
    pub fn place(&self, site: Site) -> Place {
        let own =
            site.addresses().find_map(|pc| Some((pc, self.lines_at(pc).iter().rfind(|line| line.is_own())?)));
        let pc = own.map(|(pc, _)| pc).or(site.addresses().next());
        let line = own.map(|(_, line)| line).or_else(|| self.lines_at(pc?).last());
        let symbol = pc.and_then(|pc| self.rom.symbol_at(pc)).map(|symbol| symbol.to_string());
        Place { pc, symbol, line: line.cloned() }
    }
}
