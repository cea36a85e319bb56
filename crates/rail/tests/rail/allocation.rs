use super::*;

#[test]
fn running_and_stopping_allocate_nothing() {
    let mut pieces = vec![Piece::arc("", eastwards(0.0, 0.0), 300.0, 10.0, 0.0)];
    for index in 0..35 {
        pieces.push(Piece::arc("", far_end(&pieces[index]), 300.0, 10.0, 0.0));
    }
    let stock = [vec![ENGINE], vec![Stock { slack: 0.04, ..WAGON }; 30]].concat();
    let trains = [0, 18].map(|piece| train(&stock, 10.0).on(piece).at(15.0).driven(0.3, 0.0));
    let mut simulation = start(pieces, &trains);
    simulation.set_timetable([A, B].map(|train| (100.0, Order::Brake(train, 1.0))));
    simulation.step();
    assert_eq!(allocation_counter::measure(|| simulation.run(200.0)).count_total, 0);
    assert_eq!(simulation.speed(A), 0.0);
}

#[test]
fn crossing_turning_and_sliding_allocate_nothing() {
    let mut pieces = figure_of_eight(0.0);
    pieces.extend(with_roads(Piece::turntable("", eastwards(2000.0, 0.0), 23.0, &[])));
    pieces.push(Piece::straight("", eastwards(3000.0, 0.0), 100.0, 0.0));
    let (table, stub) = (pieces.len() - 3, pieces.len() - 1);
    let trains = [
        train(&[ENGINE, SPRUNG, SPRUNG], 50.0),
        train(&[ENGINE], 19.5).on(table),
        train(&[WAGON], 100.0).on(stub).at(60.0),
    ];
    let mut simulation = start(pieces, &trains);
    let turn = Order::Turn { table: PieceId(table), road: End::START, backwards: false };
    simulation.set_timetable([(0.0, Order::Cruise(A, 12.0)), (5.0, turn)]);
    simulation.run(0.1);
    assert_eq!(allocation_counter::measure(|| simulation.run(200.0)).count_total, 0);
    assert_eq!(event_names(&mut simulation), ["derailed", "turned"]);
}
