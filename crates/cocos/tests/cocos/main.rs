//! Effects and materials, through the crate's public calls.

mod built_in;
mod editing;
mod effects;
mod materials;
mod mistakes;
mod passes;
mod saving;
mod shared;

use std::{
    fs,
    path::{Path, PathBuf},
};

use tidewater_cocos::{Document, Reading, read_effect, read_mtl};
use tidewater_input::{Remark, Source};
use tidewater_material::{Control, Pass, Program, Setting};

/// An effect of one pass. `keys` start on line 6, and `glsl` is put before the fragment function.
fn effect(keys: &str, glsl: &str, colour: &str) -> String {
    let keys: String = keys.lines().map(|line| format!("      {line}\n")).collect();
    format!(
        "CCEffect %{{\n  techniques:\n  - passes:\n    - vert: vs:vert\n      frag: fs:frag\n{keys}}}%\n\
         CCProgram vs %{{\nin vec3 a_position;\nvec4 vert() {{ return vec4(a_position, 1.0); }}\n}}%\n\
         CCProgram fs %{{\nprecision highp float;\n{glsl}\nvec4 frag() {{ return {colour}; }}\n}}%\n"
    )
}

/// One whose only uniform is the vec4 `tint`.
fn tinted(keys: &str) -> String {
    effect(keys, "uniform Look { vec4 tint; };", "tint")
}

/// One whose only uniform is the sampler `picture`.
fn textured(keys: &str) -> String {
    effect(keys, "uniform sampler2D picture;", "texture(picture, vec2(0.5))")
}

fn read(text: &str) -> Reading {
    read_effect(Source::new("test.effect", text), None, &[])
}

fn read_file(path: &Path) -> Reading {
    let read = if path.extension().unwrap() == "mtl" { read_mtl } else { read_effect };
    read(Source::read(path).unwrap(), Some(path), &[])
}

/// The document of a reading that has nothing to say.
#[track_caller]
fn clean(reading: Reading) -> Document {
    assert_eq!(messages(&reading.remarks), [""; 0]);
    reading.document.unwrap()
}

#[track_caller]
fn open(text: &str) -> Document {
    clean(read(text))
}

fn open_built_in(name: &str) -> Document {
    open(tidewater_cocos::built_in().iter().find(|own| own.name == name).unwrap().text)
}

fn messages(remarks: &[Remark]) -> Vec<&str> {
    remarks.iter().map(|remark| remark.finding.message.as_str()).collect()
}

fn codes(remarks: &[Remark]) -> Vec<(&str, usize)> {
    remarks.iter().map(|remark| (remark.finding.code, remark.finding.line.unwrap())).collect()
}

#[track_caller]
fn passes(document: &Document) -> Vec<Pass> {
    let (material, remarks) = document.build();
    assert_eq!(messages(&remarks), [""; 0]);
    material.techniques[0].passes.clone()
}

fn words(pass: &Pass) -> Vec<[u8; 4]> {
    let Program::Shaders { uniforms, .. } = &pass.program else { panic!("it has no shaders") };
    uniforms.as_chunks().0.to_vec()
}

fn floats(pass: &Pass) -> Vec<f32> {
    words(pass).into_iter().map(f32::from_le_bytes).collect()
}

/// The uniforms of the first pass.
#[track_caller]
fn uniforms(document: &Document) -> Vec<f32> {
    floats(&passes(document)[0])
}

/// The first texel of the first unit.
#[track_caller]
fn texel(document: &Document) -> [u8; 4] {
    passes(document)[0].textures[0].texture.levels[0][0]
}

#[track_caller]
fn control(document: &Document, name: &str) -> Control {
    document.controls().into_iter().find(|control| control.name == name).unwrap()
}

fn numbers<const N: usize>(numbers: [f64; N]) -> Setting {
    Setting::Numbers(numbers.into())
}

fn text(text: impl AsRef<Path>) -> Setting {
    Setting::Text(text.as_ref().display().to_string())
}

/// A material for the effect whose uuid is `e1`, with more keys from line 4.
fn mtl(keys: &str) -> String {
    format!("{{\n\"__type__\": \"cc.Material\",\n\"_effectAsset\": {{ \"__uuid__\": \"e1\" }},\n{keys}\n}}")
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// An effect whose uuid is `e1`.
    fn effect(&self, name: &str, text: &str) -> PathBuf {
        self.write(&format!("{name}.meta"), r#"{ "uuid": "e1" }"#);
        self.write(name, text)
    }

    /// A TGA of one texel.
    fn image(&self, name: &str, [red, green, blue]: [u8; 3]) -> PathBuf {
        self.write(name, [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 24, 0, blue, green, red])
    }

    fn material(&self, effect: &str, keys: &str) -> Reading {
        self.effect("look.effect", effect);
        read_file(&self.write("paint.mtl", mtl(keys)))
    }
}
