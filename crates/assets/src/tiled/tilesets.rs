//! A map's tilesets, and the pixels of their tiles. Each picture is read once, and only if it is drawn.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::file::{self, Budget};
use super::model::{Color, Tile, Tileset, gid};
use crate::color::Rgba;
use crate::files::normalized;
use crate::formats::{self, Request};
use crate::{Error, Files, Picture, Transparent, limits, transparency};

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
pub struct Pictures<'a> {
    files: &'a dyn Files,
    /// The user's colour key, and whether a pixel had it.
    key: Option<Transparent>,
    key_is_used: bool,
    /// In the order of their first use.
    loaded: Vec<(PathBuf, Rc<Picture>)>,
    places: BTreeMap<(PathBuf, Option<Rgba>), usize>,
    pixels: u64,
    notes: Vec<String>,
}

impl<'a> Pictures<'a> {
    pub fn new(files: &'a dyn Files, key: Option<Transparent>) -> Self {
        let (loaded, places, notes) = Default::default();
        Self { files, key, key_is_used: false, loaded, places, pixels: 0, notes }
    }

    /// The picture that the file `owner` calls `name`, with `transparent` made so.
    pub fn get(&mut self, owner: &Path, name: &str, transparent: Option<Color>) -> Result<Region, Error> {
        if name.is_empty() {
            return Err(Error::invalid(
                owner,
                "it has an embedded picture; save that as a PNG file and use it",
            ));
        }
        let (path, transparent) = (beside(owner, name), transparent.map(|color| color.0));
        let place = *self.places.entry((path.clone(), transparent)).or_insert(self.loaded.len());
        if place == self.loaded.len() {
            let request = Request { max_pixels: limits::PIXELS - self.pixels, ..Request::STILL };
            let mut image =
                formats::read(self.files, &path, &request).map_err(|error| error.needed_by(owner))?;
            self.pixels += image.picture.pixels.len() as u64;
            let own_key = transparent.map(|[red, green, blue, _]| Transparent::Color([red, green, blue]));
            transparency::apply_key(&mut image, own_key);
            self.key_is_used |= transparency::apply_key(&mut image, self.key);
            self.notes.extend(image.notes.iter().map(|note| format!("{name}: {note}")));
            self.loaded.push((path, image.picture.into()));
        }
        let picture = self.loaded[place].1.clone();
        Ok(Region { left: 0, top: 0, width: picture.width, height: picture.height, picture })
    }

    /// The palette of the first indexed picture, with the entries that later ones use and it does not.
    pub fn palette(&mut self) -> Vec<Rgba> {
        let (mut palette, mut used) = (Vec::new(), [false; 256]);
        for (path, picture) in self.loaded.iter().filter(|(_, picture)| !picture.palette.is_empty()) {
            palette.extend(picture.palette.get(palette.len()..).unwrap_or_default());
            let mut own = [false; 256];
            picture.indices.iter().for_each(|&index| own[usize::from(index)] = true);
            let mut clashes = 0;
            for (entry, &color) in
                picture.palette.iter().enumerate().filter(|&(entry, color)| own[entry] && color[3] > 0)
            {
                if !std::mem::replace(&mut used[entry], true) {
                    palette[entry] = color;
                }
                clashes += usize::from(palette[entry] != color);
            }
            if clashes > 0 {
                let name = path.file_name().unwrap_or_default().display();
                self.notes.push(format!(
                    "{name}: {clashes} of its entries are renumbered, because an earlier picture has other colours there"
                ));
            }
        }
        palette
    }

    /// The files that were read, and the notes on them.
    pub fn finish(mut self) -> (Vec<PathBuf>, Vec<String>) {
        self.notes.extend(transparency::unused_key_note(self.key).filter(|_| !self.key_is_used));
        (self.loaded.into_iter().map(|(path, _)| path).collect(), self.notes)
    }
}

/// A tileset with the file that holds it.
pub struct LoadedTileset {
    pub tileset: Tileset,
    pub file: PathBuf,
}

/// A map's tilesets, sorted by their first tile.
pub struct Tilesets(pub Vec<LoadedTileset>);

