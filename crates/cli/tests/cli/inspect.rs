use slope7_regs::{display, system};

use crate::folder::Folder;
use crate::guest::{Guest, showing};

#[test]
fn render_warns_once_on_standard_error_and_in_the_report() {
    let folder = Folder::with_rom(&Guest::new().write(system::FRAME, 1).repeat());
    let printed = folder.call("render rom.elf --frames 3 --report run.json", 0);
    let report: serde_json::Value = serde_json::from_slice(&folder.read("run.json")).unwrap();
    let [warning] = &report["warnings"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!(printed.err, format!("warning: {}\n", warning.as_str().unwrap()));
    assert!(printed.err.contains("pc 0x20000008: FRAME is read-only"), "{}", printed.err);
}

#[test]
fn explain_follows_the_input() {
    let folder = Folder::with_rom(&showing(system::PAD));
    folder.write("pads.input", "2 up down");
    let printed = folder.call("explain rom.elf --frames 3 --pixel 255,223 --input pads.input", 0);
    assert!(
        printed.out.starts_with("Pixel 255,223 is #180000, from the backdrop, drawn at frame 2, line 223"),
        "{}",
        printed.out
    );
    assert!(printed.out.contains("stored at pc 0x20000008"), "{}", printed.out);
    assert!(folder.call("explain rom.elf --frames 3 --pixel 0,224", 2).err.contains("0 to 223"));
    folder.write("rom.elf", Guest::new().exit(0));
    assert!(
        folder.call("explain rom.elf --frames 3 --pixel 0,0", 2).err.contains("before its first picture")
    );
}

#[test]
fn trace_writes_each_format_and_exits_as_the_rom_does() {
    let folder = Folder::with_rom(&Guest::new().write(display::BACKDROP, 31).print(b"!").exit(4));
    for (name, part) in [
        ("a.txt", "BACKDROP = rgb(31, 0, 0)"),
        ("a.JSONL", r#""register":"BACKDROP""#),
        ("a.vcd", "$dumpvars"),
    ] {
        assert_eq!(folder.call(&format!("trace rom.elf --frames 2 --out {name}"), 4).out, "!");
        assert!(folder.text(name).contains(part), "{name}");
    }
    folder.call("trace rom.elf --frames 2 --unit DMA,instructions --out a.txt", 4);
    assert_eq!(folder.text("a.txt").lines().count(), 7);
    for (options, cause) in [
        ("--out a.csv", ".txt, .jsonl or .vcd"),
        ("--out a.txt --from 2", "--frames 3"),
        ("--out a.txt --unit gpu", "blitter"),
    ] {
        assert!(
            folder.call(&format!("trace rom.elf --frames 2 {options}"), 2).err.contains(cause),
            "{options}"
        );
    }
}

#[test]
fn gdb_names_a_port_that_is_taken() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let printed = Folder::with_rom(&Guest::new().repeat()).call(&format!("gdb rom.elf --port {port}"), 2);
    assert!(printed.err.contains(&format!("cannot listen on port {port}")), "{}", printed.err);
}
