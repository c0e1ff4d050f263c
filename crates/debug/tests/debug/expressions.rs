use slope7_debug::{Breakpoint, Edit};
use slope7_regs::Format;
use slope7_regs::memory::RAM;

use crate::guest::*;

#[test]
fn values() {
    let mut session = steps();
    session.edit(Edit::word(RAM.base + 0x100, 0x8001_FFFE));
    session.edit(Edit::Register { number: 10, value: u32::MAX });
    for (text, value) in [
        ("1 + 2 * 3 - 4 / 2", 5),
        ("10 - 3 - 2", 5),
        ("6 & 3 == 2", 1),
        ("1 << 4 | 0b11 ^ 0x1", 18),
        ("!0 && ~0 == -1 || 0", 1),
        ("7 / 0 + 7 % 0", 0),
        ("-1.5", -0x18000),
        ("a0 == -1 && X10 == 0xFFFFFFFF && $a0 < 0", 1),
        ("i16[0x80000100] + u16[0x80000102] + u8[0x80000101] + i8[0x80000103]", -2 + 0x8001 + 255 - 128),
        ("u32[0x80000100] - [0x80000100]", 1 << 32),
        ("LAYER1_A == 1.0 && reg_brightness == 15", 1),
        ("BLIT_CLIP_MAX.Y", 224),
        ("main != MAIN && 'main' == main && pc == _start", 1),
        ("misa", 0x4000_1100),
    ] {
        assert_eq!(session.evaluate(text), Ok(value), "{text}");
    }
}

#[test]
fn fixed_point_text_reads_back() {
    let (session, mut random) = (steps(), fastrand::Rng::with_seed(5));
    for value in (0..2000).map(|_| random.i32(..) >> random.u32(..32)) {
        assert_eq!(
            session.evaluate(&slope7_debug::views::format_value(Format::Fixed, value as u32)),
            Ok(value.into())
        );
    }
}

#[test]
fn depth_and_length_are_limited() {
    let session = steps();
    for text in ["(".repeat(900), "-".repeat(900) + "1", "[".repeat(900), "1+".repeat(100_000)] {
        assert!(session.evaluate(&text).unwrap_err().to_string().contains("at most"));
    }
    assert_eq!(session.evaluate(&("1+".repeat(499) + "1")), Ok(500));
}

#[test]
fn no_text_panics() {
    let pieces = "( ) [ ] u8[ ' + - * / % << >> < == ! ~ && | , .. . : if by read write beam at interrupt warning cpu \
        0 1 63 64 0x 0xFFFFFFFF 9223372036854775807 1e400.0 1.5 main steps.c:4294967295 a0 x99 pc MAIN.X é İ \u{1b} 七";
    let pieces: Vec<_> = pieces.split(' ').chain([" "; 12]).collect();
    let (session, mut random, mut understood) = (steps(), fastrand::Rng::with_seed(6), 0);
    for _ in 0..30_000 {
        let text: String = (0..random.usize(..8)).map(|_| *random.choice(&pieces).unwrap()).collect();
        understood += usize::from(session.evaluate(&text).is_ok());
        for start in ["", "write ", "main if "] {
            let breakpoint = Breakpoint::new(&format!("{start}{text}"), session.program());
            assert!(breakpoint.error().is_none_or(|error| !error.to_string().contains('\u{1b}')));
        }
    }
    assert!(understood > 1000, "{understood}");
}
