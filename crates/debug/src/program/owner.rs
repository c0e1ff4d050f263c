//! Whose code a source file is, told by its path.

/// Whose code a source file is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CodeOwner {
    Program,
    /// The SDK's lines can be shown, but its callers are the ones to blame.
    Sdk,
    /// It comes with a compiler or from a registry, so its lines help nobody here.
    Library,
}

/// Folders inside the libraries of rustc, gcc and zig. Each takes several names, since a user may
/// call a folder `registry`, `rustc` or `sdk` too.
const LIBRARY_FOLDERS: [&str; 12] = [
    "/library/core/src/",
    "/library/alloc/src/",
    "/library/compiler-builtins/",
    "/rust/deps/",
    "/newlib/libc/",
    "/newlib/libm/",
    "/../libgcc/",
    "/src/libgcc/",
    "/../picocrt/",
    "/lib/compiler_rt/",
    "/lib/libcxx/include/",
    "/include/c++/",
];
const SDK_FOLDERS: [&str; 5] =
    ["/slope7/crates/sdk/", "/slope7/crates/regs/", "/slope7-sdk/src/", "/slope7-regs/src/", "/sdk/libc/"];
const SDK_FILES: [&str; 2] = ["slope7.h", "slope7_regs.h"];

impl CodeOwner {
    /// `path` has forward slashes.
    pub fn of(path: &str) -> Self {
        let is_in =
            |folders: &[&str]| folders.iter().any(|it| path.contains(it) || path.starts_with(&it[1..]));
        if is_in(&SDK_FOLDERS) || path.rsplit('/').next().is_some_and(|name| SDK_FILES.contains(&name)) {
            Self::Sdk
        } else if is_in(&LIBRARY_FOLDERS) || is_from_registry(path) {
            Self::Library
        } else {
            Self::Program
        }
    }
}

/// Cargo unpacks a crate as `registry/src/INDEX/NAME-1.2.3`, and builds may shorten that to `/registry/NAME-1.2.3`.
fn is_from_registry(path: &str) -> bool {
    let has_version = |folder: &str| {
        let is_version =
            |text: &str| text.splitn(3, '.').filter(|it| it.starts_with(char::is_numeric)).count() == 3;
        folder.split('-').skip(1).any(is_version)
    };
    let unpacked = path.split_once("/registry/src/").and_then(|(_, inside)| inside.split('/').nth(1));
    let shortened = path.strip_prefix("/registry/").and_then(|inside| inside.split('/').next());
    unpacked.or(shortened).is_some_and(has_version)
}

#[test]
fn a_users_folders_may_have_any_name() {
    for folder in [
        "registry",
        "registry/src/game-1",
        "rustc",
        "rustlib",
        "crates/sdk",
        "compiler-builtins",
        "my-slope7.h",
    ] {
        assert_eq!(CodeOwner::of(&format!("/{folder}/game/src/main.c")), CodeOwner::Program, "{folder}");
    }
    for path in [
        "/home/me/.cargo/registry/src/index-19/glam-0.30.1/src/vec.rs",
        "/registry/bitflags-2.9.0/src/lib.rs",
        "/rustc/5980761/library/core/src/num/mod.rs",
        "/build/rv32im/../../../newlib/libc/string/memcpy.c",
    ] {
        assert_eq!(CodeOwner::of(path), CodeOwner::Library, "{path}");
    }
    for path in ["/slope7/crates/sdk/src/irq.rs", "/game/sdk/slope7-sdk/src/irq.rs", "/game/sdk/slope7.h"] {
        assert_eq!(CodeOwner::of(path), CodeOwner::Sdk, "{path}");
    }
}
