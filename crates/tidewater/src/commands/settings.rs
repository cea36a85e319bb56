//! `--set KEY=VALUE`.

use anyhow::{Context, Result, anyhow, bail};
use tidewater_input::{Finding, excerpt, nearest};
use tidewater_layout::{Planet, Sky, tide};
use tidewater_material::Setting;
use tidewater_render::{AirMethod, LEAST_SHADED_SHARE, Options, WaterPlanes};
use toml_edit::Value;

use super::output;

/// For `--help`.
pub const HELP: &str = "\
Settings:
  sky.time=17:30        local solar time; also 5:30pm, dawn, sunrise, noon, sunset, dusk or midnight
  sky.date=2025-06-21   the date; or sky.day=172, a day of the year
  sky.latitude=50       degrees north
  sky.longitude=10      degrees east
  sky.utc_offset=2      hours ahead of UTC; makes the time the clock's
  sky.sun=[250,12]      azimuth and elevation in degrees; overrides the time
  sky.moon=[140,30]     the same for the moon
  sky.visibility=800    fog, as metres of visibility
  sky.fog_top=25        the height in metres up to which fog lies
  sky.clouds=0.5        cloud cover, from 0 to 1
  sky.wind=[270,8]      the compass direction that it comes from, and m/s
  planet.seed=7         chooses the continents
  planet.radius=6360000 metres
  planet.sea_level=200  metres by which the sea stands higher on the continents
  planet.roughness=1.5  multiplies the height of hills and mountains, from 0 to 2
  planet.air=0.5        multiplies the density of the air, from 0 to 5
  planet.clouds=0.4     the share of the planet under cloud
  planet.face_vertices=51
                        along a side of each of the six faces that are drawn from afar
  exposure=13           EV100; automatic when absent
  detail_by_parts=false
                        every model as it is from near by, at any distance; very slow
  shadows=false         no shadows
  shadow_fade=3000      metres behind its caster at which a shadow has halved; 0 never fades
  shaded_share=0.5      the share of each side that is shaded; the anti-aliasing makes up the rest
  air=marching          how the air is worked out: auto, tables or marching
  multiple_scattering=false
                        leaves out light that the air scatters more than once
  water_planes=game     one true reflection a frame, as Source draws it; or all
  r_waterforceexpensive=true
                        a true reflection even in water that does not ask for one
  r_waterforcereflectentities=false
                        no trains or scenery in reflections, unless the water asks for them
  mat_fullbright=1      a map lit evenly, without its lights
  occlusion_culling=false
                        all of a map, and not only what the camera's cluster can see
  max_texture_units=1   pretend that the device has this few
  NAME=VALUE            for a material, a property or a macro: speed=2, mainColor=[1,0,0,1],
                        mainTexture=tiles.png, USE_TEXTURE=true";

const KEYS: [&str; 23] = [
    "sky.time",
    "sky.date",
    "sky.day",
    "sky.latitude",
    "sky.longitude",
    "sky.utc_offset",
    "sky.sun",
    "sky.moon",
    "sky.visibility",
    "sky.fog_top",
    "sky.clouds",
    "sky.wind",
    "exposure",
    "detail_by_parts",
    "shadows",
    "shadow_fade",
    "shaded_share",
    "air",
    "multiple_scattering",
    "water_planes",
    "r_waterforceexpensive",
    "r_waterforcereflectentities",
    "max_texture_units",
];

/// Those that change only a map, and that scripts may pass for any input.
const OF_MAPS: [&str; 2] = ["occlusion_culling", "mat_fullbright"];

/// Applies each `KEY=VALUE` in turn.
pub fn apply(settings: &[String], sky: &mut Sky, options: &mut Options) -> Result<()> {
    // A sun in the file would override a time given here, but one given here still overrides it.
    let mut sun = None;
    for setting in settings {
        let context = || format!("--set {}", excerpt(setting));
        let (key, value) = split(setting).with_context(context)?;
        let key = key.to_lowercase();
        set(&key, &value, sky, options).with_context(context)?;
        sun = if key == "sky.sun" { sky.sun } else { sun };
    }
    sky.sun = sun.or(sky.sun);
    Ok(())
}

