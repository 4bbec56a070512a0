## Names. WORD($role) and WORD($side) look them up, and may ask for a `form`.

pawn = { $form ->
       *[nominative] pěšec
        [genitive] pěšce
        [accusative] pěšce
        [plural] pěšci
    }
knight = { $form ->
       *[nominative] jezdec
        [genitive] jezdce
        [accusative] jezdce
        [plural] jezdci
    }
bishop = { $form ->
       *[nominative] střelec
        [genitive] střelce
        [accusative] střelce
        [plural] střelci
    }
rook = { $form ->
       *[nominative] věž
        [genitive] věže
        [accusative] věž
        [plural] věže
    }
queen = { $form ->
       *[nominative] královna
        [genitive] královny
        [accusative] královnu
        [plural] královny
    }
king = { $form ->
       *[nominative] král
        [genitive] krále
        [accusative] krále
        [plural] králové
    }
white = { $form ->
       *[nominative] bílý
        [capital] Bílý
        [genitive] bílého
        [dative] bílému
    }
black = { $form ->
       *[nominative] černý
        [capital] Černý
        [genitive] černého
        [dative] černému
    }
english = anglické
russian = ruské
czech = české
german = německé

side_name = { WORD($side, form: "capital") }
player_name = Hráč
engine_name = Urok
pair = { $first } a { $second }

## How a game ends

ends_in_checkmate = šach mat, { WORD($winner) } vyhrál
ends_in_stalemate = pat, tedy remíza
ends_in_insufficient_material = remíza pro nedostatek materiálu
ends_in_fifty_moves = remíza podle pravidla padesáti tahů
ends_in_repetition = remíza trojím opakováním pozice
ends_in_agreement = remíza dohodou
ends_in_resignation = { WORD($loser) } se vzdal
ended_earlier = uložená partie už je rozhodnutá

## A game in the terminal

play_greeting = Hrajete za { WORD($side, form: "genitive") }, soupeřem je Urok na úrovni { $level }. Napište tah nebo slovo `nápověda`.
play_help =
    Napište tah v libovolné notaci, například e4, Jf3, g1f3 nebo 0-0, anebo jeden z příkazů:
      rada       poradit tah
      zpět       vrátit váš poslední tah
      tahy       vypsat odehrané a možné tahy
      šachovnice znovu ukázat šachovnici
      remíza     nabídnout remízu
      vzdávám    vzdát partii
      hrozba     říct, čím Urok hrozí
      otoč       otočit šachovnici
      nápověda   ukázat tento seznam
      konec      odejít
your_move = Váš tah: { $number }
urok_plays = Urok hraje { $mv }
try_move = Zkuste { $mv }
unknown_input = `{ $text }` není tah ani příkaz; napište `nápověda`.
refused_move = { $text }: { $cause }.
nothing_to_take_back = Nemáte žádný tah, který by šlo vrátit.
draw_declined = Urok remízu odmítá a hraje dál.
game_over = Konec partie: { $ending }. { $result }
review_question = Rozebrat partii? (ano, ne nebo zpět)
review_question_again = Partie skončila. Napište ano, ne nebo zpět.
not_saved = Partie není uložena: { $cause }
moves_played = Odehrané tahy: { $moves }
moves_legal = Možné tahy: { $moves }
last_move = Poslední tah: { $mv }
in_check = { WORD($side, form: "capital") } je v šachu.
material_level = Materiál: bílý { $white }, černý { $black }
material_uneven = Materiál: bílý { $white }, černý { $black } ({ WORD($leader) } +{ $lead })

## What may be typed at the prompt, in lower case and with commas between the spellings

command_hint = rada, poraď, porad
command_undo = zpět, zpet
command_moves = tahy
command_board = šachovnice, sachovnice, deska
command_draw = remíza, remiza
command_resign = vzdávám, vzdavam, vzdát, vzdat
command_help = nápověda, napoveda, pomoc
command_quit = konec
command_yes = ano, a, rozbor
command_no = ne

## Coaching in a game

