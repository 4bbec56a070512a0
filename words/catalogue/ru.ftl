## Names. WORD($role) and WORD($side) look them up, and may ask for a `form`.

pawn = { $form ->
       *[nominative] пешка
        [genitive] пешки
        [accusative] пешку
        [plural] пешки
    }
knight = { $form ->
       *[nominative] конь
        [genitive] коня
        [accusative] коня
        [plural] кони
    }
bishop = { $form ->
       *[nominative] слон
        [genitive] слона
        [accusative] слона
        [plural] слоны
    }
rook = { $form ->
       *[nominative] ладья
        [genitive] ладьи
        [accusative] ладью
        [plural] ладьи
    }
queen = { $form ->
       *[nominative] ферзь
        [genitive] ферзя
        [accusative] ферзя
        [plural] ферзи
    }
king = { $form ->
       *[nominative] король
        [genitive] короля
        [accusative] короля
        [plural] короли
    }
white = { $form ->
       *[nominative] белые
        [capital] Белые
        [genitive] белых
        [instrumental] белыми
    }
black = { $form ->
       *[nominative] чёрные
        [capital] Чёрные
        [genitive] чёрных
        [instrumental] чёрными
    }
english = английской
russian = русской
czech = чешской
german = немецкой

side_name = { WORD($side, form: "capital") }
player_name = Игрок
engine_name = Урок
pair = { $first } и { $second }

## How a game ends

ends_in_checkmate = мат, { WORD($winner) } выиграли
ends_in_stalemate = ничья из-за пата
ends_in_insufficient_material = ничья из-за невозможности объявить мат
ends_in_fifty_moves = ничья по правилу пятидесяти ходов
ends_in_repetition = ничья из-за троекратного повторения позиции
ends_in_agreement = ничья по обоюдному согласию
ends_in_resignation = { WORD($loser) } сдались
ended_earlier = результат уже записан в сохранённой партии

## A game in the terminal

play_greeting = Вы играете { WORD($side, form: "instrumental") }, ваш противник — Урок, уровень { $level }. Введите ход или слово `помощь`.
play_help =
    Введите ход в любой нотации, например e4, Кf3, g1f3 или 0-0, либо одну из команд:
      подсказка  посоветовать ход
      назад      взять назад ваш последний ход
      ходы       показать сделанные и возможные ходы
      доска      снова показать доску
      ничья      предложить ничью
      сдаюсь     сдать партию
      угроза     сказать, чем грозит Урок
      поворот    перевернуть доску
      помощь     показать этот список
      выход      выйти
your_move = Ваш ход: { $number }
urok_plays = Урок играет { $mv }
try_move = Попробуйте { $mv }
unknown_input = `{ $text }` — это не ход и не команда; введите `помощь`.
refused_move = { $text }: { $cause }.
nothing_to_take_back = Вы ещё не сделали хода, который можно взять назад.
draw_declined = Урок отказывается от ничьей и продолжает игру.
game_over = Партия окончена: { $ending }. { $result }
review_question = Разобрать партию? (да, нет или назад)
review_question_again = Партия окончена. Введите да, нет или назад.
not_saved = Партия не сохранена: { $cause }
moves_played = Сделанные ходы: { $moves }
moves_legal = Возможные ходы: { $moves }
last_move = Последний ход: { $mv }
in_check = Шах королю { WORD($side, form: "genitive") }.
material_level = Материал: белые { $white }, чёрные { $black }
material_uneven = Материал: белые { $white }, чёрные { $black } (у { WORD($leader, form: "genitive") } +{ $lead })

## What may be typed at the prompt, in lower case and with commas between the spellings

command_hint = подсказка, совет
command_undo = назад, отмена
command_moves = ходы
command_board = доска
command_draw = ничья
command_resign = сдаюсь, сдаться
command_help = помощь, справка
command_quit = выход, выйти
command_yes = да, д, разбор
command_no = нет, н

