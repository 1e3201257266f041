package ecs

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"reflect"
	"slices"

	"github.com/fxamacker/cbor/v2"
)

// maxNesting is how deeply saved values may lie inside each other, and maxElements how many one list or map may hold.
const maxNesting, maxElements = 256, 2 * maxPlaces

// State is written as CBOR in its deterministic form, with field names. So equal states give
// equal bytes, numbers come back to the bit, and a field added later reads as zero from an older save.
var encoding, decoding = codec()

func codec() (cbor.EncMode, cbor.DecMode) {
	options := cbor.CoreDetEncOptions()
	options.NilContainers = cbor.NilContainerAsEmpty
	enc, err := options.EncMode()
	if err != nil {
		panic(err)
	}
	dec, err := cbor.DecOptions{
		MaxNestedLevels: maxNesting, MaxArrayElements: maxElements, MaxMapPairs: maxElements,
		UTF8: cbor.UTF8DecodeInvalid,
	}.DecMode()
	if err != nil {
		panic(err)
	}
	return enc, dec
}

// state is one named part of a save.
type state struct {
	name string
	save func(checked bool) ([]byte, error)
	load func([]byte) error
}

// Register makes *value part of the world's save and hash.
//
// T must be plain data: numbers, strings and booleans, and arrays, slices, maps, pointers and
// structs of those, with every field exported. An empty slice or map counts the same as nil. A
// field that only caches what the others say may be left out with the tag `cbor:"-"`. Register
// panics on any other type or on a name used twice, since either would lose state unnoticed.
//
// A save is refused if it holds NaN, a number beyond 1e30, a coordinate beyond 1e12 or a
// [geom.Quat] far from unit length. Tag a field `ecs:"unbounded"` if it may hold such.
func Register[T any](w *World, name string, value *T) {
	RegisterFunc(w, name,
		func() (T, error) { return *value, nil },
		func(loaded T) error { *value = loaded; return nil })
}

// RegisterFunc is [Register] for state that must be converted to plain data and back.
func RegisterFunc[T any](w *World, name string, save func() (T, error), load func(T) error) {
	if err := checkPlain(reflect.TypeFor[T](), map[reflect.Type]bool{}); err != nil {
		panic(fmt.Sprintf("ecs: state %q: %v", name, err))
	}
	if slices.ContainsFunc(w.states, func(s state) bool { return s.name == name }) {
		panic(fmt.Sprintf("ecs: state %q is registered twice", name))
	}
	w.states = append(w.states, state{
		name: name,
		save: func(checked bool) ([]byte, error) {
			value, err := save()
			if err == nil && checked {
				err = checkState(value)
			}
			if err != nil {
				return nil, err
			}
			return encoding.Marshal(value)
		},
		load: func(data []byte) error {
			var value T
			if err := decoding.Unmarshal(data, &value); err != nil {
				return err
			}
			if err := checkState(value); err != nil {
				return err
			}
			return load(value)
		},
	})
}

func checkPlain(t reflect.Type, seen map[reflect.Type]bool) error {
	if seen[t] {
		return nil
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.UnsafePointer:
		return fmt.Errorf("%v is not plain data", t)
	case reflect.Array, reflect.Slice, reflect.Map, reflect.Pointer:
		return checkPlain(t.Elem(), seen)
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Tag.Get("cbor") == "-" {
				continue
			}
			if !field.IsExported() {
				return fmt.Errorf("%v.%s is not exported, so it would not be saved", t, field.Name)
			}
			if err := checkPlain(field.Type, seen); err != nil {
				return err
			}
		}
	default:
	}
	return nil
}

// Save returns all registered state. Call it between ticks.
// It fails on a number that loading would refuse, so that no good save is replaced with a bad one.
func (w *World) Save() ([]byte, error) { return w.encode(true) }

func (w *World) encode(checked bool) ([]byte, error) {
	parts := make(map[string]cbor.RawMessage, len(w.states))
	for _, s := range w.states {
		data, err := s.save(checked)
		if err != nil {
			return nil, fmt.Errorf("saving %s: %w", s.name, err)
		}
		parts[s.name] = data
	}
	return encoding.Marshal(parts)
}

// Hash returns a digest of all registered state, in hexadecimal.
func (w *World) Hash() (string, error) {
	data, err := w.encode(false)
	if err != nil {
		return "", err
	}
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:16]), nil
}

// Load replaces the world's state with what [World.Save] returned for the same level.
// Parts that no system has registered are skipped. After an error, discard the world.
func (w *World) Load(data []byte) error {
	_, err := w.Reconcile(data)
	return err
}

// Reconcile is [World.Load] for a level and mods that may have changed since the save, in a world
// that was made from what [Arrange] returned. Systems hear Loaded, while each entity that is to be
// dropped has an empty prefab; then Removed for those; and then Spawned for the level's new objects.
func (w *World) Reconcile(data []byte) (Changes, error) {
	defer func() { w.saved, w.lost = roster{}, nil }()
	if err := w.loadStates(data); err != nil {
		return Changes{}, err
	}
	changes := w.compareWithLevel()
	if err := w.checkEntities(); err != nil {
		return Changes{}, err
	}
	for _, system := range w.systems {
		if system.Loaded != nil {
			system.Loaded()
		}
	}
	added := w.createObjects() // before any system can spawn something and take their ids
	for _, id := range w.lost {
		w.Remove(id)
	}
	for _, id := range added {
		changes.Added = append(changes.Added, w.Name(id))
		w.announce(id)
	}
	return changes, nil
}

func (w *World) loadStates(data []byte) error {
	var parts map[string]cbor.RawMessage
	if err := decoding.Unmarshal(data, &parts); err != nil {
		return fmt.Errorf("reading the saved state: %w", err)
	}
	w.entities = newEntities()
	clear(w.handles)
	for _, c := range w.columns {
		c.reset()
	}
	for _, q := range w.queues {
		q.reset()
	}
	for _, s := range w.states {
		if part, saved := parts[s.name]; saved {
			if err := s.load(part); err != nil {
				return fmt.Errorf("loading %s: %w", s.name, err)
			}
		}
	}
	return nil
}

// checkEntities confirms what systems take for granted: each entity has an identity and a place.
func (w *World) checkEntities() error {
	if !w.Exists(PlayerID) || Identities.Len(w) != len(w.handles) {
		return fmt.Errorf("the save lacks the player, or some of its %d entities have no identity", len(w.handles))
	}
	for id, identity := range Identities.All(w) {
		if at := Transforms.Get(w, id); at == nil || !at.Finite() {
			return fmt.Errorf("the save gives %q no finite place", identity.Name)
		}
		if object := w.Object(id); object != nil && object.Name != identity.Name {
			return fmt.Errorf("the save has %q where the level has %q", identity.Name, object.Name)
		}
	}
	return nil
}
