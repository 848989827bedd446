//! Cuts what a client sends into events, and parses them.

use std::io::{self, BufRead, Read};

use leveret::engine::{Batch, Parser};
use leveret::{Error, Fault, Label};

/// The most bytes in one event, which bounds the memory that a connection takes.
const MAX_EVENT_BYTES: usize = 16 << 20;

/// How a request of HTTP starts. A web page can use no other method before it has asked with `OPTIONS`.
const HTTP_STARTS: [&str; 7] = ["GET /", "HEAD /", "POST /", "PUT /", "PATCH /", "DELETE /", "OPTIONS /"];

/// Reads a client's events one at a time.
pub struct EventReader {
    parser: Parser,
    text: Vec<u8>,
    /// The event that was read last.
    pub batch: Batch,
    /// The lines of the connection before that event.
    pub lines_before: u64,
    lines: u64,
}

/// What a client has sent next.
pub enum Received {
    /// What is now in the batch, which is empty after a blank line.
    Parsed,
    Malformed(Error),
    /// The start of another protocol, such as those that a web page can have a browser speak to any port.
    OtherProtocol,
    End,
}

impl EventReader {
    pub fn new(parser: Parser) -> Self {
        Self { parser, text: Vec::new(), batch: Batch::default(), lines_before: 0, lines: 0 }
    }

    /// Reads up to the end of an event, and waits for nothing after it. The end of the input ends one too.
    pub fn read(&mut self, input: &mut impl BufRead) -> io::Result<Received> {
        // TLS, TURN and Vowpal Wabbit's binary format start with a control character, and may send no line break.
        let is_binary = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
        if self.lines == 0 && input.fill_buf()?.first().is_some_and(is_binary) {
            return Ok(Received::OtherProtocol);
        }
        self.text.clear();
        self.lines_before = self.lines;
        let mut is_too_large = false;
        loop {
            let searched = self.text.len();
            let room = MAX_EVENT_BYTES + 1 - searched;
            let has_ended = input.take(room as u64).read_until(b'\n', &mut self.text)? == 0;
            if self.text.is_empty() {
                return Ok(Received::End);
            }
            if self.lines == 0 && HTTP_STARTS.iter().any(|start| self.text.starts_with(start.as_bytes())) {
                return Ok(Received::OtherProtocol);
            }
            self.lines += u64::from(!has_ended && self.text.ends_with(b"\n"));
            is_too_large |= self.text.len() > MAX_EVENT_BYTES;
            if has_ended
                || self.parser.whole_events(&self.text, searched) != Ok(0)
                || searched == 0 && !is_too_large && self.is_save_request()
            {
                break;
            }
            if self.text.len() > MAX_EVENT_BYTES {
                self.discard_text();
            }
        }
        let parsed = if is_too_large {
            Err(Fault::TooLarge { what: "the event's size in bytes", limit: MAX_EVENT_BYTES }.at(1))
        } else {
            self.parse()
        };
        Ok(parsed.map_or_else(Received::Malformed, |()| Received::Parsed))
    }

    fn parse(&mut self) -> Result<(), Error> {
        self.batch.clear();
        let parsed = self.parser.parse(&self.text, &mut self.batch)?;
        // The client is waiting for an answer all the same.
        if parsed.passed_over > 0 {
            return Err(Fault::Structure("the line is marked `_skipLearn`, or has no context `c`").at(1));
        }
        if self.batch.len() > 1 {
            return Err(Fault::Structure("the daemon takes one event at a time, and no array of them").at(1));
        }
        Ok(())
    }

    /// Whether the text is a line that asks to save the model, which needs no blank line after it.
    fn is_save_request(&mut self) -> bool {
        self.text.trim_ascii_start().starts_with(b"save")
            && self.parse().is_ok()
            && self.batch.events().any(|event| event.label() == Label::SaveRequest)
    }

    /// Drops the text of an event that is too large. To find its end, it is enough to know whether its last line is
    /// blank so far.
    fn discard_text(&mut self) {
        let last_line = self.text.rsplit(|byte| *byte == b'\n').next().unwrap_or_default();
        self.text = if last_line.trim_ascii().is_empty() { b"|\n".into() } else { b"|".into() };
    }
}
