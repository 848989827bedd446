//! `leveret serve`: named bandits over HTTP, in a store that several servers may share. `docs/server.md` is the manual.
//!
//! ```
//! use leveret::server::{Server, ServerOptions};
//!
//! let folder = tempfile::tempdir()?;
//! let mut options = ServerOptions::new(folder.path());
//! options.address.set_port(0);
//! let server = Server::start(options)?;
//! assert!(server.url().starts_with("http://127.0.0.1:"));
//! # Ok::<(), leveret::Error>(())
//! ```

// Each of these imports only those before it.
mod options;

mod failure;

mod access;

mod metrics;

mod app;

mod bandits;
mod dashboard;
mod decisions;
mod files;
mod personalizer;

mod gate;

mod routes;

mod listener;

use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use leveret_core::Error;
use tokio::sync::oneshot;

pub use options::{PageAccess, ServerOptions, Tls};

use app::App;
use listener::Listener;

/// A server that is running, on threads of its own. Dropping it answers the calls that are under way, and stops it.
pub struct Server {
    app: Arc<App>,
    address: SocketAddr,
    has_tls: bool,
    /// Dropping the sender stops the thread.
    thread: Option<(oneshot::Sender<()>, JoinHandle<()>)>,
}

impl Server {
    /// Opens the store, loads its bandits, and starts to listen.
    pub fn start(options: ServerOptions) -> Result<Self, Error> {
        options.check()?;
        let listener = Listener::bind(&options)?;
        let address = listener.address()?;
        let has_tls = options.tls.is_some();
        let app = Arc::new(App::open(options)?);
        let mut runtime = tokio::runtime::Builder::new_multi_thread();
        // One core is left to the store's thread, which learns.
        let workers = thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let runtime = runtime.worker_threads(workers).enable_all().thread_name("leveret-http").build()?;
        let (stop, stopped) = oneshot::channel();
        let router = routes::router(Arc::clone(&app));
        let thread = thread::Builder::new().name("leveret-server".into());
        let thread = thread.spawn(move || runtime.block_on(listener.serve(router, stopped)))?;
        Ok(Self { app, address, has_tls, thread: Some((stop, thread)) })
    }

    /// Where it listens, such as `http://127.0.0.1:8383`.
    pub fn url(&self) -> String {
        format!("{}://{}", if self.has_tls { "https" } else { "http" }, self.address)
    }

    /// Why calls fail at present, if its store has failed. It tries again by itself.
    pub fn failure(&self) -> Option<String> {
        self.app.store.failure().map(|failure| failure.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.thread.take() {
            drop(stop);
            _ = thread.join();
        }
    }
}
