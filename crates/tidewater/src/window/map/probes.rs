//! What tests need of the viewer that its widgets do not give.

use eframe::egui;
use tidewater_scene::{Camera, Scene};

use super::{MapViewer, case::Case, job::Job, read};

impl MapViewer {
    pub fn is_busy(&self) -> bool {
        let is_judging = self.exhibit.as_ref().is_some_and(|exhibit| exhibit.judging.is_running());
        self.case.as_ref().is_some_and(Case::is_busy)
            || self.showing.is_busy()
            || self.sight.row.is_running()
            || is_judging
    }

    /// In the map's units.
    pub fn camera(&self) -> Camera {
        self.flyer.camera()
    }

    pub fn scene(&self) -> &Scene {
        self.showing.shown.as_ref().unwrap().stage.scene()
    }

    /// Puts work that ends only when it is cancelled in the place of the checks that need the PVS.
    pub fn stall_visibility(&mut self, context: &egui::Context) {
        let case = self.case.as_mut().unwrap();
        let opened = read(&case.path, &[], &Default::default()).unwrap();
        case.viewing = Job::start(context, move |progress| {
            while !progress.is_cancelled() {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            opened.diagnose_views(&Default::default(), progress)
        });
    }
}
