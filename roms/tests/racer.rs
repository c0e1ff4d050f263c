//! Plays the racer to its finish by pad, going only by what the display registers and the text show.

use std::f64::consts::{PI, TAU};

use slope7_machine::{Machine, Rom};
use slope7_sdk::regs::memory::REGISTERS;
use slope7_sdk::regs::{Buttons, MapEntry, layer};

/// The corners of the road, from the first after the start line.
#[rustfmt::skip]
const CORNERS: [(f64, f64); 10] = [
    (144., 144.), (464., 144.), (464., 432.), (656., 432.), (656., 176.),
    (880., 176.), (880., 656.), (560., 656.), (560., 880.), (144., 880.),
];
/// How far the camera follows behind the kart.
const CHASE: f64 = 40.;

fn register(machine: &Machine, layer: u32, offset: u32) -> u32 {
    machine.peek_word(REGISTERS.base + layer::at(layer, offset)).unwrap()
}

fn text(machine: &Machine, row: u32) -> String {
    let start = register(machine, 3, layer::MAP) | slope7_sdk::regs::memory::VRAM.base;
    let words = (0..16).map(|pair| machine.peek_word(start + 64 * row + 4 * pair).unwrap());
    let tiles = words.flat_map(|word| [word, word >> 16]).map(|entry| MapEntry::TILE.get(entry) as u8);
    tiles.map(|tile| char::from(b' ' + tile)).collect::<String>().trim().into()
}

/// Waits for some frames after pressing Start, then drives until there is a result.
fn race(wait: u32) -> Machine {
    let mut machine = Machine::new(&Rom::parse(slope7_roms::find("racer").unwrap().elf).unwrap());
    let (mut corner, mut last_heading) = (0, 0.);
    let signed = |angle: f64| (angle + PI).rem_euclid(TAU) - PI;
    for frame in 0..8000 {
        let [a, c, x, y] = [layer::A, layer::C, layer::CENTER_X, layer::CENTER_Y]
            .map(|offset| f64::from(register(&machine, 0, offset) as i32) / 65536.);
        let heading = c.atan2(a);
        // The camera makes up an eighth of its lag behind the kart's heading in each frame.
        let kart_heading = heading + 8. * signed(heading - std::mem::replace(&mut last_heading, heading));
        let (to_x, to_y) = CORNERS[corner % CORNERS.len()];
        let (east, south) = (to_x - x - CHASE * heading.sin(), to_y - y + CHASE * heading.cos());
        corner += usize::from(frame > 10 && east.hypot(south) < 95.);
        let buttons = match signed(east.atan2(-south) - kart_heading) {
            _ if frame == 5 => Buttons::START,
            _ if frame < 5 + wait => Buttons::empty(),
            0.06.. => Buttons::A | Buttons::RIGHT,
            ..-0.06 => Buttons::A | Buttons::LEFT,
            _ => Buttons::A,
        };
        machine.set_pads(buttons.bits());
        assert_eq!(machine.run_frame(), None);
        if text(&machine, 4).ends_with("Start races again") {
            return machine;
        }
    }
    panic!("the race never ends: {}", text(&machine, 1));
}

#[test]
fn a_clean_race_wins() {
    let machine = race(0);
    assert_eq!(text(&machine, 4), "You win! Start races again");
    assert!(text(&machine, 1).starts_with("LAP 3/3      1st"), "{}", text(&machine, 1));
}

#[test]
fn a_late_start_loses_and_the_result_stands_until_start_is_pressed() {
    let mut machine = race(1200);
    let result = text(&machine, 1);
    assert!(result.contains("6th"), "{result}");
    for (buttons, status, message) in
        [(Buttons::A, &result[..], "Finished! Start races again"), (Buttons::START, "LAP 1/3", "3")]
    {
        machine.set_pads(buttons.bits());
        (0..20).for_each(|_| assert_eq!(machine.run_frame(), None));
        assert!(text(&machine, 1).starts_with(status), "{}", text(&machine, 1));
        assert_eq!(text(&machine, 4), message);
    }
}
