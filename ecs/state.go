package ecs

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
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
			if err != nil {
				return nil, err
			}
			return marshal(reflect.ValueOf(&value).Elem(), checked)
		},
		load: func(data []byte) error {
			var value T
			if err := unmarshal(data, reflect.ValueOf(&value).Elem(), true); err != nil {
				return err
			}
			return load(value)
		},
	})
}

// marshal encodes a value, after checking its numbers if asked to.
func marshal(value reflect.Value, checked bool) ([]byte, error) {
	if checked {
		if err := checkState(value); err != nil {
			return nil, err
		}
	}
	return encoding.Marshal(value.Interface())
}

// unmarshal replaces a settable value. After an error it is as it was.
func unmarshal(data []byte, into reflect.Value, checked bool) error {
	value := reflect.New(into.Type())
	err := decoding.Unmarshal(data, value.Interface())
	if err == nil && checked {
		err = checkState(value.Elem())
	}
	if err == nil {
		into.Set(value.Elem())
	}
	return err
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
			if field.Tag.Get("cbor") == "-" || field.Name == "_" {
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

// Save returns all registered state, and of each component what play has changed. Call it between ticks.
// It fails on a number that loading would refuse, so that no good save is replaced with a bad one.
func (w *World) Save() ([]byte, error) { return w.encode(true) }

func (w *World) encode(checked bool) ([]byte, error) {
	for _, c := range w.columns {
		c.accessed.all = true
	}
	w.pollAll()
	parts := maps.Clone(w.foreign)
	for _, s := range w.states {
		data, err := s.save(checked)
		if err != nil {
			return nil, fmt.Errorf("saving %s: %w", s.name, err)
		}
		if data != nil {
			parts[s.name] = data
		}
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
