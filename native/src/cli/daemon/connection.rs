//! One client's connection, on which each event gets one answer, in order.

use std::fmt::Display;
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::net::{SocketAddr, TcpStream};

use leveret::engine::Scratch;
use socket2::SockRef;

use super::events::{EventReader, Received};
use super::model::SharedModel;
use crate::cli::terminal;

/// The bytes that are read or written at a time.
const BUFFER: usize = 64 << 10;

/// Answers the client until it has sent all. The model is never locked while the socket is in use.
pub fn serve(socket: &TcpStream, peer: SocketAddr, model: &SharedModel) -> io::Result<()> {
    socket.set_nodelay(true)?;
    // A client whose machine has gone would otherwise keep its place for ever.
    SockRef::from(socket).set_keepalive(true)?;
    let answers = BufWriter::with_capacity(BUFFER, socket);
    let mut client = BufReader::with_capacity(BUFFER, Client { socket, answers });
    let mut events = EventReader::new(model.parser());
    let mut scratch = Scratch::default();
    let mut answer = Vec::new();
    let mut has_warned = false;
    loop {
        answer.clear();
        let answered = match events.read(&mut client)? {
            Received::Parsed => match model.save_if_asked(&events.batch) {
                // A request to save has no answer, so one for its failure would be taken for the next event's.
                Some(saved) => {
                    if let Err(error) = saved {
                        let error = error.after_lines(events.lines_before);
                        terminal::tell(&format!("error: {peer}: the model was not saved: {error}"));
                    }
                    continue;
                }
                None => model.answer(&events.batch, &mut scratch, &mut answer),
            },
            Received::Malformed(error) => Err(error),
            Received::OtherProtocol => {
                return refuse(
                    socket,
                    model,
                    &"this port takes events as lines of text, and no HTTP or binary data",
                );
            }
            Received::End => return client.get_mut().answers.flush(),
        };
        if let Err(error) = answered {
            let error = error.after_lines(events.lines_before);
            // A client that only teaches may not look at its answers.
            if !std::mem::replace(&mut has_warned, true) {
                terminal::tell(&format!("warning: {peer}: the first malformed event was at {error}"));
            }
            answer = error_answer(model, &error);
        }
        client.get_mut().answers.write_all(&answer)?;
    }
}

/// Tells a client why its connection is about to be closed.
pub fn refuse(mut socket: &TcpStream, model: &SharedModel, cause: &dyn Display) -> io::Result<()> {
    socket.write_all(&error_answer(model, cause))
}

/// One line, which ends as a prediction would.
fn error_answer(model: &SharedModel, cause: &dyn Display) -> Vec<u8> {
    let ending = if model.ends_with_blank_line { "\n\n" } else { "\n" };
    format!("error: {cause}{ending}").into()
}

/// A socket that sends the answers so far before it waits for more events.
struct Client<'a> {
    socket: &'a TcpStream,
    answers: BufWriter<&'a TcpStream>,
}

impl Read for Client<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.answers.flush()?;
        self.socket.read(buffer)
    }
}
