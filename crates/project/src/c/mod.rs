//! Building C, C++ and assembly: each file is compiled on its own, on all cores, and then they are linked.

mod compiler;
mod source;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use slope7_files::Scratch;

pub use compiler::use_bundled_zig;

use crate::art::ArtFolder;
use crate::{BuildError, Built, Inputs, depfile, disk, mentions, sdk, tool};
use compiler::{Compiler, Family, Library, START_FIX};
pub use source::is_source;
use source::{Language, Source};

const FLAGS: &str = "-g -Wall -Wno-main -ffunction-sections -fdata-sections -ftls-model=local-exec";
/// There is nothing to unwind with, and there are no threads.
const CPP_FLAGS: &str = "-std=gnu++20 -fno-exceptions -fno-rtti -fno-threadsafe-statics";

/// What to build.
pub struct Job<'a> {
    /// Where the compiler runs.
    pub folder: &'a Path,
    pub sources: &'a [PathBuf],
    /// The project's copy of the SDK. Without one, this release's is used.
    pub sdk: Option<&'a Path>,
    pub art: &'a ArtFolder,
    pub cflags: &'a [String],
    /// Leaves the code unoptimised, so that every variable can be seen.
    pub debug: bool,
}

/// A job, and what has been found out for it.
struct Build<'a> {
    job: &'a Job<'a>,
    compiler: Compiler,
    /// `None` with a copy of the SDK that has no C library.
    library: Option<Library>,
    sdk: PathBuf,
    scratch: Scratch,
    sources: Vec<Source>,
    /// The project's flags, without the source files among them.
    cflags: Vec<&'a str>,
    /// Where `#include`, `.include` and `.incbin` look, after the art.
    include_folders: Vec<PathBuf>,
}

impl Job<'_> {
    /// Adds to `inputs` the files that the compiler read, also if it fails.
    pub fn build(&self, inputs: &mut Inputs) -> Result<Built, BuildError> {
        let build = Build::prepare(self)?;
        let compiled = build.compile_all();
        let art_is_current = self.art.add_sources(build.files_read(), inputs);
        let mut notes = [self.art.notes.clone(), compiled?].concat();
        art_is_current?;
        let elf = build.scratch.path().join("rom.elf");
        notes.extend(build.link(&elf)?.notes);
        Ok(Built { elf: disk::read(&elf)?, notes, ..Built::default() })
    }
}

impl<'a> Build<'a> {
    fn prepare(job: &'a Job) -> Result<Self, BuildError> {
        let (compiler, scratch) = (Compiler::find()?, Scratch::new()?);
        let sdk = match job.sdk {
            Some(sdk) => sdk.into(),
            None => sdk::unpack_c(scratch.path()).map(|()| scratch.path().to_owned())?,
        };
        let library = sdk.join("libc").is_dir().then(|| compiler.library());

        let (mut files, mut cflags) = (job.sources.to_vec(), Vec::<&str>::new());
        for flag in job.cflags {
            let is_option =
                flag.starts_with('-') || matches!(cflags.last(), Some(&("-include" | "-imacros")));
            if !is_option && is_source(flag.as_ref()) {
                files.push(job.folder.join(flag))
            } else {
                cflags.push(flag)
            }
        }
        let mut include_folders = vec![sdk.clone()];
        for folder in files.iter().map(|file| source::relative(file, job.folder).with_file_name("")) {
            if !include_folders.contains(&folder) {
                include_folders.push(folder);
            }
        }
        if matches!(library, Some(Library::Picolibc | Library::Newlib)) {
            files.push(sdk.join("libc/system.c"));
        }
        let source = |(number, file): (usize, &PathBuf)| {
            Source::prepare(file, job.folder, &scratch.path().join(format!("{number}.o")))
        };
        let sources = files.iter().enumerate().map(source).collect::<Result<_, _>>()?;
        Ok(Self { job, compiler, library, sdk, scratch, sources, cflags, include_folders })
    }

