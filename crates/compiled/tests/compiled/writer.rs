//! Writes small compiled maps. The tests of the checks and of the program use it too.

/// Five bytes of LZMA properties, and the stream.
pub type Compress = fn(&[u8]) -> Vec<u8>;

#[derive(Clone, Default)]
pub struct Fixture {
    /// 20 unless given.
    pub version: Option<i32>,
    pub left_4_dead_order: bool,
    pub compress: Option<Compress>,
    pub revision: i32,
    /// Cluster, least and greatest corner, and water volume.
    pub leaves: Vec<(i16, [i16; 6], i16)>,
    /// What each cluster sees.
    pub rows: Vec<Vec<usize>>,
    /// Height, lowest z and material.
    pub waters: Vec<(f32, f32, &'static str)>,
    pub cubemaps: Vec<[i32; 3]>,
    pub files: Vec<(String, Vec<u8>)>,
}

impl Fixture {
    /// Adds cubemaps as VBSP packs them, but for those that are said to have been built since.
    pub fn with_cubemaps(mut self, map: &str, cubemaps: &[([i32; 3], bool)]) -> Self {
        let picture = |is_built| Vec::from_iter((0..4000).map(|at| if is_built { at as u8 } else { 0 }));
        for ending in ["vtf", "hdr.vtf"] {
            self.files.push((format!("materials/maps/{map}/cubemapdefault.{ending}"), picture(false)));
            for &([x, y, z], is_built) in cubemaps {
                self.files.push((format!("materials/maps/{map}/c{x}_{y}_{z}.{ending}"), picture(is_built)));
            }
        }
        Self { cubemaps: cubemaps.iter().map(|it| it.0).collect(), ..self }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let version = self.version.unwrap_or(20);
        let mut lumps = vec![Vec::new(); 64];
        lumps[0] = b"{\n\"classname\" \"worldspawn\"\n}\n\0".to_vec();
        lumps[4] = self.visibility();
        for &(cluster, bounds, water) in &self.leaves {
            let fields = [&[0, 0, cluster, 0][..], &bounds, &[0, 0, 0, 0, water, 0]].concat();
            lumps[10].extend(fields.iter().flat_map(|field| field.to_le_bytes()));
            lumps[10].extend(vec![0x55; if version == 19 { 24 } else { 0 }]);
        }
        for (index, &(height, lowest, material)) in self.waters.iter().enumerate() {
            let (index, start) = (index as u32, lumps[43].len() as u32);
            lumps[36].extend(words(&[height.to_bits(), lowest.to_bits(), index]));
            lumps[6].extend(words(&[&[0; 17][..], &[index]].concat()));
            lumps[2].extend(words(&[0, 0, 0, index, 0, 0, 0, 0]));
            lumps[44].extend(words(&[start]));
            lumps[43].extend(material.bytes().chain([0]));
        }
        for &[x, y, z] in &self.cubemaps {
            lumps[42].extend(words(&[x as u32, y as u32, z as u32, 0]));
        }
        lumps[40] = self.archive();
        let (mut header, mut body) = ([&b"VBSP"[..], &version.to_le_bytes()].concat(), Vec::new());
        for (index, mut lump) in lumps.into_iter().enumerate() {
            let mut unpacked = 0;
            if let Some(compress) = self.compress.filter(|_| index != 40 && !lump.is_empty()) {
                unpacked = lump.len() as u32;
                let packed = compress(&lump);
                lump = [b"LZMA".to_vec(), words(&[unpacked, packed.len() as u32 - 5]), packed].concat();
            }
            let (offset, length) = (1036 + body.len() as u32, lump.len() as u32);
            let own_version = u32::from(index == 10 && version > 19);
            header.extend(match self.left_4_dead_order {
                true => words(&[own_version, offset, length, unpacked]),
                false => words(&[offset, length, own_version, unpacked]),
            });
            body.extend(lump);
        }
        [header, self.revision.to_le_bytes().to_vec(), body].concat()
    }

    fn visibility(&self) -> Vec<u8> {
        let count = self.rows.len();
        let (mut table, mut packed) = (words(&[count as u32]), Vec::new());
        for row in &self.rows {
            table.extend(words(&[(4 + 8 * count + packed.len()) as u32; 2]));
            let mut bits = vec![0_u8; count.div_ceil(8)];
            row.iter().for_each(|seen| bits[seen / 8] |= 1 << (seen % 8));
            for run in bits.chunk_by(|a, b| (*a, *b) == (0, 0)).flat_map(|run| run.chunks(255)) {
                packed.extend(if run[0] == 0 { vec![0, run.len() as u8] } else { run.to_vec() });
            }
        }
        if count == 0 { Vec::new() } else { [table, packed].concat() }
    }

    fn archive(&self) -> Vec<u8> {
        let (mut body, mut directory) = (Vec::new(), Vec::new());
        for (name, bytes) in &self.files {
            let (method, stored) = match self.compress {
                Some(compress) => (14_u32, [vec![9, 20, 5, 0], compress(bytes)].concat()),
                None => (0, bytes.clone()),
            };
            let sizes = words(&[crc(bytes), stored.len() as u32, bytes.len() as u32, name.len() as u32]);
            let shared = [vec![10, 0], words(&[method << 16, 0]), sizes].concat();
            let place = [vec![0; 10], words(&[body.len() as u32])].concat();
            directory.extend([&b"PK\x01\x02\x14\0"[..], &shared, &place, name.as_bytes()].concat());
            body.extend([&b"PK\x03\x04"[..], &shared, name.as_bytes(), &stored].concat());
        }
        let count = self.files.len() as u32;
        let end = words(&[0x0605_4B50, 0, count << 16 | count, directory.len() as u32, body.len() as u32]);
        [body, directory, end, vec![0, 0]].concat()
    }
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn crc(bytes: &[u8]) -> u32 {
    let bit = |sum: u32, _| (sum >> 1) ^ ((sum & 1) * 0xEDB8_8320);
    !bytes.iter().fold(u32::MAX, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), bit))
}
