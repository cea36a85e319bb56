//! Root causes and their consequences, for a person and for a script.

use serde_json::{Value, json};
use tidewater_diagnosis::{Diagnosis, Row};
use tidewater_input::{Severity, printable};

use crate::commands::output;

/// Each consequence is indented under its cause, and a slight one gets only a line.
pub(super) fn show(diagnosis: &Diagnosis) {
    let rows = diagnosis.rows();
    for (index, Row { fault, depth, .. }) in rows.iter().enumerate() {
        let (finding, indent) = (fault.finding(), "    ".repeat(*depth));
        if *depth > 0 && finding.severity == Severity::Note {
            output::say(format_args!("{indent}and so [{}]: {}", finding.code, printable(&finding.message)));
        } else {
            let text = finding.render(&fault.remark.source, true).replace('\n', &format!("\n{indent}"));
            output::say(format_args!("{indent}{}{text}", if *depth > 0 { "and so " } else { "" }));
        }
        if rows.get(index + 1).is_none_or(|next| next.depth == 0) {
            output::say("");
        }
    }
}

/// Adds to a flat list of the same findings how they hang together, and where each is seen from.
pub(super) fn annotate(findings: &mut Value, diagnosis: &Diagnosis) {
    for (index, Row { fault, follows, .. }) in diagnosis.rows().into_iter().enumerate() {
        let finding = &mut findings[index];
        finding["root_cause"] = fault.is_root_cause.into();
        finding["follows"] = json!(follows);
        if let Some(view) = fault.viewpoint {
            finding["view"] = json!({ "eye": view.eye.to_array(), "at": view.at.to_array() });
        }
        if !fault.path.is_empty() {
            finding["path"] = json!(Vec::from_iter(fault.path.iter().map(|point| point.to_array())));
        }
    }
}
