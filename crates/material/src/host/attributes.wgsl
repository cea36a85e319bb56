// What a user's shaders may ask of the renderer. The world is the layout in metres, with Y up and Z south. Colours
// are the squares of what the screen shows, as Cocos has them, so light can be added before a root is taken.

// A vertex in its object's own space, which has Y up too.
struct Attributes {
    position: vec3f,
    normal: vec3f,
    // Along u, with 1 or -1 for the side on which v grows.
    tangent: vec4f,
    uv: vec2f,
    // As the screen shows it.
    colour: vec4f,
}
