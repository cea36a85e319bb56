//! The items of scenery that have been generated for a stage, and how a copy of one is stood on the ground.

use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use glam::{DVec2, Quat, Vec3};
use rayon::prelude::*;
use tidewater_kit::{
    lamps::Lamp,
    scenery::{self, Item},
};
use tidewater_land::{
    Ground,
    noise::{self, Random},
};
use tidewater_material::Material;
use tidewater_scene::{Instance, ModelId, Scene, Unwrap, Water};

use super::{Waters, country, floating::Floater, night::luck, wires};
use crate::{Layout, Object, OwnModels, Place};

/// The model of long grass, which is white so as to take the colour of the ground that it is sown on.
pub(super) const GRASS: &str = "grass";

/// Items by id. Ids that the catalogue lacks were reported when the file was read.
#[derive(Clone, Default)]
pub struct Catalogue(BTreeMap<String, Arc<Kind>>);

/// An item whose models have ids.
pub(super) struct Kind {
    pub item: Item,
    pub models: Vec<ModelId>,
    /// A map's, in its own frame.
    waters: Vec<Water>,
    is_white: bool,
    /// The box round each variant, found when it is first wanted.
    bounds: std::sync::OnceLock<Vec<(Vec3, Vec3)>>,
}

/// One copy of an item.
#[derive(Clone)]
pub(super) struct Copy {
    pub kind: Arc<Kind>,
    pub place: Place,
    pub height: Option<f64>,
    pub variant: Option<usize>,
}

impl Catalogue {
    /// The least and the greatest corner of a box round every variant of an item, in its own frame.
    pub fn bounds(&self, id: &str) -> Option<(Vec3, Vec3)> {
        self.0.get(id)?.bounds().iter().copied().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// How many looks an item has, once it has been generated.
    pub fn variants(&self, id: &str) -> Option<usize> {
        self.0.get(id).map(|kind| kind.models.len())
    }

    /// Generates what a layout needs and is not here yet. Says whether there was any.
    pub(super) fn stock_up(&mut self, layout: &Layout, scene: &mut Scene) -> bool {
        let objects = layout.objects.iter().map(|object| &*object.model);
        let groups = layout.groups.iter().filter(|group| !group.places.is_empty()).map(|group| &*group.model);
        let ids = objects.chain(groups).chain([GRASS, country::TREE]);
        let is_any = self.generate(ids, &layout.models, scene);
        let coated = layout.objects.iter().filter(|object| object.material.is_some());
        coated.fold(is_any, |is_any, object| self.coat(object, &layout.models, scene) || is_any)
    }

    /// Adds an object's item in its material, unless that is here.
    fn coat(&mut self, object: &Object, own: &OwnModels, scene: &mut Scene) -> bool {
        let key = key_of(object);
        let (Some(bare), Some(name), None) = (self.get(&object.model), &object.material, self.get(&key))
        else {
            return false;
        };
        let unwrap = if own.scenery.contains_key(&object.model) { Unwrap::Own } else { Unwrap::Box };
        let material = Arc::new(Material::named(name));
        let variants = bare.item.variants.iter().map(|model| Arc::new(model.coated(&material, unwrap)));
        let item = Item { variants: variants.collect(), lamps: bare.item.lamps.clone(), ..bare.item };
        self.add(&key, item, bare.waters.clone(), scene);
        true
    }

    fn add(&mut self, id: &str, item: Item, waters: Vec<Water>, scene: &mut Scene) {
        let models = item.variants.iter().map(|model| scene.add_model(model)).collect();
        let kind = Kind { item, models, waters, is_white: id == GRASS, bounds: Default::default() };
        self.0.insert(id.to_owned(), Arc::new(kind));
    }

    pub(super) fn generate<'a>(
        &mut self,
        ids: impl IntoIterator<Item = &'a str>,
        own: &OwnModels,
        scene: &mut Scene,
    ) -> bool {
        let (waters, own) = (&own.waters, |id: &str| {
            let variants = vec![own.scenery.get(id)?.clone()];
            Some(Item { variants, lamps: vec![Vec::new()], grows: false, follows_slope: false, shade: 0.0 })
        });
        let wanted: BTreeSet<&str> = ids.into_iter().filter(|id| !self.0.contains_key(*id)).collect();
        let made: Vec<_> = wanted
            .into_par_iter()
            .filter_map(|id| Some((id, scenery::item(id).or_else(|| own(id))?)))
            .collect();
        let is_any = !made.is_empty();
        made.into_iter()
            .for_each(|(id, item)| self.add(id, item, waters.get(id).cloned().unwrap_or_default(), scene));
        is_any
    }

    pub(super) fn get(&self, id: &str) -> Option<&Arc<Kind>> {
        self.0.get(id)
    }

    pub(super) fn copy_of(&self, object: &Object) -> Option<Copy> {
        let kind = self.get(&key_of(object)).or_else(|| self.get(&object.model))?.clone();
        Some(Copy { kind, place: object.place(), height: object.at.height, variant: object.variant })
    }

