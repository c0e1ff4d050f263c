//! Drawing: `pixels` holds the picture and the surface, and `egui` paints both it and the controls.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, TextureId, TexturesDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use slope7_regs::timing::{HEIGHT, WIDTH};
use slope7_viewer::ScreenPicture;
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::error::{WindowError, cause};
use super::retries::{self, GaveUp};

/// The texture that holds the machine's picture: the first that is registered with a renderer.
pub const SCREEN: TextureId = TextureId::User(0);
/// How long to wait before trying again, when nothing could be drawn.
pub const RETRY_AFTER: Duration = Duration::from_millis(100);
/// How many times in a row a lost device may fail to come back.
const ATTEMPTS: u32 = 100;
/// Neither format converts from or to sRGB, so every colour reaches the screen bit for bit.
const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SURFACE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

/// All that `egui` has put into each of its textures.
type Textures = HashMap<TextureId, Vec<ImageDelta>>;

/// What one frame of the window shows.
pub struct Scene<'a> {
    pub picture: Option<ScreenPicture<'a>>,
    pub meshes: &'a [ClippedPrimitive],
    pub pixels_per_point: f32,
}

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
        let device = Some(Device::new(&window, &textures)?);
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
            self.device.iter_mut().for_each(|device| device.renderer.free_texture(&id));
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
            None => Device::new(&self.window, &self.textures)?,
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

struct Device {
    renderer: Renderer,
    pixels: Pixels<'static>,
    size: PhysicalSize<u32>,
}

impl Device {
    fn new(window: &Arc<Window>, textures: &Textures) -> Result<Self, WindowError> {
        // The first `draw` sets the real size, when errors are no longer fatal.
        let size = PhysicalSize::new(1, 1);
        let surface = SurfaceTexture::new(size.width, size.height, window.clone());
        let pixels = PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, surface)
            .texture_format(PICTURE_FORMAT)
            .surface_texture_format(SURFACE_FORMAT)
            .build()
            .map_err(no_adapter)?;
        // By default an error panics. One that matters also fails the next `render_with`.
        pixels.device().on_uncaptured_error(Arc::new(|_| {}));
        let options = RendererOptions { dithering: false, ..Default::default() };
        let mut renderer = Renderer::new(pixels.device(), SURFACE_FORMAT, options);
        let view = pixels.texture().create_view(&Default::default());
        let screen = renderer.register_native_texture(pixels.device(), &view, wgpu::FilterMode::Nearest);
        debug_assert_eq!(screen, SCREEN);
        let mut device = Self { renderer, pixels, size };
        for (&id, history) in textures {
            history.iter().for_each(|delta| device.upload(id, delta));
        }
        Ok(device)
    }

    /// Fits the surface to the window. Returns false if that has no area, or more than the adapter can hold.
    fn resize(&mut self, size: PhysicalSize<u32>) -> bool {
        if size != self.size && self.pixels.resize_surface(size.width, size.height).is_ok() {
            self.size = size;
        }
        size == self.size
    }

    fn upload(&mut self, id: TextureId, delta: &ImageDelta) {
        self.renderer.update_texture(self.pixels.device(), self.pixels.queue(), id, delta);
    }

    fn set_picture(
        &mut self,
        ScreenPicture { rgba, width }: &ScreenPicture,
    ) -> Result<(), pixels::TextureError> {
        if rgba.len() != self.pixels.frame().len() {
            self.pixels.resize_buffer(*width as u32, (width / WIDTH * HEIGHT) as u32)?;
            let (device, view) =
                (self.pixels.device(), self.pixels.texture().create_view(&Default::default()));
            self.renderer.update_egui_texture_from_wgpu_texture(
                device,
                &view,
                wgpu::FilterMode::Nearest,
                SCREEN,
            );
        }
        self.pixels.frame_mut().copy_from_slice(rgba);
        Ok(())
    }

    fn draw(&mut self, window: &Window, scene: &Scene) -> Result<Result<(), pixels::Error>, GaveUp> {
        if let Some(Err(error)) = scene.picture.as_ref().map(|picture| self.set_picture(picture)) {
            return Ok(Err(error.into()));
        }
        let screen =
            ScreenDescriptor { size_in_pixels: self.size.into(), pixels_per_point: scene.pixels_per_point };
        retries::bounded(|| {
            self.pixels.render_with(|encoder, view, gpu| {
                self.renderer.update_buffers(&gpu.device, &gpu.queue, encoder, scene.meshes, &screen);
                let ops = wgpu::Operations {
                    load: wgpu::LoadOp::Clear(wgpu::Color::BLACK),
                    store: wgpu::StoreOp::Store,
                };
                let target =
                    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
                let pass =
                    wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
                self.renderer.render(
                    &mut encoder.begin_render_pass(&pass).forget_lifetime(),
                    scene.meshes,
                    &screen,
                );
                window.pre_present_notify();
                Ok(())
            })
        })
    }
}
