use tidewater_material::Features;
use tidewater_render::shaders::ShaderId;
use tidewater_shader::Language;

#[test]
fn every_shader_validates_and_translates_for_direct3d_metal_and_vulkan() {
    // A feature only switches a branch, so all off and all on cover every line both ways.
    let all = Features {
        colour_map: true,
        surface_map: true,
        light_map: true,
        second_map: true,
        cutout: true,
        world_mapped: true,
        wall_mapped: true,
        reflections: true,
        refraction: true,
        lamps: true,
        landless: true,
        skin: true,
    };
    for id in ShaderId::ALL {
        for features in [Features::default(), all] {
            let shader = id.source(features).validate().unwrap_or_else(|error| panic!("{error}"));
            let translated = |language| shader.translate(language).unwrap_or_else(|error| panic!("{error}"));
            let [hlsl, metal] = if id == ShaderId::Eraser {
                ["SV_Depth", "[[depth(any)]]"]
            } else {
                ["SV_Target0", "[[color(0)]]"]
            };
            assert!(String::from_utf8(translated(Language::Hlsl)).unwrap().contains(hlsl));
            assert!(String::from_utf8(translated(Language::Metal)).unwrap().contains(metal));
            assert_eq!(translated(Language::SpirV)[..4], 0x0723_0203_u32.to_le_bytes());
        }
    }
}

#[test]
fn every_wgsl_file_is_part_of_a_shader() {
    let used: Vec<_> = ShaderId::ALL.iter().flat_map(|id| id.source(Features::default()).chunks).collect();
    let entries =
        |folder: &std::path::Path| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let files: Vec<_> = entries(concat!(env!("CARGO_MANIFEST_DIR"), "/src").as_ref())
        .flat_map(|folder| entries(&folder).collect::<Vec<_>>())
        .filter(|path| path.extension().is_some_and(|extension| extension == "wgsl"))
        .collect();
    assert!(!files.is_empty());
    for file in files {
        assert!(used.iter().any(|chunk| file.ends_with(chunk.name)), "{} is not checked", file.display());
    }
}
