//! The Slope7 debugger's engine, with no user interface. One [`Session`] serves the window, GDB and
//! the command line, and observing never changes a run's result.
//!
//! ```
//! use slope7_debug::{Direction, Halt, Motion, Session, Step};
//! use slope7_machine::{Rom, rom::write_elf};
//!
//! let program: [u32; 4] = [
//!     0x1000_02B7, // lui  t0, 0x10000
//!     0x0013_0313, // addi t1, t1, 1
//!     0x1062_A423, // sw   t1, BACKDROP(t0)
//!     0xFF9F_F06F, // j    -8
//! ];
//! let code = program.map(u32::to_le_bytes);
//! let mut session = Session::new(&Rom::parse(&write_elf(0x2000_0000, &[(0x2000_0000, code.as_flattened())]))?);
//!
//! session.add_breakpoint("write BACKDROP if value == 100")?;
//! assert!(matches!(session.travel(Motion::Run, Direction::Forward, 60), Some(Halt::Breakpoint(_))));
//! assert_eq!(session.evaluate("BACKDROP")?, 99);
//!
//! session.travel(Motion::Step(Step::Instruction), Direction::Backward, 60);
//! assert_eq!(session.machine().cpu().pc(), 0x2000_0008);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breakpoint;
mod dwarf;
mod ending;
mod events;
mod expression;
mod history;
mod origin;
mod profile;
mod program;
mod record;
mod session;
pub mod trace;
mod tracker;
mod variables;
pub mod views;
mod warnings;

pub use breakpoint::{Breakpoint, Hit};
pub use ending::Ending;
pub use events::{Event, Transfer, What};
pub use expression::{ExpressionError, expression_from_version_1};
pub use history::Edit;
pub use origin::{PixelInput, PixelOrigin, Write, Writer, parse_pixel};
pub use profile::{FlameBar, FunctionCycles, Profile, Profiler};
pub use program::{Place, Program, SourceLine, SourceLookup};
pub use record::{Budget, BusOwner, FrameRecord, PortOwner, Span};
pub use session::{Direction, Halt, Motion, Session, Step};
pub use tracker::{Blit, Site};
pub use variables::{Data, Group, Inspector, Plot, StackFrame, Value, Variable};
pub use warnings::{Linter, Mistake, Warning};