    /// The compiler, with what both compiling and linking need.
    fn command(&self) -> Command {
        let mut command = self.compiler.command();
        // Zig's cache misses changes to files that assembly includes.
        command.current_dir(self.job.folder).env("ZIG_LOCAL_CACHE_DIR", self.scratch.path());
        // gcc's temporary files go too if the build is interrupted.
        command.env("TMPDIR", self.scratch.path());
        command.arg(if self.job.debug { "-O0" } else { "-O2" }).args(FLAGS.split(' '));
        // gcc refuses to read a specs file twice.
        let has_own_specs = self.cflags.iter().any(|flag| flag.contains("picolibc.specs"));
        if self.library == Some(Library::Picolibc) && !has_own_specs {
            command.arg("--specs=picolibc.specs");
        }
        command
    }

    fn compile_command(&self, source: &Source) -> Command {
        let mut command = self.command();
        let is_gcc = self.compiler.family == Family::Gcc;
        match self.library {
            None => _ = command.arg("-ffreestanding"),
            Some(library) => {
                // Only in a hosted program may `main` leave out its `return`.
                if !matches!(source.language, Language::Cpp) || !is_gcc {
                    command.arg("-fhosted");
                }
                let own_headers = [("libc/include", true), ("libc/gcc", is_gcc)];
                for (folder, _) in own_headers.iter().filter(|(_, wanted)| *wanted && library == Library::Sdk)
                {
                    command.arg("-idirafter").arg(self.sdk.join(folder));
                }
                command.arg("-idirafter").arg(self.sdk.join("libc/c++"));
            }
        }
        // A program's own functions may share the library's names, so none is taken for a built-in one.
        command.arg("-fno-builtin");
        // The same sources then give the same file, which recordings name by its hash.
        let mut scratch_alias = std::ffi::OsString::from("-fdebug-prefix-map=");
        scratch_alias.extend([self.scratch.path().as_os_str(), "=/slope7/crates/sdk/c".as_ref()]);
        command.arg(scratch_alias);
        if !is_gcc {
            command.args(["-nostdlibinc", "-Wno-main-return-type"]);
        }
        if source.language == Language::Cpp {
            command.args(CPP_FLAGS.split(' '));
        }
        let is_library = source.file.starts_with(self.sdk.join("libc"));
        if !is_library {
            // Art called `time` must not hide <time.h>. An assembler knows only `-I`.
            let art = &self.job.art.path;
            match source.language {
                Language::C | Language::Cpp => command.arg("-iquote").arg(art).arg("-idirafter").arg(art),
                Language::Assembly | Language::PreprocessedAssembly => command.arg("-I").arg(art),
            };
            self.include_folders.iter().for_each(|folder| _ = command.arg("-I").arg(folder));
            command.args(self.cflags.iter().filter(|flag| source.language.takes(flag)));
        } else {
            // It is not the program's own code, so it has no lines to show.
            command
                .args(["-Os", "-g0"])
                .args(self.cflags.iter().filter(|flag| flag.contains("picolibc.specs")));
        }
        if source.language != Language::Assembly {
            command.args(["-MD", "-MF"]).arg(source.object.with_extension("d"));
        }
        command
            .args(["-c", "-x", source.language.name()])
            .arg(&source.argument)
            .arg("-o")
            .arg(&source.object);
        command
    }

    /// Gives the warnings, or else the errors of every file.
    fn compile_all(&self) -> Result<Vec<String>, BuildError> {
        let waiting = Mutex::new(self.sources.iter().enumerate());
        let compile_some = || {
            let next = std::iter::from_fn(|| waiting.lock().ok()?.next());
            next.map(|(number, source)| (number, tool::run(&mut self.compile_command(source), START_FIX)))
                .collect()
        };
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let mut results: Vec<_> = std::thread::scope(|scope| {
            let threads: Vec<_> =
                (0..cores.min(self.sources.len())).map(|_| scope.spawn(compile_some)).collect();
            threads
                .into_iter()
                .flat_map(|thread| -> Vec<_> { thread.join().expect("it only runs programs") })
                .collect()
        });
        results.sort_by_key(|(number, _)| *number);

        let (mut notes, mut errors, mut first_hint) = (Vec::new(), Vec::new(), None);
        for (_, result) in results {
            match result {
                Ok(printed) => notes.extend(printed.notes),
                Err(BuildError::Failed { messages, hint }) => {
                    errors.push(messages);
                    first_hint = first_hint.or(hint);
                }
                Err(other) => return Err(other),
            }
        }
        if errors.is_empty() {
            Ok(notes)
        } else {
            Err(BuildError::Failed { messages: errors.join("\n"), hint: first_hint })
        }
    }

