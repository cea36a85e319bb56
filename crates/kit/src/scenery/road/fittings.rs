//! What is bolted to a vehicle's bodywork: wheels, lamps, brightwork, seats and number plates.

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_scene::Mesh;

use super::{
    CHROME, FIRST_COLOUR, RUBBER, UNDERSIDE,
    bodywork::{Body, Design, Level, pane},
};
use crate::{
    modelling::{Axis, Builder, Finish, outline},
    stock::decal::Skin,
};

const LENS: Finish = Finish::new([200, 204, 198], 0.3).metal();
const RED_LENS: Finish = Finish::new([140, 20, 16], 0.2);
const LEATHER: Finish = Finish::new([128, 62, 46], 0.55);
const SHUT_LINE: Finish = Finish::new([14, 14, 14], 0.9);

/// Adds everything that is seen at a level.
pub fn add(b: &mut Builder, body: &Body, level: Level) {
    let Design { axles, wheel: [radius, track], heavy, plates, .. } = *body.design;
    let near = level == Level::Near;
    b.both_sides(|b| {
        let twin = heavy.then_some((axles[1], track - 0.24));
        for (x, y) in [(axles[0], track), (axles[1], track)].into_iter().chain(twin) {
            // A tyre flattens a little under its load.
            b.at([x, y, radius - 0.012], |b| wheel(b, radius, heavy, near));
        }
    });
    let back = if heavy { body.design.pressings[0].rings[0][1] + 0.1 } else { axles[1] - radius };
    b.finish(UNDERSIDE)
        .cuboid([back, 0.25 - track, 0.7 * radius], [axles[0] + radius, track - 0.25, 1.9 * radius]);
    face(b, body, near);
    for [x, z] in plates {
        b.finish(SHUT_LINE).cuboid([x - 0.012, -0.26, z - 0.06], [x + 0.012, 0.26, z + 0.06]);
    }
    bumper(b, body, 1.0, near);
    if !heavy {
        bumper(b, body, -1.0, near);
        b.both_sides(|b| b.at(body.end(-1.0, vec2(track - 0.15, 0.66), 0.0), |b| tail_lamp(b, near)));
    }
    if near {
        b.both_sides(|b| flank(b, body));
        interior(b, body);
    }
    (body.design.extras)(b, body, level);
}

/// Silver figures for both plates.
pub fn registration(design: &Design, text: &str) -> Mesh {
    let mut b = Builder::new();
    b.finish(Finish::new([210, 210, 204], 0.5));
    for (end, [x, z]) in [1.0, -1.0].into_iter().zip(design.plates) {
        let plate = |at: Vec2, lift: f32| vec3(x + end * lift, end * at.x, at.y);
        Skin(&plate).write(&mut b, text, [0.0, z], 0.085, 0.015);
    }
    b.build()
}

/// A red lamp that faces -x.
pub fn tail_lamp(b: &mut Builder, near: bool) {
    let sides = if near { 10 } else { 4 };
    b.scaled([-1.0, 1.0, 1.4], |b| {
        b.finish(CHROME).crease(70.0).lathe(Axis::X, &[[0.04, -0.07], [0.04, 0.02], [0.032, 0.025]], sides);
        b.finish(RED_LENS).lathe(Axis::X, &[[0.033, 0.02], [0.024, 0.045], [0.0, 0.055]], sides);
    });
}

/// A wheel whose outer wall is at y = 0.
fn wheel(b: &mut Builder, radius: f32, heavy: bool, near: bool) {
    let disc = Finish { roughness: 0.4, ..FIRST_COLOUR };
    let hub = if heavy { UNDERSIDE.shaded(1.8) } else { CHROME };
    b.scaled([radius; 3], |b| {
        b.crease(55.0);
        if !near {
            b.finish(RUBBER).lathe(Axis::Y, &[[0.0, -0.45], [1.0, -0.42], [1.0, -0.06], [0.6, 0.0]], 11);
            b.finish(disc).lathe(Axis::Y, &[[0.6, 0.0], [0.34, -0.03]], 11);
            return b.finish(hub).lathe(Axis::Y, &[[0.36, -0.04], [0.0, 0.06]], 7);
        }
        let mut tyre = vec![[0.0, -0.44], [0.85, -0.46], [0.98, -0.41]];
        tyre.extend(
            [-0.34, -0.23, -0.12].into_iter().flat_map(|y| [[1.0, y - 0.025], [0.975, y], [1.0, y + 0.025]]),
        );
        tyre.extend([[0.97, -0.045], [0.88, -0.005], [0.78, 0.01], [0.68, -0.005], [0.61, -0.05]]);
        b.finish(RUBBER).lathe(Axis::Y, &tyre, 24);
        let dish = [
            [0.63, -0.06],
            [0.61, -0.02],
            [0.56, -0.05],
            [0.52, -0.14],
            [0.44, -0.08],
            [0.3, 0.0],
            [0.0, 0.0],
        ];
        b.finish(disc).lathe(Axis::Y, &dish, 24);
        if heavy {
            b.finish(hub).cylinder(Axis::Y, 0.15, 0.0..0.14, 10);
            for nut in outline::circle(0.25, 8) {
                b.rod([nut.x, 0.0, nut.y], [nut.x, 0.06, nut.y], 0.03, 5);
            }
        } else {
            b.finish(hub).lathe(Axis::Y, &[[0.38, -0.06], [0.35, 0.01], [0.22, 0.07], [0.0, 0.095]], 16);
        }
    });
}

