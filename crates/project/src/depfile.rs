//! The lists of dependencies that compilers write, in Make's syntax.

use std::path::{Path, PathBuf};

use crate::disk;

/// The files that the list at `path` names, from `folder`. A compiler that failed early leaves no list.
pub fn read(path: &Path, folder: &Path) -> Vec<PathBuf> {
    let text = slope7_files::read_text(path, disk::MAX_FILE_BYTES).unwrap_or_default();
    parse(&text).into_iter().map(|file| folder.join(file)).collect()
}

/// The prerequisites of the first rule.
fn parse(text: &str) -> Vec<String> {
    let text = text.replace("\\\r\n", " ").replace("\\\n", " ");
    // A Windows path has a colon too, but no space after it.
    let list = text.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, list)| list);
    // No path has a NUL in it.
    let list = list.replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    list.split([' ', '\t']).filter(|file| !file.is_empty()).map(|file| file.replace('\0', " ")).collect()
}

#[test]
fn escapes_and_windows_paths_are_read() {
    let text = "C:\\t\\0.o: src/a.c \\\r\n my\\ game/\\#1$$.h C:\\sdk\\slope7.h\n\nother.h:\n";
    assert_eq!(parse(text), ["src/a.c", "my game/#1$.h", r"C:\sdk\slope7.h"]);
}
