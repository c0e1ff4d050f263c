//! Taking out of a ROM what its author would not want to publish.

use std::collections::BTreeSet;
use std::path::Path;

use memchr::memmem;
use slope7_debug::Program;
use slope7_machine::Rom;
use slope7_machine::rom::write_elf;

/// An ELF file with only what `rom` puts in memory.
///
/// Rust's panics and C's `assert` keep their file's path there. Its folders are overwritten with dots,
/// which moves no byte and changes no cycle.
pub fn stripped(rom: &Rom, home: Option<&Path>) -> Vec<u8> {
    let folders = private_folders(rom, home);
    let mut segments: Vec<(u32, Vec<u8>)> = rom
        .segments()
        .filter(|(_, bytes)| !bytes.is_empty())
        .map(|(address, bytes)| (address, bytes.into()))
        .collect();
    for (_, bytes) in &mut segments {
        // A folder sorts before those inside it, which must be found first.
        for folder in folders.iter().rev() {
            for start in memmem::find_iter(bytes, folder).collect::<Vec<_>>() {
                bytes[start..start + folder.len() - 1].fill(b'.');
            }
        }
    }
    write_elf(
        rom.entry(),
        &segments.iter().map(|(address, bytes)| (*address, &bytes[..])).collect::<Vec<_>>(),
    )
}

/// The home folder and those above the ROM's sources, each with either kind of slash and one at its end.
fn private_folders(rom: &Rom, home: Option<&Path>) -> BTreeSet<String> {
    let files = Program::new(rom).files();
    let absolute = files.iter().filter(|file| file.starts_with('/') || file.get(1..3) == Some(":/"));
    // One like `/tmp/` tells nothing, and is short enough to be in a picture by chance.
    let above =
        absolute.flat_map(|file| file.match_indices('/').skip(2).map(|(slash, _)| file[..=slash].into()));
    let home = home.filter(|home| home.parent().is_some()).map(|home| format!("{}/", home.display()));
    above
        .chain(home)
        .flat_map(|folder: String| [folder.replace('/', "\\"), folder.replace('\\', "/")])
        .collect()
}
