//! Bandits that are connected to a server.

use std::net::{SocketAddr, TcpListener};

use leveret::server::{PageAccess, Server, ServerOptions};
use leveret::{Receipt, RewardRule, Warning};
use serde_json::json;
use tempfile::TempDir;

use super::*;

const KEY: Option<&str> = Some("full");

struct Site {
    _folder: TempDir,
    options: ServerOptions,
    clock: Clock,
}

impl Site {
    /// Its port is below those that the system hands out, so nothing takes it while the server is away.
    fn new(first_port: u16) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let clock = Clock::new();
        let mut options = ServerOptions::new(folder.path());
        let mut addresses = (first_port..).map(|port| SocketAddr::new(options.address.ip(), port));
        options.address = addresses.find(|address| TcpListener::bind(address).is_ok()).unwrap();
        options.bandit = clock.builder().rewards(RewardRule::Sum);
        options.key = KEY.map(String::from);
        options.page = Some(PageAccess { key: "page".into(), rewards: 0.0..=1.0, rate: 1000.0 });
        Self { _folder: folder, options, clock }
    }

    fn start(&self) -> Server {
        Server::start(self.options.clone()).unwrap()
    }

    fn url(&self) -> String {
        format!("http://{}/v1/bandits/home", self.options.address)
    }

    fn connect(&self) -> Bandit {
        self.clock.builder().connect(&self.url(), KEY).unwrap()
    }

    /// The server's bandit, as its store has it.
    fn stored(&self) -> Bandit {
        self.options.bandit.clone().store(&self.options.store, "home").build().unwrap()
    }
}

#[test]
fn one_client_learns_from_what_another_has_chosen_and_a_third_rewarded() {
    let site = Site::new(18_000);
    let _server = site.start();
    let [chooser, rewarder, newcomer] = [(); 3].map(|()| site.connect());
    for number in 0..300 {
        let wanted = ACTIONS[number % 2];
        let decision = chooser.choose(&json!({ "likes": wanted }), &ACTIONS).unwrap();
        let reward = f32::from(*decision.action == wanted);
        assert_eq!(rewarder.reward(&decision.id, reward).unwrap(), Receipt::Forwarded);
    }
    // The rewards come first, and are sent again.
    for client in [&rewarder, &chooser, &rewarder, &newcomer] {
        client.sync().unwrap();
    }
    assert_eq!((newcomer.totals().events, newcomer.counts().pending), (300, 0));
    let estimates = newcomer.estimate(&json!({ "likes": "b" }), &ACTIONS).unwrap();
    assert!(estimates[1].reward > estimates[0].reward + 0.5, "{estimates:?}");
    assert!(chooser.warnings().is_empty() && rewarder.warnings().is_empty());
}

#[test]
fn clients_go_on_while_the_server_is_away_and_lose_nothing() {
    let site = Site::new(18_200);
    let server = site.start();
    let [chooser, rewarder] = [(); 2].map(|()| site.connect());
    let before = chooser.choose(&(), &ACTIONS).unwrap().id;
    chooser.sync().unwrap();
    drop(server);

    let during = chooser.offer(&(), &ACTIONS).id("own").deferred(true).choose().unwrap().id;
    rewarder.activate(&during).unwrap();
    rewarder.reward(&before, 1.0).unwrap();
    rewarder.reward(&during, 2.0).unwrap();
    chooser.reward(&during, 3.0).unwrap();
    assert_eq!(chooser.sync().unwrap_err().code(), "unavailable");
    assert!(matches!(chooser.warnings()[..], [Warning::ServerFails { .. }]));
    // Every window ends meanwhile.
    site.clock.advance(HOUR);

    let _server = site.start();
    let stored = site.stored();
    wait_until(|| stored.report().reward == 3.0 && stored.report().decisions == 2);
    wait_until(|| chooser.warnings().is_empty());
}

#[test]
fn a_client_that_is_dropped_sends_what_waits_and_follows_the_servers_clock() {
    let site = Site::new(18_400);
    let _server = site.start();
    let ahead = Clock::new();
    ahead.advance(1000 * HOUR);
    let client = ahead.builder().connect(&site.url(), KEY).unwrap();
    client.reward(&client.choose(&(), &ACTIONS).unwrap().id, 1.0).unwrap();
    drop(client);
    assert_eq!(site.stored().report().reward, 1.0);
}

#[test]
fn a_pages_key_only_fetches_models() {
    let site = Site::new(18_600);
    let _server = site.start();
    let refusal = |builder: BanditBuilder, key| builder.connect(&site.url(), key).unwrap_err().to_string();
    assert!(refusal(Bandit::builder(), Some("page")).contains("no such bandit"));
    assert!(refusal(Bandit::builder(), None).contains("key"));
    assert!(refusal(Bandit::builder().holdout(0.5), KEY).contains("`holdout` is set by the server"));

    let page = Bandit::connect(&site.url(), Some("page")).unwrap();
    page.reward(&page.choose(&(), &ACTIONS).unwrap().id, 1.0).unwrap();
    let client = site.connect();
    client.reward(&client.choose(&(), &ACTIONS).unwrap().id, 1.0).unwrap();
    client.sync().unwrap();
    page.sync().unwrap();
    assert_eq!((site.stored().report().decisions, page.totals().events), (1, 2));
}
