//! A stage that follows edits, against one that is built afresh.

use glam::{DVec2, DVec3};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use tidewater_land::{Dab, Shaping};
use tidewater_layout::{
    edit::{Document, Grab, Item, Move, Touched, ground},
    stage::{Builder, Stage},
};
use tidewater_scene::Camera;

use super::{LINE, gestures, open, running};

/// A copy of the layout with its builder and its stage, as the window has them.
struct Follower(tidewater_layout::Layout, Builder, Stage);

impl Follower {
    fn new(document: &Document) -> Self {
        let (stage, builder) = Stage::with_builder(document.layout(), &running(document)).unwrap();
        Self(document.layout().clone(), builder, stage)
    }

    /// Gives how many instances it has replaced.
    fn follow(&mut self, document: &mut Document) -> usize {
        let mut touched = Touched::default();
        document.take_journal().into_iter().for_each(|mut edit| edit.apply(&mut self.0, &mut touched));
        let mut revision = self.1.revise(&self.0, touched, !document.is_open());
        let count = revision.instances();
        self.2.revise(&mut revision);
        if let Some(simulation) = revision.simulation {
            self.2.update(&simulation, 1.0, &Camera { eye: DVec3::Z * 5e3, at: DVec3::ZERO, fov: 50.0 });
        }
        count
    }

    /// Where everything stands and how high the ground is, to the centimetre.
    fn survey(&self) -> [Vec<[i64; 3]>; 2] {
        let round = |at: DVec3| (at * 100.0).round().as_i64vec3().to_array();
        let instances = self.2.scene().groups().values().flat_map(|group| group.iter());
        // The country outside is made again only for a change that would show.
        let inside =
            instances.map(|it| it.position).filter(|at| self.2.ground().outside(at.truncate()) == 0.0);
        let mut standing = Vec::from_iter(inside.map(round));
        standing.sort_unstable();
        let grid = (-60..60).flat_map(|x| (-30..30).map(move |y| DVec2::new(x.into(), y.into()) * 5.3));
        [standing, grid.map(|at| round(at.extend(self.2.ground().height(at)))).collect()]
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, max_shrink_iters: 40, rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_stage_that_has_followed_edits_is_the_one_that_would_be_built_afresh(run in vec(gestures::any(), 20..30)) {
        let mut document = open(LINE);
        let mut follower = Follower::new(&document);
        for (index, gesture) in run.into_iter().enumerate() {
            gestures::make(&mut document, gesture, |document| _ = follower.follow(document));
            if index % 5 == 4 {
                document.undo();
            }
            follower.follow(&mut document);
        }
        for (own, fresh) in follower.survey().iter().zip(Follower::new(&document).survey()) {
            prop_assert_eq!((own.len(), own.iter().zip(&fresh).find(|(a, b)| a != b)), (fresh.len(), None));
        }
    }
}

#[test]
fn a_dab_restands_only_the_scenery_near_it() {
    let places = (-40..40).flat_map(|x| (-40..40).map(move |y| format!("[{}, {}]", 24 * x, 24 * y)));
    let mut document = open(&format!(
        "format = 1\n[[group]]\nmodel = 'bush'\nplaces = [{}]",
        Vec::from_iter(places).join(",")
    ));
    let mut follower = Follower::new(&document);
    let dab = Dab { at: DVec2::splat(100.0), radius: 20.0, dose: 0.5 };
    document.extend(ground::shape(document.layout(), dab, Shaping::Raise));
    assert!((1..640).contains(&follower.follow(&mut document)), "under a tenth of the 6,400");
}

#[test]
fn a_step_of_a_drag_costs_the_same_on_a_longer_line_and_its_bank_follows() {
    let [short, long] = [3, 19].map(|half| {
        let piece = |step: i32| format!("{{ at = [{}, 0, 0.6], heading = 90, length = 50 }}", 50 * step);
        let mut document =
            open(&format!("format = 1\ntrack = [{}]", Vec::from_iter((-half..half).map(piece)).join(",")));
        let (mut follower, level) = (Follower::new(&document), super::ground(&document));
        let before = follower.survey();
        let grab =
            Grab::new(document.layout(), document.track(), &[Item::Track(half as usize)].into(), false);
        let replaced = [4.0, 8.0, 12.0].map(|north| {
            document.cancel();
            let by = Move { shift: DVec3::new(0.0, north, 1.0), ..Move::about(grab.pivot) };
            document.extend(grab.moved(document.layout(), document.track(), &level, by).edit);
            let replaced = follower.follow(&mut document);
            assert!((follower.2.ground().height(DVec2::new(25.0, north)) - 1.0).abs() < 0.05);
            replaced
        });
        document.cancel();
        follower.follow(&mut document);
        assert!(follower.survey() == before);
        replaced
    });
    // The first step parts the track that moves from the rest.
    assert!(short[1..] == long[1..] && short[1] > 0, "{short:?} {long:?}");
}
