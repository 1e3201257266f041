package score

import (
	"reflect"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
)

func TestALineIsRead(t *testing.T) {
	notes, beats, err := ParseLine("c4 f F#3+Bb2?:.5 r|\r\n PP A0/C8:2/3 r r", 2)
	want := []asset.ScoreNote{
		{Beats: 1, Keys: []int{60}, Force: 0.6},
		{Beat: 1, Beats: 0.5, Keys: []int{54}, Force: 0.8},
		{Beat: 1, Beats: 0.5, Keys: []int{46}, Force: 0.8, Optional: true},
		{Beat: 2, Beats: 2.0 / 3, Keys: []int{21, 108}, Force: 0.2},
	}
	if err != nil || beats < 3.999 || beats > 4.001 || !reflect.DeepEqual(notes, want) {
		t.Errorf("got %+v, %g beats and %v", notes, beats, err)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"C4:4 | D4:3 |": "bar 2 has 3 beats, not 4", "C4:4 H4": `bar 2: "H4": a note`, "C9": "a note", "C4+": "a note", "é4": "a note",
		"C4:0": "a length", "C4:NaN": "a length", "C4:1/0": "a length", "mf": "no notes", "r:1000 r": "may have 1024 beats",
		strings.Repeat("C4+", MaxNotes) + "C4": "and 4096 notes", strings.Repeat("C4/", 88) + "C4": "may pick from 88",
	} {
		if _, _, err := ParseLine(text, 4); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
	if _, err := Fill(nil, 3, 8); err == nil {
		t.Error("three beats filled eight")
	}
}

func TestStrains(t *testing.T) {
	for text, want := range map[string]struct {
		name string
		by   int
	}{"a": {"a", 0}, "a+2": {"a", 2}, "last-verse": {"last-verse", 0}, "last-verse-12": {"last-verse", -12}} {
		if name, by, err := ParseStrain(text); name != want.name || by != want.by || err != nil {
			t.Errorf("%q gives %q, %d and %v", text, name, by, err)
		}
	}
}
