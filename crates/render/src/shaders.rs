//! Every shader, as the list of files that make it. The renderer and its tests both take them from here.

use tidewater_material::{Colouring, Features, HOST_ATTRIBUTES, HOST_LIGHT, Pass, Program};
use tidewater_shader::{Chunk, Source, of_stages};

use crate::{lamps, shadow, water};

/// A WGSL file, by its path from `src`.
macro_rules! chunk {
    ($path:literal) => {
        tidewater_shader::Chunk {
            name: $path,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path)),
        }
    };
}
pub(crate) use chunk;

const FRAME: Chunk = chunk!("frame/frame.wgsl");
const SCREEN: Chunk = chunk!("device/screen.wgsl");
const SURFACE: Chunk = chunk!("gbuffer/gbuffer.wgsl");
const GBUFFER: Chunk = chunk!("gbuffer/reading.wgsl");
const MATERIAL: Chunk = chunk!("draw/material.wgsl");
const INSTANCE: Chunk = chunk!("draw/instance.wgsl");
const MESH: Chunk = chunk!("draw/mesh.wgsl");
const DISPLAY: Chunk = chunk!("tonemap/display.wgsl");
const ATTRIBUTES: Chunk = Chunk { name: "host/attributes.wgsl", text: HOST_ATTRIBUTES };
const PLAIN_LIGHT: Chunk = Chunk { name: "host/light.wgsl", text: HOST_LIGHT };
const CLOCK: Chunk = chunk!("own/clock.wgsl");
const WORLD: Chunk = chunk!("own/world.wgsl");
const SKY: [Chunk; 5] = [
    chunk!("sky/medium.wgsl"),
    chunk!("sky/mappings.wgsl"),
    chunk!("sky/sky.wgsl"),
    chunk!("sky/fog.wgsl"),
    chunk!("clouds/cover.wgsl"),
];
const SCATTERING: Chunk = chunk!("sky/scattering.wgsl");
const WEATHER: Chunk = chunk!("clouds/weather.wgsl");
const CLOUDS: Chunk = chunk!("clouds/volume.wgsl");
const DEPTHS: Chunk = chunk!("air/screen.wgsl");
const LIGHT: [Chunk; 4] = [
    SURFACE,
    chunk!("lighting/negative.wgsl"),
    chunk!("lighting/hollows.wgsl"),
    chunk!("lighting/shading.wgsl"),
];

/// Names a shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ShaderId {
    /// Meshes into the G-buffer and the shadow maps.
    Opaque,
    /// The ground, likewise.
    Ground,
    /// Water, from above and below, and what it does to its banks.
    Water,
    /// The lighting of what water mirrors.
    Aside,
    /// Blended meshes.
    Glass,
    /// A user's pass in a scene.
    Own,
    /// The same in a shadow map.
    OwnCaster,
    /// The same alone.
    Swatch,
    /// To the canvas that users' passes blend on, and back.
    Canvas,
    /// The sky's tables.
    SkyTables,
    /// The sun's disc, the moon and the stars.
    Heavens,
    /// The clouds as the camera sees them.
    Clouds,
    /// Sky, haze and fog over the lit picture.
    Air,
    /// Deferred lighting.
    Lighting,
    /// Far ground, the open sea and their clouds, from high up.
    Planet,
    /// Lamps themselves, and their light in fog.
    LampGlow,
    /// Temporal anti-aliasing.
    Taa,
    /// Bloom, and the picture's meter.
    Bloom,
    /// Tone mapping.
    Tonemap,
    /// Parts of a shadow map, cleared or copied.
    Eraser,
}

impl ShaderId {
    /// Every shader.
    pub const ALL: [Self; 20] = [
        Self::Opaque,
        Self::Ground,
        Self::Water,
        Self::Aside,
        Self::Glass,
        Self::Own,
        Self::OwnCaster,
        Self::Swatch,
        Self::Canvas,
        Self::SkyTables,
        Self::Heavens,
        Self::Clouds,
        Self::Air,
        Self::Lighting,
        Self::Planet,
        Self::LampGlow,
        Self::Taa,
        Self::Bloom,
        Self::Tonemap,
        Self::Eraser,
    ];

