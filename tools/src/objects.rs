//! Builds the SDK's object files for C: one section for each function, with frame information and no
//! other debug information.

use crate::guest::{artifacts, guest_cargo};
use crate::shell::{Run, work_folder};
use anyhow::Result;
use std::path::Path;
use std::process::Command;

/// The objects, from the SDK's folder for C.
const OBJECTS: [&str; 2] = ["slope7.o", "libc/libc.o"];
/// Selects the C library for cargo.
pub const LIBC_MANIFEST: &str = "--manifest-path=crates/sdk/libc/Cargo.toml";

/// The compiler's own helpers that a C compiler may call, and that clang has no library for.
const BUILTINS: &str = "memcpy memmove memset memcmp bcmp strlen __divdi3 __udivdi3 __moddi3 __umoddi3 __muldi3
    __mulodi4 __mulosi4 __ashldi3 __ashrdi3 __lshrdi3 __clzsi2 __ctzsi2 __clzdi2 __ctzdi2 __bswapsi2 __bswapdi2
    __extendsfdf2 __truncdfsf2 __extendsftf2 __extenddftf2 __trunctfsf2 __trunctfdf2";
/// The same for floating point, where `#` stands for `sf`, `df` and `tf`.
const FLOAT_BUILTINS: &str =
    "__add#3 __sub#3 __mul#3 __div#3 __eq#2 __ne#2 __lt#2 __le#2 __gt#2 __ge#2 __unord#2 __powi#2
    __fix#si __fixuns#si __fix#di __fixuns#di __floatsi# __floatunsi# __floatdi# __floatundi#";

/// Older linkers refuse the attributes' newer names for the instruction set.
const DISCARDED: &str = ".llvm* .riscv.attributes .comment .eh_frame .debug_abbrev .debug_aranges .debug_info
    .debug_line* .debug_loc* .debug_pub* .debug_r* .debug_str*";

/// Builds all the [`OBJECTS`] into `folder`.
pub fn build(folder: &Path) -> Result<()> {
    let profile = ["lto=true", "codegen-units=1", "opt-level=2", "debug='line-tables-only'", "panic='abort'"];
    let own_code = work_folder("guest")?.join("sdk.o");
    guest_cargo("rustc")?
        .args([
            "--package",
            "slope7-sdk",
            "--no-default-features",
            "--features",
            "c",
            "--crate-type",
            "staticlib",
        ])
        .args(profile.map(|setting| format!("--config=profile.release.{setting}")))
        .args(["--", &format!("--emit=obj={}", own_code.display())])
        .run()?;
    let builtins =
        ["sf", "df", "tf"].map(|kind| FLOAT_BUILTINS.replace('#', kind)).join(" ") + " " + BUILTINS;
    // Only the helpers are strong, so that a program may define any of the rest itself.
    link(
        &own_code,
        Some((&artifacts()?.join("libslope7_sdk.a"), &builtins)),
        "s7_*",
        &folder.join(OBJECTS[0]),
    )?;

    let own_code = work_folder("guest")?.join("libc.o");
    // Merged variables would be linked together, used or not.
    let flags =
        ["-Cllvm-args=-riscv-enable-global-merge=false", &format!("--emit=obj={}", own_code.display())];
    guest_cargo("rustc")?.args([LIBC_MANIFEST, "--"]).args(flags).run()?;
    std::fs::create_dir_all(folder.join("libc"))?;
    link(&own_code, None, "__slope7_exit", &folder.join(OBJECTS[1]))
}

/// Makes `object` from all that `code` exports, and the named `builtins` of an archive. Symbols become
/// weak unless they match `strong`.
fn link(code: &Path, builtins: Option<(&Path, &str)>, strong: &str, object: &Path) -> Result<()> {
    let exported = Command::new("riscv64-unknown-elf-nm").args(["-gj", "--defined-only"]).arg(code).read()?;
    let exported: Vec<_> =
        exported.lines().filter(|name| !name.starts_with("_R") && !name.starts_with("_ZN")).collect();
    let wanted =
        exported.iter().copied().chain(builtins.iter().flat_map(|(_, names)| names.split_whitespace()));
    let script = work_folder("guest")?.join("object.ld");
    std::fs::write(&script, format!("SECTIONS {{ /DISCARD/ : {{ *({DISCARDED}) }} }}"))?;
    let host_libraries = Command::new("rustc").args(["--print", "target-libdir"]).read()?;
    Command::new(Path::new(host_libraries.trim()).with_file_name("bin").join("rust-lld"))
        .args(["-flavor", "gnu", "--relocatable", "--gc-sections", "--discard-none", "-T"])
        .arg(script)
        .args(wanted.map(|name| format!("--undefined={name}")))
        .arg(code)
        .args(builtins.map(|(archive, _)| archive))
        .arg("-o")
        .arg(object)
        .run()?;
    let mut objcopy = Command::new("riscv64-unknown-elf-objcopy");
    objcopy.args([
        "--discard-locals",
        "--wildcard",
        "--localize-symbol=_R*",
        "--localize-symbol=_ZN*",
        &format!("--weaken-symbol=!{strong}"),
    ]);
    objcopy.args(exported.iter().map(|name| format!("--weaken-symbol={name}"))).arg(object).run()
}
