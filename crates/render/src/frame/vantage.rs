//! Where on the planet a frame is seen from.
//!
//! Every pass works in the level frame under the camera, so that up is z and the planet's centre is straight below,
//! wherever the camera is. Near the layout that is the layout's own frame.

use glam::{DMat3, DMat4, DVec2, DVec3, Vec4};
use tidewater_land::{Globe, noise::smoothstep};
use tidewater_scene::{Camera, Scene, Sky};

/// The heights over the ground between which the sea goes over from waves to the ground's maps.
const SEA_PAINTED: [f32; 2] = [2_200.0, 4_200.0];
/// Those between which far ground begins to be lit for its own hour, under flat clouds.
const AFAR: [f32; 2] = [4_000.0, 9_000.0];
/// From this height all of it is. It equals `AFAR_BEYOND` in `cover.wgsl`.
const IN_SPACE: f64 = 130_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Vantage {
    /// The camera in the level frame. Its eye is its place in the planet's plan, and its height.
    pub camera: Camera,
    /// The eye in the layout's frame.
    pub eye: DVec3,
    pub local_from_layout: DMat3,
    /// None where the scene has no ground, and so is flat without end.
    pub globe: Option<Globe>,
    /// Metres over the sea or the lowland under it.
    pub altitude: f64,
}

impl Vantage {
    pub(crate) fn new(scene: &Scene, camera: &Camera) -> Self {
        let Some(ground) = scene.terrain.as_ref().map(|terrain| &terrain.ground) else {
            return Self::flat(camera);
        };
        let station = ground.globe().station(camera.eye);
        Self {
            camera: camera.levelled(&station),
            eye: camera.eye,
            local_from_layout: station.layout_from_local.transpose(),
            globe: Some(*ground.globe()),
            altitude: station.at.z - ground.lowland(station.at.truncate()),
        }
    }

    pub(crate) fn flat(camera: &Camera) -> Self {
        let (eye, local_from_layout) = (camera.eye, DMat3::IDENTITY);
        Self { camera: *camera, eye, local_from_layout, globe: None, altitude: eye.z }
    }

    /// Its place in the plan.
    pub(crate) fn foot(&self) -> DVec2 {
        self.camera.eye.truncate()
    }

    /// Whether the level frame is the layout's.
    pub(crate) fn is_home(&self) -> bool {
        self.globe.is_none_or(|globe| globe.is_flat(self.foot()))
    }

    /// Whether all the ground is so far off that nothing which stands on it shows.
    pub(crate) fn is_in_space(&self) -> bool {
        self.globe.is_some() && self.altitude > IN_SPACE
    }

    /// The share of the sea that the ground's maps show, where there is also a sheet of water for it.
    pub(crate) fn sea_painted(&self) -> f32 {
        let height = self.camera.eye.z.min(self.altitude + 1_000.0);
        self.globe.map_or(0.0, |_| smoothstep(SEA_PAINTED[0], SEA_PAINTED[1], height as f32))
    }

    /// How fully far ground is lit as a part of a ball.
    pub(crate) fn afar(&self) -> f32 {
        self.globe.map_or(0.0, |_| smoothstep(AFAR[0], AFAR[1], self.altitude as f32))
    }

    /// Metres from the camera to a position in the layout's frame.
    pub(crate) fn offset_of(&self, position: DVec3) -> DVec3 {
        self.local_from_layout * (position - self.eye)
    }

    /// The eye from which the layout's models fall where they should, although they are not turned. They are out by
    /// the layout's size over the planet's radius, as an angle.
    pub(crate) fn eye_for_models(&self) -> DVec3 {
        let nearest =
            self.globe.map_or(self.foot(), |globe| self.foot().clamp_length_max(globe.flat)).extend(0.0);
        if self.is_home() { self.eye } else { nearest - self.offset_of(nearest) }
    }

    /// Takes metres from the camera to the same from an earlier one, in that one's frame.
    pub(crate) fn seen_from(&self, earlier: &Self) -> DMat4 {
        let turn = earlier.local_from_layout * self.local_from_layout.transpose();
        DMat4::from_translation(earlier.offset_of(self.eye)) * DMat4::from_mat3(turn)
    }

    /// The layout's sky as it stands here.
    pub(crate) fn sky(&self, sky: &Sky) -> Sky {
        if self.is_home() {
            return *sky;
        }
        let stars = glam::DQuat::from_mat3(&self.local_from_layout) * sky.stars;
        Sky { sun: self.local_from_layout * sky.sun, moon: self.local_from_layout * sky.moon, stars, ..*sky }
    }

    /// What `fall_at` in `frame.wgsl` needs.
    pub(crate) fn curve(&self) -> Vec4 {
        let Some(globe) = self.globe else { return Vec4::new(0.0, 0.0, 1e12, 2e12) };
        // From farther off than this, nothing that is eased is within sight of a sheet of water.
        let foot = self.foot().clamp_length_max(globe.round + 5e5);
        foot.extend(globe.flat).extend(globe.round).as_vec4()
    }
}
