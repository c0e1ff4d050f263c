//! The built-in ROMs, with the sources that their debug information names.

/// What a built-in ROM is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Runs without end, to be looked at and copied.
    Demo,
    /// Checks the machine, and exits with 0 if all is well.
    Test,
}

/// A ROM that ships inside the program.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    /// What the command line calls it.
    pub name: &'static str,
    /// What it shows, in one line.
    pub summary: &'static str,
    /// What the pad does, in one line.
    pub controls: &'static str,
    /// What it is for.
    pub kind: Kind,
    /// The ELF file.
    pub elf: &'static [u8],
}

/// Every built-in ROM. The viewer opens on the first.
pub const ALL: &[BuiltIn] = &[];

const SOURCES: &[(&str, &str)] = &[];

/// The built-in ROM called `name`.
pub fn find(name: &str) -> Option<&'static BuiltIn> {
    ALL.iter().find(|rom| rom.name == name)
}

/// The text of a source file, by the path that a built-in ROM's debug information gives it.
pub fn source(path: &str) -> Option<&'static str> {
    SOURCES.iter().find(|(name, _)| path.ends_with(name)).map(|(_, text)| *text)
}
