//! Files as released versions saved them, which must always open. Never edit or regenerate one: add another.

use glam::DVec2;
use tidewater_input::Severity;

use super::*;

/// Every table of format 1 and every kind of track, saved 30 s into a run. A model and a material are missing.
const FORMAT_1: &str = include_str!("format-1.tide");

#[test]
fn format_1_opens_whole() {
    let reading = read(FORMAT_1);
    assert!(reading.findings.iter().all(|finding| finding.severity != Severity::Error));
    let (summary, (layout, simulation)) = (reading.summary.unwrap(), reading.loaded.unwrap());
    assert_eq!((summary.pieces.len(), layout.track.len(), summary.vehicles), (14, 23, 6));
    assert_eq!(simulation.time(), 30.0);
    // The tile was packed by the manual's recipe: 150 cm, and 3 more for each sample east and 1 for each north.
    let sample = DVec2::new(-1000.0 + 4.0 * 10.0, -1000.0 + 4.0 * (6.0 * 64.0 + 20.0));
    assert!((layout.terrain.height(sample) - 2.0).abs() < 1e-6);
    assert_eq!(layout.paint.shares(DVec2::splat(190.0)), Some([0.0, 0.0, 0.0, 1.0, 0.0]));

    let saved = tide::write(&layout);
    let is_kept = |line: &&str| line.starts_with("format =") || saved.lines().any(|own| own == *line);
    assert_eq!(Vec::from_iter(FORMAT_1.lines().filter(|line| !is_kept(line))), [""; 0]);
}

#[test]
fn format_1_runs_on_from_where_it_was_saved() {
    let (_, mut simulation) = load(FORMAT_1);
    let engine = |simulation: &Simulation| simulation.vehicles().next().unwrap().position();
    let before = engine(&simulation);
    simulation.run(5.0);
    // It was cruising at 8 m/s.
    assert!((engine(&simulation).distance(before) - 40.0).abs() < 0.1);
}
