//! Makes a vehicle from its design: joins the pressings, cuts and glazes their openings, and paints it.

use glam::{Vec2, Vec3, dvec2, vec2, vec3};
use tidewater_land::noise::{fractal, smoothstep};
use tidewater_scene::{Mesh, Model};

use super::{
    CHROME, FIRST_COLOUR, RUBBER, UNDERSIDE, fittings,
    pressing::{Pressing, Shell},
};
use crate::{
    modelling::{Builder, Finish, outline, pierce, recolour},
    scenery::{
        levels::{Levels, trimming},
        surfaces::Surface,
    },
    stock::{
        decal::Skin,
        materials::{CLEAR, PLAIN},
    },
};

const GLASS: Finish = Finish::new([34, 40, 42], 0.05);
const LINING: Finish = Finish::new([104, 94, 80], 0.9);
const ROAD_DIRT: Finish = Finish::new([82, 74, 62], 0.9);

/// The dimensions of one type of vehicle.
#[derive(Clone, Copy)]
pub struct Design {
    pub name: &'static str,
    /// The tub, the cabin that stands on it, and then any others.
    pub pressings: &'static [Pressing],
    /// The heights of the windows' bottoms and tops.
    pub glazing: [f32; 2],
    /// Where the side windows are parted, from the front. The last is behind them all.
    pub pillars: &'static [f32],
    /// The share of the cabin's width that its back window takes.
    pub back_light: f32,
    /// Where the doors' edges are, from the front.
    pub doors: &'static [f32],
    /// Where the back of each row of seats is, from the front.
    pub seats: &'static [f32],
    /// The front one first.
    pub axles: [f32; 2],
    /// A tyre's radius, and how far its outer wall is from the centre line.
    pub wheel: [f32; 2],
    /// Half the grille's width, then its bottom and its top.
    pub grille: [f32; 3],
    /// y and z.
    pub headlamp: [f32; 2],
    /// The middles of the front and the back number plates, as x and z.
    pub plates: [[f32; 2]; 2],
    /// Whether it is a lorry, with painted fittings, twin back wheels and a coat of grime.
    pub heavy: bool,
    /// Adds whatever else it has, at a level of detail.
    pub extras: fn(&mut Builder, &Body, Level),
}

/// How closely a vehicle is seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Near,
    Middle,
    Far,
}

/// A first and a second colour, and a registration.
pub type Livery = ([u8; 3], [u8; 3], &'static str);

/// A design, and the true surface of its pressings.
pub struct Body<'a> {
    pub design: &'a Design,
    shells: Vec<Shell>,
}

impl Design {
    /// A model in each livery.
    pub fn painted(&self, liveries: &[Livery]) -> Vec<Model> {
        let body = Body { design: self, shells: self.pressings.iter().map(|it| it.rounded(2)).collect() };
        let levels = Levels::new([body.near(), body.middle(), body.far()], 0.07);
        let mut glass = Builder::new();
        body.windows(&mut glass, |b, skin, corners| pane(b.finish(GLASS), skin, corners, -0.004));
        let glass = trimming(glass.build(), &CLEAR);
        let (material, neglect) =
            if self.heavy { (Surface::Plain.material(), 1.0) } else { (PLAIN.clone(), 0.4) };
        let paint = |&(first, second, registration): &Livery| {
            let mut model = levels.painted(self.name, &material, |at, normal, finish| {
                let colour = if finish.colour[0] > 150 { first } else { second };
                let roughness = finish.roughness + 0.14 * neglect;
                // Sun and road film have taken the edge off the colour.
                let grey = (colour.map(u32::from).iter().sum::<u32>() / 3) as u8;
                let paint = Finish::new(colour, roughness)
                    .under(Finish::new([grey; 3], roughness), 0.15 + 0.15 * neglect)
                    .shaded(0.86);
                let uneven = fractal(dvec2(f64::from(3.0 * at.x + at.y), f64::from(2.0 * at.z)), 2, 5);
                // Spray from the wheels lies low on the sides, and dust on whatever faces up.
                let spray = smoothstep((1.8 + 1.5 * neglect) * self.wheel[0] + 0.4 * uneven, 0.15, at.z)
                    * (0.2 + 0.35 * neglect);
                let dust = neglect * (0.4 + normal.z.max(0.0)) * (0.13 + 0.2 * uneven);
                finish.under(paint, finish.tinted).under(ROAD_DIRT, spray + dust)
            });
            model
                .parts
                .extend([trimming(fittings::registration(self, registration), &material), glass.clone()]);
            model
        };
        liveries.iter().map(paint).collect()
    }
}

