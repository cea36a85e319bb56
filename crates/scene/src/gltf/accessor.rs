//! Typed elements in a buffer. They are read in place, so a huge count costs nothing until it is used.

use glam::Vec4;
use gltf::json::{self, Index, Root, accessor::ComponentType};

use super::{
    fault::{Fault, Result, entry, known},
    files::{Files, slice},
};

/// An accessor whose every element is known to lie within its buffer.
pub(super) struct Accessor<'a> {
    pub count: usize,
    component: ComponentType,
    /// Components in an element: 1 to 4.
    width: usize,
    normalized: bool,
    /// The elements and the bytes from one to the next. Without them, all are zero.
    dense: Option<(&'a [u8], usize)>,
    sparse: Option<Sparse<'a>>,
}

/// Elements that replace some of the dense ones.
struct Sparse<'a> {
    /// Which they replace, in rising order.
    places: &'a [u8],
    place_size: usize,
    values: &'a [u8],
}

impl<'a> Accessor<'a> {
    pub fn new(root: &Root, files: &'a Files, index: Index<json::Accessor>) -> Result<Self> {
        let accessor = entry(root, index)?;
        let wrong = |what: &str| Fault::damaged(format!("accessor {} {what}", index.value()));
        let component = known(&accessor.component_type, "componentType")?.0;
        let width = known(&accessor.type_, "type")?.multiplicity();
        if width > 4 {
            return Err(wrong("holds matrices, where numbers or vectors are needed"));
        }
        let size = width * component.size();
        let count = u32::try_from(accessor.count.0).map_err(|_| wrong("has an impossible count"))?;
        let elements = |view, offset: u64, count: u64, size: usize, is_strided: bool| {
            let (bytes, stride) = files.view(view)?;
            let stride = stride.filter(|stride| is_strided && *stride > 0).unwrap_or(size);
            let length = |last: u64| last.saturating_mul(stride as u64).saturating_add(size as u64);
            let bytes = slice(bytes, offset, count.checked_sub(1).map_or(0, length));
            Ok((bytes.ok_or_else(|| wrong("runs past the end of its buffer view"))?, stride))
        };
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let dense = accessor.buffer_view.map(|view| elements(view, offset, count.into(), size, true));
        let sparse = accessor.sparse.as_ref().map(|sparse| -> Result<_> {
            let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let place_size = known(&places.component_type, "componentType")?.0.size();
            Ok(Sparse {
                places: elements(places.buffer_view, places.byte_offset.0, count, place_size, false)?.0,
                place_size,
                values: elements(values.buffer_view, values.byte_offset.0, count, size, false)?.0,
            })
        });
        let (dense, sparse) = (dense.transpose()?, sparse.transpose()?);
        Ok(Self { count: count as usize, component, width, normalized: accessor.normalized, dense, sparse })
    }

    /// Whether it can hold the indices of vertices.
    pub fn is_unsigned_scalar(&self) -> bool {
        self.width == 1
            && matches!(self.component, ComponentType::U8 | ComponentType::U16 | ComponentType::U32)
    }

    /// An unsigned scalar. `at` must be under the count.
    pub fn whole(&self, at: usize) -> u32 {
        self.element(at).map_or(0, unsigned)
    }

    /// An element, with the components that it lacks taken from (0, 0, 0, 1). `at` must be under the count.
    pub fn vector(&self, at: usize) -> Vec4 {
        let mut vector = if self.width == 4 { Vec4::ZERO } else { Vec4::W };
        let components = self.element(at).unwrap_or_default().chunks_exact(self.component.size());
        for (axis, bits) in components.map(unsigned).enumerate() {
            let (value, full) = match self.component {
                ComponentType::I8 => (f32::from(bits as i8), 127.0),
                ComponentType::U8 => (bits as f32, 255.0),
                ComponentType::I16 => (f32::from(bits as i16), 32_767.0),
                ComponentType::U16 => (bits as f32, 65_535.0),
                ComponentType::U32 => (bits as f32, u32::MAX as f32),
                ComponentType::F32 => (f32::from_bits(bits), 1.0),
            };
            vector[axis] = if self.normalized { (value / full).max(-1.0) } else { value };
        }
        vector
    }

    fn element(&self, at: usize) -> Option<&[u8]> {
        let size = self.width * self.component.size();
        let replaced = self.sparse.as_ref().and_then(|sparse| Some((sparse.values, sparse.find(at)? * size)));
        let (bytes, start) = replaced.or(self.dense.map(|(bytes, stride)| (bytes, at * stride)))?;
        Some(&bytes[start..start + size])
    }
}

impl Sparse<'_> {
    fn find(&self, at: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.places.len() / self.place_size);
        while low < high {
            let middle = low.midpoint(high);
            match unsigned(&self.places[middle * self.place_size..][..self.place_size]) as usize {
                place if place == at => return Some(middle),
                place if place < at => low = middle + 1,
                _ => high = middle,
            }
        }
        None
    }
}

/// Up to four bytes, least significant first.
fn unsigned(bytes: &[u8]) -> u32 {
    bytes.iter().rev().fold(0, |value, byte| value << 8 | u32::from(*byte))
}
