## A move, for a screen reader

spoken_move = { WORD($side) }: { WORD($role) } from { $from } to { $to }.
spoken_capture = { WORD($side) }: { WORD($role) } from { $from } takes the { WORD($victim) } on { $on }.
spoken_short_castling = { WORD($side) } castles short.
spoken_long_castling = { WORD($side) } castles long.
spoken_pass = { WORD($side) } passes.
spoken_promotion = The pawn becomes a { WORD($role) }.
spoken_check = Check.
spoken_checkmate = Checkmate.

## A reviewed game

the_moves = The moves
the_end = End
previous_mistake = Previous mistake
whose_mistakes = Look for the mistakes of
both_sides = Both sides
refutation = The answer:
better_was = Better:
before_the_move = Before the move
after_the_move = After the move
back_to_the_game = Back to the game
game_stops_short = The game is shown only up to a fault in its text:
fault_in_the_text = A fault in the text:
legend = What the signs mean
legend_mark = { $mark ->
        [only] The only good move, and not an obvious one.
        [inaccuracy] An inaccuracy: it gives up a little of the winning chances.
        [mistake] A mistake: it gives up much of them, or loses material.
       *[blunder] A blunder: it costs about two pawns or more, or allows or misses a mate.
    }
legend_arrow = { $ink ->
        [good] Green: the better move.
        [bad] Red: the mistake that was played.
       *[motif] Violet: the answer to a mistake, or the attack that makes a tactic. Rings mark the pieces that it concerns.
    }
legend_score = Who is better, in pawns: plus for White, minus for Black.
legend_mate = White mates in three moves. With a minus, Black does.
legend_accuracy = Accuracy: how near a side's moves came to the best ones. Playing the best move every time gives 100%.
legend_graph = The graph: the more of it is light, the better White's chances. Each dot is a marked move.
legend_keys = The arrow keys step through the moves, and Esc leaves a side line.

## Starting the server

serving_at =
    Urok's board is at { $address }
    Keep this window open while you play. Ctrl+C stops it.
cannot_open_browser = No browser could be started, so open that address yourself.
port_in_use = port { $port } is in use by another program; name another with --port, or leave --port out
cannot_listen = cannot open a port for the board: { $cause }
folder_in_use = another `urok serve` is using { $path }; open the address that it printed, stop it, or name another folder with --data
no_data_folder = the system names no data folder; name one with --data

## What the server refuses

not_let_in = This address does not open Urok's board. Use the one that `urok serve` printed: it is new at each start.
cannot_work = Urok cannot do this now: { $cause }
cannot_read = cannot read { $path }: { $cause }
not_one_playable_game = it must hold just one game, whole and with no null move
damaged_at_line = it is damaged at line { $line }; mend it, or move it away to start afresh
damaged_exercise = an exercise in it is damaged; mend it, or move it away to start afresh
made_by_a_later_urok = it was written by a later version of Urok
no_such_game = There is no such game. It may have been deleted.
no_such_review = This review is no longer here. Start it again.
no_such_exercise = This exercise is no longer here.
upload_too_large = This is more than the limit of { $megabytes } MB. Split it into smaller parts.
too_many_games = These are more than the limit of { $limit } games. Split them into smaller parts.
illegal_move = Not allowed: { $rule }.

## Around the screens

own_language = English
the_language = Language
screens = Screens
play = Play
review = Review
analyse = Analyse
practise = Practise
my_games = My games
server_gone = Urok has stopped. Your games are saved: run `urok serve` again, and open the address that it prints.
needs_scripts = The board needs JavaScript. Allow it for this page.
cancel = Cancel
go_on = Continue

## Making a move

board_by_keys = The board. The arrow keys choose a square, and Enter picks a piece up or puts it down.
role_name = { WORD($role) }
man_name = { WORD($side) }'s { WORD($role) }
promote_to = What does the pawn become?
type_a_move = Or type a move: Nf3
make_the_move = Move

## A new game

new_game = New game
resume_the_game = Continue your game
your_side = Your side
either_side = Random
uroks_level = Urok's level
level_name = { $level ->
        [400] First steps
        [700] Beginner
        [1100] Improving
        [1500] Experienced
        [2000] Strong
       *[2500] Very strong
    }
chess_clock = Clock
no_clock = No clock
clock_choice = { $seconds ->
        [0] { $minutes } min
       *[other] { $minutes } min + { $seconds } s a move
    }
starting_position = Start position
usual_start = The usual one
chess_960 = Chess960
own_position = My own position
urok_without = Odds: no { WORD($role) } for Urok
position_in_fen = The position, as FEN or as the moves that lead to it
coach = Coach
what_the_coach_does = Warns of blunders, and gives hints step by step.
start_the_game = Start the game

## A game

level_number = level { $level }
material = Material
how_material_counts = Pawn 1, knight 3, bishop 3, rook 5, queen 9
it_is_your_move = Your move
you_are_in_check = Check! Your move
urok_is_thinking = Urok is thinking…
take_it_back_question = Take that move back?
you_won = You won!
urok_won = Urok won
it_is_a_draw = A draw
taken_back = Taken back.
give_a_hint = Hint
show_the_threat = Threat
take_back = Take back
play_on = Play on
offer_a_draw = Offer a draw
resign = Resign
resign_question = Give up this game?
review_the_game = Review the game

## Reviews

review_games = Review games
what_a_review_does = Urok finds the mistakes, says why they are mistakes, and shows the better moves.
paste_or_drop_games = Paste one game or many, or drop a file here
example_game = 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#
upload_limits = PGN or plain moves, in English, Russian, Czech, German or figurine notation. Up to { $megabytes } MB and { $games } games at a time.
start_the_review = Start the review
choose_a_file = Choose a file
reviewing = Reviewing…
review_stopped = Stopped.
games_reviewed = Games ready: { $ready } of { $total }
summary_for = Summary for
nobody = no one
practise_the_mistakes = Practise the mistakes
save_as_a_page = Save as a page
save_as_pgn = Save as PGN
new_review = New review

## Analysis

best_lines = Urok's best lines
make_main_line = Make main line
delete_from_here = Delete from here
play_from_here = Play from here
start_over = Start over
start_over_question = Clear all the moves and variations?
paste_a_position_or_a_game = Paste a position (FEN) or a game
load = Load
only_the_first_game = The text has several games, and this is the first.
set_up_a_position = Set up a position
how_to_set_up = Pick a piece, and then its squares on the board.
move_men = Move pieces
remove_men = Remove pieces
empty_board = Empty board
may_castle_short = { WORD($side) } may castle short
may_castle_long = { WORD($side) } may castle long
analyse_the_position = Analyse

## Practice

find_the_best_move = Find the move that is clearly the best.
it_has_come_back = This one has been hard before.
it_will_come_back = This exercise will come back, so that you can solve it on your own.
try_again = Try again
show_the_answer = Show the answer
next_exercise = Next
no_exercises_yet = Exercises come from the mistakes in your own games. Play against Urok, or review some games and choose “Practise the mistakes”.
no_exercises_left = That is all for now. The exercises that were hard come back after a day, and again after a week.
exercises_ready = to solve
exercises_for_later = for later
exercises_learnt = learnt
looking_for_exercises = Looking through your games for exercises…

## My games

no_games_yet = Each game that you play against Urok is saved here, after every move.
games_are_in = The games are PGN files in { $path }
moves_so_far = { $count ->
        [one] { $count } move
       *[other] { $count } moves
    }
unfinished = not finished
review_all_games = Review all
show_more = Show more
delete = Delete
delete_question = Delete this game for good?
