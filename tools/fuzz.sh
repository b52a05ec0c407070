#!/usr/bin/env bash
# tools/fuzz.sh [SECONDS] [NAME...] runs the named harnesses of tests/fuzz, or all, for 60 s each or
# until a finding. Inputs that reach new code stay in build/fuzz/runs, so the next run goes on.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname -- "$(readlink -f -- "$0")")/setup.sh"
cd "$root"

all=(tables xlsx logs fields models settings)
seconds=60
if [[ ${1-} =~ ^[1-9][0-9]*$ ]]; then
  seconds=$1
  shift
fi
names=("${@:-${all[@]}}")
for name in "${names[@]}"; do
  [[ " ${all[*]} " == *" $name "* ]] || die "usage: ./check fuzz [SECONDS] [NAME...], of: ${all[*]}"
done

status=0
for name in "${names[@]}"; do
  locked build fuzz "fuzz_$name"
  activate
  folder=build/fuzz/runs/$name
  longest=4096
  if [[ $name == models ]]; then longest=65536; fi
  python tests/fuzz/seeds.py "$name" "$folder"
  echo "== $name"
  if "build/fuzz/tests/fuzz/fuzz_$name" "$folder/corpus" -dict="$folder/dictionary" \
    -max_total_time="$seconds" -max_len="$longest" -timeout=25 -malloc_limit_mb=256 \
    -entropic_scale_per_exec_time=1 -artifact_prefix="$folder/" 2>"$folder/log"; then
    grep -w DONE "$folder/log"
  else
    tail -n 60 "$folder/log"
    echo "FAILED: $name. To see it again, give that input to build/fuzz/tests/fuzz/fuzz_$name."
    status=1
  fi
done
exit "$status"
