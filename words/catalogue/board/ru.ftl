## A move, for a screen reader

spoken_move = { WORD($side, form: "capital") }: { WORD($role) } с { $from } на { $to }.
spoken_capture = { WORD($side, form: "capital") }: { WORD($role) } с { $from } бьёт { WORD($victim, form: "accusative") } на { $on }.
spoken_short_castling = { WORD($side, form: "capital") }: короткая рокировка.
spoken_long_castling = { WORD($side, form: "capital") }: длинная рокировка.
spoken_pass = { WORD($side, form: "capital") } пропускают ход.
spoken_promotion = Пешка превращается в { WORD($role, form: "accusative") }.
spoken_check = Шах.
spoken_checkmate = Мат.

## A reviewed game

the_moves = Ходы
the_end = Конец
previous_mistake = Предыдущая ошибка
whose_mistakes = Чьи ошибки искать
both_sides = Обе стороны
refutation = Опровержение:
better_was = Лучше:
before_the_move = До хода
after_the_move = После хода
back_to_the_game = Вернуться к партии
game_stops_short = Партия показана только до ошибки в записи:
fault_in_the_text = Ошибка в записи:
legend = Что означают знаки
legend_mark = { $mark ->
        [only] Единственный хороший ход, притом неочевидный.
        [inaccuracy] Сомнительный ход: шансы на выигрыш немного уменьшились.
        [mistake] Ошибка: шансы заметно уменьшились или теряется материал.
       *[blunder] Грубая ошибка: стоит около двух пешек или больше, допускает или упускает мат.
    }
legend_arrow = { $ink ->
        [good] Зелёная стрелка: лучший ход.
        [bad] Красная: ошибка, сделанная в партии.
       *[motif] Фиолетовая: ответ на ошибку или нападение, на котором построен приём. Кольцами отмечены его участники.
    }
legend_score = Чей перевес, в пешках: плюс у белых, минус у чёрных.
legend_mate = Белые дают мат в три хода. Со знаком минус — чёрные.
legend_accuracy = Точность: насколько ходы были близки к лучшим. Если каждый ход лучший, получается 100%.
legend_graph = График: чем больше светлого, тем выше шансы белых. Каждая точка — отмеченный ход.
legend_keys = Стрелки на клавиатуре листают ходы, а клавиша отмены возвращает из варианта.

## Starting the server

serving_at =
    Доска Урока открыта по адресу { $address }
    Не закрывайте это окно, пока играете. Остановить: Ctrl+C.
cannot_open_browser = Не удалось запустить браузер, откройте этот адрес сами.
port_in_use = порт { $port } занят другой программой; укажите другой с помощью --port или не указывайте его вовсе
cannot_listen = не удаётся открыть порт для доски: { $cause }
folder_in_use = папку { $path } уже использует другой `urok serve`; откройте его адрес, остановите его или укажите другую папку с помощью --data
no_data_folder = система не сообщает папку для данных; укажите её с помощью --data

## What the server refuses

not_let_in = По этому адресу доска Урока не открывается. Используйте адрес, который вывел `urok serve`: при каждом запуске он новый.
cannot_work = Сейчас Урок не может этого сделать: { $cause }
cannot_read = не удаётся прочитать { $path }: { $cause }
not_one_playable_game = в файле должна быть ровно одна партия, без повреждений и пропусков хода
damaged_at_line = файл повреждён в строке { $line }; исправьте его или уберите, чтобы начать заново
damaged_exercise = в файле повреждено задание; исправьте его или уберите файл, чтобы начать заново
made_by_a_later_urok = файл записан более новой версией Урока
no_such_game = Такой партии нет. Возможно, она удалена.
no_such_review = Этого разбора больше нет. Запустите его заново.
no_such_exercise = Этого задания больше нет.
upload_too_large = Это больше допустимых { $megabytes } МБ. Разделите текст на части.
too_many_games = Партий больше допустимых { $limit }. Разделите их на части.
illegal_move = Так ходить нельзя: { $rule }.

## Around the screens

own_language = Русский
the_language = Язык
screens = Разделы
play = Игра
review = Разбор
analyse = Анализ
practise = Задания
my_games = Мои партии
server_gone = Урок остановлен. Ваши партии сохранены: снова запустите `urok serve` и откройте адрес, который он выведет.
needs_scripts = Доске нужен JavaScript. Разрешите его для этой страницы.
cancel = Отмена
go_on = Продолжить

## Making a move

board_by_keys = Доска. Стрелки выбирают поле, клавиша ввода берёт или ставит фигуру.
role_name = { WORD($role) }
man_name = { WORD($role) } { WORD($side, form: "genitive") }
promote_to = В кого превратить пешку?
type_a_move = Или введите ход: Кf3
make_the_move = Ход

