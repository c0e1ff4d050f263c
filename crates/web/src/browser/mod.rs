//! The viewer on a canvas, and what the page's script calls.

mod canvas;
mod convert;
mod fonts;
mod gamepads;
mod host;
mod keys;
mod launch;
mod loader;
mod platform;

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use slope7_viewer::{LoadRequest, Viewer};
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, KeyboardEvent};

use canvas::Canvas;
use host::{Host, Listing};
use keys::Keys;
use platform::Browser;

/// The running app.
#[wasm_bindgen]
pub struct App {
    viewer: Rc<RefCell<Viewer>>,
    platform: Rc<Browser>,
    keys: Rc<Keys>,
}

/// Starts on what the page's address names. It fails if there is no WebGL.
#[wasm_bindgen]
pub async fn start(
    canvas: HtmlCanvasElement,
    #[wasm_bindgen(unchecked_param_type = "Host")] host: Host,
) -> Result<App, JsValue> {
    let (launch, problem) = launch::from_address(&host).await;
    let (platform, keys) = (Rc::new(Browser::new(host)), Rc::new(Keys::default()));
    let app = Rc::new(OnceCell::new());
    let created = app.clone();
    let create: eframe::AppCreator = Box::new(move |creation| {
        creation.egui_ctx.set_fonts(fonts::definitions());
        let mut viewer = Viewer::new(creation.egui_ctx.clone(), platform.clone(), launch);
        problem.inspect(|problem| viewer.fail("The link was not opened", problem));
        let viewer = Rc::new(RefCell::new(viewer));
        _ = created.set(App { viewer: viewer.clone(), platform, keys: keys.clone() });
        Ok(Box::new(Canvas::new(viewer, keys)))
    });
    // Dithering would change the machine's colours.
    let options = eframe::WebOptions { dithering: false, ..Default::default() };
    eframe::WebRunner::new().start(canvas, options, create).await?;
    Rc::into_inner(app).and_then(OnceCell::into_inner).ok_or_else(|| "the viewer did not start".into())
}

#[wasm_bindgen]
impl App {
    /// Takes a key that has gone down or up. Returns whether the viewer has used it.
    pub fn key(&self, event: &KeyboardEvent) -> bool {
        self.keys.take(event, &mut self.viewer.borrow_mut())
    }

    /// Opens the files that were dropped on the page.
    #[wasm_bindgen(js_name = openDropped)]
    pub fn open_dropped(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Promise<Listing>")] files: js_sys::Promise,
    ) {
        if !self.viewer.borrow().is_lab_open() {
            self.platform.choose_next(files);
            return self.viewer.borrow_mut().open(LoadRequest::Choose);
        }
        let (viewer, host) = (self.viewer.clone(), self.platform.host.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let picture = async { loader::lab_picture(&host, Listing::awaited(files).await?).await }.await;
            let mut viewer = viewer.borrow_mut();
            viewer.use_picture_in_lab(picture);
            viewer.context().request_repaint();
        });
    }

    /// Whether leaving the page would lose a recording.
    #[wasm_bindgen(js_name = isRecording)]
    pub fn is_recording(&self) -> bool {
        self.viewer.borrow().is_recording()
    }
}

fn window() -> web_sys::Window {
    web_sys::window().expect("the viewer does not run in a worker")
}

fn document() -> web_sys::Document {
    window().document().expect("a window has a document")
}
