//! Reading and writing `[[job]]` and `[puzzle]`.

use super::{
    fields::{Field, Table, every},
    text::{Text, list, quoted},
    values::{CLOCK, INDEX},
};
use crate::{Job, Layout, Puzzle, Rules, Score, WagonRef};

pub(super) fn read(root: &mut Table, layout: &mut Layout) {
    let jobs = root.named_tables("job", Job::MOST, job).into_iter();
    layout.jobs = jobs.map(|(id, job)| Job { id, ..job }).collect();
    layout.puzzle = root.table("puzzle", puzzle).flatten();
}

fn job(table: &mut Table) -> Job {
    let wagons = |field: Field| {
        let what = format!("a list of 1 to {} wagons, such as [\"goods.1\", \"goods.2\"]", Job::MOST_WAGONS);
        let wagon = |entry: Field| Some(WagonRef::parse(entry.text()?.trim()));
        every(field.list(1..=Job::MOST_WAGONS, &what)?.into_iter().map(wagon))
    };
    Job {
        id: String::new(),
        wagons: table.require("wagons").and_then(wagons).unwrap_or_default(),
        from: table.name("from"),
        to: table.required_name("to"),
        begun: table.number("begun", CLOCK).unwrap_or(0.0),
        done: table.number("done", CLOCK),
    }
}

fn puzzle(table: &mut Table) -> Option<Puzzle> {
    let kinds = [("inglenook", true), ("timesaver", false)];
    let Some(is_inglenook) = table.require("kind").and_then(|kind| kind.word(&kinds)) else {
        table.accept_rest();
        return None;
    };
    let score = table.table("score", score).unwrap_or_default();
    Some(Puzzle { rules: if is_inglenook { inglenook(table)? } else { Rules::Timesaver }, score })
}

fn inglenook(table: &mut Table) -> Option<Rules> {
    let names = |field: Field| {
        every(
            field
                .list(3..=3, "the ids of three pieces, the long siding's first")?
                .into_iter()
                .map(Field::name),
        )
    };
    let deal = table.whole("deal", 1.0..=Rules::DEALS as f64).unwrap_or(1);
    let headshunt = table.require("headshunt").and_then(Field::name);
    let sidings = table.require("sidings").and_then(names)?;
    Some(Rules::Inglenook { roads: [vec![headshunt?], sidings].concat().try_into().ok()?, deal })
}

fn score(table: &mut Table) -> Score {
    let [moves, hints, faults] = ["moves", "hints", "faults"].map(|key| table.whole(key, INDEX).unwrap_or(0));
    let [begun, done, last_fault] = ["begun", "done", "last_fault"].map(|key| table.number(key, CLOCK));
    let siding = table.whole("siding", 0.0..=2.0);
    let fewest = table.whole("fewest", INDEX);
    Score { begun, done, moves, fewest, siding, hints, faults, last_fault }
}

impl Text {
    pub(super) fn jobs(&mut self, layout: &Layout) {
        layout.puzzle.iter().for_each(|puzzle| self.puzzle(puzzle));
        for job in &layout.jobs {
            self.heading("[[job]]").text("id", &job.id);
            self.raw("wagons", list(job.wagons.iter().map(|wagon| quoted(&wagon.to_string()))));
            self.optional("from", job.from.as_deref().map(quoted)).text("to", &job.to);
            self.unless(0.0, "begun", job.begun).number("done", job.done);
        }
    }

    fn puzzle(&mut self, Puzzle { rules, score }: &Puzzle) {
        self.heading("[puzzle]").text("kind", rules.name());
        if let Rules::Inglenook { roads: [headshunt, sidings @ ..], deal } = rules {
            self.text("headshunt", headshunt).raw("sidings", list(sidings.iter().map(|id| quoted(id))));
            self.raw("deal", deal.to_string());
        }
        if *score != Score::default() {
            self.heading("[puzzle.score]").number("begun", score.begun).number("done", score.done);
            self.unless(0.0, "moves", score.moves as f64).number("siding", score.siding.map(|it| it as f64));
            self.unless(0.0, "hints", score.hints as f64).unless(0.0, "faults", score.faults as f64);
            self.number("last_fault", score.last_fault).number("fewest", score.fewest.map(|it| it as f64));
        }
    }
}
