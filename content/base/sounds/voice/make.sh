#!/bin/sh
# Speaks lines of scripts/*.txt into Ogg files beside it. It needs Debian's festival, festvox-us-slt-hts and sox.
#
#   ./make.sh shore-wake shore-gate   those lines
#   ./make.sh scripts/shore.txt       every line of a script
#
# A line of a script is a name and its words. [tape] or [radio] before the words gives them to another speaker,
# heard through that machine. A | among the words is a pause. Lines that begin with # are comments.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rate=22050 # hertz; a tape or a radio needs half of it
pause=0.55 # seconds

# say speaks words into dry.wav, with no silence at either end.
say() {
	rm -f "$work"/part-*.wav
	part=100
	printf '%s\n' "$1" | tr '|' '\n' | while read -r phrase; do
		part=$((part + 1))
		[ -n "$phrase" ] || continue
		printf '%s\n' "$phrase" | text2wave -eval '(voice_cmu_us_slt_arctic_hts)' -o "$work/raw.wav"
		sox -R "$work/raw.wav" -b 32 "$work/part-$part.wav" gain -6 highpass 90 \
			silence 1 0.005 0.1% reverse silence 1 0.005 0.1% fade 0.02 reverse fade 0.004 pad 0 $pause
	done
	sox -R "$work"/part-*.wav "$work/dry.wav" trim 0 -$pause norm -6
}

# through plays dry.wav through a machine: the effects on the voice, the band that is left, and the level of the hiss.
through() {
	# shellcheck disable=SC2086 # the effects are several words
	sox -R "$work/dry.wav" "$work/voice.wav" $1 pad 0.35 0.4 norm -6
	sox -R "$work/voice.wav" "$work/hiss.wav" synth pinknoise norm "$3"
	sox -R -m "$work/voice.wav" "$work/hiss.wav" -C 0 --comment "" "$4" sinc "$2" rate $((rate / 2)) fade 0.03 -0 0.05 norm -6
}

speak() {
	file=$here/$1.ogg
	case $2 in
	'[tape]'*)
		say "${2#'[tape]'}"
		through "speed 0.87 rate 32000 tempo -s 1.07 reverb 18 70 20 0 overdrive 3 tremolo 5.3 7" 180-4200 -40 "$file"
		;;
	'[radio]'*)
		say "${2#'[radio]'}"
		through "speed 0.76 rate 32000 tempo -s 1.34 highpass 350 overdrive 14 tremolo 0.7 20" 350-2900 -36 "$file"
		;;
	'['*)
		echo "$1: the marks are [tape] and [radio]" >&2
		exit 1
		;;
	*)
		say "$2"
		sox -R "$work/dry.wav" -C 1 --comment "" "$file" equalizer 3200 1q 2.5 rate $rate norm -6
		;;
	esac
	echo "$1 $(soxi -D "$file") s"
}

[ $# -gt 0 ] || { echo "usage: $0 LINE... | SCRIPT..." >&2; exit 2; }
for asked; do
	if [ -f "$asked" ]; then
		awk 'NF && !/^#/' "$asked"
	else
		awk -v name="$asked" '$1 == name' "$here"/scripts/*.txt
	fi | tr -d '\r' >"$work/lines"
	[ -s "$work/lines" ] || { echo "$asked is no script, and no line of one" >&2; exit 1; }
	while read -r name words; do
		speak "$name" "$words" </dev/null
	done <"$work/lines"
done
