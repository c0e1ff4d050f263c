//! Meshes in perspective: culled, clipped, shaded and sorted into triangles for the blitter.

use crate::draw::{Canvas, Polygons};
use crate::{Fixed, HEIGHT, Point, Transform, Vec2, Vec3, WIDTH, fx};

/// Triangles are clipped where they lie this many times their depth off the axis. That is far off
/// the picture, and within what the blitter takes.
const GUARD_SHIFT: u32 = 2;

/// A triangle of a mesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Face {
    /// Places among the vertices, clockwise as seen from outside.
    pub corners: [u16; 3],
    /// Its palette index; with shades, the darkest.
    pub color: u8,
    /// How many indices from `color` on run from dark to light. 0 and 1 leave it unlit.
    pub shades: u8,
}

impl Face {
    /// The direction that it faces, at a length of 1. It is slow, so work it out once.
    pub fn normal(&self, vertices: &[Vec3]) -> Vec3 {
        let [a, b, c] = self.corners.map(|corner| vertices[usize::from(corner)]);
        (c - a).normalized().cross((b - a).normalized()).normalized()
    }
}

/// A solid's shape.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    /// Its corners, about its own origin.
    pub vertices: &'a [Vec3],
    /// Its triangles.
    pub faces: &'a [Face],
    /// Each face's [`normal`](Face::normal). A face that has none is unlit.
    pub normals: &'a [Vec3],
}

/// An eye in space, which looks along its own z.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Camera3 {
    /// Where it is, and a rotation for the way that it looks.
    pub transform: Transform,
    /// Where on the screen it looks.
    pub center: Point,
    /// The depth at which a unit is as wide as a dot, from 64 to 1,024.
    pub focal: Fixed,
    /// Nothing nearer shows. At least 1/16.
    pub near: Fixed,
    /// The direction to the light in the world, at a length of 1.
    pub light: Vec3,
}

impl Camera3 {
    /// At the origin, with a view of 65 degrees and the light above its left shoulder.
    pub const fn new() -> Self {
        let light = Vec3::new(fx(-0.48), fx(-0.6), fx(-0.64));
        Self {
            transform: Transform::IDENTITY,
            center: Point::CENTER,
            focal: fx(200.0),
            near: fx(0.25),
            light,
        }
    }

    /// Where a point of the world shows; `None` if it is too near, or far off the picture.
    pub fn project(&self, point: Vec3) -> Option<Point> {
        let seen = self.transform.matrix.transposed() * (point - self.transform.position);
        self.is_inside(seen).then(|| self.to_screen(seen))
    }

    /// How far inside each clipping plane a point lies, which is given as the eye sees it.
    #[inline(always)]
    fn distances(&self, Vec3 { x, y, z }: Vec3) -> [Fixed; 5] {
        let (x, y) = (Fixed(x.0 >> GUARD_SHIFT), Fixed(y.0 >> GUARD_SHIFT));
        [z - self.near, z - x, z + x, z - y, z + y]
    }

    #[inline(always)]
    fn is_inside(&self, seen: Vec3) -> bool {
        self.distances(seen).iter().fold(0, |signs, distance| signs | distance.0) >= 0
    }

    #[inline(always)]
    fn to_screen(self, seen: Vec3) -> Point {
        self.center + (Vec2::new(seen.x, seen.y) * (self.focal / seen.z)).round()
    }
}

impl Default for Camera3 {
    fn default() -> Self {
        Self::new()
    }
}

/// A face, or a part of one, on the screen.
#[derive(Clone, Copy, Debug)]
pub struct Triangle {
    corners: [[i16; 2]; 3],
    /// Its palette index, with the light on it.
    pub color: u8,
    /// Its place among its mesh's faces.
    pub face: u16,
}

impl Triangle {
    /// Its corners, clockwise.
    #[inline(always)]
    pub fn corners(&self) -> [Point; 3] {
        let point = |[x, y]: [i16; 2]| Point::new(x.into(), y.into());
        [point(self.corners[0]), point(self.corners[1]), point(self.corners[2])]
    }
}

/// A vertex as the eye sees it.
#[derive(Clone, Copy)]
struct Seen {
    at: Point,
    /// 0 if it lies outside a clipping plane.
    depth: Fixed,
}

/// The triangles of one picture, from any number of meshes. It has room for `N` of them, and for a
/// mesh of `N` vertices, in 36 bytes each.
pub struct Scene<const N: usize = 256> {
    camera: Camera3,
    vertices: [Seen; N],
    triangles: [Triangle; N],
    /// Each triangle's depth and place.
    order: [(Fixed, u32); N],
    count: usize,
}

impl<const N: usize> Scene<N> {
    /// An empty scene. Keep it from frame to frame, since making one takes time.
    pub const fn new() -> Self {
        Self {
            camera: Camera3::new(),
            vertices: [Seen { at: Point::new(0, 0), depth: Fixed::ZERO }; N],
            triangles: [Triangle { corners: [[0; 2]; 3], color: 0, face: 0 }; N],
            order: [(Fixed::ZERO, 0); N],
            count: 0,
        }
    }

    /// Empties the scene for a new picture.
    pub fn begin(&mut self, camera: &Camera3) {
        (self.camera, self.count) = (*camera, 0);
    }