/// Applies those of the settings that are the planet's, and gives the rest.
pub fn apply_to_planet(settings: &[String], planet: &mut Planet) -> Result<Vec<String>> {
    let mut others = Vec::new();
    for setting in settings {
        let context = || format!("--set {}", excerpt(setting));
        let (key, value) = split(setting).with_context(context)?;
        match key.to_lowercase().strip_prefix("planet.") {
            Some(key) => tide::set_planet(planet, key, &value.to_string())
                .map_err(|it| refusal(&it))
                .with_context(context)?,
            None => others.push(setting.clone()),
        }
    }
    Ok(others)
}

fn refusal(finding: &Finding) -> anyhow::Error {
    match &finding.fix {
        Some(fix) => anyhow!("{}; {fix}", finding.message),
        None => anyhow!("{}", finding.message),
    }
}

/// The key and the value of a `KEY=VALUE`.
pub fn split(setting: &str) -> Result<(&str, Value)> {
    let (key, text) = setting.split_once('=').context("expected KEY=VALUE")?;
    let text = text.trim();
    Ok((
        key.trim(),
        text.parse().or_else(|_| text.to_lowercase().parse()).unwrap_or_else(|_| Value::from(text)),
    ))
}

/// Whether a key is meant for the sky or the renderer.
pub fn is_key(key: &str) -> bool {
    let key = key.to_lowercase();
    key.starts_with("sky.") || KEYS.iter().chain(&OF_MAPS).any(|own| *own == key)
}

/// A value for a property or a macro.
pub fn for_material(value: &Value) -> Result<Setting> {
    let numbers = match value {
        Value::Boolean(is_on) => return Ok(Setting::Switch(*is_on.value())),
        Value::String(text) => return Ok(Setting::Text(text.value().clone())),
        Value::Array(list) => list.iter().map(number).collect(),
        _ => number(value).map(|number| vec![number]),
    };
    numbers.map(Setting::Numbers).context("expected true, false, text, a number or a list of numbers")
}

/// One that is finite, whether it is written whole or not.
fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).filter(|it| it.is_finite())
}

/// On or off. Source's settings are typed as 0 and 1.
pub fn switch(value: &Value) -> Result<bool> {
    let digit = number(value).filter(|it| [0.0, 1.0].contains(it)).map(|it| it == 1.0);
    value.as_bool().or(digit).context("expected true or false")
}

