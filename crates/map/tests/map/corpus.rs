//! Other people's maps, where they are to hand.

use std::{fs, path::Path};

use super::*;

#[test]
fn every_map_is_staged_with_water_at_the_heights_that_vbsp_recorded() {
    let Some(shared) = std::env::var_os("TIDEWATER_SHARED") else {
        return eprintln!("skipped: TIDEWATER_SHARED is not set");
    };
    let corpus = Path::new(&shared).join("corpus/source");
    let table = fs::read_to_string(corpus.join("expected.tsv")).unwrap();
    let mut rows = table.lines().map(|row| Vec::from_iter(row.split('\t')));
    let column = rows.next().unwrap().iter().position(|name| *name == "bsp_world_water_heights").unwrap();
    for row in rows {
        let (path, content) = (corpus.join(row[0]), Content::none());
        let map = Map::read(Source::read(&path).unwrap(), Some(&path), &content);
        let stage = MapStage::new(&map, &compile(&map, &content), &content, Lighting::Even);
        let scene = stage.scene();
        let mut vertices =
            scene.models().iter().flat_map(|it| &it.parts).flat_map(|part| &part.mesh.vertices);
        assert!(
            vertices.all(|it| it.position.is_finite() && it.uv.is_finite() && it.facing.is_finite()),
            "{}",
            row[0]
        );
        for height in row[column].split(';').filter_map(|height| height.parse::<f64>().ok()) {
            assert!(
                scene.waters.iter().any(|it| (it.level / METRES_PER_UNIT - height).abs() < 0.01),
                "{}",
                row[0]
            );
        }
    }
}