## A new game

new_game = Новая партия
resume_the_game = Продолжить партию
your_side = Ваш цвет
either_side = Жребий
uroks_level = Уровень Урока
level_name = { $level ->
        [400] Первые шаги
        [700] Начинающий
        [1100] Любитель
        [1500] Опытный
        [2000] Сильный
       *[2500] Очень сильный
    }
chess_clock = Часы
no_clock = Без часов
clock_choice = { $seconds ->
        [0] { $minutes } мин
       *[other] { $minutes } мин + { $seconds } с на ход
    }
starting_position = Начальная позиция
usual_start = Обычная
chess_960 = Шахматы-960
own_position = Своя позиция
urok_without = Фора: Урок без { WORD($role, form: "genitive") }
position_in_fen = Позиция: в записи FEN или ходами, которые к ней ведут
coach = Тренер
what_the_coach_does = Предупреждает о грубых ошибках и подсказывает шаг за шагом.
start_the_game = Начать партию

## A game

level_number = уровень { $level }
material = Материал
how_material_counts = Пешка 1, конь 3, слон 3, ладья 5, ферзь 9
it_is_your_move = Ваш ход
you_are_in_check = Шах! Ваш ход
urok_is_thinking = Урок думает…
take_it_back_question = Взять этот ход назад?
you_won = Вы выиграли!
urok_won = Урок выиграл
it_is_a_draw = Ничья
taken_back = Взято назад.
give_a_hint = Подсказка
show_the_threat = Угроза
take_back = Ход назад
play_on = Оставить ход
offer_a_draw = Предложить ничью
resign = Сдаться
resign_question = Сдать эту партию?
review_the_game = Разобрать партию

## Reviews

review_games = Разбор партий
what_a_review_does = Урок найдёт ошибки, объяснит их и покажет лучшие ходы.
paste_or_drop_games = Вставьте одну или несколько партий либо перетащите сюда файл
example_game = 1. e4 e5 2. Фh5 Кc6 3. Сc4 Кf6 4. Ф:f7Х
upload_limits = PGN или просто ходы, в русской, английской, чешской, немецкой или фигурной нотации. За один раз не больше { $megabytes } МБ и { $games } партий.
start_the_review = Начать разбор
choose_a_file = Выбрать файл
reviewing = Идёт разбор…
review_stopped = Разбор остановлен.
games_reviewed = Готово партий: { $ready } из { $total }
summary_for = Итоги игрока
nobody = не нужны
practise_the_mistakes = Работа над ошибками
save_as_a_page = Сохранить страницу
save_as_pgn = Сохранить PGN
new_review = Новый разбор

## Analysis

best_lines = Лучшие варианты Урока
make_main_line = Сделать главным
delete_from_here = Удалить с этого хода
play_from_here = Играть отсюда
start_over = Начать заново
start_over_question = Убрать все ходы и варианты?
paste_a_position_or_a_game = Вставьте позицию (FEN) или партию
load = Загрузить
only_the_first_game = В тексте несколько партий, показана первая.
set_up_a_position = Расставить позицию
how_to_set_up = Выберите фигуру, а затем её поля на доске.
move_men = Двигать фигуры
remove_men = Убирать фигуры
empty_board = Пустая доска
may_castle_short = Короткая рокировка { WORD($side, form: "genitive") }
may_castle_long = Длинная рокировка { WORD($side, form: "genitive") }
analyse_the_position = Анализировать

## Practice

find_the_best_move = Найдите ход, который явно лучше остальных.
it_has_come_back = Это задание уже вызывало трудности.
it_will_come_back = Это задание вернётся, чтобы вы могли решить его самостоятельно.
try_again = Ещё раз
show_the_answer = Показать ответ
next_exercise = Дальше
no_exercises_yet = Задания берутся из ошибок в ваших партиях. Сыграйте с Уроком или разберите партии и выберите «Работа над ошибками».
no_exercises_left = Пока это всё. Трудные задания вернутся через день, а потом через неделю.
exercises_ready = решить
exercises_for_later = на потом
exercises_learnt = усвоено
looking_for_exercises = Урок ищет задания в ваших партиях…

## My games

no_games_yet = Здесь сохраняется каждая ваша партия с Уроком, после каждого хода.
games_are_in = Партии хранятся как файлы PGN в папке { $path }
moves_so_far = { $count ->
        [one] { $count } ход
        [few] { $count } хода
       *[many] { $count } ходов
    }
unfinished = не окончена
review_all_games = Разобрать все
show_more = Показать ещё
delete = Удалить
delete_question = Удалить эту партию навсегда?
