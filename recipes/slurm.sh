#!/usr/bin/env bash
# Submits "cratemill generate" as a Slurm job array, with retries and a final job that merges the shards into FILE.
# It prints the id of that job.
#
#   recipes/slurm.sh 100 levels.json --count 1000000 --seed 1
#
# The nodes need cratemill on PATH, and FILE's folder. Give sbatch its own options in the environment, such as
# SBATCH_PARTITION or SBATCH_TIMELIMIT. Running the same command again finishes whatever is left.
set -euo pipefail

attempts=3

# Slurm runs a copy of this script for each job, and names the role first.
role=submit
if [[ ${1-} == shard || ${1-} == merge ]]; then
  role=$1
  shift
fi
if [[ $# -lt 2 || ! $1 =~ ^[1-9][0-9]*$ || " ${*:3}" != *" --seed"* ]]; then
  echo "usage: $0 SHARDS FILE --seed SEED [GENERATE FLAG...]" >&2
  exit 2
fi
shards=$1 file=$2 folder=$2.shards
shift 2

shard() {
  # SLURM_CPUS_PER_TASK is set only by --cpus-per-task. SLURM_CPUS_ON_NODE is what the job was given in any case.
  exec cratemill generate --workers "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" "$@" --resume \
    --shard "$SLURM_ARRAY_TASK_ID/$shards" --levels "$folder/$SLURM_ARRAY_TASK_ID-of-$shards.json"
}

merge() {
  cratemill import --levels "$file" -- "$folder"/*-of-"$shards".json
  # Shards can't see each other's levels, so the merge may drop a few duplicates. This makes up for them.
  cratemill generate "$@" --resume --levels "$file"
}

# A retry is the same array again, however the last one ended. So it outlives a cancelled task, a time limit or a lost
# node, and costs next to nothing for a shard that is complete.
submit() {
  local job=
  mkdir -p -- "$folder"
  for _ in $(seq "$attempts"); do
    job=$(sbatch --parsable --job-name cratemill --array "1-$shards" --output "$folder/%A_%a.log" \
      ${job:+--dependency "afterany:${job%;*}"} "$0" shard "$shards" "$file" "$@")
  done
  sbatch --parsable --job-name cratemill-merge --output "$folder/merge.log" \
    --dependency "afterok:${job%;*}" --kill-on-invalid-dep yes "$0" merge "$shards" "$file" "$@"
}

"$role" "$@"
