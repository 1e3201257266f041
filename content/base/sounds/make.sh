#!/bin/sh
# Synthesises the Ogg files beside it. It needs sox.
set -eu
cd "$(dirname "$0")"
tone() {
	name=$1
	shift
	sox -R -r 22050 -c "$1" -n -c 1 -C 2 --comment "" "$name.ogg" synth $2 remix - $3 norm -6
}
tone bell 5 "3 sine 392 sine 784 sine 935 sine 1178 sine 1571" "fade l 0.002 3 2.99"
tone siren 2 "1.2 sawtooth 380/640 sawtooth 475/800" "lowpass 1800 fade 0.08 1.2 0.2"
tone horn 2 "2.6 sawtooth 110 sawtooth 139" "lowpass 700 fade 0.12 2.6 0.7"
