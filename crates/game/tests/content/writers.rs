//! Writes archives, textures and `gameinfo.txt`. The fuzzer's samples are made with it too.

use std::collections::BTreeMap;

/// A VPK's index and its part. The first `preload` bytes of each file are in the tree. With no `part`, the rest follows
/// the tree.
pub fn vpk(version: u32, preload: usize, part: Option<u16>, files: &[(&str, &str)]) -> (Vec<u8>, Vec<u8>) {
    let mut sorted = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for (path, text) in files {
        let (folder, file) = path.rsplit_once('/').unwrap_or((" ", path));
        let (name, extension) = file.rsplit_once('.').unwrap_or((file, " "));
        sorted.entry(extension).or_default().entry(folder).or_default().push((name, text.as_bytes()));
    }
    let (mut tree, mut data) = (Vec::new(), Vec::new());
    for (extension, folders) in sorted {
        tree.extend(extension.bytes().chain([0]));
        for (folder, names) in folders {
            tree.extend(folder.bytes().chain([0]));
            for (name, bytes) in names {
                let (early, late) = bytes.split_at(preload.min(bytes.len()));
                tree.extend(name.bytes().chain([0; 5]));
                tree.extend([early.len() as u16, part.unwrap_or(0x7FFF)].map(u16::to_le_bytes).concat());
                tree.extend([data.len() as u32, late.len() as u32].map(u32::to_le_bytes).concat());
                tree.extend([&[0xFF; 2], early].concat());
                data.extend(late);
            }
            tree.push(0);
        }
        tree.push(0);
    }
    tree.push(0);
    let header = [0x55AA_1234, version, tree.len() as u32, 0, 0, 0, 0].map(u32::to_le_bytes).concat();
    let after = if part.is_none() { &data[..] } else { &[] };
    ([&header[..if version == 1 { 12 } else { 28 }], &tree, after].concat(), data)
}

/// A VPK in one file.
pub fn packed(files: &[(&str, &str)]) -> Vec<u8> {
    vpk(2, 0, None, files).0
}

pub fn gma(version: u8, files: &[(&str, &str)]) -> Vec<u8> {
    let needs: &[u8] = if version > 1 { b"cstrike\0\0" } else { b"" };
    let mut bytes = [b"GMAD", &[version][..], &[7; 16], needs, b"Title\0{}\0Author\0\x01\0\0\0"].concat();
    for (number, (path, text)) in (1_u32..).zip(files) {
        bytes.extend(
            [&number.to_le_bytes(), path.as_bytes(), &[0], &(text.len() as u64).to_le_bytes(), &[0; 4]]
                .concat(),
        );
    }
    bytes.extend([0; 4]);
    bytes.extend(files.iter().flat_map(|(_, text)| text.bytes()));
    bytes
}

pub fn gameinfo(title: &str, paths: &str) -> String {
    format!("\"GameInfo\"\n{{\ngame \"{title}\"\nFileSystem\n{{\nSearchPaths\n{{\n{paths}\n}}\n}}\n}}\n")
}

/// What a texture's header says.
#[derive(Clone, Copy)]
pub struct Header {
    pub minor: u32,
    pub size: [u16; 2],
    pub format: u32,
    pub mips: u8,
    pub frames: u16,
    pub first_frame: u16,
    pub depth: u16,
    pub flags: u32,
}

pub const PLAIN: Header =
    Header { minor: 2, size: [1, 1], format: 0, mips: 1, frames: 1, first_frame: 0, depth: 1, flags: 0 };

impl Header {
    /// The file, with a thumbnail of one DXT1 block. From 7.3 on it also has a checksum, and text after the images.
    pub fn with(self, images: &[u8]) -> Vec<u8> {
        let length: u32 = [64, 64, 80, 112, 112, 112][self.minor as usize];
        let mut bytes = [0; 112];
        let mut put = |at: usize, field: &[u8]| bytes[at..at + field.len()].copy_from_slice(field);
        put(0, b"VTF\0");
        put(4, &[7, self.minor, length].map(u32::to_le_bytes).concat());
        put(16, &self.size.map(u16::to_le_bytes).concat());
        put(20, &self.flags.to_le_bytes());
        put(24, &[self.frames, self.first_frame].map(u16::to_le_bytes).concat());
        put(32, &[0.25_f32, 0.5, 0.75].map(f32::to_le_bytes).concat());
        put(52, &self.format.to_le_bytes());
        put(56, &[self.mips, 13, 0, 0, 0, 4, 2]);
        put(63, &self.depth.to_le_bytes());
        put(68, &[4]);
        let after = 120 + images.len() as u32;
        let table = [(b"\x01\0\0\0", 112), (b"CRC\x02", 121), (b"\x30\0\0\0", 120), (b"KVD\0", after)];
        put(80, &table.map(|(tag, value)| [*tag, u32::to_le_bytes(value)].concat()).concat());
        let text: &[u8] = if self.minor >= 3 { &[b'x'; 999] } else { &[] };
        [&bytes[..length as usize], &[0xEE; 8], images, text].concat()
    }

    /// An RGBA file whose texels hold their own mip, frame, face and slice.
    pub fn labelled(self, faces: u8) -> Vec<u8> {
        let mut images = Vec::new();
        for mip in (0..self.mips).rev() {
            let [width, height, depth] =
                [self.size[0], self.size[1], self.depth].map(|side| (side >> mip).max(1));
            for (frame, face) in
                (0..self.frames as u8).flat_map(|frame| (0..faces).map(move |it| (frame, it)))
            {
                for slice in 0..depth as u8 {
                    images.extend([mip, frame, face, slice].repeat(usize::from(width) * usize::from(height)));
                }
            }
        }
        self.with(&images)
    }
}