command_threat = hrozba
command_flip = otoč, otoc, otočit, otocit
warning = Pozor: { $text }
take_back_question = Vrátit tah? (ano nebo ne)
hint_motif = Motiv: { $motif }.
hint_mate = Lze dát mat { $moves }. tahem.
hint_material = Můžete získat materiál.
hint_man = Zaměřte se na { WORD($man, form: "accusative") }.
threatens_nothing = Urok nehrozí ničím, co by vynuceně vedlo k zisku materiálu nebo k výhře.
threatens_king = Váš král je v šachu.
threatens_mate = Urok hrozí, že dá mat { $moves }. tahem: { $line }
threatens_attack = Urok hrozí rozhodujícím útokem: { $line }
threatens_material = Urok hrozí, že získá { $material }: { $line }
threatens_promotion = Urok hrozí povýšením pěšce: { $line }
clocks = Hodiny: bílý { $white }, černý { $black }
ends_on_time = { WORD($loser) } prohrál na čas
ends_on_time_in_a_draw = remíza: čas vypršel, ale samotný král nemůže dát mat

## The rule that a move breaks

move_needs_two_squares = tah se zapisuje dvěma poli, například e2e4 nebo e7e8q
no_piece = na poli { $square } žádná figurka nestojí
not_own_piece = { WORD($role) } na { $square } patří { WORD($owner, form: "dative") }, který teď není na tahu
unreachable = { WORD($role) } nemůže táhnout z { $from } na { $to }
blocked = v cestě stojí { WORD($role) } na { $square }
own_man = { WORD($role) } na { $square } je figurka stejné barvy a tu nelze brát
en_passant_closed = brát mimochodem lze jen hned poté, co pěšec postoupil o dvě pole na { $square }
nothing_to_capture = pěšec jde diagonálně jen při braní a na { $square } není co brát
promotion_needed = pěšec musí být na poslední řadě povýšen na královnu, věž, střelce nebo jezdce, například e8D
promotion_impossible = povýšit lze jen pěšce, který došel na poslední řadu
king_into_check = král by byl na { $square } v šachu
check_unanswered = král by zůstal v šachu od { WORD($role, form: "genitive") } na { $square }
pinned = { WORD($role) } na { $square } je ve vazbě: po tomto tahu by byl vlastní král v šachu
no_short_castling_right = malá rošáda už není možná: králem nebo příslušnou věží se už táhlo
no_long_castling_right = velká rošáda už není možná: králem nebo příslušnou věží se už táhlo
castling_blocked = pro rošádu musí být pole { $square } volné
castling_out_of_check = rošádu nelze provést, když je král v šachu
castling_across_attack = král by přešel přes pole { $square }, které je ohrožené
other_position = tento tah patří k jiné pozici

## A move as it is written

unreadable_move = toto není tah v české, anglické, ruské, figurkové ani souřadnicové notaci
foreign_letter = v { WORD($notation) } notaci taková figurka není
none_can_go = { $role ->
        [rook] žádná
        [queen] žádná
       *[other] žádný
    } { WORD($role) } nemůže táhnout na { $to }
no_pawn_can_capture = žádný pěšec ze sloupce { $from } nemůže brát na sloupci { $to }
other_piece = na poli { $square } stojí { WORD($found) }, ne { WORD($written) }
ambiguous_move = na toto pole mohou táhnout { WORD($role, form: "plural") } z { $squares }: upřesněte, { $count ->
        [2] která ze dvou figurek
       *[other] která z těchto figurek
    } táhne
pass_in_check = v šachu nelze vynechat tah
pass = tah nelze vynechat
move_after_checkmate = partie už skončila matem
move_after_stalemate = partie už skončila patem

## Positions

