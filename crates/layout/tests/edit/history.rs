//! Undoing and redoing.

use glam::DVec2;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use tidewater_land::{Dab, Shaping};
use tidewater_layout::{
    edit::{Change, Touched, Weight, ground},
    tide,
};

use super::{LINE, TRAIN, gestures, load, open, running};

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_run_of_edits_undone_gives_the_first_layout_back(run in vec(gestures::any(), 1..24)) {
        let mut document = open(&format!("{LINE}{TRAIN}"));
        let mut follower = document.layout().clone();
        let mut states = vec![(document.layout().clone(), gestures::ends(&document))];
        for gesture in run {
            gestures::make(&mut document, gesture, |_| {});
            if document.depth() == states.len() {
                states.push((document.layout().clone(), gestures::ends(&document)));
            }
            prop_assert!(*document.layout() == states[document.depth()].0, "a refused step left a mark");
        }
        let text = tide::write(document.layout());
        prop_assert_eq!(&tide::write(&load(&text).0), &text);

        for state in states.iter().rev().skip(1) {
            prop_assert!(document.undo().is_some());
            prop_assert!((document.layout().clone(), gestures::ends(&document)) == *state);
        }
        prop_assert_eq!((document.undo().is_none(), document.version()), (true, 0));
        for state in &states[1..] {
            prop_assert!(document.redo().is_some());
            prop_assert!(*document.layout() == state.0);
        }
        document.take_journal().into_iter().for_each(|mut edit| edit.apply(&mut follower, &mut Touched::default()));
        prop_assert!(follower == *document.layout());
    }
}

#[test]
fn a_stroke_is_one_step_and_a_cancelled_one_is_none() {
    let mut document = open(LINE);
    let first = document.layout().clone();
    for keeps in [false, true] {
        for step in 0..20 {
            let dab = Dab { at: DVec2::new(f64::from(step) * 15.0, 200.0), radius: 40.0, dose: 0.1 };
            document.extend(ground::shape(document.layout(), dab, Shaping::Raise));
        }
        if keeps {
            _ = document.commit("raise", Weight::Work)
        } else {
            document.cancel()
        }
        assert_eq!((document.depth(), *document.layout() == first), (usize::from(keeps), !keeps));
    }
    assert_eq!(document.undo(), Some("raise"));
    assert!(*document.layout() == first);
}

#[test]
fn running_the_trains_is_not_unsaved_work_and_a_new_edit_ends_what_could_be_redone() {
    let mut document = open(&format!("{LINE}{TRAIN}"));
    let mut simulation = running(&document);
    simulation.run(1.0);
    document.extend(document.captured(&simulation));
    document.commit("drive", Weight::Play).unwrap();
    assert_eq!((document.depth(), document.version()), (1, 0));

    document.perform("name", Change::Title(Some("one".into()))).unwrap();
    let named = document.version();
    document.undo();
    document.perform("name again", Change::Title(Some("two".into()))).unwrap();
    assert!(![0, named].contains(&document.version()));
    assert_eq!(document.neighbours(), [Some("name again"), None]);
}
