//! The lab, through its public interface.

mod dragging;
mod links;
mod pictures;
mod programs;

use slope7_lab::Lab;

fn example(name: &str) -> Lab {
    Lab::examples().find(|(known, _)| *known == name).expect(name).1
}

/// The numbers in a lab's settings, after the version and the bench.
fn numbers(lab: &Lab) -> Vec<i32> {
    lab.settings().split('_').skip(2).map(|number| number.parse().unwrap()).collect()
}

/// The lab with other numbers in its settings.
fn with_numbers(lab: &Lab, numbers: &[i32]) -> Lab {
    let settings = lab.settings();
    let start = settings.split('_').take(2).map(String::from);
    Lab::from_settings(&Vec::from_iter(start.chain(numbers.iter().map(i32::to_string))).join("_")).unwrap()
}

fn pixels(lab: &mut Lab) -> Vec<[u8; 4]> {
    lab.picture().as_chunks().0.into()
}
