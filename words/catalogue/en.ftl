## Names. WORD($role) and WORD($side) look them up, and may ask for a `form`.

pawn = pawn
knight = knight
bishop = bishop
rook = rook
queen = queen
king = king
white = White
black = Black
english = English
russian = Russian
czech = Czech
german = German

side_name = { WORD($side) }
player_name = Player
engine_name = Urok
pair = { $first } and { $second }

## How a game ends

ends_in_checkmate = { WORD($winner) } wins by checkmate
ends_in_stalemate = draw by stalemate
ends_in_insufficient_material = draw by insufficient material
ends_in_fifty_moves = draw by the fifty-move rule
ends_in_repetition = draw by threefold repetition
ends_in_agreement = draw by agreement
ends_in_resignation = { WORD($loser) } resigns
ended_earlier = the saved game is already decided

## A game in the terminal

play_greeting = You play { WORD($side) } against Urok at level { $level }. Type a move, or `help`.
play_help =
    Type a move in any notation, such as e4, Nf3, g1f3, Кf3, Jf3 or O-O, or one of these:
      hint    suggest a move
      undo    take back your last move
      moves   list the legal moves, and those played so far
      board   show the board again
      draw    offer a draw
      resign  give up the game
      threat  say what Urok threatens
      flip    turn the board round
      help    show this
      quit    leave
your_move = Your move: { $number }
urok_plays = Urok plays { $mv }
try_move = Try { $mv }
unknown_input = `{ $text }` is no move or command; try `help`.
refused_move = { $text }: { $cause }.
nothing_to_take_back = There is no move of yours to take back.
draw_declined = Urok declines, and plays on.
game_over = Game over: { $ending }. { $result }
review_question = Review the game? (yes, no or undo)
review_question_again = The game is over. Type yes, no or undo.
not_saved = The game is not saved: { $cause }
moves_played = Played: { $moves }
moves_legal = Legal: { $moves }
last_move = Last move: { $mv }
in_check = { WORD($side) } is in check.
material_level = Material: White { $white }, Black { $black }
material_uneven = Material: White { $white }, Black { $black } ({ WORD($leader) } +{ $lead })

## What may be typed at the prompt, in lower case and with commas between the spellings

command_hint = hint
command_undo = undo
command_moves = moves
command_board = board
command_draw = draw
command_resign = resign
command_help = help, ?
command_quit = quit, exit
command_yes = yes, y, review
command_no = no, n

## Coaching in a game

command_threat = threat
command_flip = flip
warning = Careful: { $text }
take_back_question = Take it back? (yes or no)
hint_motif = The idea: { $motif }.
hint_mate = There is a mate in { $moves }.
hint_material = You can win material.
hint_man = Look at { WORD($man) }.
threatens_nothing = Urok threatens nothing that wins by force.
threatens_king = Your king is in check.
threatens_mate = Urok threatens mate in { $moves }: { $line }
threatens_attack = Urok threatens a decisive attack: { $line }
threatens_material = Urok threatens to win { $material }: { $line }
threatens_promotion = Urok threatens to promote a pawn: { $line }
clocks = Clock: White { $white }, Black { $black }
ends_on_time = { WORD($loser) } loses on time
ends_on_time_in_a_draw = draw, since the time is up but a bare king cannot mate

## The rule that a move breaks

move_needs_two_squares = a move is written as two squares, like e2e4 or e7e8q
no_piece = there is no piece on { $square }
not_own_piece = the { WORD($role) } on { $square } is { WORD($owner) }'s, and it is not { WORD($owner) }'s move
unreachable = a { WORD($role) } cannot go from { $from } to { $to }
blocked = the { WORD($role) } on { $square } is in the way
own_man = the { WORD($role) } on { $square } is of the same side, and cannot be captured
en_passant_closed = en passant is allowed only right after the pawn on { $square } has advanced two squares
nothing_to_capture = a pawn moves diagonally only to capture, and there is nothing to capture on { $square }
promotion_needed = a pawn that reaches the last rank must become a queen, rook, bishop or knight, as in e8=Q or e7e8q
promotion_impossible = only a pawn that reaches the last rank is promoted
king_into_check = the king would be in check on { $square }
check_unanswered = the king would stay in check from the { WORD($role) } on { $square }
pinned = the { WORD($role) } on { $square } is pinned: the move would put its own king in check
no_short_castling_right = the right to castle short is gone: the king or that rook has moved
no_long_castling_right = the right to castle long is gone: the king or that rook has moved
castling_blocked = castling needs { $square } to be empty
castling_out_of_check = the king may not castle while it is in check
castling_across_attack = the king would cross { $square }, which is attacked
other_position = the move belongs to another position

