//! Scenery on the stage: variants and wires, and what is said of blocked streets.

use std::collections::BTreeSet;

use tidewater_scene::Instance;

use super::water_stage::Show;

fn standing(text: &str, name: &str) -> Vec<Instance> {
    let mut show = Show::new(&format!("format = 1\n{text}"));
    let scene = show.at(0.0);
    let all = scene.groups().values().flat_map(|group| group.iter());
    all.filter(|copy| scene.models()[copy.model.index()].name == name).copied().collect()
}

#[test]
fn a_variant_is_chosen_by_number_wherever_it_stands_and_the_numbers_go_round() {
    let villas = [1, 2, 3, 4].map(|n| format!("{{ model = 'villa', at = [{}, 0], variant = {n} }}", 30 * n));
    let text = format!("object = [{}]", villas.join(", "));
    let models: Vec<_> = standing(&text, "villa").iter().map(|copy| copy.model).collect();
    assert_eq!((models[0], BTreeSet::from_iter(&models).len()), (models[3], 3));
    let layout = super::read(&format!("format = 1\n{text}")).loaded.unwrap().0;
    assert_eq!(
        super::read(&tidewater_layout::tide::write(&layout)).loaded.unwrap().0.objects,
        layout.objects
    );
}

#[test]
fn wires_join_poles_that_are_near_and_in_line() {
    let places = "[0, 0, 90], [40, 0, 90], [200, 0, 90], [200, 40, 90]";
    let wires = standing(&format!("group = [{{ model = 'telegraph-pole', places = [{places}] }}]"), "wires");
    assert_eq!(wires.len(), 1);
    assert_eq!((wires[0].position.x, wires[0].stretch * tidewater_kit::scenery::WIRE_SPAN), (20.0, 40.0));
}

#[test]
fn a_street_through_track_or_a_house_is_a_warning_but_not_over_a_level_crossing() {
    let blocked = |rest: &str| {
        let text = format!("format = 1\nstreet = [{{ path = [[4, -50], [4, 50]] }}]\n{rest}");
        super::read(&text).findings.iter().filter(|finding| finding.code == "street-blocked").count()
    };
    assert_eq!(blocked("track = [{ at = [0, 0, 0.6], heading = 90, length = 8 }]"), 1);
    assert_eq!(blocked("track = [{ at = [0, 0, 0.6], heading = 90, kind = 'level-crossing' }]"), 0);
    assert_eq!(blocked("object = [{ model = 'church', at = [5, 0] }, { model = 'car', at = [4, 30] }]"), 1);
    assert_eq!(blocked("object = [{ model = 'church', at = [25, 0] }]"), 0);
}