    /// Adds the faces that are turned to the eye and on the picture. Any past the `N`th are dropped.
    #[track_caller]
    pub fn add(&mut self, mesh: &Mesh, placed: &Transform) {
        assert!(mesh.vertices.len() <= N, "the mesh has more than the scene's {N} vertices");
        let camera = self.camera;
        let to_eye = camera.transform.inverse() * *placed;
        for (&vertex, result) in mesh.vertices.iter().zip(&mut self.vertices) {
            let seen = to_eye * vertex;
            match camera.is_inside(seen) {
                true => *result = Seen { at: camera.to_screen(seen), depth: seen.z },
                false => result.depth = Fixed::ZERO,
            }
        }
        // The light is turned back into the mesh's own space, which saves turning its normals.
        let light = placed.matrix.transposed() * camera.light;
        let is_scaled = (light.dot(light) - Fixed::ONE).abs() > fx(0.01);
        let light = if is_scaled && !mesh.normals.is_empty() { light.normalized() } else { light };

        for (number, face) in mesh.faces.iter().enumerate() {
            let color = || match mesh.normals.get(number) {
                Some(normal) if face.shades > 1 => {
                    let lit = (normal.dot(light).0 + Fixed::ONE.0).clamp(0, 2 * Fixed::ONE.0 - 1);
                    face.color.wrapping_add(((lit * i32::from(face.shades)) >> 17) as u8)
                }
                _ => face.color,
            };
            let vertex =
                |corner: usize| self.vertices[..mesh.vertices.len()][usize::from(face.corners[corner])];
            let (a, b, c) = (vertex(0), vertex(1), vertex(2));
            if a.depth.0 != 0 && b.depth.0 != 0 && c.depth.0 != 0 {
                self.push([a, b, c], number, color);
            } else {
                self.clip(
                    face.corners.map(|corner| to_eye * mesh.vertices[usize::from(corner)]),
                    number,
                    color(),
                );
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, [a, b, c]: [Seen; 3], face: usize, color: impl FnOnce() -> u8) {
        let all = |is_past: fn(Point) -> bool| is_past(a.at) && is_past(b.at) && is_past(c.at);
        let is_off = || {
            all(|at| at.x <= 0) || all(|at| at.x >= WIDTH) || all(|at| at.y <= 0) || all(|at| at.y >= HEIGHT)
        };
        if a.at.winding(b.at, c.at) > 0 && !is_off() && self.count < N {
            let short = |at: Point| [at.x as i16, at.y as i16];
            let corners = [short(a.at), short(b.at), short(c.at)];
            self.triangles[self.count] = Triangle { corners, color: color(), face: face as u16 };
            self.order[self.count] =
                (Fixed((a.depth.0 >> 2) + (b.depth.0 >> 2) + (c.depth.0 >> 2)), self.count as u32);
            self.count += 1;
        }
    }

    /// Cuts a triangle by each plane in turn, as Sutherland and Hodgman do, and adds what is left.
    #[inline(never)]
    fn clip(&mut self, triangle: [Vec3; 3], face: usize, color: u8) {
        let camera = self.camera;
        let (mut polygon, mut count) = ([Vec3::ZERO; 8], 3);
        polygon[..3].copy_from_slice(&triangle);
        for plane in 0..5 {
            let (old, old_count) = (polygon, core::mem::take(&mut count));
            for at in 0..old_count {
                let ends = [old[at], old[if at + 1 == old_count { 0 } else { at + 1 }]];
                let [from, to] = ends.map(|point| (point, camera.distances(point)[plane]));
                // Always from the inner end, so that two faces cut their shared edge at the same point.
                let ((inner, inside), (outer, outside)) =
                    if from.1 >= to.1 { (from, to) } else { (to, from) };
                let crossing = (inside.0 >= 0 && outside.0 < 0)
                    .then(|| inner + (outer - inner) * (inside / (inside - outside)));
                for point in (from.1.0 >= 0).then_some(from.0).into_iter().chain(crossing) {
                    polygon[count.min(7)] = point;
                    count = (count + 1).min(8);
                }
            }
            if count < 3 {
                return;
            }
        }
        let seen = |point: Vec3| {
            // Rounding may leave a cut point just outside.
            let least = Fixed(point.x.abs().max(point.y.abs()).0 >> GUARD_SHIFT);
            let depth = point.z.max(camera.near).max(least);
            Seen { at: camera.to_screen(Vec3 { z: depth, ..point }), depth }
        };
        let (first, mut previous) = (seen(polygon[0]), seen(polygon[1]));
        for next in polygon[2..count].iter().map(|&point| seen(point)) {
            self.push([first, core::mem::replace(&mut previous, next), next], face, || color);
        }
    }

    /// The triangles from the furthest to the nearest, by the mean depth of their corners.
    pub fn sorted(&mut self) -> impl Iterator<Item = &Triangle> {
        let order = &mut self.order[..self.count];
        order.sort_unstable_by_key(|&(depth, _)| depth);
        order.iter().rev().map(|&(_, place)| &self.triangles[place as usize])
    }

    /// Draws the triangles, the nearer over the further.
    pub fn draw(&mut self, canvas: &mut impl Canvas) {
        self.sorted().for_each(|triangle| canvas.triangle(triangle.corners(), triangle.color));
    }
}

impl<const N: usize> Default for Scene<N> {
    fn default() -> Self {
        Self::new()
    }
}
