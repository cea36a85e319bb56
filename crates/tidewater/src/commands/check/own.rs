//! The reports on layouts, models and materials.

use std::sync::Arc;

use anyhow::Result;
use serde_json::json;
use tidewater_input::{Finding, Remark, Source, counted};
use tidewater_layout::{Summary, advice, civil::Tally, tide};
use tidewater_material::Contents;

use super::Report;
use crate::{
    commands::{output::table, preview, valve},
    materials::Opened,
};

fn all_in(source: Source, findings: Vec<Finding>) -> Vec<Remark> {
    let source = Arc::new(source);
    findings.into_iter().map(|finding| Remark { source: source.clone(), finding }).collect()
}

pub(super) fn of_material(opened: &Opened) -> Report {
    if let Some(summary) = opened.texture().map(valve::texture_summary) {
        return Report {
            kind: "texture",
            summary: Some(summary),
            remarks: Vec::new(),
            refused: false,
            tree: None,
        };
    }
    let mut summary = opened.contents.as_ref().map(
        |Contents { materials, techniques, passes, texture_units, properties }| {
            let lines = table([
                ("materials", Some(materials.to_string())),
                ("techniques", Some(techniques.to_string())),
                ("passes", Some(passes.to_string())),
                ("texture units", Some(texture_units.to_string())),
                ("properties", (!properties.is_empty()).then(|| properties.join(", "))),
            ]);
            let figures = json!({
                "materials": materials,
                "techniques": techniques,
                "passes": passes,
                "texture_units": texture_units,
                "properties": properties,
            });
            (figures, lines)
        },
    );
    if let Some((sheet, summary)) = opened.document.as_ref().and_then(|it| it.sheet()).zip(summary.as_mut()) {
        valve::add_to_summary(sheet, summary);
    }
    Report { kind: "material", summary, remarks: opened.check(), refused: false, tree: None }
}

pub(super) fn of_layout(source: Source, search: &tide::Search) -> Result<Report> {
    let tide::Reading { summary, mut findings, refused, loaded } = tide::read_with(&source, search);
    if let Some((layout, simulation)) = loaded {
        let problems = [advice::review(&layout, &simulation), tidewater_jobs::problems(&layout, &simulation)];
        findings.extend(tide::at_their_lines(&source, problems.concat()));
        findings.extend(preview::findings(&source, &preview::of_layout(&layout, search)));
    }
    of_railway(source, summary, findings, refused)
}

pub(super) fn of_plan(text: tidewater_xtc::Text) -> Result<Report> {
    let tidewater_xtc::Import { reading, lines } = tidewater_xtc::read(&text);
    let tide::Reading { summary, mut findings, refused, loaded } = reading;
    if let Some((layout, simulation)) = loaded {
        findings.extend(
            lines.at_their_lines(&text.source, tidewater_layout::advice::review(&layout, &simulation)),
        );
    }
    of_railway(text.source, summary, findings, refused)
}

fn of_railway(
    source: Source,
    summary: Option<Summary>,
    findings: Vec<Finding>,
    refused: bool,
) -> Result<Report> {
    let summary =
        summary.map(|summary| serde_json::to_value(&summary).map(|figures| (figures, describe(&summary))));
    Ok(Report {
        kind: "layout",
        summary: summary.transpose()?,
        remarks: all_in(source, findings),
        refused,
        tree: None,
    })
}

pub(super) fn of_model(
    tide::ModelReading { model, findings, refused }: tide::ModelReading,
    source: Source,
) -> Report {
    let summary = model.map(|model| {
        // By way of its shortest text, so that 0.1 is not widened to 0.10000000149011612.
        let widen = |part: f32| (part + 0.0).to_string().parse().unwrap_or(f64::from(part));
        let (triangles, [low, high]) = (model.asset.triangles(), model.asset.bounds());
        let size = (high - low) * model.settings().scale;
        let lines = table([
            ("triangles", Some(triangles.to_string())),
            ("bounds", Some(format!("{low:.3} to {high:.3}"))),
            ("size", Some(format!("{:.3} x {:.3} x {:.3} m", size.x, size.y, size.z))),
        ]);
        let bounds = [low, high].map(|corner| corner.to_array().map(widen));
        (json!({ "triangles": triangles, "bounds": bounds }), lines)
    });
    Report { kind: "model", summary, remarks: all_in(source, findings), refused, tree: None }
}

fn describe(summary: &Summary) -> String {
    let pieces: Vec<_> = summary.pieces.iter().map(|(kind, &count)| counted(count, kind)).collect();
    let trains = format!("{}, with {}", summary.trains, counted(summary.vehicles, "vehicle"));
    let built = |Tally { count, length }| (count > 0).then(|| format!("{count}, {length} m in all"));
    let rows = [
        ("title", summary.title.clone()),
        ("ground", Some(format!("{} m square", summary.size))),
        (
            "track",
            Some(format!("{:.1} m, with {}", summary.track_length, counted(summary.open_ends, "open end"))),
        ),
        ("pieces", (!pieces.is_empty()).then(|| pieces.join(", "))),
        ("least radius", summary.min_radius.map(|radius| format!("{radius:.1} m"))),
        ("bridges", built(summary.bridges)),
        ("tunnels", built(summary.tunnels)),
        (
            "signals",
            (summary.signals > 0)
                .then(|| format!("{}, making {}", summary.signals, counted(summary.blocks, "block"))),
        ),
        ("trains", Some(trains)),
        ("objects", Some(summary.objects.to_string())),
        ("water", (summary.waters > 0).then(|| counted(summary.waters, "surface"))),
        ("saved at", (summary.time > 0.0).then(|| format!("{} s", summary.time))),
    ];
    table(rows)
}
