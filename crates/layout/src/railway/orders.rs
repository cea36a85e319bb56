//! The file's orders as the simulation's timetable.

use tidewater_input::{Finding, excerpt};
use tidewater_rail::{Order, PieceId, TrainId, VehicleId};

use super::Names;
use crate::{Subject, problem::Problems};

pub(super) fn timetable(names: &Names, problems: &mut Problems) -> Vec<(f64, Order)> {
    let layout = names.layout;
    let lengths = layout
        .trains
        .iter()
        .map(|train| train.vehicles.iter().fold(0, |sum, rake| rake.count.saturating_add(sum)));
    let lengths: Vec<usize> = lengths.collect();
    let mut timetable = Vec::new();
    for (index, order) in layout.orders.iter().enumerate() {
        let subject = |key| Subject::new("order", index, key);
        let for_train = |train: TrainId| {
            [
                order.throttle.map(|throttle| Order::Throttle(train, throttle)),
                order.brake.map(|brake| Order::Brake(train, brake)),
                order.speed.map(|speed| Order::Cruise(train, speed)),
                order.uncouple.map(|index| Order::Uncouple(VehicleId { train, index })),
                order.couple.map(|couple| Order::Couple(train, couple)),
            ]
        };
        let drives = for_train(TrainId(0)).iter().any(Option::is_some);
        let train = match &order.train {
            Some(name) => names.trains.find(name, subject("train"), problems),
            None if drives && layout.trains.is_empty() => {
                problems.add(
                    subject("train"),
                    Finding::error("unknown-id", "there is no train to take this order"),
                );
                None
            }
            None => drives.then_some(0),
        };
        if let Some(train) = train {
            timetable.extend(for_train(TrainId(train)).into_iter().flatten().map(|step| (order.time, step)));
            if let Some(vehicle) = order.uncouple.filter(|&vehicle| vehicle >= lengths[train]) {
                let message =
                    format!("the train `{}` has no vehicle {vehicle}", excerpt(names.trains.names[train]));
                let fix =
                    format!("its vehicles count from 0 at the front to {}", lengths[train].saturating_sub(1));
                problems.add(subject("uncouple"), Finding::error("no-such-vehicle", message).with_fix(fix));
            }
        }
        match &order.route {
            Some((name, route)) => {
                let Some(piece) = names.pieces.find(name, subject("track"), problems) else { continue };
                match layout.track[piece]
                    .shape
                    .kind()
                    .settings()
                    .iter()
                    .position(|setting| setting.name == route)
                {
                    Some(setting) => timetable.push((order.time, Order::Route(PieceId(piece), setting))),
                    None => {
                        let message =
                            format!("`{}` is not a turnout, so it has no route to set", excerpt(name));
                        problems.add(subject("track"), Finding::error("not-a-turnout", message));
                    }
                }
            }
            None if !drives => {
                let fix =
                    "give it `throttle`, `brake`, `speed`, `uncouple` or `couple`, or `track` and `route`";
                problems.add(
                    subject("time"),
                    Finding::warning("empty-order", "this order does nothing").with_fix(fix),
                );
            }
            None => {}
        }
    }
    timetable
}