    fn files_read(&self) -> Inputs {
        let folder = self.job.folder;
        let mut read: Inputs = self.sources.iter().map(|source| source.file.clone()).collect();
        for source in &self.sources {
            read.extend(depfile::read(&source.object.with_extension("d"), folder));
        }
        // Objects, libraries and linker scripts, as in `lib/music.a`, `-Town.ld` and `-Wl,-T,own.ld`.
        let words = || self.cflags.iter().flat_map(|flag| flag.split([',', '=']));
        let after = |option: &'static str| {
            let separate =
                words().zip(words().skip(1)).filter(move |(word, _)| *word == option).map(|(_, value)| value);
            separate
                .chain(words().filter_map(move |word| word.strip_prefix(option)))
                .filter(|value| !value.is_empty())
        };
        let libraries =
            after("-L").flat_map(|place| after("-l").map(move |name| format!("{place}/lib{name}.a")));
        let named = words().chain(after("-T")).map(String::from).chain(libraries);
        read.extend(named.map(|name| folder.join(name)).filter(|file| file.is_file()));
        read.extend(["slope7.o", "slope7.ld", "libc/libc.o"].map(|name| self.sdk.join(name)));

        // No compiler lists what `.include` and `.incbin` read, nor anything after a missing header.
        let places =
            self.include_folders.iter().cloned().chain(after("-I").map(PathBuf::from)).chain([".".into()]);
        let places: Vec<_> = places.map(|place| folder.join(place)).collect();
        mentions::follow(self.job.sources, &places, &mut read);
        read.retain(|file| !file.starts_with(self.scratch.path()));
        read
    }

    fn link(&self, elf: &Path) -> Result<tool::Printed, BuildError> {
        match tool::run(&mut self.link_command(elf), START_FIX) {
            // Zig has no way to keep just the sections that `__start_NAME` refers to.
            Err(BuildError::Failed { messages, .. }) if messages.contains("-z nostart-stop-gc") => {
                tool::run(self.link_command(elf).arg("-Wl,--no-gc-sections"), START_FIX)
            }
            result => result,
        }
    }

    fn link_command(&self, elf: &Path) -> Command {
        let mut command = self.command();
        command.args(["-Wl,--gc-sections", "-T"]).arg(self.sdk.join("slope7.ld")).arg("-o").arg(elf);
        command.args(self.sources.iter().map(|source| &source.object)).arg(self.sdk.join("slope7.o"));
        // The SDK's library has the mathematical functions in it.
        let is_wanted = |flag: &&&str| match **flag {
            "-lm" | "-lc" => self.library != Some(Library::Sdk),
            flag => !flag.starts_with("-std="),
        };
        command.args(self.cflags.iter().filter(is_wanted));
        match self.library {
            None => {}
            Some(Library::Sdk) => _ = command.arg(self.sdk.join("libc/libc.o")),
            Some(Library::Picolibc | Library::Newlib) => {
                let has_cpp = self.sources.iter().any(|source| source.language == Language::Cpp);
                command.args((has_cpp && self.compiler.has_file("libstdc++.a")).then_some("-lstdc++"));
                command.args(["-Wl,--start-group", "-lm", "-lc", "-lgcc", "-Wl,--end-group"]);
            }
        }
        match self.compiler.family {
            Family::Gcc => _ = command.arg("-lgcc"),
            // As GNU ld does, keep a section that is reached only through `__start_NAME`.
            Family::Clang => _ = command.arg("-Wl,-z,nostart-stop-gc"),
            Family::Zig => {}
        }
        command
    }
}
