//! Leveret's `Bandit`, and what a team would use instead.

mod bandit;
mod served;
mod thompson;

use leveret_core::Error;

use crate::{Player, Reporting, Site};
use bandit::BanditPlayer;
use served::{Clients, Servers};
use thompson::Thompson;

/// Vowpal Wabbit's policies, for which Leveret gives its answers. `-q ::` crosses the objects' top-level fields.
const VW_POLICIES: [(&str, &str); 3] = [
    ("vw-epsilon", "--cb_explore_adf --epsilon 0.1 -q :: --clip_p 1 -l 0.1"),
    ("vw-squarecb", "--cb_explore_adf --squarecb --gamma_scale 10 -q :: -l 0.1"),
    ("vw-personalizer", "--cb_explore_adf --epsilon 0.2 --power_t 0 -l 0.001 --cb_type mtr -q ::"),
];

/// The score of one player on a site.
///
/// | Name | Player |
/// |---|---|
/// | `default` | A `Bandit` with no option but the site's window |
/// | `prompt` | The same, told of every outcome at once |
/// | `servers` | Three servers on one store, of which any may get a call |
/// | `clients` | Ten bandits that are connected to one server, of which any may get a call |
/// | `thompson` | Thompson sampling that ignores the context |
/// | `vw-epsilon`, `vw-squarecb`, `vw-personalizer` | Vowpal Wabbit's policies, with rewards held to the window's end |
/// | Anything else | A `Bandit` with that as its flags |
pub fn score(name: &str, site: Site, seed: u64) -> Result<f64, Error> {
    let vw_flags = VW_POLICIES.iter().find(|(policy, _)| *policy == name).map(|(_, flags)| *flags);
    let mut player: Box<dyn Player> = match name {
        "thompson" => Box::new(Thompson::new(seed)),
        "servers" => Box::new(Servers::new(site.traffic, seed)?),
        "clients" => Box::new(Clients::new(site.traffic, seed)?),
        "default" | "prompt" => Box::new(BanditPlayer::new("", site.traffic, seed)?),
        flags => Box::new(BanditPlayer::new(vw_flags.unwrap_or(flags), site.traffic, seed)?),
    };
    let reporting = match name {
        "prompt" => Reporting::AtOnce,
        _ if vw_flags.is_some() => Reporting::AtWindowEnd,
        _ => Reporting::AsTheyCome,
    };
    Ok(site.play(&mut *player, reporting, seed))
}
