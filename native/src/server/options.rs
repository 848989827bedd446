//! A server's settings.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use axum::http::Uri;
use leveret_core::Error;

use crate::bandit::BanditBuilder;

/// The fewest characters of a key that guards more than this machine.
const MIN_KEY_LENGTH: usize = 16;

/// The settings of a [`Server`](super::Server).
#[derive(Clone)]
#[non_exhaustive]
pub struct ServerOptions {
    /// A folder, for SQLite, or a `postgres://` URL.
    pub store: PathBuf,
    /// Where to listen. The default is `127.0.0.1:8383`, and any but a loopback address needs a key.
    pub address: SocketAddr,
    /// The flags and settings of every bandit, and how long their logs are kept.
    pub bandit: BanditBuilder,
    /// The key that allows everything. Without one, any program on this machine is allowed everything.
    pub key: Option<String>,
    /// The web origins whose pages may call the server, such as `https://shop.example`.
    pub origins: Vec<String>,
    /// A second key, which is safe to put in a page.
    pub page: Option<PageAccess>,
    /// With this, it speaks HTTPS.
    pub tls: Option<Tls>,
    /// The most bandits in the store. The default is 100.
    pub max_bandits: usize,
    /// The most open connections. The default is 4,096.
    pub max_connections: usize,
}

/// A key that can only choose, reward and fetch models, of bandits that exist.
#[derive(Clone)]
pub struct PageAccess {
    /// The key itself.
    pub key: String,
    /// What each reward may be, and what those of a slot may come to.
    pub rewards: RangeInclusive<f32>,
    /// The calls a second from one address, which may save up five seconds' worth.
    pub rate: f32,
}

/// The PEM files of a server that speaks HTTPS.
#[derive(Debug, Clone)]
pub struct Tls {
    /// Its certificate, and then any others of the chain.
    pub certificate: PathBuf,
    /// The certificate's private key.
    pub private_key: PathBuf,
}

impl ServerOptions {
    /// The default settings, with this store.
    pub fn new(store: impl Into<PathBuf>) -> Self {
        Self {
            store: store.into(),
            address: (Ipv4Addr::LOCALHOST, 8383).into(),
            bandit: BanditBuilder::default(),
            key: None,
            origins: Vec::new(),
            page: None,
            tls: None,
            max_bandits: 100,
            max_connections: 4096,
        }
    }

    /// Refuses settings that are unsafe, or could never take effect.
    pub(super) fn check(&self) -> Result<(), Error> {
        let refuse = |message: &str| Err(io::Error::new(io::ErrorKind::InvalidInput, message).into());
        let page_key = self.page.as_ref().map(|page| &page.key);
        let is_token = |key: &String| !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_graphic());
        if !self.key.iter().chain(page_key).all(is_token) {
            return refuse("a key must be ASCII letters, digits and signs, with no space");
        }
        if !self.address.ip().is_loopback() && self.key.as_ref().is_none_or(|key| key.len() < MIN_KEY_LENGTH)
        {
            return refuse(&format!(
                "other machines could reach {}, so it needs a key of {MIN_KEY_LENGTH} characters or more, \
                 in LEVERET_KEY or --key",
                self.address
            ));
        }
        if let Some(page) = &self.page {
            if self.key.as_ref().is_none_or(|key| *key == page.key) {
                return refuse("a page's key needs a full key beside it, which must be another");
            }
            if page.rewards.is_empty() || page.rate.is_nan() || page.rate <= 0.0 {
                return refuse(
                    "a page's rewards must run from the lowest to the highest, and its rate be above 0",
                );
            }
        }
        if let Some(origin) = self.origins.iter().find(|origin| !is_origin(origin)) {
            return refuse(&format!(
                "`{origin}` is not an origin, such as https://shop.example or http://localhost:5173"
            ));
        }
        Ok(())
    }
}

fn is_origin(text: &str) -> bool {
    text.parse()
        .is_ok_and(|uri: Uri| uri.scheme().is_some() && uri.path_and_query().is_none_or(|path| path == "/"))
        && !text.contains('*')
}
