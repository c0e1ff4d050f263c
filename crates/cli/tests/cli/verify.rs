use slope7_machine::{Machine, Rom};
use slope7_regs::{blit, system};

use crate::folder::Folder;
use crate::guest::{Guest, showing};

#[test]
fn verify_follows_the_input_and_goes_on_from_a_state() {
    let folder = Folder::with_rom(&showing(system::PAD));
    folder.write("pads.input", "1 up down");
    let printed = folder.call("verify rom.elf --frames 3 --input pads.input", 0);
    assert_eq!(printed.out, "the engine and the reference agree on 1072104 cycles and 3 pictures\n");

    let mut machine = Machine::new(&Rom::parse(&folder.read("rom.elf")).unwrap());
    machine.run_until(12_345);
    folder.write("mid-line.state", machine.save_state(b""));
    for start in ["mid-line.state", "rom.elf --state mid-line.state"] {
        let printed = folder.call(&format!("verify {start} --frames 1"), 0);
        assert!(printed.out.contains("agree on 357368 cycles and 1 picture\n"), "{}", printed.out);
    }
}

#[test]
fn verify_succeeds_when_both_stop_in_the_same_way() {
    let folder = Folder::with_rom(&Guest::new().exit(7));
    assert!(folder.call("verify rom.elf --frames 1", 0).out.contains("exits with code 7"));
    folder.write("rom.elf", Guest::new().write(blit::GO, 0).repeat());
    assert!(folder.call("verify rom.elf --frames 1", 0).out.contains("BLIT_DST must point"));
}
