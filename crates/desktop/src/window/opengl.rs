//! A surface for machines that have only OpenGL.
//!
//! `pixels` makes its `wgpu` instance without the display's handle, and OpenGL cannot show anything
//! on X11 or Wayland without that. So this one case goes to `wgpu` directly.

use std::sync::Arc;

use wgpu::CurrentSurfaceTexture as Acquired;
use winit::dpi::PhysicalSize;
use winit::window::Window;

use super::retries::GaveUp;

/// Has no conversion to sRGB, and OpenGL ES has it too.
pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct OpenGl {
    surface: wgpu::Surface<'static>,
    configuration: wgpu::SurfaceConfiguration,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl OpenGl {
    /// `None` if there is no OpenGL either, or if `WGPU_BACKEND` rules it out.
    pub fn new(window: &Arc<Window>) -> Option<Self> {
        let mut descriptor =
            wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone()));
        descriptor.backends &= wgpu::Backends::GL;
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window.clone()).ok()?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).ok()?;
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).ok()?;
        let configuration =
            wgpu::SurfaceConfiguration { format: FORMAT, ..surface.get_default_config(&adapter, 1, 1)? };
        surface.configure(&device, &configuration);
        Some(Self { surface, configuration, device, queue })
    }

    /// Returns false if the size has no area, or is more than the adapter can hold.
    pub fn resize(&mut self, PhysicalSize { width, height }: PhysicalSize<u32>) -> bool {
        let sides = 1..=self.device.limits().max_texture_dimension_2d;
        let fits = sides.contains(&width) && sides.contains(&height);
        if fits {
            (self.configuration.width, self.configuration.height) = (width, height);
            self.surface.configure(&self.device, &self.configuration);
        }
        fits
    }

    /// Shows what `paint` draws, unless the window is hidden.
    pub fn render(
        &self,
        paint: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView),
    ) -> Result<(), GaveUp> {
        let frame = match self.surface.get_current_texture() {
            Acquired::Success(frame) | Acquired::Suboptimal(frame) => frame,
            Acquired::Occluded | Acquired::Timeout => return Ok(()),
            Acquired::Outdated | Acquired::Lost | Acquired::Validation => return Err(GaveUp),
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        paint(&mut encoder, &frame.texture.create_view(&Default::default()));
        self.queue.submit([encoder.finish()]);
        frame.present();
        Ok(())
    }
}
