#!/bin/sh
# Speaks each line of script.txt into an Ogg file beside it. It needs flite and sox.
set -eu
cd "$(dirname "$0")"
spoken=$(mktemp)
trap 'rm -f "$spoken"' EXIT
while read -r name words; do
	flite -voice slt -t "$words" -o "$spoken" </dev/null
	sox -R -t wav "$spoken" -C 2 --comment "" "$name.ogg" highpass 90 \
		silence 1 0.005 0.3% reverse silence 1 0.005 0.3% fade 0.02 reverse fade 0.004 norm -6
done <script.txt
