//! The open window, between `winit` and `egui`.

use std::sync::Arc;

use egui::{ViewportEvent, ViewportId, ViewportInfo};
use slope7_viewer::Viewer;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Theme, Window};

use super::device::{SCREEN, Scene};
use super::error::{WindowError, cause};
use super::gpu::{Gpu, RETRY_AFTER};

pub struct Shell {
    gpu: Gpu,
    egui: egui_winit::State,
    window: Arc<Window>,
    viewport: ViewportInfo,
    title: String,
}

impl Shell {
    pub fn open(event_loop: &ActiveEventLoop, viewer: &Viewer) -> Result<Self, WindowError> {
        let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
        let room = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
        let size = viewer.window_size(room.map(|room| egui::vec2(room.width, room.height)));
        let title = viewer.title();
        let attributes = Window::default_attributes()
            .with_title(&title)
            .with_theme(Some(Theme::Dark))
            .with_inner_size(LogicalSize::new(size.x, size.y));
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|error| WindowError::NoDisplay(cause(&error.to_string())))?);
        let gpu = Gpu::new(window.clone())?;
        let (context, scale) = (viewer.context().clone(), window.scale_factor() as f32);
        let egui = egui_winit::State::new(context, ViewportId::ROOT, &window, Some(scale), None, None);
        Ok(Self { gpu, egui, window, viewport: ViewportInfo::default(), title })
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn wants_to_close(&self) -> bool {
        self.viewport.events.contains(&ViewportEvent::Close)
    }

    /// Keys act at once, so that the very next frame sees them; the rest waits for `draw`.
    pub fn take_event(&mut self, event: &WindowEvent, viewer: &mut Viewer) {
        let known = self.egui.egui_input().events.len();
        // A running ROM brings a new picture soon enough.
        if self.egui.on_window_event(&self.window, event).repaint && viewer.time_to_next_frame().is_none() {
            self.request_redraw();
        }
        let events = &mut self.egui.egui_input_mut().events;
        let mut new = events.split_off(known);
        viewer.claim_keys(&mut new);
        events.append(&mut new);
    }

    pub fn draw(&mut self, viewer: &mut Viewer) -> Result<(), WindowError> {
        let context = viewer.context().clone();
        egui_winit::update_viewport_info(&mut self.viewport, &context, &self.window, false);
        let mut input = self.egui.take_egui_input(&self.window);
        input.viewports.insert(ViewportId::ROOT, self.viewport.clone());

        let output = context.run_ui(input, |ui| viewer.show(ui, SCREEN));
        self.egui.handle_platform_output(&self.window, output.platform_output);
        let commands = output.viewport_output.into_values().flat_map(|viewport| viewport.commands);
        egui_winit::process_viewport_commands(
            &context,
            &mut self.viewport,
            commands,
            &self.window,
            &mut Vec::new(),
        );

        let picture = viewer.picture();
        let meshes = context.tessellate(output.shapes, output.pixels_per_point);
        let scene = Scene { picture, meshes: &meshes, pixels_per_point: output.pixels_per_point };
        if !self.gpu.present(&scene, output.textures_delta)? {
            context.request_repaint_after(RETRY_AFTER);
        }
        let title = viewer.title();
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
        Ok(())
    }
}
