//! A game against Urok, as its page is sent it.

use serde::Serialize;
use urok_coach::Ending;
use urok_coach::internal::with_names_in;
use urok_eval::{material, piece_value};
use urok_movegen::{Color, Role};
use urok_notation::{GameResult, side_tag};
use urok_review::internal::page::{Tree, side_key};
use urok_words::InWords;
use urok_words::internal::Words;

use super::table::State;
use crate::folder::OwnFile;
use crate::position::Offer;
use crate::remark::Remark;

#[derive(Serialize)]
pub struct TableView {
    player: &'static str,
    phase: Phase,
    status: String,
    nodes: Tree,
    /// While the person is to move.
    offer: Option<Offer>,
    white: SideView,
    black: SideView,
    remark: Option<Remark>,
    unsaved: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Phase {
    Moving,
    Waiting,
    Warned,
    Over,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SideView {
    name: String,
    level: Option<String>,
    /// By 1/3/3/5/9.
    material: i32,
    milliseconds: Option<u128>,
    is_running: bool,
}

impl TableView {
    pub fn new(state: &State, file: &OwnFile, words: Words) -> TableView {
        let record = with_names_in(state.record.clone(), words.language);
        let game = record.game();
        let position = game.position();
        let player = state.terms.player;
        let phase = match state.ending {
            Some(_) => Phase::Over,
            None if state.is_warned => Phase::Warned,
            None if position.turn() == player => Phase::Moving,
            None => Phase::Waiting,
        };
        let side_view = |side: Color| {
            let is_running = state.is_clock_running && position.turn() == side;
            let since = if is_running { state.moment.elapsed() } else { Default::default() };
            SideView {
                name: record.tag(side_tag(side)).map_or(words.side_name(side), String::from),
                level: (side != player).then(|| words.level_number(state.terms.elo)),
                material: material(position, side) / piece_value(Role::Pawn),
                milliseconds: state.clocks[side.index()].map(|left| left.saturating_sub(since).as_millis()),
                is_running,
            }
        };
        let ending = state.ending.map(|ending| Remark::plain(ending.in_words(words.language)));
        TableView {
            player: side_key(player),
            phase,
            status: match (state.ending, phase) {
                (Some(ending), _) => outcome_for(player, ending, words),
                (None, Phase::Warned) => words.take_it_back_question(),
                (None, Phase::Waiting) => words.urok_is_thinking(),
                (None, _) if position.in_check() => words.you_are_in_check(),
                (None, _) => words.it_is_your_move(),
            },
            nodes: Tree::of(&record, words, words.language.notation()),
            offer: (phase == Phase::Moving).then(|| Offer::new(position, words)),
            white: side_view(Color::White),
            black: side_view(Color::Black),
            remark: ending.or_else(|| state.news.iter().find_map(|event| Remark::on(event, position, words))),
            unsaved: state.unsaved.as_ref().map(|cause| words.not_saved(&file.unwritable(cause, words).to_string())),
        }
    }
}

fn outcome_for(player: Color, ending: Ending, words: Words) -> String {
    match ending.result() {
        GameResult::Won(winner) if winner == player => words.you_won(),
        GameResult::Won(_) => words.urok_won(),
        GameResult::Drawn | GameResult::Open => words.it_is_a_draw(),
    }
}
