//! The species of tree: where each puts its boughs and leaves, and its levels of detail.

use glam::{Vec2, Vec3, vec2, vec3};
use tidewater_land::noise::{Random, smoothstep};
use tidewater_scene::{Mesh, Model, Part};

use super::{
    CLOSE, FAR, FARTHEST, GOLDEN_ANGLE, MIDDLE, SPECK, SWELL,
    crown::{Crown, Spray},
    leaves::{CLUMPS, Leaf, MASSES},
    skeleton::{Bark, Skeleton},
    tone,
};
use crate::scenery::{chance::Chance, surfaces::Surface};

/// How a tree with a lobed crown grows. Lengths are in metres.
#[derive(Clone, Copy)]
struct Habit {
    leaf: Leaf,
    bark: Bark,
    height: f32,
    /// The crown's radius.
    spread: f32,
    /// The height of the lowest leaves.
    skirt: f32,
    /// Where the crown is widest, as a share of its depth.
    belly: f32,
    /// The height at which the trunk is lost in limbs.
    fork: f32,
    /// The trunk's radius at breast height.
    trunk: f32,
    /// How far limbs stray sideways, as a share of their length.
    crook: f32,
    lobes: usize,
    /// A lobe's radius, level and upright.
    lobe: Vec2,
    /// Half a card's width.
    spray: f32,
    /// How many dead boughs the trunk keeps below the crown.
    snags: usize,
}

/// A pedunculate oak: broad and billowing, on crooked limbs.
pub fn oaks() -> Vec<Model> {
    let field = Habit {
        leaf: Leaf::Oak,
        bark: |_, _| vec3(0.125, 0.11, 0.082),
        height: 15.0,
        spread: 8.0,
        skirt: 3.6,
        belly: 0.22,
        fork: 3.2,
        trunk: 0.52,
        crook: 0.3,
        lobes: 28,
        lobe: vec2(2.15, 1.45),
        spray: 0.9,
        snags: 0,
    };
    let wood = Habit { height: 18.0, spread: 6.8, skirt: 3.4, belly: 0.45, fork: 4.6, trunk: 0.45, ..field };
    vec![field.grow("field oak", 11), wood.grow("woodland oak", 12)]
}

/// An ash: tall and open, on limbs that sweep upwards.
pub fn ashes() -> Vec<Model> {
    let tall = Habit {
        leaf: Leaf::Ash,
        bark: |_, _| vec3(0.18, 0.17, 0.13),
        height: 19.0,
        spread: 6.0,
        skirt: 3.5,
        belly: 0.5,
        fork: 5.0,
        trunk: 0.38,
        crook: 0.14,
        lobes: 28,
        lobe: vec2(1.85, 1.6),
        spray: 0.86,
        snags: 2,
    };
    let young = Habit { height: 14.5, spread: 5.4, skirt: 2.4, fork: 3.4, trunk: 0.3, lobes: 23, ..tall };
    vec![tall.grow("tall ash", 21), young.grow("hedgerow ash", 22)]
}

/// A silver birch: one white stem, black at its foot, with weeping twigs.
pub fn birches() -> Vec<Model> {
    let slender = Habit {
        leaf: Leaf::Birch,
        bark: |at, radius| {
            let white = smoothstep(0.2, 1.8, at.z) * smoothstep(0.02, 0.06, radius);
            vec3(0.07, 0.055, 0.045).lerp(vec3(0.72, 0.7, 0.64), white)
        },
        height: 14.5,
        spread: 3.7,
        skirt: 2.8,
        belly: 0.35,
        fork: 11.5,
        trunk: 0.17,
        crook: 0.2,
        lobes: 24,
        lobe: vec2(1.0, 1.6),
        spray: 0.58,
        snags: 3,
    };
    let young = Habit { height: 11.5, spread: 3.1, skirt: 1.8, fork: 8.0, trunk: 0.13, lobes: 17, ..slender };
    vec![slender.grow("birch", 31), young.grow("young birch", 32)]
}

/// A weeping willow: a broad dome of curtains that reach almost to the ground.
pub fn willows() -> Vec<Model> {
    let weeping = Habit {
        leaf: Leaf::Willow,
        bark: |_, _| vec3(0.15, 0.125, 0.085),
        height: 11.5,
        spread: 6.8,
        skirt: 1.4,
        belly: 0.2,
        fork: 3.0,
        trunk: 0.45,
        crook: 0.25,
        lobes: 27,
        lobe: vec2(1.35, 2.1),
        spray: 1.05,
        snags: 0,
    };
    vec![weeping.grow("weeping willow", 61)]
}

/// A Scots pine: a bare trunk that turns orange aloft, under flat plates of needles.
pub fn pines() -> Vec<Model> {
    let old = Habit {
        leaf: Leaf::Pine,
        bark: |at, _| vec3(0.13, 0.105, 0.09).lerp(vec3(0.3, 0.165, 0.1), smoothstep(4.0, 10.0, at.z)),
        height: 18.5,
        spread: 5.2,
        skirt: 9.5,
        belly: 0.45,
        fork: 14.5,
        trunk: 0.33,
        crook: 0.28,
        lobes: 18,
        lobe: vec2(1.7, 0.7),
        spray: 0.68,
        snags: 9,
    };
    let younger = Habit { height: 16.5, spread: 4.0, skirt: 6.5, belly: 0.3, fork: 14.0, trunk: 0.26, ..old };
    vec![old.grow("old pine", 41), younger.grow("pine", 42)]
}

