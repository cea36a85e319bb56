//! The stock waters: how each is drawn, its fog and its underside.

use Kind::{Cheap, Expensive, Medium, Plain, Slime};

/// How a water is drawn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Expensive,
    Medium,
    Cheap,
    /// `LightmappedGeneric` with a cubemap.
    Plain,
    /// The same, but slime.
    Slime,
}

/// A colour from 0 to 255, and the distance at which it hides all.
pub(super) type Fog = (&'static str, u32);

/// For a water whose own fog is not known.
pub(super) const USUAL_FOG: Fog = ("22 30 28", 400);
pub(super) const SLIME_FOG: Fog = ("29 99 39", 100);

const DEV: &str = "dev/dev_waterbeneath2";
const COAST: &str = "nature/water_coast01_beneath";
const FORT: &str = "water/water_2fort_beneath";
/// The underside has the top's name with `_beneath` after it.
const OWN: &str = "";

/// An underside has the fog of the first top that names it.
const WATERS: &[(&str, Kind, Fog, &str)] = &[
    ("dev/dev_water2", Expensive, ("22 20 10", 400), DEV),
    ("dev/dev_water2_cheap", Cheap, ("22 20 10", 400), DEV),
    ("dev/dev_slime", Slime, SLIME_FOG, OWN),
    ("nature/water_canals_water2", Expensive, ("52 49 44", 300), DEV),
    ("nature/water_canals03", Expensive, ("18 14 12", 330), OWN),
    ("nature/water_canals_cheap001", Cheap, ("22 20 10", 800), DEV),
    ("nature/water_coast01", Expensive, ("7 16 18", 512), COAST),
    ("nature/water_coast02", Expensive, ("7 16 18", 512), COAST),
    ("nature/water_coast03", Expensive, ("7 16 18", 512), COAST),
    ("nature/water_coast04", Expensive, ("7 16 18", 512), COAST),
    ("nature/water_wasteland002a", Expensive, ("7 16 18", 800), COAST),
    ("nature/water_wasteland002b", Expensive, ("7 16 18", 800), COAST),
    ("nature/water_wasteland002c", Expensive, ("7 16 18", 800), COAST),
    ("nature/water_wasteland002d", Expensive, ("23 37 47", 800), DEV),
    ("nature/water_movingplane", Plain, USUAL_FOG, OWN),
    ("nature/toxicslime002a", Slime, SLIME_FOG, OWN),
    ("nature/hazard_liquid", Slime, ("72 70 10", 100), OWN),
    // Compiled maps show that these two are water, but not how they are drawn.
    ("nature/water_faf", Expensive, USUAL_FOG, OWN),
    ("nature/water_lowmurkref", Expensive, USUAL_FOG, OWN),
    ("liquids/water_pretty1", Expensive, ("13 13 0", 50), OWN),
    ("liquids/aztecwater", Medium, ("38 26 0", 50), DEV),
    ("liquids/infernowater", Medium, ("26 31 13", 50), OWN),
    ("liquids/militiawater", Medium, ("18 36 31", 80), "liquids/militiawaterbeneath"),
    ("water/water_2fort", Medium, ("51 43 13", 400), FORT),
    ("water/water_2fort_expensive", Expensive, ("51 43 13", 400), FORT),
    ("water/water_2fort_skybox", Cheap, ("51 43 13", 400), FORT),
    ("water/water_hydro_cheap", Plain, ("51 43 13", 400), FORT),
    ("water/water_well", Medium, ("24 38 53", 300), OWN),
    ("gm_construct/water_13", Expensive, ("7 58 66", 1024), OWN),
];

pub(super) fn stock(name: &str) -> Option<String> {
    WATERS.iter().find_map(|&(own, kind, fog, bottom)| {
        if name == own {
            return Some(top(
                kind,
                fog,
                &if bottom == OWN { format!("{own}_beneath") } else { bottom.into() },
            ));
        }
        let is_bottom = name.strip_suffix("_beneath") == Some(own) || (bottom != OWN && name == bottom);
        is_bottom.then(|| underside(kind, fog))
    })
}

pub(super) fn top(kind: Kind, fog: Fog, bottom: &str) -> String {
    let keys = match kind {
        Expensive => "$reflecttexture _rt_WaterReflection $refracttexture _rt_WaterRefraction",
        Medium => "$refracttexture _rt_WaterRefraction",
        Cheap => "$forcecheap 1",
        Plain | Slime => "",
    };
    text(kind, fog, &format!("$abovewater 1 $envmap env_cubemap $bottommaterial \"{bottom}\" {keys}"))
}

pub(super) fn underside(kind: Kind, fog: Fog) -> String {
    text(kind, fog, "$abovewater 0 $refracttexture _rt_WaterRefraction")
}

fn text(kind: Kind, (colour, end): Fog, keys: &str) -> String {
    let start = match kind {
        Plain => "LightmappedGeneric { %compilewater 1 $translucent 1",
        Slime => "LightmappedGeneric { %compileslime 1",
        _ => "Water { %compilewater 1 $refractamount 1 $reflectamount 1",
    };
    let scroll =
        "TextureScroll { texturescrollvar $bumptransform texturescrollrate .05 texturescrollangle 45 }";
    let fog = format!("$fogenable 1 $fogcolor \"{{{colour}}}\" $fogstart 0 $fogend {end}");
    format!("{start} {keys} {fog} Proxies {{ {scroll} WaterLOD {{ }} }} }}")
}
