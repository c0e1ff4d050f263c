//! The debugger's engine, on programs whose doings follow from the specification.

mod breakpoints;
mod expressions;
mod guest;
mod history;
mod origins;
mod records;
mod states;
mod stepping;
mod timing;
mod traces;
mod variables;
mod warnings;
