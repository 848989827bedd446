//! The keyword arguments of a bandit.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use leveret::BanditBuilder;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use pythonize::depythonize;

use crate::errors::invalid_options;
use crate::logs;

pub fn builder(options: &Bound<PyDict>) -> PyResult<BanditBuilder> {
    let mut builder = BanditBuilder::default();
    for (name, value) in options.iter().filter(|(_, value)| !value.is_none()) {
        let name = name.to_string();
        let malformed = |error: PyErr| invalid_options(&format!("`{name}`: {}", error.value(options.py())));
        builder = match name.as_str() {
            "log" => builder.log(logs::open(&value)?),
            "decision_log" => builder.decision_log(logs::open(&value)?),
            _ => with_setting(builder, &name, &value, options).map_err(malformed)?,
        };
    }
    Ok(builder)
}

fn with_setting(
    builder: BanditBuilder,
    name: &str,
    value: &Bound<PyAny>,
    options: &Bound<PyDict>,
) -> PyResult<BanditBuilder> {
    Ok(match name {
        "flags" => builder.flags(value.extract()?),
        "window" => builder.window(duration_of(value)?),
        "default_reward" => builder.default_reward(value.extract()?),
        "rewards" => builder.rewards(depythonize(value)?),
        "holdout" => builder.holdout(value.extract()?),
        "max_pending" => builder.max_pending(value.extract()?),
        "max_pending_bytes" => builder.max_pending_bytes(value.extract()?),
        "seed" => builder.seed(value.extract()?),
        "clock" => with_clock(builder, value)?,
        "keep" => builder.keep(duration_of(value)?),
        "refresh" => builder.refresh(duration_of(value)?),
        "store" => {
            let name: Option<String> = options.get_item("name")?.map_or(Ok(None), |name| name.extract())?;
            builder.store(value.extract::<PathBuf>()?, name.as_deref().unwrap_or("default"))
        }
        "name" if options.contains("store")? => builder,
        "name" => return Err(invalid_options("it is that of a bandit in a `store`")),
        _ => return Err(invalid_options("there is no such option")),
    })
}

/// Seconds, or a `timedelta`.
fn duration_of(value: &Bound<PyAny>) -> PyResult<Duration> {
    match value.extract::<f64>() {
        Ok(f64::INFINITY) => Ok(Duration::MAX),
        Ok(seconds) => {
            Duration::try_from_secs_f64(seconds).map_err(|_| invalid_options("expected seconds, 0 or more"))
        }
        Err(_) => value.extract(),
    }
}

/// A clock that fails is reported, and the system's stands in for it.
fn with_clock(builder: BanditBuilder, clock: &Bound<PyAny>) -> PyResult<BanditBuilder> {
    let read = |clock: &Bound<PyAny>| {
        Ok::<_, PyErr>(SystemTime::UNIX_EPOCH.checked_add(duration_of(&clock.call0()?)?))
    };
    read(clock)?;
    let clock = clock.clone().unbind();
    Ok(builder.clock(move || {
        let time = Python::try_attach(|py| {
            read(clock.bind(py)).map_err(|error| error.write_unraisable(py, None)).ok()?
        });
        time.flatten().unwrap_or_else(SystemTime::now)
    }))
}