    /// Its files, with these features on. One that calls a user's shaders has those of a plain white pass.
    pub fn source(self, features: Features) -> Source {
        let (name, lit, own): (_, _, &[Chunk]) = match self {
            Self::Opaque => {
                ("opaque", false, &[SURFACE, MATERIAL, INSTANCE, MESH, chunk!("gbuffer/opaque.wgsl")])
            }
            Self::Ground => ("ground", false, &[SURFACE, MATERIAL, chunk!("ground/ground.wgsl")]),
            Self::Water => ("water", true, &[&[MATERIAL][..], &water::CHUNKS].concat()),
            Self::Aside => ("aside", true, &[SCREEN, GBUFFER, water::CUBE, chunk!("water/aside.wgsl")]),
            Self::Glass => ("glass", true, &[MATERIAL, INSTANCE, MESH, chunk!("lighting/glass.wgsl")]),
            Self::Own => {
                ("material", true, &[DISPLAY, INSTANCE, ATTRIBUTES, CLOCK, WORLD, chunk!("own/lit.wgsl")])
            }
            Self::OwnCaster => (
                "caster",
                false,
                &[INSTANCE, ATTRIBUTES, CLOCK, WORLD, PLAIN_LIGHT, chunk!("own/caster.wgsl")],
            ),
            Self::Swatch => ("swatch", false, &[ATTRIBUTES, CLOCK, PLAIN_LIGHT, chunk!("own/swatch.wgsl")]),
            Self::Canvas => ("canvas", false, &[SCREEN, DISPLAY, chunk!("own/canvas.wgsl")]),
            Self::SkyTables => (
                "sky tables",
                true,
                &[
                    SCREEN,
                    SCATTERING,
                    WEATHER,
                    CLOUDS,
                    chunk!("sky/tables.wgsl"),
                    chunk!("sky/daylight.wgsl"),
                ],
            ),
            Self::Heavens => ("heavens", true, &[SCATTERING, chunk!("heavens/heavens.wgsl")]),
            Self::Clouds => {
                ("clouds", true, &[SCREEN, SCATTERING, WEATHER, CLOUDS, DEPTHS, chunk!("clouds/layer.wgsl")])
            }
            Self::Air => (
                "air",
                true,
                &[
                    SCREEN,
                    SCATTERING,
                    WEATHER,
                    CLOUDS,
                    DEPTHS,
                    chunk!("air/mist.wgsl"),
                    chunk!("air/air.wgsl"),
                ],
            ),
            Self::Bloom => ("bloom", false, &[SCREEN, chunk!("bloom/bloom.wgsl")]),
            Self::Lighting => (
                "lighting",
                true,
                &[SCREEN, GBUFFER, chunk!("lighting/occlusion.wgsl"), chunk!("lighting/deferred.wgsl")],
            ),
            Self::Planet => ("planet", true, &[SCREEN, SCATTERING, WEATHER, chunk!("planet/planet.wgsl")]),
            Self::LampGlow => ("lamp glow", true, lamps::GLOW),
            Self::Taa => {
                ("anti-aliasing", false, &[SCREEN, chunk!("taa/taa.wgsl"), chunk!("taa/enlarging.wgsl")])
            }
            Self::Tonemap => ("tone mapping", false, &[SCREEN, DISPLAY, chunk!("tonemap/tonemap.wgsl")]),
            Self::Eraser => ("eraser", false, &[SCREEN, chunk!("device/eraser.wgsl")]),
        };
        let light =
            if lit { [&SKY[..], &LIGHT, shadow::READING, lamps::READING].concat() } else { Vec::new() };
        let plain = || of_stages(&Pass::new(Program::Standard), &Colouring::default(), 0.0).0.into();
        let chunks = [&[FRAME][..], &light, own].concat();
        Source { name, chunks, features, own: own.contains(&ATTRIBUTES).then(plain) }
    }
}

/// Declares a struct that a shader reads, and records its fields so that a test can compare the two. The
/// shader is water's unless another is named.
macro_rules! uniform {
    ($(#[$doc:meta])* struct $name:ident as $wgsl:literal $(in $shader:ident)? { $($field:ident: $kind:ty,)* }) => {
        $(#[$doc])*
        #[repr(C)]
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        pub(crate) struct $name { $(pub $field: $kind,)* }

        #[cfg(test)]
        #[test]
        #[expect(non_snake_case, reason = "it is named after the struct")]
        fn $name() {
            let fields = vec![$((stringify!($field), std::mem::offset_of!($name, $field)),)*];
            let id = [$($crate::shaders::ShaderId::$shader,)? $crate::shaders::ShaderId::Water][0];
            let shader = id.source(Default::default()).validate().unwrap();
            assert_eq!(shader.layout_of($wgsl), Some((size_of::<$name>(), fields)));
        }
    };
}
pub(crate) use uniform;
