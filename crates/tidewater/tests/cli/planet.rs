use image::{AnimationDecoder, codecs::gif::GifDecoder};

use super::*;

#[test]
fn a_new_layout_takes_its_ground_from_a_place_and_one_at_sea_is_told_of_land() {
    let folder = Folder::new();
    let wet = folder.run("new wet.tide --place=0,0 --size 100");
    let land = wet.stderr.split("--place=").nth(1).unwrap().trim();
    assert!(
        folder.run(&format!("new dry.tide --place={land} --size 100 --json")).json(0)["heights"][1].as_f64()
            > Some(0.0)
    );

    let made =
        folder.run("new alp.tide --place=55N,150w --size 400 --set planet.roughness=1.5 --json").json(0);
    assert!(
        made["place"] == serde_json::json!([55.0, -150.0]) && made["heights"][0].as_f64() > Some(1000.0),
        "{made}"
    );
    assert!(folder.read("alp.tide").contains("roughness = 1.5"));
    assert_eq!(folder.run("check alp.tide --json").json(0)["findings"], serde_json::json!([]));

    folder.run("new x.tide --place=95,0").refused("a latitude within 90");
    folder.run("new x.tide --set planet.raduis=1e6").refused("`radius`");
    folder.run("new x.tide --set sky.time=12:00").refused("`planet.`");
}

#[test]
fn a_zoom_is_saved_as_one_animation_that_ends_on_the_whole_planet() {
    let folder = Folder::new();
    folder.write("bare.tide", "format = 1\nterrain.size = 100");
    let report = folder
        .run("render bare.tide --zoom-to 2e7 --frames 3 --size 64x36 --quality low -o zoom.GIF --json")
        .json(0);
    assert!(
        report["files"] == serde_json::json!(["zoom.GIF"]) && report["planet"]["method"] == "faces",
        "{report}"
    );
    let file = std::io::BufReader::new(std::fs::File::open(folder.0.path().join("zoom.GIF")).unwrap());
    let frames = GifDecoder::new(file).unwrap().into_frames().collect_frames().unwrap();
    let brightness =
        |frame: usize, x: u32| frames[frame].buffer().get_pixel(x, 18).0[..3].iter().max().copied().unwrap();
    assert!(frames.len() == 3 && brightness(0, 2) > 40 && brightness(2, 2) < 10 && brightness(2, 31) > 40);
}