impl Tilesets {
    /// Reads those of a map's tilesets that are files of their own.
    pub fn load(
        files: &dyn Files,
        map: &Path,
        tilesets: Vec<Tileset>,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let load = |tileset| LoadedTileset::load(files, map, tileset, budget);
        let mut loaded = tilesets.into_iter().map(load).collect::<Result<Vec<_>, _>>()?;
        loaded.sort_by_key(|loaded| loaded.tileset.firstgid);
        Ok(Self(loaded))
    }

    /// The first tile of the tileset that the file `owner` refers to, which is added if the map lacks it.
    pub fn first_gid_of(
        &mut self,
        files: &dyn Files,
        owner: &Path,
        source: &str,
        budget: &mut Budget,
    ) -> Result<u32, Error> {
        /// More than any tileset has.
        const GAP: u32 = 1 << 20;
        let path = normalized(&beside(owner, source));
        if let Some(known) = self.0.iter().find(|known| normalized(&known.file) == path) {
            return Ok(known.tileset.firstgid);
        }
        let firstgid = self.0.last().map_or(1, |last| last.tileset.firstgid.saturating_add(GAP));
        if firstgid > gid::NUMBER - GAP {
            return Err(Error::invalid(
                owner,
                "its tileset is not in the map; open the map in Tiled and save it",
            ));
        }
        let reference = Tileset { firstgid, source: Some(source.into()), ..Tileset::default() };
        self.0.push(LoadedTileset::load(files, owner, reference, budget)?);
        Ok(firstgid)
    }

    /// The tileset that `gid` belongs to, and the tile's number there.
    pub fn find(&self, gid: u32) -> Option<(&LoadedTileset, u32)> {
        let number = gid & gid::NUMBER;
        let earlier = self.0.partition_point(|loaded| loaded.tileset.firstgid <= number);
        self.0[..earlier].last().map(|loaded| (loaded, number - loaded.tileset.firstgid))
    }
}

impl LoadedTileset {
    fn load(
        files: &dyn Files,
        owner: &Path,
        mut tileset: Tileset,
        budget: &mut Budget,
    ) -> Result<Self, Error> {
        let mut file = owner.to_owned();
        // A leading colon names the marker tiles that are built into Tiled.
        if let Some(source) = tileset.source.take_if(|source| !source.starts_with(':')) {
            file = beside(owner, &source);
            let external =
                file::read(files, &file, "tileset", budget).map_err(|error| error.needed_by(owner))?;
            tileset = Tileset { firstgid: tileset.firstgid, ..external };
        }
        tileset.tiles.sort_by_key(|tile| tile.id);
        Ok(Self { tileset, file })
    }

    /// The pixels of tile `id`, if the tileset has it.
    pub fn region(&self, id: u32, pictures: &mut Pictures) -> Result<Option<Region>, Error> {
        let set = &self.tileset;
        let own = self.tile(id).and_then(|tile| Some((tile, tile.image.as_ref()?)));
        let region = if let Some(image) = &set.image {
            let sheet = pictures.get(&self.file, image, set.transparentcolor)?;
            let [width, height, margin, spacing] =
                [set.tilewidth, set.tileheight, set.margin, set.spacing].map(usize::from);
            // As in Tiled, the picture decides, since it may have been resized after the tileset was saved.
            let columns = ((sheet.width + spacing).saturating_sub(margin) / (width + spacing).max(1)).max(1);
            let (column, row) = (id as usize % columns, (id as usize / columns).min(sheet.height));
            let top = row.saturating_mul(height + spacing).min(sheet.height);
            Region { left: margin + column * (width + spacing), top: margin + top, width, height, ..sheet }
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

    /// What the tileset says about tile `id`, if anything.
    pub fn tile(&self, id: u32) -> Option<&Tile> {
        let tiles = &self.tileset.tiles;
        tiles.binary_search_by_key(&id, |tile| tile.id).ok().map(|at| &tiles[at])
    }
}

/// The file that `owner` calls `name`. Hand-edited files from Windows have backslashes.
pub fn beside(owner: &Path, name: &str) -> PathBuf {
    owner.parent().unwrap_or(owner).join(name.replace('\\', "/"))
}
