//! One bandit that is spread over several servers, or several clients of a server. All keep the site's time.

use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::time::{Duration, UNIX_EPOCH};

use leveret::server::{Server, ServerOptions};
use leveret::{Bandit, BanditBuilder, Error};
use serde_json::{Value, json};
use tempfile::TempDir;
use ureq::Agent;

use crate::{Object, Player, Random, START, Traffic};

/// Clients exchange their events for a model this often, in milliseconds. That is their default.
const REFRESH: u64 = 5000;
/// They do so no more often than every so many visits, which saves time here, and can only cost them.
const VISITS_PER_REFRESH: usize = 100;

/// Their store is a new folder.
pub(super) struct Servers {
    servers: Vec<Server>,
    _folder: TempDir,
    agent: Agent,
    time: Arc<AtomicU64>,
    balancer: Random,
    /// By the decision's number.
    ids: Vec<String>,
}

pub(super) struct Clients {
    clients: Vec<Bandit>,
    site: Servers,
    /// The time and the number of the visit at which they last took a model.
    refresh_time: u64,
    refresh_visit: usize,
}

impl Servers {
    pub fn new(traffic: Traffic, seed: u64) -> Result<Self, Error> {
        Self::start(3, traffic, seed)
    }

    fn start(count: usize, traffic: Traffic, seed: u64) -> Result<Self, Error> {
        let folder = tempfile::tempdir()?;
        let time = Arc::new(AtomicU64::new(START));
        let mut options = ServerOptions::new(folder.path());
        options.address.set_port(0);
        options.bandit = builder(&time).window(Duration::from_secs_f64(traffic.window));
        Ok(Self {
            servers: (0..count).map(|_| Server::start(options.clone())).collect::<Result<_, _>>()?,
            _folder: folder,
            agent: Agent::config_builder().proxy(None).build().into(),
            time,
            balancer: Random::new(seed),
            ids: Vec::new(),
        })
    }

    fn url(&mut self) -> String {
        format!("{}/v1/bandits/site", self.servers[self.balancer.below(self.servers.len())].url())
    }

    fn post(&mut self, route: &str, body: &Value, now: u64) -> Value {
        self.time.store(now, SeqCst);
        let url = format!("{}/{route}", self.url());
        let answer = self.agent.post(url).send(body.to_string()).expect("the server takes the call");
        serde_json::from_reader(answer.into_body().into_reader()).expect("its answer is JSON")
    }
}

impl Player for Servers {
    fn choose(&mut self, context: &Object, actions: &[Rc<Object>], now: u64) -> usize {
        let decision = self.post("choose", &json!({ "context": context, "actions": actions }), now);
        self.ids.push(decision["id"].as_str().expect("a decision has an id").into());
        decision["index"].as_u64().expect("a decision has an index") as usize
    }

    fn reward(&mut self, decision: usize, reward: f64, now: u64) {
        self.post("reward", &json!({ "id": self.ids[decision], "reward": reward }), now);
    }
}

impl Clients {
    pub fn new(traffic: Traffic, seed: u64) -> Result<Self, Error> {
        let mut site = Servers::start(1, traffic, seed)?;
        let url = site.url();
        // Their own timers run on the machine's time, which is not the site's.
        let connect = |_| builder(&site.time).refresh(Duration::MAX).connect(&url, None);
        Ok(Self {
            clients: (0..10).map(connect).collect::<Result<_, _>>()?,
            site,
            refresh_time: START,
            refresh_visit: 0,
        })
    }

    fn any(&mut self, now: u64) -> &Bandit {
        self.site.time.store(now, SeqCst);
        &self.clients[self.site.balancer.below(self.clients.len())]
    }
}

impl Player for Clients {
    fn choose(&mut self, context: &Object, actions: &[Rc<Object>], now: u64) -> usize {
        if now >= self.refresh_time + REFRESH
            && self.site.ids.len() >= self.refresh_visit + VISITS_PER_REFRESH
        {
            self.clients.iter().for_each(|client| client.sync().expect("the server is there"));
            self.refresh_time = now;
            self.refresh_visit = self.site.ids.len();
        }
        let decision = self.any(now).choose(context, actions).expect("a site's objects are valid");
        self.site.ids.push(decision.id);
        decision.index
    }

    fn reward(&mut self, decision: usize, reward: f64, now: u64) {
        let id = self.site.ids[decision].clone();
        self.any(now).reward(&id, reward as f32).expect("a site's rewards are valid");
    }
}

fn builder(time: &Arc<AtomicU64>) -> BanditBuilder {
    let time = Arc::clone(time);
    Bandit::builder().clock(move || UNIX_EPOCH + Duration::from_millis(time.load(SeqCst)))
}
