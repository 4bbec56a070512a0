#!/usr/bin/env bash
# Measures Urok beside the peers that are installed. Run it on an idle machine.
#
#   ./bench.sh            the speed of perft and of the search
#   ./bench.sh strength   matches against the peers
#   ./bench.sh levels     the levels against each other; with PEOPLE (a PGN file), after a new fit to its games
#   ./bench.sh endings    mating a bare king
#   ./bench.sh speed-up   the search's speed against that of OLD (a binary), on Linux
#
# Matches need fastchess or cutechess-cli. Settings: GAMES (200), TC (5+0.05), JOBS (the cores), SEED (random),
# OPENINGS (an EPD file; by default Urok generates some), UROK (a binary; by default this checkout's).
set -euo pipefail
cd "$(dirname "$0")"
export LC_ALL=C PATH="$PATH:/usr/games"

GAMES=${GAMES:-200} TC=${TC:-5+0.05} JOBS=${JOBS:-$(getconf _NPROCESSORS_ONLN)} SEED=${SEED:-$RANDOM}
built=${CARGO_TARGET_DIR:-$PWD/target}/release
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

START="rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
KIWIPETE="r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"

has() { command -v "$1" >/dev/null; }

# The least of three wall times of a command, in seconds.
seconds() {
  local TIMEFORMAT=%R
  for _ in 1 2 3; do { time "$@" >/dev/null 2>&1; } 2>&1; done | sort -n | sed -n 1p
}

# row TASK ENGINE SPEED UROKS_SPEED
row() { awk -v t="$1" -v e="$2" -v s="$3" -v u="$4" 'BEGIN { printf "%-22s %-16s %12.2f %14.2f\n", t, e, s / 1e6, u / s }'; }
rate() { awk -v n="$1" -v s="$2" -v idle="${3:-0}" 'BEGIN { printf "%.0f", n / (s - idle) }'; }

stockfish_perft() { printf 'position fen %s\ngo perft %s\nquit\n' "$2" "$1" | stockfish; }

perft_rows() {
  local task=$1 depth=$2 fen=$3 nodes own
  nodes=$("$UROK" perft "$depth" --fen "$fen" | awk 'END { print $NF }')
  own=$(rate "$nodes" "$(seconds "$UROK" perft "$depth" --fen "$fen")")
  row "$task" Urok "$own" "$own"
  row "$task" cozy-chess "$(rate "$nodes" "$(seconds "$built/examples/cozy_perft" "$depth" "$fen")")" "$own"
  if has stockfish; then
    # Its start-up, which loads a large network, is not counted.
    row "$task" stockfish "$(rate "$nodes" "$(seconds stockfish_perft "$depth" "$fen")" "$(seconds stockfish_perft 1 "$fen")")" "$own"
  fi
}

# An engine's nodes a second on one thread, from one-second searches of every fourth position of Urok's bench.
search_speed() {
  {
    printf 'uci\nsetoption name Threads value 1\nsetoption name Hash value 16\nsetoption name OwnBook value false\nisready\n'
    sleep 1
    awk 'NR % 4 == 1' engine/src/bench.fen | while read -r fen; do
      printf 'position fen %s\ngo movetime 1000\n' "$fen"
      sleep 1.2
    done
    echo quit
  } | (cd "$scratch" && "$1") | awk '
    / nodes / && / time / { for (i = 1; i < NF; i++) { if ($i == "nodes") n = $(i + 1); if ($i == "time") t = $(i + 1) } }
    /^bestmove/ { nodes += n; time += t }
    END { printf "%.0f", 1000 * nodes / time }'
}

speed() {
  cargo build --quiet --release --example cozy_perft
  printf '%-22s %-16s %12s %14s\n' Task Engine "M nodes/s" "Urok's ratio"
  perft_rows "perft 6, start" 6 "$START"
  perft_rows "perft 5, Kiwipete" 5 "$KIWIPETE"
  local own peer
  own=$("$UROK" bench | awk '{ print $3 }')
  row "own bench" Urok "$own" "$own"
  if has stockfish; then row "own bench" stockfish "$(stockfish bench 2>&1 | awk 'END { print $NF }')" "$own"; fi
  own=$(search_speed "$UROK")
  row "same positions" Urok "$own" "$own"
  for peer in stockfish ethereal-chess toga2 glaurung; do
    if has $peer; then row "same positions" $peer "$(search_speed $peer)" "$own"; fi
  done
}