fen_empty = zápis FEN je prázdný
fen_rank_count = zápis FEN má mít 8 řad, tento jich má { $count }
fen_rank_length = { $rank }. řada v zápisu FEN nemá 8 polí
fen_unknown_piece = { $sign } na { $rank }. řadě zápisu FEN není figurka ani počet prázdných polí
fen_turn = strana na tahu se v zápisu FEN značí `w` nebo `b`, ne `{ $text }`
fen_castling = { $sign } v zápisu FEN neoznačuje právo na rošádu
fen_en_passant = `{ $text }` v zápisu FEN není pole pro braní mimochodem
fen_counter = `{ $text }` v zápisu FEN není počítadlo tahů
fen_extra_field = za šesti částmi zápisu FEN přebývá `{ $text }`
missing_king = { WORD($side) } nemá krále
several_kings = { WORD($side) } má více než jednoho krále
too_many_men = { WORD($side) } má více než 16 figurek
pawn_on_back_rank = pěšec na { $square } stojí na krajní řadě
opponent_in_check = { WORD($side) } je v šachu, ale není na tahu
listing_unnamed_man = v zápisu pozice chybí, co stojí na { $square }: napište před pole písmeno figurky, u pěšce `п.`
listing_unknown_word = `{ $text }` v zápisu pozice není figurka s polem
listing_shared_square = v zápisu pozice stojí na { $square } dvě figurky
listing_impossible = v zápisu pozice { $cause }
no_position = `{ $text }` není pozice v zápisu FEN ani EPD
not_one_position = zde má být právě jedna pozice

## Games

at_line_of_game = řádek { $line }, partie { $game }: { $cause }
no_game = nenašla se žádná partie ani pozice
not_text = nenašla se žádná partie: toto není prostý text, nejdřív soubor rozbalte nebo uložte jako text
game_too_long = text partie přesahuje limit { $megabytes } MB
variations_too_deep = varianty jsou do sebe vnořeny hlouběji, než dovoluje limit { $limit }
other_variant = druh šachu `{ $name }` není podporován, jen klasický šach a šach 960
missing_move = chybí { $number }. tah { WORD($side, form: "genitive") }: další tah má číslo { $next }
bad_tag = značka se zapisuje jako [Název "hodnota"], ale `{ $text }` tak zapsáno není
unclosed_comment = komentář, který zde začíná, není uzavřen znakem `{"}"}`
unopened_comment = znak `{"}"}` uzavírá komentář, který nebyl otevřen
unclosed_variation = varianta, která zde začíná, není uzavřena znakem `)`
unopened_variation = znak `)` uzavírá variantu, která nebyla otevřena
variation_without_move = varianta musí stát za tahem, který nahrazuje
language_in_doubt = tahy jsou možné v { WORD($first) } i v { WORD($second) } notaci, ale v každé znamenají něco jiného

## Notes on a game that is kept

left_out = Partie je načtena, `{ $text }` je vynecháno.
made_comment = Partie je načtena. `{ $text }` je z jejích tahů vynecháno a stává se komentářem.
variation_closed_before = Partie je načtena, varianta končí před `{ $text }`.
variation_closed_at_end = Partie je načtena až po tuto závorku a vše další se čte jako varianta.
also_german = čteno v české notaci, kde S je střelec; tahy jsou možné i v německé, kde S je jezdec
read_as_move = `{ $text }` stojí v textu a čte se jako tah partie; pokud jím není, dejte ho do složených závorek
read_as_comment = `{ $text }` se čte jako část komentáře, ne jako tahy partie
read_as_castling = poslední `{ $text }` se čte jako rošáda, ne jako výsledek
read_as_result = poslední `{ $text }` se čte jako výsledek, prohra obou stran, ne jako rošáda

## The command line: its files and its flags

name_the_language = { $cause }; určete jazyk pomocí --from
mixed_languages = { $cause }; v partii se míchají jazyky: opravte ji, nebo určete jazyk pomocí --from
read_as_language = { $cause } (čteno v { WORD($notation) } notaci; jiný jazyk určíte pomocí --from)
read_as_encoding = { $cause } (čteno v kódování { $encoding }; jiné určíte pomocí --encoding)
system_error = { $kind ->
        [not_found] takový soubor ani složka neexistuje
        [permission_denied] přístup byl odepřen
        [is_a_directory] je to složka, ne soubor
        [storage_full] na disku není místo
       *[other] chyba systému: { $text }
    }