## A move as it is written

unreadable_move = this is not a move in English, Russian, Czech, figurine or UCI notation
foreign_letter = { WORD($notation) } notation has no such piece
none_can_go = no { WORD($role) } can go to { $to }
no_pawn_can_capture = no pawn on the { $from }-file can capture on the { $to }-file
other_piece = the piece on { $square } is a { WORD($found) }, not a { WORD($written) }
ambiguous_move = the { WORD($role) }s on { $squares } can { $count ->
        [2] both
       *[other] all
    } go there
pass_in_check = a side that is in check cannot pass
pass = a player may not pass
move_after_checkmate = the game has already ended in checkmate
move_after_stalemate = the game has already ended in stalemate

## Positions

fen_empty = the FEN is empty
fen_rank_count = a FEN has 8 ranks, and this one has { $count }
fen_rank_length = rank { $rank } of the FEN does not have 8 squares
fen_unknown_piece = { $sign } in rank { $rank } of the FEN is neither a piece nor a count of empty squares
fen_turn = the side to move in a FEN is `w` or `b`, not `{ $text }`
fen_castling = { $sign } in the FEN is not a castling right
fen_en_passant = `{ $text }` in the FEN is not an en passant square
fen_counter = `{ $text }` in the FEN is not a move counter
fen_extra_field = `{ $text }` follows the six fields of the FEN
missing_king = { WORD($side) } has no king
several_kings = { WORD($side) } has more than one king
too_many_men = { WORD($side) } has more than 16 men
pawn_on_back_rank = the pawn on { $square } stands on a back rank
opponent_in_check = { WORD($side) } is in check, but is not to move
listing_unnamed_man = the listing does not say what stands on { $square }: write a piece's letter before it, or `п.` for a pawn
listing_unknown_word = `{ $text }` in the listing is not a piece on a square
listing_shared_square = the listing has two men on { $square }
listing_impossible = in the listing, { $cause }
no_position = `{ $text }` is not a position in FEN or EPD
not_one_position = this is not one position

## Games

at_line_of_game = line { $line }, game { $game }: { $cause }
no_game = no game or position found
not_text = no game found: this is not plain text, so unpack it or save it as text first
game_too_long = the game has more than the limit of { $megabytes } MB of text
variations_too_deep = variations are nested more than the limit of { $limit } deep
other_variant = the variant `{ $name }` is not supported, only standard chess and Chess960
missing_move = { WORD($side) }'s move { $number } is missing: the next move is numbered { $next }
bad_tag = a tag is written [Name "value"], and `{ $text }` is not
unclosed_comment = the comment that opens here is never closed with `{"}"}`
unopened_comment = `{"}"}` closes a comment that was never opened
unclosed_variation = the variation that opens here is never closed with `)`
unopened_variation = `)` closes a variation that was never opened
variation_without_move = a variation must follow the move that it replaces
language_in_doubt = the moves are legal in both { WORD($first) } and { WORD($second) } notation, with different meanings

## Notes on a game that is kept

left_out = The game is kept, and `{ $text }` is left out.
made_comment = The game is kept. `{ $text }` is left out of its moves, and becomes a comment.
variation_closed_before = The game is kept, and the variation ends before `{ $text }`.
variation_closed_at_end = The game is kept up to that bracket, and all that follows is read as the variation.
also_german = read as Czech, where S is a bishop; the moves are also legal in German, where it is a knight
read_as_move = `{ $text }` stands in the prose, and is read as a move of the game; put it in braces if it is none
read_as_comment = `{ $text }` is read as part of a comment, and not as the game's moves
read_as_castling = the last `{ $text }` is read as castling, and not as the result
read_as_result = the last `{ $text }` is read as the result, a loss for both sides, and not as castling

## The command line: its files and its flags