## Coaching in a game

command_threat = угроза
command_flip = перевернуть, поворот
warning = Осторожно: { $text }
take_back_question = Взять ход назад? (да или нет)
hint_motif = Идея: { $motif }.
hint_mate = Здесь есть мат в { $moves } { $moves ->
        [one] ход
        [few] хода
       *[many] ходов
    }.
hint_material = Здесь можно выиграть материал.
hint_man = Обратите внимание на { WORD($man, form: "accusative") }.
threatens_nothing = У Урока нет угроз, которые форсированно что-то выигрывают.
threatens_king = Вашему королю объявлен шах.
threatens_mate = Урок грозит дать мат в { $moves } { $moves ->
        [one] ход
        [few] хода
       *[many] ходов
    }: { $line }
threatens_attack = Урок грозит решающей атакой: { $line }
threatens_material = Урок грозит выиграть { $material }: { $line }
threatens_promotion = Урок грозит превратить пешку: { $line }
clocks = Часы: белые { $white }, чёрные { $black }
ends_on_time = { WORD($loser) } проиграли по времени
ends_on_time_in_a_draw = ничья: время вышло, но одинокий король не может объявить мат

## The rule that a move breaks

move_needs_two_squares = ход записывается двумя полями, например e2e4 или e7e8q
no_piece = на поле { $square } нет фигуры
not_own_piece = на поле { $square } стоит { WORD($role) } { WORD($owner, form: "genitive") }, а сейчас не их ход
unreachable = { WORD($role) } не может пойти с { $from } на { $to }
blocked = на пути стоит { WORD($role) } { $square }
own_man = { WORD($role) } на { $square } — фигура того же цвета, а своих бить нельзя
en_passant_closed = взять на проходе можно только сразу после того, как пешка { $square } пошла на два поля
nothing_to_capture = по диагонали пешка только бьёт, а на { $square } бить некого
promotion_needed = на последней горизонтали пешка должна превратиться в ферзя, ладью, слона или коня, например e8Ф
promotion_impossible = превращается только пешка, которая дошла до последней горизонтали
king_into_check = на { $square } король окажется под шахом
check_unanswered = король останется под шахом от { WORD($role, form: "genitive") } { $square }
pinned = { WORD($role) } на { $square } { $role ->
        [pawn] связана
        [rook] связана
       *[other] связан
    }: после этого хода свой король окажется под шахом
no_short_castling_right = право на короткую рокировку потеряно: король или эта ладья уже ходили
no_long_castling_right = право на длинную рокировку потеряно: король или эта ладья уже ходили
castling_blocked = для рокировки поле { $square } должно быть свободно
castling_out_of_check = нельзя рокировать, когда король стоит под шахом
castling_across_attack = король прошёл бы через поле { $square }, которое находится под ударом
other_position = этот ход относится к другой позиции

## A move as it is written

unreadable_move = это не ход ни в русской, ни в английской, ни в чешской нотации, ни в записи фигурками или полями
foreign_letter = в { WORD($notation) } нотации нет такой фигуры
none_can_go = { $role ->
        [pawn] ни одна
        [rook] ни одна
       *[other] ни один
    } { WORD($role) } не может пойти на { $to }
no_pawn_can_capture = ни одна пешка с вертикали { $from } не может бить на вертикали { $to }
other_piece = на поле { $square } стоит { WORD($found) }, а не { WORD($written) }
ambiguous_move = туда могут пойти { WORD($role, form: "plural") } { $squares }: укажите, { $count ->
        [2] какая из двух фигур
       *[other] какая из этих фигур
    } ходит
pass_in_check = под шахом нельзя пропустить ход
pass = пропускать ход нельзя
move_after_checkmate = партия уже закончилась матом
move_after_stalemate = партия уже закончилась патом

## Positions