standard_input = standardní vstup
name_a_file = uveďte soubor, nebo `-`, chcete-li text napsat na klávesnici
output_is_input = --output uvádí vstupní soubor { $path }; zvolte jiný název
cannot_write = nelze zapsat { $path }: { $cause }
cannot_write_output = nelze vypsat výsledek: { $cause }
not_writable = do tohoto souboru nelze zapisovat
results_set_aside = soubor { $path } zůstal beze změny; výsledky jsou v { $aside }
results_so_far = dosavadní výsledky jsou v { $path }
nothing_written = nic není hotovo, a tak se soubor { $path } nezapsal
interrupted = přerušeno: { $outcome }
standard_output_is_input = výstup míří do vstupního souboru { $path }; pošlete ho do jiného souboru
save_in_use = do souboru { $path } se právě ukládá jiná partie; ukončete ji, nebo zvolte jiný název
save_needs_file = --save potřebuje název souboru a { $path } soubor není
save_exists = soubor { $path } už existuje; zvolte jiný název, nebo v jeho partii pokračujte přidáním --resume { $path }
resume_needs_file = --resume potřebuje soubor, protože ze standardního vstupu se čtou vaše tahy
resume_needs_one_game = { $path }: --resume potřebuje soubor s jednou partií a tento jich má více
resume_null_move = { $path }: v partii s vynechaným tahem nelze pokračovat
progress_in_moves = rozebrané tahy: { $count }, uplynulo { $time }
progress_in_positions = rozebrané pozice: { $count }, uplynulo { $time }
progress_in_games = zpracované partie: { $count }, uplynulo { $time }

## Material, as the object of a verb

counted_men = { $count ->
        [1] { WORD($role, form: "accusative") }
        [2] { $role ->
            [pawn] dva pěšce
            [knight] dva jezdce
            [bishop] dva střelce
            [rook] dvě věže
           *[queen] dvě královny
        }
        [few] { $role ->
            [pawn] { $count } pěšce
            [knight] { $count } jezdce
            [bishop] { $count } střelce
            [rook] { $count } věže
           *[queen] { $count } královny
        }
       *[other] { $role ->
            [pawn] { $count } pěšců
            [knight] { $count } jezdců
            [bishop] { $count } střelců
            [rook] { $count } věží
           *[queen] { $count } královen
        }
    }
men_for_men = { $given } za { $received }
the_exchange = kvalitu

## What a review says of a move. The move is the subject, and stands before these words.

allows_mate = dovoluje mat { $moves }. tahem
misses_mate = nevyužívá možnost dát mat { $moves }. tahem
stalemates = dává pat
allows_perpetual_check = dovoluje věčný šach
allows_stalemate = dovoluje pat
allows_insufficient_material = dovoluje remízu pro nedostatek materiálu
allows_fifty_moves = dovoluje remízu podle pravidla padesáti tahů
allows_repetition = dovoluje remízu trojím opakováním pozice
loses = ztrácí { $material }
misses_win = nevyužívá možnost získat { $material }
allows_promotion = dovoluje povýšení pěšce na { WORD($role, form: "accusative") } ({ $value })
misses_promotion = nevyužívá možnost povýšit pěšce na { WORD($role, form: "accusative") } ({ $value })
is_only_move = je jediný dobrý tah
is_inaccuracy = je nepřesnost
is_mistake = je chyba
is_blunder = je hrubá chyba

## What a review says of a move that loses no material outright

