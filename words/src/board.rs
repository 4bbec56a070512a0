//! The keys of `catalogue/board/`: the board in a browser, and the review's page.

use fluent_bundle::FluentArgs;
use urok_movegen::{Color, Role, Square};

use crate::catalogue::{Variable, look_up};
use crate::sentences::Words;

sentences! {
    // A move, for a screen reader
    spoken_move(side: Color, role: Role, from: Square, to: Square);
    spoken_capture(side: Color, role: Role, from: Square, victim: Role, on: Square);
    spoken_short_castling(side: Color);
    spoken_long_castling(side: Color);
    spoken_pass(side: Color);
    spoken_promotion(role: Role);
    spoken_check();
    spoken_checkmate();

    // A reviewed game
    the_moves();
    the_end();
    previous_mistake();
    whose_mistakes();
    both_sides();
    refutation();
    better_was();
    before_the_move();
    after_the_move();
    back_to_the_game();
    game_stops_short();
    fault_in_the_text();
    legend();
    legend_mark(mark: &str);
    legend_arrow(ink: &str);
    legend_score();
    legend_mate();
    legend_accuracy();
    legend_graph();
    legend_keys();

    // Starting the server
    serving_at(address: &str);
    cannot_open_browser();
    port_in_use(port: &str);
    cannot_listen(cause: &str);
    folder_in_use(path: &str);
    no_data_folder();

    // What the server refuses
    not_let_in();
    cannot_work(cause: &str);
    cannot_read(path: &str, cause: &str);
    not_one_playable_game();
    damaged_at_line(line: usize);
    damaged_exercise();
    made_by_a_later_urok();
    no_such_game();
    no_such_review();
    no_such_exercise();
    upload_too_large(megabytes: usize);
    too_many_games(limit: usize);
    illegal_move(rule: &str);

    // Around the screens
    own_language();
    the_language();
    screens();
    play();
    review();
    analyse();
    practise();
    my_games();
    server_gone();
    needs_scripts();
    cancel();
    go_on();

    // Making a move
    board_by_keys();
    role_name(role: Role);
    man_name(side: Color, role: Role);
    promote_to();
    type_a_move();
    make_the_move();

    // A new game
    new_game();
    resume_the_game();
    your_side();
    either_side();
    uroks_level();
    level_name(level: u32);
    chess_clock();
    no_clock();
    clock_choice(minutes: u32, seconds: u32);
    starting_position();
    usual_start();
    chess_960();
    own_position();
    urok_without(role: Role);
    position_in_fen();
    coach();
    what_the_coach_does();
    start_the_game();

    // A game
    level_number(level: u32);
    material();
    how_material_counts();
    it_is_your_move();
    you_are_in_check();
    urok_is_thinking();
    take_it_back_question();
    you_won();
    urok_won();
    it_is_a_draw();
    taken_back();
    give_a_hint();
    show_the_threat();
    take_back();
    play_on();
    offer_a_draw();
    resign();
    resign_question();
    review_the_game();

    // Reviews
    review_games();
    what_a_review_does();
    paste_or_drop_games();
    example_game();
    upload_limits(megabytes: usize, games: usize);
    start_the_review();
    choose_a_file();
    reviewing();
    review_stopped();
    games_reviewed(ready: usize, total: usize);
    summary_for();
    nobody();
    practise_the_mistakes();
    save_as_a_page();
    save_as_pgn();
    new_review();

    // Analysis
    best_lines();
    make_main_line();
    delete_from_here();
    play_from_here();
    start_over();
    start_over_question();
    paste_a_position_or_a_game();
    load();
    only_the_first_game();
    set_up_a_position();
    how_to_set_up();
    move_men();
    remove_men();
    empty_board();
    may_castle_short(side: Color);
    may_castle_long(side: Color);
    analyse_the_position();

    // Practice
    find_the_best_move();
    it_has_come_back();
    it_will_come_back();
    try_again();
    show_the_answer();
    next_exercise();
    no_exercises_yet();
    no_exercises_left();
    exercises_ready();
    exercises_for_later();
    exercises_learnt();
    looking_for_exercises();

    // My games
    no_games_yet();
    games_are_in(path: &str);
    moves_so_far(count: usize);
    unfinished();
    review_all_games();
    show_more();
    delete();
    delete_question();
}

#[cfg(test)]
pub(crate) const BOARD_KEYS: &[(&str, &[&str])] = KEYS;