fen_empty = запись FEN пуста
fen_rank_count = в записи FEN должно быть 8 горизонталей, а здесь их { $count }
fen_rank_length = в записи FEN на горизонтали { $rank } не 8 полей
fen_unknown_piece = { $sign } на горизонтали { $rank } в записи FEN — не фигура и не число пустых полей
fen_turn = очередь хода в записи FEN обозначается `w` или `b`, а не `{ $text }`
fen_castling = { $sign } в записи FEN не обозначает право на рокировку
fen_en_passant = `{ $text }` в записи FEN — не поле для взятия на проходе
fen_counter = `{ $text }` в записи FEN — не счётчик ходов
fen_extra_field = после шести частей записи FEN стоит лишнее: `{ $text }`
missing_king = у { WORD($side, form: "genitive") } нет короля
several_kings = у { WORD($side, form: "genitive") } больше одного короля
too_many_men = у { WORD($side, form: "genitive") } больше 16 фигур и пешек
pawn_on_back_rank = пешка { $square } стоит на крайней горизонтали
opponent_in_check = король { WORD($side, form: "genitive") } стоит под шахом, хотя ход не их
listing_unnamed_man = в записи позиции не сказано, что стоит на { $square }: поставьте перед полем букву фигуры или `п.` для пешки
listing_unknown_word = `{ $text }` в записи позиции — не фигура с полем
listing_shared_square = в записи позиции на поле { $square } стоят две фигуры
listing_impossible = в записи позиции { $cause }
no_position = `{ $text }` — не позиция в записи FEN или EPD
not_one_position = здесь нужна ровно одна позиция

## Games

at_line_of_game = строка { $line }, партия { $game }: { $cause }
no_game = не найдено ни партии, ни позиции
not_text = партия не найдена: это не простой текст, сначала распакуйте файл или сохраните его как текст
game_too_long = текст партии длиннее предела в { $megabytes } МБ
variations_too_deep = варианты вложены друг в друга глубже предела, равного { $limit }
other_variant = разновидность `{ $name }` не поддерживается: только обычные шахматы и шахматы-960
missing_move = пропущен { $number }-й ход { WORD($side, form: "genitive") }: у следующего хода номер { $next }
bad_tag = тег записывается как [Имя "значение"], а `{ $text }` записано иначе
unclosed_comment = комментарий, который здесь начинается, не закрыт знаком `{"}"}`
unopened_comment = знак `{"}"}` закрывает комментарий, который не был открыт
unclosed_variation = вариант, который здесь начинается, не закрыт знаком `)`
unopened_variation = знак `)` закрывает вариант, который не был открыт
variation_without_move = вариант должен стоять после хода, который он заменяет
language_in_doubt = эти ходы возможны и в { WORD($first) }, и в { WORD($second) } нотации, но означают разное

## Notes on a game that is kept

left_out = Партия прочитана, а `{ $text }` пропущено.
made_comment = Партия прочитана. `{ $text }` исключено из её ходов и стало комментарием.
variation_closed_before = Партия прочитана, а вариант закрыт перед `{ $text }`.
variation_closed_at_end = Партия прочитана до этой скобки, а всё дальнейшее отнесено к варианту.
also_german = прочитано в чешской нотации, где S — слон; эти ходы возможны и в немецкой, где S — конь
read_as_move = `{ $text }` стоит в тексте и прочитано как ход партии; если это не так, заключите его в фигурные скобки
read_as_comment = `{ $text }` прочитано как часть комментария, а не как ходы партии
read_as_castling = последнее `{ $text }` прочитано как рокировка, а не как результат
read_as_result = последнее `{ $text }` прочитано как результат, поражение обеих сторон, а не как рокировка

## The command line: its files and its flags

