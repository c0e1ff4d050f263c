//! Results as JUnit XML, which CI systems show.

use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use slope7_files::{AtomicFile, FileError, Kind, printable};

use super::{Outcome, Totals, Verdict};
use crate::Error;

pub struct Junit {
    file: AtomicFile,
    /// The `testcase` elements, which must wait for the totals that stand before them.
    cases: Writer<Vec<u8>>,
}

impl Junit {
    pub fn create(path: &Path) -> Result<Self, Error> {
        Ok(Self {
            file: AtomicFile::create(path, Kind::JUnit)?,
            cases: Writer::new_with_indent(Vec::new(), ' ', 2),
        })
    }

    pub fn add(&mut self, outcome: &Outcome) {
        let trouble = match &outcome.verdict {
            Verdict::Passed(_) | Verdict::Accepted(_) => None,
            Verdict::Failed(reasons) => Some(("failure", reasons.join("\n"))),
            Verdict::Error(error) => Some(("error", error.to_string())),
        };
        let (name, time) = (printable(&outcome.name), seconds(outcome.elapsed));
        let case = self.cases.create_element("testcase");
        let case = case.with_attributes([("classname", "slope7"), ("name", &*name), ("time", &time)]);
        case.write_inner_content(|xml| {
            if let Some((element, details)) = &trouble {
                let details = printable(details);
                let message = ("message", details.lines().next().unwrap_or_default());
                xml.create_element(*element)
                    .with_attribute(message)
                    .write_text_content(BytesText::new(&details))?;
            }
            xml.create_element("system-out")
                .write_text_content(BytesText::new(&printable(&outcome.console)))?;
            Ok(())
        })
        .expect("memory takes any write");
    }

    pub fn finish(mut self, totals: Totals, elapsed: Duration) -> Result<(), Error> {
        self.write(totals, elapsed).map_err(|cause| FileError::writing(self.file.path(), cause))?;
        Ok(self.file.commit()?)
    }

    fn write(&mut self, Totals { passed, failed, errors }: Totals, elapsed: Duration) -> io::Result<()> {
        let [tests, failures, errors] =
            [passed + failed + errors, failed, errors].map(|count| count.to_string());
        let time = seconds(elapsed);
        let counts = [
            ("name", "slope7"),
            ("tests", &tests),
            ("failures", &failures),
            ("errors", &errors),
            ("time", &time),
        ];
        let mut xml = Writer::new_with_indent(&mut self.file, ' ', 0);
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        xml.create_element("testsuites").with_attributes(counts).write_inner_content(|xml| {
            let suite = xml.create_element("testsuite").with_attributes(counts);
            suite.write_inner_content(|xml| {
                xml.write_indent().and(xml.get_mut().write_all(self.cases.get_ref()))
            })?;
            Ok(())
        })?;
        writeln!(self.file)
    }
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}
