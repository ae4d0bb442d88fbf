#!/usr/bin/env bash
# Runs a recipe for real, kills one of its tasks midway, and checks that the result has the levels of an unsharded run.
#
#   recipes/test.sh parallel    needs GNU parallel
#   recipes/test.sh slurm       needs root, iproute2, and Debian's slurmctld, slurmd and slurm-client
#
# Both need cratemill on PATH. Slurm runs as a one-node cluster in a network namespace of its own, with its state in a
# temporary folder, so it never meets a real cluster.
set -euo pipefail

recipes=$(cd "$(dirname "$0")" && pwd)
run=(--count "${COUNT:-600}" --seed 1)
victim=sharded.json.shards/2-of-3.json

fail() {
  echo "FAIL: $*" >&2
  tail -n 20 ./*.log sharded.json.shards/*.log >&2
  exit 1
}

wait_until() {
  for _ in $(seq 3000); do
    "$@" && return
    sleep 0.1
  done
  fail "timed out waiting for: $*"
}

levels_in() { grep -sc '"rows"' "$1"; }

victim_has_levels() { levels_in "$victim" >/dev/null; }

# The kill proves something only if the shard had work left.
note_the_kill() { levels_at_kill=$(levels_in "$victim"); }

descendants() {
  local child
  for child in $(pgrep -P "$1"); do
    echo "$child"
    descendants "$child"
  done
}

test_parallel() {
  "$recipes/parallel.sh" 3 sharded.json "${run[@]}" >recipe.log 2>&1 &
  local recipe=$! task
  wait_until victim_has_levels
  for task in $(descendants "$recipe"); do
    if [[ $(ps -o args= -p "$task") == cratemill*"--shard 2/3"* ]]; then
      kill -KILL "$task"
      note_the_kill
    fi
  done
  wait "$recipe" || fail "the recipe failed"
}

start_cluster() {
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # without a second address, name look-ups fail
  export SLURM_CONF=$PWD/slurm.conf
  mkdir state spool
  cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
AuthType=auth/none
CredType=cred/none
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
MailProg=/bin/true
StateSaveLocation=$PWD/state
SlurmdSpoolDir=$PWD/spool
SlurmctldPidFile=$PWD/slurmctld.pid
SlurmdPidFile=$PWD/slurmd.pid
NodeName=node NodeHostname=$(hostname -s) NodeAddr=127.0.0.1 CPUs=3
PartitionName=all Nodes=node Default=YES
END
  slurmctld -D >slurmctld.log 2>&1 &
  slurmd -D -N node >slurmd.log 2>&1 &
  wait_until node_is_idle
}

node_is_idle() { [[ $(sinfo --noheader --format %T) == idle ]]; }

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

test_slurm() {
  start_cluster
  local merge
  merge=$("$recipes/slurm.sh" 3 sharded.json "${run[@]}")
  wait_until victim_has_levels
  scancel --full --signal KILL "$(squeue --noheader --states running --format %i | grep '_2$')"
  note_the_kill
  wait_until queue_is_empty
  [[ $(scontrol show job "$merge") == *JobState=COMPLETED* ]] || fail "the merge did not complete"
}

clean_up() {
  # shellcheck disable=SC2046 # one word a process
  kill $(jobs -p) 2>/dev/null || true
  wait
  rm -rf "$work"
}

case ${1-} in
parallel) scheduler=parallel ;;
slurm) exec unshare --net "$0" slurm-in-namespace ;;
slurm-in-namespace) scheduler=slurm ;;
*) echo "usage: $0 parallel|slurm" >&2 && exit 2 ;;
esac

work=$(mktemp -d)
trap clean_up EXIT
cd "$work"
"test_$scheduler"

((${levels_at_kill:-0} > 0 && levels_at_kill < $(levels_in "$victim"))) || fail "no task was killed midway; raise COUNT"
cratemill generate "${run[@]}" --levels whole.json >whole.log 2>&1
diff <(grep '"id"' whole.json | sort) <(grep '"id"' sharded.json | sort) || fail "the levels differ from an unsharded run's"
cratemill verify sharded.json
echo "ok: a task was killed at $levels_at_kill of $(levels_in "$victim") levels, and all $(levels_in sharded.json) match an unsharded run"
