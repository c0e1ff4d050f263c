//! The Mode 7 bench: from one matrix to a camera with fog.

mod controls;
mod stage;

use std::ops::RangeInclusive;

use slope7_regs::memory::{PALETTE, TILES, VRAM};
use slope7_regs::timing::{HEIGHT, WIDTH};
use slope7_regs::{Blend, LayerCtrl, Sources, display, layer};
use slope7_sdk::{Angle, Camera, Color, Fixed, Fog, Matrix, Vec2};

use crate::art::Art;
use crate::controls::to_fixed;
use crate::scene::{Scene, Table, Upload};

const SKY: Color = Color::hex(0x88B8F0);
const HAZE: Color = Color::hex(0xE0E8F8);
/// The middle of the screen.
const MIDDLE: (i32, i32) = (WIDTH as i32 / 2, HEIGHT as i32 / 2);

const HEIGHTS: RangeInclusive<f32> = 2.0..=200.0;
const HORIZONS: RangeInclusive<f32> = 0.0..=200.0;
const FIELDS_OF_VIEW: RangeInclusive<f32> = 30.0..=140.0;
const DISTANCES: RangeInclusive<f32> = 0.0..=1000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Matrix,
    TurnAndZoom,
    Perspective,
    Camera,
    Fog,
}

impl Step {
    pub const ALL: [Self; 5] = [Self::Matrix, Self::TurnAndZoom, Self::Perspective, Self::Camera, Self::Fog];

    pub fn name(self) -> &'static str {
        match self {
            Self::Matrix => "One matrix",
            Self::TurnAndZoom => "Turn and zoom",
            Self::Perspective => "x / z",
            Self::Camera => "A camera",
            Self::Fog => "Fog",
        }
    }

    fn sentence(self) -> &'static str {
        match self {
            Self::Matrix => {
                "A step to the right on the screen moves by (A, C) on the plane, and a step down by (B, D): drag the outline's dots, or the numbers."
            }
            Self::TurnAndZoom => {
                "To turn by an angle, A and D are its cosine, B its sine and C minus its sine; to zoom in, all four get smaller."
            }
            Self::Perspective => {
                "HDMA gives each line a matrix of its own, with A = height / z for the line that is z below the horizon, so far lines take longer steps."
            }
            Self::Camera => {
                "A camera turns each line's matrix by its heading, and puts the centre under the eye: drag the eye, or the dot that it looks at."
            }
            Self::Fog => {
                "A second HDMA table mixes more of the FIXED colour into the lines that are further away."
            }
        }
    }

    fn has_perspective(self) -> bool {
        self >= Self::Perspective
    }
}

/// The registers of a layer that is seen from above, in 16.16.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Flat {
    /// A, B, C and D.
    matrix: [i32; 4],
    scroll: [i32; 2],
    center: [i32; 2],
}

impl Flat {
    /// Shows the place `pivot` of the plane at `on_screen`. The half makes each dot show what lies under its centre.
    fn placed(matrix: Matrix, pivot: Vec2, on_screen: (i32, i32)) -> Self {
        let scroll = pivot - Vec2::int(on_screen.0, on_screen.1) + Vec2::new(Fixed::HALF, Fixed::HALF);
        let matrix = matrix.record().map(u32::cast_signed);
        Self { matrix, scroll: [scroll.x.0, scroll.y.0], center: [pivot.x.0, pivot.y.0] }
    }

    fn placement(&self) -> impl Iterator<Item = (u32, i32)> {
        [layer::SCROLL_X, layer::SCROLL_Y, layer::CENTER_X, layer::CENTER_Y]
            .into_iter()
            .zip([self.scroll, self.center].concat())
    }
}

pub struct Mode7Bench {
    step: Step,
    plane: Art,
    flat: Flat,
    camera: Camera,
    fog: Fog,
    stage: stage::Stage,
}

impl Default for Mode7Bench {
    fn default() -> Self {
        Self::at(Step::Matrix)
    }
}

impl Mode7Bench {
    pub fn at(step: Step) -> Self {
        Self::with_plane(step, Art::town())
    }

    fn with_plane(step: Step, plane: Art) -> Self {
        let (width, height) = (plane.size().0 as i32, plane.size().1 as i32);
        let middle = Vec2::int(width / 2, height / 2);
        let angle = Angle::degrees(if step == Step::TurnAndZoom { 30 } else { 0 });
        let heading = Angle::degrees(if step >= Step::Camera { 25 } else { 0 });
        Self {
            step,
            flat: Flat::placed(
                Matrix::rotate_zoom(angle, Fixed::ratio(WIDTH as i32, width.max(height))),
                middle,
                MIDDLE,
            ),
            camera: Camera {
                position: Vec2::int(width / 2, height),
                heading,
                height: Fixed::int(24),
                horizon: 64,
                ..Camera::default()
            },
            fog: Fog { color: HAZE, near: Fixed::int(60), far: Fixed::int(400) },
            plane,
            stage: stage::Stage::default(),
        }
    }

    pub fn use_plane(&mut self, plane: Art) {
        *self = Self::with_plane(self.step, plane);
    }

    /// The camera in use. The first step with perspective looks straight up the plane.
    fn camera(&self) -> Camera {
        if self.step == Step::Perspective {
            Camera { heading: Angle::ZERO, ..self.camera }
        } else {
            self.camera
        }
    }

