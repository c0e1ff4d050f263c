use slope7_lab::{BadLink, Lab, Language};

use crate::{numbers, pixels, with_numbers};

#[test]
fn a_link_brings_back_each_example() {
    for (name, mut lab) in Lab::examples() {
        let mut opened = Lab::from_settings(&lab.settings()).unwrap();
        assert_eq!(opened.settings(), lab.settings(), "{name}");
        assert!(pixels(&mut opened) == pixels(&mut lab), "{name}");
    }
}

#[test]
fn a_link_of_version_1_keeps_its_meaning() {
    let link = "1_mode7_0_65536_0_0_65536_0_0_0_0_4194304_8388608_0_1572864_64_16384_3932160_26214400";
    let program = Lab::from_settings(link).unwrap().program(Language::C);
    assert!(program.contains("REG_LAYER0_A = 0x00010000;") && program.contains("REG_LAYER0_B = 0x00000000;"));
}

#[test]
fn a_link_that_is_cut_off_or_newer_is_refused() {
    let whole = Lab::default().settings();
    let cut = &whole[..whole.rfind('_').unwrap()];
    for text in ["", "1", "1_mode7", "1_trapezoid_0_0_-1", cut, &whole.replacen('1', "2", 1), "1_mode7_<b>"] {
        assert_eq!(Lab::from_settings(text).err(), Some(BadLink), "{text}");
    }
}

#[test]
fn any_numbers_in_a_link_can_be_drawn_shown_and_copied() {
    let mut random = fastrand::Rng::with_seed(14);
    let context = egui::Context::default();
    for (_, lab) in Lab::examples() {
        for _ in 0..12 {
            let mut numbers = numbers(&lab);
            // The first numbers choose the step, the preset and the shape, and are refused if out of range.
            let first = if lab.settings().contains("mode7") { 1 } else { 2 };
            for _ in 0..random.usize(1..12) {
                let at = random.usize(first..numbers.len());
                numbers[at] = [0, 1, -1, i32::MIN, i32::MAX, random.i32(..)][random.usize(..6)];
            }
            let mut lab = with_numbers(&lab, &numbers);
            _ = context.run_ui(egui::RawInput::default(), |ui| lab.show(ui, None, |_| {}));
            assert_eq!(lab.picture().len(), 256 * 224 * 4);
            assert!(lab.program(Language::C).contains("main"));
        }
    }
}
