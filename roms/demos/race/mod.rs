//! The race itself: the course, and how karts drive round it.

use crate::track;
use slope7_sdk::prelude::*;
use slope7_sdk::regs::{Color as Channels, MapEntry};

pub const LAPS: usize = 3;
/// The start line, then each corner of the road in `art/planes/track.tmx`.
#[rustfmt::skip]
pub const COURSE: [(i32, i32); 11] = [
    (144, 614), (144, 144), (464, 144), (464, 432), (656, 432), (656, 176),
    (880, 176), (880, 656), (560, 656), (560, 880), (144, 880),
];
/// A corner counts as reached from this far before it.
const CORNER: Fixed = fx(62.0);
const STEERING: Angle = Angle(380);

/// The straight that leads to waypoint `index`: its end, its direction and its length.
pub fn leg(index: usize) -> (Vec2, Vec2, i32) {
    let (from, to) = (COURSE[(index + COURSE.len() - 1) % COURSE.len()], COURSE[index % COURSE.len()]);
    let (x, y) = (to.0 - from.0, to.1 - from.1);
    (Vec2::int(to.0, to.1), Vec2::int(x.signum(), y.signum()), x.abs() + y.abs())
}

/// The red, green and blue of the map's tile at `place`, judged by one of its pixels.
fn ground(place: Vec2) -> [u32; 3] {
    let index = ((place.y.floor() & 1023) / 8 * 128 + (place.x.floor() & 1023) / 8) as usize;
    let tile = MapEntry::TILE.get(u16::from_le_bytes(track::MAP.as_chunks().0[index]).into());
    let color =
        u16::from_le_bytes(track::PALETTE.as_chunks().0[usize::from(track::TILES[tile as usize * 64 + 27])]);
    [Channels::RED, Channels::GREEN, Channels::BLUE].map(|channel| channel.get(color.into()))
}

pub fn is_grass(place: Vec2) -> bool {
    let [red, green, blue] = ground(place);
    green > red + 4 && green > blue + 4
}

fn is_water(place: Vec2) -> bool {
    let [red, green, blue] = ground(place);
    blue > green && green > red + 8
}

#[derive(Clone, Copy)]
pub struct Kart {
    pub position: Vec2,
    pub heading: Angle,
    pub speed: Fixed,
    /// -1 to 1, as last steered.
    pub steering: Fixed,
    /// How many waypoints it has passed, the start line first.
    passed: usize,
    lane: Fixed,
    top_speed: Fixed,
}

impl Kart {
    /// On the grid. Number 0 is the player, who starts last and is a little faster.
    pub fn new(number: i32) -> Self {
        let lane = Fixed::int([0, -17, 16, -8, 9, -15][number as usize]);
        let position = Vec2::int(COURSE[0].0, 716 - 17 * number) + Vec2::new(lane, Fixed::ZERO);
        let top_speed = if number == 0 { fx(2.6) } else { fx(2.3) + fx(0.04) * number };
        Self {
            position,
            heading: Angle::ZERO,
            speed: Fixed::ZERO,
            steering: Fixed::ZERO,
            passed: 0,
            lane,
            top_speed,
        }
    }

    /// 1 in the first lap, and past [`LAPS`] once it has finished.
    pub fn lap(&self) -> usize {
        self.passed.div_ceil(COURSE.len()).max(1)
    }

    /// Greater for whoever is ahead.
    pub fn progress(&self) -> (usize, Fixed) {
        let (end, direction, _) = leg(self.passed);
        (self.passed, (self.position - end).dot(direction))
    }

    /// Steers for a point of its lane a little way ahead.
    pub fn autopilot(&self) -> Fixed {
        let (end, direction, _) = leg(self.passed);
        let astray = (end - self.position).dot(direction.right()) + self.lane;
        let toward = direction * fx(56.0) + direction.right() * astray;
        (toward.dot(Vec2::toward(self.heading).right()) / 12).clamp(-Fixed::ONE, Fixed::ONE)
    }

    /// One frame. `throttle` is -1, 0 or 1.
    pub fn drive(&mut self, steering: Fixed, throttle: i32) {
        let rough = is_grass(self.position) || is_water(self.position);
        let limit = if rough || throttle < 0 { fx(0.9) } else { self.top_speed };
        self.speed = self.speed.lerp(limit * throttle, if rough { fx(0.06) } else { fx(0.02) });
        self.steering = self.steering.lerp(steering, fx(0.3));
        let grip = self.speed.clamp(-Fixed::ONE, Fixed::ONE);
        self.heading += Angle((self.steering * grip * STEERING.0).round());
        let moved = self.position + Vec2::toward(self.heading) * self.speed;
        self.position = Vec2::new(moved.x.clamp(fx(8.0), fx(1016.0)), moved.y.clamp(fx(8.0), fx(1016.0)));

        let (end, direction, _) = leg(self.passed);
        let early = if self.passed.is_multiple_of(COURSE.len()) { Fixed::ZERO } else { CORNER };
        let offset = self.position - end;
        let crossed = offset.dot(direction) > -early && offset.dot(direction.right()).abs() < fx(130.0);
        self.passed += usize::from(crossed);
    }

    /// Is pushed away from `obstacle`, if it touches it.
    pub fn avoid(&mut self, obstacle: Vec2) {
        let away = self.position - obstacle;
        if away.x.abs() < fx(9.0) && away.y.abs() < fx(9.0) {
            self.position += away * fx(0.15);
            if away.dot(Vec2::toward(self.heading)) < Fixed::ZERO {
                self.speed = self.speed * fx(0.9);
            }
        }
    }
}
