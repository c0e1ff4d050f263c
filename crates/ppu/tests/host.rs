//! The host's calls take any arguments, and leave nothing stale.

use slope7_ppu::{DisplayRegisters, Ppu, Rule, Shape};
use slope7_regs::memory::{REGIONS, REGISTERS, VRAM};
use slope7_regs::timing::{FRAME_CYCLES, LINE_CYCLES};
use slope7_regs::{BlitCtrl, ONE, Sources, blit, display, hdma, hdma_channel, instances};

/// Mostly values at the ends of ranges.
fn any_word(random: &mut fastrand::Rng) -> u32 {
    let region = REGIONS[random.usize(..REGIONS.len())];
    let edges = [0, 1, u32::MAX, 1 << 31, (1 << 31) - 1, 0x8000, 0x7FFF_7FFF, region.base, region.end() - 1];
    [random.u32(..), random.u32(..300), VRAM.base, edges[random.usize(..edges.len())]][random.usize(..4)]
}

/// One dot is drawn every four cycles of a picture line, up to the cycle that the accelerator is at.
#[track_caller]
fn assert_drawn_up_to_date(ppu: &Ppu) {
    let (line, in_line) = (ppu.cycle() % FRAME_CYCLES / LINE_CYCLES, ppu.cycle() % LINE_CYCLES);
    let dots = if line < 224 { 256 * line + in_line.div_ceil(4).min(256) } else { 0 };
    assert_eq!(ppu.partial_picture().len() as u64, 4 * dots);
}

#[test]
fn no_call_panics_or_leaves_dots_undrawn() {
    let offsets: Vec<_> = instances().map(|register| register.offset()).collect();
    for seed in 0..40 {
        let (mut random, mut ppu) = (fastrand::Rng::with_seed(seed), Ppu::new());
        for _ in 0..300 {
            let [a, b, c] = [(); 3].map(|()| any_word(&mut random));
            match random.u8(..16) {
                0 => ppu.write_register(a, b),
                1 => ppu.write_bytes(a, &vec![b as u8; c as usize % 5000]),
                2 => ppu.mute(Sources::from_bits_retain(a)),
                3 => {
                    _ = ppu.run_with_hdma(
                        (ppu.cycle() + u64::from(a % 200_000)).saturating_sub(999),
                        &vec![b, c, a],
                    )
                }
                4 if a == 0 => ppu.run_frame(),
                5 => {
                    let (registers, layer) =
                        (ppu.display_registers(), [a as usize, usize::MAX][b as usize % 2]);
                    _ = (
                        ppu.register(a),
                        registers.get(a),
                        registers.layer(layer, b),
                        registers.shows_layer(layer),
                    );
                    _ = (registers.plane_position(layer, b as u8, c as u8), registers.plane_size(layer));
                    _ = (ppu.plane_sampler(registers, layer)(b, c), ppu.sprite_sample(a as u8, b, c));
                    _ = ppu.explain_dot(a as u8, b as u8, &ppu.sprites_at(c as u8, b as u8));
                    _ = registers.port().owner(u64::MAX - u64::from(a), None, true);
                }
                _ => ppu.write_register(offsets[random.usize(..offsets.len())], a),
            }
            assert_drawn_up_to_date(&ppu);
        }
    }
}

#[test]
fn any_shape_can_be_asked_about() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20_000 {
        let shape: Shape = bytemuck::cast([(); 21].map(|()| any_word(&mut random)));
        let [a, b] = [(); 2].map(|()| any_word(&mut random) as i32);
        _ = (
            shape.columns(a as u32),
            shape.position(a, b),
            shape.point(a as f32, b as f32),
            shape.visible_area(),
        );
        _ = (shape.source_position(a, b as u32), shape.target_address((a, b)), shape.source_range());
        assert!(shape.source_offset(a, b) < 512 << 10);
        assert!(shape.drawn_rows().take(4).all(|row| row.count < 1 << 16));
    }
}

#[test]
fn an_offset_that_names_no_register_reads_as_0() {
    let (ppu, mut registers) = (Ppu::new(), DisplayRegisters::default());
    assert_eq!([ppu.register(blit::DST_STRIDE), ppu.register(blit::DST_STRIDE + 1)], [256, 0]);
    registers.set(display::BRIGHTNESS + 0x200, 3);
    assert_eq!([registers.get(display::BRIGHTNESS), registers.get(display::BRIGHTNESS + 0x200)], [15, 0]);
}

#[test]
fn the_picture_follows_a_finished_blit_and_an_hdma_fault() {
    let mut ppu = Ppu::new();
    let fill =
        [(blit::CTRL, BlitCtrl::FILL.bits()), (blit::DST, VRAM.base), (blit::ROWS, 1), (blit::END, 40 * ONE)];
    fill.into_iter().chain([(blit::GO, 0)]).for_each(|(offset, value)| ppu.write_register(offset, value));
    assert_eq!(ppu.finish_blit(), 4 + 2 + 10);
    assert_drawn_up_to_date(&ppu);

    // The table has a record for line 0, and then ends without a header.
    ppu.write_register(hdma_channel::at(0, hdma_channel::DST), REGISTERS.base + display::BACKDROP);
    ppu.write_register(hdma::ENABLE, 1);
    let fault = ppu.run_with_hdma(2 * FRAME_CYCLES, &vec![1, 31]).unwrap_err();
    assert_eq!(
        (fault.rule, fault.cycle, ppu.cycle()),
        (Rule::HdmaSource, FRAME_CYCLES + 1025, FRAME_CYCLES + 1026)
    );
    assert_drawn_up_to_date(&ppu);
}

#[test]
fn a_scheduler_that_breaks_the_protocol_gets_no_panic() {
    let offsets: Vec<_> = instances().map(|register| register.offset()).collect();
    for seed in 0..60 {
        let (mut random, mut ppu) = (fastrand::Rng::with_seed(seed), Ppu::new());
        ppu.write_register(blit::DST, VRAM.base);
        ppu.write_register(blit::SRC, VRAM.base);
        let mut now = 0;
        ppu.run_scheduled(&mut (), |core, probe| {
            for _ in 0..600 {
                let [a, b, c] = [(); 3].map(|()| any_word(&mut random));
                now += random.u64(..2000);
                let (cycle, limit) = (now.saturating_sub(random.u64(..3000)), now + random.u64(..100));
                match random.u8(..14) {
                    0 => core.store_register(a, b, cycle, probe),
                    1 => core.store_register(blit::GO, 0, cycle, probe),
                    2 => core.store_table(a, b, c, cycle, probe),
                    3 => core.store_video(a, b, c, cycle, probe),
                    4 => _ = (core.load_video(a, b, cycle, probe), core.load_table(a, b), core.register(a)),
                    5 => _ = core.stream_video(a, &[1; 64], b as usize % 6, cycle, limit, probe),
                    6 => _ = core.run_hdma(cycle, limit, &vec![a, b, c], probe),
                    7 => _ = (core.wait_for_blitter(cycle, probe), core.update_blit_deadline(cycle)),
                    8 => _ = (core.try_store_shape_register(a, b), core.update_blitter(cycle, probe)),
                    _ => core.store_register(offsets[random.usize(..offsets.len())], a, cycle, probe),
                }
            }
            now
        });
        assert!(ppu.cycle() >= now);
    }
}
