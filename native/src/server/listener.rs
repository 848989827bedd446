//! Accepting connections, within a limit, and letting their last calls finish.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::http::{Request, Uri};
use hyper::body::Incoming;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::server::graceful::{GracefulShutdown, Watcher};
use hyper_util::service::TowerToHyperService;
use leveret_core::Error;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use socket2::{Domain, Socket, Type};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{sleep, timeout};
use tokio_rustls::TlsAcceptor;

use super::failure::Failure;
use super::gate::Peer;
use super::options::{ServerOptions, Tls};
use crate::util::tls::crypto_provider;

/// How long a connection may be idle, or take over a request's headers. Load balancers expect more than a minute.
const IDLE_TIMEOUT: Duration = Duration::from_secs(75);
/// The same for a connection that is past the limit, and for a TLS handshake.
const SHORT_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the last calls may take when the server stops.
const STOP_TIMEOUT: Duration = Duration::from_secs(25);
/// The connections past the limit that may be open to be told so. Any further ones wait for their turn.
const MAX_REFUSED: usize = 256;
/// The files that the store and the runtime may need.
const OWN_FILES: usize = 64;
/// The most bytes of a request's line and headers.
const MAX_HEADER_BYTES: usize = 64 << 10;

pub(super) struct Listener {
    socket: std::net::TcpListener,
    tls: Option<TlsAcceptor>,
    max_connections: usize,
}

/// One connection, and how it is served.
struct Connection {
    peer: Peer,
    router: Router,
    is_refused: bool,
    watcher: Watcher,
}

impl Listener {
    pub fn bind(options: &ServerOptions) -> Result<Self, Error> {
        let tls = options.tls.as_ref().map(acceptor).transpose()?;
        let socket = listen(options.address).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot listen on {}: {error}", options.address))
        })?;
        let spare = MAX_REFUSED + OWN_FILES;
        let files = rlimit::increase_nofile_limit(options.max_connections.saturating_add(spare) as u64)?;
        let max_connections = options.max_connections.min((files as usize).saturating_sub(spare));
        Ok(Self { socket, tls, max_connections: max_connections.clamp(1, Semaphore::MAX_PERMITS) })
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }

    /// Serves until the sender of `stopped` is dropped.
    pub async fn serve(self, router: Router, mut stopped: oneshot::Receiver<()>) {
        let Ok(socket) = TcpListener::from_std(self.socket) else { return };
        let refusal = Router::new().fallback(Failure::unavailable("the server has too many connections"));
        let served = Arc::new(Semaphore::new(self.max_connections));
        let refused = Arc::new(Semaphore::new(MAX_REFUSED));
        let shutdown = GracefulShutdown::new();
        loop {
            let accepted = tokio::select! {
                accepted = socket.accept() => accepted,
                _ = &mut stopped => break,
            };
            let Ok((stream, peer)) = accepted else {
                // The system may be short of files or memory for a moment.
                sleep(Duration::from_millis(10)).await;
                continue;
            };
            let (permit, is_refused) = tokio::select! {
                biased;
                permit = Arc::clone(&served).acquire_owned() => (permit, false),
                permit = Arc::clone(&refused).acquire_owned() => (permit, true),
            };
            let router = if is_refused { refusal.clone() } else { router.clone() };
            let connection =
                Connection { peer: Peer(peer.ip()), router, is_refused, watcher: shutdown.watcher() };
            let tls = self.tls.clone();
            tokio::spawn(async move {
                connection.open(stream, tls).await;
                drop(permit);
            });
        }
        drop(socket);
        _ = timeout(STOP_TIMEOUT, shutdown.shutdown()).await;
    }
}

impl Connection {
    async fn open(self, stream: TcpStream, tls: Option<TlsAcceptor>) {
        _ = stream.set_nodelay(true);
        let Some(tls) = tls else { return self.serve(stream).await };
        if let Ok(Ok(stream)) = timeout(SHORT_TIMEOUT, tls.accept(stream)).await {
            self.serve(stream).await;
        }
    }

    async fn serve(self, stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static) {
        let router = TowerToHyperService::new(self.router);
        let service = service_fn(move |mut request: Request<Incoming>| {
            request.extensions_mut().insert(self.peer);
            drop_doubled_slash(request.uri_mut());
            router.call(request)
        });
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new())
            .header_read_timeout(if self.is_refused { SHORT_TIMEOUT } else { IDLE_TIMEOUT })
            .max_buf_size(MAX_HEADER_BYTES)
            .keep_alive(!self.is_refused);
        // A connection that breaks is the client's to report.
        _ = self.watcher.watch(http.serve_connection(TokioIo::new(stream), service)).await;
    }
}

/// Personalizer's endpoints end in a slash, to which some of its clients add another.
fn drop_doubled_slash(uri: &mut Uri) {
    let target = uri.path_and_query().map_or("", |target| target.as_str());
    if let Some(single) =
        target.strip_prefix('/').filter(|rest| rest.starts_with('/')).and_then(|rest| rest.parse().ok())
    {
        *uri = single;
    }
}

fn listen(address: SocketAddr) -> io::Result<std::net::TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    // A server that starts again must not wait for its old connections to time out.
    #[cfg(unix)]
    socket.set_reuse_address(true)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(4096)?;
    Ok(socket.into())
}

fn acceptor(tls: &Tls) -> Result<TlsAcceptor, Error> {
    fn in_file<E: ToString>(path: &std::path::Path) -> impl FnOnce(E) -> Error {
        move |error| Error::Io { path: path.into(), error: io::Error::other(error.to_string()).into() }
    }
    let chain = CertificateDer::pem_file_iter(&tls.certificate).and_then(Iterator::collect);
    let chain = chain.map_err(in_file(&tls.certificate))?;
    let key = PrivateKeyDer::from_pem_file(&tls.private_key).map_err(in_file(&tls.private_key))?;
    let config = rustls::ServerConfig::builder_with_provider(crypto_provider())
        .with_safe_default_protocol_versions()
        .and_then(|config| config.with_no_client_auth().with_single_cert(chain, key));
    Ok(Arc::new(config.map_err(in_file(&tls.certificate))?).into())
}