name_the_language = { $cause }; name the language with --from
mixed_languages = { $cause }; the game mixes languages, so mend it or name one with --from
read_as_language = { $cause } (read as { WORD($notation) }; --from names another language)
read_as_encoding = { $cause } (read as { $encoding }; --encoding names another encoding)
system_error = { $text }
standard_input = standard input
name_a_file = name a file to read, or `-` to type its text
output_is_input = --output names the input { $path }; choose another name
cannot_write = cannot write { $path }: { $cause }
cannot_write_output = cannot write the output: { $cause }
not_writable = it is not a writable file
results_set_aside = { $path } is left as it was; the results are in { $aside }
results_so_far = the results so far are in { $path }
nothing_written = nothing was finished, so { $path } is not written
interrupted = interrupted: { $outcome }
standard_output_is_input = the output goes into the input { $path }; send it to another file
save_in_use = another game is being saved to { $path }; end that game, or choose another name
save_needs_file = --save needs a file's name, and { $path } is none
save_exists = { $path } exists; choose another name, or go on with its game by adding --resume { $path }
resume_needs_file = --resume needs a file, since your moves come from standard input
resume_needs_one_game = { $path }: --resume needs a file with one game, and this has more
resume_null_move = { $path }: a game with a null move cannot be resumed
progress_in_moves = { $count } moves in { $time }
progress_in_positions = { $count } positions in { $time }
progress_in_games = { $count } games in { $time }

## Material, as the object of a verb

counted_men = { $count ->
        [1] a { WORD($role) }
        [2] two { WORD($role) }s
        [3] three { WORD($role) }s
        [4] four { WORD($role) }s
        [5] five { WORD($role) }s
        [6] six { WORD($role) }s
        [7] seven { WORD($role) }s
        [8] eight { WORD($role) }s
       *[other] { $count } { WORD($role) }s
    }
men_for_men = { $given } for { $received }
the_exchange = the exchange

## What a review says of a move. The move is the subject, and stands before these words.

allows_mate = allows mate in { $moves }
misses_mate = misses mate in { $moves }
stalemates = stalemates
allows_perpetual_check = allows perpetual check
allows_stalemate = allows stalemate
allows_insufficient_material = allows a draw by insufficient material
allows_fifty_moves = allows a draw by the fifty-move rule
allows_repetition = allows a draw by threefold repetition
loses = loses { $material }
misses_win = misses the chance to win { $material }
allows_promotion = lets a pawn become a { WORD($role) } ({ $value })
misses_promotion = misses the chance to make a pawn a { WORD($role) } ({ $value })
is_only_move = is the only good move
is_inaccuracy = is an inaccuracy
is_mistake = is a mistake
is_blunder = is a blunder

## What a review says of a move that loses no material outright

gives_back = lets the opponent win { $material } in return
allows_attack = allows a decisive attack
misses_attack = misses a decisive attack
lets_the_win_go = turns a won ending into a drawn one
lets_the_draw_go = turns a drawn ending into a lost one
loses_the_ending = leads to a lost ending
faces_mate = is answered by mate in { $moves }, but no other move saves the game either
opens_king = costs the king some of its pawn cover
allows_checks = lets the opponent chase the king with checks
loses_castling = costs the right to castle
delays_castling = leaves the king in the centre
allows_passed_pawn = gives the opponent a passed pawn on { $square }
allows_rook_inside = lets a rook break in on { $square }
trades_queens = leads to a trade of queens while behind in material
gets_doubled_pawns = leads to doubled pawns on the { $file }-file
gets_isolated_pawn = leads to an isolated pawn on { $square }
loses_bishop_pair = leaves only the opponent with two bishops
loses_time = loses time, since { WORD($man) } is chased away
delays_development = leaves { $men } at home
allows_knight_inside = lets a knight settle on { $square }
retreats = puts { WORD($man) }, from where it has far fewer moves
allows_pawn_thrust = allows a pawn thrust to { $square }
misses_knight_inside = misses the chance to settle a knight on { $square }
misses_pawn_thrust = misses the chance of a pawn thrust to { $square }
misses_gaining_time = misses the chance to gain time by chasing { WORD($man) }
misses_opening_king = misses the chance to open the other king's pawn cover
misses_checks = misses the chance to chase the king with checks
misses_stopping_castling = misses the chance to keep the opponent from castling
misses_passed_pawn = misses the chance of a passed pawn on { $square }
misses_rook_inside = misses the chance to break in with a rook on { $square }
misses_doubling_pawns = misses the chance to double the opponent's pawns on the { $file }-file

## Motifs

man_on_square = the { $name } on { $square }
man_as_object = { WORD($man) }
motif_name = { $kind ->
        [hanging_piece] hanging piece
        [fork] fork
        [pin] pin
        [skewer] skewer
        [discovered_attack] discovered attack
        [double_check] double check
        [trapped_piece] trapped piece
        [removes_defender] removing the defender
        [back_rank_mate] back-rank mate
       *[smothered_mate] smothered mate
    }
