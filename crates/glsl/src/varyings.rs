//! Carrying values from the vertex stage to the fragment stage.
//!
//! Only what the fragment stage reads is carried, number by number in as few locations as hold it. Matrices,
//! arrays and integers then need nothing of their own, and an effect with many small varyings fits a small
//! device.

use tidewater_input::{Remark, excerpt};

use crate::{
    dialect::written_name,
    limits,
    stage::Stage,
    token::{Fault, Token, made},
    variable::{Scalar, Shape, Variable},
};

/// A location, which holds floats that are interpolated or the bits of values that are not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub is_flat: bool,
    filled: usize,
}

/// A slot's name. It has no digits, which naga's writer would add to.
pub fn slot_name(index: usize) -> String {
    format!("slot_{}", char::from(b'a' + index as u8))
}

#[derive(Debug, Default)]
pub struct Varyings {
    pub slots: Vec<Slot>,
    /// Statements for the end of the vertex stage.
    pub stores: Vec<Token>,
    /// Statements for the start of the fragment stage.
    pub loads: Vec<Token>,
}

impl Varyings {
    pub fn link(vertex: &Stage, fragment: &Stage, remarks: &mut Vec<Remark>) -> Result<Self, Fault> {
        let mut varyings = Self::default();
        for input in fragment.outline.inputs.iter().filter(|input| fragment.reaches(&input.name.text)) {
            let name = written_name(&input.name.text);
            let output = vertex.outline.outputs.iter().find(|output| written_name(&output.name.text) == name);
            output.map(|output| output.agree(input)).transpose()?;
            match output.filter(|output| vertex.reaches(&output.name.text)) {
                Some(output) => varyings.carry(output, input)?,
                None if input.name.is_builtin => {}
                None => {
                    let message =
                        format!("the vertex stage does not write `{}`, so it reads as zero", excerpt(name));
                    remarks.push(input.name.warning("missing-varying", message));
                }
            }
        }
        Ok(varyings)
    }

    fn carry(&mut self, output: &Variable, input: &Variable) -> Result<(), Fault> {
        let indices = |count: usize| (0..count).map(|index| format!("[{index}]"));
        let (scalar, parts): (_, Vec<_>) = match input.shape()? {
            Shape::Vector(scalar, 1) => (scalar, vec![String::new()]),
            Shape::Vector(scalar, length) => (scalar, indices(length).collect()),
            Shape::Matrix(columns, rows) => {
                let parts = indices(columns)
                    .flat_map(|column| indices(rows).map(move |row| format!("{column}{row}")));
                (Scalar::Float, parts.collect())
            }
            _ => return Err(input.name.error("glsl-unsupported", "a sampler cannot be a varying")),
        };
        let is_flat = input.is_flat || output.is_flat || scalar != Scalar::Float;
        let (pack, unpack) = match scalar {
            Scalar::Float if is_flat => ("floatBitsToInt", "intBitsToFloat"),
            Scalar::Float => ("", ""),
            other => ("int", other.name()),
        };
        let elements = input.length.map_or(vec![String::new()], |length| indices(length).collect());
        for path in
            elements.iter().flat_map(|element| parts.iter().map(move |part| format!("{element}{part}")))
        {
            let place = self.place(is_flat, &input.name)?;
            self.stores.append(&mut made(
                &format!("{place} = {pack}({}{path});", output.name.text),
                &output.name.at,
            ));
            self.loads.append(&mut made(
                &format!("{}{path} = {unpack}({place});", input.name.text),
                &input.name.at,
            ));
        }
        Ok(())
    }

    /// The next free component.
    fn place(&mut self, is_flat: bool, name: &Token) -> Result<String, Fault> {
        let free = self.slots.iter().position(|slot| slot.is_flat == is_flat && slot.filled < 4);
        let index = free.unwrap_or(self.slots.len());
        if index == limits::VARYINGS {
            let message =
                format!("the fragment stage reads more varyings than fit in {} `vec4`s", limits::VARYINGS);
            return Err(name.error("glsl-limit", message));
        }
        if free.is_none() {
            self.slots.push(Slot { is_flat, filled: 0 });
        }
        self.slots[index].filled += 1;
        Ok(format!("tw_io_{}[{}]", slot_name(index), self.slots[index].filled - 1))
    }
}
