#!/bin/sh
# A scripted UCI engine. Its one argument is shell code that replaces some of what follows.
# Unchanged, it shuffles a Unicorn from the start position, which draws by repetition on ply 8.

moves='2b12c3 2b82c6 2c32b1 2c62b8'
score='cp 0'

on_uci() {
    echo 'id name Mock'
    echo 'option name Hash type spin default 1 min 1 max 64'
    echo 'option name Seed type spin default 0 min 0 max 1000000'
    echo 'option name Ponder type check default false'
    echo uciok
}
on_option() { :; }
on_new_game() { :; }
on_ready() { echo readyok; }
on_go() { answer; }
on_quit() { exit; }

# Sets $move to the move of ply $1, counted from 0. The list repeats.
choose() {
    index=$1
    # shellcheck disable=SC2086
    set -- $moves
    shift $((index % $#))
    move=$1
}

answer() {
    choose "$ply"
    echo "info depth 3 score $score pv $move"
    echo "bestmove $move${1:+ ponder $1}"
}

# Succeeds only the first time that any process of the test calls it.
once() { mkdir once 2>/dev/null; }

eval "$1"
while read -r line; do
    # shellcheck disable=SC2086
    set -- $line
    case $1 in
    uci) on_uci ;;
    setoption) on_option "$3" "$5" ;;
    ucinewgame) on_new_game ;;
    isready) on_ready ;;
    position) position=$line ply=$(($# > 2 ? $# - 3 : 0)) ;;
    go) on_go "$@" ;;
    ponderhit | stop) "on_$1" ;;
    quit) on_quit ;;
    esac
done