/// A Norway spruce: whorls of drooping boughs round one straight stem.
pub fn spruces() -> Vec<Model> {
    vec![spruce("tall spruce", 20.0, 4.3, 51), spruce("spruce", 14.5, 3.5, 52)]
}

impl Habit {
    const TUFTS_IN_A_LOBE: usize = 4;
    const SPRAYS_IN_A_TUFT: usize = 7;

    fn grow(&self, name: &str, seed: u32) -> Model {
        let mut random = Random::new(seed);
        let top = (random.bearing() * self.fork * 0.06).extend(self.fork);
        let radii = [self.trunk, self.trunk * (1.05 - self.fork / self.height)];
        let mut skeleton = Skeleton::new(top, radii, self.lobes * Self::TUFTS_IN_A_LOBE, self.crook, seed);
        let heart = top.with_z(self.skirt + (self.height - self.skirt) * self.belly * 0.7);
        let (mut sprays, mut upper_tips) = (Vec::new(), Vec::new());
        for lobe in self.lobe_centres(&mut random) {
            let lobe = lobe + top.with_z(0.0);
            let mut tips = self.fill_lobe(lobe, heart, &mut sprays, &mut random);
            let springs_at = (lobe.z - 0.7 * (lobe - top).truncate().length()).max(self.skirt * 0.9);
            if springs_at < self.fork - 1.5 {
                skeleton.reach(skeleton.trunk_at(springs_at), Vec3::Z, &mut tips);
            } else {
                upper_tips.append(&mut tips);
            }
        }
        skeleton.fork(skeleton.trunk_at(self.fork), Vec3::Z, &mut upper_tips);
        for _ in 0..self.snags {
            let share = random.between(0.5, 1.1);
            skeleton.snag(self.skirt * share, self.spread * share * random.between(0.15, 0.45));
        }
        levels(name, &skeleton, self.bark, &Crown::new(&sprays, self.leaf.weeps()), self.leaf)
    }

    /// Mitchell's best-candidate sampling of an egg's shell: spread out, but with gaps and outliers.
    fn lobe_centres(&self, random: &mut Random) -> Vec<Vec3> {
        let (low, high) = (self.skirt + self.lobe.y * 0.6, self.height - self.lobe.y);
        let widest = low + (high - low) * self.belly;
        let mut centres = vec![Vec3::Z * (high - 0.4), Vec3::Z * widest.midpoint(high)];
        while centres.len() < self.lobes {
            let candidates = [(); 8].map(|()| {
                let out = random.direction();
                let out = if out.z < -0.75 { -out } else { out };
                let depth = if out.z > 0.0 { high - widest } else { (widest - low) / 0.75 };
                // The power squares the egg's shoulders.
                let level = out.truncate() / (1.001 - out.z * out.z).powf(0.15)
                    * (self.spread - self.lobe.x * 0.8)
                    * random.between(0.6, 1.0);
                level.extend(widest + out.z * depth * random.between(0.8, 1.0))
            });
            let room = |at: &Vec3| centres.iter().map(|other| other.distance(*at)).fold(f32::MAX, f32::min);
            let best = candidates.into_iter().max_by(|a, b| room(a).total_cmp(&room(b)));
            centres.extend(best);
        }
        centres
    }

    /// Adds a lobe's sprays, and gives the tips of the twigs that carry them.
    fn fill_lobe(&self, lobe: Vec3, heart: Vec3, sprays: &mut Vec<Spray>, random: &mut Random) -> Vec<Vec3> {
        let size = vec3(self.lobe.x, self.lobe.x, self.lobe.y) * random.between(0.7, 1.25);
        let (outward, lobe_tone) = ((lobe - heart).normalize_or(Vec3::Z), tone(random, 1.0));
        let start = random.bearing();
        let tuft = |index: usize| {
            let round = Vec2::from_angle(index as f32 * 1.6 + random.within(0.5)).rotate(start);
            let tip = lobe + (round * random.between(0.35, 0.8)).extend(random.within(0.5)) * size;
            for index in 0..Self::SPRAYS_IN_A_TUFT {
                let stray = random.direction();
                let centre = tip + stray * size * random.between(0.25, 0.58);
                let out = ((centre - lobe) / size).normalize_or(outward);
                let radius = self.spray * random.between(0.75, 1.15);
                // Some sprays are fixed and point outwards, which gives the outline its spikes.
                let axes = (index < 2 && !self.leaf.weeps()).then(|| {
                    let tip = (out + outward * 0.6 + random.direction() * 0.4).normalize_or(Vec3::X);
                    let right = tip.cross(Vec3::Z + random.direction() * 0.8).normalize_or(Vec3::Y);
                    [right * radius * 0.85, tip * radius * 1.1]
                });
                sprays.push(Spray {
                    centre: centre + axes.map_or(Vec3::ZERO, |[_, tip]| tip * 0.45),
                    radius,
                    normal: (out * 0.7 + outward * 0.6 + Vec3::Z * 0.35).normalize_or(Vec3::Z),
                    tone: lobe_tone * tone(random, 0.9),
                    axes,
                });
            }
            tip
        };
        (0..Self::TUFTS_IN_A_LOBE).map(tuft).collect()
    }
}

