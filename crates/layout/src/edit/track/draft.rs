//! Changes to the list of track, gathered until they become an edit.

use std::collections::{BTreeMap, BTreeSet};

use tidewater_rail::{End, LinkError, Piece, PieceId, PieceKind, Port, Pose, Track, Works};

use super::{Figures, Proposal, STUB};
use crate::{
    EndRef, Layout, Placement, Shape, Spot, TrackPiece,
    edit::{Change, Edit, HIGHEST, Rows, names},
    railway::{self, references},
};

/// Where new track can start, facing into it; and the end that is there, if there is one.
pub(super) type Anchor = (Option<EndRef>, Pose);

pub(super) fn anchor(track: &Track, port: Port) -> Anchor {
    let piece = track.piece(port.piece);
    (Some(EndRef::new(piece.id(), piece.end_name(port.end))), piece.end(port.end).unwrap_or(piece.start()))
}

/// An entry at a place of its own. It must not be a link.
pub(crate) fn pinned(entry: &TrackPiece, start: Pose) -> TrackPiece {
    let start = Placement::At { at: Spot::from(start.position), heading: start.heading() };
    TrackPiece { start, by: End::START, ..entry.clone() }
}

pub(crate) struct Draft<'a> {
    pub(super) layout: &'a Layout,
    changed: BTreeMap<usize, TrackPiece>,
    removed: BTreeSet<usize>,
    added: Vec<TrackPiece>,
    /// The ends of pieces that have been cut up, each with the end that is there now.
    renamed: Vec<(EndRef, EndRef)>,
    pub(super) proposal: Proposal,
    /// The gauge of the track that new pieces come from, unless that is the layout's.
    pub(super) gauge: Option<f64>,
    /// What they are in or on, when they take the place of a piece or run beside it.
    pub(super) structure: Option<Works>,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(layout: &'a Layout) -> Self {
        Self {
            layout,
            changed: BTreeMap::new(),
            removed: BTreeSet::new(),
            added: Vec::new(),
            renamed: Vec::new(),
            proposal: Proposal::default(),
            gauge: None,
            structure: None,
        }
    }

    /// One of the layout's entries, to be changed.
    pub(crate) fn entry(&mut self, index: usize) -> &mut TrackPiece {
        self.changed.entry(index).or_insert_with(|| self.layout.track[index].clone())
    }

    /// Replaces the references for which `new` gives another.
    pub(crate) fn repoint(&mut self, new: impl Fn(&EndRef) -> Option<EndRef>) {
        let repoint = |entry: &mut TrackPiece| {
            let to = if let Shape::Link { to, .. } = &mut entry.shape { Some(to) } else { None };
            let from = if let Placement::After(from) = &mut entry.start { Some(from) } else { None };
            from.into_iter().chain(to).for_each(|end| *end = new(end).unwrap_or_else(|| end.clone()));
        };
        for (index, entry) in self.layout.track.iter().enumerate() {
            if references(self.changed.get(&index).unwrap_or(entry)).any(|(_, end)| new(end).is_some()) {
                repoint(self.entry(index));
            }
        }
        self.added.iter_mut().for_each(repoint);
    }

    /// Takes pieces out, and pins what was laid from them. A link that led to one gets a stub to end on instead; it goes
    /// too if that is not enough, and its stubs with it.
    pub(crate) fn remove(&mut self, track: &Track, mut doomed: Vec<usize>) {
        let chosen = BTreeSet::from_iter(doomed.iter().copied());
        let ports = |index| [End::START, End::END].map(|end| Port { piece: PieceId(index), end });
        let is_stub = |piece: PieceId| {
            let (laid, joints) = (track.piece(piece), ports(piece.0).map(|port| track.joined(port)));
            laid.kind() == PieceKind::Straight
                && laid.routes()[0].length() < STUB + 0.1
                && joints.contains(&None)
        };
        let links = (0..self.layout.track.len())
            .filter(|index| track.piece(PieceId(*index)).kind() == PieceKind::Link);
        for index in links {
            let ends =
                Vec::from_iter(ports(index).into_iter().filter_map(|port| Some((port, track.joined(port)?))));
            let lost = Vec::from_iter(ends.iter().filter(|(_, other)| chosen.contains(&other.piece.0)));
            match lost[..] {
                [] if !chosen.contains(&index) => {}
                [&(own, other)] if !chosen.contains(&index) && !is_stub(other.piece) => self.stub(track, own),
                _ => doomed.extend(
                    ends.iter().map(|(_, other)| other.piece).filter(|it| is_stub(*it)).map(|it| it.0),
                ),
            }
        }
        while !doomed.is_empty() {
            self.removed.extend(&doomed);
            let gone = BTreeSet::from_iter(doomed.drain(..).map(|index| &self.layout.track[index].id));
            for (index, entry) in self.layout.track.iter().enumerate() {
                let entry = self.changed.get(&index).unwrap_or(entry);
                if self.removed.contains(&index)
                    || !references(entry).any(|(_, end)| gone.contains(&end.piece))
                {
                    continue;
                }
                if matches!(entry.shape, Shape::Link { .. } | Shape::BufferStop) {
                    doomed.push(index);
                } else {
                    self.changed.insert(index, pinned(entry, track.piece(PieceId(index)).start()));
                }
            }
        }
    }

    /// Makes one end of a link lead to a new stub.
    fn stub(&mut self, track: &Track, end: Port) {
        let outward = anchor(track, end).1;
        self.gauge = self.layout.track[end.piece.0].gauge;
        let shape =
            Shape::Straight { kind: PieceKind::Straight, length: STUB, grade: 100.0 * outward.slope() };
        let stub = self.add(&(None, outward), End::START, shape).swap_remove(0).0;
        match (self.entry(end.piece.0), stub) {
            (TrackPiece { shape: Shape::Link { to, .. }, .. }, Some(stub)) if end.end == End::END => {
                *to = stub
            }
            (entry, Some(stub)) => entry.start = Placement::After(stub),
            _ => {}
        }
    }

    /// Takes out a piece that has been cut up. What refers to its start or its end will refer to these.
    pub(super) fn supersede(&mut self, index: usize, ends: [Option<EndRef>; 2]) {
        self.removed.insert(index);
        let old = ["start", "end"].map(|end| EndRef::new(&self.layout.track[index].id, end));
        self.renamed.extend(old.into_iter().zip(ends).filter_map(|(old, new)| Some((old, new?))));
    }

    /// Keeps the first reason.
    pub(super) fn refuse(&mut self, why: impl Into<String>) {
        self.proposal.fault.get_or_insert(why.into());
    }

    /// The piece that a shape would make.
    pub(super) fn preview(&self, start: &Anchor, by: End, shape: &Shape) -> Option<Piece> {
        railway::piece(self.layout, &entry(String::new(), start, by, shape.clone()), &[start.1]).ok()
    }

    /// Adds a piece that is not a link, and gives its ends.
    pub(super) fn add(&mut self, start: &Anchor, by: End, shape: Shape) -> Vec<Anchor> {
        let entry = self.new_entry(start, by, shape);
        let piece = railway::piece(self.layout, &entry, &[start.1]).unwrap_or_else(|_| {
            self.refuse("Track cannot be laid in that shape");
            Piece::straight(&entry.id, start.1, STUB, 0.0)
        });
        let ends = piece
            .ends()
            .map(|(end, pose)| (Some(EndRef::new(&entry.id, piece.end_name(end))), pose))
            .collect();
        self.keep(entry, piece);
        ends
    }

    /// Adds a link between two ends and gives its id, or refuses and shows the nearest thing to one.
    pub(super) fn link(&mut self, from: &Anchor, to: &Anchor, radius: f64) -> Option<String> {
        let shape = Shape::Link { to: to.0.clone()?, radius, cant: None };
        let entry = self.new_entry(from, End::START, shape);
        match Piece::link(&entry.id, from.1, to.1, radius) {
            Ok(piece) => {
                Some(self.keep(entry.clone(), piece.gauged(entry.gauge.unwrap_or(self.layout.gauge))))
            }
            Err(error) => {
                self.fail_link(from.1, to.1, error);
                None
            }
        }
    }

    pub(super) fn fail_link(&mut self, from: Pose, to: Pose, error: LinkError) {
        self.refuse(match error {
            LinkError::NoGap => "These ends are at one place, but do not line up".to_owned(),
            LinkError::TooTight { widest, least } => format!(
                "Too tight: it needs a radius of {:.0} m, and the least is {least:.0} m",
                widest.floor()
            ),
            LinkError::NeedsLoop => "These ends face away from each other".to_owned(),
            LinkError::TooSteep { slope, .. } => {
                format!("Too steep: it would climb at {:.0}%", slope * 100.0)
            }
        });
        let level = Pose { position: to.position.with_z(from.position.z), ..to };
        let (way, length) = (to.position - from.position).truncate().normalize_and_length();
        let chord = || {
            Piece::straight(
                "",
                Pose::along(from.position, way.extend(0.0)),
                length,
                (to.position.z - from.position.z) / length,
            )
        };
        let shown =
            Piece::link("", from, level, *Shape::RADII.start()).ok().or_else(|| (length > 0.1).then(chord));
        self.proposal.pieces.extend(shown);
    }

    pub(crate) fn edit(self) -> Edit {
        let changed = self
            .changed
            .into_iter()
            .filter(|(index, entry)| !self.removed.contains(index) && *entry != self.layout.track[*index]);
        let rows = [
            Rows::replace(changed),
            Rows::append(&self.layout.track, self.added),
            Rows::remove(self.removed.iter().copied()),
        ];
        rows.into_iter().map(Change::Track).collect()
    }

    pub(super) fn propose(mut self, track: &Track) -> Proposal {
        if !self.added.is_empty() && self.proposal.fault.is_none() {
            let standing =
                track.pieces().filter(|(id, _)| !self.removed.contains(&id.0)).map(|(_, piece)| piece);
            self.proposal.fault = super::clash::find(&self.proposal.pieces, standing);
            self.proposal.clashes = self.proposal.fault.is_some();
            if super::clash::sheds_overlap(&self.proposal.pieces, track.pieces().map(|(_, piece)| piece)) {
                self.refuse("It would stand in another shed. Lay a straight first, to give it room");
            }
        }
        let renamed = std::mem::take(&mut self.renamed);
        if !renamed.is_empty() {
            self.repoint(|end| renamed.iter().find(|(old, _)| old == end).map(|(_, new)| new.clone()));
        }
        let half = self.layout.terrain.size() / 2.0;
        let is_off = |piece: &Piece| {
            let points = piece
                .routes()
                .iter()
                .flat_map(|route| (0..=8).map(|step| route.pose(route.length() * f64::from(step) / 8.0)));
            points
                .map(|pose| pose.position)
                .any(|at| at.truncate().abs().max_element() > half || at.z.abs() > HIGHEST)
        };
        if !self.added.is_empty() && self.proposal.pieces.iter().any(is_off) {
            self.refuse("That runs off the edge of the ground");
        }
        let proposal = std::mem::take(&mut self.proposal);
        Proposal { edit: self.edit(), ..proposal }
    }

    fn keep(&mut self, entry: TrackPiece, piece: Piece) -> String {
        self.proposal.figures = Figures::of(&piece);
        self.proposal.pieces.push(piece);
        self.added.push_mut(entry).id.clone()
    }

    /// An entry that has the gauge of the end that it is laid from.
    fn new_entry(&self, start: &Anchor, by: End, shape: Shape) -> TrackPiece {
        let named = |end: &EndRef| self.added.iter().chain(&self.layout.track).find(|it| it.id == end.piece);
        let gauge = start.0.as_ref().and_then(named).map_or(self.gauge, |from| from.gauge);
        TrackPiece { gauge, structure: self.structure, ..entry(self.fresh_id(&shape), start, by, shape) }
    }

    fn fresh_id(&self, shape: &Shape) -> String {
        let stem = format!("{}-{}", shape.kind().name(), self.layout.track.len() + self.added.len() + 1);
        let ids = || self.layout.track.iter().chain(&self.added).map(|entry| &*entry.id);
        if ids().any(|id| id == stem) { names::unused(&stem, ids()) } else { stem }
    }
}

fn entry(id: String, (end, pose): &Anchor, by: End, shape: Shape) -> TrackPiece {
    let own = Placement::At { at: Spot::from(pose.position), heading: pose.heading() };
    TrackPiece { by, ..TrackPiece::new(id, end.clone().map_or(own, Placement::After), shape) }
}
