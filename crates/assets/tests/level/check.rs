//! Reads the module that `level.tmx` becomes. The converter's tests build and run it.

mod level {
    include!("level.rs");
}
use level::*;

fn main() {
    assert_eq!((PROPERTIES.title, PROPERTIES.gravity), ("Fish & \"chips\"??/\n*/ é\\n", 0x4000));
    assert!(tile_at(LAYER_GROUND, 8, 7).properties.solid && !tile_at(LAYER_GROUND, 7, 7).properties.solid);
    assert!(tile_at(LAYER_WALLS, 8, 0).properties.solid && tile_at(LAYER_WALLS, 7, 0).gid == 0);
    let flipped = tile(LAYER_GROUND, 0, 1);
    assert_eq!((flipped.gid, flipped.flip_x, flipped.class_id), (5, true, Class::Rock));
    assert_eq!((flipped.shapes[0].shape, flipped.shapes[0].width), (Shape::Ellipse, 6));
    assert_eq!((TILESET[6].frames[1].tile, TILESET[6].frames[1].milliseconds), (7, 50));

    let [start, crate_, path] = LAYERS[LAYER_THINGS].objects else { panic!() };
    assert_eq!((start.class_id, start.x, start.y), (Class::Player, 3, 5));
    assert_eq!((start.properties.type_, start.properties.stats_max_health), ("knight", 9));
    assert_eq!((start.properties.goal, crate_.properties.goal), (OBJECT_PATH as i32, -1));
    assert_eq!((crate_.name, crate_.class_name, crate_.properties.weight), ("box", "Crate", 0x18000));
    assert_eq!((path.corners[1].y, path.rotation), (-2, 90 << 16));
}
