//! Giving objects what their templates hold.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::file::{self, Budget};
use super::model::{Layer, Object, Template, gid};
use super::tilesets::{Tilesets, beside};
use crate::{Error, Files, limits};

pub struct Templates<'a> {
    files: &'a dyn Files,
    map: &'a Path,
    /// Each template's object, with the map's tile numbers, and about how much memory a copy takes.
    loaded: BTreeMap<PathBuf, (Object, usize)>,
    copied_bytes: usize,
}

impl<'a> Templates<'a> {
    pub fn new(files: &'a dyn Files, map: &'a Path) -> Self {
        Self { files, map, loaded: BTreeMap::new(), copied_bytes: 0 }
    }

    pub fn paths(self) -> impl Iterator<Item = PathBuf> {
        self.loaded.into_keys()
    }

    pub fn apply(
        &mut self,
        layers: &mut [Layer],
        tilesets: &mut Tilesets,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        for layer in layers {
            self.apply(&mut layer.layers, tilesets, budget)?;
            for object in &mut layer.objects {
                let Some(name) = object.template.take().filter(|name| !name.is_empty()) else { continue };
                let path = beside(self.map, &name);
                if !self.loaded.contains_key(&path) {
                    let template = self.load(&path, tilesets, budget)?;
                    self.loaded.insert(path.clone(), template);
                }
                let (template, bytes) = &self.loaded[&path];
                self.copied_bytes += bytes;
                if self.copied_bytes > limits::DATA_BYTES {
                    return Err(Error::invalid(self.map, super::data::too_much_data()));
                }
                inherit(object, template.clone());
            }
        }
        Ok(())
    }

    fn load(
        &self,
        path: &Path,
        tilesets: &mut Tilesets,
        budget: &mut Budget,
    ) -> Result<(Object, usize), Error> {
        let Template { tileset, mut object } =
            file::read(self.files, path, "template", budget).map_err(|error| error.needed_by(self.map))?;
        if let Some(tile) = object.gid.filter(|tile| tile & gid::NUMBER != 0) {
            let own =
                tileset.and_then(|own| Some((own.source?, (tile & gid::NUMBER).checked_sub(own.firstgid)?)));
            let (source, id) =
                own.ok_or_else(|| Error::invalid(path, "its tile has no tileset; save it again from Tiled"))?;
            let first = tilesets.first_gid_of(self.files, path, &source, budget)?;
            object.gid = Some(tile & !gid::NUMBER | first.wrapping_add(id) & gid::NUMBER);
        }
        let texts = [&object.name, &object.class]
            .into_iter()
            .flatten()
            .chain(object.text.as_ref().map(|text| &text.text));
        let points = [&object.polygon, &object.polyline].into_iter().flatten().map(|points| 8 * points.len());
        let bytes = object.properties.to_string().len() + texts.map(String::len).chain(points).sum::<usize>();
        Ok((object, bytes))
    }
}

fn inherit(object: &mut Object, template: Object) {
    let own = std::mem::take(object);
    let has_shape =
        own.ellipse || own.capsule || own.point || own.polygon.is_some() || own.polyline.is_some();
    let shape = if has_shape { &own } else { &template };
    *object = Object {
        ellipse: shape.ellipse,
        capsule: shape.capsule,
        point: shape.point,
        polygon: shape.polygon.clone(),
        polyline: shape.polyline.clone(),
        name: own.name.or(template.name),
        class: own.class.filter(|class| !class.is_empty()).or(template.class),
        gid: own.gid.or(template.gid),
        width: own.width.or(template.width),
        height: own.height.or(template.height),
        rotation: own.rotation.or(template.rotation),
        opacity: own.opacity.or(template.opacity),
        visible: own.visible.or(template.visible),
        text: own.text.or(template.text),
        inherited: template.properties,
        ..own
    };
}