name_the_language = { $cause }; укажите язык с помощью --from
mixed_languages = { $cause }; в партии смешаны языки: исправьте её или укажите язык с помощью --from
read_as_language = { $cause } (прочитано в { WORD($notation) } нотации; другой язык можно указать с помощью --from)
read_as_encoding = { $cause } (прочитано в кодировке { $encoding }; другую можно указать с помощью --encoding)
system_error = { $kind ->
        [not_found] нет такого файла или папки
        [permission_denied] нет доступа
        [is_a_directory] это папка, а не файл
        [storage_full] на диске нет места
       *[other] ошибка системы: { $text }
    }
standard_input = стандартный ввод
name_a_file = укажите файл или `-`, чтобы ввести текст с клавиатуры
output_is_input = в --output указан входной файл { $path }; выберите другое имя
cannot_write = не удаётся записать { $path }: { $cause }
cannot_write_output = не удаётся вывести результат: { $cause }
not_writable = в этот файл нельзя записывать
results_set_aside = файл { $path } оставлен без изменений; результаты записаны в { $aside }
results_so_far = готовые результаты записаны в { $path }
nothing_written = готовых результатов нет, поэтому файл { $path } не записан
interrupted = работа прервана: { $outcome }
standard_output_is_input = вывод направлен во входной файл { $path }; направьте его в другой файл
save_in_use = в файл { $path } сейчас записывается другая партия; закончите её или выберите другое имя
save_needs_file = для --save нужно имя файла, а { $path } — не файл
save_exists = файл { $path } уже есть; выберите другое имя или продолжите его партию, добавив --resume { $path }
resume_needs_file = для --resume нужен файл: через стандартный ввод поступают ваши ходы
resume_needs_one_game = { $path }: для --resume нужен файл с одной партией, а здесь их несколько
resume_null_move = { $path }: партию с пропуском хода продолжить нельзя
progress_in_moves = разобрано ходов: { $count }, прошло { $time }
progress_in_positions = разобрано позиций: { $count }, прошло { $time }
progress_in_games = обработано партий: { $count }, прошло { $time }

## Material, as the object of a verb

counted_men = { $count ->
        [1] { WORD($role, form: "accusative") }
        [2] { $role ->
            [pawn] две пешки
            [knight] двух коней
            [bishop] двух слонов
            [rook] две ладьи
           *[queen] двух ферзей
        }
        [few] { $role ->
            [pawn] { $count } пешки
            [knight] { $count } коней
            [bishop] { $count } слонов
            [rook] { $count } ладьи
           *[queen] { $count } ферзей
        }
       *[many] { $role ->
            [pawn] { $count } пешек
            [knight] { $count } коней
            [bishop] { $count } слонов
            [rook] { $count } ладей
           *[queen] { $count } ферзей
        }
    }
men_for_men = { $given } за { $received }
the_exchange = качество

## What a review says of a move. The move is the subject, and stands before these words.

allows_mate = допускает мат в { $moves } { $moves ->
        [one] ход
        [few] хода
       *[many] ходов
    }
misses_mate = упускает мат в { $moves } { $moves ->
        [one] ход
        [few] хода
       *[many] ходов
    }
stalemates = ставит пат
allows_perpetual_check = допускает вечный шах
allows_stalemate = допускает пат
allows_insufficient_material = допускает ничью из-за невозможности объявить мат
allows_fifty_moves = допускает ничью по правилу пятидесяти ходов
allows_repetition = допускает ничью из-за троекратного повторения позиции
loses = теряет { $material }
misses_win = упускает возможность выиграть { $material }
allows_promotion = позволяет пешке превратиться в { WORD($role, form: "accusative") } ({ $value })
misses_promotion = упускает возможность превратить пешку в { WORD($role, form: "accusative") } ({ $value })
is_only_move = — единственный хороший ход
is_inaccuracy = — сомнительный ход
is_mistake = — ошибка
is_blunder = — грубая ошибка

## What a review says of a move that loses no material outright

