//! A user's shaders, translated.

/// A vertex and a fragment stage as WGSL functions, which the renderer calls from entry points of its own.
///
/// The text declares these, and its other names all start with `own_` or `Own`:
///
/// ```wgsl
/// struct Varyings {
///     @builtin(position) @invariant clip: vec4f,
///     @location(0) host: vec4f,
///     @location(1) @interpolate(flat, either) host_place: vec4f,
///     @location(2) @interpolate(flat, either) host_turn: vec4f,
///     // Its own, from location 3.
/// }
/// fn own_vertex(attributes: Attributes) -> Varyings  // Leaves the host's fields zero.
/// fn own_fragment(varyings: Varyings, is_front: bool) -> vec4f  // `clip` is the pixel's place. May discard.
/// ```
///
/// Its uniforms are one buffer at group 1, binding 0. Texture unit `i` is at binding `1 + 2 i` and its sampler at
/// the next. It may use what [`HOST`] declares. Colours that it returns are from 0 to 1, as the screen shows them.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shaders {
    /// The text.
    pub wgsl: String,
    /// How many locations its own varyings take.
    pub varyings: usize,
    /// Whether the vertex stage reads the camera's matrices and not the object's, as a sprite's does. It is then
    /// given positions in the world.
    pub takes_world_positions: bool,
    /// Whether the vertex stage reads the clock, so that its shadow changes while it stands still.
    pub moves: bool,
    /// Whether the fragment stage may leave pixels out, so that its shadow needs that stage too.
    pub discards: bool,
}

/// What the renderer offers to [`Shaders`], with the least bodies that let them be validated.
pub const HOST: &str = concat!(
    include_str!("host/attributes.wgsl"),
    include_str!("host/camera.wgsl"),
    include_str!("host/light.wgsl")
);
/// The part of it that declares a vertex.
pub const HOST_ATTRIBUTES: &str = include_str!("host/attributes.wgsl");
/// The part that gives light, which serves wherever a scene's is not wanted.
pub const HOST_LIGHT: &str = include_str!("host/light.wgsl");
