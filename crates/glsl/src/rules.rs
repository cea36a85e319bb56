//! Cocos's rules for uniforms. A file that breaks them runs here, and is told that it will not run there.

use tidewater_input::{Finding, Remark, excerpt};

use crate::{
    token::Token,
    variable::{Shape, Variable},
};

fn warn(at: &Token, what: &str, fix: &str, remarks: &mut Vec<Remark>) {
    let message = format!("`{}` {what}, which runs here but which Cocos refuses", excerpt(&at.text));
    remarks.push(at.at.remark(Finding::warning("uniform-layout", message).with_fix(fix)));
}

pub fn check_loose(variables: &[Variable], remarks: &mut Vec<Remark>) {
    for variable in
        variables.iter().filter(|variable| variable.shape().is_ok_and(|shape| !shape.is_sampler()))
    {
        let fix = "put it in one, as in `uniform Constants { … };`";
        warn(&variable.name, "is a uniform outside any block", fix, remarks);
    }
}

/// Reports the first member that is out of line, since it moves all that follow.
pub fn check_block(members: &[Variable], instance: Option<&Token>, remarks: &mut Vec<Remark>) {
    if let Some(name) = instance {
        warn(
            name,
            "is a name for a whole block",
            "remove it, and use the members by their own names",
            remarks,
        );
    }
    let mut offset = 0;
    for member in members {
        let size = match member.shape() {
            Ok(Shape::Vector(_, length)) => 4 * length,
            Ok(Shape::Matrix(columns, rows)) => 4 * columns * rows,
            _ => return,
        };
        let (what, fix) = match member.shape() {
            Ok(Shape::Vector(_, 3)) => ("is a uniform with three components", "give it four"),
            Ok(Shape::Matrix(..)) if size != 64 => {
                ("is a uniform matrix smaller than `mat4`", "make it a `mat4`")
            }
            _ if member.length.is_some() && size < 16 => {
                ("is an array whose elements are under 16 bytes", "make them `vec4`s")
            }
            _ if offset % size.min(16) != 0 => {
                ("needs padding before it", "order the members from large to small")
            }
            _ => {
                offset += size * member.length.unwrap_or(1);
                continue;
            }
        };
        return warn(&member.name, what, fix, remarks);
    }
}
