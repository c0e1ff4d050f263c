//! The copy of the SDK that new projects get.

use std::path::Path;

fn assert_handed_over(folder: &Path, name: &str) {
    for entry in folder.read_dir().unwrap() {
        let path = entry.unwrap().path();
        let name = format!("{name}/{}", path.file_name().unwrap().display());
        if path.is_file() {
            assert!(slope7_sdk::files::rust().any(|(listed, _)| listed == name), "{name} is not in the list");
        } else if !name.ends_with("c_api") {
            assert_handed_over(&path, &name);
        }
    }
}

#[test]
fn every_source_file_is_handed_over() {
    let sdk = Path::new(env!("CARGO_MANIFEST_DIR"));
    assert_handed_over(&sdk.join("src"), "slope7-sdk/src");
    assert_handed_over(&sdk.join("../regs/src"), "slope7-regs/src");
}
