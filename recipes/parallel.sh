#!/usr/bin/env bash
# Runs "cratemill generate" in shards under GNU parallel, retries those that die, and merges them into FILE.
#
#   recipes/parallel.sh 8 levels.json --count 10000 --seed 1
#
# Give parallel its own options in PARALLEL, such as PARALLEL='--jobs 4'. Running the same command again finishes
# whatever is left.
set -euo pipefail

if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ || " ${*:3}" != *" --seed"* ]]; then
  echo "usage: $0 SHARDS FILE --seed SEED [GENERATE FLAG...]" >&2
  exit 2
fi
shards=$1 file=$2 folder=$2.shards
shift 2

mkdir -p -- "$folder"
seq "$shards" | parallel --quote --retries 3 --joblog "$folder/jobs.log" --tag \
  cratemill generate --workers 1 "$@" --resume --shard "{}/$shards" --levels "$folder/{}-of-$shards.json"

cratemill import --levels "$file" -- "$folder"/*-of-"$shards".json
# Shards can't see each other's levels, so the merge may drop a few duplicates. This makes up for them.
cratemill generate "$@" --resume --levels "$file"
