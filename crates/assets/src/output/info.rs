//! The words that tell the SDK about a piece of art. The SDK's `art.rs` reads them.
//!
//! They are a header, then each sprite frame's word, then a record for each animation, then the
//! animations' steps. A step is a frame and the tick on which it ends, at 60 ticks a second.

use slope7_regs::LayerCtrl;

use crate::{Converted, Layout, Sequence};

/// Projects keep their own copy of the SDK, which refuses a layout that it does not know.
const LAYOUT_VERSION: u32 = 1;
const HEADER_WORDS: usize = 19;
const RECORD_WORDS: usize = 7;
const NO_BACKDROP: u32 = u32::MAX;
const ENDLESS: u32 = u32::MAX;

const PLANE: u32 = 0;
const STREAMED: u32 = 1;
const SPRITES: u32 = 2;

pub fn words(art: &Converted) -> Vec<u32> {
    let depth = LayerCtrl::empty().with(LayerCtrl::BPP, art.bpp as u32).bits();
    let (kind, ctrl, block_side, frame, frames) = match &art.layout {
        Layout::Layer(ctrl) => (PLANE, ctrl.bits(), 0, [0; 4], &[][..]),
        Layout::Streamed { block_side, .. } => (STREAMED, depth, *block_side as u32, [0; 4], &[][..]),
        Layout::Sprites { frame, frames, .. } => {
            (SPRITES, depth, 0, [frame.width, frame.height, frame.offset().0, frame.offset().1], &frames[..])
        }
    };

    // Each sequence, with where its tiles lie in tile memory, their bytes, and where their frames start.
    let mut sequences: Vec<(Sequence, [usize; 3])> = Vec::new();
    if let Some(animation) = &art.animation {
        let tags = [None].into_iter().chain(animation.tags.iter().map(Some));
        sequences.extend(tags.map(|tag| (animation.sequence(tag), [0; 3])));
    }
    let mut animated_bytes = 0;
    for animation in &art.tile_animations {
        let steps = animation.durations.iter().copied().enumerate().collect();
        let bytes = animation.frames[0].len();
        sequences.push((Sequence { steps, length: None }, [animation.offset, bytes, animated_bytes]));
        animated_bytes += bytes * animation.frames.len();
    }

    let first_step = HEADER_WORDS + frames.len() + RECORD_WORDS * sequences.len();
    let (mut records, mut steps) = (Vec::new(), Vec::new());
    for (sequence, tiles) in &sequences {
        let ends = ends_in_ticks(sequence);
        let (count, period) = (ends.len(), ends[ends.len() - 1]);
        let (stop, last_frame) = sequence.length.map_or((ENDLESS, 0), |length| {
            let (rounds, last) = (((length - 1) / count) as u32, (length - 1) % count);
            (rounds.saturating_mul(period).saturating_add(ends[last]), sequence.steps[last].0 as u32)
        });
        records.extend([(first_step + steps.len()) as u32, count as u32, stop, last_frame]);
        records.extend(tiles.map(|number| number as u32));
        steps.extend(sequence.steps.iter().zip(ends).flat_map(|(&(frame, _), end)| [frame as u32, end]));
    }

    let sizes = [
        first_step + steps.len(),
        2 * art.palette.len(),
        art.tiles.len(),
        art.whole_map().len(),
        animated_bytes,
    ];
    let mut words = vec![LAYOUT_VERSION];
    words.extend(sizes.map(|size| size as u32));
    let backdrop = art.backdrop.map_or(NO_BACKDROP, u32::from);
    words.extend([kind, art.width as u32, art.height as u32, ctrl, backdrop, block_side]);
    words.extend(frame.map(|number| number as u32));
    words.extend(
        [frames.len(), sequences.len() - art.tile_animations.len(), art.tile_animations.len()]
            .map(|count| count as u32),
    );
    debug_assert_eq!(words.len(), HEADER_WORDS);
    words.into_iter().chain(frames.iter().map(|frame| frame.bits())).chain(records).chain(steps).collect()
}

/// Rounded from the start, so that the errors do not add up.
fn ends_in_ticks(sequence: &Sequence) -> Vec<u32> {
    let mut milliseconds = 0u64;
    let end = |&(_, duration): &(usize, u32)| {
        milliseconds += u64::from(duration);
        ((milliseconds * 60 + 500) / 1000).clamp(1, u32::MAX.into()) as u32
    };
    sequence.steps.iter().map(end).collect()
}
