package trespasser

import (
	"fmt"
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
)

// maxProperty bounds every rate, distance and number of points, far above what any level uses.
const maxProperty = 1e6

// nonNegative returns a real property, kept from zero to [maxProperty].
func nonNegative(props *grf.Group, name string, absent float64) float64 {
	return geom.Clamp(props.Real(name, absent), 0, maxProperty)
}

// has reports whether any of the properties is there with this type.
func has[T grf.Value](props *grf.Group, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, ok := grf.Get[T](props, name)
		return ok
	})
}

// span reads the least and the most of a time.
func span(props *grf.Group, least, most string, absent float64) [2]float64 {
	low := nonNegative(props, least, absent)
	return [2]float64{low, max(low, nonNegative(props, most, absent))}
}

// number reads a property of a fan action. The notes on those do not say which are integers, so either type is taken, and true is 1.
func number(props *grf.Group, name string, absent float64) float64 {
	if whole, ok := grf.Get[int](props, name); ok {
		return geom.Clamp(float64(whole), -maxProperty, maxProperty)
	}
	if set, ok := grf.Get[bool](props, name); ok && set {
		return 1
	} else if ok {
		return 0
	}
	return geom.Clamp(props.Real(name, absent), -maxProperty, maxProperty)
}

// numbered is [grf.List] for a list that may begin at 01, or whose 00 has another type.
func numbered[T grf.Value](props *grf.Group, prefix string) (list []T) {
	for i := 0; ; i++ {
		if value, ok := grf.Get[T](props, fmt.Sprintf("%s%02d", prefix, i)); ok {
			list = append(list, value)
		} else if i > 0 {
			return list
		}
	}
}

// colour reads the integers R, G and B.
func colour(props *grf.Group, absent color.NRGBA) color.NRGBA {
	channel := func(name string, absent uint8) uint8 { return uint8(geom.Clamp(props.Int(name, int(absent)), 0, 255)) }
	return color.NRGBA{R: channel("R", absent.R), G: channel("G", absent.G), B: channel("B", absent.B), A: 255}
}

func sampleNames(group *grf.Group) []string { return grf.List[string](group, "A") }
