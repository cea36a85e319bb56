//! Scripts in, materials and remarks out. Expected values follow OGRE's manual and its reported behaviour.

mod controls;
mod corpus;
mod directives;
mod files;
mod grammar;
mod hostile;
mod inheritance;
mod techniques;

use tidewater_input::{Remark, Severity, Source};
use tidewater_material::{Colouring, Paint, Pass, Program, Setting, Widget};
use tidewater_ogre::{Document, Reading};

fn read(text: &str) -> Reading {
    tidewater_ogre::read(Source::new("test.material", text), None, &[])
}

/// The last material of a script that must have no warning.
fn clean(text: &str) -> Document {
    let reading = read(text);
    assert!(
        reading.remarks.iter().all(|it| it.finding.severity == Severity::Note),
        "{:#?}",
        told(&reading.remarks)
    );
    last(reading)
}

fn last(reading: Reading) -> Document {
    let mut document = reading.document.unwrap();
    document.set_material(document.materials().len() - 1);
    document
}

/// A material of one pass, whose text starts on line 1.
fn in_pass(text: &str) -> String {
    format!("material M {{ technique {{ pass {{ {text}\n}} }} }}")
}

fn passes(document: &Document) -> Vec<Pass> {
    document.build().0.techniques.remove(0).passes
}

fn colouring(pass: &Pass) -> Colouring {
    let Program::Stages(colouring) = pass.program else { panic!("a script has only stages") };
    colouring
}

/// The names of the chosen technique's textures, in order.
fn textures(document: &Document) -> Vec<String> {
    let controls = document.controls().into_iter().filter(|control| control.widget == Widget::Texture);
    controls.filter_map(|it| if let Setting::Text(name) = it.value { Some(name) } else { None }).collect()
}

fn codes(remarks: &[Remark]) -> Vec<(&'static str, usize)> {
    remarks.iter().map(|it| (it.finding.code, it.finding.line.unwrap())).collect()
}

/// Each message with its fix.
fn told(remarks: &[Remark]) -> Vec<String> {
    remarks
        .iter()
        .map(|it| format!("{}; {}", it.finding.message, it.finding.fix.as_deref().unwrap_or("")))
        .collect()
}
