//! The built-in chunks, and what they ask of the renderer.

use std::{collections::BTreeSet, fs};

use tidewater_glsl::{Compiled, builtin_chunks};
use tidewater_material::HOST;

use crate::{PLAIN_FRAGMENT, PLAIN_VERTEX, compile, effect::with_all, pair};

fn host_calls(text: &str) -> BTreeSet<&str> {
    let words = text.split_inclusive(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.filter_map(|word| word.strip_prefix("host_")?.strip_suffix('(')).collect()
}

fn calls(compiled: &Compiled) -> Vec<&str> {
    host_calls(&compiled.shaders.wgsl).into_iter().collect()
}

fn chunk_text(name: &str) -> String {
    fs::read_to_string(format!("{}/src/chunks/{name}.chunk", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn every_function_of_the_renderer_has_a_stub() {
    assert_eq!(host_calls(&chunk_text("prelude/host")), host_calls(HOST));
}

/// A function that nothing calls is dropped unread, so each chunk is compiled as the user's text, with all
/// called.
#[test]
fn every_function_of_every_chunk_compiles() {
    for name in builtin_chunks().filter(|name| !name.starts_with("builtin/uniforms")) {
        let text = chunk_text(name);
        let mut calls = String::new();
        for line in text.lines().filter(|line| line.starts_with(char::is_alphabetic) && line.contains(") {"))
        {
            let (head, rest) = line.split_once('(').unwrap();
            let (mut locals, mut arguments) = (String::new(), Vec::new());
            for parameter in rest.split(')').next().unwrap().split(", ").filter(|text| !text.is_empty()) {
                let [.., kind, name] = parameter.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
                if kind.starts_with("sampler") {
                    arguments.push(format!("a_{kind}"));
                } else {
                    locals += &format!("{kind} {name}; ");
                    arguments.push(name.to_owned());
                }
            }
            calls +=
                &format!("{{ {locals}{}({}); }}\n", head.split(' ').nth(1).unwrap(), arguments.join(", "));
        }
        let program = format!(
            "\n#include <{name}>\nuniform sampler2D a_sampler2D; uniform samplerCube a_samplerCube;
             void main() {{ {calls} }}"
        );
        let is_vertex = ["-vs", "input", "decode"].iter().any(|part| name.contains(part));
        let pair =
            if is_vertex { pair(&program, PLAIN_FRAGMENT) } else { pair(PLAIN_VERTEX, &program) }.unwrap();
        for is_on in [false, true] {
            assert_eq!(
                with_all(&pair, is_on).err().map(|remarks| remarks[0].finding.clone()),
                None,
                "{name}"
            );
        }
    }
}

#[test]
fn every_engine_uniform_compiles_in_both_stages() {
    let texts = builtin_chunks()
        .filter(|name| name.starts_with("builtin/uniforms"))
        .map(chunk_text)
        .collect::<String>();
    let names =
        texts.lines().filter_map(|line| line.split([' ', '[']).nth(1).filter(|name| name.starts_with("cc_")));
    let program = format!("void main() {{ {}; }}", names.collect::<Vec<_>>().join("; "));
    assert!(compile(&program, &program).uniforms.is_empty());
}

#[test]
fn a_shader_calls_only_what_it_needs() {
    let vertex = "\n#include <legacy/main-functions/general-vs>";
    let head = "\n#include <legacy/standard-surface-entry>\n";
    let unlit = compile(vertex, &format!("{head}vec4 frag() {{ return CCFragOutput(vec4(1)); }}"));
    assert_eq!(calls(&unlit), ["projection", "view", "world", "world_for_normals"]);
    assert_eq!(unlit.shaders.varyings, 0);
    let fragment =
        format!("{head}void surf(out StandardSurface s) {{ }}\nCC_STANDARD_SURFACE_ENTRY() // void main");
    let lit = pair(vertex, &fragment).unwrap();
    let with = |fog: &str| lit.compile(&[("CC_USE_FOG".into(), fog.into())].into()).unwrap();
    assert!(calls(&with("0")).contains(&"shade") && calls(&with("0")).contains(&"fog"));
    assert!(!calls(&with("4")).contains(&"fog"));
}

#[test]
fn says_what_the_stages_do() {
    let flags = |vertex: &str, fragment: &str| {
        let vertex =
            format!("\n#include <cc-global>\n#include <cc-local>\nvec4 vert() {{ return {vertex}; }}");
        let shaders =
            compile(&vertex, &format!("vec4 frag() {{ {fragment}; return cc_time; }}")).shaders.clone();
        [shaders.takes_world_positions, shaders.moves, shaders.discards]
    };
    assert_eq!(flags("cc_matViewProj[0]", ""), [true, false, false]);
    assert_eq!(flags("cc_matViewProj * cc_matWorld * cc_time", ""), [false, true, false]);
    assert_eq!(flags("vec4(1)", "if (gl_FragCoord.x < 1.) discard"), [false, false, true]);
}

#[test]
fn engine_uniforms_declared_by_hand_get_the_engines_values() {
    let fragment =
        "\n#pragma builtin(global)\nlayout(set = 0, binding = 0) uniform CCGlobal { highp vec4 cc_time; };
        #pragma builtin(local)
        layout(set = 2, binding = 11) uniform sampler2D cc_spriteTexture;
        uniform samplerCube cc_environment;
        vec4 frag() { return texture(cc_spriteTexture, cc_time.xy) + texture(cc_environment, vec3(1)); }";
    let compiled = compile(PLAIN_VERTEX, fragment);
    assert!(calls(&compiled).contains(&"time") && calls(&compiled).contains(&"sky"));
    assert!(compiled.uniforms.is_empty() && compiled.remarks.is_empty());
    assert_eq!(
        compiled.textures.iter().map(|texture| &texture.name).collect::<Vec<_>>(),
        ["cc_spriteTexture"]
    );
}

#[test]
fn old_names_find_their_chunks() {
    let names = "cc-global cc-local output cc-local-batch cc-fog-vs cc-shadow-map-vs input-standard common packing \
        alpha-test embedded-alpha gamma legacy/input.chunk";
    let includes: String = names.split(' ').map(|name| format!("\n#include \"{name}\"")).collect();
    compile(&format!("{includes}\n{PLAIN_VERTEX}"), PLAIN_FRAGMENT);
}
