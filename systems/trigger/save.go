package trigger

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// fingerprint identifies an unnamed trigger in a save. How it is made is part of the format.
type fingerprint struct {
	// Whole digests all of its keys. Outline digests its conditions and the names of its actions, so it outlives an edit to a text or a number.
	Whole   uint64 `cbor:"Whole"`
	Outline uint64 `cbor:"Outline"`
}

func unnamed(name string) bool { return asset.IsDefaultName("trigger", name) }

func (t *trigger) fingerprint() fingerprint {
	if t.digests != nil {
		return *t.digests
	}
	whole, outline := fnv.New64a(), fnv.New64a()
	nameless := t.Trigger
	nameless.Name = ""
	document, _ := nameless.Document(schema.Encoder{}) // an undeclared action is reported when it runs
	digest(whole, document)
	for _, condition := range t.When {
		document, _ = schema.Encoder{}.EncodeVariant(asset.Conditions, condition)
		digest(outline, document)
	}
	for _, action := range t.Do {
		if kind := asset.Actions.Of(action); kind != nil {
			digest(outline, kind.Name)
		}
	}
	t.digests = &fingerprint{whole.Sum64(), outline.Sum64()}
	return *t.digests
}

// digest writes a value of a document. Numbers go to hundredths, since processors differ in their last bits.
func digest(out io.Writer, value any) {
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.Slice:
		for _, item := range v.Seq2() {
			digest(out, item.Interface())
		}
		fmt.Fprintln(out)
	case v.Type() == reflect.TypeFor[schema.Entry]():
		digest(out, v.Field(0).Interface())
		digest(out, v.Field(1).Interface())
	case v.CanFloat():
		fmt.Fprintln(out, int64(math.Round(100*v.Float())))
	case v.Kind() == reflect.String, v.Kind() == reflect.Bool:
		fmt.Fprintln(out, value)
	default:
		if texture, isTexture := value.(*asset.Texture); isTexture {
			fmt.Fprintln(out, texture.Name)
		}
	}
}

func (s *Triggers) save() (map[string]state, error) {
	states := make(map[string]state, len(s.all))
	for _, t := range s.all {
		saved := t.state
		if unnamed(t.Name) {
			saved.Fingerprint = new(t.fingerprint())
		}
		states[t.Name] = saved
	}
	return states, nil
}

// load gives each trigger its saved state. One that has none starts afresh.
func (s *Triggers) load(states map[string]state) error {
	matches := s.match(states)
	for _, t := range s.all {
		t.state = firstState(&t.Trigger)
		name, found := matches[t]
		if !found {
			continue
		}
		t.state = states[name]
		t.Fingerprint, t.Next = nil, geom.Clamp(t.Next, 0, len(t.Do))
		if len(t.Watches) != len(t.When) {
			t.Watches = make([]watch, len(t.When))
		}
	}
	return nil
}

// match returns the name that each trigger has in a save. A name of its own decides. The rest pair off with the
// saved unnamed ones: in order where they are wholly alike, and then where an outline has one on each side.
func (s *Triggers) match(states map[string]state) map[*trigger]string {
	matches, byNumber := map[*trigger]string{}, s.fitsFormat1(states)
	var left []*trigger
	for _, t := range s.all {
		if _, saved := states[t.Name]; saved && (byNumber || !unnamed(t.Name)) {
			matches[t] = t.Name
		} else {
			left = append(left, t)
		}
	}
	inLevelOrder := func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
	byWhole := map[uint64][]string{}
	for _, name := range slices.SortedFunc(maps.Keys(states), inLevelOrder) {
		if f := states[name].Fingerprint; f != nil && unnamed(name) {
			byWhole[f.Whole] = append(byWhole[f.Whole], name)
		}
	}
	if len(byWhole) == 0 {
		return matches
	}
	edited := map[uint64][]*trigger{}
	for _, t := range left {
		f := t.fingerprint()
		if alike := byWhole[f.Whole]; len(alike) > 0 {
			matches[t], byWhole[f.Whole] = alike[0], alike[1:]
		} else {
			edited[f.Outline] = append(edited[f.Outline], t)
		}
	}
	byOutline := map[uint64][]string{}
	for _, name := range slices.Concat(slices.Collect(maps.Values(byWhole))...) {
		outline := states[name].Fingerprint.Outline
		byOutline[outline] = append(byOutline[outline], name)
	}
	for outline, names := range byOutline {
		if len(names) == 1 && len(edited[outline]) == 1 {
			matches[edited[outline][0]] = names[0]
		}
	}
	return matches
}

// fitsFormat1 reports whether a save has no fingerprints, and nothing in it shows that the level's list has changed.
// Numbers are then all that there is to go by.
func (s *Triggers) fitsFormat1(states map[string]state) bool {
	return len(states) == len(s.all) && !slices.ContainsFunc(s.all, func(t *trigger) bool {
		saved, found := states[t.Name]
		return !found || saved.Fingerprint != nil || len(saved.Watches) != len(t.When)
	})
}