fn set(key: &str, value: &Value, sky: &mut Sky, options: &mut Options) -> Result<()> {
    let number = number(value);
    let is_auto = value.as_str().is_some_and(|text| text.eq_ignore_ascii_case("auto"));
    let word = value.as_str().map(str::to_lowercase);
    let switch = || switch(value);
    match key {
        "sky.fog_top" if is_auto => sky.fog_top = None,
        "exposure" if is_auto => options.exposure = None,
        "sky.fog" | "fog" => bail!("there is no such setting; fog is `sky.visibility`, in metres"),
        _ if key.starts_with("sky.") && KEYS.contains(&key) => {
            sky.set(&key["sky.".len()..], &value.to_string()).map_err(|it| refusal(&it))?;
            sky.sun = sky.sun.filter(|_| key != "sky.time");
        }
        "exposure" => {
            let ev100 = number.filter(|ev100| (-10.0..=24.0).contains(ev100));
            options.exposure = Some(ev100.context("expected an EV100 from -10 to 24, or auto")? as f32);
        }
        "detail_by_parts" => options.detail_by_parts = switch()?,
        "shadows" => options.shadows = switch()?,
        "shadow_fade" => {
            let metres = number.filter(|metres| (0.0..=1e7).contains(metres));
            options.shadow_fade = metres.context("expected metres from 0 to 10000000; 0 never fades")? as f32;
        }
        "shaded_share" => {
            let share = number.map(|share| share as f32).filter(|it| (LEAST_SHADED_SHARE..=1.0).contains(it));
            options.shaded_share = Some(share.context("expected a share from 0.25 to 1")?);
        }
        "air" => {
            options.air = match word.as_deref() {
                Some("auto") => None,
                Some("tables") => Some(AirMethod::Tables),
                Some("marching") => Some(AirMethod::Marching),
                _ => bail!("expected auto, tables or marching"),
            }
        }
        "multiple_scattering" => options.multiple_scattering = switch()?,
        "water_planes" => {
            options.water_planes = match word.as_deref() {
                Some("all") => WaterPlanes::All,
                Some("game") => WaterPlanes::Game,
                _ => bail!("expected all or game"),
            }
        }
        "r_waterforceexpensive" => options.water_force_expensive = switch()?,
        "r_waterforcereflectentities" => options.water_force_entities = switch()?,
        "max_texture_units" => {
            let units = value.as_integer().and_then(|units| units.try_into().ok());
            options.max_texture_units = Some(units.context("expected a whole number from 0 up")?);
        }
        _ if OF_MAPS.contains(&key) => output::say(format_args!("note: `{key}` changes only a Source map")),
        _ => match nearest(key, KEYS.into_iter().chain(OF_MAPS)) {
            Some(meant) => bail!("there is no such setting; did you mean `{meant}`?"),
            None => bail!("there is no such setting; they are {}", KEYS.join(", ")),
        },
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use tidewater_layout::Moment;
    use tidewater_material::Quality;

    use super::*;

    fn applied(settings: &str) -> Result<(Sky, Options)> {
        let mut sky = Sky { sun: Some([90.0, 10.0]), ..Sky::default() };
        let mut options = Options::new([8, 8], Quality::Low);
        apply(&Vec::from_iter(settings.split(' ').map(str::to_owned)), &mut sky, &mut options)?;
        Ok((sky, options))
    }

    #[test]
    fn settings_reach_the_sky_and_the_renderer() {
        let (sky, options) = applied(
            "sky.time=Dusk sky.date=2025-06-21 sky.wind=[90,3] sky.fog_top=12 shadow_fade=0 air=Marching \
             multiple_scattering=False",
        )
        .unwrap();
        assert_eq!((sky.moment, sky.sun, sky.date.parts()), (Some(Moment::Dusk), None, (2025, 6, 21)));
        assert_eq!((sky.wind, sky.fog_top), ([90.0, 3.0], Some(12.0)));
        assert_eq!((options.shadow_fade, options.air), (0.0, Some(AirMethod::Marching)));
        assert!(!options.multiple_scattering);
        assert_eq!(applied("air=tables air=auto").unwrap().1.air, None);
    }

    #[test]
    fn water_settings_are_typed_as_in_source_too() {
        let of = |it: Options| (it.water_planes, it.water_force_expensive, it.water_force_entities);
        assert_eq!(of(applied("shadows=1").unwrap().1), (WaterPlanes::All, false, true));
        let changed = applied("water_planes=Game r_WaterForceExpensive=1 r_waterforcereflectentities=false");
        assert_eq!(of(changed.unwrap().1), (WaterPlanes::Game, true, false));
    }

    #[test]
    fn a_wrong_setting_says_what_would_do() {
        for (setting, advice) in [
            ("air=thin", "auto, tables or marching"),
            ("water_planes=2", "all or game"),
            ("r_waterforceexpensive=2", "true or false"),
            ("shadow_fade=-1", "0 never fades"),
            ("sky.date=01/02/2025", "as in 2025-06-21"),
            ("sky.fogtop=3", "`sky.fog_top`"),
        ] {
            let message = format!("{:#}", applied(setting).unwrap_err());
            assert!(message.contains(setting) && message.contains(advice), "{message}");
        }
    }
}
