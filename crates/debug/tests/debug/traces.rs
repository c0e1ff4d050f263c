use std::collections::HashMap;

use serde_json::{Value, json};
use slope7_debug::trace::{Format, Tracer, Units};
use slope7_regs::memory::VRAM;
use slope7_regs::timing::{CLOCK_HZ, FRAME_CYCLES, LINE_CYCLES, VBLANK_START};
use slope7_regs::{ONE, blit, layer};

use crate::guest::*;

/// Draws a small slanted shape in cycles 119 to 131, and has HDMA set `LAYER0_A` for lines 0 and 100.
fn trace(format: Format, units: Units, frames: std::ops::Range<u64>) -> String {
    let mut guest = Guest::default();
    guest.set(&[(blit::SLOPE, ONE / 2)]).square(fill(1), (0, 0), 3);
    guest.data(TABLES, &[100, 2 * ONE, 1, ONE / 4, 0]).channel(0, TABLES, layer::at(0, layer::A), 1);
    let (mut tracer, mut out) = (Tracer::new(&guest.rom(), format, units, frames.start), Vec::new());
    for cycle in [VBLANK_START, frames.end * FRAME_CYCLES] {
        tracer.run_until(cycle, 0, &mut out).unwrap();
    }
    tracer.finish(&mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn events(units: Units, frames: std::ops::Range<u64>) -> Vec<Value> {
    trace(Format::JsonLines, units, frames).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn units_and_frames_filter_the_events() {
    let cycle = FRAME_CYCLES + 99 * LINE_CYCLES + 1024 + 3;
    let expected = json!({
        "cycle": cycle, "frame": 1, "line": 99, "dot": 256, "unit": "hdma", "event": "write", "by": "hdma", "channel": 0,
        "address": 0x1000_0220, "register": "LAYER0_A", "bytes": 4, "value": ONE / 4, "from": TABLES + 12,
        "pc": 0x2000_00C4, "place": "pc 0x200000c4",
    });
    let hdma = events(Units::HDMA, 1..2);
    assert_eq!((hdma.len(), &hdma[0]), (2, &expected));

    let shape = &events(Units::BLITTER, 0..1)[0];
    assert_eq!([&shape["cycle"], &shape["slots"], &shape["registers"]["DST"]], [119, 13, VRAM.base]);
    assert_eq!(events(Units::PIXELS, 0..1).len(), 3 + 3 + 2);

    let all = events(Units::all(), 0..2);
    assert!(all.is_sorted_by_key(|event| event["cycle"].as_u64()));
    assert_eq!(all[0]["text"], "lui t1, 0x10000");
    assert_eq!(trace(Format::Text, Units::all(), 0..2).lines().count(), all.len());
    let first = "        16    0:000:004 cpu      CPU writes BLIT_SLOPE = 0.5  [pc 0x20000010]";
    assert_eq!(trace(Format::Text, Units::USUAL, 0..1).lines().next(), Some(first));
}

#[test]
fn waveforms_parse_and_hold_the_signals() {
    let text = trace(Format::Vcd, Units::USUAL, 0..1);
    let mut parser = vcd::Parser::new(text.as_bytes());
    let header = parser.parse_header().unwrap();
    let (mut cycle, mut changes) = (0, HashMap::<_, Vec<_>>::new());
    for command in parser {
        let bit = |value| f64::from(u8::from(value == vcd::Value::V1));
        let (code, value) = match command.unwrap() {
            vcd::Command::Timestamp(nanoseconds) => {
                cycle = (nanoseconds as f64 * CLOCK_HZ as f64 / 1e9).round() as u64;
                continue;
            }
            vcd::Command::ChangeScalar(code, value) => (code, bit(value)),
            vcd::Command::ChangeVector(code, bits) => {
                (code, bits.iter().fold(0.0, |sum, value| 2.0 * sum + bit(value)))
            }
            vcd::Command::ChangeReal(code, value) => (code, value),
            _ => continue,
        };
        changes.entry(code).or_default().push((cycle, value));
    }
    let signal = |scope, name| &changes[&header.find_var(&["slope7", scope, name]).unwrap().code][..];
    let pass = FRAME_CYCLES - 340;
    assert_eq!(cycle, FRAME_CYCLES);
    assert_eq!(signal("beam", "vblank"), [(0, 0.0), (VBLANK_START, 1.0)]);
    assert_eq!((signal("beam", "dot").len(), signal("beam", "line")[7]), (341 * 262, (7 * LINE_CYCLES, 7.0)));
    assert_eq!(signal("bus", "owner"), [(0, 0.0), (11 * 17 + 6, 1.0), (pass, 4.0), (pass + 4, 1.0)]);
    assert_eq!(signal("port", "owner"), [(0, 0.0), (119, 4.0), (132, 0.0)]);
    assert_eq!(signal("blitter", "busy"), [(0, 0.0), (119, 1.0), (132, 0.0)]);
    assert_eq!(signal("blitter", "start_edge"), [(123, 0.0), (126, 0.5), (129, 1.0)]);
    assert_eq!(signal("layer0", "a"), [(0, 1.0), (pass + 4, 2.0)]);
}
