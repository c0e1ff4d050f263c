//! Checking that an ELF file is one for this machine.

use object::elf::{self, FileHeader32};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader};
use object::{Endianness, LittleEndian as LE, ReadRef};
use slope7_regs::memory::{PALETTE, RAM, ROM, SPRITES, VIDEO};

use super::{MAX_FILE_BYTES, RomError, Segment};

pub(super) type Header = FileHeader32<LE>;

/// The entry point, and the segments that have file bytes, by address.
pub(super) fn executable(file: &[u8]) -> Result<(u32, Vec<Segment>), RomError> {
    identify(file)?;
    let header = Header::parse(file).map_err(|_| RomError::CutOff("header"))?;
    match header.e_type(LE) {
        elf::ET_EXEC => {}
        elf::ET_REL => return Err(RomError::ObjectFile),
        _ => return Err(RomError::NotExecutable),
    }
    let sections = header.section_headers(LE, file).map_err(|_| RomError::CutOff("section table"))?;
    check_extensions(header, sections, file)?;
    let segments = segments(header, file)?;
    match header.e_entry(LE) {
        _ if segments.is_empty() => Err(RomError::NothingToLoad),
        entry if !entry.is_multiple_of(4) => Err(RomError::MisalignedEntry(entry)),
        entry => Ok((entry, segments)),
    }
}

/// Checks the fields that 32-bit and 64-bit files of either byte order have in the same place.
fn identify(file: &[u8]) -> Result<(), RomError> {
    match file.len() as u64 {
        0 => return Err(RomError::Empty),
        size if size > MAX_FILE_BYTES => return Err(RomError::TooLarge),
        _ if !file.starts_with(&elf::ELFMAG) => return Err(RomError::NotElf),
        _ => {}
    }
    let header: &FileHeader32<Endianness> = file.read_at(0).map_err(|()| RomError::CutOff("header"))?;
    let order = if header.is_big_endian() { Endianness::Big } else { Endianness::Little };
    let other = |name: &str| Err(RomError::Architecture(name.into()));
    match header.e_machine(order) {
        elf::EM_RISCV if header.is_class_64() => Err(RomError::SixtyFourBit),
        elf::EM_RISCV if order == Endianness::Big => Err(RomError::BigEndian),
        elf::EM_RISCV => Ok(()),
        elf::EM_X86_64 => other("x86-64"),
        elf::EM_386 => other("x86"),
        elf::EM_AARCH64 => other("64-bit Arm"),
        elf::EM_ARM => other("Arm"),
        machine => other(&format!("ELF machine {machine:?}")),
    }
}

fn check_extensions(
    header: &Header,
    sections: &[elf::SectionHeader32<LE>],
    file: &[u8],
) -> Result<(), RomError> {
    let attributes = sections.iter().find(|section| section.sh_type(LE) == elf::SHT_RISCV_ATTRIBUTES);
    let attributes = attributes.and_then(|section| section.data(LE, file).ok()).unwrap_or_default();
    // The flags miss floating point under the integer calling convention, but "rv32i2p1_m2p0_f2p2" shows it.
    let architecture =
        attributes.split(|&byte| byte == 0).find_map(|text| str::from_utf8(text).ok()?.split_once("rv32"));
    let extensions = architecture.map_or("", |(_, extensions)| extensions).split('_');
    let has_floats = extensions
        .filter_map(|name| name.split(char::is_numeric).next())
        .any(|name| matches!(name, "f" | "zfinx"));
    let flags = header.e_flags(LE).0;
    if flags & elf::EF_RISCV_RVC.0 != 0 {
        Err(RomError::Compressed)
    } else if flags & elf::EF_RISCV_FLOAT_ABI != 0 || has_floats {
        Err(RomError::FloatingPoint)
    } else {
        Ok(())
    }
}

fn segments(header: &Header, file: &[u8]) -> Result<Vec<Segment>, RomError> {
    let headers = header.program_headers(LE, file).map_err(|_| RomError::CutOff("segment table"))?;
    let (mut segments, headers_size) = (Vec::new(), size_of::<Header>() + size_of_val(headers));
    for segment in
        headers.iter().filter(|segment| segment.p_type(LE) == elf::PT_LOAD && segment.p_filesz(LE) != 0)
    {
        let (address, size, offset) =
            (segment.p_paddr(LE), segment.p_filesz(LE), segment.p_offset(LE) as usize);
        segment.data(LE, file).map_err(|()| RomError::CutOff("code or data"))?;
        let holds = |address: u32| {
            [ROM, RAM, VIDEO, PALETTE, SPRITES].into_iter().find(|region| region.contains(address))
        };
        match (holds(address), address.checked_add(size - 1).and_then(holds)) {
            (Some(first), Some(last)) if first == last => {
                segments.push(Segment { address, bytes: offset..offset + size as usize })
            }
            (None, last) if offset == 0 && (last.is_some() || size as usize <= headers_size) => {
                return Err(RomError::HeadersOutsideMemory(address));
            }
            _ => return Err(RomError::OutsideMemory { address, size }),
        }
    }
    segments.sort_by_key(|segment| segment.address);
    match segments
        .array_windows()
        .find(|[low, high]| ((high.address - low.address) as usize) < low.bytes.len())
    {
        Some([_, high]) => Err(RomError::Overlap(high.address)),
        None => Ok(segments),
    }
}
