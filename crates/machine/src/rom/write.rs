//! Making a ROM with no linker.

use object::{LittleEndian as LE, U16, U32, bytes_of, elf};

/// An ELF file that starts at `entry` and places each run of bytes at its address.
pub fn write_elf(entry: u32, segments: &[(u32, &[u8])]) -> Vec<u8> {
    let (half, word) = (|value: usize| U16::new(LE, value as u16), |value: usize| U32::new(LE, value as u32));
    let (header_size, entry_size) =
        (size_of::<elf::FileHeader32<LE>>(), size_of::<elf::ProgramHeader32<LE>>());
    let mut file = bytes_of(&elf::FileHeader32 {
        e_ident: elf::Ident {
            magic: elf::ELFMAG,
            class: elf::ELFCLASS32,
            data: elf::ELFDATA2LSB,
            version: elf::EV_CURRENT,
            os_abi: elf::ELFOSABI_NONE,
            abi_version: 0,
            padding: [0; 7],
        },
        e_type: U16::new(LE, elf::ET_EXEC),
        e_machine: U16::new(LE, elf::EM_RISCV),
        e_version: word(1),
        e_entry: U32::new(LE, entry),
        e_phoff: word(header_size),
        e_shoff: word(0),
        e_flags: Default::default(),
        e_ehsize: half(header_size),
        e_phentsize: half(entry_size),
        e_phnum: half(segments.len()),
        e_shentsize: half(0),
        e_shnum: half(0),
        e_shstrndx: Default::default(),
    })
    .to_vec();
    let mut offset = header_size + segments.len() * entry_size;
    for &(address, bytes) in segments {
        file.extend(bytes_of(&elf::ProgramHeader32 {
            p_type: U32::new(LE, elf::PT_LOAD),
            p_offset: word(offset),
            p_vaddr: U32::new(LE, address),
            p_paddr: U32::new(LE, address),
            p_filesz: word(bytes.len()),
            p_memsz: word(bytes.len()),
            p_flags: U32::new(LE, elf::PF_R | elf::PF_X),
            p_align: word(1),
        }));
        offset += bytes.len();
    }
    file.extend(segments.iter().flat_map(|(_, bytes)| *bytes));
    file
}