gives_back = позволяет сопернику выиграть в ответ { $material }
allows_attack = допускает решающую атаку
misses_attack = упускает решающую атаку
lets_the_win_go = превращает выигранное окончание в ничейное
lets_the_draw_go = превращает ничейное окончание в проигранное
loses_the_ending = ведёт к проигранному окончанию
faces_mate = не защищает от мата в { $moves } { $moves ->
        [one] ход
        [few] хода
       *[many] ходов
    }, но спасения уже не было
opens_king = ослабляет пешечное прикрытие своего короля
allows_checks = позволяет сопернику преследовать короля шахами
loses_castling = ведёт к потере права на рокировку
delays_castling = оставляет короля в центре
allows_passed_pawn = даёт сопернику проходную пешку на { $square }
allows_rook_inside = пускает ладью соперника на { $square }
trades_queens = ведёт к размену ферзей при материальном перевесе соперника
gets_doubled_pawns = ведёт к сдвоению пешек на вертикали { $file }
gets_isolated_pawn = ведёт к появлению изолированной пешки на { $square }
loses_bishop_pair = оставляет пару слонов только сопернику
loses_time = позволяет сопернику с темпом прогнать { WORD($man, form: "accusative") }
delays_development = оставляет без развития { $men }
allows_knight_inside = пускает коня соперника на { $square }
retreats = ставит { WORD($man, form: "accusative") }, откуда ходов намного меньше
allows_pawn_thrust = допускает удар пешкой на { $square }
misses_knight_inside = упускает возможность утвердиться конём на { $square }
misses_pawn_thrust = упускает возможность нанести удар пешкой на { $square }
misses_gaining_time = упускает возможность с темпом прогнать { WORD($man, form: "accusative") }
misses_opening_king = упускает возможность вскрыть пешечное прикрытие короля соперника
misses_checks = упускает возможность преследовать короля шахами
misses_stopping_castling = упускает возможность лишить соперника рокировки
misses_passed_pawn = упускает возможность получить проходную пешку на { $square }
misses_rook_inside = упускает возможность ворваться ладьёй на { $square }
misses_doubling_pawns = упускает возможность сдвоить пешки соперника на вертикали { $file }

## Motifs

man_on_square = { $name } { $square }
man_as_object = { WORD($man, form: "accusative") }
motif_name = { $kind ->
        [hanging_piece] незащищённая фигура
        [fork] вилка
        [pin] связка
        [skewer] сквозной удар
        [discovered_attack] открытое нападение
        [double_check] двойной шах
        [trapped_piece] ловля фигуры
        [removes_defender] устранение защиты
        [back_rank_mate] мат по последней горизонтали
       *[smothered_mate] спёртый мат
    }
takes_hanging_piece = { $mv } забирает { WORD($victim, form: "accusative") }: у этой фигуры нет защиты
forks = { $mv } — вилка: нападение сразу на { $targets }
forks_and_wins = { $mv } — вилка: нападение сразу на { $targets } с выигрышем { WORD($prize, form: "genitive") } ({ $value })
skewers = { $mv } — сквозной удар: под боем { WORD($front) }, а позади теряется { WORD($behind) }
wins_pinned_man = { $mv } нападает на { WORD($pinned, form: "accusative") }, а уйти мешает связка: позади стоит { WORD($behind) }
uses_pin = { $mv } проходит благодаря связке: { WORD($pinned) } прикрывает { WORD($behind, form: "accusative") }
uncovers_check = { $mv } — открытый шах от { WORD($slider, form: "genitive") }
uncovers_attack = { $mv } открывает нападение { WORD($slider, form: "genitive") } на { WORD($target, form: "accusative") }
gives_double_check = { $mv } — двойной шах: защититься от него можно только ходом короля
traps = После { $mv } у { WORD($victim, form: "genitive") } нет безопасного поля
takes_defender = { $mv } забирает { WORD($defender, form: "accusative") } — фигуру, которая защищала { WORD($target, form: "accusative") }
deflects = { $mv } отвлекает { WORD($defender, form: "accusative") } от защиты { WORD($target, form: "genitive") }
mates_on_back_rank = { $mv } — мат по последней горизонтали: уйти королю мешают свои же фигуры
smothers = { $mv } — спёртый мат: все поля вокруг короля заняты его же фигурами

