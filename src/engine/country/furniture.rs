//! Where a country's title, key and compass go, and the names of its nations and its sea.

use super::Wishes;
use super::coast::Coast;
use super::mesh::{Mesh, MeshNode};
use super::realms::Realms;
use super::towns::Town;
use crate::engine::board::{Point, Rect, point};

/// As shares of the map's width.
const PLAQUE: Point = point(0.235, 0.078);
const ROSE: Point = point(0.095, 0.1);
/// The key to more would fill the map. Their names are on it in their colours.
const MOST_IN_A_KEY: usize = 4;

#[derive(Clone, Debug, Default)]
pub struct Furniture {
    pub title: Option<Rect>,
    pub key: Option<Rect>,
    pub compass: Option<Rect>,
    /// For each nation: the middle of its name, and about how broad its land is.
    pub nations: Vec<(Point, f32)>,
    pub sea: Option<Point>,
}

impl Furniture {
    /// In the corners with the most sea.
    pub(super) fn placed(coast: &Coast, wishes: &Wishes) -> Self {
        let room = coast.extent.grown(-0.2);
        let mut corners = vec![(0.0, 1.0), (1.0, 0.0), (1.0, 1.0), (0.0, 0.0)];
        let mut take = |size: Point| {
            let size = size * coast.extent.width;
            let rect = |(across, down): (f32, f32)| {
                let left = room.left + (room.width - size.x) * across;
                Rect::new(left, room.top + (room.height - size.y) * down, size.x, size.y)
            };
            let sea = |rect: Rect| {
                let spots = (0..25).map(|index| rect.at((index % 5) as f32 / 4.0, (index / 5) as f32 / 4.0));
                spots.filter(|&at| !coast.is_land(at)).count()
            };
            let best =
                (0..corners.len()).filter(|_| wishes.has_furniture).max_by_key(|&index| sea(rect(corners[index])))?;
            Some(rect(corners.remove(best)))
        };
        let title = take(PLAQUE);
        let key = if wishes.nations <= MOST_IN_A_KEY { take(PLAQUE) } else { None };
        Self { title, key, compass: take(ROSE), ..Self::default() }
    }

    pub fn boxes(&self) -> Vec<Rect> {
        [self.title, self.key, self.compass].into_iter().flatten().collect()
    }

    pub(super) fn find_room_for_names(&mut self, mesh: &Mesh, realms: &Realms, towns: &[Town]) {
        for nation in 0..realms.count {
            let land = realms.habitable(mesh, nation);
            let breadth = (land.len() as f32).sqrt() * mesh.pitch;
            let half = (0.24 * breadth).clamp(1.0, 2.3);
            let worth = |at: Point| {
                let is_home = |step: &i8| {
                    let node = mesh.nodes.index_at(at.offset(half * f32::from(*step) / 3.0, 0.0));
                    node.is_some_and(|node| {
                        realms.nations[node] == Some(nation) && mesh[node].is_habitable && mesh[node].from_crest > 0.8
                    })
                };
                let from_town = |town: &Town| ((town.at.x - at.x).abs() - half).max((town.at.y - at.y).abs());
                (-4..=4).filter(is_home).count() as f32 + 6.0 * towns.iter().map(from_town).fold(0.9, f32::min)
            };
            let centre = Rect::holding(land.iter().map(|&node| mesh[node].at)).centre();
            let spots = land
                .iter()
                .map(|&node| mesh[node].at)
                .map(|at| (at, worth(at) - (at - centre).length() * 2.5 / breadth));
            self.nations
                .push((spots.max_by(|one, two| one.1.total_cmp(&two.1)).map_or(centre, |best| best.0), breadth));
        }
        let boxes = self.boxes();
        let room = |node: &MeshNode| {
            let is_clear = |margin: f32| {
                let rect = Rect::around(node.at, 3.4, 0.5).grown(margin);
                let mut spots = (0..18).map(|index| rect.at((index % 6) as f32 / 5.0, (index / 6) as f32 / 2.0));
                spots.all(|at| mesh.extent.contains(at) && mesh.nodes.at(at).is_some_and(|node| !node.is_land))
                    && !boxes.iter().any(|other| other.overlaps(rect))
            };
            (0..6).take_while(|&step| is_clear(0.3 * step as f32)).count()
        };
        let sea = mesh.all().filter(|(_, node)| !node.is_land).map(|(_, node)| (room(node), node.at));
        self.sea = sea.filter(|(room, _)| *room > 0).max_by_key(|(room, _)| *room).map(|(_, at)| at);
    }
}
