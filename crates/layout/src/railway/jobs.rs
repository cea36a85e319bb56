//! Whether jobs and a puzzle name things that exist. Whether they can be done is not the document's business.

use tidewater_input::Finding;

use super::{Names, trains::MAX_VEHICLES};
use crate::{
    Subject,
    problem::{Ids, Problems},
};

/// The most wagons in all jobs together, where a train's name stands for each of its vehicles.
const MOST_NAMED: usize = 100_000;

pub(super) fn check(names: &Names, problems: &mut Problems) {
    let layout = names.layout;
    Ids::new("job", "job", layout.jobs.iter().map(|job| &job.id), problems);
    let mut named = 0;
    for (index, job) in layout.jobs.iter().enumerate() {
        let subject = |key| Subject::new("job", index, key);
        // A key that is missing has been reported as that.
        for (key, piece) in [("from", job.from.as_ref()), ("to", Some(&job.to).filter(|it| !it.is_empty()))] {
            piece.into_iter().for_each(|piece| _ = names.pieces.find(piece, subject(key), problems));
        }
        for (element, wagon) in job.wagons.iter().enumerate() {
            let subject = subject("wagons").element(element);
            let Some(train) = names.trains.find(&wagon.train, subject, problems) else { continue };
            if let Some(vehicle) = wagon.index {
                names.check_vehicle(train, vehicle, subject, problems);
            }
            // A train that is too long by itself has been reported as that.
            let whole = Some(names.vehicle_counts[train]).filter(|&count| count <= MAX_VEHICLES);
            named += whole.filter(|_| wagon.index.is_none()).unwrap_or(1);
            if named > MOST_NAMED {
                let message = format!("the jobs may name at most {MOST_NAMED} wagons in all");
                return problems.add(subject, Finding::error("too-many", message));
            }
        }
    }
    for (place, piece) in layout.puzzle.iter().flat_map(|puzzle| puzzle.rules.roads()).enumerate() {
        names.pieces.find(piece, Subject::of_road(place), problems);
    }
}

impl Subject {
    /// The key of `[puzzle]` that names one of [`crate::Rules::roads`].
    pub fn of_road(place: usize) -> Self {
        let siding = |siding| Self::new("puzzle", 0, "sidings").element(siding);
        place.checked_sub(1).map_or(Self::new("puzzle", 0, "headshunt"), siding)
    }
}
