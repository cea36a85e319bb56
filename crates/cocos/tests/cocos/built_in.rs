//! Our own effects.

use tidewater_material::Widget;

use super::*;

#[test]
fn each_compiles_with_its_macros_off_and_on() {
    for built_in in tidewater_cocos::built_in() {
        assert_eq!(messages(&open(built_in.text).check()), [""; 0], "{}", built_in.name);
    }
    let Program::Shaders { shaders, .. } = &passes(&open_built_in("flag"))[0].program else { panic!() };
    assert!(shaders.moves);
}

#[test]
fn cocos_uuids_give_its_techniques_and_names() {
    let lit =
        "mainTexture mainColor roughness metallic normalMap pbrMap USE_ALBEDO_MAP USE_NORMAL_MAP USE_PBR_MAP";
    for (uuid, techniques, names) in [
        (
            "a3cd009f-0ab0-420d-9278-b9fdab939bbc",
            "opaque transparent add alpha-blend",
            "mainTexture mainColor USE_TEXTURE",
        ),
        ("c8f66d17-351a-48da-a12c-0212d28575c4", "opaque transparent", lit),
        ("1baf0fc9-befa-459c-8bdd-af1a450a0319", "opaque transparent", lit),
        ("60f7195c-ec2a-45eb-ba94-8955f60e81d0", "0", "alphaThreshold USE_TEXTURE IS_GRAY"),
    ] {
        let text = mtl(r#""_props": [{}]"#).replace("e1", uuid);
        let document = clean(read_mtl(Source::new("a.mtl", text), None, &[]));
        assert_eq!(document.techniques().join(" "), techniques);
        names.split(' ').for_each(|name| drop(control(&document, name)));
    }
}

#[test]
fn a_copy_of_unlit_becomes_a_ripple_step_by_step() {
    let property =
        "      扩散速度: { value: 1.0, target: speed, editor: { range:[1, 10, 0.1], slide: true} }\n";
    let text =
        tidewater_cocos::built_in()[0].text.replace("    migrations:", &format!("{property}    migrations:"));
    assert_eq!(read(&text).remarks[0].finding.code, "no-such-uniform");

    let text = text.replace("  vec4 frag ()", "  uniform Factor { float speed; };\n  vec4 frag ()").replace(
        "vec4 texColor = texture(mainTexture, v_uv);",
        "vec2 away = v_uv - 0.5;
         float distance = length(away);
         vec4 texColor = texture(mainTexture, v_uv + normalize(away) * sin(cc_time.x * speed - distance * 100.0) * 0.05);",
    );
    let mut document = open(&text);
    assert_eq!(passes(&document)[0].textures.len(), 0);
    assert_eq!(
        control(&document, "扩散速度").widget,
        Widget::Numbers { range: Some([1.0, 10.0]), step: Some(0.1) }
    );
    document.set("USE_TEXTURE", Setting::Switch(true)).unwrap();
    document.set("扩散速度", numbers([7.5])).unwrap();
    assert_eq!(texel(&document), [119, 119, 119, 255]);
    assert!(uniforms(&document).contains(&7.5));
}
