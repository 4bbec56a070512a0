## A move, for a screen reader

spoken_move = { WORD($side, form: "capital") }: { WORD($role) } z { $from } na { $to }.
spoken_capture = { WORD($side, form: "capital") }: { WORD($role) } z { $from } bere { WORD($victim, form: "accusative") } na { $on }.
spoken_short_castling = { WORD($side, form: "capital") }: malá rošáda.
spoken_long_castling = { WORD($side, form: "capital") }: velká rošáda.
spoken_pass = { WORD($side, form: "capital") } vynechává tah.
spoken_promotion = Pěšec je povýšen na { WORD($role, form: "accusative") }.
spoken_check = Šach.
spoken_checkmate = Šach mat.

## A reviewed game

the_moves = Tahy
the_end = Konec
previous_mistake = Předchozí chyba
whose_mistakes = Čí chyby hledat
both_sides = Obě strany
refutation = Vyvrácení:
better_was = Lepší bylo:
before_the_move = Před tahem
after_the_move = Po tahu
back_to_the_game = Zpět k partii
game_stops_short = Partie je zobrazena jen po chybu v zápisu:
fault_in_the_text = Chyba v zápisu:
legend = Co znamenají značky
legend_mark = { $mark ->
        [only] Jediný dobrý tah, který navíc není zřejmý.
        [inaccuracy] Nepřesnost: šance na výhru trochu klesly.
        [mistake] Chyba: šance znatelně klesly nebo se ztrácí materiál.
       *[blunder] Hrubá chyba: stojí asi dva pěšce či více, dovoluje mat nebo ho přehlíží.
    }
legend_arrow = { $ink ->
        [good] Zelená šipka: lepší tah.
        [bad] Červená: chyba, která byla zahrána.
       *[motif] Fialová: odpověď na chybu nebo útok, na kterém stojí motiv. Kroužky označují figurky, kterých se týká.
    }
legend_score = Kdo stojí lépe, počítáno v pěšcích: při kladném čísle bílý, při záporném černý.
legend_mate = Bílý dá mat třetím tahem. Při záporném čísle černý.
legend_accuracy = Přesnost: jak blízko měly tahy k těm nejlepším. Samé nejlepší tahy dávají 100 %.
legend_graph = Graf: čím více světlé plochy, tím větší šance má bílý. Každá tečka je označený tah.
legend_keys = Šipkami na klávesnici se procházejí tahy, únikovou klávesou se opustí varianta.

## Starting the server

serving_at =
    Šachovnice Uroku je na adrese { $address }
    Dokud hrajete, nechte toto okno otevřené. Ukončíte ji klávesami Ctrl+C.
cannot_open_browser = Prohlížeč se nepodařilo spustit, otevřete tuto adresu sami.
port_in_use = port { $port } používá jiný program; zadejte jiný pomocí --port, nebo --port vynechte
cannot_listen = pro šachovnici nelze otevřít port: { $cause }
folder_in_use = složku { $path } už používá jiný `urok serve`; otevřete jeho adresu, ukončete ho, nebo zadejte jinou složku pomocí --data
no_data_folder = systém neuvádí složku pro data; zadejte ji pomocí --data

## What the server refuses

not_let_in = Tato adresa šachovnici Uroku neotevře. Použijte tu, kterou vypsal `urok serve`: při každém spuštění je nová.
cannot_work = Urok to teď nemůže udělat: { $cause }
cannot_read = nelze přečíst { $path }: { $cause }
not_one_playable_game = soubor musí obsahovat právě jednu partii, nepoškozenou a bez vynechaných tahů
damaged_at_line = soubor je poškozen na řádku { $line }; opravte ho, nebo ho přesuňte jinam a začněte znovu
damaged_exercise = jedna úloha v souboru je poškozená; opravte ji, nebo soubor přesuňte jinam a začněte znovu
made_by_a_later_urok = soubor zapsala novější verze Uroku
no_such_game = Taková partie tu není. Možná byla smazána.
no_such_review = Tento rozbor už tu není. Spusťte ho znovu.
no_such_exercise = Tato úloha už tu není.
upload_too_large = To je více než povolených { $megabytes } MB. Rozdělte text na menší části.
too_many_games = Partií je více než povolených { $limit }. Rozdělte je na menší části.
illegal_move = Takhle táhnout nelze: { $rule }.

## Around the screens

own_language = Čeština
the_language = Jazyk
screens = Oddíly
play = Hra
review = Rozbor
analyse = Analýza
practise = Úlohy
my_games = Moje partie
server_gone = Urok byl ukončen. Vaše partie jsou uložené: spusťte znovu `urok serve` a otevřete adresu, kterou vypíše.
needs_scripts = Šachovnice potřebuje JavaScript. Povolte ho pro tuto stránku.
cancel = Zrušit
go_on = Pokračovat

## Making a move

board_by_keys = Šachovnice. Šipkami se vybírá pole, potvrzovací klávesou se figurka zvedne nebo položí.
role_name = { WORD($role) }
man_name = { WORD($role) } { WORD($side, form: "genitive") }
promote_to = Na co pěšce povýšit?
type_a_move = Nebo napište tah: Jf3
make_the_move = Táhnout

