//! Words that OGRE knows and we leave out.

use tidewater_input::Severity::{self, Note, Warning};

/// Where they stand, the words, whether the material itself may look different, and why they are left out.
const SKIPPED: &[(&str, &str, Severity, &str)] = &[
    (
        "script",
        "vertex_program fragment_program geometry_program tessellation_hull_program tessellation_domain_program \
         compute_program mesh_program task_program shared_params",
        Note,
        "OGRE's programs are not run",
    ),
    (
        "script",
        "compositor particle_system font overlay overlay_element compositor_node workspace",
        Note,
        "it is not a material",
    ),
    ("script", "hlms", Warning, "it is a datablock of Ogre-Next, and only OGRE's `material` blocks are read"),
    ("material", "receive_shadows transparency_casts_shadows", Note, SHADOWS),
    (
        "material",
        "lod_values lod_distances lod_strategy",
        Note,
        "the technique does not change with distance",
    ),
    ("technique", "shadow_caster_material shadow_receiver_material", Note, SHADOWS),
    (
        "pass",
        "shadow_caster_vertex_program_ref shadow_caster_fragment_program_ref shadow_receiver_vertex_program_ref \
         shadow_receiver_fragment_program_ref shadow_caster_program_ref shadow_receiver_program_ref \
         illumination_stage",
        Note,
        SHADOWS,
    ),
    (
        "pass",
        "max_lights start_light light_mask light_scissor light_clip_planes iteration_depth_bias",
        Note,
        "a pass is drawn once, with all of its lights",
    ),
    ("pass", "cull_software", Note, "only `cull_hardware` leaves faces out"),
    ("pass", "normalise_normals", Note, "normals are always normalised"),
    ("pass", "polygon_mode_overrideable", Note, "no camera overrides it"),
    ("pass", "transparent_sorting", Note, "blended passes are always sorted"),
    ("pass", "alpha_to_coverage", Note, "edges are smoothed over frames instead"),
    (
        "pass",
        "point_size point_sprites point_size_attenuation point_size_min point_size_max line_width",
        Warning,
        "points and lines are one pixel wide",
    ),
    ("pass", "rtshader_system", Warning, PLUG_IN),
    ("texture_unit", "rtshader_system texture_source", Warning, PLUG_IN),
    ("texture_unit", "binding_type unordered_access_mip", Note, "only programs use it"),
    ("texture_unit sampler", "compare_test comp_func compare_func", Note, "only programs use it"),
    ("texture_unit sampler", "mipmap_bias", Warning, "the device chooses the mipmap"),
];

const SHADOWS: &str = "shadows follow the renderer's own rules";
const PLUG_IN: &str = "it belongs to a plug-in of OGRE";

/// Those that may stand in a kind of block.
pub(super) fn within(kind: &str) -> impl Iterator<Item = (&'static str, Severity, &'static str)> {
    let rows = SKIPPED.iter().filter(move |(kinds, ..)| kinds.split(' ').any(|it| it == kind));
    rows.flat_map(|&(_, words, severity, why)| words.split(' ').map(move |word| (word, severity, why)))
}
