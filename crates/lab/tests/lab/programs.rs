use slope7_headless::Source;
use slope7_lab::{Lab, Language};
use slope7_machine::Machine;
use slope7_regs::timing::FRAME_CYCLES;

#[test]
#[ignore = "needs a C compiler and Rust's library for RISC-V; .ci/run runs it"]
fn each_copied_program_shows_the_labs_picture() {
    let folder = tempfile::tempdir().unwrap();
    for (name, mut lab) in Lab::examples() {
        for language in Language::ALL {
            let path = folder.path().join(language.file_name());
            std::fs::write(&path, lab.program(language)).unwrap();
            let loaded = Source::find(&path).unwrap().load();
            let program = loaded.unwrap_or_else(|error| panic!("{name} in {language:?}: {error}"));
            assert_eq!(program.notes, [""; 0], "{name} in {language:?}");
            let mut machine = Machine::new(program.rom());
            machine.run_until(4 * FRAME_CYCLES);
            assert!(machine.picture() == lab.picture(), "{name} in {language:?} shows another picture");
        }
    }
}
