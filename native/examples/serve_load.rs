//! Puts a load on a server, for `bench/speed/serve.py`.
//!
//! `serve_load ADDRESS OFFERS RATE SECONDS CONNECTIONS` sends the offers in the file to the bandit `load`, and reports each
//! click. A line of the file is the chance of each action's click, a tab, and the offer. Calls are due at a steady `RATE`, and each one's time counts from when it was due, so a
//! stall of the server counts for every call that it holds up. With a rate of 0, each connection calls as fast as it can.

use std::cell::RefCell;
use std::error::Error;
use std::io::Write;
use std::rc::Rc;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{Instant, sleep, sleep_until};

struct Plan {
    address: String,
    visits: Vec<Visit>,
    rate: f64,
    start: Instant,
    end: Instant,
}

struct Visit {
    chances: Vec<f64>,
    offer: String,
}

#[derive(Default)]
struct Tally {
    started: u64,
    /// The seconds that each stored decision took.
    latencies: Vec<f32>,
    rewards: u64,
    /// The calls that got 429 or 503, and those that got no answer or another.
    refused: u64,
    failed: u64,
}

#[derive(Default)]
struct Connection {
    stream: Option<TcpStream>,
    buffer: Vec<u8>,
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [address, offers, rate, seconds, connections] = &arguments[..] else {
        return Err("usage: serve_load ADDRESS OFFERS RATE SECONDS CONNECTIONS".into());
    };
    let mut visits = Vec::new();
    for line in std::fs::read_to_string(offers)?.lines() {
        let (chances, offer) = line.split_once('\t').ok_or("a line has no tab")?;
        visits.push(Visit { chances: serde_json::from_str(chances)?, offer: offer.into() });
    }
    let start = Instant::now();
    let end = start + Duration::from_secs_f64(seconds.parse()?);
    let plan = Rc::new(Plan { address: address.clone(), visits, rate: rate.parse()?, start, end });
    let tally = Rc::<RefCell<Tally>>::default();
    let local = LocalSet::new();
    let mut callers = JoinSet::new();
    for _ in 0..connections.parse()? {
        callers.spawn_local_on(call_until_end(Rc::clone(&plan), Rc::clone(&tally)), &local);
    }
    local.run_until(callers.join_all()).await;

    let Tally { mut latencies, rewards, refused, failed, .. } = tally.take();
    latencies.sort_by(f32::total_cmp);
    let quantile =
        |share: f64| latencies.get(((latencies.len() as f64 - 1.0) * share) as usize).map(|time| 1e3 * time);
    let figures = serde_json::json!({
        "decisions": latencies.len(), "seconds": start.elapsed().as_secs_f64(), "rewards": rewards, "refused": refused,
        "failed": failed, "median": quantile(0.5), "p99": quantile(0.99), "slowest": quantile(1.0),
    });
    println!("{figures}");
    Ok(())
}

async fn call_until_end(plan: Rc<Plan>, tally: Rc<RefCell<Tally>>) {
    let mut connection = Connection::default();
    loop {
        let number = tally.borrow().started;
        tally.borrow_mut().started += 1;
        let due = if plan.rate > 0.0 {
            plan.start + Duration::from_secs_f64(number as f64 / plan.rate)
        } else {
            Instant::now()
        };
        if due.max(Instant::now()) >= plan.end {
            return;
        }
        if plan.rate > 0.0 {
            sleep_until(due).await;
        }
        let Visit { chances, offer } = &plan.visits[number as usize % plan.visits.len()];
        let Some(decision) = connection.call(&plan.address, "choose", offer, &tally).await else { continue };
        tally.borrow_mut().latencies.push(due.elapsed().as_secs_f32());
        let index =
            decision.split(r#""index":"#).nth(1).and_then(|rest| rest.split(',').next()?.parse().ok());
        if index.is_some_and(|index: usize| fastrand::f64() < chances[index]) {
            // The answer starts with the id.
            let reward = format!(r#"{},"reward":1}}"#, decision.split(',').next().unwrap_or_default());
            let receipt = connection.call(&plan.address, "reward", &reward, &tally).await;
            tally.borrow_mut().rewards +=
                u64::from(receipt.is_some_and(|receipt| receipt.contains("learned")));
        }
    }
}

impl Connection {
    /// The body of the answer, unless the call has failed. Then it is counted, and the caller waits a little.
    async fn call(&mut self, address: &str, route: &str, body: &str, tally: &RefCell<Tally>) -> Option<&str> {
        match self.exchange(address, route, body).await {
            Ok((200, start)) => return str::from_utf8(&self.buffer[start..]).ok(),
            Ok((429 | 503, _)) => tally.borrow_mut().refused += 1,
            _ => tally.borrow_mut().failed += 1,
        }
        sleep(Duration::from_millis(100)).await;
        None
    }

    /// The answer's status, and where its body starts in the buffer.
    async fn exchange(
        &mut self,
        address: &str,
        route: &str,
        body: &str,
    ) -> Result<(u16, usize), Box<dyn Error>> {
        let mut stream = match self.stream.take() {
            Some(stream) => stream,
            None => TcpStream::connect(address).await?,
        };
        self.buffer.clear();
        let length = body.len();
        write!(
            self.buffer,
            "POST /v1/bandits/load/{route} HTTP/1.1\r\nhost: {address}\r\ncontent-length: {length}\r\n\r\n{body}"
        )?;
        stream.write_all(&self.buffer).await?;
        self.buffer.clear();
        while stream.read_buf(&mut self.buffer).await? > 0 {
            let Some(head_length) = memchr::memmem::find(&self.buffer, b"\r\n\r\n") else { continue };
            let head = str::from_utf8(&self.buffer[..head_length])?;
            let length =
                head.lines().find_map(|line| line.strip_prefix("content-length: ")).ok_or("no length")?;
            if self.buffer.len() >= head_length + 4 + length.parse::<usize>()? {
                self.stream = (!head.contains("connection: close")).then_some(stream);
                return Ok((head[9..12].parse()?, head_length + 4));
            }
        }
        Err("the connection was closed".into())
    }
}
