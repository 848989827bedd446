//! Who is calling: the keys, the web origins, and the rate of a page's calls.

use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::sync::Mutex;
use std::time::Instant;

use axum::http::request::Parts;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode, header};
use base64::prelude::{BASE64_STANDARD, Engine};
use sha2::{Digest, Sha256};

use super::failure::Failure;
use super::options::ServerOptions;
use crate::util::sync::lock;

/// Addresses share this many allowances, by a hash.
const BUCKETS: usize = 1 << 16;
/// How many seconds' worth of calls an address may save up.
const BURST_SECONDS: f64 = 5.0;

/// What a caller may do.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Role {
    Full,
    Page { lowest: f32, highest: f32 },
}

pub(super) struct Access {
    key: Option<KeyHash>,
    page: Option<Page>,
    origins: Vec<String>,
}

/// Keys are compared by their hashes, so that the time of a comparison gives nothing away.
type KeyHash = [u8; 32];

struct Page {
    key: KeyHash,
    role: Role,
    /// The seconds that a call uses up.
    interval: f64,
    hasher: RandomState,
    start: Instant,
    /// For each bucket, the time up to which its calls have used its allowance, in seconds from `start`.
    used_until: Mutex<Vec<f64>>,
}

impl Access {
    pub fn new(options: &ServerOptions) -> Self {
        let page = options.page.as_ref().map(|page| Page {
            key: hash(page.key.as_bytes()),
            role: Role::Page { lowest: *page.rewards.start(), highest: *page.rewards.end() },
            interval: f64::from(page.rate).recip(),
            hasher: RandomState::new(),
            start: Instant::now(),
            used_until: Mutex::new(vec![0.0; BUCKETS]),
        });
        Self {
            key: options.key.as_ref().map(|key| hash(key.as_bytes())),
            page,
            origins: options.origins.iter().map(|origin| origin.trim_end_matches('/').into()).collect(),
        }
    }

    /// The request's origin, if that is listed.
    pub fn listed_origin(&self, request: &Parts) -> Option<HeaderValue> {
        let origin = request.headers.get(header::ORIGIN)?;
        let is_listed =
            self.origins.iter().any(|listed| listed.as_bytes().eq_ignore_ascii_case(origin.as_bytes()));
        is_listed.then(|| origin.clone())
    }

    /// Finds out what the request may do, and counts it if it is a page's.
    pub fn role(&self, request: &Parts, peer: IpAddr) -> Result<Role, Failure> {
        if is_from_another_origin(request) && self.listed_origin(request).is_none() {
            return Err(Failure::forbidden(
                "pages of this origin may not call the server; list it with --origin",
            ));
        }
        let Some(key) = self.key else { return check_local(request).map(|()| Role::Full) };
        let given = given_key(request);
        match &self.page {
            _ if given == Some(key) => Ok(Role::Full),
            Some(page) if given == Some(page.key) => page.count_call(client_address(request, peer)),
            _ => Err(Failure::new(StatusCode::UNAUTHORIZED, "the key is missing or wrong")),
        }
    }
}

impl Page {
    /// The generic cell rate algorithm.
    fn count_call(&self, address: IpAddr) -> Result<Role, Failure> {
        // One subscriber has a whole IPv6 network.
        let subscriber = match address.to_canonical() {
            IpAddr::V4(address) => u128::from(address.to_bits()) << 64,
            IpAddr::V6(address) => address.to_bits() >> 64,
        };
        let now = self.start.elapsed().as_secs_f64();
        let used_until = &mut lock(&self.used_until)[self.hasher.hash_one(subscriber) as usize % BUCKETS];
        if *used_until >= now + BURST_SECONDS {
            return Err(Failure::new(StatusCode::TOO_MANY_REQUESTS, "this address calls too often"));
        }
        *used_until = used_until.max(now) + self.interval;
        Ok(self.role)
    }
}

/// Whether a browser has sent the request for a page that is not the server's. Following a link is no such request.
fn is_from_another_origin(request: &Parts) -> bool {
    if let Some(origin) = text(request, "origin") {
        return origin.split_once("://").is_none_or(|(_, host)| Some(host) != text(request, "host"));
    }
    let is_link = request.method == Method::GET && text(request, "sec-fetch-dest") == Some("document");
    matches!(text(request, "sec-fetch-site"), Some("cross-site" | "same-site")) && !is_link
}

/// Without a key, the only guard is that the caller is on this machine. A proxy would undo that, and so would a page whose
/// own name has been pointed here.
fn check_local(request: &Parts) -> Result<(), Failure> {
    let is_local = |authority: Authority| {
        let host = authority.host().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
    };
    let is_proxied =
        ["forwarded", "x-forwarded-for", "x-real-ip"].iter().any(|name| request.headers.contains_key(*name));
    if is_proxied || text(request, "host").is_some_and(|host| !host.parse().is_ok_and(is_local)) {
        return Err(Failure::forbidden("a server without a key takes only direct calls to localhost"));
    }
    Ok(())
}

/// A browser adds a password to any request by itself, so that counts only for reading.
fn given_key(request: &Parts) -> Option<KeyHash> {
    if let Some(key) = request.headers.get("ocp-apim-subscription-key") {
        return Some(hash(key.as_bytes()));
    }
    let (scheme, credentials) = text(request, "authorization")?.split_once(' ')?;
    if scheme.eq_ignore_ascii_case("basic") && request.method.is_safe() {
        let user_and_password = BASE64_STANDARD.decode(credentials).ok()?;
        return user_and_password.splitn(2, |&byte| byte == b':').nth(1).map(hash);
    }
    scheme.eq_ignore_ascii_case("bearer").then(|| hash(credentials.trim().as_bytes()))
}

/// The peer, or if that may be one's own proxy, the address that it has added last.
fn client_address(request: &Parts, peer: IpAddr) -> IpAddr {
    let may_be_proxy = match peer.to_canonical() {
        IpAddr::V4(peer) => peer.is_loopback() || peer.is_private(),
        IpAddr::V6(peer) => peer.is_loopback() || peer.is_unique_local(),
    };
    let list = request.headers.get_all("x-forwarded-for").iter().next_back().filter(|_| may_be_proxy);
    list.and_then(|list| list.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()).unwrap_or(peer)
}

/// A header, which is empty if it is not ASCII.
fn text<'a>(request: &'a Parts, name: &str) -> Option<&'a str> {
    request.headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn hash(key: &[u8]) -> KeyHash {
    Sha256::digest(key).into()
}
