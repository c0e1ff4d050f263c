use std::io::Read;

use flate2::read::GzDecoder;
use slope7_machine::Machine;
use slope7_machine::rom::write_elf;

use super::*;

fn unpacked(page: &str, id: &str) -> Vec<u8> {
    let start = format!("<script id=\"{id}\" type=\"application/gzip\">");
    let text = page.split_once(&start).unwrap().1.split_once('<').unwrap().0;
    let mut bytes = Vec::new();
    GzDecoder::new(&BASE64_STANDARD.decode(text).unwrap()[..]).read_to_end(&mut bytes).unwrap();
    bytes
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memchr::memmem::find(bytes, text.as_bytes()).is_some()
}

#[test]
fn the_rom_runs_the_same_without_its_debug_information() {
    let rom = Rom::parse(slope7_roms::find("racer").unwrap().elf).unwrap();
    let stripped = Rom::parse(&unpacked(&page("racer", &rom, None), "rom")).unwrap();
    for text in [".debug_line", "/slope7/roms"] {
        assert!(contains(rom.bytes(), text) && !contains(stripped.bytes(), text), "{text}");
    }
    let [before, after] = [&rom, &stripped].map(|rom| {
        let mut machine = Machine::new(rom);
        (0..20).for_each(|_| _ = machine.run_frame());
        (machine.cpu().registers(), machine.picture().to_vec())
    });
    assert!(before == after && stripped.symbols().is_empty());
}

#[test]
fn a_page_is_small_hides_the_home_folder_and_keeps_its_name_as_text() {
    let rom = Rom::parse(&write_elf(0x2000_0000, &[(0x2000_0000, b"at /home/ada/game.rs")])).unwrap();
    let page = page("</title><script>@ROM@\x1b", &rom, Some("/home/ada".as_ref()));
    assert!(page.len() < 400_000, "{}", page.len());
    assert!(unpacked(&page, "rom").ends_with(b"at ........./game.rs"));
    assert!(page.contains(r"<title>&lt;/title&gt;&lt;script&gt;@ROM@\u{1b}</title>"));
    let engine = unpacked(&page, "engine");
    assert!(["/home/", "/root/", "/Users/", "/.cargo/"].iter().all(|folder| !contains(&engine, folder)));
}
