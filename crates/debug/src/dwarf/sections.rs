//! The DWARF sections of an ELF file, unpacked and checked for size.

use std::borrow::Cow;

use object::read::elf::ElfFile32;
use object::{Object, ObjectSection};

use super::gimli::{self, EndianSlice, LittleEndian, SectionId};

/// A section that unpacks to more than this is left out.
const LARGEST_SECTION: u64 = 256 << 20;
/// Compilation units past any of these limits are left out. Real programs stay far below them.
const MAX_UNITS: usize = 16_384;
const MAX_ATTRIBUTES: usize = 1 << 25;
const DEEPEST_ENTRY: isize = 256;

pub(crate) type Reader<'a> = EndianSlice<'a, LittleEndian>;

pub(crate) struct Sections<'a> {
    pub elf: ElfFile32<'a, object::LittleEndian>,
}

impl<'a> Sections<'a> {
    pub fn of(elf: &'a [u8]) -> Option<Self> {
        Some(Self { elf: ElfFile32::parse(elf).ok()? })
    }

    /// A section's bytes, unpacked if it was built with `-gz`. A missing or damaged one is empty.
    pub fn bytes(&self, id: SectionId) -> Cow<'a, [u8]> {
        let packed = self.elf.section_by_name(id.name()).and_then(|section| section.compressed_data().ok());
        let packed = packed.filter(|packed| packed.uncompressed_size <= LARGEST_SECTION);
        packed.and_then(|packed| packed.decompress().ok()).unwrap_or_default()
    }

    /// Calls `read` with the debug information, up to the first unit that is damaged or too large.
    pub fn with_dwarf<T>(&self, read: impl FnOnce(gimli::Dwarf<Reader>) -> T) -> T {
        let Ok(sections) = gimli::DwarfSections::load(|id| Ok::<_, std::convert::Infallible>(self.bytes(id)));
        let mut dwarf = sections.borrow(|bytes| Reader::new(bytes, LittleEndian));
        let info = gimli::Section::reader(&dwarf.debug_info).slice();
        dwarf.debug_info = gimli::DebugInfo::new(&info[..sound_length(&dwarf)], LittleEndian);
        dwarf.populate_abbreviations_cache(gimli::AbbreviationsCacheStrategy::Duplicates);
        read(dwarf)
    }
}

/// How much of `.debug_info` can be walked within the limits.
fn sound_length(dwarf: &gimli::Dwarf<Reader>) -> usize {
    let (mut units, mut length, mut attributes_left) = (dwarf.units(), 0, MAX_ATTRIBUTES);
    for _ in 0..MAX_UNITS {
        let Ok(Some(header)) = units.next() else { break };
        if walk(dwarf, &header, &mut attributes_left).is_none() {
            break;
        }
        length += header.length_including_self();
    }
    length
}

fn walk(dwarf: &gimli::Dwarf<Reader>, header: &gimli::UnitHeader<Reader>, left: &mut usize) -> Option<()> {
    let abbreviations = dwarf.abbreviations(header).ok()?;
    let mut entries = header.entries_raw(&abbreviations, None).ok()?;
    while !entries.is_empty() {
        let attributes = entries.read_abbreviation().ok()?.map_or(&[][..], |entry| entry.attributes());
        *left = left.checked_sub(1 + attributes.len()).filter(|_| entries.next_depth() <= DEEPEST_ENTRY)?;
        entries.skip_attributes(attributes).ok()?;
    }
    Some(())
}

/// The path of one of a unit's source files, with forward slashes.
pub(crate) fn file_path(unit: gimli::UnitRef<Reader>, index: u64) -> Option<String> {
    let header = unit.line_program.as_ref()?.header();
    let file = header.file(index)?;
    let named = |value| unit.attr_string(value).ok();
    let parts = [unit.comp_dir, file.directory(header).and_then(named), named(file.path_name())];
    let mut path = String::new();
    for part in parts.into_iter().flatten() {
        let part = part.to_string_lossy().replace('\\', "/");
        let is_absolute = part.starts_with('/') || part.get(1..3) == Some(":/");
        path = if is_absolute || path.is_empty() { part } else { format!("{path}/{part}") };
    }
    Some(path)
}
