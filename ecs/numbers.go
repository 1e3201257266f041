package ecs

import (
	"fmt"
	"math"
	"reflect"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// Bounds on the numbers in a save. Play comes nowhere near them, and arithmetic on them stays finite.
const (
	largestNumber = 1e30
	// largestCoordinate bounds those of a vector or a transform.
	largestCoordinate = 1e12
	// largestInRotation is well above 1, which only rounding takes one past.
	largestInRotation = 2
)

var geometry = reflect.TypeFor[geom.Vec3]().PkgPath()

func checkState(value reflect.Value) error {
	if err := checkNumbers(value, largestNumber); err != nil {
		return fmt.Errorf("its value%w", err)
	}
	return nil
}

// checkNumbers returns an error, with a path, if plain data holds a number that is NaN or beyond a bound.
func checkNumbers(v reflect.Value, bound float64) error {
	switch v.Kind() {
	case reflect.Float32, reflect.Float64:
		if !(math.Abs(v.Float()) <= bound) {
			return fmt.Errorf(" is %g, which is out of range", v.Float())
		}
	case reflect.Pointer:
		return checkNumbers(v.Elem(), bound)
	case reflect.Array, reflect.Slice:
		for i := range v.Len() {
			if err := checkNumbers(v.Index(i), bound); err != nil {
				return fmt.Errorf("[%d]%w", i, err)
			}
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			if err := checkNumbers(value, bound); err != nil {
				return fmt.Errorf("[%v]%w", key, err)
			}
		}
	case reflect.Struct:
		if v.Type() == reflect.TypeFor[geom.Quat]() {
			bound = largestInRotation
		} else if v.Type().PkgPath() == geometry {
			bound = largestCoordinate
		}
		for i := range v.NumField() {
			field := v.Type().Field(i)
			if field.Tag.Get("cbor") == "-" || field.Tag.Get("ecs") == "unbounded" {
				continue
			}
			if err := checkNumbers(v.Field(i), bound); err != nil {
				return fmt.Errorf(".%s%w", field.Name, err)
			}
		}
	default:
	}
	return nil
}
