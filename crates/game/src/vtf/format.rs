//! How texels are stored. What DDS files also have is left to the `dds` crate.

use dds::{ColorFormat, DecodeOptions, Format as Dds, ImageViewMut, Size};
use tidewater_material::srgb_from_linear;

/// A way to store texels.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    /// As the header has it.
    pub number: u32,
    /// As Valve's tools call it, such as `DXT5`.
    pub name: &'static str,
    storage: Storage,
}

#[derive(Clone, Copy, Debug)]
enum Storage {
    /// The bytes of a texel, and what makes a colour of them.
    Texels(usize, fn(&[u8]) -> [u8; 4]),
    /// The bytes of a block of 4 x 4.
    Blocks(usize, Dds),
    /// The bytes of a texel of linear light.
    Light(usize, Dds),
}

impl Format {
    /// The format of a number, if it is one that is read.
    pub fn numbered(number: u32) -> Option<Self> {
        use Storage::{Blocks, Light, Texels};
        let (name, storage) = match number {
            0 => ("RGBA8888", Texels(4, |t| [t[0], t[1], t[2], t[3]])),
            1 => ("ABGR8888", Texels(4, |t| [t[3], t[2], t[1], t[0]])),
            2 => ("RGB888", Texels(3, |t| [t[0], t[1], t[2], 255])),
            3 => ("BGR888", Texels(3, |t| [t[2], t[1], t[0], 255])),
            4 => ("RGB565", Texels(2, |t| [bits(t, 0, 5), bits(t, 5, 6), bits(t, 11, 5), 255])),
            5 => ("I8", Texels(1, |t| [t[0], t[0], t[0], 255])),
            6 => ("IA88", Texels(2, |t| [t[0], t[0], t[0], t[1]])),
            8 => ("A8", Texels(1, |t| [0, 0, 0, t[0]])),
            9 => ("RGB888_BLUESCREEN", Texels(3, |t| clear_if_blue([t[0], t[1], t[2], 255]))),
            10 => ("BGR888_BLUESCREEN", Texels(3, |t| clear_if_blue([t[2], t[1], t[0], 255]))),
            11 => ("ARGB8888", Texels(4, |t| [t[1], t[2], t[3], t[0]])),
            12 => ("BGRA8888", Texels(4, |t| [t[2], t[1], t[0], t[3]])),
            13 => ("DXT1", Blocks(8, Dds::BC1_UNORM)),
            14 => ("DXT3", Blocks(16, Dds::BC2_UNORM)),
            15 => ("DXT5", Blocks(16, Dds::BC3_UNORM)),
            16 => ("BGRX8888", Texels(4, |t| [t[2], t[1], t[0], 255])),
            17 => ("BGR565", Texels(2, |t| [bits(t, 11, 5), bits(t, 5, 6), bits(t, 0, 5), 255])),
            18 => ("BGRX5551", Texels(2, |t| [bits(t, 10, 5), bits(t, 5, 5), bits(t, 0, 5), 255])),
            19 => ("BGRA4444", Texels(2, |t| [8, 4, 0, 12].map(|first| bits(t, first, 4)))),
            20 => ("DXT1_ONEBITALPHA", Blocks(8, Dds::BC1_UNORM)),
            21 => ("BGRA5551", Texels(2, |t| [bits(t, 10, 5), bits(t, 5, 5), bits(t, 0, 5), bits(t, 15, 1)])),
            22 => ("UV88", Texels(2, |t| [t[0], t[1], 0, 255])),
            23 => ("UVWQ8888", Texels(4, |t| [t[0], t[1], t[2], t[3]])),
            24 => ("RGBA16161616F", Light(8, Dds::R16G16B16A16_FLOAT)),
            25 => ("RGBA16161616", Texels(8, |t| [t[1], t[3], t[5], t[7]])),
            26 => ("UVLX8888", Texels(4, |t| [t[0], t[1], t[2], 255])),
            27 => ("R32F", Light(4, Dds::R32_FLOAT)),
            28 => ("RGB323232F", Light(12, Dds::R32G32B32_FLOAT)),
            29 => ("RGBA32323232F", Light(16, Dds::R32G32B32A32_FLOAT)),
            // The engine's branches number these two differently.
            34 | 37 => ("ATI2N", Blocks(16, Dds::BC5_UNORM)),
            35 | 38 => ("ATI1N", Blocks(8, Dds::BC4_UNORM)),
            _ => return None,
        };
        Some(Self { number, name, storage })
    }

    /// The bytes of an image.
    pub(super) fn bytes(self, [width, height]: [usize; 2]) -> u64 {
        match self.storage {
            Storage::Texels(bytes, _) | Storage::Light(bytes, _) => (width * height) as u64 * bytes as u64,
            Storage::Blocks(bytes, _) => (width.div_ceil(4) * height.div_ceil(4) * bytes) as u64,
        }
    }

    /// The image that `data` starts with.
    pub(super) fn decode(self, mut data: &[u8], [width, height]: [usize; 2]) -> Vec<[u8; 4]> {
        let mut texels = vec![[0; 4]; width * height];
        match self.storage {
            Storage::Texels(bytes, colour) => {
                texels.iter_mut().zip(data.chunks_exact(bytes)).for_each(|(own, it)| *own = colour(it));
            }
            Storage::Blocks(_, format) => {
                through_dds(
                    &mut data,
                    format,
                    texels.as_flattened_mut(),
                    [width, height],
                    ColorFormat::RGBA_U8,
                );
            }
            Storage::Light(_, format) => {
                let mut light = vec![0; width * 16];
                for row in texels.chunks_mut(width) {
                    through_dds(&mut data, format, &mut light, [width, 1], ColorFormat::RGBA_F32);
                    row.iter_mut()
                        .zip(light.as_chunks().0.as_chunks().0)
                        .for_each(|(own, it)| *own = encode(*it));
                }
            }
        }
        texels
    }
}

fn through_dds(
    data: &mut &[u8],
    format: Dds,
    out: &mut [u8],
    [width, height]: [usize; 2],
    kind: ColorFormat,
) {
    let view = ImageViewMut::new(out, Size::new(width as u32, height as u32), kind);
    dds::decode(data, view.expect("the buffer is of that size"), format, &DecodeOptions::default())
        .expect("the header was checked against the file's length");
}

fn encode(light: [[u8; 4]; 4]) -> [u8; 4] {
    let [red, green, blue, alpha] = light.map(f32::from_ne_bytes);
    [srgb_from_linear(red), srgb_from_linear(green), srgb_from_linear(blue), (alpha * 255.0).round() as u8]
}

/// Some bits of a texel of two bytes, stretched to a byte.
fn bits(texel: &[u8], first: u32, count: u32) -> u8 {
    let most = (1 << count) - 1;
    let value = u32::from(u16::from_le_bytes([texel[0], texel[1]])) >> first & most;
    ((value * 255 + most / 2) / most) as u8
}

fn clear_if_blue(texel: [u8; 4]) -> [u8; 4] {
    if texel == [0, 0, 255, 255] { [0; 4] } else { texel }
}
