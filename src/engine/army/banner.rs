//! How a side is told from the others: by name, colour and the shape of its counters.

use serde::{Deserialize, Serialize};

use super::{Army, Colour, Flag};
use crate::engine::game::{Pair, Role};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Banner {
    pub name: String,
    pub colour: Colour,
    pub outline: Outline,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flag: Option<Flag>,
}

impl Banner {
    /// Blue squares against red octagons, for a battle outside any campaign.
    pub fn usual(names: Pair<&str>) -> Pair<Banner> {
        let banner = |name: &str, colour, outline| Banner {
            name: name.to_owned(),
            colour: Colour::hex(colour),
            outline,
            flag: None,
        };
        Pair::new(banner(names.attacker, 0x1F4E8C, Outline::Square), banner(names.defender, 0xA8322A, Outline::Octagon))
    }

    /// Each army's own colour and flag, if it has them. Two armies never share a colour.
    pub fn of(armies: Pair<&Army>) -> Pair<Banner> {
        let usual = Self::usual(Pair::each(|side| armies[side].name.as_str()));
        let mut banners = Pair::each(|side| Banner {
            colour: armies[side].colour.map_or(usual[side].colour, Colour::deepened),
            flag: armies[side].flag,
            ..usual[side].clone()
        });
        if banners.attacker.colour == banners.defender.colour {
            let side = if armies.defender.colour.is_some() && armies.attacker.colour.is_none() {
                Role::Attacker
            } else {
                Role::Defender
            };
            let spare = if banners[side].colour == usual[side].colour { side.other() } else { side };
            banners[side].colour = usual[spare].colour;
        }
        banners
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Outline {
    Square,
    Octagon,
    Rounded,
    Shield,
    Hexagon,
    Gable,
}
