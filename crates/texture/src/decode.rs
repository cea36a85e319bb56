//! From a file to a texture.

use std::{
    fs,
    io::Cursor,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use tidewater_game::Vtf;
use tidewater_input::{ReadError, has_extension, read_bytes};
use tidewater_material::{Encoding, Texture};

use crate::cache::Cache;

/// The usual extensions of the files that [`load`] reads.
pub const EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "tga", "dds", "vtf"];
/// The largest file that is read: 256 MiB.
pub const MOST_BYTES: u64 = 256 << 20;
/// The longest side that an image may have.
pub(crate) const MOST_SIDE: u32 = 16_384;
/// The most texels that an image may have, in all of its faces: those of a square of 8192.
pub const MOST_TEXELS: u64 = 1 << 26;
/// An image with a longer side is halved until it fits.
pub const LARGEST_SIDE: usize = 4096;

static FILES: Cache<(PathBuf, u64, Option<SystemTime>)> = Cache::new();

/// Reads a PNG, JPEG, TGA, DDS or VTF image, whatever its extension. An unchanged file gives the same texture again.
/// The error is a clause to follow the file's name, such as "there is no such file".
pub fn load(path: &Path) -> Result<Arc<Texture>, String> {
    let unreadable = |error| ReadError::from(error).to_string();
    let path = fs::canonicalize(path).map_err(unreadable)?;
    let metadata = fs::metadata(&path).map_err(unreadable)?;
    let key = (path, metadata.len(), metadata.modified().ok());
    if let Some(texture) = FILES.get(&key) {
        return Ok(texture);
    }
    crate::check_room()?;
    let bytes = read_bytes(&key.0, MOST_BYTES).map_err(|error| error.to_string())?;
    let is_named_tga = has_extension(&key.0, "tga");
    Ok(FILES.share(key, fitted(decode(bytes, is_named_tga)?)))
}

fn decode(bytes: Vec<u8>, is_named_tga: bool) -> Result<Texture, String> {
    if !bytes.starts_with(b"VTF") {
        return common(&bytes, is_named_tga);
    }
    let first =
        Vtf::read(bytes).map_err(|error| error.to_string())?.texture(0, LARGEST_SIDE, Encoding::Linear);
    Ok(Arc::into_inner(first).expect("it has just been made"))
}

fn common(bytes: &[u8], is_named_tga: bool) -> Result<Texture, String> {
    const FORMATS: &str = "PNG, JPEG, TGA, DDS or VTF";
    match image::guess_format(bytes) {
        _ if bytes.is_empty() => Err("it is empty".to_owned()),
        _ if bytes.starts_with(b"version https://git-lfs") => {
            Err("it is a Git LFS pointer, and `git lfs pull` will fetch the image".to_owned())
        }
        Ok(ImageFormat::Dds) => surfaces(bytes),
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => picture(bytes, format),
        // TGA has no signature, so it is what remains.
        _ if is_named_tga => picture(bytes, ImageFormat::Tga),
        Ok(other) => Err(format!("it is {}, and not {FORMATS}", format!("{other:?}").to_uppercase())),
        Err(_) => picture(bytes, ImageFormat::Tga).map_err(|_| format!("it is not a {FORMATS} image")),
    }
}

fn damaged(error: impl std::fmt::Display) -> String {
    let cause = error.to_string();
    let is_short = ["fill whole buffer", "end of file"].iter().any(|words| cause.contains(words));
    format!("it cannot be decoded: {}", if is_short { "the file is cut short" } else { &cause })
}

fn check_size(width: u32, height: u32, faces: u64) -> Result<(), String> {
    if width == 0 || height == 0 {
        Err("it has no texels".to_owned())
    } else if width.max(height) > MOST_SIDE || u64::from(width) * u64::from(height) * faces > MOST_TEXELS {
        Err(format!(
            "it is {width} x {height}, and the limits are {MOST_SIDE} a side and {MOST_TEXELS} texels"
        ))
    } else {
        Ok(())
    }
}

fn picture(bytes: &[u8], format: ImageFormat) -> Result<Texture, String> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height, 1)?;
    let image = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
    let texels = image.as_raw().as_chunks().0.to_vec();
    drop(image);
    Ok(Texture::from_bytes(width as usize, height as usize, texels))
}

/// The first image of a DDS file, or its first six faces. Its own mipmaps may stop short, so they are made again.
fn surfaces(bytes: &[u8]) -> Result<Texture, String> {
    let options = dds::header::ParseOptions::new_permissive(Some(bytes.len() as u64));
    let mut decoder = dds::Decoder::new_with_options(Cursor::new(bytes), &options).map_err(damaged)?;
    let size = decoder.main_size();
    let faces = if decoder.layout().is_cube_map() { 6 } else { 1 };
    check_size(size.width, size.height, faces)?;
    if faces == 6 && size.width != size.height {
        return Err("it is a cubemap whose faces are not square".to_owned());
    }
    let mut texels = vec![[0; 4]; (size.pixels() * faces) as usize];
    for (index, face) in texels.chunks_mut(size.pixels() as usize).enumerate() {
        if index > 0 {
            decoder.skip_mipmaps().map_err(damaged)?;
        }
        let view = dds::ImageViewMut::new(face.as_flattened_mut(), size, dds::ColorFormat::RGBA_U8);
        decoder.read_surface(view.expect("the face is of that size")).map_err(damaged)?;
    }
    Ok(Texture::from_bytes(size.width as usize, size.height as usize, texels))
}

fn fitted(Texture { mut width, mut height, encoding, faces, levels }: Texture) -> Texture {
    let mut levels = levels.into_vec();
    while width.max(height) > LARGEST_SIDE {
        levels.remove(0);
        (width, height) = ((width / 2).max(1), (height / 2).max(1));
    }
    Texture { width, height, encoding, faces, levels: levels.into() }
}
