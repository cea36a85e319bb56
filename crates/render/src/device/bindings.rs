//! Bind groups and their layouts from one list, so that the two cannot disagree.

use std::hash::{Hash, Hasher};

use wgpu::{BindingResource, BindingType, SamplerBindingType, TextureSampleType, TextureViewDimension};

use super::{Gpu, hash_of};

/// Resources in the order of their `@binding` numbers.
#[derive(Default)]
pub(crate) struct Bindings<'a> {
    entries: Vec<(u32, BindingType, BindingResource<'a>)>,
    next: u32,
}

/// A bind group with its layout. wgpu treats equal layouts as one.
#[derive(Clone)]
pub(crate) struct Bound {
    pub layout: wgpu::BindGroupLayout,
    pub group: wgpu::BindGroup,
    /// The hash of the layout's entries.
    shape: u64,
}

/// Only the layout counts, as it does to a pipeline.
impl Hash for Bound {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.shape.hash(hasher);
    }
}

/// Sets a pass's groups, from the first on.
pub(crate) fn set_groups(pass: &mut wgpu::RenderPass, groups: &[&Bound]) {
    for (index, bound) in (0..).zip(groups) {
        pass.set_bind_group(index, &bound.group, &[]);
    }
}

impl<'a> Bindings<'a> {
    /// Numbers the resources that follow from `next`.
    pub(crate) fn numbered_from(self, next: u32) -> Self {
        Self { next, ..self }
    }

    pub(crate) fn uniform(self, buffer: &'a wgpu::Buffer) -> Self {
        let ty = wgpu::BufferBindingType::Uniform;
        self.with(
            BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            buffer.as_entire_binding(),
        )
    }

    /// A buffer of many uniforms, one of which is chosen by an offset when the group is set.
    pub(crate) fn one_of<T>(self, buffer: &'a wgpu::Buffer) -> Self {
        let (ty, size) = (wgpu::BufferBindingType::Uniform, wgpu::BufferSize::new(size_of::<T>() as u64));
        self.with(
            BindingType::Buffer { ty, has_dynamic_offset: true, min_binding_size: None },
            BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size }),
        )
    }

    /// A texture that may be filtered.
    pub(crate) fn texture(self, view: &'a wgpu::TextureView) -> Self {
        self.view(view, TextureSampleType::Float { filterable: true }, TextureViewDimension::D2)
    }

    /// A texture that is only loaded from. Depth is bound this way too, which every driver allows.
    pub(crate) fn texels(self, view: &'a wgpu::TextureView) -> Self {
        self.view(view, TextureSampleType::Float { filterable: false }, TextureViewDimension::D2)
    }

    pub(crate) fn sampler(self, sampler: &'a wgpu::Sampler) -> Self {
        self.with(BindingType::Sampler(SamplerBindingType::Filtering), BindingResource::Sampler(sampler))
    }

    pub(crate) fn bind(self, gpu: &Gpu, label: &str) -> Bound {
        let (label, visibility) = (Some(label), wgpu::ShaderStages::VERTEX_FRAGMENT);
        let (kinds, entries): (Vec<_>, Vec<_>) = self
            .entries
            .into_iter()
            .map(|(binding, ty, resource)| {
                (
                    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None },
                    wgpu::BindGroupEntry { binding, resource },
                )
            })
            .unzip();
        let layout =
            gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries: &kinds });
        let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label,
            layout: &layout,
            entries: &entries,
        });
        Bound { layout, group, shape: hash_of(&kinds) }
    }

    pub(crate) fn view(
        self,
        view: &'a wgpu::TextureView,
        sample_type: TextureSampleType,
        view_dimension: TextureViewDimension,
    ) -> Self {
        self.with(
            BindingType::Texture { sample_type, view_dimension, multisampled: false },
            BindingResource::TextureView(view),
        )
    }

    pub(crate) fn with(mut self, kind: BindingType, resource: BindingResource<'a>) -> Self {
        self.entries.push((self.next, kind, resource));
        self.next += 1;
        self
    }
}
