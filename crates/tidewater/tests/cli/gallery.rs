use super::*;

#[test]
fn an_item_is_drawn_close_and_farther_off_and_a_wrong_id_is_named() {
    let folder = Folder::new();
    folder.run("gallery shown okk").refused("did you mean `oak`");
    let report = folder.run("gallery shown Pillar-Box --size 96x64 --quality low --json").json(0);
    assert_eq!(report["files"].as_array().unwrap().len(), 1);
    let picture = folder.picture("shown/pillar-box.jpg");
    let [close, far] = [0, 1].map(|side| {
        let half = picture.enumerate_pixels().filter(|(x, ..)| x / 96 == side);
        half.filter(|(.., pixel)| u32::from(pixel[0]) * 2 > u32::from(pixel[1]) * 3).count()
    });
    assert!(far > 0 && close > 4 * far, "{close} and {far} red pixels");
}
