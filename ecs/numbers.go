package ecs

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"sync"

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

// geomPath is the import path of the types whose numbers are coordinates.
var geomPath = reflect.TypeFor[geom.Vec3]().PkgPath()

// numberPlan says which fields of a struct to check and, unless it is zero, against what bound.
type numberPlan struct {
	fields []int
	bound  float64
}

// numberPlans holds a *numberPlan for each struct type, since reading tags takes longer than the check.
var numberPlans sync.Map

func planFor(t reflect.Type) *numberPlan {
	if known, ok := numberPlans.Load(t); ok {
		plan, _ := known.(*numberPlan)
		return plan
	}
	plan := &numberPlan{}
	if t == reflect.TypeFor[geom.Quat]() {
		plan.bound = largestInRotation
	} else if t.PkgPath() == geomPath {
		plan.bound = largestCoordinate
	}
	for field := range t.Fields() {
		if field.Tag.Get("cbor") != "-" && field.Tag.Get("ecs") != "unbounded" {
			plan.fields = append(plan.fields, field.Index[0])
		}
	}
	numberPlans.Store(t, plan)
	return plan
}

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
		plan := planFor(v.Type())
		for _, i := range plan.fields {
			if err := checkNumbers(v.Field(i), cmp.Or(plan.bound, bound)); err != nil {
				return fmt.Errorf(".%s%w", v.Type().Field(i).Name, err)
			}
		}
	default:
	}
	return nil
}
