use super::*;

fn of_bytes(bytes: &[u8]) -> Diagnosis {
    diagnose(&OpenMap::open(Source::decode("pond.vmf", bytes).unwrap(), None, Arc::new(Content::none())))
}

#[test]
fn a_file_that_is_cut_short_is_the_cause_of_the_rest() {
    let text = room([flood(EXPENSIVE)]).text();
    let diagnosis = of_bytes(&text.as_bytes()[..text.len() / 2]);
    let alarms = alarms_of(&diagnosis);
    assert!(alarms.starts_with("file-cut-short >leak"), "{alarms}");
    assert_eq!(diagnosis.rows().iter().filter(|row| row.fault.is_root_cause).count(), 1);
    assert_eq!(alarms_of(&of_bytes(format!("{text}}}").as_bytes())), "syntax");
    assert_eq!(alarms_of(&of_bytes(format!("{text}\0\0\0").as_bytes())), "");
}

#[test]
fn a_skipped_brush_is_the_cause_of_a_leak_only_if_it_is_the_hole() {
    let spoilt = |shape: Shape| {
        let corner = shape.bounds().max;
        shape.mapped(|at| if at == corner { at.with_z(1e39) } else { at })
    };
    let mut shapes = walls();
    shapes[1] = spoilt(shapes[1].clone());
    assert_eq!(alarms(&bare(shapes)), "degenerate-brush >leak");
    let step = spoilt(Shape::block([0.0, 448.0, 0.0], [32.0, 512.0, 32.0], BRICK));
    assert_eq!(alarms(&bare(walls().into_iter().take(5).chain([step]))), "leak degenerate-brush");
}

#[test]
fn an_empty_instance_does_not_keep_its_map_from_being_checked() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("part.vmf"), "").unwrap();
    let instance = Thing::at("func_instance", [0.0; 3]).with("file", "part.vmf");
    let open = open_in(folder.path(), &with(bare(walls().into_iter().take(5)), instance), Content::none());
    let diagnosis = open.diagnose(&Companions::default());
    assert!(open.is_map() && diagnosis.has("not-a-map") && diagnosis.has("leak"));
}
