//! What a source file needs, as far as its text tells: the files that it includes, and its art.

use std::path::{Path, PathBuf};

use slope7_assets::{MAP_EXTENSIONS, PICTURE_EXTENSIONS, SHARED_EXTENSIONS, identifier};

use crate::art::Art;
use crate::{Inputs, c, disk, rust};

/// Whether `file` is named like source code, or like something that source code includes.
pub fn is_source_text(file: &Path) -> bool {
    c::is_source(file) || disk::has_extension(file, &["rs", "h", "hh", "hpp", "hxx", "inl", "inc", "ld"])
}

/// The text of `sources`, and of the sources that they name, and so on. Every file named, beside the
/// source or in one of `folders`, goes into `inputs`.
pub fn follow(sources: &[PathBuf], folders: &[PathBuf], inputs: &mut Inputs) -> String {
    let (mut waiting, mut seen, mut all) = (sources.to_vec(), Inputs::new(), String::new());
    while let Some(file) = waiting.pop() {
        let is_new = file.canonicalize().is_ok_and(|real| seen.insert(real));
        if is_new && is_source_text(&file) {
            let bytes = disk::read(&file).unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            // The modules of `enemy.rs` are in `enemy/`.
            let near = [file.with_file_name(""), file.with_extension("")];
            let names = text.lines().flat_map(named_by);
            let named =
                names.flat_map(|name| near.iter().chain(folders).map(move |folder| folder.join(&name)));
            waiting.extend(named.filter(|file| file.is_file()));
            all += &text;
        }
        inputs.insert(file);
    }
    all
}

fn named_by(line: &str) -> Vec<String> {
    let module = line.split_once("mod ").and_then(|(_, rest)| rest.trim_end().strip_suffix(';'));
    let includes = ["include", "incbin", "path"].iter().any(|word| line.contains(word));
    match (module, line.split('"').nth(1)) {
        // Inside a C string, as in `asm(".incbin \"data.bin\"")`, the name comes later.
        (_, Some(_)) if includes => {
            line.split('"').skip(1).map(|part| part.trim_end_matches('\\').into()).collect()
        }
        (Some(name), _) => vec![format!("{name}.rs"), format!("{name}/mod.rs")],
        _ => Vec::new(),
    }
}

/// The pictures and maps beside a lone `source`, or in `art` beside it, that its `text` asks for.
pub fn art_of(source: &Path, text: &str) -> Vec<Art> {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_wanted = |name: &str| match text.contains(rust::ART_VARIABLE) {
        true => text.split(|letter| !is_word(letter)).any(|word| word == name),
        false => [".h", ".inc"]
            .map(|end| name.to_owned() + end)
            .iter()
            .any(|file| text.contains(&format!("\"{file}\"")) && !source.with_file_name(file).exists()),
    };
    let mut art: Vec<Art> = Vec::new();
    // A map comes before a picture of its name, which is likely its tileset, and a PNG before the other formats.
    for extensions in [MAP_EXTENSIONS, SHARED_EXTENSIONS, &["png"], PICTURE_EXTENSIONS] {
        let folders = [source.with_file_name(""), source.with_file_name("art")];
        for file in folders.iter().flat_map(|folder| disk::files_under(folder, 1, extensions)) {
            let name = identifier(&file.file_stem().unwrap_or_default().to_string_lossy());
            if is_wanted(&name)
                && art.iter().all(|known| known.name != name)
                && (extensions != SHARED_EXTENSIONS || is_map(&file))
            {
                art.push(Art { name, file, options: Default::default() });
            }
        }
    }
    art
}

/// Whether a JSON or XML file is a Tiled map, and not, say, the description of a sprite sheet.
fn is_map(file: &Path) -> bool {
    let text = slope7_files::read_text(file, slope7_assets::limits::MAP_FILE_BYTES).unwrap_or_default();
    text.contains("\"tilesets\"") || text.contains("<map")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn includes_are_followed_and_only_named_art_is_taken() {
        let folder = tempfile::tempdir().unwrap();
        let files = [
            ("main.c", "#include \"sub/a.h\"\n#include \"own.h\""),
            ("sub/a.h", "#include \"../main.c\"\n#include \"my_floor.h\""),
            ("own.h", ""),
            ("own.png", ""),
            ("other.png", ""),
            ("art/My Floor.PNG", ""),
        ];
        files.iter().for_each(|(file, text)| {
            slope7_files::update(&folder.path().join(file), slope7_files::Kind::New, text.as_bytes()).unwrap()
        });
        let (main, mut inputs) = (folder.path().join("main.c"), Inputs::new());
        let art = art_of(&main, &follow(std::slice::from_ref(&main), &[], &mut inputs));
        assert_eq!(art.iter().map(|art| &art.name).collect::<Vec<_>>(), ["my_floor"]);
        assert!(
            inputs.contains(&folder.path().join("sub/a.h")) && inputs.contains(&folder.path().join("own.h"))
        );
    }
}
