//! `--daemon`, as its clients see it.

#![cfg(all(feature = "cli", unix))]

mod answers;
mod guards;
mod lifetime;
#[path = "../support/mod.rs"]
mod support;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, SocketAddr, TcpStream};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use support::Folder;

/// The time after which a test fails rather than hang.
const PATIENCE: Duration = Duration::from_secs(120);

/// A daemon in the foreground, which is killed when this is dropped.
struct Daemon {
    process: Child,
    address: SocketAddr,
}

impl Daemon {
    fn start(folder: &Folder, flags: &str) -> Self {
        let mut command = folder.command(&format!("--daemon --foreground --port 0 {flags}"));
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut line).unwrap();
        let address = line.trim().strip_prefix("listening on ").expect(flags).parse().unwrap();
        Self { process, address }
    }

    fn connect(&self) -> Client {
        Client::connect(self.address)
    }

    /// Stops it by a signal, and returns its standard error.
    fn stop(mut self, signal: &str) -> String {
        kill(signal, &self.process.id().to_string());
        let said = std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap();
        assert!(self.process.wait().unwrap().success(), "{said}");
        said
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

fn kill(signal: &str, id: &str) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{signal} {id}")]).status().unwrap().success());
}

struct Client(BufReader<TcpStream>);

impl Client {
    fn connect(address: SocketAddr) -> Self {
        let socket = TcpStream::connect(address).unwrap();
        socket.set_read_timeout(Some(PATIENCE)).unwrap();
        Self(BufReader::new(socket))
    }

    /// Sends `text`, and waits for so many `lines`.
    fn ask(&mut self, text: impl AsRef<[u8]>, lines: usize) -> String {
        self.0.get_ref().write_all(text.as_ref()).unwrap();
        let mut answer = String::new();
        for _ in 0..lines {
            self.0.read_line(&mut answer).unwrap();
        }
        answer
    }

    /// Sends `text` while it reads, and returns all the answers.
    fn finish(mut self, text: &str) -> String {
        let mut socket = self.0.get_ref().try_clone().unwrap();
        let mut answers = String::new();
        thread::scope(|scope| {
            scope.spawn(|| {
                socket.write_all(text.as_bytes()).unwrap();
                socket.shutdown(Shutdown::Write).unwrap();
            });
            self.0.read_to_string(&mut answers).unwrap();
        });
        answers
    }
}

/// What the command line predicts for `data`.
fn predictions(folder: &Folder, flags: &str, data: &str) -> String {
    folder.write("data", data);
    folder.run(&format!("{flags} -d data -p /dev/stdout --quiet"))
}
