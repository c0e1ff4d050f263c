//! The project file, `slope7.toml`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use slope7_assets::{Options, identifier};

use crate::BuildError;
use crate::art::Art;

pub const FILE: &str = "slope7.toml";
const VERSION: i64 = 1;
const MAX_BYTES: u64 = 1 << 20;

/// What a program is built with, beside its source.
pub struct Manifest {
    pub art: Vec<Art>,
    pub cflags: Vec<String>,
    /// Always builds as `--debug` does.
    pub debug: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Contents {
    #[serde(rename = "version")]
    _version: i64,
    #[serde(default)]
    debug: bool,
    #[serde(default)]
    cflags: Vec<String>,
    #[serde(default)]
    art: BTreeMap<String, toml::Value>,
}

impl Manifest {
    /// Reads the project file in `folder`.
    pub fn read(folder: &Path) -> Result<Self, BuildError> {
        let path = folder.join(FILE);
        Self::parse(&slope7_files::read_text(&path, MAX_BYTES)?, &path)
    }

    fn parse(text: &str, path: &Path) -> Result<Self, BuildError> {
        let invalid = |problem: String| BuildError::invalid(path, problem);
        // The version comes first, because a later one may have keys that this does not know.
        match parse_toml::<toml::Table>(text, path)?.get("version").and_then(toml::Value::as_integer) {
            Some(VERSION) => {}
            Some(later) if later > VERSION => {
                return Err(invalid(format!("version {later} needs a newer slope7; update it")));
            }
            _ => return Err(invalid(format!("it must start with `version = {VERSION}`, with no quotes"))),
        }
        let Contents { debug, cflags, art, .. } = parse_toml(text, path)?;
        let entry = |(name, value): (String, _)| {
            let (file, options) =
                art_entry(&name, value).map_err(|problem| invalid(format!("art `{name}`: {problem}")))?;
            let in_project =
                |file: &Path| path.with_file_name("").join(file.to_string_lossy().replace('\\', "/"));
            let palette = options.palette.iter().map(|file| in_project(file)).collect();
            Ok(Art { name, file: in_project(&file), options: Options { palette, ..options } })
        };
        Ok(Self { art: art.into_iter().map(entry).collect::<Result<_, BuildError>>()?, cflags, debug })
    }
}

/// Reads any TOML file.
pub fn read_toml(path: &Path) -> Result<toml::Table, BuildError> {
    parse_toml(&slope7_files::read_text(path, MAX_BYTES)?, path)
}

fn parse_toml<T: serde::de::DeserializeOwned>(text: &str, path: &Path) -> Result<T, BuildError> {
    let hint = text.contains('\\').then_some("write paths with / instead of \\");
    toml::from_str(text).map_err(|cause| BuildError::Toml { path: path.into(), cause: cause.into(), hint })
}

/// Either a path, or a table of `file` and the options.
fn art_entry(name: &str, value: toml::Value) -> Result<(PathBuf, Options), String> {
    if identifier(name) != name {
        return Err(format!("the name must suit every language; use `{}`", identifier(name)));
    }
    let (file, options) = match value {
        toml::Value::Array(_) | toml::Value::Boolean(_) if matches!(name, "cflags" | "debug") => {
            return Err("move this line above `[art]`".into());
        }
        toml::Value::Table(mut table) => (table.remove("file"), table),
        file => (Some(file), toml::Table::new()),
    };
    let Some(toml::Value::String(file)) = file else {
        return Err(format!("give its path, as in `file = \"art/{name}.png\"`"));
    };
    if file.contains(char::is_control) {
        return Err(format!("{file:?} has an escape in it; write paths with / instead of \\"));
    }
    let options =
        options.try_into().map_err(|cause: toml::de::Error| cause.to_string().replace('\n', " "))?;
    Ok((file.into(), options))
}

#[cfg(test)]
mod tests {
    use slope7_assets::Form;

    use super::*;

    const SAMPLE: &str = include_str!("../tests/version-1.toml");

    #[test]
    fn version_1_opens_however_it_was_saved() {
        let windows = format!("\u{FEFF}{}", SAMPLE.replace('\n', " \r\n"));
        let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [SAMPLE.into(), SAMPLE.trim_end().into(), windows.into_bytes(), utf16] {
            let folder = tempfile::tempdir().unwrap();
            std::fs::write::<_, Vec<u8>>(folder.path().join(FILE), bytes).unwrap();
            let Manifest { art, cflags, .. } = Manifest::read(folder.path()).unwrap();
            let files: Vec<_> = art.iter().map(|art| art.file.strip_prefix(&folder).unwrap()).collect();
            assert_eq!(files, ["art/floor.png", "art/héros 1.png", "maps/track.tmx"].map(Path::new));
            assert_eq!((art[1].options.form, art[1].options.bpp.unwrap().0.bits()), (Some(Form::Sprites), 4));
            assert_eq!((&art[2].options.layers[0][..], &cflags[0][..]), ("Road", "-DLEVEL=2"));
        }
    }

    #[test]
    fn a_shared_palette_is_found_from_the_project_folder() {
        let text = "version = 1\nart.a = { file = 'a.gif', frame = 24, margin = 1, palette = 'art/all.png', tags = ['run=0-3'] }";
        let options = Manifest::parse(text, &Path::new("game").join(FILE)).unwrap().art.remove(0).options;
        assert_eq!((options.palette, options.margin), (vec![PathBuf::from("game/art/all.png")], 1));
        assert_eq!((options.frame.unwrap().height, options.tags[0].last), (24, 3));
    }

    #[test]
    fn mistakes_are_named() {
        for (text, words) in [
            ("", "version = 1"),
            ("version = 2\nfuture = 1", "newer slope7"),
            ("version = 1\nassets = 1", "unknown field `assets`"),
            ("version = 1\nart.a = \"art\\pic.png\"", "with / instead"),
            ("version = 1\nart.a = \"art\\floor.png\"", "with / instead"),
            ("version = 1\nart.My-Floor = \"a.png\"", "use `my_floor`"),
            ("version = 1\nart.a = { file = \"a.png\", bpp = 3 }", "1, 2, 4 or 8"),
            ("version = 1\nart.a = { file = \"a.png\", depth = 4 }", "unknown field `depth`"),
            ("version = 1\nart.a = { bpp = 4 }", "give its path"),
            ("version = 1\n[art]\ncflags = [\"-DX\"]", "above `[art]`"),
            ("version = 1\n[art]\ndebug = true", "above `[art]`"),
            ("version = 1\nart.stdint = \"a.png\"", "use `art_stdint`"),
        ] {
            let problem = Manifest::parse(text, Path::new(FILE)).err().unwrap().to_string();
            assert!(problem.contains(words), "{problem}");
        }
    }
}