gives_back = dovoluje soupeři získat na oplátku { $material }
allows_attack = dovoluje rozhodující útok
misses_attack = nevyužívá možnost rozhodujícího útoku
lets_the_win_go = mění vyhranou koncovku v remízovou
lets_the_draw_go = mění remízovou koncovku v prohranou
loses_the_ending = vede k prohrané koncovce
faces_mate = nebrání matu { $moves }. tahem, ale partii už nezachrání žádný tah
opens_king = oslabuje pěšcový kryt vlastního krále
allows_checks = dovoluje soupeři pronásledovat krále šachováním
loses_castling = vede ke ztrátě práva na rošádu
delays_castling = nechává krále ve středu
allows_passed_pawn = dává soupeři volného pěšce na { $square }
allows_rook_inside = pouští soupeřovu věž na { $square }
trades_queens = vede k výměně královen při materiální nevýhodě
gets_doubled_pawns = vede ke zdvojení pěšců na sloupci { $file }
gets_isolated_pawn = vede ke vzniku izolovaného pěšce na { $square }
loses_bishop_pair = nechává dvojici střelců jen soupeři
loses_time = dovoluje soupeři s tempem zahnat { WORD($man, form: "accusative") }
delays_development = nechává doma { $men }
allows_knight_inside = dovoluje soupeřovu jezdci usadit se na { $square }
retreats = staví { WORD($man, form: "accusative") }, odkud má mnohem méně tahů
allows_pawn_thrust = dovoluje úder pěšcem na { $square }
misses_knight_inside = nevyužívá možnost usadit jezdce na { $square }
misses_pawn_thrust = nevyužívá možnost udeřit pěšcem na { $square }
misses_gaining_time = nevyužívá možnost s tempem zahnat { WORD($man, form: "accusative") }
misses_opening_king = nevyužívá možnost narušit pěšcový kryt soupeřova krále
misses_checks = nevyužívá možnost pronásledovat krále šachováním
misses_stopping_castling = nevyužívá možnost připravit soupeře o rošádu
misses_passed_pawn = nevyužívá možnost získat volného pěšce na { $square }
misses_rook_inside = nevyužívá možnost vniknout věží na { $square }
misses_doubling_pawns = nevyužívá možnost zdvojit soupeři pěšce na sloupci { $file }

## Motifs

man_on_square = { $name } { $square }
man_as_object = { WORD($man, form: "accusative") }
motif_name = { $kind ->
        [hanging_piece] nekrytá figurka
        [fork] vidlička
        [pin] vazba
        [skewer] rentgen
        [discovered_attack] odtažný útok
        [double_check] dvojitý šach
        [trapped_piece] chycená figurka
        [removes_defender] odstranění obránce
        [back_rank_mate] mat na poslední řadě
       *[smothered_mate] dušený mat
    }
takes_hanging_piece = { $mv } bere { WORD($victim, form: "accusative") }: tuto figurku nic nekryje
forks = { $mv } je vidlička: napadá zároveň { $targets }
forks_and_wins = { $mv } je vidlička: napadá zároveň { $targets } a získává { WORD($prize, form: "accusative") } ({ $value })
skewers = { $mv } je rentgen: napadá { WORD($front, form: "accusative") }, a tím získává { WORD($behind, form: "accusative") } v pozadí
wins_pinned_man = { $mv } napadá { WORD($pinned, form: "accusative") } ve vazbě: za touto figurkou stojí { WORD($behind) }
uses_pin = { $mv } vychází díky vazbě: { WORD($pinned) } zakrývá { WORD($behind, form: "accusative") }
uncovers_check = { $mv } je odtažný šach od { WORD($slider, form: "genitive") }
uncovers_attack = { $mv } odkrývá útok { WORD($slider, form: "genitive") } na { WORD($target, form: "accusative") }
gives_double_check = { $mv } je dvojitý šach: bránit se mu lze jen tahem krále
traps = Po { $mv } nemá { WORD($victim) } žádné bezpečné pole
takes_defender = { $mv } bere { WORD($defender, form: "accusative") }, tedy figurku, která chránila { WORD($target, form: "accusative") }
deflects = { $mv } odlákává { WORD($defender, form: "accusative") } od obrany { WORD($target, form: "genitive") }
mates_on_back_rank = { $mv } je mat na poslední řadě: králi brání v úniku vlastní figurky
smothers = { $mv } je dušený mat: všechna pole kolem krále zabírají jeho vlastní figurky

