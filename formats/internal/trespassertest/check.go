package trespassertest

import (
	"os"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv" //nolint:depguard // only tests import this package
)

// Demo returns a file of the public demo, or skips the test.
func Demo(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(testenv.Data(tb, "trespasser-demo", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

// Must returns a value, or panics with the error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// WantError checks that err mentions all of the words.
func WantError(tb testing.TB, err error, words ...string) {
	tb.Helper()
	for _, word := range words {
		if err == nil || !strings.Contains(err.Error(), word) {
			tb.Errorf("got the error %v, want one that mentions %q", err, word)
		}
	}
}

// RefusesDamage checks that a parser takes a good file, and that it refuses every beginning of
// it, and a file of text, with an error that names the file and an offset.
func RefusesDamage[T any](t *testing.T, good []byte, parse func(name string, data []byte) (T, error)) {
	t.Helper()
	if _, err := parse("good.bin", good); err != nil {
		t.Fatal(err)
	}
	for length := 0; length < len(good) && !t.Failed(); length++ {
		_, err := parse("short.bin", good[:length:length])
		WantError(t, err, "short.bin", "offset")
	}
	_, err := parse("wrong.bin", []byte(strings.Repeat("This is a shopping list.\n", 20)))
	WantError(t, err, "wrong.bin", "offset")
}

// Fuzz checks that a parser never panics, and that its errors name the file. As seeds it
// takes a good file, and copies of it that each have one byte inverted.
func Fuzz(f *testing.F, good []byte, parse func(name string, data []byte) error) {
	f.Helper()
	const damagedSeeds = 24
	f.Add(good)
	for i := range damagedSeeds {
		damaged := []byte(string(good))
		damaged[i*len(good)/damagedSeeds] ^= 0xFF
		f.Add(damaged)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if err := parse("fuzz.bin", data); err != nil {
			WantError(t, err, "fuzz.bin")
		}
	})
}

// WantNear checks that a point is right to a thousandth on each axis.
func WantNear(tb testing.TB, what string, got, want geom.Vec3) {
	tb.Helper()
	if d := got.Sub(want).Abs(); !(max(d.X, d.Y, d.Z) <= 0.001) {
		tb.Errorf("%s: got %.4f, want %.4f", what, got, want)
	}
}
