//! What the user has chosen for the program as a whole, and where that is kept.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

const FILE: &str = "settings.json";
const SPOILT: &str = "settings.spoilt.json";
const MOST_RECENT: usize = 10;

/// Moves or seconds, by puzzle.
pub type Scores = BTreeMap<String, f64>;

/// The folders that the program writes to unasked.
#[derive(Clone)]
pub struct Home {
    settings: PathBuf,
    pub recovery: PathBuf,
    pub pictures: PathBuf,
    cache: PathBuf,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Unit {
    #[default]
    #[serde(rename = "km/h")]
    Kilometres,
    #[serde(rename = "mph")]
    Miles,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// The name of a quality, unless it is automatic.
    pub quality: Option<String>,
    /// Whether the picture may be drawn coarsely while it moves.
    pub coarsens: bool,
    /// Whether the ground has contour lines while it is built on.
    pub contours: bool,
    /// The most frames in a second, besides vsync.
    pub frame_cap: Option<u32>,
    /// The frames a second that the quality and the coarseness are to hold, unless that is left to the adapter.
    pub frame_rate: Option<u32>,
    /// Whether the frames' times and counts are shown over the picture.
    pub shows_figures: bool,
    /// Multiplies the system's scaling.
    pub scale: f32,
    pub speed: Unit,
    /// From 0 to 1.
    pub volume: f64,
    #[serde(rename = "muted")]
    pub is_muted: bool,
    /// The latest first.
    pub recent: Vec<PathBuf>,
    /// How many new layouts have been started, so that each has other hills.
    pub layouts_started: u32,
    /// The Source game that was chosen in the map viewer.
    pub game: Option<PathBuf>,
    /// The best score at each puzzle.
    pub best: Scores,
}

/// The folders to search for a Source file's content: those that were named, or else the remembered one.
pub fn with_remembered_game(file: &Path, games: &[PathBuf]) -> Vec<PathBuf> {
    Home::find().games_for(file, games)
}

impl Home {
    /// The platform's own, unless `TIDEWATER_HOME` names one folder for them all.
    pub fn find() -> Self {
        let named = std::env::var_os("TIDEWATER_HOME").filter(|name| !name.is_empty());
        match (named, directories::ProjectDirs::from("", "", "Tidewater").zip(directories::UserDirs::new())) {
            (Some(folder), _) => Self::within(folder.as_ref()),
            (None, Some((own, user))) => Self {
                settings: own.config_dir().to_owned(),
                recovery: own.data_local_dir().join("recovery"),
                pictures: user.picture_dir().unwrap_or(user.home_dir()).join("Tidewater"),
                cache: own.cache_dir().to_owned(),
            },
            (None, None) => Self::within(".tidewater".as_ref()),
        }
    }

    pub fn within(folder: &Path) -> Self {
        Self {
            settings: folder.to_owned(),
            recovery: folder.join("recovery"),
            pictures: folder.join("pictures"),
            cache: folder.join("cache"),
        }
    }

    /// Gives the process its cache. `TIDEWATER_CACHE` names another folder for it, or is `off`.
    pub fn open_cache(self) {
        match std::env::var_os("TIDEWATER_CACHE").filter(|name| !name.is_empty()) {
            Some(name) if name.eq_ignore_ascii_case("off") => {}
            named => tidewater_cache::open(named.map_or(self.cache, PathBuf::from)),
        }
    }

    /// A file that lies in a game is for that game, whichever was last chosen.
    pub fn games_for(&self, file: &Path, games: &[PathBuf]) -> Vec<PathBuf> {
        if !games.is_empty() || tidewater_game::game_around(file).is_some() {
            return games.to_vec();
        }
        Vec::from_iter(Preferences::load(self).ok().and_then(|own| own.game).filter(|game| game.is_dir()))
    }
}

impl Unit {
    pub fn name(self) -> &'static str {
        ["km/h", "mph"][self as usize]
    }

    /// A speed in either direction, from m/s.
    pub fn of(self, speed: f64) -> f64 {
        speed.abs() * 3600.0 / [1000.0, 1609.344][self as usize]
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            quality: None,
            coarsens: true,
            contours: true,
            frame_cap: None,
            frame_rate: None,
            shows_figures: false,
            scale: 1.0,
            speed: Unit::default(),
            volume: 0.8,
            is_muted: false,
            recent: Vec::new(),
            layouts_started: 0,
            game: None,
            best: Default::default(),
        }
    }
}

impl Preferences {
    /// Those that were stored, if any were; or what is wrong with their file.
    pub fn load(home: &Home) -> Result<Self, String> {
        let path = home.settings.join(FILE);
        let Ok(bytes) = tidewater_input::read_bytes(&path, 1 << 20) else { return Ok(Self::default()) };
        let source = tidewater_input::Source::decode(FILE, &bytes).map_err(|error| error.to_string());
        let read = source.and_then(|source| {
            serde_json::from_str::<Self>(source.text()).map_err(|error| error.to_string())
        });
        let own = read.map_err(|why| format!("The settings in {} are not used: {why}", path.display()))?;
        let (scale, volume) = (own.scale.clamp(0.5, 3.0), own.volume.clamp(0.0, 1.0));
        let [frame_cap, frame_rate] = [own.frame_cap, own.frame_rate].map(|rate| Some(rate?.clamp(5, 1_000)));
        Ok(Self { scale, volume, frame_cap, frame_rate, ..own })
    }

    /// A spoilt file is set aside, since it may hold the best scores.
    pub fn store(&self, home: &Home) -> std::io::Result<()> {
        fs::create_dir_all(&home.settings)?;
        if Self::load(home).is_err() {
            fs::rename(home.settings.join(FILE), home.settings.join(SPOILT))?;
        }
        tidewater_layout::tide::save_text(&serde_json::to_string_pretty(self)?, &home.settings.join(FILE))
    }

    /// Puts a file first among the recent ones.
    pub fn remember(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        // JSON holds only Unicode.
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(MOST_RECENT);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_come_back_also_after_notepad_and_a_spoilt_file_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let (home, path) = (Home::within(folder.path()), folder.path().join(FILE));
        let mut own =
            Preferences { speed: Unit::Miles, frame_cap: Some(30), ..Preferences::load(&home).unwrap() };
        ["a", "b", "a"].into_iter().for_each(|name| own.remember(name.as_ref()));
        assert_eq!(own.recent, ["a", "b"].map(PathBuf::from));
        own.store(&home).unwrap();
        fs::write(&path, format!("\u{feff}{}", fs::read_to_string(&path).unwrap().replace('\n', "\r\n")))
            .unwrap();
        assert_eq!(Preferences::load(&home), Ok(own));
        fs::write(&path, "{\n\"scale\": }").unwrap();
        let why = Preferences::load(&home).unwrap_err();
        assert!(why.contains(FILE) && why.contains("line 2"), "{why}");
        Preferences::default().store(&home).unwrap();
        assert_eq!(fs::read_to_string(folder.path().join(SPOILT)).unwrap(), "{\n\"scale\": }");
    }

    #[test]
    fn a_mile_a_minute_is_sixty_miles_an_hour() {
        assert!(
            (Unit::Miles.of(-1609.344 / 60.0) - 60.0).abs() < 1e-9
                && (Unit::Kilometres.of(10.0) - 36.0).abs() < 1e-9
        );
    }
}
