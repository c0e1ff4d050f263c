//! Runs and draws the viewer whenever `eframe` asks. A hidden tab is not asked, and so rests.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use egui::{Color32, ColorImage, Context, Event, TextureFilter, TextureHandle, TextureOptions, Ui};
use egui::{FullOutput, RawInput, ViewportCommand, ViewportId};
use slope7_viewer::Viewer;

use super::keys::Keys;
use super::{document, gamepads};

const SHARP: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
/// Gamepads send no events, so they are polled in a pause too.
const GAMEPAD_INTERVAL: Duration = Duration::from_millis(50);

pub struct Canvas {
    viewer: Rc<RefCell<Viewer>>,
    keys: Rc<Keys>,
    screen: TextureHandle,
    title: String,
}

impl Canvas {
    pub fn new(viewer: Rc<RefCell<Viewer>>, keys: Rc<Keys>) -> Self {
        let context = viewer.borrow().context().clone();
        context.add_plugin(FullScreen);
        let screen = context.load_texture("screen", ColorImage::filled([1, 1], Color32::BLACK), SHARP);
        Self { viewer, keys, screen, title: String::new() }
    }
}

impl eframe::App for Canvas {
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        if input.events.contains(&Event::WindowFocused(false)) {
            self.viewer.borrow_mut().claim_keys(&mut vec![Event::WindowFocused(false)]);
        }
        self.keys.complete(&mut input.events);
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.fullscreen = Some(document().fullscreen_element().is_some());
        // The size is not the viewer's to change.
        viewport.maximized = Some(true);
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let viewer = &mut *self.viewer.borrow_mut();
        viewer.tick();
        viewer.show(ui, self.screen.id());
        if let Some(picture) = viewer.picture() {
            let size = [picture.width, picture.rgba.len() / 4 / picture.width];
            self.screen.set(ColorImage::from_rgba_premultiplied(size, &picture.rgba), SHARP);
        }
        if viewer.wants_ticks() {
            ui.request_repaint();
        } else if !gamepads::all().is_empty() {
            ui.request_repaint_after(GAMEPAD_INTERVAL);
        }
        let title = viewer.title();
        if title != self.title {
            document().set_title(&title);
            self.title = title;
        }
    }
}

/// Carries out the one command for the window that a page can, and that `eframe` does not.
struct FullScreen;

impl egui::Plugin for FullScreen {
    fn debug_name(&self) -> &'static str {
        "full screen"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let document = document();
        for command in output.viewport_output.values_mut().flat_map(|viewport| viewport.commands.drain(..)) {
            match (command, document.fullscreen_element(), document.document_element()) {
                (ViewportCommand::Fullscreen(true), None, Some(page)) => _ = page.request_fullscreen(),
                (ViewportCommand::Fullscreen(false), Some(_), _) => document.exit_fullscreen(),
                _ => {}
            }
        }
    }
}
