//! The count is the process's, so this test has a process to itself.

use std::sync::Arc;

use tidewater_texture::{check_room, count, load};

#[test]
fn there_is_room_for_nine_of_the_largest_and_again_when_one_is_let_go() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a.png", "b.png"].map(|name| folder.path().join(name));
    [&first, &second].into_iter().for_each(|path| image::RgbImage::new(2, 2).save(path).unwrap());
    let (known, mut largest) = (load(&first).unwrap(), Vec::new());
    for _ in 0..9 {
        assert_eq!(check_room(), Ok(()));
        largest.push(count(Arc::new(()), 4096 * 4096 * 4 * 4 / 3));
    }
    assert!(load(&second).unwrap_err().contains("768 MiB"));
    assert!(Arc::ptr_eq(&load(&first).unwrap(), &known), "what is held already costs nothing");
    largest.pop();
    assert_eq!(load(&second).unwrap().width, 2);
}
