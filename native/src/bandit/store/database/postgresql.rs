//! A store in PostgreSQL.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::net::IpAddr;
use std::time::Duration;

use postgres::config::{Host, SslMode};
use postgres::types::{ToSql, Type};
use postgres::{Client, Config, NoTls, Statement};
use rustls_platform_verifier::BuilderVerifierExt;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::{Cell, Database, DatabaseError, Dialect, LOCK_TIMEOUT, Parameter, Row};
use crate::util::tls::crypto_provider;

/// How long the database may be silent before it counts as gone.
const NETWORK_TIMEOUT: Duration = Duration::from_secs(5);

/// Each statement must see what was committed while the lock was awaited. A server that freezes with a lock is cut off.
/// The number of the advisory lock is the bytes of "leveret".
const DIALECT: Dialect = Dialect {
    begin: "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = on;
        SET LOCAL lock_timeout = '10s'; SET LOCAL idle_in_transaction_session_timeout = '30s'",
    begin_setup: "BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock(30510856667293044)",
    lock_bandit: "SELECT * FROM leveret_bandits WHERE name = $1 FOR UPDATE",
    scrub: "",
};

struct Postgres {
    client: Client,
    statements: HashMap<&'static str, Statement>,
}

/// Connects with TLS and checks the certificate, unless the database is on this machine or the URL says otherwise.
pub(super) fn connect(url: &str) -> Result<Box<dyn Database>, DatabaseError> {
    let url =
        url.replace("sslmode=verify-full", "sslmode=require").replace("sslmode=verify-ca", "sslmode=require");
    let mut config: Config = url.parse()?;
    if !url.contains("sslmode=") {
        let is_local = config.get_hosts().iter().all(is_local);
        config.ssl_mode(if is_local { SslMode::Disable } else { SslMode::Require });
    }
    config.connect_timeout(config.get_connect_timeout().copied().unwrap_or(NETWORK_TIMEOUT));
    config
        .tcp_user_timeout(LOCK_TIMEOUT)
        .keepalives_idle(NETWORK_TIMEOUT)
        .keepalives_interval(NETWORK_TIMEOUT);
    let client = if config.get_ssl_mode() == SslMode::Disable {
        config.connect(NoTls)?
    } else {
        let tls = rustls::ClientConfig::builder_with_provider(crypto_provider())
            .with_safe_default_protocol_versions()?;
        config.connect(MakeRustlsConnect::new(tls.with_platform_verifier()?.with_no_client_auth()))?
    };
    Ok(Box::new(Postgres { client, statements: HashMap::new() }))
}

impl Database for Postgres {
    fn run_script(&mut self, statements: &str) -> Result<(), DatabaseError> {
        Ok(self.client.batch_execute(statements)?)
    }

    fn run(&mut self, statement: &'static str, parameters: &[Parameter]) -> Result<Vec<Row>, DatabaseError> {
        let prepared = match self.statements.entry(statement) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(self.client.prepare(statement)?),
        };
        let values: Vec<_> = parameters.iter().copied().map(value_of).collect();
        let values: Vec<_> = values.iter().map(AsRef::as_ref).collect();
        let row_of = |row: &postgres::Row| {
            let cells: Result<Vec<Cell>, _> = (0..row.len()).map(|at| cell_of(row, at)).collect();
            Ok(Row(cells?.into_iter()))
        };
        self.client.query(&*prepared, &values)?.iter().map(row_of).collect()
    }

    fn dialect(&self) -> &'static Dialect {
        &DIALECT
    }
}

fn is_local(host: &Host) -> bool {
    match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    }
}

fn value_of(parameter: Parameter<'_>) -> Box<dyn ToSql + Sync + '_> {
    match parameter {
        Parameter::Integer(number) => Box::new(number as i64),
        Parameter::Text(text) => Box::new(text),
        Parameter::Bytes(bytes) => Box::new(bytes),
    }
}

fn cell_of(row: &postgres::Row, at: usize) -> Result<Cell, postgres::Error> {
    Ok(match *row.columns()[at].type_() {
        Type::INT8 => Cell::Integer(row.try_get::<_, Option<i64>>(at)?.unwrap_or(0)),
        Type::TEXT => Cell::Bytes(row.try_get::<_, String>(at)?.into()),
        _ => Cell::Bytes(row.try_get::<_, Option<Vec<u8>>>(at)?.unwrap_or_default()),
    })
}
