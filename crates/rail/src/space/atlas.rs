//! The track and the obstacles, indexed by place.
//!
//! Most track runs clear of everything else, and a train on it can only meet what the track graph shows. The
//! atlas finds the rest once, as *hazards*, so that a step looks in space only at the vehicles on them.

use glam::{DVec2, DVec3};

use super::{
    Outline, Solid, VEHICLE_HEIGHT, VEHICLE_WIDTH, World,
    chord::{Chord, chords},
    index::{Index, index, search},
};
use crate::{JOIN_DISTANCE, PIT_DEPTH, PieceId, PieceKind, Stock, Track, Way};

/// A chord with more neighbours than this is a hazard without further study, which bounds the time.
const CROWD: usize = 400;

/// Metres from the rail tops down to the sleepers, and from the centre line to the ballast's shoulder and to
/// the edge of a bridge.
const RAIL_HEIGHT: f64 = 0.17;
const SHOULDER: f64 = 1.7;
const BED: f64 = 2.6;

/// Metres that the middle of a vehicle's end can go from the centre line before its side meets a tunnel's wall.
const BORE: f64 = 1.2;

/// A derailed vehicle rides up a step this high, in metres. Anything higher is a wall.
pub(super) const MOST_STEP: f64 = 0.75;

#[derive(Debug, Default)]
pub(crate) struct Atlas {
    pub world: World,
    chords: Vec<Chord>,
    by_place: Index,
    solids: Index,
    /// The buffer stops, whose frames follow the other solids in the world's list.
    stops: Vec<PieceId>,
    first_stop: usize,
    /// The supports follow those, from this place in the list.
    supports: (usize, Index),
    /// By piece: a route and a span of it, in order.
    hazards: Vec<Vec<(usize, [f64; 2])>>,
    /// The length of the longest vehicle, in metres.
    pub longest: f64,
    /// On a curve, no vehicle strays farther from the centre line than this times the curvature.
    throw: f64,
    /// Metres of track that it takes to come back to where it was, at the least.
    pub shortest_loop: f64,
    /// No part of a vehicle moves more than this many times as fast as its wheels, on a curve or after a blow.
    pub swing: f64,
    /// On a curve tighter than this, vehicles may touch round the side of a short one that is between them.
    pinching: f64,
}

