//! The fly-over of a level that is larger than a plane, which runs the SDK's streaming on the machine.

use slope7_assets::Picture;
use slope7_machine::{Machine, Rom};
use slope7_regs::{Buttons, layer, memory};

const SIZE: (usize, usize) = (192, 27);
/// Three of the machine's tiles, so that blocks are not a power of two.
const SIDE: usize = 24;
/// This tile shows tiles 0 and 1 for half a second each.
const ANIMATED: usize = 6;

fn tile(column: usize, row: usize) -> usize {
    (column * column / 3 + row * 5 + column * row) % 7
}

fn texel(tile: usize, x: usize, y: usize) -> [u8; 4] {
    let [red, green, blue] = [tile + 1, x / 3, y / 4].map(|level| (level << 3 | level >> 2) as u8);
    [red, green, blue, 255]
}

fn machine() -> Machine {
    let folder = tempfile::tempdir().unwrap();
    let mut tiles = Picture::new(SIDE * 7, SIDE);
    tiles.pixels = (0..SIDE * 7 * SIDE).map(|at| texel(at / SIDE % 7, at % SIDE, at / SIDE / 7)).collect();
    std::fs::write(folder.path().join("tiles.png"), tiles.to_png(None)).unwrap();
    let cells: Vec<usize> = (0..SIZE.0 * SIZE.1).map(|at| 1 + tile(at % SIZE.0, at / SIZE.0)).collect();
    let frames = [0, 1].map(|tile| serde_json::json!({"tileid": tile, "duration": 500}));
    let map = serde_json::json!({
        "width": SIZE.0, "height": SIZE.1, "tilewidth": SIDE, "tileheight": SIDE,
        "tilesets": [{"firstgid": 1, "image": "tiles.png", "tilewidth": SIDE, "tileheight": SIDE,
            "tiles": [{"id": ANIMATED, "animation": frames}]}],
        "layers": [{"type": "tilelayer", "width": SIZE.0, "height": SIZE.1, "data": cells}],
    });
    let path = folder.path().join("level.json");
    std::fs::write(&path, map.to_string()).unwrap();
    Machine::new(&Rom::parse(&slope7_project::build(&path).unwrap().elf).unwrap())
}

#[test]
fn a_level_streams_in_every_direction_and_its_tiles_animate() {
    let mut machine = machine();
    let (right, down, left, up) = (Buttons::RIGHT, Buttons::DOWN, Buttons::LEFT, Buttons::UP);
    let fast = Buttons::A;
    let moves = [
        (down, 20),
        (right | down | fast, 30),
        (right | fast, 260),
        (left | up, 50),
        (up | fast, 20),
        (left | down | fast, 90),
    ];
    let pads = moves.into_iter().flat_map(|(buttons, frames)| std::iter::repeat_n(buttons, frames));
    let scroll = |machine: &Machine, offset| {
        machine.peek_word(memory::REGISTERS.base + layer::at(0, offset)).unwrap() as usize >> 16
    };
    let (mut furthest, mut phases) = ((0, 0), String::new());
    (0..2).for_each(|_| assert_eq!(machine.run_frame(), None));
    for buttons in pads {
        machine.set_pads(buttons.bits());
        assert_eq!(machine.run_frame(), None);
        // The registers are still those of the picture that has just been finished.
        let (left, top) = (scroll(&machine, layer::SCROLL_X), scroll(&machine, layer::SCROLL_Y));
        let shows = |phase: usize| {
            machine.picture().as_chunks::<4>().0.iter().enumerate().all(|(at, pixel)| {
                let (x, y) = (left + at % 256, top + at / 256);
                let tile = tile(x / SIDE, y / SIDE);
                *pixel == texel(if tile == ANIMATED { phase } else { tile }, x % SIDE, y % SIDE)
            })
        };
        let phase = (0..2).find(|&phase| shows(phase)).unwrap_or_else(|| panic!("wrong at ({left}, {top})"));
        phases += &phase.to_string();
        furthest = (furthest.0.max(left), furthest.1.max(top));
    }
    assert_eq!(furthest, (SIDE * SIZE.0 - 256, SIDE * SIZE.1 - 224));
    assert!(phases.contains(&format!("0{}{}1", "1".repeat(30), "0".repeat(30))), "{phases}");
}