## A new game

new_game = Nová partie
resume_the_game = Pokračovat v partii
your_side = Vaše barva
either_side = Losovat
uroks_level = Úroveň Uroku
level_name = { $level ->
        [400] První kroky
        [700] Začátečník
        [1100] Pokročilý
        [1500] Zkušený
        [2000] Silný
       *[2500] Velmi silný
    }
chess_clock = Hodiny
no_clock = Bez hodin
clock_choice = { $seconds ->
        [0] { $minutes } min
       *[other] { $minutes } min + { $seconds } s na tah
    }
starting_position = Výchozí pozice
usual_start = Obvyklá
chess_960 = Šachy 960
own_position = Vlastní pozice
urok_without = Výhoda: Urok bez { WORD($role, form: "genitive") }
position_in_fen = Pozice: zápis FEN, nebo tahy, které k ní vedou
coach = Trenér
what_the_coach_does = Varuje před hrubými chybami a radí krok za krokem.
start_the_game = Začít partii

## A game

level_number = úroveň { $level }
material = Materiál
how_material_counts = Pěšec 1, jezdec 3, střelec 3, věž 5, královna 9
it_is_your_move = Jste na tahu
you_are_in_check = Šach! Jste na tahu
urok_is_thinking = Urok přemýšlí…
take_it_back_question = Chcete tento tah vrátit?
you_won = Vyhráli jste!
urok_won = Vyhrál Urok
it_is_a_draw = Remíza
taken_back = Vráceno.
give_a_hint = Rada
show_the_threat = Hrozba
take_back = Vrátit tah
play_on = Hrát dál
offer_a_draw = Nabídnout remízu
resign = Vzdát
resign_question = Chcete tuto partii vzdát?
review_the_game = Rozebrat partii

## Reviews

review_games = Rozbor partií
what_a_review_does = Urok najde chyby, vysvětlí je a ukáže lepší tahy.
paste_or_drop_games = Vložte jednu či více partií, nebo sem přetáhněte soubor
example_game = 1. e4 e5 2. Dh5 Jc6 3. Sc4 Jf6 4. Dxf7#
upload_limits = PGN nebo jen tahy, v české, anglické, ruské, německé či figurkové notaci. Najednou nejvýše { $megabytes } MB a { $games } partií.
start_the_review = Spustit rozbor
choose_a_file = Vybrat soubor
reviewing = Probíhá rozbor…
review_stopped = Rozbor je zastaven.
games_reviewed = Hotové partie: { $ready } z celkem { $total }
summary_for = Shrnutí pro hráče
nobody = žádné
practise_the_mistakes = Procvičit chyby
save_as_a_page = Uložit jako stránku
save_as_pgn = Uložit jako PGN
new_review = Nový rozbor

## Analysis

best_lines = Nejlepší varianty Uroku
make_main_line = Učinit hlavní
delete_from_here = Smazat od tohoto tahu
play_from_here = Hrát odtud
start_over = Začít znovu
start_over_question = Chcete smazat všechny tahy a varianty?
paste_a_position_or_a_game = Vložte pozici (FEN) nebo partii
load = Načíst
only_the_first_game = Text obsahuje více partií, zobrazena je první.
set_up_a_position = Sestavit pozici
how_to_set_up = Vyberte figurku a pak její pole na šachovnici.
move_men = Přesouvat figurky
remove_men = Odebírat figurky
empty_board = Prázdná šachovnice
may_castle_short = Malá rošáda { WORD($side, form: "genitive") }
may_castle_long = Velká rošáda { WORD($side, form: "genitive") }
analyse_the_position = Analyzovat

## Practice

find_the_best_move = Najděte tah, který je jasně nejlepší.
it_has_come_back = Tato úloha vám už dělala potíže.
it_will_come_back = Tato úloha se vrátí, abyste ji mohli vyřešit bez pomoci.
try_again = Zkusit znovu
show_the_answer = Ukázat řešení
next_exercise = Další
no_exercises_yet = Úlohy vznikají z chyb ve vašich partiích. Zahrajte si s Urokem, nebo si nechte partie rozebrat a zvolte „Procvičit chyby“.
no_exercises_left = To je prozatím vše. Úlohy, které dělaly potíže, se vrátí za den a potom za týden.
exercises_ready = k řešení
exercises_for_later = na později
exercises_learnt = zvládnuto
looking_for_exercises = Urok hledá úlohy ve vašich partiích…

## My games

no_games_yet = Sem se po každém tahu ukládá každá vaše partie s Urokem.
games_are_in = Partie jsou uloženy jako soubory PGN ve složce { $path }
moves_so_far = { $count ->
        [one] { $count } tah
        [few] { $count } tahy
       *[other] { $count } tahů
    }
unfinished = nedohráno
review_all_games = Rozebrat všechny
show_more = Zobrazit další
delete = Smazat
delete_question = Chcete tuto partii trvale smazat?