fn brightwork(body: &Body) -> Finish {
    if body.design.heavy { Finish::new([150, 150, 144], 0.4) } else { CHROME }
}

/// The grille and the lamps.
fn face(b: &mut Builder, body: &Body, near: bool) {
    let [half, low, high] = body.design.grille;
    let front = |at: Vec2, lift: f32| body.end(1.0, at, lift);
    let corners = [vec2(-half, low), vec2(half, low), vec2(half, high), vec2(-half, high)];
    pane(b.finish(if near { SHUT_LINE } else { SHUT_LINE.shaded(4.0) }), Skin(&front), corners, 0.018);
    if near {
        let bars = ((high - low) / 0.045).round() as usize;
        for z in (0..=bars).map(|bar| low + (high - low) * bar as f32 / bars as f32) {
            let path = [-1.0, -0.76, -0.3, 0.3, 0.76, 1.0].map(|share| front(vec2(share * half, z), 0.022));
            b.finish(brightwork(body)).tube(&path, 0.009, 5);
        }
        for y in [-half, 0.0, half] {
            b.tube(&[low, low.midpoint(high), high].map(|z| front(vec2(y, z), 0.022)), 0.013, 5);
        }
        let badge = front(vec2(0.0, high + 0.07), 0.0);
        b.bevelled(badge - vec3(0.03, 0.035, 0.03), badge + vec3(0.014, 0.035, 0.03), 0.012);
    }
    let sides = if near { 16 } else { 6 };
    let lamp = Vec2::from(body.design.headlamp);
    b.both_sides(|b| {
        for (at, size) in [(lamp, 1.0), (lamp - Vec2::Y * 0.16, 0.3)].into_iter().take(1 + usize::from(near))
        {
            b.at(front(at, 0.012 * size), |b| {
                b.crease(70.0).scaled([size; 3], |b| {
                    b.finish(FIRST_COLOUR).lathe(
                        Axis::X,
                        &[[0.02, -0.42], [0.085, -0.2], [0.102, 0.0]],
                        sides,
                    );
                    b.finish(CHROME).lathe(Axis::X, &[[0.103, 0.0], [0.1, 0.022], [0.083, 0.028]], sides);
                    b.finish(LENS).lathe(Axis::X, &[[0.084, 0.022], [0.055, 0.042], [0.0, 0.052]], sides);
                });
            });
        }
    });
}

/// A blade that wraps round one end, with overriders on a car.
fn bumper(b: &mut Builder, body: &Body, end: f32, near: bool) {
    let (half, z) = (body.design.wheel[1], body.sill() + 0.13);
    let stoutness = if body.design.heavy { 1.6 } else { 1.0 };
    let tip = body.end(end, vec2(0.0, z), 0.07).x;
    let plan =
        [(-1.03, 0.3), (-0.97, 0.13), (-0.75, 0.04), (0.0, 0.0), (0.75, 0.04), (0.97, 0.13), (1.03, 0.3)];
    let path = plan.map(|(share, back)| vec3(tip - end * back, share * half, z));
    let blade: Vec<Vec2> = outline::circle(1.0, if near { 8 } else { 4 })
        .iter()
        .map(|at| *at * vec2(0.025, 0.05) * stoutness)
        .collect();
    b.finish(if body.design.heavy { UNDERSIDE.shaded(1.5) } else { CHROME })
        .crease(60.0)
        .sweep(&blade, &path);
    if near && !body.design.heavy {
        b.both_sides(|b| b.bevelled([tip - 0.04, 0.33, z - 0.07], [tip + 0.04, 0.385, z + 0.11], 0.022));
    }
    b.crease(40.0);
}

