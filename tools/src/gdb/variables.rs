//! Slope7's reading of variables against GDB's, at many stops, for each compiler and DWARF version.

use super::client::Server;
use super::fixtures;
use crate::guest::COMPILERS;
use anyhow::{Result, ensure};
use std::path::Path;

const STOPS: usize = 40;
/// A prime, so that the stops fall all over the program's loop.
const CYCLES_APART: u32 = 151;

const C_NUMBERS: &str = "depth rest visits amount factor scaled colour total turn wide pair.u pair.v p->hits p->kind
    p->next p->next->hits hero.lives[1] hero.flags.drift hero.flags.wide hero.bytes[2] grid[1][2] score shadow";
const RUST_NUMBERS: &str = "sum number numbers[1] hero.x hero.pair.0 shadowed";

pub fn check(slope7: &Path, folder: &Path) -> Result<()> {
    let elf = folder.join("variables.elf");
    for compiler in COMPILERS {
        for flags in ["-O0 -gdwarf-4", "-O0 -gdwarf-5", "-O2 -gdwarf-4", "-O2 -gdwarf-5"] {
            fixtures::build_c(compiler, "variables.c", flags, &elf)?;
            compare(slope7, folder, C_NUMBERS, &format!("{} {flags}", compiler.name))?;
        }
    }
    for flags in ["-Copt-level=0 -Cdwarf-version=4", "-Copt-level=0 -Cdwarf-version=5", "-Copt-level=2"] {
        fixtures::build_rust(flags, &elf)?;
        compare(slope7, folder, RUST_NUMBERS, &format!("rustc {flags}"))?;
    }
    Ok(())
}

/// Wherever both have a value it must be the same, and Slope7 must have nearly all that GDB has.
fn compare(slope7: &Path, folder: &Path, expressions: &str, build: &str) -> Result<()> {
    let expressions = Vec::from_iter(expressions.split_whitespace());
    let mut commands = vec!["set stack-cache off".to_owned()];
    for _ in 0..STOPS {
        commands.extend([format!("monitor cycle {CYCLES_APART}"), "maintenance flush register-cache".into()]);
        for expression in &expressions {
            // GDB looks in one frame, and Slope7 in the innermost that has the name.
            commands.push(format!("frame apply all -q -c print/x {expression}"));
            commands.push(format!("monitor print {expression}"));
        }
    }
    let replies =
        Server::start(slope7, folder, &["variables.elf"])?.ask_gdb("variables.elf", "remote", &commands)?;
    let (mut known, mut agreed) = (0, 0);
    for stop in replies[1..].chunks(2 + 2 * expressions.len()) {
        for (expression, [theirs, ours]) in expressions.iter().zip(stop[2..].as_chunks().0) {
            let first = theirs
                .lines()
                .find(|line| !line.starts_with("No symbol"))
                .and_then(|line| line.split_once(" = 0x"));
            let Some(expected) = first.and_then(|(_, digits)| u64::from_str_radix(digits, 16).ok()) else {
                continue;
            };
            known += 1;
            let bits = ours.trim().strip_suffix(')').and_then(|text| text.rsplit_once("(0x"));
            let Some(bits) = bits.and_then(|(_, digits)| u32::from_str_radix(digits, 16).ok()) else {
                continue;
            };
            // GDB prints a negative number at the width of its type.
            let is_same = [0xFF, 0xFFFF, u32::MAX]
                .into_iter()
                .any(|mask| bits & mask == expected as u32 && (bits & !mask == 0 || bits | mask == u32::MAX));
            ensure!(is_same, "{build}: at {}`{expression}` is {ours}but GDB has {theirs}", stop[0]);
            agreed += 1;
        }
    }
    eprintln!("{build}: {agreed} of GDB's {known} values are read, all alike");
    ensure!(known > STOPS && agreed * 100 >= known * 90, "{build}: too few values are read");
    Ok(())
}
