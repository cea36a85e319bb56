//! The numbers of a compile, and how far each tool got.

use std::{ops::Range, sync::LazyLock};

use aho_corasick::AhoCorasick;

use super::{
    searcher,
    subject::{Around, count_ending},
};

/// What the compilers printed. Each is absent if the log does not show it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figures {
    /// The name of the map's file, without folder or extension.
    pub map: Option<String>,
    /// The `mapversion` of the save that was compiled. Older compilers do not print it.
    pub revision: Option<u64>,
    /// From the last run of VVIS, if it could read the portals.
    pub vis: Option<VisFigures>,
    /// From VRAD's table.
    pub water_volumes: Option<u64>,
    pub(super) course: Course,
}

/// What VVIS printed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct VisFigures {
    /// Of the portal file.
    pub clusters: u64,
    /// Likewise.
    pub portals: Option<u64>,
    /// Pairs of clusters, counted before those that are seen only one way are dropped.
    pub total_visible: Option<u64>,
    /// The same for each cluster.
    pub average_visible: Option<u64>,
    /// How many were then dropped.
    pub one_way: Option<u64>,
    /// That it ran on.
    pub threads: Option<u64>,
    /// That it took.
    pub seconds: Option<u64>,
}

/// Where in the text each step is shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Course {
    pub vbsp_started: Option<Range<usize>>,
    /// It built a tree, as it does not with `-onlyents`.
    pub built_tree: bool,
    pub placed_props: bool,
    pub wrote_map: bool,
    /// The last two times that VVIS asked for the portal file.
    pub vvis_started: Option<Range<usize>>,
    pub vvis_started_before: Option<usize>,
    pub vrad_started: Option<Range<usize>>,
    pub vrad_finished: bool,
    pub water_row: Option<Range<usize>>,
}

type Take = fn(&mut Reader, Around, Range<usize>);

const MARKS: [(&str, Take); 19] = [
    ("materialPath:", |it, _, at| it.figures.course.vbsp_started = Some(at)),
    ("Loading ", Reader::loading),
    ("Map revision", |it, line, _| it.figures.revision = line.count_after()),
    ("Processing areas", |it, _, _| it.figures.course.built_tree = true),
    ("Placing detail props", |it, _, _| it.figures.course.placed_props = true),
    ("Writing ", Reader::writing),
    (" threads", |it, line, _| it.threads = line.count_before().or(it.threads)),
    ("reading ", Reader::reading),
    (" portalclusters", Reader::clusters),
    (" numportals", |it, line, _| it.vis(|vis| vis.portals = line.count_before())),
    ("Optimized:", |it, line, _| it.vis(|vis| vis.one_way = line.count_after())),
    ("Total clusters visible:", |it, line, _| it.vis(|vis| vis.total_visible = line.count_after())),
    ("Average clusters visible:", |it, line, _| it.vis(|vis| vis.average_visible = line.count_after())),
    (" elapsed", Reader::elapsed),
    ("leafwaterdata", Reader::water_row),
    ("Ready to Finish", |it, _, _| it.figures.course.vrad_finished = true),
    // These hold shorter marks, which they keep from being found.
    ("Error loading ", |_, _, _| ()),
    ("Reading texlights", |_, _, _| ()),
    ("Writing leaf ambient", |_, _, _| ()),
];

impl Figures {
    pub(super) fn read(text: &str, compile: Range<usize>) -> Self {
        static SEARCHER: LazyLock<AhoCorasick> = LazyLock::new(|| searcher(MARKS.iter().map(|it| &it.0)));
        let mut reader = Reader::default();
        for found in SEARCHER.find_iter(aho_corasick::Input::new(text).range(compile)) {
            MARKS[found.pattern().as_usize()].1(&mut reader, Around::new(text, found.range()), found.range());
        }
        reader.figures
    }
}

#[derive(Default)]
struct Reader {
    figures: Figures,
    threads: Option<u64>,
}

impl Reader {
    fn vis(&mut self, change: impl FnOnce(&mut VisFigures)) {
        if let Some(vis) = &mut self.figures.vis {
            change(vis);
        }
    }

    fn loading(&mut self, line: Around, at: Range<usize>) {
        let folded = line.after.to_ascii_lowercase();
        if let Some(end) = folded.find(".vmf").filter(|_| self.figures.map.is_none()) {
            self.figures.map = line.after[..end].rsplit(['\\', '/']).next().map(str::to_owned);
        } else if line.names(".bsp") && !self.is_updating_entities() {
            self.figures.course.vrad_started = Some(at);
            self.figures.course.vrad_finished = false;
        }
    }

    /// VBSP loads the old map itself when it is to change only the entities.
    fn is_updating_entities(&self) -> bool {
        let course = &self.figures.course;
        course.vbsp_started.is_some() && !course.built_tree && !course.placed_props && self.threads.is_none()
    }

    fn writing(&mut self, line: Around, _: Range<usize>) {
        let course = &mut self.figures.course;
        course.wrote_map |=
            line.names(".bsp") && course.vvis_started.is_none() && course.vrad_started.is_none();
    }

    fn reading(&mut self, line: Around, at: Range<usize>) {
        if line.names(".prt") {
            let course = &mut self.figures.course;
            course.vvis_started_before = course.vvis_started.replace(at).map(|before| before.start);
            course.vrad_started = None;
            self.figures.vis = None;
        }
    }

    fn clusters(&mut self, line: Around, _: Range<usize>) {
        let threads = self.threads;
        self.figures.vis =
            line.count_before().map(|clusters| VisFigures { clusters, threads, ..VisFigures::default() });
    }

    /// `1 hour, 2 minutes, 3 seconds elapsed`.
    fn elapsed(&mut self, line: Around, _: Range<usize>) {
        let part = |(unit, seconds): (&str, u64)| {
            Some(count_ending(line.before.rsplit_once(unit)?.0)?.saturating_mul(seconds))
        };
        let parts = [(" hour", 3600), (" minute", 60), (" second", 1)].into_iter().filter_map(part);
        let seconds = parts.reduce(u64::saturating_add);
        if self.figures.course.vrad_started.is_none() {
            self.vis(|vis| vis.seconds = vis.seconds.or(seconds));
        }
    }

    fn water_row(&mut self, line: Around, at: Range<usize>) {
        self.figures.water_volumes = line.count_after();
        self.figures.course.water_row = Some(at);
    }
}
