//! Streets as they are drawn.

use glam::DVec3;
use tidewater_layout::stage::Stage;

use super::*;

/// A T with a lane across one arm's end, and a street of no length.
const TEE: &str = "street = [
    { path = [[-60, 0], [60, 0]], width = 8, pavement = 2 },
    { path = [[0, 0], [0, 60]], width = 6, pavement = 2 },
    { path = [[200, 200], [200, 200]] },
]
patch = [{ cover = 'lane', path = [[60, -30], [60, 30]] }]";

#[test]
fn kerbs_turn_the_corners_of_a_junction_and_all_of_it_lies_on_the_ground() {
    let layout = on(|at| 0.06 * at.x + 2.0 * (at.y / 40.0).sin(), TEE);
    let stage = Stage::new(&layout, &layout.build().simulation.unwrap()).unwrap();
    let (scene, mut triangles) = (stage.scene(), Vec::new());
    for instance in scene.groups().values().flat_map(|group| group.iter()) {
        let model = &scene.models()[instance.model.index()];
        for mesh in model.parts.iter().filter(|_| model.name == "streets").map(|part| &part.mesh) {
            let corner = |index: u32| instance.position + mesh.vertices[index as usize].position.as_dvec3();
            triangles.extend(mesh.indices.chunks(3).map(|of| [of[0], of[1], of[2]].map(corner)));
        }
    }
    // Millimetres from the ground to the highest face that looks up.
    let over = |at: DVec2| {
        let height = |[a, b, c]: &[DVec3; 3]| {
            let weights =
                [[b, c], [c, a], [a, b]].map(|[p, q]| (p.truncate() - at).perp_dot(q.truncate() - at));
            let weights = DVec3::from(weights);
            (weights.min_element() >= 0.0)
                .then(|| weights.dot(DVec3::new(a.z, b.z, c.z)) / weights.element_sum())
        };
        triangles
            .iter()
            .filter_map(height)
            .reduce(f64::max)
            .map(|top| 1e3 * (top - layout.terrain.height(at)))
    };
    let (road, pavement) = (20.0..70.0, 130.0..170.0);
    for step in (0..100).map(|step| 0.503 * f64::from(step)) {
        for at in
            [dvec2(step, 3.5), dvec2(-step, 0.3), dvec2(step, -3.7), dvec2(2.6, step), dvec2(-1.0, step)]
        {
            assert!(over(at).is_some_and(|over| road.contains(&over)), "{at}: {:?}", over(at));
        }
        for at in [dvec2(step, -5.0), dvec2(0.85 * step + 7.0, 5.0), dvec2(-4.0, step + 8.0)] {
            assert!(over(at).is_some_and(|over| pavement.contains(&over)), "{at}: {:?}", over(at));
        }
    }
    // The corner is rounded, a dead end has a pavement, and the end on the lane has none.
    assert!(
        road.contains(&over(dvec2(3.6, 4.6)).unwrap()) && pavement.contains(&over(dvec2(4.9, 5.9)).unwrap())
    );
    assert!(pavement.contains(&over(dvec2(-65.0, 0.1)).unwrap()));
    assert_eq!([over(dvec2(65.0, 0.1)), over(dvec2(20.0, 7.0))], [None; 2]);
}