## A review as a whole

better = Lepší bylo: { $line } ({ $score })
score_of_checkmate = mat
result = Výsledek: { $result }
no_moves_to_review = Žádné tahy k rozboru.
no_mistakes = Žádné chyby se nenašly.
accuracy_of = { WORD($side, form: "capital") }: přesnost { $percent } %
only_moves = { $count ->
        [one] { $count } jediný dobrý tah
        [few] { $count } jediné dobré tahy
       *[other] { $count } jediných dobrých tahů
    }
inaccuracies = { $count ->
        [one] { $count } nepřesnost
        [few] { $count } nepřesnosti
       *[other] { $count } nepřesností
    }
mistakes = { $count ->
        [one] { $count } chyba
        [few] { $count } chyby
       *[other] { $count } chyb
    }
blunders = { $count ->
        [one] { $count } hrubá chyba
        [few] { $count } hrubé chyby
       *[other] { $count } hrubých chyb
    }

## The review's page

page_title = { $title } · Urok: rozbor
games = { $count ->
        [one] { $count } partie
        [few] { $count } partie
       *[other] { $count } partií
    }
game_number = Partie { $number }
accuracy_in_each_game = Přesnost v jednotlivých partiích
accuracy = Přesnost
all_games = Všechny partie
the_board = Šachovnice
start = Začátek
previous_move = Předchozí tah
next_move = Další tah
next_mistake = Další chyba
flip = Otočit
whites_chances = Šance bílého na výhru

## A pupil's progress

summary_title = Shrnutí pro hráče { $player }: { $games }
accuracy_by_phase = Přesnost podle fáze partie
phase = { $phase ->
        [opening] zahájení
        [middlegame] střední hra
       *[endgame] koncovka
    }
motifs_suffered = Motivy, kterými byly potrestány chyby
motifs_missed = Přehlédnuté motivy
the_clock = Čas
mistakes_in_haste = Chyby ze spěchu: { $count } z celkem { $total }
mistakes_in_time_trouble = Chyby v časové tísni: { $count } z celkem { $total }
thing_to_work_on = Na čem pracovat, { $number }: { $advice }
work_on_suffered = včas si všímat soupeřových taktických hrozeb ({ $motif })
work_on_missed = nacházet vlastní taktické možnosti ({ $motif })
work_on = { $theme ->
        [allowed_mate] před každým tahem prověřovat soupeřovy šachy
        [missed_mate] prověřovat všechny vlastní šachy
        [lost_material] před každým tahem se ptát, co může soupeř vzít
        [missed_material] prověřovat všechna vlastní braní
        [king_safety] dbát na bezpečí krále
        [development] včas vyvíjet figurky
        [endings] procvičovat koncovky
        [haste] déle přemýšlet nad tahem
       *[time_trouble] šetřit čas na konec partie
    }
no_such_player = v žádné partii není hráč `{ $name }`; jsou tu tito hráči: { $names }
no_players = v žádné partii není hráč `{ $name }`: jména hráčů v partiích chybějí

## Exercises

exercises = Úlohy
answers = Řešení
to_move = { WORD($side, form: "capital") } na tahu
played_in_the_game = V partii následovalo { $mv }.
no_exercises = Žádná chyba v těchto partiích nemá jednoznačné řešení.
asking_needs_files = --format ask potřebuje partie v souboru a žádný --output, protože s vámi mluví v terminálu
quiz_help = Napište nejlepší tah. `rada` pomůže, `vzdávám` ukáže řešení a `konec` ukončí cvičení.
exercise_number = Úloha { $number }/{ $total } ({ $source })
right_answer = Správně!
wrong_answer = Takhle ne: { $text }
solved_alone = Vyřešeno na první pokus: { $solved } z celkem { $total }

## An analysis

analysed_game_is_over = Partie skončila: { $ending }.
depth = hloubka { $depth }
solved = Vyřešeno.
not_solved = Nevyřešeno.
solved_of = Vyřešeno: { $solved } z celkem { $total }
