//! What a player wants to know of a campaign before he begins it: its kind, its length and the figures that it needs.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rayon::prelude::*;

use crate::engine::battle::BattleResult;
use crate::engine::campaign::{ChainDesign, Design, Formation, FormationKind, Link};
use crate::engine::dice::Seed;
use crate::engine::rules::Arm;
use crate::engine::text::{counted, joined};
use crate::engine::view::View;
use crate::storage::files::{FileKind, Listing, Template, listings};

/// The arms that each kind of figure serves for.
const FIGURES: [(&str, &[Arm]); 5] = [
    ("of foot", &[Arm::Foot, Arm::Bows]),
    ("of horse", &[Arm::Horse, Arm::HorseBows]),
    ("of guns", &[Arm::Guns, Arm::MachineGuns]),
    ("of transport", &[Arm::Train]),
    ("of aircraft", &[Arm::Air]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CampaignKind {
    Marches,
    Battles,
    Club,
}

impl CampaignKind {
    pub const ALL: [CampaignKind; 3] = [CampaignKind::Marches, CampaignKind::Battles, CampaignKind::Club];

    fn of(design: &Design) -> Self {
        match design.marching_map() {
            _ if design.is_book() => CampaignKind::Club,
            Some(map) if map.is_sealed() => CampaignKind::Club,
            Some(_) => CampaignKind::Marches,
            None if design.has_battles() => CampaignKind::Battles,
            None => CampaignKind::Marches,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            CampaignKind::Marches => "Marches on a map",
            CampaignKind::Battles => "A series of battles",
            CampaignKind::Club => "For a club",
        }
    }
}

pub struct Prospectus {
    pub kind: CampaignKind,
    /// `Up to 30 turns`.
    pub length: String,
    /// `7-unit armies`.
    pub figures_in_brief: String,
    pub figures: String,
}

/// On the shortest way from the first battle to an ending.
fn fewest_battles(chain: &ChainDesign) -> usize {
    let mut reached = BTreeSet::from([0]);
    for battles in 1..=chain.stages.len() {
        let stages = reached.iter().map(|&stage| &chain.stages[stage]);
        let links: Vec<Link> = stages.flat_map(|stage| BattleResult::ALL.map(|result| stage.next(result))).collect();
        for link in links {
            match link {
                Link::Stage(next) => _ = reached.insert(next),
                Link::Ending(_) => return battles,
            }
        }
    }
    chain.stages.len()
}

impl Prospectus {
    /// Of a campaign as it would begin.
    pub fn of(view: &View) -> Self {
        let design = view.design();
        let length = match (design.chain(), design.calendar) {
            (Some(chain), _) => format!("{} or more", counted(fewest_battles(chain), "battle")),
            (None, Some(calendar)) => format!("Up to {}", counted(calendar.last_turn.0, "turn")),
            (None, None) => "Any length".to_owned(),
        };
        let most = |is_wanted: &dyn Fn(Arm) -> bool| {
            let armies = view.formations().map(|(_, one)| one).filter(|one| one.kind == FormationKind::Army);
            let count = |army: &Formation| army.units().filter(|unit| is_wanted(unit.arm)).count();
            armies.map(count).max().unwrap_or(0)
        };
        let (figures_in_brief, figures) = match most(&|arm| arm != Arm::General) {
            _ if !design.has_battles() => ("no figures".to_owned(), "No figures are needed.".to_owned()),
            _ if design.is_book() => ("any armies".to_owned(), "Use whatever armies you have.".to_owned()),
            largest if largest == 0 || design.muster.fresh.is_some() => {
                ("diced armies".to_owned(), "The armies are raised afresh for each battle.".to_owned())
            }
            largest => {
                let counts = FIGURES.map(|(name, arms)| (most(&|arm| arms.contains(&arm)), name));
                let each: Vec<String> = counts
                    .iter()
                    .filter(|(count, _)| *count > 0)
                    .map(|(count, name)| format!("{count} {name}"))
                    .collect();
                let units = counted(largest, "unit");
                let figures = format!(
                    "An army sets out with up to {units}, and at most {}. On screen you need no figures.",
                    joined(&each, "and")
                );
                (format!("{largest}-unit armies"), figures)
            }
        };
        Self { kind: CampaignKind::of(design), length, figures_in_brief, figures }
    }

    /// Those of the campaigns that ship, in the order of their list.
    pub fn shipped() -> &'static [(Listing, Prospectus)] {
        static SHIPPED: LazyLock<Vec<(Listing, Prospectus)>> = LazyLock::new(|| {
            let with_prospectus = |listing: Listing| {
                let view = Template::find(listing.id).and_then(|template| View::unplayed(template, None, Seed(1)));
                debug_assert!(view.is_ok(), "{} cannot be begun", listing.id);
                Some((listing, Prospectus::of(&view.ok()?)))
            };
            listings(FileKind::Campaigns).into_par_iter().filter_map(with_prospectus).collect()
        });
        &SHIPPED
    }
}
