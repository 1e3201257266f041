package ecs

import (
	"math"
	"reflect"

	"github.com/cycad-engine/cycad/ecs/asset"
)

var modelType = reflect.TypeFor[*asset.Model]()

// shared reports whether a type points at an asset, which never changes and is known by its address.
func shared(t reflect.Type) bool {
	return t == modelType || t == reflect.TypeFor[*asset.Texture]() || t == reflect.TypeFor[*asset.Rig]()
}

// unshare gives a settable value slices, maps and pointers of its own, all but those to assets.
func unshare(v reflect.Value) {
	switch kind := v.Kind(); {
	case !v.CanSet() || shared(v.Type()):
	case kind == reflect.Struct:
		for i := range v.NumField() { //nolint:modernize // Fields would build a description of each, which is far slower
			unshare(v.Field(i))
		}
	case kind == reflect.Pointer && !v.IsNil():
		own := reflect.New(v.Type().Elem())
		own.Elem().Set(v.Elem())
		unshare(own.Elem())
		v.Set(own)
	case kind == reflect.Slice && !v.IsNil():
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			unshare(v.Index(i))
		}
	case kind == reflect.Map && !v.IsNil():
		own := reflect.MakeMapWithSize(v.Type(), v.Len())
		for key, item := range v.Seq2() {
			copied := reflect.New(item.Type()).Elem()
			copied.Set(item)
			unshare(copied)
			own.SetMapIndex(key, copied)
		}
		v.Set(own)
	}
}

// same reports whether two values of plain data would be saved alike: numbers to the bit, and empty as nil.
func same(a, b reflect.Value) bool {
	switch a.Kind() {
	case reflect.Float32, reflect.Float64:
		return math.Float64bits(a.Float()) == math.Float64bits(b.Float())
	case reflect.Pointer:
		return a.Pointer() == b.Pointer() || !shared(a.Type()) && !a.IsNil() && !b.IsNil() && same(a.Elem(), b.Elem())
	case reflect.Struct:
		for i := range a.NumField() {
			if !same(a.Field(i), b.Field(i)) {
				return false
			}
		}
		return true
	case reflect.Slice, reflect.Array:
		for i := range min(a.Len(), b.Len()) {
			if !same(a.Index(i), b.Index(i)) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Map:
		for key, item := range a.Seq2() {
			if other := b.MapIndex(key); !other.IsValid() || !same(item, other) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Func, reflect.Interface: // only a field that is not saved can hold these
		return true
	default:
		return a.Equal(b)
	}
}

// plainBytes reports whether a type has neither padding nor pointers, so that its bytes say all.
func plainBytes(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Struct:
		var size uintptr
		for field := range t.Fields() {
			if !plainBytes(field.Type) {
				return false
			}
			size += field.Type.Size()
		}
		return size == t.Size()
	case reflect.Array:
		return plainBytes(t.Elem())
	default:
		return t.Kind() >= reflect.Bool && t.Kind() <= reflect.Complex128
	}
}
