#!/usr/bin/env bash
# Writes the total to total.txt, or names the shards that stand in its way.
# Arguments: the nqueens program and the folder. `submit` passes them.
#SBATCH --job-name=nqueens-merge
#SBATCH --ntasks=1
#SBATCH --mem=1G
#SBATCH --time=00:30:00
set -euo pipefail
nqueens=$1 folder=$2

total=$("$nqueens" merge "$folder")
echo "$total" >"$folder/total.part"
mv "$folder/total.part" "$folder/total.txt"
