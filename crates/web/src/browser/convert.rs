//! Converting art. That can take seconds, so a worker does it in its own instance of this program.

use js_sys::{Array, Map, Object, Reflect, Uint8Array};
use slope7_viewer::{Lab, PlatformError};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use super::host::{Host, error, file_set};

/// A file that was made, and what making it lost.
pub struct Converted {
    pub file: Vec<u8>,
    pub notes: Vec<String>,
}

/// The ELF file of a program that flies over the picture or map at `path`.
#[wasm_bindgen(js_name = flyOver, unchecked_return_type = "Converted")]
pub fn fly_over(path: &str, files: &Map) -> Result<Object, JsError> {
    let built = slope7_project::fly_over(&file_set(files), path.as_ref())?;
    Ok(Converted { file: built.elf, notes: built.notes }.into_message())
}

/// The picture at `path`, small enough for the lab to convert at once.
#[wasm_bindgen(unchecked_return_type = "Converted")]
pub fn shrink(path: &str, files: &Map) -> Result<Object, JsError> {
    let (file, notes) =
        Lab::shrink_picture(path.as_ref(), file_set(files).0.remove(path).unwrap_or_default())?;
    Ok(Converted { file, notes }.into_message())
}

impl Converted {
    /// Has a worker call [`fly_over`] or [`shrink`], by its name in JavaScript.
    pub async fn by_worker(
        host: &Host,
        function: &str,
        path: &str,
        files: &Map,
    ) -> Result<Self, PlatformError> {
        let message = JsFuture::from(host.convert(function, path, files)).await.map_err(error)?;
        let field = |name: &str| Reflect::get(&message, &name.into()).map_err(error);
        let notes = Array::from(&field("notes")?).iter().filter_map(|note| note.as_string()).collect();
        Ok(Self { file: Uint8Array::from(field("file")?).to_vec(), notes })
    }

    fn into_message(self) -> Object {
        let (message, notes) = (Object::new(), Array::from_iter(self.notes.into_iter().map(JsValue::from)));
        _ = Reflect::set(&message, &"file".into(), &Uint8Array::from(&self.file[..]));
        _ = Reflect::set(&message, &"notes".into(), &notes);
        message
    }
}
