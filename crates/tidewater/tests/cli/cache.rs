//! The cache of what is generated, which must never show in a picture.

use std::{fs, path::PathBuf};

use image::RgbImage;

use super::{Folder, GOODS};

const TREE: &str = "\n[[object]]\nmodel = \"oak\"\nat = [90, 12]\n";

impl Folder {
    /// A picture that is drawn with `TIDEWATER_CACHE` as given.
    fn drawn_with(&self, cache: &str, layout: &str) -> RgbImage {
        self.write("view.tide", layout);
        let arguments = "render view.tide -o view.png --size 64x36 --quality low --json";
        self.run_with(arguments, &[("TIDEWATER_CACHE", cache)]).json(0);
        self.picture("view.png")
    }

    fn entries(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.0.path().join("home/cache")).into_iter().flatten();
        entries.map(|entry| entry.unwrap().path()).collect()
    }
}

#[test]
fn a_picture_is_the_same_whatever_the_cache_holds() {
    let (folder, wooded) = (Folder::new(), format!("{GOODS}{TREE}"));
    let plain = folder.drawn_with("off", &wooded);
    assert_eq!(folder.entries().len(), 0);
    assert!(folder.drawn_with("", GOODS) != plain);
    assert!(folder.drawn_with("", &wooded) == plain, "after another layout");

    let entries = folder.entries();
    assert!(folder.drawn_with("", &wooded) == plain, "from a full cache");
    assert!(entries.len() > 100 && folder.entries().len() == entries.len());
    for (index, entry) in entries.iter().enumerate().filter(|(index, _)| index % 3 == 0) {
        let bytes = fs::read(entry).unwrap();
        fs::write(
            entry,
            if index % 2 == 0 { bytes[..bytes.len() / 2].to_vec() } else { vec![0; bytes.len()] },
        )
        .unwrap();
    }
    assert!(folder.drawn_with("", &wooded) == plain, "from a damaged cache");
}
