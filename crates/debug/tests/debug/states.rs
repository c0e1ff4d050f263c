use slope7_debug::Session;
use slope7_machine::Start;
use slope7_regs::display;
use slope7_regs::timing::FRAME_CYCLES;

use crate::guest::*;

#[test]
fn a_session_goes_on_from_a_state_of_version_1() {
    let mut guest = Guest::default();
    guest
        .data(TABLES, &[1 << 16 | 200])
        .channel(0, TABLES, display::FIXED, 1)
        .set(&[(0, b'!'.into()), (display::BACKDROP, 31)]);
    let rom = guest.wait().wait().square(fill(5), (0, 0), 200).rom();
    let start = Start::from_state(include_bytes!("../data/version-1.state"), |_| Some(rom)).unwrap();
    let mut session = Session::new(start);
    assert_eq!((session.cycle(), session.evaluate("BLIT_BUSY")), (2 * FRAME_CYCLES - 45_000, Ok(1)));
    assert_is_plain_run(&session);
    session.play_until(4 * FRAME_CYCLES);
    assert_is_plain_run(&session);
}
