//! Vectors, matrices and meshes in three dimensions.

use core::mem::MaybeUninit;

use super::slice;
use crate::{Angle, Camera3, Face, Fixed, Matrix3, Mesh, Point, Scene, Transform, Vec3};

// All zeros, so that it takes no room in the ROM. `s7_scene_begin` gives it a camera.
static mut SCENE: Scene<1024> = unsafe { core::mem::zeroed() };

pub(super) fn scene() -> &'static mut Scene<1024> {
    let scene = &raw mut SCENE;
    unsafe { &mut *scene }
}

/// The sum.
#[unsafe(no_mangle)]
pub extern "C" fn s7_vec3_add(a: Vec3, b: Vec3) -> Vec3 {
    a + b
}

/// The difference.
#[unsafe(no_mangle)]
pub extern "C" fn s7_vec3_sub(a: Vec3, b: Vec3) -> Vec3 {
    a - b
}

/// A vector times a number.
#[unsafe(no_mangle)]
pub extern "C" fn s7_vec3_scale(vector: Vec3, factor: Fixed) -> Vec3 {
    vector * factor
}

/// The dot product.
#[unsafe(no_mangle)]
pub extern "C" fn s7_vec3_dot(a: Vec3, b: Vec3) -> Fixed {
    a.dot(b)
}

/// The cross product.
#[unsafe(no_mangle)]
pub extern "C" fn s7_vec3_cross(a: Vec3, b: Vec3) -> Vec3 {
    a.cross(b)
}

/// The length, which saturates.
#[unsafe(no_mangle)]
pub extern "C" fn s7_vec3_length(vector: Vec3) -> Fixed {
    vector.length()
}

/// The same direction at a length of 1.
#[unsafe(no_mangle)]
pub extern "C" fn s7_vec3_normalized(vector: Vec3) -> Vec3 {
    vector.normalized()
}

/// Rolls clockwise, then pitches up, then yaws to the right.
#[unsafe(no_mangle)]
pub extern "C" fn s7_matrix3_rotation(yaw: Angle, pitch: Angle, roll: Angle) -> Matrix3 {
    Matrix3::rotation(yaw, pitch, roll)
}

/// Makes everything `factor` times as large.
#[unsafe(no_mangle)]
pub extern "C" fn s7_matrix3_scaling(factor: Fixed) -> Matrix3 {
    Matrix3::scaling(factor)
}

/// The product, in which `b` acts first.
#[unsafe(no_mangle)]
pub extern "C" fn s7_matrix3_mul(a: &Matrix3, b: &Matrix3) -> Matrix3 {
    *a * *b
}

/// A matrix times a vector.
#[unsafe(no_mangle)]
pub extern "C" fn s7_matrix3_apply(matrix: &Matrix3, vector: Vec3) -> Vec3 {
    *matrix * vector
}

/// The product, in which `b` acts first.
#[unsafe(no_mangle)]
pub extern "C" fn s7_transform_mul(a: &Transform, b: &Transform) -> Transform {
    *a * *b
}

/// Where a transform takes a point.
#[unsafe(no_mangle)]
pub extern "C" fn s7_transform_apply(transform: &Transform, point: Vec3) -> Vec3 {
    *transform * point
}

/// What undoes a transform whose matrix is a rotation.
#[unsafe(no_mangle)]
pub extern "C" fn s7_transform_inverse(transform: &Transform) -> Transform {
    transform.inverse()
}

/// An eye at the origin, with a view of 65 degrees and the light above its left shoulder.
#[unsafe(no_mangle)]
pub extern "C" fn s7_camera3() -> Camera3 {
    Camera3::new()
}

/// Finds where a point of the world shows. False if it is too near, or far off the picture.
#[unsafe(no_mangle)]
pub extern "C" fn s7_camera3_project(camera: &Camera3, point: Vec3, result: &mut MaybeUninit<Point>) -> bool {
    camera.project(point).map(|at| result.write(at)).is_some()
}

/// The direction that a face faces, at a length of 1. It is slow, so work it out once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_face_normal(face: &Face, vertices: *const Vec3) -> Vec3 {
    let [a, b, c] = face.corners;
    face.normal(unsafe { slice(vertices, u32::from(a.max(b).max(c)) + 1) })
}

/// Empties the scene for a new picture. It has room for 1,024 triangles.
#[unsafe(no_mangle)]
pub extern "C" fn s7_scene_begin(camera: &Camera3) {
    scene().begin(camera);
}

/// Adds those faces of a mesh of up to 1,024 vertices that are turned to the eye and on the picture.
/// `normals` has one for each face, or is null for no light.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn s7_scene_add(
    vertices: *const Vec3,
    vertex_count: u32,
    faces: *const Face,
    face_count: u32,
    normals: *const Vec3,
    placed: &Transform,
) {
    let normals = unsafe { slice(normals, if normals.is_null() { 0 } else { face_count }) };
    let (vertices, faces) = unsafe { (slice(vertices, vertex_count), slice(faces, face_count)) };
    scene().add(&Mesh { vertices, faces, normals }, placed);
}