    pub fn scene(&self) -> Scene {
        let Art { ctrl, palette, map, tiles } = self.plane.clone();
        let mut uploads = Vec::from(
            [("colors", PALETTE.base, palette), ("map", VRAM.base, map), ("tiles", TILES.base, tiles)]
                .map(|(name, address, bytes)| Upload { name, address, bytes }),
        );
        uploads.retain(|upload| !upload.bytes.is_empty());
        let mut scene = Scene { title: "A plane in Mode 7", uploads, ..Scene::default() };
        let mut own = vec![
            (layer::CTRL, (ctrl | LayerCtrl::MATRIX).bits() as i32),
            (layer::MAP, VRAM.base as i32),
            (layer::TILES, TILES.base as i32),
        ];
        if self.step.has_perspective() {
            let camera = self.camera();
            own.extend(
                Flat::placed(Matrix::IDENTITY, camera.position, (MIDDLE.0, camera.horizon)).placement(),
            );
            self.add_perspective(&mut scene);
        } else {
            own.extend(
                [layer::A, layer::B, layer::C, layer::D]
                    .into_iter()
                    .zip(self.flat.matrix)
                    .chain(self.flat.placement()),
            );
        }
        scene
            .registers
            .extend(own.into_iter().map(|(register, value)| (layer::at(0, register), value as u32)));
        scene.registers.extend([(display::BACKDROP, SKY.into()), (display::MAIN, Sources::LAYER0.bits())]);
        scene
    }

    fn add_perspective(&self, scene: &mut Scene) {
        let view = self.camera().view();
        let (floor, matrix) = (view.lines(), view.matrices());
        let table = |name, about, target, record: &dyn Fn(i32) -> Vec<u32>| Table {
            name,
            about,
            target,
            records: (0..HEIGHT as i32).map(record).collect(),
        };
        let matrices =
            |line| if floor.contains(&line) { matrix(line) } else { Matrix::IDENTITY }.record().to_vec();
        let screens = |line| vec![if floor.contains(&line) { Sources::LAYER0.bits() } else { 0 }];
        scene.tables.push(table("matrices", "A, B, C and D", layer::at(0, layer::A), &matrices));
        scene.tables.push(table(
            "horizon",
            "MAIN, which hides the plane above the horizon,",
            display::MAIN,
            &screens,
        ));
        if self.step == Step::Fog {
            // A line's centre is z from the horizon, and shows what lies height · focal / z ahead.
            let depth =
                |line: i32| view.height / (Fixed::int(line - view.horizon) + Fixed::HALF).abs() * view.focal;
            let mix = Blend::MIX | Blend::LAYER0 | Blend::BACKDROP;
            let weight = |line| if depth(line) < Fixed::ZERO { 16 } else { self.fog.weight(depth(line)) };
            scene.tables.push(table("fog", "BLEND", display::BLEND, &|line| {
                vec![mix.with(Blend::WEIGHT, weight(line)).bits()]
            }));
            scene.registers.push((display::FIXED, self.fog.color.into()));
        }
    }

    /// Brings the camera and the fog into the sliders' ranges.
    fn clamp(&mut self) {
        let within = |value: Fixed, range: RangeInclusive<f32>| {
            Fixed(value.0.clamp(to_fixed(*range.start()), to_fixed(*range.end())))
        };
        let [narrowest, widest] =
            [FIELDS_OF_VIEW.start(), FIELDS_OF_VIEW.end()].map(|&it| Angle::degrees(it as i32));
        let Self { camera, fog, .. } = self;
        camera.height = within(camera.height, HEIGHTS);
        camera.horizon = camera.horizon.clamp(*HORIZONS.start() as i32, *HORIZONS.end() as i32);
        camera.field_of_view = camera.field_of_view.clamp(narrowest, widest);
        camera.heading = camera.heading.signed();
        fog.near = within(fog.near, DISTANCES);
        fog.far = within(fog.far, DISTANCES).max(fog.near + Fixed::ONE);
    }

    /// The settings, for a link.
    pub fn numbers(&self) -> Vec<i32> {
        let (Flat { matrix, scroll, center }, Camera { position, heading, height, horizon, field_of_view }) =
            (self.flat, self.camera);
        let camera = [position.x.0, position.y.0, heading.0, height.0, horizon, field_of_view.0];
        [&[self.step as i32][..], &matrix, &scroll, &center, &camera, &[self.fog.near.0, self.fog.far.0]]
            .concat()
    }

    pub fn from_numbers(numbers: &[i32]) -> Option<Self> {
        let &[step, a, b, c, d, sx, sy, cx, cy, x, y, heading, height, horizon, field_of_view, near, far] =
            numbers
        else {
            return None;
        };
        let (position, heading, field_of_view) =
            (Vec2::new(Fixed(x), Fixed(y)), Angle(heading), Angle(field_of_view));
        let mut bench = Self {
            flat: Flat { matrix: [a, b, c, d], scroll: [sx, sy], center: [cx, cy] },
            camera: Camera { position, heading, height: Fixed(height), horizon, field_of_view },
            fog: Fog { color: HAZE, near: Fixed(near), far: Fixed(far) },
            ..Self::at(*Step::ALL.get(usize::try_from(step).ok()?)?)
        };
        bench.clamp();
        Some(bench)
    }
}