takes_hanging_piece = { $mv } takes { WORD($victim) }, which nothing defends
forks = { $mv } forks { $targets }
forks_and_wins = { $mv } forks { $targets }, and wins the { WORD($prize) } ({ $value })
skewers = { $mv } skewers { WORD($front) }, and { WORD($behind) } behind it falls
wins_pinned_man = { $mv } attacks { WORD($pinned) }, which is pinned to { WORD($behind) }
uses_pin = { $mv } works because { WORD($pinned) } is pinned to { WORD($behind) }
uncovers_check = { $mv } uncovers a check from { WORD($slider) }
uncovers_attack = { $mv } uncovers an attack by { WORD($slider) } on { WORD($target) }
gives_double_check = { $mv } is a double check, which only a move of the king can answer
traps = After { $mv }, { WORD($victim) } has no safe square
takes_defender = { $mv } takes { WORD($defender) }, the defender of { WORD($target) }
deflects = { $mv } draws { WORD($defender) } away from the defence of { WORD($target) }
mates_on_back_rank = { $mv } mates on the back rank, where the king's own men shut it in
smothers = { $mv } is a smothered mate: the king's own men fill every square around it

## A review as a whole

better = Better: { $line } ({ $score })
score_of_checkmate = mate
result = Result: { $result }
no_moves_to_review = No moves to review.
no_mistakes = No mistakes found.
accuracy_of = { WORD($side) }: accuracy { $percent }%
only_moves = { $count ->
        [one] { $count } only move
       *[other] { $count } only moves
    }
inaccuracies = { $count ->
        [one] { $count } inaccuracy
       *[other] { $count } inaccuracies
    }
mistakes = { $count ->
        [one] { $count } mistake
       *[other] { $count } mistakes
    }
blunders = { $count ->
        [one] { $count } blunder
       *[other] { $count } blunders
    }

## The review's page

page_title = { $title } · Urok review
games = { $count ->
        [one] { $count } game
       *[other] { $count } games
    }
game_number = Game { $number }
accuracy_in_each_game = Accuracy in each game
accuracy = Accuracy
all_games = All games
the_board = The board
start = Start
previous_move = Previous move
next_move = Next move
next_mistake = Next mistake
flip = Flip
whites_chances = White’s winning chances

## A pupil's progress

summary_title = Summary for { $player }: { $games }
accuracy_by_phase = Accuracy by phase
phase = { $phase ->
        [opening] opening
        [middlegame] middlegame
       *[endgame] endgame
    }
motifs_suffered = Motifs that punished a mistake
motifs_missed = Motifs that were missed
the_clock = The clock
mistakes_in_haste = Mistakes made in haste: { $count } of { $total }
mistakes_in_time_trouble = Mistakes made short of time: { $count } of { $total }
thing_to_work_on = To work on, { $number }: { $advice }
work_on_suffered = see the opponent's tactic in time ({ $motif })
work_on_missed = find your own tactic ({ $motif })
work_on = { $theme ->
        [allowed_mate] look at the opponent's checks before each move
        [missed_mate] look at all your own checks
        [lost_material] ask before each move what the opponent can capture
        [missed_material] look at all your own captures
        [king_safety] keep the king safe
        [development] bring the pieces out early
        [endings] practise endings
        [haste] take more time over a move
       *[time_trouble] save time for the end of the game
    }
no_such_player = no game has the player `{ $name }`; the players are: { $names }
no_players = no game has the player `{ $name }`: the games name no players

## Exercises

exercises = Exercises
answers = Answers
to_move = { WORD($side) } to move
played_in_the_game = The game went { $mv }.
no_exercises = No mistake in these games has one clear answer.
asking_needs_files = --format ask needs the games in a file and no --output, since it talks with you at the terminal
quiz_help = Type the best move. `hint` helps, `resign` shows the answer, and `quit` leaves.
exercise_number = Exercise { $number } of { $total } ({ $source })
right_answer = Right!
wrong_answer = Not this: { $text }
solved_alone = Solved at the first try: { $solved } of { $total }

## An analysis

analysed_game_is_over = The game is over: { $ending }.
depth = depth { $depth }
solved = Solved.
not_solved = Not solved.
solved_of = Solved { $solved } of { $total }
