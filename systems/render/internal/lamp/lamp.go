// Package lamp adds point and spot lights to tiles that are already shaded.
//
// All sets of kernels share this code. Each product is converted before it is added to, so that none is fused.
package lamp

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// falloff is how many times dimmer the inverse square alone would make a light at the end of its range.
	falloff = 4
	// penumbra is the outer share of a cone's angle over which it fades.
	penumbra = 0.55
	// lift is how far, in texels of the shadow map, a point is moved off its surface, so that it does not shade itself.
	lift = 1.6
	// A surface turned grazing (a cosine) towards a light has the share wrap of it already, which softens facets.
	grazing, wrap = 0.15, 0.35
	// leafLight is the share of a light that a leaf takes, from either side.
	leafLight = 0.65
)

type vec struct{ x, y, z float32 }

func vecOf(v geom.Vec3) vec { return vec{float32(v.X), float32(v.Y), float32(v.Z)} }

func (v vec) dot(o vec) float32 { return float32(v.x*o.x) + float32(v.y*o.y) + float32(v.z*o.z) }

func (v vec) plus(o vec, times float32) vec {
	return vec{v.x + float32(o.x*times), v.y + float32(o.y*times), v.z + float32(o.z*times)}
}

func (v vec) along(axes *[3]vec) vec { return vec{v.dot(axes[0]), v.dot(axes[1]), v.dot(axes[2])} }

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) << 1 >> 1) }

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }

// atMost is min without its care for NaN and signed zero, which is slow.
func atMost(v, limit float32) float32 {
	if v < limit {
		return v
	}
	return limit
}

// Source is a light in the view's space: X to the right, Y down and Z ahead.
type Source struct {
	shadows  *ShadowMap
	position vec
	axes     [3]vec
	colour   vec
	// reach is the range, and perArea one over its square.
	reach, perArea float32
	// edge is the cosine at the rim of the cone, and sharpness one over the cosines across its penumbra. It is zero for a point light.
	edge, sharpness float32
}

// NewSource places a light before an eye whose axes are given. A colour of 1 shows a texel's own.
// The shadow map must be brought up to date before the source is used.
func NewSource(shape *Shape, colour geom.Vec3, shadows *ShadowMap, eye geom.Vec3, view geom.Mat3) Source {
	s := Source{
		shadows: shadows, position: vecOf(view.Unapply(shape.Position.Sub(eye))), colour: vecOf(colour),
		axes:  [3]vec{vecOf(view.Unapply(shape.Axes.X)), vecOf(view.Unapply(shape.Axes.Y)), vecOf(view.Unapply(shape.Axes.Z))},
		reach: float32(shape.Range), perArea: float32(1 / (shape.Range * shape.Range)),
	}
	if shape.Cone > 0 {
		edge := math.Cos(shape.Cone / 2)
		s.edge, s.sharpness = float32(edge), float32(1/(math.Cos(shape.Cone/2*(1-penumbra))-edge))
	}
	return s
}

// touches reports whether the light's range reaches into a box.
func (s *Source) touches(low, high vec) bool {
	p := s.position
	gap := vec{max(low.x-p.x, p.x-high.x, 0), max(low.y-p.y, p.y-high.y, 0), max(low.z-p.z, p.z-high.z, 0)}
	return gap.dot(gap) < s.reach*s.reach
}

// shine returns the share of the light that a point takes. A leaf has no normal.
func (s *Source) shine(point, normal vec, leaf bool) float32 {
	way := vec{point.x - s.position.x, point.y - s.position.y, point.z - s.position.z}
	squared := way.dot(way)
	spent, facing := float32(squared*s.perArea), -way.dot(normal)
	if !(spent < 1 && squared > 0 && (leaf || facing > 0)) {
		return 0
	}
	distance := sqrt(squared)
	share, near := (1-spent)*(1-spent)/(1+float32(falloff*spent)), 1/distance
	if s.sharpness > 0 {
		inside := atMost((float32(way.dot(s.axes[2])*near)-s.edge)*s.sharpness, 1)
		if inside <= 0 {
			return 0
		}
		share *= inside * inside * (3 - float32(2*inside))
	}
	if leaf {
		share *= leafLight
	} else {
		facing *= near
		share *= float32(wrap*atMost(facing*(1/grazing), 1)) + float32((1-wrap)*facing)
	}
	return share * s.shadows.seen(way.plus(normal, lift*distance/s.shadows.focal).along(&s.axes))
}
