//! Drawing that survives the loss of the surface or the device.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::epaint::ImageDelta;
use egui::{TextureId, TexturesDelta};
use winit::window::Window;

use super::device::{Device, Scene};
use super::error::{WindowError, cause};
use super::retries::GaveUp;

/// How long to wait before trying again, when nothing could be drawn.
pub const RETRY_AFTER: Duration = Duration::from_millis(100);
/// How many times in a row a lost device may fail to come back.
const ATTEMPTS: u32 = 100;

/// All that `egui` has put into each of its textures.
type Textures = HashMap<TextureId, Vec<ImageDelta>>;

/// Draws into a window, and starts over when the surface or the device is lost.
pub struct Gpu {
    window: Arc<Window>,
    device: Option<Device>,
    /// Kept for the next device.
    textures: Textures,
    failures: u32,
    failed_at: Instant,
}

impl Gpu {
    pub fn new(window: Arc<Window>) -> Result<Self, WindowError> {
        let textures = Textures::new();
        let device = Some(new_device(&window, &textures)?);
        Ok(Self { window, device, textures, failures: 0, failed_at: Instant::now() })
    }

    /// Shows a frame, unless the window has no area. Returns false if it should be tried again soon.
    pub fn present(&mut self, scene: &Scene, changes: TexturesDelta) -> Result<bool, WindowError> {
        for (id, delta) in changes.set {
            self.device.iter_mut().for_each(|device| device.upload(id, &delta));
            let history = self.textures.entry(id).or_default();
            if delta.is_whole() {
                history.clear();
            }
            history.push(delta);
        }
        let drawn = self.draw(scene);
        for id in changes.free {
            self.textures.remove(&id);
            self.device.iter_mut().for_each(|device| device.free(id));
        }
        drawn.or_else(|error| {
            (self.failures, self.failed_at) = (self.failures + 1, Instant::now());
            if self.failures < ATTEMPTS { Ok(false) } else { Err(error) }
        })
    }

    fn draw(&mut self, scene: &Scene) -> Result<bool, WindowError> {
        if self.window.is_minimized() == Some(true) {
            return Ok(true);
        }
        // A device that fails is dropped on the way out.
        let mut device = match self.device.take() {
            Some(device) => device,
            None if self.failed_at.elapsed() < RETRY_AFTER => return Ok(false),
            None => new_device(&self.window, &self.textures)?,
        };
        let size = self.window.inner_size();
        let outcome = if device.resize(size) { device.draw(&self.window, scene) } else { Ok(Ok(())) };
        let drawn = match outcome {
            Ok(result) => result.map(|()| true).map_err(no_adapter)?,
            Err(GaveUp) if self.window.inner_size() != size => false,
            Err(GaveUp) => return Err(WindowError::NoAdapter("the window's surface was lost".into())),
        };
        (self.device, self.failures) = (Some(device), 0);
        Ok(drawn)
    }
}

fn no_adapter(error: pixels::Error) -> WindowError {
    WindowError::NoAdapter(cause(&error.to_string()))
}

fn new_device(window: &Arc<Window>, textures: &Textures) -> Result<Device, WindowError> {
    let mut device = Device::new(window).map_err(no_adapter)?;
    for (&id, history) in textures {
        history.iter().for_each(|delta| device.upload(id, delta));
    }
    Ok(device)
}
