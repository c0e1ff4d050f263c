use crate::folder::Folder;

/// A PNG file's width, and its pixels as red, green and blue.
fn read_png(folder: &Folder, name: &str) -> (usize, Vec<[u8; 3]>) {
    let mut reader = folder.png(name);
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    (width as usize, bytes.as_chunks().0.to_vec())
}

#[test]
fn render_draws_finer_pictures_around_the_machines_pixels() {
    let folder = Folder::with_rom(&[]);
    folder.write("pads.input", "5-11 left");
    let render = |options: &str| {
        folder.call(&format!("render mode7-rotation --frames 12 --input pads.input {options}"), 0)
    };
    render("--scale 3 --out plain.png");
    render("--hd 3 --out hd.png");
    render("--hd 3 --from 6 --every 6 --out %d.png");
    let ((width, plain), hd) = (read_png(&folder, "plain.png"), read_png(&folder, "hd.png"));
    assert!(hd.0 == width && hd == read_png(&folder, "12.png"));
    let differing: Vec<_> = (0..plain.len()).filter(|&i| plain[i] != hd.1[i]).collect();
    assert!(differing.len() > 10_000 && differing.iter().all(|i| (i % 3, i / width % 3) != (1, 1)));

    render("--hd 2 --smooth --scale 2 --from 11 --out a.gif");
    let gif = gif::Decoder::new(std::io::Cursor::new(folder.read("a.gif"))).unwrap();
    assert_eq!((gif.width(), gif.height()), (1024, 896));
}

#[test]
fn hd_options_are_checked() {
    let folder = Folder::with_rom(&[]);
    assert!(folder.call("bench mode7-basic --frames 2 --hd 2 --smooth", 0).out.contains("frames/s"));
    for (options, cause) in [("--hd 9", "1..=8"), ("--smooth", "--hd"), ("--hd 4 --scale 3", "at most 8")] {
        let printed = folder.call(&format!("render mode7-basic --frames 1 --out a.png {options}"), 2);
        assert!(printed.err.contains(cause), "{}", printed.err);
    }
}
