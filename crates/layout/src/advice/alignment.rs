//! Tight curves and steep grades.
//!
//! Both are measured over a short wheelbase and not at a point, since a blended joint may have a few centimetres of
//! any radius or slope, which no train feels.

use tidewater_input::Finding;
use tidewater_rail::{PieceKind, Route};

use super::{Advice, Case, SAME_FAULT, worst_cell, worst_of};
use crate::{civil::Course, decimal};

/// The metres over which a curve or a grade is measured.
const WHEELBASE: f64 = 4.0;
/// The longest curve that is taken to be moulded, in metres.
const LONGEST_MADE: f64 = 50.0;

/// The mean curvature of a course within `half` metres of a cell, positive to the left.
pub(super) fn curvature(course: Course, cell: usize, half: f64) -> f64 {
    let [behind, ahead] = [-half, half].map(|by| course.pose(course.along(cell) + by).ahead());
    behind.angle_to(ahead) / (2.0 * half)
}

fn grade(course: Course, cell: usize) -> f64 {
    let [behind, ahead] = [-0.5, 0.5].map(|by| course.pose(course.along(cell) + by * WHEELBASE).position.z);
    100.0 * (ahead - behind).abs() / WHEELBASE
}

pub(super) fn curves(case: &Case) -> Vec<Advice> {
    let piece = |cell: usize| case.track.piece(case.civil.survey().cells[cell].piece);
    let sold =
        |cell: usize| case.layout.track[case.civil.survey().cells[cell].piece.0].as_sold(piece(cell))?.radius;
    let sharpness = |course: Course, cell| match sold(cell) {
        Some(radius) => 1.0 / radius,
        None => curvature(course, cell, WHEELBASE / 2.0).abs().min(as_made(case, cell)),
    };
    let faults =
        faults(case, sharpness, |cell, sharpness| case.limits.is_tight(piece(cell), 1.0 / sharpness));
    worst_of(faults, |(run, worst, sharpness)| {
        let piece = piece(*worst);
        let typed =
            piece.routes().first().and_then(Route::min_radius).filter(|_| piece.kind() == PieceKind::Arc);
        let radius = sold(*worst).or(typed).unwrap_or(f64::MAX).min(1.0 / sharpness);
        let message = format!(
            "`{}` curves at a radius of {}, and the least is {}{}",
            case.name(case.civil.survey().cells[*worst].piece),
            case.tell(radius),
            case.tell(case.limits.radius_for(piece)),
            case.extent(run)
        );
        let remedy = if sold(*worst).is_some() { "use a part of larger radius" } else { "ease the curve" };
        let fix = format!("{remedy}, or lower `least_radius` in [plan] if your stock can take it");
        // A link's `radius` is only the least that it may take.
        let key = if piece.kind() == PieceKind::Link { "to" } else { "radius" };
        case.advice((run, *worst), key, Finding::warning("tight-curve", message).with_fix(fix))
    })
}

/// The most curvature that counts at a cell. A maker's curve has its own, whatever its joints have been bent to, and a
/// maker's points are taken to suit the maker's trains unless the user has set a limit.
fn as_made(case: &Case, cell: usize) -> f64 {
    let id = case.civil.survey().cells[cell].piece;
    match case.track.piece(id).routes() {
        _ if case.layout.track[id.0].part.is_none() => f64::MAX,
        [route] => {
            let [start, middle, end] =
                [0.0, 0.5, 1.0].map(|share| route.pose(share * route.length()).ahead());
            let turn = start.angle_to(middle).abs() + middle.angle_to(end).abs();
            // Flexible track has a maker too, and may be of any shape.
            if route.length() < LONGEST_MADE { turn / route.length() } else { f64::MAX }
        }
        _ if case.layout.plan.least_radius.is_none() => 0.0,
        _ => f64::MAX,
    }
}

pub(super) fn grades(case: &Case) -> Vec<Advice> {
    let (cells, most) = (&case.civil.survey().cells, case.limits.grade);
    worst_of(faults(case, grade, |_, grade| case.limits.is_steep(grade)), |(run, worst, grade)| {
        let message = format!(
            "`{}` has a grade of {}% (1 in {}), and the steepest is {most}%{}",
            case.name(cells[*worst].piece),
            decimal(*grade, 2),
            decimal(100.0 / grade, 1),
            case.extent(run)
        );
        let steps = || run.windows(2).map(|pair| cells[pair[1]].at - cells[pair[0]].at);
        let rise: f64 = steps().map(|step| step.z.abs()).sum();
        let more = 100.0 * rise / most - steps().map(|step| step.truncate().length()).sum::<f64>();
        let remedy = if (1.0..1e6).contains(&more) {
            format!("make the climb about {} longer", case.tell(more.ceil()))
        } else {
            "spread the climb over more track".to_owned()
        };
        let fix = format!("{remedy}, or raise `steepest_grade` in [plan]");
        case.advice((run, *worst), "grade", Finding::warning("steep-grade", message).with_fix(fix))
    })
}

/// A run of cells, the worst of them, and its measure.
type Fault = (Vec<usize>, usize, f64);

/// The runs of cells whose measure is at fault.
fn faults(
    case: &Case,
    measure: impl Fn(Course, usize) -> f64,
    is_fault: impl Fn(usize, f64) -> bool,
) -> Vec<(f64, Fault)> {
    let mut faults = Vec::new();
    for course in case.civil.courses() {
        // The track behind a buffer stop takes after its neighbour, and no train runs on it.
        let is_run_on =
            |cell: usize| !case.track.piece(case.civil.survey().cells[cell].piece).routes().is_empty();
        let measure = |cell| if is_run_on(cell) { measure(course, cell) } else { 0.0 };
        for run in course.runs(SAME_FAULT, |cell| is_fault(cell, measure(cell))) {
            let (most, worst) = worst_cell(&run, measure);
            faults.push((most, (run, worst, most)));
        }
    }
    faults
}