    pub(super) fn floater(&self, object: &Object, ground: &Ground, waters: &Waters) -> Option<Floater> {
        let copy = self.copy_of(object)?;
        let on_bed = copy.instance(ground);
        let variant = copy.kind.variant_of(&on_bed);
        Some(Floater::new(on_bed, copy.kind.bounds()[variant].0.z, &copy.kind.item.lamps[variant], waters))
    }

    pub(super) fn floaters(&self, layout: &Layout, ground: &Ground, waters: &Waters) -> Vec<Floater> {
        let floating = layout.objects.iter().filter(|object| object.floats);
        floating.filter_map(|object| self.floater(object, ground, waters)).collect()
    }

    /// The telegraph poles, in the order of the file.
    pub(super) fn poles(&self, layout: &Layout, ground: &Ground) -> Vec<Instance> {
        let Some(kind) = self.get(wires::POLE) else { return Vec::new() };
        let single = layout.objects.iter().filter(|object| !object.floats && object.model == wires::POLE);
        let places =
            layout.groups.iter().filter(|group| group.model == wires::POLE).flat_map(|group| &group.places);
        let copies =
            single.filter_map(|object| self.copy_of(object)).chain(places.map(|place| kind.at(*place)));
        copies.map(|copy| copy.instance(ground)).collect()
    }
}

impl Kind {
    pub(super) fn at(self: &Arc<Self>, place: Place) -> Copy {
        Copy { kind: self.clone(), place, height: None, variant: None }
    }

    fn bounds(&self) -> &[(Vec3, Vec3)] {
        self.bounds.get_or_init(|| self.item.variants.iter().map(|model| model.bounds()).collect())
    }

    fn variant_of(&self, instance: &Instance) -> usize {
        self.models.iter().position(|model| *model == instance.model).unwrap_or(0)
    }
}

impl Copy {
    pub(super) fn instance(&self, ground: &Ground) -> Instance {
        let (Self { place, height, variant, .. }, Kind { item, models, is_white, .. }) = (self, &*self.kind);
        // A copy's looks follow from where it stands, so they outlast a save and the edits round it.
        let mut random = Random::new(noise::hash((place.at.x * 10.0) as i32, (place.at.y * 10.0) as i32, 1));
        let by_chance = (random.unit() * models.len() as f32) as usize;
        let model = models[variant.map_or(by_chance, |number| (number + models.len() - 1) % models.len())];
        let mut rotation = Quat::from_rotation_z((90.0 - place.heading).to_radians() as f32);
        if item.follows_slope && height.is_none() {
            let rise = -ground.near(place.at, 1.0).normal(place.at).dot(rotation * Vec3::X);
            rotation *= Quat::from_rotation_y(-rise.asin());
        } else if item.grows {
            rotation *= Quat::from_rotation_x(random.between(-0.05, 0.05));
        }
        let position = place.at.extend(height.unwrap_or_else(|| ground.height(place.at)));
        let tint = if *is_white {
            Vec3::new(0.16, 0.2, 0.07) * foliage(place.at, &mut random)
        } else if item.grows {
            foliage(place.at, &mut random)
        } else if item.shade > 0.0 {
            // No two buildings have weathered alike.
            (Vec3::ONE + Vec3::new(0.05, 0.0, -0.06) * random.between(-1.0, 1.0)) * random.between(0.78, 1.1)
        } else {
            Vec3::ONE
        };
        Instance {
            scale: place.scale as f32,
            tint,
            is_prop: true,
            ..Instance::new(model, position, rotation)
        }
    }

    /// The water that it holds, as it stands.
    pub(super) fn waters(&self, stood: &Instance) -> impl Iterator<Item = Water> {
        let (turn, shift) = ((stood.rotation * Vec3::X * stood.scale).truncate().as_dvec2(), stood.position);
        self.kind.waters.iter().map(move |water| water.placed(turn, shift))
    }

    /// The lamps that it carries, as it stands.
    pub(super) fn lamps<'a>(&'a self, stood: &'a Instance) -> impl Iterator<Item = Lamp> + 'a {
        let own = self.kind.item.lamps[self.kind.variant_of(stood)].iter();
        own.map(|lamp| lamp.placed(stood.position, stood.rotation, stood.scale))
            .map(|lamp| lamp.furnished(stood.model, &mut luck(lamp.switched_at(), 1)))
    }
}

/// No id has a line break in it.
fn key_of(object: &Object) -> Cow<'_, str> {
    let coated = |material| format!("{}\n{material}", object.model).into();
    object.material.as_ref().map_or((&object.model).into(), coated)
}

/// From blue-green to yellow-green, partly by neighbourhood and partly by chance.
fn foliage(at: DVec2, random: &mut Random) -> Vec3 {
    let yellow = 0.7 * noise::gradient(at / 60.0, 3) + random.between(-0.6, 0.8);
    (Vec3::ONE + Vec3::new(0.24, 0.06, -0.1) * yellow) * random.between(0.72, 1.15)
}
