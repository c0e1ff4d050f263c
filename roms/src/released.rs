//! The built-in ROMs of earlier releases, byte for byte, so that what users saved with them still opens.
//!
//! `released/VERSION.zst` holds a release's ELF files one after the other, packed with zstd. Each line of
//! `released/VERSION.txt` gives one's SHA-256, size and name.

/// Each release's version, index and ELF files, which `build.rs` has unpacked.
static RELEASES: [(&str, &str, &[u8]); 1] =
    [("0.1.0", include_str!("../released/0.1.0.txt"), include_bytes!(concat!(env!("OUT_DIR"), "/0.1.0")))];

/// A built-in ROM as an earlier release had it.
#[derive(Clone, Copy)]
pub struct ReleasedRom {
    /// The release's version.
    pub release: &'static str,
    /// What the command line called it.
    pub name: &'static str,
    /// The SHA-256 of its ELF file, in lower-case hexadecimal.
    pub sha256: &'static str,
    /// The ELF file.
    pub elf: &'static [u8],
}

/// Every built-in ROM of every earlier release.
pub fn all() -> impl Iterator<Item = ReleasedRom> {
    RELEASES.into_iter().flat_map(|(release, index, files)| {
        index.lines().scan(0, move |end, line| {
            let mut words = line.split(' ');
            let (sha256, size, name) = (words.next()?, words.next()?.parse::<usize>().ok()?, words.next()?);
            let offset = std::mem::replace(end, *end + size);
            Some(ReleasedRom { release, name, sha256, elf: &files[offset..*end] })
        })
    })
}
