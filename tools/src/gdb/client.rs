//! Running a real debugger against `slope7 gdb`.

use anyhow::{Context, Result, ensure};
use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::process::{Child, ChildStderr, Command, Stdio};

/// What separates one command's reply from the next.
const MARK: &str = "\n@@\n";

/// `slope7 gdb` on a free port. It is ended if a check fails before it has ended by itself.
pub struct Server<'a> {
    process: Child,
    /// Kept open, so that the server can go on printing.
    _messages: BufReader<ChildStderr>,
    folder: &'a Path,
    pub address: String,
}

impl Drop for Server<'_> {
    fn drop(&mut self) {
        _ = self.process.kill();
    }
}

impl<'a> Server<'a> {
    /// `arguments` are the ROM and its options.
    pub fn start(slope7: &Path, folder: &'a Path, arguments: &[&str]) -> Result<Self> {
        let mut command = Command::new(slope7);
        command.current_dir(folder).args(["gdb", "--port", "0"]).args(arguments).stderr(Stdio::piped());
        let mut process = command.spawn()?;
        let (mut messages, mut greeting) =
            (BufReader::new(process.stderr.take().context("no pipe")?), String::new());
        messages.read_line(&mut greeting)?;
        let address = greeting.trim().rsplit(' ').next().unwrap_or_default().into();
        let server = Self { process, _messages: messages, folder, address };
        ensure!(server.address.starts_with("127.0.0.1:"), "not on the loopback address: {greeting}");
        Ok(server)
    }

    /// Connects GDB with `target PROTOCOL`, and returns what each command prints.
    pub fn ask_gdb(&self, elf: &str, protocol: &str, commands: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let mut gdb = vec!["gdb-multiarch".into(), "-nx".into(), "-batch".into(), elf.into()];
        gdb.extend(["-ex".into(), format!("target {protocol} {}", self.address)]);
        for command in commands {
            gdb.extend(["-ex", r"echo \n@@\n", "-ex", command.as_ref()].map(String::from));
        }
        let transcript = self.run(&gdb)?;
        let replies = Vec::from_iter(transcript.split(MARK).skip(1).map(String::from));
        ensure!(replies.len() == commands.len(), "GDB ended early:\n{transcript}");
        Ok(replies)
    }

    /// Runs a client, and returns all that it prints.
    pub fn run(&self, command: &[String]) -> Result<String> {
        let (mut output, writer) = std::io::pipe()?;
        let mut client = Command::new("timeout");
        client.current_dir(self.folder).arg("300").args(command);
        let mut running = client.stdout(writer.try_clone()?).stderr(writer).spawn()?;
        drop(client);
        let mut transcript = String::new();
        output.read_to_string(&mut transcript)?;
        running.wait()?;
        Ok(transcript)
    }

    /// Gives GDB each command, and checks that it prints the text beside it and no protocol error.
    pub fn check_gdb(&self, elf: &str, protocol: &str, session: &[(&str, &str)]) -> Result<()> {
        let replies =
            self.ask_gdb(elf, protocol, &Vec::from_iter(session.iter().map(|(command, _)| command)))?;
        for ((command, expected), reply) in session.iter().zip(&replies) {
            ensure!(
                reply.contains(expected) && !reply.contains("packet error"),
                "`{command}` should print {expected:?}, but printed:\n{reply}\n\nin:\n{}",
                replies.join(MARK)
            );
        }
        eprintln!("GDB got the right reply to {} commands", session.len());
        Ok(())
    }

    /// Waits for the server to end by itself, with `code`.
    pub fn expect_exit(mut self, code: i32) -> Result<()> {
        ensure!(self.process.wait()?.code() == Some(code), "slope7 should exit with {code}");
        Ok(())
    }
}