impl Body<'_> {
    /// A point of the -y side, from its x and z.
    pub fn side(&self, at: Vec2, lift: f32) -> Vec3 {
        let out = self.shells.iter().filter_map(|shell| shell.side(at.x, at.y)).fold(0.3, f32::max);
        vec3(at.x, -out - lift, at.y)
    }

    /// A point of the front (`end` is 1) or the back (-1), from how far right and up it is seen.
    pub fn end(&self, end: f32, at: Vec2, lift: f32) -> Vec3 {
        let out = self.shells.iter().filter_map(|shell| shell.end(end, at.x, at.y)).reduce(f32::max);
        vec3(end * (out.unwrap_or_default() + lift), end * at.x, at.y)
    }

    /// The height of the tub's lower edge.
    pub fn sill(&self) -> f32 {
        self.design.pressings[0].rings[0][0]
    }

    /// The cabin at the bottom of its windows: x at its middle, half its length and half its width.
    pub fn waist(&self) -> [f32; 3] {
        self.shells[1].ring(self.design.glazing[0]).unwrap_or_default()
    }

    fn near(&self) -> Mesh {
        let mut b = Builder::new();
        b.append(&self.opened(self.pressed(2, 48)));
        let mut lining = self.opened(self.pressed(1, 20));
        lining.indices.reverse();
        for vertex in &mut lining.vertices {
            vertex.normal = -vertex.normal;
            vertex.position += vertex.normal * 0.012;
        }
        recolour(&mut lining, |at, _, _| if at.z > 2.3 * self.design.wheel[0] { LINING } else { UNDERSIDE });
        b.append(&lining);
        self.windows(&mut b, |b, skin, corners| {
            // Short pieces follow the bodywork.
            let edge = outline::divided(&window_outline(corners), 0.11);
            let finish = if self.design.heavy { RUBBER } else { CHROME };
            skin.frame(b.finish(finish).crease(80.0), &outline::inset(&edge, -0.012), 0.026, 0.012);
        });
        fittings::add(&mut b, self, Level::Near);
        b.build()
    }

    fn middle(&self) -> Mesh {
        let mut shells = self.pressed(1, 20);
        self.cut_arches(&mut shells, 10);
        let mut b = Builder::new();
        b.append(&shells);
        self.windows(&mut b, |b, skin, corners| pane(b.finish(GLASS), skin, corners, 0.015));
        fittings::add(&mut b, self, Level::Middle);
        b.build()
    }

    fn far(&self) -> Mesh {
        let Design { pressings, glazing: [low, high], axles, wheel: [radius, track], .. } = *self.design;
        let mut b = Builder::new();
        let ring = |[z, back, front, half]: [f32; 4]| -> Vec<Vec3> {
            let plan = outline::rectangle([back + 0.08, -half], [front - 0.08, half]);
            plan.iter().map(|at| at.extend(z)).collect()
        };
        let of = |shell: &Shell, z: f32| {
            let [middle, length, width] = shell.ring(z).unwrap_or_default();
            ring([z, middle - length, middle + length, width])
        };
        let (cabin, roof) = (&self.shells[1], pressings[1].rings[pressings[1].rings.len() - 1][0]);
        for pressing in pressings.iter().filter(|it| it.offset == 0.0 && it.rings[0][0] < low - 0.25) {
            let [_, back, front, half] = pressing.rings[1];
            let top = pressing.rings[pressing.rings.len() - 1][0];
            let rings = [[pressing.rings[0][0], back, front, half], [top, back + 0.15, front - 0.15, half]];
            b.finish(FIRST_COLOUR).loft(&rings.map(ring));
        }
        b.finish(GLASS.under(pressings[1].finish, 0.25)).loft(&[of(cabin, low - 0.04), of(cabin, high)]);
        b.finish(pressings[1].finish).loft(&[of(cabin, high), of(cabin, high.midpoint(roof) + 0.02)]);
        for x in axles {
            b.finish(RUBBER).rod([x, -track, 0.9 * radius], [x, track, 0.9 * radius], radius, 5);
        }
        (self.design.extras)(&mut b, self, Level::Far);
        b.build()
    }

    fn pressed(&self, roundings: usize, sides: usize) -> Mesh {
        let mut b = Builder::new();
        for pressing in self.design.pressings {
            pressing
                .rounded(roundings)
                .build(&mut b, if pressing.offset > 0.0 { sides / 4 * 2 } else { sides });
        }
        b.build()
    }

    fn cut_arches(&self, mesh: &mut Mesh, sides: usize) {
        let [radius, track] = self.design.wheel;
        for (x, y) in self.design.axles.into_iter().flat_map(|x| [(x, track), (x, -track)]) {
            let arch = outline::circle(radius + 0.05, sides).into_iter();
            pierce(mesh, &Vec::from_iter(arch.map(|at| vec3(x + at.x, y, radius + at.y))), 0.27);
        }
    }

    /// The mesh with its wheel arches and windows cut, and the tub opened into the cabin.
    fn opened(&self, mut mesh: Mesh) -> Mesh {
        self.cut_arches(&mut mesh, 20);
        let [middle, length, width] = self.waist();
        for corners in self.side_windows() {
            let edge = window_outline(corners).into_iter();
            pierce(&mut mesh, &Vec::from_iter(edge.map(|at| vec3(at.x, 0.0, at.y))), 2.0);
        }
        for end in [1.0, -1.0] {
            let edge = window_outline(self.screen(end)).into_iter();
            pierce(
                &mut mesh,
                &Vec::from_iter(edge.map(|at| vec3(middle + end * length, at.x, at.y))),
                length,
            );
        }
        let (half, z) = (vec2(length, width) * 0.8, self.design.glazing[0] - 0.12);
        let well = outline::rectangle(-half, half).into_iter().map(|at| vec3(middle + at.x, at.y, z));
        pierce(&mut mesh, &Vec::from_iter(well), 0.2);
        mesh
    }

    /// Visits every window with the skin that it lies in and its corners there.
    fn windows(&self, b: &mut Builder, each: impl Fn(&mut Builder, Skin, [Vec2; 4])) {
        let cabin = &self.shells[1];
        let side = |at: Vec2, lift: f32| vec3(at.x, -cabin.side(at.x, at.y).unwrap_or(0.3) - lift, at.y);
        for corners in self.side_windows() {
            b.both_sides(|b| each(b, Skin(&side), corners));
        }
        for end in [1.0, -1.0] {
            let face = |at: Vec2, lift: f32| {
                vec3(
                    end * (cabin.end(end, at.x, at.y).unwrap_or_default() + lift),
                    end * at.x,
                    at.y + lift / 2.0,
                )
            };
            each(b, Skin(&face), self.screen(end));
        }
    }

    fn side_windows(&self) -> Vec<[Vec2; 4]> {
        let [low, high] = self.design.glazing;
        let within = |x: f32, z: f32| {
            let [middle, length, _] = self.shells[1].ring(z).unwrap_or_default();
            vec2(x.clamp(middle - 0.8 * length, middle + 0.85 * length), z)
        };
        let fronts = [f32::MAX].into_iter().chain(self.design.pillars.iter().copied());
        let corners = |(front, &back): (f32, &f32)| {
            let (front, back) = (front - 0.035, back + 0.035);
            [within(back, low), within(front, low), within(front, high), within(back, high)]
        };
        fronts.zip(self.design.pillars).map(corners).collect()
    }

    fn screen(&self, end: f32) -> [Vec2; 4] {
        let [low, high] = self.design.glazing;
        let (share, low) = if end > 0.0 { (0.8, low + 0.02) } else { (self.design.back_light, low + 0.08) };
        let corner =
            |side: f32, z: f32| vec2(side * share * self.shells[1].ring(z).unwrap_or_default()[2], z);
        [corner(-1.0, low), corner(1.0, low), corner(1.0, high), corner(-1.0, high)]
    }
}

fn window_outline(corners: [Vec2; 4]) -> Vec<Vec2> {
    outline::rounded(&corners, 0.09, 3)
}

/// A four-sided panel that follows a skin.
pub fn pane(b: &mut Builder, skin: Skin, [a, right, c, d]: [Vec2; 4], lift: f32) {
    let row = |up: f32| {
        [0.0, 0.12, 0.35, 0.65, 0.88, 1.0]
            .map(|along| skin.at(a.lerp(d, up).lerp(right.lerp(c, up), along), lift))
    };
    b.crease(80.0).sheet(&[0.0, 0.5, 1.0].map(row));
}
