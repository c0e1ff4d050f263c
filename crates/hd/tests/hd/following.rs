//! HD beside any program, and beside a machine that jumps about in time.

use slope7_debug::{Direction, Motion, Session, Step, views};
use slope7_hd::{Hd, Quality};
use slope7_machine::{Machine, Rom};
use slope7_regs::memory::VRAM;
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES, next_vblank};
use slope7_regs::{Buttons, Sources};

use crate::scenarios::collisions;
use crate::shapes::triangle;
use crate::shot::{Shot, demo};

#[test]
fn for_an_odd_scale_the_middle_of_each_dot_is_the_machines_pixel() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../machine/tests/conformance/random");
    let recorded = ["blit", "chaos", "layers", "midline", "race"]
        .map(|name| std::fs::read(format!("{folder}/{name}-1.elf")).unwrap());
    let mut finer_pictures = 0;
    for (number, elf) in (0..32).map(collisions).chain(recorded).enumerate() {
        let scale = [3, 1, 3, 5, 3, 7][number % 6];
        let mut shot = Shot::sharp(&elf, scale, 1);
        for _ in 0..2 {
            shot.next();
            let mut dots = (0..224).flat_map(|y| (0..256).map(move |x| (x, y)));
            let wrong = dots
                .find(|&(x, y)| shot.pixel(x * scale + scale / 2, y * scale + scale / 2) != shot.dot(x, y));
            assert_eq!(wrong, None, "program {number} at {scale}×");
        }
        finer_pictures += usize::from(scale == 3 && shot.finer_pixels() > 0);
    }
    assert!(finer_pictures >= 5, "only {finer_pictures} pictures had anything finer than their dots");
}

#[test]
fn smoothing_averages_the_samples_of_a_finer_picture() {
    for (scale, finer) in [(1, 4), (2, 4), (3, 6)] {
        let (smooth, sharp) =
            (Shot::of(demo("racer"), Quality::new(scale, true), 30), Shot::sharp(demo("racer"), finer, 30));
        let side = finer / scale;
        for (x, y) in smooth.positions() {
            let samples = (0..side * side).map(|i| sharp.pixel(x * side + i % side, y * side + i / side));
            let average = [0, 1, 2, 3].map(|channel| {
                (samples.clone().map(|pixel| f64::from(pixel[channel])).sum::<f64>() / (side * side) as f64)
                    .round() as u8
            });
            assert_eq!(smooth.pixel(x, y), average, "pixel {x},{y} at {scale}×");
        }
    }
}

#[test]
fn how_a_run_is_cut_up_does_not_change_the_picture() {
    for name in ["racer", "walls", "raster"] {
        let (whole, mut cut) = (Shot::sharp(demo(name), 2, 20), Shot::sharp(demo(name), 2, 17));
        let mut random = fastrand::Rng::with_seed(1);
        while cut.machine.cycle() < whole.machine.cycle() {
            cut.machine.run_until(whole.machine.cycle().min(cut.machine.cycle() + random.u64(1..3000)));
            assert!(cut.hd.follow(&cut.machine));
        }
        assert!(whole.finer_pixels() > 1000 && cut.hd.picture() == whole.hd.picture(), "{name}");
    }
}

#[test]
fn a_jump_gives_the_machines_picture_and_then_hd_again() {
    let (earlier, mut shot) = (Shot::sharp(demo("triangles"), 2, 30), Shot::sharp(demo("triangles"), 2, 60));
    let same_rom = &mut shot.machine;
    same_rom.restore(&earlier.machine.chips(), earlier.machine.ram(), earlier.machine.ppu().video()).unwrap();
    same_rom.restore_pictures(earlier.machine.picture(), &[]).unwrap();
    for machine in [None, Some(Machine::load_state(&earlier.machine.save_state(b"")).unwrap())] {
        shot.machine = machine.unwrap_or(shot.machine);
        assert!(!shot.hd.follow(&shot.machine));
        assert_eq!(shot.finer_pixels(), 0);
        (0..4).for_each(|_| shot.next());
        assert!(shot.hd.picture() == Shot::sharp(demo("triangles"), 2, 34).hd.picture());
    }
}

#[test]
fn a_bitmap_that_was_drawn_once_stays_sharp_through_an_edit_elsewhere() {
    let mut shot = Shot::sharp(&triangle().elf(), 3, 3);
    let before = shot.finer_pixels();
    shot.machine.poke(VRAM.base + 0x2_0000, &[1]);
    assert!(!shot.hd.follow(&shot.machine));
    shot.next();
    assert!(before > 100 && shot.finer_pixels() == before);

    shot.machine.poke(VRAM.base, &[0; 0x1_0000]);
    assert!(!shot.hd.follow(&shot.machine));
    shot.next();
    assert_eq!(shot.finer_pixels(), 0);
}

#[test]
fn a_session_is_followed_through_its_input_and_back_through_its_history() {
    let mut session = Session::new(&Rom::parse(demo("racer")).unwrap());
    let (mut hd, mut pictures) = (Hd::new(Quality::new(2, false), session.machine()), Vec::new());
    for frame in 0..30 {
        session.set_pads([Buttons::START, Buttons::A, Buttons::LEFT][frame % 3].bits());
        session.play_until(next_vblank(session.cycle()));
        assert!(hd.follow(session.machine()));
        pictures.push(hd.picture().to_vec());
    }
    session.travel(Motion::Step(Step::Frame), Direction::Backward, 60);
    assert!(!hd.follow(session.machine()));
    let last = session.machine().frames();
    views::revisit(&mut session, Hd::FRAMES_OF_PAST, |machine| {
        _ = if machine.frames() < last { hd.skip(machine) } else { hd.follow(machine) };
    });
    assert!(hd.follow(session.machine()));
    assert!(last < 30 && hd.picture() == pictures[last as usize - 1]);
}

#[test]
fn a_paused_picture_has_the_new_lines_over_the_dimmed_old_ones() {
    let (next, mut shot) =
        (Shot::sharp(demo("mode7-rotation"), 2, 11), Shot::sharp(demo("mode7-rotation"), 2, 10));
    shot.machine.run_until(10 * FRAME_CYCLES + 60 * LINE_CYCLES + 400);
    assert!(shot.hd.follow(&shot.machine));
    let (paused, line) = (shot.hd.paused_picture(true), 4 * 512 * 2);
    assert!(paused[..58 * line] == next.hd.picture()[..58 * line]);
    assert_eq!(paused[60 * line + 4 * 2 * 99..][..4], next.dot(99, 60));
    let dimmed = shot.hd.picture()[61 * line..]
        .chunks(4)
        .flat_map(|pixel| [pixel[0] / 2, pixel[1] / 2, pixel[2] / 2, 255]);
    assert!(paused[61 * line..].iter().copied().eq(dimmed));
}

#[test]
fn muted_sources_stay_out() {
    let mut shot = Shot::sharp(demo("mode7-basic"), 2, 10);
    shot.machine.mute(Sources::LAYER0);
    shot.next();
    assert_eq!(shot.agreement(|_, _| Some(shot.dot(0, 0))), 1.0);
}