impl Atlas {
    pub fn new<'a>(track: &Track, world: World, stock: impl Iterator<Item = &'a Stock>) -> Self {
        let mut atlas = Self { world, hazards: vec![Vec::new(); track.pieces().len()], ..Self::default() };
        let mut shortest = VEHICLE_WIDTH;
        for stock in stock {
            shortest = shortest.min(stock.length);
            (atlas.longest, atlas.throw) = (atlas.longest.max(stock.length), atlas.throw.max(stock.throw()));
        }
        if atlas.longest == 0.0 {
            return atlas;
        }
        // Short straights can make a curve of 57 m out of the kinks that joints allow.
        let tightest = track.min_radius().unwrap_or(f64::MAX).min(50.0);
        atlas.shortest_loop = std::f64::consts::PI * tightest;
        atlas.swing = (1.0 + (atlas.longest + VEHICLE_WIDTH) / (2.0 * tightest)).max(1.5);
        atlas.pinching = shortest / (VEHICLE_WIDTH * atlas.longest);
        atlas.chords = chords(track, atlas.longest / 2.0);
        atlas.by_place = index(atlas.chords.iter().map(|chord| match track.piece(chord.way.piece).deck() {
            Some(deck) => [-deck.radius, deck.radius].map(|side| (deck.centre.truncate() + side).into()),
            None => chord.outline.bounds(chord.sag),
        }));
        atlas.first_stop = atlas.world.solids.len();
        atlas.stops.extend(
            track.pieces().filter(|(_, piece)| piece.kind() == PieceKind::BufferStop).map(|(id, _)| id),
        );
        atlas
            .world
            .solids
            .extend(atlas.stops.iter().map(|&stop| Solid::buffer_stop(&track.piece(stop).start())));
        atlas.solids = index(atlas.world.solids.iter().map(|solid| solid.outline().bounds(0.0)));
        let first_support = atlas.world.solids.len();
        atlas.supports =
            (first_support, index(atlas.world.supports.iter().map(|solid| solid.outline().bounds(0.0))));
        atlas.world.solids.append(&mut atlas.world.supports);
        let mut hazardous = vec![false; atlas.chords.len()];
        (0..atlas.chords.len()).for_each(|chord| atlas.study(track, chord, &mut hazardous));
        for (chord, _) in atlas.chords.iter().zip(hazardous).filter(|(_, hazardous)| *hazardous) {
            match atlas.hazards[chord.way.piece.0].last_mut() {
                Some((route, span)) if *route == chord.way.route && span[1] == chord.span[0] => {
                    span[1] = chord.span[1]
                }
                _ => atlas.hazards[chord.way.piece.0].push((chord.way.route, chord.span)),
            }
        }
        atlas
    }

    /// Metres from the centre line to the farthest that the side of any vehicle swings on such a curve.
    pub fn sweep(&self, curvature: f64) -> f64 {
        VEHICLE_WIDTH / 2.0 + (self.throw * curvature.abs()).min(self.longest / 2.0)
    }

    /// The hazards that overlap `within` on the route of a way.
    pub fn hazards(&self, way: Way, within: [f64; 2]) -> impl Iterator<Item = [f64; 2]> {
        let all = &self.hazards[way.piece.0];
        let first = all.partition_point(|&(route, span)| (route, span[1]) < (way.route, within[0]));
        all[first..]
            .iter()
            .take_while(move |(route, span)| *route == way.route && span[0] <= within[1])
            .map(|hazard| hazard.1)
    }

    /// The buffer stop that a solid is the frame of.
    pub fn stop(&self, solid: usize) -> Option<PieceId> {
        self.stops.get(solid.checked_sub(self.first_stop)?).copied()
    }

    /// Gives each standing solid that may be within `margin` metres of an outline, with its place in the list.
    pub fn solids_near(
        &self,
        track: &Track,
        outline: &Outline,
        margin: f64,
        mut found: impl FnMut(usize, Outline),
    ) {
        search(&self.solids, outline.bounds(margin), usize::MAX, |solid| {
            if self.stop(solid).is_none_or(|stop| !track.piece(stop).is_broken()) {
                found(solid, self.world.solids[solid].outline());
            }
        });
    }

    /// The same for the supports of bridges.
    pub fn supports_near(&self, outline: &Outline, margin: f64, mut found: impl FnMut(usize, Outline)) {
        let (first, by_place) = &self.supports;
        search(by_place, outline.bounds(margin), usize::MAX, |support| {
            found(first + support, self.world.solids[first + support].outline())
        });
    }

    /// Gives each piece, perhaps more than once, whose trains would pass within `radius` of a point, other than
    /// by heading straight at it.
    pub fn pieces_across(&self, point: &Outline, radius: f64, mut found: impl FnMut(PieceId)) {
        let reach = radius + VEHICLE_WIDTH / 2.0;
        search(&self.by_place, point.bounds(reach), CROWD, |chord| {
            let Chord { way, ends, outline, .. } = &self.chords[chord];
            let [from, to] = ends.map(|end| end - point.centre);
            let passes = from.dot(outline.ahead) <= 0.0
                && to.dot(outline.ahead) >= 0.0
                && from.perp_dot(outline.ahead).abs() < reach;
            let enters = from.length().min(to.length()) < radius - 5.0 * JOIN_DISTANCE;
            if (passes || enters) && outline.headroom(point) < 0.0 {
                found(way.piece);
            }
        });
    }

    /// The height of what would bear a derailed vehicle at a point: a track's bed, a turntable's pit or the
    /// ground. Track that is overhead does not count.
    pub fn floor(&self, track: &Track, at: DVec3) -> f64 {
        let (plan, mut bed, mut pit, mut in_bore) = (at.truncate(), f64::MIN, None, false);
        search(&self.by_place, [plan - BED, plan + BED].map(Into::into), CROWD, |chord| {
            let (chord, way) = (&self.chords[chord], self.chords[chord].way);
            if let Some(deck) = track.piece(way.piece).deck() {
                let (from_centre, depth) = (plan - deck.centre.truncate(), deck.centre.z - at.z);
                if from_centre.length() < deck.radius && depth < PIT_DEPTH + MOST_STEP {
                    let on_deck = track.route(way).pose(0.0).ahead().perp_dot(from_centre).abs() < SHOULDER;
                    pit = Some(deck.centre.z - if on_deck { RAIL_HEIGHT } else { PIT_DEPTH });
                }
                return;
            }
            let rail = chord.rail_near(track, plan);
            let aside = rail.truncate().distance(plan);
            if aside < BED && rail.z < at.z + MOST_STEP {
                bed = bed.max(rail.z - RAIL_HEIGHT - (aside - SHOULDER).max(0.0) / 2.0);
                in_bore |= aside < BORE;
            }
        });
        let ground = (self.world.ground)(plan);
        let in_tunnel = in_bore && ground > at.z + MOST_STEP && bed > at.z - VEHICLE_HEIGHT;
        match pit.filter(|pit| *pit + PIT_DEPTH + MOST_STEP > bed) {
            Some(pit) => pit,
            None if in_tunnel => bed,
            None => ground.max(bed),
        }
    }

    /// Marks a chord, and its neighbour, if a vehicle on it could touch a solid or one on that neighbour.
    fn study(&self, track: &Track, index: usize, hazardous: &mut [bool]) {
        let chord = &self.chords[index];
        let mut curvature = 0.0_f64;
        let around = chord.outline.bounds(self.longest + VEHICLE_WIDTH + chord.sag);
        let crowded = !search(&self.by_place, around, CROWD, |other| {
            curvature = curvature.max(self.chords[other].curvature)
        });
        hazardous[index] |=
            crowded || curvature > self.pinching || track.piece(chord.way.piece).deck().is_some();
        let sweep = self.sweep(curvature);
        let mut reach = sweep + chord.sag;
        let mut obstructed = false;
        let complete = search(&self.solids, chord.outline.bounds(reach), CROWD, |solid| {
            let solid = self.world.solids[solid].outline();
            obstructed |= chord.outline.headroom(&solid) < 0.0 && chord.outline.clearance(&solid) < reach;
        });
        hazardous[index] |= obstructed || !complete;

        // The chords before and after this one on its line never come abreast of it, so only what does is tried.
        reach += sweep;
        let base = chord.outline.centre.extend(chord.outline.bottom);
        let length = chord.outline.radius() + JOIN_DISTANCE / 2.0;
        search(&self.by_place, chord.outline.bounds(reach), CROWD, |other| {
            let Chord { outline, sag, .. } = &self.chords[other];
            let half = DVec2::new(length, reach + sag);
            let abreast = Outline::new(base, chord.outline.ahead, half, 0.0, chord.outline.top - base.z);
            if other != index && abreast.clearance(&outline.shortened(2.0 * JOIN_DISTANCE)) < 0.0 {
                (hazardous[index], hazardous[other]) = (true, true);
            }
        });
    }
}
