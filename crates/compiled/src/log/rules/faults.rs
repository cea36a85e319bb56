//! Messages that mean something is wrong. `{}` stands for the subject.

use super::{
    Follows, Rule, Subject, Tool,
    Weight::{Error, FollowOn, Stops, Warning},
};

pub(super) const FAULTS: &[Rule] = &[
    Rule::new(Stops, "leak", &["** leaked **", ") leaked!", "MAP LEAKED"])
        .says(
            "the map leaks: the void outside can be reached from the entity {}",
            "in Hammer choose Map > Load Pointfile, and close the hole that the line runs through \
             with a world brush; water, glass, displacements and func_detail do not seal",
        )
        .about(Subject::Entity),
    Rule::new(
        FollowOn,
        "no-portal-file",
        &[
            "LoadPortals: couldn't read",
            "LoadPortals: not a portal file",
            "LoadPortals: failed to read header",
        ],
    )
    .says(
        "VVIS has no portal file to read, since VBSP writes none after a leak or a fatal error",
        "look in VBSP's part of the log for `leaked` or for its last error, or check the .vmf",
    )
    .after(Follows::Stop)
    .by(Tool::Later),
    Rule::new(Warning, "no-vis", &["No vis information, direct"])
        .says(
            "the map has no vis data, so VRAD bounced no light, and the game draws everything at once",
            "VVIS was not run: turn it on in the Run Map window",
        )
        .after(Follows::Stop)
        .by(Tool::Later),
    Rule::new(
        FollowOn,
        "no-compiled-map",
        &["The command failed. Windows reported the error", "The system cannot find the file specified"],
    )
    .says(
        "a later step of the compile failed, as it does when VBSP has written no map",
        "look for VBSP's last error; if it has none, check the folders in Hammer's build settings",
    )
    .after(Follows::Stop)
    .by(Tool::Later),
    Rule::new(Warning, "bad-areaportal", &["areaportal brush doesn't touch two areas", "touches > 2 areas"])
        .says(
            "an areaportal ({}) does not separate two sealed areas; the map itself need not leak",
            "fit it to its opening, and close every other way between its two sides with world \
             brushes or more areaportals",
        )
        .about(Subject::Brush),
    Rule::new(Warning, "water-material-incomplete", &["doesn't have a $bottommaterial"])
        .says(
            "the water material {} has no $bottommaterial, so its surface is not drawn from below",
            "add $bottommaterial to the material, naming an underside such as dev/dev_waterbeneath2",
        )
        .about(Subject::NameBefore),
    Rule::new(Warning, "water-material-incomplete", &["need to set $abovewater"])
        .says(
            "a water material has no $abovewater: {}",
            "add `$abovewater 1` to a top material, or `$abovewater 0` to an underside",
        )
        .about(Subject::Message),
    Rule::new(Warning, "water-material-incomplete", &["needs to have a $fogcolor"])
        .says(
            "the water material {} has no $fogcolor, so its fog is red",
            "add $fogcolor to the material, such as `{22 20 10}`",
        )
        .about(Subject::NameBefore),
    Rule::new(Warning, "missing-material", &["Material not found!", "material \""])
        .says(
            "the material {} was not found",
            "correct its name in Hammer, or mount the content that has it for the compilers too",
        )
        .about(Subject::MissingMaterial),
    Rule::new(Warning, "broken-file", &["KeyValues Error"])
        .says(
            "a text file has a slip in it: {}",
            "mend the quotes and braces of the file that is named; `tidewater check` finds them in a \
             .vmt",
        )
        .about(Subject::Message),
    Rule::new(Error, "missing-instance", &["Could not open instance file"])
        .says(
            "an instance is left out of the map: {}",
            "correct the func_instance's file, which is sought beside the map and under the maps \
             folder",
        )
        .about(Subject::Message),
    Rule::new(Warning, "degenerate-brush", &["microbrush"])
        .says(
            "{} has next to no volume",
            "delete it or make it larger; Hammer's View > Go to Brush Number finds it",
        )
        .about(Subject::Brush),
    Rule::new(
        Warning,
        "degenerate-brush",
        &[
            "bad normal",
            "bounds out of range",
            "no visible sides",
            "plane with no normal",
            "duplicate plane",
            "mirrored plane",
        ],
    )
    .says(
        "{} is not a valid convex solid",
        "delete it and build it again; Hammer's Map > Check for Problems or a check of the .vmf \
             finds it",
    )
    .about(Subject::Brush),
    Rule::new(Warning, "degenerate-brush", &["unbounded volume", "node without a volume"]).says(
        "a piece of the map has no volume or no bounds, which comes of an invalid brush or one at \
             the edge of the grid",
        "rebuild the brushes near there, and keep the map away from the grid's edge",
    ),
    Rule::new(Stops, "displacement-on-entity", &["displacement found on a(n)"])
        .says(
            "VBSP stopped, since only world brushes may have displacements: {}",
            "move that brush to the world, or destroy its displacement",
        )
        .about(Subject::Message),
    Rule::new(Stops, "bad-displacement", &["non-quad displacement"]).says(
        "VBSP stopped at a displacement on a face that does not have four corners",
        "destroy that displacement, or cut its face into four-cornered ones",
    ),
    Rule::new(Stops, "bad-displacement", &["Can't compile displacement physics"]).says(
        "VBSP stopped at a displacement with triangles that have no area",
        "move apart the vertices that lie on one another, or make that displacement again",
    ),
    Rule::new(Warning, "displacement-geometry", &["has bad geometry"])
        .says(
            "a displacement has triangles with no area",
            "move apart the vertices that lie on one another there",
        )
        .after(Follows::Any("bad-displacement")),
    Rule::new(Stops, "origin-brush-in-world", &["origin brushes not allowed in world"]).says(
        "VBSP stopped at a world brush with tools/toolsorigin",
        "tie it to the entity that it is the pivot of, or delete it",
    ),
    Rule::new(Stops, "sky-camera-in-solid", &["sky_camera in solid volume"]).says(
        "VBSP stopped, since the sky_camera is inside a brush",
        "move it into the open space of the 3D skybox",
    ),
    Rule::new(Stops, "bad-areaportal", &["func_areaportal can only be a single brush"]).says(
        "VBSP stopped at an areaportal of several brushes",
        "give each brush a func_areaportal of its own",
    ),
    Rule::new(Stops, "outside-the-grid", &["HashVec: point outside valid range"]).says(
        "VBSP stopped at a face on or past the edge of the grid",
        "move every brush well inside 16384 units from the origin",
    ),
    Rule::new(Stops, "limit", &["MAX_MAP_", "Too many ", "Exceeded max water"])
        .says(
            "the map is over a limit of the engine: {}",
            "use fewer of what is named: merge brushes, turn detail into models, or split the map",
        )
        .about(Subject::Message),
    Rule::new(Stops, "limit", &["overflows the max portal count"])
        .says(
            "the map has more portals than VVIS can take",
            "tie small brushes to func_detail, and put a func_viscluster over wide open spaces",
        )
        .by(Tool::Later),
    Rule::new(Warning, "light-styles", &["Too many light styles"])
        .says(
            "more named or flickering lights reach a face than it can hold, so some do not light it",
            "take the names off lights that never switch, and give one name to those that switch \
             together",
        )
        .by(Tool::Later),
    Rule::new(Warning, "prop-lost", &["prop_static using model", "To use model"])
        .says(
            "the model {} cannot be a prop_static, so that prop is left out",
            "make it a prop_physics or a prop_dynamic_override",
        )
        .about(Subject::NameAfter),
    Rule::new(Warning, "missing-model", &["Error loading studio model"])
        .says(
            "the model {} could not be loaded, so its prop is left out",
            "give the prop a model that the game has, and that may be a prop of its class",
        )
        .about(Subject::NameAfter)
        .after(Follows::Same("prop-lost")),
];
