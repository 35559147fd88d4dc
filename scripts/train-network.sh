#!/usr/bin/env bash
# Goes from nothing to a network, in cycles of self-play and training. The 25 weights play the first
# cycle, and each network plays the next. The same command again resumes; more counts continue.
set -euo pipefail

if [[ $# -lt 2 || $1 == -* ]]; then
    cat >&2 <<USAGE
Usage: $0 DIRECTORY GAMES...

Plays one cycle for each count of GAMES, and leaves 1.nnue, 2.nnue and so on in DIRECTORY.
RUNNER names dragonfish-match, if it is not the release build of this checkout.
USAGE
    exit 2
fi

runner=${RUNNER:-$(dirname "$0")/../target/release/dragonfish-match}
directory=$1
shift
mkdir -p -- "$directory"

player=none
data=()
for games in "$@"; do
    cycle=$((${#data[@]} + 1))
    network=$directory/$cycle.nnue
    data+=("$directory/$cycle.games")
    # A finished cycle is left alone: a new network for it would not be the one that played the next.
    if [[ -e $network ]]; then
        echo "Cycle $cycle is finished and keeps its games. To extend it, delete $network and the later cycles."
    else
        "$runner" selfplay -out "$directory/$cycle.games" -games "$games" -network "$player" -srand "$cycle"
        "$runner" train -data "${data[@]}" -out "$network"
    fi
    player=$network
done
echo "To use it: setoption name EvalFile value $player"