## A review as a whole

better = Лучше: { $line } ({ $score })
score_of_checkmate = мат
result = Результат: { $result }
no_moves_to_review = Нет ходов для разбора.
no_mistakes = Ошибок не найдено.
accuracy_of = { WORD($side, form: "capital") }: точность { $percent }%
only_moves = { $count ->
        [one] { $count } единственный ход
        [few] { $count } единственных хода
       *[many] { $count } единственных ходов
    }
inaccuracies = { $count ->
        [one] { $count } сомнительный ход
        [few] { $count } сомнительных хода
       *[many] { $count } сомнительных ходов
    }
mistakes = { $count ->
        [one] { $count } ошибка
        [few] { $count } ошибки
       *[many] { $count } ошибок
    }
blunders = { $count ->
        [one] { $count } грубая ошибка
        [few] { $count } грубые ошибки
       *[many] { $count } грубых ошибок
    }

## The review's page

page_title = { $title } · Урок: разбор
games = { $count ->
        [one] { $count } партия
        [few] { $count } партии
       *[many] { $count } партий
    }
game_number = Партия { $number }
accuracy_in_each_game = Точность в каждой партии
accuracy = Точность
all_games = Все партии
the_board = Доска
start = Начало
previous_move = Предыдущий ход
next_move = Следующий ход
next_mistake = Следующая ошибка
flip = Перевернуть
whites_chances = Шансы белых на выигрыш

## A pupil's progress

summary_title = Итоги игрока { $player }: { $games }
accuracy_by_phase = Точность по стадиям партии
phase = { $phase ->
        [opening] дебют
        [middlegame] миттельшпиль
       *[endgame] эндшпиль
    }
motifs_suffered = Приёмы, которыми наказывались ошибки
motifs_missed = Упущенные приёмы
the_clock = Время
mistakes_in_haste = Ошибки в спешке: { $count } из { $total }
mistakes_in_time_trouble = Ошибки в цейтноте: { $count } из { $total }
thing_to_work_on = Над чем работать, { $number }: { $advice }
work_on_suffered = вовремя замечать тактические угрозы соперника ({ $motif })
work_on_missed = находить свои тактические возможности ({ $motif })
work_on = { $theme ->
        [allowed_mate] перед каждым ходом проверять шахи соперника
        [missed_mate] проверять все свои шахи
        [lost_material] перед каждым ходом смотреть, что может побить соперник
        [missed_material] проверять все свои взятия
        [king_safety] заботиться о безопасности короля
        [development] быстрее развивать фигуры
        [endings] тренировать окончания
        [haste] дольше думать над ходом
       *[time_trouble] оставлять время на конец партии
    }
no_such_player = ни в одной партии нет игрока `{ $name }`; есть такие игроки: { $names }
no_players = ни в одной партии нет игрока `{ $name }`: игроки в них не указаны

## Exercises

exercises = Задания
answers = Ответы
to_move = Ход { WORD($side, form: "genitive") }
played_in_the_game = В партии было { $mv }.
no_exercises = В этих партиях нет ошибок, которые исправляются одним явно лучшим ходом.
asking_needs_files = для --format ask партии должны быть в файле, а --output указывать нельзя: разговор идёт в терминале
quiz_help = Введите лучший ход. `подсказка` поможет, `сдаюсь` покажет ответ, `выход` закончит занятие.
exercise_number = Задание { $number } из { $total } ({ $source })
right_answer = Верно!
wrong_answer = Неверно: { $text }
solved_alone = Решено с первой попытки: { $solved } из { $total }

## An analysis

analysed_game_is_over = Партия окончена: { $ending }.
depth = глубина { $depth }
solved = Решено.
not_solved = Не решено.
solved_of = Решено { $solved } из { $total }
