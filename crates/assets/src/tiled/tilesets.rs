//! Finding the pixels of a tile, reading each picture once and only if it is used.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::file::{Tally, read};
use super::model::{Color, Tileset};
use crate::{Error, Picture, limits};

/// A rectangle of a picture.
#[derive(Clone)]
pub struct Region {
    pub picture: Rc<Picture>,
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

/// The pictures that a map has used so far.
#[derive(Default)]
pub struct Pictures {
    loaded: HashMap<(PathBuf, Option<[u8; 4]>), Rc<Picture>>,
    pixels: u64,
}

impl Pictures {
    /// The picture that the file `owner` calls `name`, with `transparent` made so.
    pub fn get(&mut self, owner: &Path, name: &str, transparent: Option<Color>) -> Result<Region, Error> {
        if name.is_empty() {
            return Err(Error::invalid(
                owner,
                "it has an embedded picture; save that as a PNG file and use it",
            ));
        }
        let key = (beside(owner, name), transparent.map(|color| color.0));
        if !self.loaded.contains_key(&key) {
            let admit = |pixels| {
                self.pixels += pixels;
                let limit = limits::PIXELS;
                let problem =
                    || format!("the map's pictures are past the limit of {limit} pixels; use fewer");
                (self.pixels <= limit).then_some(()).ok_or_else(problem)
            };
            let mut picture = Picture::load_if(&key.0, admit).map_err(|error| error.needed_by(owner))?;
            picture
                .pixels
                .iter_mut()
                .filter(|pixel| Some(**pixel) == key.1)
                .for_each(|pixel| *pixel = [0; 4]);
            self.loaded.insert(key.clone(), picture.into());
        }
        let picture = self.loaded[&key].clone();
        Ok(Region { left: 0, top: 0, width: picture.width, height: picture.height, picture })
    }

    pub fn paths(&self) -> BTreeSet<PathBuf> {
        self.loaded.keys().map(|(path, _)| path.clone()).collect()
    }
}

/// A tileset with the file that holds it.
pub struct Located {
    pub tileset: Tileset,
    pub file: PathBuf,
}

/// Reads those of a map's tilesets that are files of their own, and sorts all by their first tile.
pub fn locate(map: &Path, tilesets: Vec<Tileset>) -> Result<Vec<Located>, Error> {
    let mut tally = Tally::default();
    let mut located = Vec::new();
    for mut tileset in tilesets {
        let mut file = map.to_owned();
        // A leading colon names the marker tiles that are built into Tiled.
        if let Some(source) = tileset.source.take_if(|source| !source.starts_with(':')) {
            file = beside(map, &source);
            let external = read(&file, "tileset", &mut tally).map_err(|error| error.needed_by(map))?;
            tileset = Tileset { firstgid: tileset.firstgid, ..external };
        }
        tileset.tiles.sort_by_key(|tile| tile.id);
        located.push(Located { tileset, file });
    }
    located.sort_by_key(|located| located.tileset.firstgid);
    Ok(located)
}

impl Located {
    /// The first frame of tile `id`, if that is animated.
    pub fn first_frame(&self, id: u32) -> Option<u32> {
        Some(self.described(id)?.animation.first()?.tileid)
    }

    /// The pixels of tile `id`, if the tileset has it.
    pub fn tile(&self, id: u32, pictures: &mut Pictures) -> Result<Option<Region>, Error> {
        let set = &self.tileset;
        let own = self.described(id).and_then(|tile| Some((tile, tile.image.as_ref()?)));
        let region = if let Some(image) = &set.image {
            let sheet = pictures.get(&self.file, image, set.transparentcolor)?;
            let [width, height, margin, spacing] =
                [set.tilewidth, set.tileheight, set.margin, set.spacing].map(usize::from);
            let fitting = (sheet.width + spacing).saturating_sub(margin) / (width + spacing).max(1);
            let columns = if set.columns > 0 { set.columns as usize } else { fitting.max(1) };
            let (left, top) =
                (id as usize % columns * (width + spacing), id as usize / columns * (height + spacing));
            Region { left: margin + left, top: margin + top, width, height, ..sheet }
        } else if let Some((tile, image)) = own {
            let whole = pictures.get(&self.file, image, None)?;
            let (width, height) =
                (tile.width.map_or(whole.width, usize::from), tile.height.map_or(whole.height, usize::from));
            Region { left: tile.x.into(), top: tile.y.into(), width, height, ..whole }
        } else {
            return Ok(None);
        };
        let inside = region.left + region.width <= region.picture.width
            && region.top + region.height <= region.picture.height;
        Ok((inside && region.width * region.height > 0).then_some(region))
    }

    fn described(&self, id: u32) -> Option<&super::model::Tile> {
        let tiles = &self.tileset.tiles;
        tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|at| &tiles[at])
    }
}

/// The file that `owner` calls `name`. Hand-edited files from Windows have backslashes.
fn beside(owner: &Path, name: &str) -> PathBuf {
    owner.parent().unwrap_or(owner).join(name.replace('\\', "/"))
}
