//! The built-in layout.

use glam::DVec2;
use tidewater_kit::scenery::footprint;
use tidewater_layout::{Place, builtin};

use super::*;

#[test]
fn harbour_has_no_findings_and_nothing_solid_near_its_rails() {
    let reading = tide::read(&builtin::source("harbour").unwrap());
    assert_eq!(reading.findings, []);
    let (layout, simulation) = reading.loaded.unwrap();
    let routes = simulation.track().pieces().flat_map(|(_, piece)| piece.routes());
    let line = Vec::from_iter(
        routes.flat_map(|route| (0..=route.length() as u32).map(|s| route.pose(f64::from(s)).position)),
    );
    let single = layout.objects.iter().map(|object| {
        let place = Place { at: object.at.plan, heading: object.heading, scale: object.scale };
        (&object.model, place, object.at.height)
    });
    let grouped =
        layout.groups.iter().flat_map(|group| group.places.iter().map(|&place| (&group.model, place, None)));
    for (model, place, height) in single.chain(grouped).filter(|(model, ..)| !model.starts_with("platform")) {
        let Some(solid) = footprint(model) else { continue };
        let top = height.map_or(f64::MAX, |height| height + f64::from(solid.top) * place.scale);
        let model_from_layout = DVec2::from_angle((place.heading - 90.0).to_radians()) / place.scale;
        // A quay wall runs under the spur.
        for point in line.iter().filter(|point| point.z < top) {
            let from_centre = model_from_layout.rotate(point.truncate() - place.at) - solid.centre.as_dvec2();
            let gap =
                (from_centre.abs() - solid.half_size.as_dvec2()).max(DVec2::ZERO).length() * place.scale;
            assert!(gap > 1.9, "the {model} at {} is {gap} m from the line", place.at);
        }
    }
}
