//! Orders, when what they are for is taken away.

use tidewater_layout::{
    Order, Shape,
    edit::{self, Item, track::reshape},
};

use super::*;

#[track_caller]
fn saved_orders(document: &Document) -> Vec<Order> {
    load(&tide::write(document.layout())).0.orders
}

#[test]
fn a_layout_still_opens_when_a_road_that_was_ordered_is_taken_off_its_turntable() {
    let mut document = open(
        "format = 1
         track = [{ id = 'table', kind = 'turntable', roads = { one = 0, two = 30 } }]
         order = [{ track = 'table', route = 'one' }, { time = 60, track = 'table', route = 'two' }]",
    );
    let mut shape = document.layout().track[0].shape.clone();
    let Shape::Turntable { roads, .. } = &mut shape else { panic!("it is a turntable") };
    roads.pop();
    document.perform("test", reshape(document.layout(), 0, shape)).unwrap();
    let first = Order { route: Some(("table".into(), "one".into())), ..Order::default() };
    assert_eq!(saved_orders(&document), [first]);
}

#[test]
fn an_order_for_several_things_keeps_the_rest_when_one_of_them_goes() {
    let mut document = open(
        "format = 1
         track = [{ id = 'line' }, { id = 'points', kind = 'turnout', after = 'line.end' }]
         train = [{ on = 'line', offset = 50 }]
         water = [{ id = 'lock', outline = [[50, 0], [60, 0], [60, 30]], level = -1, depth = 2, travel = 0.5 }]
         order = [
             { time = 1, throttle = 1, track = 'points', route = 'branch' },
             { time = 2, horn = 3, water = 'lock', open = true },
             { time = 3, water = 'lock', close = true },
         ]",
    );
    let doomed = [Item::Track(1), Item::Water(0)].into();
    document.perform("test", edit::remove(document.layout(), document.track(), &doomed)).unwrap();
    let kept = [
        Order { time: 1.0, throttle: Some(1.0), ..Order::default() },
        Order { time: 2.0, horn: Some(3.0), ..Order::default() },
    ];
    assert_eq!(saved_orders(&document), kept);
}
