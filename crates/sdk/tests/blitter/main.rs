//! The SDK's shapes on the real blitter, against plain geometry.

mod meshes;
mod rig;
mod scenes;
mod shapes;
