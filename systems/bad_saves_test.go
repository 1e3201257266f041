package systems_test

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/cycad-engine/cycad/systems"
)

// A save's checksum finds accidents. These are saves that were altered and given a new one.

// leaf is one value in a decoded save.
type leaf struct {
	path  string
	value any
	set   func(any)
}

// leavesOf lists the values under one, in a fixed order. Of each list it takes the first few.
func leavesOf(at leaf) []leaf {
	const taken = 2
	leaves := []leaf{at}
	switch v := at.value.(type) {
	case []any:
		for i, item := range v[:min(len(v), taken)] {
			leaves = append(leaves, leavesOf(leaf{fmt.Sprintf("%s[%d]", at.path, i), item, func(to any) { v[i] = to }})...)
		}
	case map[any]any:
		for _, key := range slices.SortedFunc(maps.Keys(v), func(a, b any) int { return cmp.Compare(fmt.Sprint(a), fmt.Sprint(b)) }) {
			leaves = append(leaves, leavesOf(leaf{fmt.Sprint(at.path, ".", key), v[key], func(to any) { v[key] = to }})...)
		}
	}
	return leaves
}

// forgery is a decoded save of the pen.
type forgery struct {
	*pen
	state  any
	leaves []leaf
}

func newForgery(tb testing.TB) *forgery {
	tb.Helper()
	f := &forgery{pen: openPen(tb)}
	state, err := f.underWay(tb).World.Save()
	if err == nil {
		err = cbor.Unmarshal(state, &f.state)
	}
	if err != nil {
		tb.Fatal(err)
	}
	f.leaves = leavesOf(leaf{value: f.state})[1:]
	return f
}

// resume loads the save with one value changed.
func (f *forgery) resume(t *testing.T, at leaf, value any) (*systems.Game, error) {
	t.Helper()
	at.set(value)
	state, err := cbor.Marshal(f.state)
	at.set(at.value)
	if err != nil {
		t.Fatal(err)
	}
	game, _, err := systems.Resume(f.level, f.options(), state)
	return game, err
}

func TestEachValueOfASaveAtItsLimits(t *testing.T) {
	f := newForgery(t)
	for i, at := range f.leaves {
		var values []any
		switch at.value.(type) {
		case float64:
			values = []any{math.NaN(), 0.0, -4.0, 60.0, -1e11}
		case int64, uint64:
			values = []any{-7, 0, 200}
		case []any, map[any]any:
			values = []any{nil}
		}
		for _, value := range values {
			try(t, i, 97, fmt.Sprint(at.path, "=", value), func(t *testing.T) {
				game, err := f.resume(t, at, value)
				if err != nil {
					return
				}
				if number, ok := value.(float64); ok && math.IsNaN(number) && !strings.Contains(at.path, "scripts") {
					t.Fatal("NaN was let in")
				}
				exercise(t, game, f.renderer, 2)
			})
		}
	}
}

func FuzzResume(f *testing.F) {
	forged := newForgery(f)
	for i, value := range [][]byte{{0x00}, {0x20}, {0x80}, {0xf6}, {0xf9, 0x7b, 0xff}, {0x19, 0xff, 0xff}} {
		f.Add(uint16(211*i), value)
	}
	f.Fuzz(func(t *testing.T, which uint16, encoded []byte) {
		var value any
		if _, err := cbor.UnmarshalFirst(encoded, &value); err != nil {
			return
		}
		at := forged.leaves[int(which)%len(forged.leaves)]
		t.Log(at.path, "=", value)
		if game, err := forged.resume(t, at, value); err == nil {
			exercise(t, game, forged.renderer, 2)
		}
	})
}
