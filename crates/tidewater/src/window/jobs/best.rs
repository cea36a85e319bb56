//! The best scores, which are kept with the preferences under each puzzle's title.

use tidewater_jobs::{Game, clock_text};

use crate::{preferences::Scores, window::project::Project};

/// Those of the puzzle that is open.
#[derive(Default)]
pub struct Best {
    /// Whether the game that has just ended set one.
    pub is_new: bool,
    own: Option<f64>,
    is_time: bool,
    /// Of all deals, the fewest moves that were made beyond those needed.
    over: Option<f64>,
}

impl Best {
    /// Reads them, after entering the score of a game that has just been won.
    pub fn follow(&mut self, project: &Project, scores: &mut Scores, has_won: bool) {
        let (referee, title) =
            (&project.crew.referee, project.layout().title.as_deref().unwrap_or("untitled"));
        let (score, overall) = (referee.score, format!("{title}, moves over the fewest"));
        let (key, result) = match &referee.game {
            Some(Game::Inglenook(game)) => {
                let is_fair = score.hints + score.faults == 0 && score.moves > 0;
                (format!("{title}, deal {}, moves", game.deal), is_fair.then_some(score.moves as f64))
            }
            Some(Game::Timesaver(_)) => {
                (format!("{title}, seconds"), Some(referee.seconds(project.simulation.time()).floor()))
            }
            None => return,
        };
        self.is_time = matches!(referee.game, Some(Game::Timesaver(_)));
        if let Some(result) = result.filter(|_| has_won) {
            self.is_new = enter(scores, &key, result);
            score.fewest.into_iter().for_each(|fewest| _ = enter(scores, &overall, result - fewest as f64));
        }
        self.is_new &= score.done.is_some();
        (self.own, self.over) = (scores.get(&key).copied(), scores.get(&overall).copied());
    }

    pub fn shown(&self) -> String {
        self.own.map_or("–".to_owned(), |best| if self.is_time { clock_text(best) } else { best.to_string() })
    }

    pub fn overall(&self) -> String {
        match self.over {
            None => String::new(),
            Some(..=0.0) => "Best ever: perfect".to_owned(),
            Some(over) => format!("Best ever: {over} over"),
        }
    }
}

/// Says whether it is lower than any before.
fn enter(scores: &mut Scores, key: &str, score: f64) -> bool {
    let is_best = scores.get(key).is_none_or(|best| score < *best);
    scores.extend(is_best.then(|| (key.to_owned(), score)));
    is_best
}
