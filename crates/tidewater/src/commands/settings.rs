//! `--set KEY=VALUE`.

use anyhow::{Context, Result, anyhow, bail};
use tidewater_input::{excerpt, nearest};
use tidewater_layout::Sky;
use tidewater_render::Options;
use toml_edit::Value;

use super::output;

/// For `--help`.
pub const HELP: &str = "\
Settings:
  sky.time=17:30        local solar time
  sky.sun=[250,12]      azimuth and elevation in degrees; overrides the time
  sky.visibility=800    fog, as metres of visibility
  sky.clouds=0.5        cloud cover, from 0 to 1
  sky.latitude=50       degrees north
  sky.day=227           day of the year
  exposure=13           EV100; automatic when absent
  shadows=false         no sun shadows
  max_texture_units=1   pretend that the device has this few";

const KEYS: [&str; 9] = [
    "sky.time",
    "sky.sun",
    "sky.visibility",
    "sky.clouds",
    "sky.latitude",
    "sky.day",
    "exposure",
    "shadows",
    "max_texture_units",
];

/// Names that scripts may pass, for things that this renderer does in one way only.
const RESERVED: [&str; 5] = [
    "occlusion_culling",
    "shadow_fade",
    "water_planes",
    "r_waterforceexpensive",
    "r_waterforcereflectentities",
];

/// Applies each `KEY=VALUE` in turn.
pub fn apply(settings: &[String], sky: &mut Sky, options: &mut Options) -> Result<()> {
    // A sun in the file would override a time given here, but one given here still overrides it.
    let mut sun = None;
    for setting in settings {
        let context = || format!("--set {}", excerpt(setting));
        let (key, text) = setting.split_once('=').context("expected KEY=VALUE").with_context(context)?;
        let (key, text) = (key.trim().to_lowercase(), text.trim());
        let value =
            text.parse().or_else(|_| text.to_lowercase().parse()).unwrap_or_else(|_| Value::from(text));
        set(&key, &value, sky, options).with_context(context)?;
        sun = if key == "sky.sun" { sky.sun } else { sun };
    }
    sky.sun = sun.or(sky.sun);
    Ok(())
}

fn set(key: &str, value: &Value, sky: &mut Sky, options: &mut Options) -> Result<()> {
    let number = value.as_float().or(value.as_integer().map(|whole| whole as f64));
    match key {
        _ if key.starts_with("sky.") && KEYS.contains(&key) => {
            sky.set(&key["sky.".len()..], &value.to_string())
                .map_err(|finding| anyhow!("{}", finding.message))?;
            sky.sun = sky.sun.filter(|_| key != "sky.time");
        }
        "exposure" => {
            let ev100 = number.filter(|ev100| (-10.0..=24.0).contains(ev100));
            options.exposure = Some(ev100.context("expected an EV100 from -10 to 24")? as f32);
        }
        "shadows" => options.shadows = value.as_bool().context("expected true or false")?,
        "max_texture_units" => {
            let units = value.as_integer().and_then(|units| units.try_into().ok());
            options.max_texture_units = Some(units.context("expected a whole number from 0 up")?);
        }
        _ if RESERVED.contains(&key) => {
            output::say(format_args!("note: `{key}` has no effect in this version"))
        }
        _ => match nearest(key, KEYS.into_iter().chain(RESERVED)) {
            Some(meant) => bail!("there is no such setting; did you mean `{meant}`?"),
            None => bail!("there is no such setting; they are {}", KEYS.join(", ")),
        },
    }
    Ok(())
}
