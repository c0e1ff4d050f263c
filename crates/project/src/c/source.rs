//! One file for a C compiler, and its language.

use std::path::{Path, PathBuf};

use slope7_files::Kind;

use crate::{BuildError, disk};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Assembly,
    PreprocessedAssembly,
}

pub struct Source {
    pub file: PathBuf,
    /// What the compiler is given: the path from its folder, or a copy.
    pub argument: PathBuf,
    pub language: Language,
    pub object: PathBuf,
}

/// Whether `path` is named like C, C++ or assembly.
pub fn is_source(path: &Path) -> bool {
    Language::by_extension(path).is_some()
}

/// `file` from `folder`, in a form that cannot be taken for an option.
pub fn relative(file: &Path, folder: &Path) -> PathBuf {
    Path::new(".").join(file.strip_prefix(folder).unwrap_or(file))
}

impl Language {
    /// Unlike a compiler, this takes `MAIN.C` for C.
    fn by_extension(path: &Path) -> Option<Self> {
        Some(match disk::extension(path).as_str() {
            "c" => Self::C,
            "cpp" | "cc" | "cxx" | "c++" => Self::Cpp,
            "s" if path.extension()? == "s" => Self::Assembly,
            "s" => Self::PreprocessedAssembly,
            _ => return None,
        })
    }

    /// What follows `-x`.
    pub fn name(self) -> &'static str {
        match self {
            Self::C => "c",
            Self::Cpp => "c++",
            Self::Assembly => "assembler",
            Self::PreprocessedAssembly => "assembler-with-cpp",
        }
    }

    /// Whether one of a project's flags applies to compiling this language.
    pub fn takes(self, flag: &str) -> bool {
        match flag.strip_prefix("-std=") {
            Some(standard) => self == if standard.contains("++") { Self::Cpp } else { Self::C },
            None if flag.starts_with("-l") => false,
            None => flag.starts_with('-') || !disk::has_extension(flag.as_ref(), &["o", "a"]),
        }
    }
}

impl Source {
    /// `file` is to be compiled in `folder`, into `object`.
    pub fn prepare(file: &Path, folder: &Path, object: &Path) -> Result<Self, BuildError> {
        let mut language = Language::by_extension(file).unwrap_or(Language::C);
        let mut argument = relative(file, folder);
        if language == Language::Assembly {
            let bytes = disk::read(file)?;
            // Assemblers stumble over a byte order mark.
            let text = bytes.strip_prefix("\u{FEFF}".as_bytes());
            if let Some(text) = text {
                argument = object.with_extension("").join(file.file_name().unwrap_or_default());
                slope7_files::update(&argument, Kind::New, text)?;
            }
            // They would take `#include` for a comment.
            let is_directive =
                |line: &str| ["#include", "#define"].iter().any(|word| line.trim_start().starts_with(word));
            if String::from_utf8_lossy(text.unwrap_or(&bytes)).lines().any(is_directive) {
                language = Language::PreprocessedAssembly;
            }
        }
        Ok(Self { file: file.into(), argument, language, object: object.into() })
    }
}