# Both builds run at once on one core, so that the machine's noise slows them alike.
speed-up() {
  local TIMEFORMAT=%U
  has "${OLD:-}" || { echo "bench.sh: OLD must name the binary to compare with" >&2; exit 1; }
  for _ in 1 2 3 4 5 6 7; do
    { time taskset -c 0 "$OLD" bench >/dev/null; } 2>"$scratch/old" &
    ({ time taskset -c 0 "$UROK" bench >/dev/null; } 2>"$scratch/new")
    wait $!
    paste "$scratch/old" "$scratch/new" | awk '{ printf "%.1f%%\n", 100 * $1 / $2 }'
  done | sort -n | xargs | awk '{ print $4 " of the old speed, from " $1 " to " $7 }'
}

prepare_matches() {
  runner=$(command -v fastchess || command -v cutechess-cli) || { echo "bench.sh: matches need fastchess or cutechess-cli" >&2; exit 1; }
  if [ -n "${OPENINGS:-}" ]; then
    cp "$OPENINGS" "$scratch/openings.epd"
  else
    "$UROK" "genfens $((GAMES / 2)) seed $SEED book None" quit | cut -d' ' -f4- >"$scratch/openings.epd"
  fi
  echo "$GAMES games each, at $TC, seed $SEED"
}

# match TITLE UROK_OPTIONS... -- OPPONENT OPTIONS... [RUNNER_FLAGS...]
match() {
  local title=$1 own=()
  shift
  while [ "$1" != -- ]; do own+=("$1"); shift; done
  (cd "$scratch" && "$runner" -engine name=Urok cmd="$UROK" ${own[@]+"${own[@]}"} \
    -engine name=Opponent cmd="$(command -v "$2")" "${@:3}" -each proto=uci tc="$TC" option.Threads=1 option.Hash=16 \
    -openings file=openings.epd format=epd order=random -srand "$SEED" -games 2 -rounds $((GAMES / 2)) -repeat \
    -concurrency "$JOBS" -recover) >"$scratch/match.log" 2>&1 || true
  printf '%-34s %s; %s forfeits\n' "$title" \
    "$(grep -E '^Elo( difference)?:' "$scratch/match.log" | tail -n 1 | cut -d, -f1)" \
    "$(grep -cE '^Finished.*(on time|illegal|disconnects|stalls)' "$scratch/match.log" || true)"
}

strength() {
  prepare_matches
  local short=(-resign movecount=3 score=600 twosided=true -draw movenumber=40 movecount=8 score=10)
  if has glaurung; then match Glaurung -- glaurung option.OwnBook=false "${short[@]}"; fi
  if has ethereal-chess; then match Ethereal -- ethereal-chess option.MoveOverhead=10 "${short[@]}"; fi
  if has stockfish; then
    match "Stockfish without its network" -- stockfish "option.Use NNUE=false" "${short[@]}"
    match Stockfish -- stockfish "${short[@]}"
  fi
}

drill() { cargo run --quiet --release --example drills -- "$@"; }

levels() {
  if [ -n "${PEOPLE:-}" ]; then "$UROK" train levels "$PEOPLE" -o human/people.txt; fi
  drill random 400
  drill level 1200
  local elo
  for elo in 400 1600 2800; do drill variety $elo; done
  for elo in 800 1200 1600 2000 2400 2800; do drill step $elo; done
}

endings() {
  local men
  for men in KQk KRk KBBk KBNk; do drill endings $men; done
}

case ${1:-speed} in
  speed | speed-up | strength | levels | endings)
    if [ -z "${UROK:-}" ]; then cargo build --quiet --release && UROK=$built/urok; fi
    "${1:-speed}"
    ;;
  *) sed -n '2,11s/^# \{0,1\}//p' "$0" >&2 && exit 2 ;;
esac
