//! The keys of the catalogue, each with the types of its variables.

use fluent_bundle::FluentArgs;
use urok_movegen::{Color, File, Rank, Role, Square};
use urok_notation::Notation;

use crate::Language;
use crate::catalogue::{ManOnSquare, Variable, look_up};

/// The catalogue of one language. Each method gives the sentence whose key is its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Words {
    /// The language of the sentences.
    pub language: Language,
}

macro_rules! sentences {
    ($($key:ident($($variable:ident: $Type:ty),*);)*) => {
        #[allow(missing_docs)]
        impl Words {
            $(pub fn $key(self, $($variable: $Type),*) -> String {
                let variables: [(&str, fluent_bundle::FluentValue); _] = [$((stringify!($variable), $variable.value())),*];
                look_up(self.language, stringify!($key), &FluentArgs::from_iter(variables))
            })*
        }

        #[cfg(test)]
        const KEYS: &[(&str, &[&str])] = &[$((stringify!($key), &[$(stringify!($variable)),*])),*];
    };
}

sentences! {
    // Names
    side_name(side: Color);
    player_name();
    engine_name();
    pair(first: &str, second: &str);

    // How a game ends
    ends_in_checkmate(winner: Color);
    ends_in_stalemate();
    ends_in_insufficient_material();
    ends_in_fifty_moves();
    ends_in_repetition();
    ends_in_agreement();
    ends_in_resignation(loser: Color);
    ended_earlier();

    // A game in the terminal
    play_greeting(side: Color, level: u32);
    play_help();
    your_move(number: &str);
    urok_plays(mv: &str);
    try_move(mv: &str);
    unknown_input(text: &str);
    refused_move(text: &str, cause: &str);
    nothing_to_take_back();
    draw_declined();
    game_over(ending: &str, result: &str);
    review_question();
    review_question_again();
    not_saved(cause: &str);
    moves_played(moves: &str);
    moves_legal(moves: &str);
    last_move(mv: &str);
    in_check(side: Color);
    material_level(white: i32, black: i32);
    material_uneven(white: i32, black: i32, leader: Color, lead: i32);

    // What may be typed at the prompt
    command_hint();
    command_undo();
    command_moves();
    command_board();
    command_draw();
    command_resign();
    command_help();
    command_quit();
    command_yes();
    command_no();

    // Coaching in a game
    command_threat();
    command_flip();
    warning(text: &str);
    take_back_question();
    hint_motif(motif: &str);
    hint_mate(moves: u32);
    hint_material();
    hint_man(man: ManOnSquare);
    threatens_nothing();
    threatens_king();
    threatens_mate(moves: u32, line: &str);
    threatens_attack(line: &str);
    threatens_material(material: &str, line: &str);
    threatens_promotion(line: &str);
    clocks(white: &str, black: &str);
    ends_on_time(loser: Color);
    ends_on_time_in_a_draw();

    // The rule that a move breaks
    move_needs_two_squares();
    no_piece(square: Square);
    not_own_piece(role: Role, square: Square, owner: Color);
    unreachable(role: Role, from: Square, to: Square);
    blocked(role: Role, square: Square);
    own_man(role: Role, square: Square);
    en_passant_closed(square: Square);
    nothing_to_capture(square: Square);
    promotion_needed();
    promotion_impossible();
    king_into_check(square: Square);
    check_unanswered(role: Role, square: Square);
    pinned(role: Role, square: Square);
    no_short_castling_right();
    no_long_castling_right();
    castling_blocked(square: Square);
    castling_out_of_check();
    castling_across_attack(square: Square);
    other_position();

    // A move as it is written
    unreadable_move();
    foreign_letter(notation: Notation);
    none_can_go(role: Role, to: Square);
    no_pawn_can_capture(from: File, to: File);
    other_piece(square: Square, found: Role, written: Role);
    ambiguous_move(role: Role, squares: &str, count: usize);
    pass_in_check();
    pass();
    move_after_checkmate();
    move_after_stalemate();

    // Positions
    fen_empty();
    fen_rank_count(count: usize);
    fen_rank_length(rank: Rank);
    fen_unknown_piece(sign: &str, rank: Rank);
    fen_turn(text: &str);
    fen_castling(sign: &str);
    fen_en_passant(text: &str);
    fen_counter(text: &str);
    fen_extra_field(text: &str);
    missing_king(side: Color);
    several_kings(side: Color);
    too_many_men(side: Color);
    pawn_on_back_rank(square: Square);
    opponent_in_check(side: Color);
    listing_unnamed_man(square: Square);
    listing_unknown_word(text: &str);
    listing_shared_square(square: Square);
    listing_impossible(cause: &str);
    no_position(text: &str);
    not_one_position();

    // Games
    at_line_of_game(line: usize, game: usize, cause: &str);
    no_game();
    not_text();
    game_too_long(megabytes: usize);
    variations_too_deep(limit: usize);
    other_variant(name: &str);
    missing_move(side: Color, number: i32, next: u32);
    bad_tag(text: &str);
    unclosed_comment();
    unopened_comment();
    unclosed_variation();
    unopened_variation();
    variation_without_move();
    language_in_doubt(first: Notation, second: Notation);

    // Notes on a game that is kept
    left_out(text: &str);
    made_comment(text: &str);
    variation_closed_before(text: &str);
    variation_closed_at_end();
    also_german();
    read_as_move(text: &str);
    read_as_comment(text: &str);
    read_as_castling(text: &str);
    read_as_result(text: &str);

    // The command line: its files and its flags
    name_the_language(cause: &str);
    mixed_languages(cause: &str);
    read_as_language(cause: &str, notation: Notation);
    read_as_encoding(cause: &str, encoding: &str);
    system_error(kind: &str, text: &str);
    standard_input();
    name_a_file();
    output_is_input(path: &str);
    cannot_write(path: &str, cause: &str);
    cannot_write_output(cause: &str);
    not_writable();
    results_set_aside(path: &str, aside: &str);
    results_so_far(path: &str);
    nothing_written(path: &str);
    interrupted(outcome: &str);
    standard_output_is_input(path: &str);
    save_in_use(path: &str);
    save_needs_file(path: &str);
    save_exists(path: &str);
    resume_needs_file();
    resume_needs_one_game(path: &str);
    resume_null_move(path: &str);
    progress_in_moves(count: &str, time: &str);
    progress_in_positions(count: &str, time: &str);
    progress_in_games(count: &str, time: &str);

    // Material, as the object of a verb
    counted_men(count: usize, role: Role);
    men_for_men(given: &str, received: &str);
    the_exchange();

    // What a review says of a move
    allows_mate(moves: u32);
    misses_mate(moves: u32);
    stalemates();
    allows_perpetual_check();
    allows_stalemate();
    allows_insufficient_material();
    allows_fifty_moves();
    allows_repetition();
    loses(material: &str);
    misses_win(material: &str);
    allows_promotion(role: Role, value: i32);
    misses_promotion(role: Role, value: i32);
    is_only_move();
    is_inaccuracy();
    is_mistake();
    is_blunder();

    // What a review says of a move that loses no material outright
    gives_back(material: &str);
    allows_attack();
    misses_attack();
    lets_the_win_go();
    lets_the_draw_go();
    loses_the_ending();
    faces_mate(moves: u32);
    opens_king();
    allows_checks();
    loses_castling();
    delays_castling();
    allows_passed_pawn(square: Square);
    allows_rook_inside(square: Square);
    trades_queens();
    gets_doubled_pawns(file: File);
    gets_isolated_pawn(square: Square);
    loses_bishop_pair();
    loses_time(man: ManOnSquare);
    delays_development(men: &str);
    allows_knight_inside(square: Square);
    retreats(man: ManOnSquare);
    allows_pawn_thrust(square: Square);
    misses_knight_inside(square: Square);
    misses_pawn_thrust(square: Square);
    misses_gaining_time(man: ManOnSquare);
    misses_opening_king();
    misses_checks();
    misses_stopping_castling();
    misses_passed_pawn(square: Square);
    misses_rook_inside(square: Square);
    misses_doubling_pawns(file: File);

    // Motifs
    man_on_square(name: &str, square: &str);
    man_as_object(man: ManOnSquare);
    motif_name(kind: &str);
    takes_hanging_piece(mv: &str, victim: ManOnSquare);
    forks(mv: &str, targets: &str);
    forks_and_wins(mv: &str, targets: &str, prize: Role, value: i32);
    skewers(mv: &str, front: ManOnSquare, behind: ManOnSquare);
    wins_pinned_man(mv: &str, pinned: ManOnSquare, behind: ManOnSquare);
    uses_pin(mv: &str, pinned: ManOnSquare, behind: ManOnSquare);
    uncovers_check(mv: &str, slider: ManOnSquare);
    uncovers_attack(mv: &str, slider: ManOnSquare, target: ManOnSquare);
    gives_double_check(mv: &str);
    traps(mv: &str, victim: ManOnSquare);
    takes_defender(mv: &str, defender: ManOnSquare, target: ManOnSquare);
    deflects(mv: &str, defender: ManOnSquare, target: ManOnSquare);
    mates_on_back_rank(mv: &str);
    smothers(mv: &str);

    // A review as a whole
    better(line: &str, score: &str);
    score_of_checkmate();
    result(result: &str);
    no_moves_to_review();
    no_mistakes();
    accuracy_of(side: Color, percent: &str);
    only_moves(count: usize);
    inaccuracies(count: usize);
    mistakes(count: usize);
    blunders(count: usize);

    // The review's page
    page_title(title: &str);
    games(count: usize);
    game_number(number: usize);
    accuracy_in_each_game();
    accuracy();
    all_games();
    the_board();
    start();
    previous_move();
    next_move();
    next_mistake();
    flip();
    whites_chances();

    // A pupil's progress
    summary_title(player: &str, games: &str);
    accuracy_by_phase();
    phase(phase: &str);
    motifs_suffered();
    motifs_missed();
    the_clock();
    mistakes_in_haste(count: usize, total: usize);
    mistakes_in_time_trouble(count: usize, total: usize);
    thing_to_work_on(number: usize, advice: &str);
    work_on_suffered(motif: &str);
    work_on_missed(motif: &str);
    work_on(theme: &str);
    no_such_player(name: &str, names: &str);
    no_players(name: &str);

    // Exercises
    exercises();
    answers();
    to_move(side: Color);
    played_in_the_game(mv: &str);
    no_exercises();
    asking_needs_files();
    quiz_help();
    exercise_number(number: usize, total: usize, source: &str);
    right_answer();
    wrong_answer(text: &str);
    solved_alone(solved: usize, total: usize);

    // An analysis
    analysed_game_is_over(ending: &str);
    depth(depth: u32);
    solved();
    not_solved();
    solved_of(solved: usize, total: usize);
}

impl Words {
    /// "a, b and c"
    pub fn list(self, items: &[String]) -> String {
        match items {
            [] => String::new(),
            [only] => only.clone(),
            [others @ .., last] => self.pair(&others.join(", "), last),
        }
    }
}

#[cfg(test)]
mod tests;
