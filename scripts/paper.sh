#!/bin/sh
# Repeats the paper's experiment; see docs/paper.md.
set -eu

usage="Plays the paper's Swiss of eight agents over 50 rounds, at 3 s a move.

Usage: $0 [--quick] [--evolve] [-srand N] [-concurrency N] [FLAG...]

  --quick    10 ms a move
  --evolve   first evolves the weights, and enters them in place of the built-in evolved agent
  FLAG...    further flags for the match; -srand and -concurrency also hold for the evolution

Needs dragonfish-match on PATH. Writes to ./paper; the same command again resumes."

seconds=3 evolved=evolved seed='' concurrency=2 previous=''
for word in "$@"; do
    shift
    case $previous in
    -srand) seed=$word ;;
    -concurrency) concurrency=$word ;;
    esac
    case $word in
    --quick) seconds=0.01 ;;
    --evolve) evolved=paper/tuning/tuned.uci ;;
    -h | -help | --help) echo "$usage" && exit ;;
    *) set -- "$@" "$word" ;;
    esac
    previous=$word
done

mkdir -p paper
[ $evolved = evolved ] || dragonfish-match tune -out paper/tuning -concurrency "$concurrency" ${seed:+-srand "$seed"}

swiss=paper/swiss-$(basename $evolved .uci)-${seconds}s
dragonfish-match -tournament swiss -rounds 50 -games 1 -each st=$seconds -concurrency 2 \
    -engine agent=$evolved name=evolved -engine agent=jackman -engine agent=gygax -engine agent=transfer \
    -engine agent=random name=random-1 -engine agent=random name=random-2 \
    -engine agent=random name=random-3 -engine agent=random name=random-4 \
    -journal "$swiss.jsonl" -pgnout "$swiss.pgn" "$@"
dragonfish-match report "$swiss.jsonl" -html "$swiss.html"
