//! Small copies of images for the inspector, and the images that lie near a material. Both come from other threads.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{
        Arc, OnceLock,
        mpsc::{Receiver, Sender, channel},
    },
    time::{Duration, Instant},
};

use eframe::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, pos2};
use tidewater_input::{files_under, has_extension};

use crate::window::look::theme;

/// The most texels along a small copy's side.
const SIDE: usize = 96;
/// The most images that are offered.
const MOST_NEARBY: usize = 24;
/// How long a listing serves, at the least.
const LISTED_FOR: Duration = Duration::from_secs(3);

pub fn is_picture(path: &Path) -> bool {
    tidewater_texture::EXTENSIONS.iter().any(|extension| has_extension(path, extension))
}

type Listing = Arc<OnceLock<(Vec<PathBuf>, Instant)>>;

pub struct Pictures {
    /// By a texture's path or name. Nothing while it is awaited, or if it cannot be read.
    small: HashMap<String, Option<TextureHandle>>,
    asking: Sender<String>,
    answers: Receiver<(String, ColorImage)>,
    nearby: Vec<PathBuf>,
    /// The folder that was last listed, with what is in it and when to look again.
    listing: Option<(PathBuf, Listing)>,
}

impl Pictures {
    pub fn new(context: &egui::Context) -> Self {
        let ((asking, names), (answering, answers), context) =
            (channel::<String>(), channel(), context.clone());
        std::thread::spawn(move || {
            for (image, name) in names.into_iter().filter_map(|name| Some((small_copy(&name)?, name))) {
                answering.send((name, image)).into_iter().for_each(|()| context.request_repaint());
            }
        });
        Self { small: HashMap::new(), asking, answers, nearby: Vec::new(), listing: None }
    }

    /// Drops the small copies, since a file may have changed.
    pub fn forget(&mut self) {
        self.small.clear();
    }

    pub fn paint(&mut self, ui: &egui::Ui, rect: Rect, name: &str) {
        for (name, image) in self.answers.try_iter() {
            self.small.insert(name, Some(ui.ctx().load_texture("picture", image, TextureOptions::LINEAR)));
        }
        let small = self
            .small
            .entry(name.to_owned())
            .or_insert_with(|| self.asking.send(name.to_owned()).ok().and(None));
        ui.painter().rect_filled(rect, 4, theme::DIAL);
        if let Some(small) = small {
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().add(
                egui::epaint::RectShape::filled(rect, 4, Color32::WHITE).with_texture(small.id(), whole),
            );
        }
    }

    /// The images in a folder and under it, the nearest first.
    pub fn nearby(&mut self, context: &egui::Context, folder: &Path) -> Vec<PathBuf> {
        let listed = self.listing.as_ref().filter(|(own, _)| own == folder).map(|(_, listing)| listing.get());
        if let Some(Some((files, _))) = listed {
            self.nearby.clone_from(files);
        }
        if listed.is_none_or(|listed| listed.is_some_and(|(_, due)| *due < Instant::now())) {
            let (listing, own, context, known) =
                (Listing::default(), folder.to_owned(), context.clone(), self.nearby.clone());
            self.listing = Some((own.clone(), listing.clone()));
            std::thread::spawn(move || {
                let started = Instant::now();
                let files = Vec::from_iter(
                    files_under(&own).into_iter().filter(|it| is_picture(it)).take(MOST_NEARBY),
                );
                // A large folder is listed seldom.
                let due = Instant::now() + LISTED_FOR.max(100 * started.elapsed());
                if listing.get_or_init(|| (files, due)).0 != known {
                    context.request_repaint();
                }
            });
        }
        self.nearby.clone()
    }
}

fn small_copy(name: &str) -> Option<ColorImage> {
    let texture =
        tidewater_cocos::named_texture(name).or_else(|| tidewater_texture::load(name.as_ref()).ok())?;
    let level = (0..).find(|level| texture.width.max(texture.height) >> level <= SIDE)?;
    let size = [texture.width, texture.height].map(|side| (side >> level).max(1));
    Some(ColorImage::from_rgba_unmultiplied(size, texture.levels[level][..size[0] * size[1]].as_flattened()))
}
