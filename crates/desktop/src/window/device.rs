//! One graphics device, with the window's surface: `pixels` holds the picture and the surface, and `egui`
//! paints both it and the controls.

use std::sync::Arc;

use egui::epaint::ImageDelta;
use egui::{ClippedPrimitive, ColorImage, TextureId, TextureOptions};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};
use pixels::{Pixels, PixelsBuilder, SurfaceTexture};
use slope7_regs::timing::{HEIGHT, WIDTH};
use slope7_viewer::ScreenPicture;
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::opengl::{self, OpenGl};
use super::retries::{self, GaveUp};

/// The texture that holds the machine's picture: the first that is registered with a renderer.
pub const SCREEN: TextureId = TextureId::User(0);
/// Neither format converts from or to sRGB, so every colour reaches the screen bit for bit.
const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
const SURFACE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Bgra8Unorm;

/// What one frame of the window shows.
pub struct Scene<'a> {
    pub picture: Option<ScreenPicture<'a>>,
    pub meshes: &'a [ClippedPrimitive],
    pub pixels_per_point: f32,
}

enum Surface {
    Pixels(Box<Pixels<'static>>),
    OpenGl(Box<OpenGl>),
}

impl Surface {
    fn device_and_queue(&self) -> (&wgpu::Device, &wgpu::Queue) {
        match self {
            Self::Pixels(pixels) => (pixels.device(), pixels.queue()),
            Self::OpenGl(surface) => (&surface.device, &surface.queue),
        }
    }
}

pub struct Device {
    renderer: Renderer,
    surface: Surface,
    size: PhysicalSize<u32>,
}

impl Device {
    pub fn new(window: &Arc<Window>) -> Result<Self, pixels::Error> {
        // The first `resize` sets the real size, when errors are no longer fatal.
        let size = PhysicalSize::new(1, 1);
        let pixels =
            PixelsBuilder::new(WIDTH as u32, HEIGHT as u32, SurfaceTexture::new(1, 1, window.clone()))
                .texture_format(PICTURE_FORMAT)
                .surface_texture_format(SURFACE_FORMAT)
                .build();
        let (surface, format) = match pixels {
            Ok(pixels) => (Surface::Pixels(pixels.into()), SURFACE_FORMAT),
            Err(error) => (Surface::OpenGl(OpenGl::new(window).ok_or(error)?.into()), opengl::FORMAT),
        };
        let (device, _) = surface.device_and_queue();
        // By default an error panics. One that matters also fails the next frame.
        device.on_uncaptured_error(Arc::new(|_| {}));
        let mut renderer =
            Renderer::new(device, format, RendererOptions { dithering: false, ..Default::default() });
        if let Surface::Pixels(pixels) = &surface {
            let view = pixels.texture().create_view(&Default::default());
            let screen = renderer.register_native_texture(device, &view, wgpu::FilterMode::Nearest);
            debug_assert_eq!(screen, SCREEN);
        }
        Ok(Self { renderer, surface, size })
    }

    /// Fits the surface to the window. Returns false if that has no area, or more than the adapter can hold.
    pub fn resize(&mut self, size: PhysicalSize<u32>) -> bool {
        let fits = match &mut self.surface {
            _ if size == self.size => true,
            Surface::Pixels(pixels) => pixels.resize_surface(size.width, size.height).is_ok(),
            Surface::OpenGl(surface) => surface.resize(size),
        };
        if fits {
            self.size = size;
        }
        fits
    }

    pub fn upload(&mut self, id: TextureId, delta: &ImageDelta) {
        let (device, queue) = self.surface.device_and_queue();
        self.renderer.update_texture(device, queue, id, delta);
    }

    pub fn free(&mut self, id: TextureId) {
        self.renderer.free_texture(&id);
    }

    fn set_picture(
        &mut self,
        ScreenPicture { rgba, width }: &ScreenPicture,
    ) -> Result<(), pixels::TextureError> {
        let height = width / WIDTH * HEIGHT;
        let Surface::Pixels(pixels) = &mut self.surface else {
            let image = ColorImage::from_rgba_premultiplied([*width, height], rgba);
            self.upload(SCREEN, &ImageDelta::full(image, TextureOptions::NEAREST));
            return Ok(());
        };
        if rgba.len() != pixels.frame().len() {
            pixels.resize_buffer(*width as u32, height as u32)?;
            let (view, filter) =
                (pixels.texture().create_view(&Default::default()), wgpu::FilterMode::Nearest);
            self.renderer.update_egui_texture_from_wgpu_texture(pixels.device(), &view, filter, SCREEN);
        }
        pixels.frame_mut().copy_from_slice(rgba);
        Ok(())
    }

    pub fn draw(&mut self, window: &Window, scene: &Scene) -> Result<Result<(), pixels::Error>, GaveUp> {
        if let Some(Err(error)) = scene.picture.as_ref().map(|picture| self.set_picture(picture)) {
            return Ok(Err(error.into()));
        }
        let screen =
            ScreenDescriptor { size_in_pixels: self.size.into(), pixels_per_point: scene.pixels_per_point };
        let (device, queue) = self.surface.device_and_queue();
        let mut paint = |encoder: &mut wgpu::CommandEncoder, view: &wgpu::TextureView| {
            self.renderer.update_buffers(device, queue, encoder, scene.meshes, &screen);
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
        };
        match &self.surface {
            Surface::OpenGl(surface) => surface.render(paint).map(Ok),
            Surface::Pixels(pixels) => retries::bounded(|| {
                pixels.render_with(|encoder, view, _| {
                    paint(encoder, view);
                    Ok(())
                })
            }),
        }
    }
}
