//! No name on a map covers another, or a counter.

use adjutant::internals::*;

use crate::support::{Folder, amount, country};

/// Whether a point is among a text's letters, from the foot of a p to the top of a capital.
fn covers(text: &Text, at: Point) -> bool {
    let way = Point::towards(text.angle);
    let (along, down) = ((at - text.start()).dot(way), (at - text.start()).dot(way.across()) / text.style.size);
    (0.0..=text.style.width(&text.text)).contains(&along) && (-0.68..=0.18).contains(&down)
}

fn letters(text: &Text) -> Vec<Point> {
    let (way, size) = (Point::towards(text.angle), text.style.size);
    let line = shapes::dotted(&[text.start(), text.start() + way * text.style.width(&text.text)], size / 2.0);
    line.into_iter().flat_map(|at| [-0.66, -0.25, 0.16].map(|down| at + way.across() * (down * size))).collect()
}

fn names(view: &View, scale: Option<f32>) -> Vec<Text> {
    let layout = view.scene().layout(1.45).unwrap();
    let map = view.design().map().unwrap();
    let mut texts: Vec<Text> =
        layout.layer(&|drawing| layout.names(drawing, scale, &Palette::LIGHT)).texts().cloned().collect();
    if map.squares.is_none() && map.scenery.extent.is_none() {
        texts.extend(layout.layer(&|drawing| layout.ground(drawing, &Palette::LIGHT)).texts().cloned());
    }
    texts
}

pub fn collisions(view: &View, scale: Option<f32>) -> Vec<String> {
    let texts = names(view, scale);
    let layout = view.scene().layout(1.45).unwrap();
    let counters = layout.counters();
    let mut found = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let letters = letters(text);
        let near = Rect::holding(letters.iter().copied()).grown(4.0);
        let others = texts[..index].iter().filter(|&other| Shape::Text(other.clone()).bounds().overlaps(near));
        let under = others.filter(|other| letters.iter().any(|&at| covers(other, at)));
        found.extend(under.map(|other| format!("{} covers {}", text.text, other.text)));
        let under = counters.iter().filter(|(_, rect)| letters.iter().any(|&at| rect.contains(at)));
        found.extend(under.map(|&(id, _)| format!("{} covers {}", text.text, view[id].name)));
        found.extend(
            letters
                .iter()
                .any(|&at| !layout.blank().bounds().contains(at))
                .then(|| format!("{} is off the map", text.text)),
        );
    }
    found
}

#[test]
fn no_name_covers_another_or_a_counter_as_the_shipped_wars_go_on() {
    let folder = Folder::new();
    for listed in listings(FileKind::Campaigns) {
        let template = Template::find(listed.id).unwrap();
        if template.design.map().is_none() {
            continue;
        }
        let mut session = Session::create(&folder.path(listed.id), template, None, &[], Seed(3)).unwrap();
        for turn in 0..amount(2, 40) {
            for scale in [None, Some(0.3), Some(0.65), Some(3.0)] {
                assert_eq!(
                    collisions(session.view(), scale),
                    [] as [String; 0],
                    "{}, turn {turn}, {scale:?}",
                    listed.id
                );
            }
            if session.view().is_over() {
                break;
            }
            session.play_turns(2).unwrap();
        }
    }
}

#[test]
fn lesser_names_wait_for_room_and_all_keep_their_size_on_the_screen() {
    let view = View::unplayed(Template::read(country(MapKind::Places, 16, 2)).unwrap(), None, Seed(1)).unwrap();
    let map = view.design().map().unwrap();
    let find = |name: &str| map.places().find(|(_, place)| place.name.to_uppercase() == name.to_uppercase());
    let shown = |scale: f32| {
        let places = names(&view, Some(scale))
            .into_iter()
            .filter_map(|text| Some((find(&text.text)?.0, text.style.size * scale)));
        places.collect::<Vec<_>>()
    };
    let (far, near) = (shown(0.4), shown(2.0));
    assert!(far.len() < near.len() && near.len() == map.places().count(), "{} and then {}", far.len(), near.len());
    assert!(view.sides().all(|side| far.iter().any(|&(place, _)| Some(place) == map.capital(side))));
    assert!(far.iter().chain(&near).all(|(_, points)| (10.0..=20.0).contains(points)), "{far:?} {near:?}");
}