fn spruce(name: &str, height: f32, spread: f32, seed: u32) -> Model {
    let mut random = Random::new(seed);
    let mut skeleton = Skeleton::new(Vec3::Z * (height - 0.3), [height * 0.015, 0.015], 40, 0.03, seed);
    let leader =
        Spray { centre: Vec3::ZERO, radius: 0.3, normal: Vec3::Z, tone: Vec3::splat(0.9), axes: None };
    let mut sprays: Vec<Spray> = [Vec3::X, Vec3::Y]
        .map(|right| Spray {
            centre: Vec3::Z * (height - 0.7),
            axes: Some([right * 0.3, Vec3::Z * 0.75]),
            ..leader
        })
        .into();
    let boughs = (height * 8.5) as usize;
    for bough in 0..boughs {
        let down = (bough as f32 + 1.0) / boughs as f32;
        // A year's boughs spring from one whorl.
        let whorl = (bough / 7 * 7 + 4) as f32 / boughs as f32;
        let root = skeleton.trunk_at(height - 0.9 - (0.7 * whorl + 0.3 * down) * (height * 0.86 - 0.9));
        let out = Vec2::from_angle(bough as f32 * GOLDEN_ANGLE + random.within(0.5)).extend(0.0);
        let length = (0.45 + (spread - 0.45) * down.powf(0.75)) * random.between(0.62, 1.12);
        // Young boughs rise; old ones sag under their weight and turn up again at the tip.
        let slope = (0.45 - down.sqrt() + random.within(0.1)).max((1.5 - root.z) / length - 0.2);
        let along = |t: f32| root + (out * t + Vec3::Z * (slope * t + 0.2 * t * t * t)) * length;
        let (pieces, bough_tone) = ((length / 1.5).ceil(), tone(&mut random, 0.8));
        for piece in 0..pieces as usize {
            let [start, end] = [-0.45, 1.0].map(|part| along((piece as f32 + part).max(0.0) / pieces));
            let (centre, tip) = (start.midpoint(end), (end - start) / 2.0);
            let radius = tip.length() * 0.9;
            let normal = (out + Vec3::Z * 0.6).normalize();
            let spray = Spray { centre, radius, normal, tone: bough_tone, axes: None };
            // Two fronds lean together like a roof, so that a bough has depth from every side.
            for side in [-1.0, 1.0] {
                let right = (out.cross(Vec3::Z) * side - Vec3::Z * random.between(0.4, 1.1)).normalize();
                let (centre, normal) = (centre + right * radius * 0.2, normal + right.with_z(0.0) * 0.4);
                sprays.push(Spray { centre, normal, axes: Some([right * radius, tip]), ..spray });
            }
            let tip = (out * 0.4 - Vec3::Z).normalize() * radius * 0.8;
            let axes = Some([out.cross(Vec3::Z) * radius, tip]);
            sprays.push(Spray { centre: centre + tip * 0.6, axes, ..spray });
        }
        if down > 0.4 {
            skeleton.reach(root, out, &mut [along(0.7)]);
        }
    }
    levels(name, &skeleton, |_, _| vec3(0.14, 0.10, 0.075), &Crown::new(&sprays, true), Leaf::Spruce)
}

fn levels(name: &str, skeleton: &Skeleton, bark: Bark, crown: &Crown, leaf: Leaf) -> Model {
    let leaves = leaf.material();
    let surface = if leaf == Leaf::Birch { Surface::BirchBark } else { Surface::Bark };

    let mut sprays = Mesh::default();
    crown.sprays(&mut sprays);
    let mut parts = vec![
        Part::new(skeleton.barked(bark), &surface.material()).within(CLOSE),
        Part::new(sprays, &leaves).within(CLOSE),
    ];
    for (range, wood, cards, cells) in
        [(MIDDLE, 110, 140, CLUMPS), (FAR, 6, 27, CLUMPS), (FARTHEST, 1, 3, MASSES)]
    {
        // A spruce's clumps are pointed, and fill less of their cards.
        let swell = SWELL * if leaf == Leaf::Spruce && range != MIDDLE { 1.22 } else { 1.0 };
        let mut mesh = skeleton.bare(wood, bark);
        crown.clumps(&mut mesh, cards, cells, swell);
        parts.push(Part::new(mesh, &leaves).within(range));
    }
    // Only a pine's trunk is long enough to be missed.
    let mut speck = if leaf == Leaf::Pine { skeleton.bare(1, bark) } else { Mesh::default() };
    crown.whole(&mut speck, MASSES[0], SWELL);
    parts.push(Part::new(speck, &leaves).within(SPECK));
    Model { name: name.to_owned(), parts }
}