/// The doors' edges and handles, the lips of the wheel arches, a gutter and a mirror, on the -y side.
fn flank(b: &mut Builder, body: &Body) {
    let Design { doors, glazing: [waist, head], axles, wheel: [radius, _], heavy, .. } = *body.design;
    let in_arch = |at: Vec2| axles.iter().any(|&x| at.distance(vec2(x, radius)) < radius + 0.07);
    for (index, &x) in doors.iter().enumerate() {
        let is_pillar = body.design.pillars.iter().any(|pillar| (pillar - x).abs() < 0.01);
        let top = if is_pillar { head + 0.03 } else { waist - 0.03 };
        let line = (0..=24).map(|step| vec2(x, top + (body.sill() + 0.02 - top) * step as f32 / 24.0));
        let rows = line
            .filter(|&at| !in_arch(at))
            .map(|at| [0.004, -0.004].map(|x| body.side(at + Vec2::X * x, 0.003)));
        b.finish(SHUT_LINE).sheet(&rows.collect::<Vec<_>>());
        if index > 0 {
            let handle = [(0.07, 0.0), (0.07, 0.03), (0.2, 0.028)];
            b.finish(CHROME).tube(
                &handle.map(|(ahead, lift)| body.side(vec2(x + ahead, waist - 0.13), lift)),
                0.011,
                5,
            );
        }
    }
    for &x in &axles[..if heavy { 1 } else { 2 }] {
        let arch = outline::arc([x, radius], [radius + 0.055; 2], [0.0, 180.0], 14).into_iter();
        let lip = arch.filter(|at| at.y > body.sill() + 0.02).map(|at| body.side(at, -0.002));
        let wing =
            body.design.pressings.iter().find(|it| it.offset > 0.0).map_or(FIRST_COLOUR, |it| it.finish);
        b.finish(wing).tube(&lip.collect::<Vec<_>>(), 0.013, 5);
    }
    let [middle, length, _] = body.waist();
    let [back, front] = [
        body.design.pillars[body.design.pillars.len() - 1].max(middle - 0.55 * length),
        middle + 0.5 * length,
    ];
    let gutter =
        (0..=8).map(|step| body.side(vec2(back + (front - back) * step as f32 / 8.0, head + 0.04), 0.0));
    b.finish(body.design.pressings[1].finish).tube(&gutter.collect::<Vec<_>>(), 0.01, 4);
    let root = body.side(vec2(doors[0] - 0.04, waist - 0.04), 0.0);
    let mirror = root + if heavy { vec3(0.03, -0.2, 0.25) } else { vec3(0.0, -0.07, 0.09) };
    b.finish(if heavy { RUBBER } else { CHROME }).rod(root, mirror, 0.007, 4);
    b.at(mirror, |b| {
        b.crease(60.0).lathe(Axis::X, &[[0.0, 0.0], [0.05, 0.0], [0.035, 0.02], [0.0, 0.028]], 10)
    });
}

/// Seats, the dashboard, the steering wheel, and what is on the windscreen.
fn interior(b: &mut Builder, body: &Body) {
    let ([middle, length, width], waist) = (body.waist(), body.design.glazing[0]);
    for (row, &x) in body.design.seats.iter().enumerate() {
        let inner = if row == 0 { 0.04 } else { 0.0 };
        b.finish(LEATHER).both_sides(|b| {
            b.at([x, 0.0, waist - 0.42], |b| {
                b.bevelled([0.0, inner, -0.14], [0.55, width - 0.12, 0.02], 0.05);
                b.turned(Axis::Y, -12.0, |b| b.bevelled([0.0, inner, 0.0], [0.13, width - 0.12, 0.48], 0.05));
            });
        });
    }
    let dash = middle + 0.76 * length;
    b.finish(RUBBER).bevelled(
        [dash - 0.1, 0.1 - width, waist - 0.22],
        [dash + 0.1, width - 0.1, waist],
        0.04,
    );
    b.at([dash - 0.28, -0.5 * width, waist - 0.02], |b| {
        b.turned(Axis::Y, -62.0, |b| {
            let rim: Vec<_> =
                outline::arc([0.0; 2], [0.2; 2], [0.0, 360.0], 14).iter().map(|at| at.extend(0.0)).collect();
            b.finish(Finish::new([170, 160, 136], 0.4)).tube(&rim, 0.013, 5);
            b.rod([0.0, -0.2, 0.0], [0.0, 0.2, 0.0], 0.01, 4);
            b.rod(Vec3::ZERO, [0.0, 0.0, -0.3], 0.025, 5);
        });
    });
    if body.design.heavy {
        let pillar = body.design.glazing.map(|z| body.end(1.0, vec2(0.0, z), 0.005));
        b.finish(body.design.pressings[1].finish).tube(&pillar, 0.025, 5);
    }
    for y in [-0.35 * width, 0.25 * width] {
        let blade = [vec2(y, waist), vec2(y + 0.24, waist + 0.09)].map(|at| body.end(1.0, at, 0.025));
        b.finish(CHROME.shaded(0.6)).tube(&blade, 0.006, 4);
    }
}
