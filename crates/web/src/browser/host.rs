//! What the page's script does for the app: dialogs, downloads, requests and workers.

use js_sys::{Map, Promise, Uint8Array};
use slope7_viewer::PlatformError;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

use crate::files::{FileSet, MAX_BYTES};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"
export type Listing = Map<string, Blob>;
export type Conversion = "flyOver" | "shrink";
export type Converted = { file: Uint8Array; notes: string[] };
export interface Host {
  choose(): Promise<Listing>;
  fetch(paths: string[]): Promise<Listing>;
  download(name: string, bytes: Uint8Array<ArrayBuffer>): void;
  convert(conversion: Conversion, path: string, files: Map<string, Uint8Array>): Promise<Converted>;
}
"#;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;

    /// Shows the file dialog. The listing is empty if that is closed.
    #[wasm_bindgen(method)]
    pub fn choose(this: &Host) -> Promise;

    /// Gets files from the page's own site.
    #[wasm_bindgen(method)]
    pub fn fetch(this: &Host, paths: Vec<String>) -> Promise;

    #[wasm_bindgen(method, catch)]
    pub fn download(this: &Host, name: &str, bytes: &[u8]) -> Result<(), JsValue>;

    /// Has a worker call the function of that name in `convert.rs`.
    #[wasm_bindgen(method)]
    pub fn convert(this: &Host, conversion: &str, path: &str, files: &Map) -> Promise;
}

/// The text of what a script has thrown.
pub fn error(thrown: JsValue) -> PlatformError {
    let message = js_sys::Reflect::get(&thrown, &"message".into()).ok().and_then(|it| it.as_string());
    message.or(thrown.as_string()).unwrap_or_else(|| format!("{thrown:?}")).into()
}

/// Files that have not been read yet, by their paths.
pub struct Listing(Vec<(String, Blob)>);

impl Listing {
    pub async fn awaited(promise: Promise) -> Result<Self, PlatformError> {
        let mut files = Vec::new();
        let listed: Map = JsFuture::from(promise).await.map_err(error)?.unchecked_into();
        listed.for_each(&mut |file, path| files.push((path.as_string().unwrap_or_default(), file.into())));
        Ok(Self(files))
    }

    pub fn paths(&self) -> Vec<String> {
        self.0.iter().map(|(path, _)| path.clone()).collect()
    }

    /// Reads the files that are needed, into a map from paths to arrays of bytes.
    pub async fn read(&self, is_needed: impl Fn(&str) -> bool) -> Result<Map, PlatformError> {
        let (contents, mut total) = (Map::new(), 0);
        for (path, file) in self.0.iter().filter(|(path, _)| is_needed(path)) {
            total += file.size() as u64;
            if total > MAX_BYTES {
                let limit = MAX_BYTES >> 20;
                return Err(
                    format!("with {path}, the files pass the limit of {limit} MiB; open fewer").into()
                );
            }
            let bytes = JsFuture::from(file.array_buffer()).await;
            let bytes = bytes.map_err(|thrown| format!("cannot read {path}: {}", error(thrown)))?;
            contents.set(&path.into(), &Uint8Array::new(&bytes));
        }
        Ok(contents)
    }
}

/// Copies in what [`Listing::read`] gave.
pub fn file_set(contents: &Map) -> FileSet {
    let mut files = FileSet::default();
    contents.for_each(&mut |bytes, path| {
        files.0.insert(path.as_string().unwrap_or_default(), Uint8Array::from(bytes).to_vec());
    });
    files
}
