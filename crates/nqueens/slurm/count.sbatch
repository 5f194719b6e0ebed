#!/usr/bin/env bash
# One task of a job array: counts one shard, and requeues itself before its time runs out.
# Arguments: the nqueens program, N, K and the folder. `submit` passes them.
#SBATCH --job-name=nqueens
#SBATCH --nodes=1
#SBATCH --ntasks=1
#SBATCH --mem=4G
#SBATCH --time=04:00:00
#SBATCH --requeue
#SBATCH --signal=B:USR1@120
#SBATCH --open-mode=append
set -euo pipefail
nqueens=$1 n=$2 shards=$3 folder=$4

# Requeueing ends the count with SIGTERM. Every finished unit is saved by then.
# The last task's own job id would name the whole array.
trap 'scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"; wait "$!"; exit' USR1

echo "shard $SLURM_ARRAY_TASK_ID/$shards, restarts: ${SLURM_RESTART_COUNT:-0}"
# In the background, since the shell holds back a trap while it runs a command.
"$nqueens" count "$n" --shard "$SLURM_ARRAY_TASK_ID/$shards" --state "$folder" \
  --threads "${SLURM_CPUS_PER_TASK:-1}" --stats &
wait "$!"
