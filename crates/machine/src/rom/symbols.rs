//! A ROM's symbol table.

use object::read::elf::{FileHeader, SectionHeader, Sym};
use object::{LittleEndian as LE, elf};
use slope7_regs::memory::region_of;

use super::check::Header;

/// Longer names are cut, and later symbols left out, so that a hostile file costs little.
const LONGEST_NAME: usize = 1024;
const MOST_SYMBOLS: usize = 100_000;

/// A function, variable or label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SymbolEntry {
    /// Demangled, and free of control characters.
    pub name: String,
    /// Where it starts.
    pub address: u32,
    /// Its size in bytes; 0 for a label.
    pub size: u32,
}

/// A place relative to a symbol. It displays like `main+0x1c`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symbol<'a> {
    /// The symbol's name.
    pub name: &'a str,
    /// How far past its start.
    pub offset: u32,
}

impl std::fmt::Display for Symbol<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)?;
        if self.offset == 0 { Ok(()) } else { write!(f, "+{:#x}", self.offset) }
    }
}

/// A Rust or C++ name as the source has it, with no hash and no parameters. Any other stays as it is.
pub fn demangle(name: &str) -> String {
    let rust = rustc_demangle::try_demangle(name).ok().map(|name| format!("{name:#}"));
    let cpp = || {
        let options = cpp_demangle::DemangleOptions::new().no_params().no_return_type();
        let symbol = name.starts_with("_Z").then(|| cpp_demangle::Symbol::new(name).ok())??;
        symbol.demangle_with_options(&options).ok()
    };
    rust.or_else(cpp).unwrap_or_else(|| name.into())
}

/// A stripped or damaged table gives no symbols: the ROM runs all the same.
pub(super) fn read(file: &[u8]) -> Vec<SymbolEntry> {
    let tables = Header::parse(file).and_then(|header| {
        let sections = header.sections(LE, file)?;
        let table = sections.symbols(LE, file, elf::SHT_SYMTAB)?;
        Ok((sections.section(table.string_section())?.data(LE, file)?, table))
    });
    let Ok((names, table)) = tables else { return Vec::new() };
    let is_place = |symbol: &&elf::Sym32<LE>| {
        matches!(symbol.st_type(), elf::STT_NOTYPE | elf::STT_OBJECT | elf::STT_FUNC)
            && !symbol.is_undefined(LE)
            && !symbol.is_absolute(LE)
    };
    let entry = |symbol: &elf::Sym32<LE>| {
        let name = names.get(symbol.st_name(LE) as usize..)?;
        let name =
            String::from_utf8_lossy(name[..name.len().min(LONGEST_NAME)].split(|&byte| byte == 0).next()?);
        let is_internal = name.is_empty() || name.starts_with('$') || name.starts_with(".L");
        (!is_internal).then(|| {
            let name = demangle(&name);
            let name = name
                .chars()
                .take(LONGEST_NAME)
                .map(|c| if c.is_control() { '\u{FFFD}' } else { c })
                .collect();
            SymbolEntry { name, address: symbol.st_value(LE), size: symbol.st_size(LE) }
        })
    };
    let mut symbols: Vec<_> =
        table.iter().filter(is_place).take(10 * MOST_SYMBOLS).filter_map(entry).take(MOST_SYMBOLS).collect();
    symbols.sort_by_key(|symbol| (symbol.address, symbol.size));
    symbols
}

pub(super) fn find(symbols: &[SymbolEntry], address: u32) -> Option<Symbol<'_>> {
    let nearest = symbols[..symbols.partition_point(|symbol| symbol.address <= address)].last()?;
    let offset = address - nearest.address;
    let follows_label = nearest.size == 0 && region_of(nearest.address) == region_of(address);
    (offset < nearest.size || follows_label).then_some(Symbol { name: &nearest.name, offset })
}
