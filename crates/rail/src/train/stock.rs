//! The figures of a type of vehicle, and the forces that follow from them.

/// Standard gravity, in m/s².
pub const GRAVITY: f64 = 9.80665;

/// A type of vehicle, in SI units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stock {
    /// Kilograms.
    pub mass: f64,
    /// Metres over buffers.
    pub length: f64,
    /// Metres between the two points that it rides on: its bogie centres, or its axles.
    pub wheelbase: f64,
    /// Davis's A, B and C: the running resistance is A + B v + C v² newtons, with v in m/s.
    pub resistance: [f64; 3],
    /// Newtons with the brake fully on.
    pub brake_force: f64,
    /// Newtons at a stand; 0 for a wagon.
    pub tractive_effort: f64,
    /// Watts at the rail; 0 leaves the tractive effort unlimited by power.
    pub power: f64,
    /// Metres of free play in the coupler at each end.
    pub slack: f64,
    /// The inertia of wheels and motors, as a fraction of the mass.
    pub rotating_mass: f64,
}

impl Stock {
    /// Whether it can pull.
    pub fn is_locomotive(&self) -> bool {
        self.tractive_effort > 0.0
    }

    /// The mass that resists a change of speed.
    pub(crate) fn inertia(&self) -> f64 {
        self.mass * (1.0 + self.rotating_mass)
    }

    /// The force at full throttle, if the wheels could not slip.
    pub(crate) fn effort(&self, speed: f64) -> f64 {
        let limited = self.power > 0.0 && self.tractive_effort * speed > self.power;
        if limited { self.power / speed } else { self.tractive_effort }
    }

    /// The most that dry rail can take, driving or braking: Curtius and Kniffler, with km/h.
    pub(crate) fn adhesion(&self, speed: f64) -> f64 {
        self.mass * GRAVITY * (0.161 + 7.5 / (3.6 * speed + 44.0))
    }

    pub(crate) fn running_resistance(&self, speed: f64) -> f64 {
        let [constant, linear, square] = self.resistance;
        constant + speed * (linear + speed * square)
    }
}
