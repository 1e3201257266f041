package render

import (
	"image"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
)

// reach is where on the screen a lamp, a sun map or a sky volume may change the light. It has one of those.
type reach struct {
	pixels    image.Rectangle
	near, far float64 // depths
	// eye and view are the camera on the axes of its box, whose half sides are half.
	eye, half geom.Vec3
	view      geom.Mat3
	light     *visibleLight
	sun       *kernel.SunMap
	sky       *kernel.SkyVolume
}

// narrow returns the depths, between two others, at which a tile may show what it reaches. There are none if near is beyond far.
// The tile's middle is in pixels from that of the screen, with a Z of 1.
func (c *reach) narrow(v *view, middle geom.Vec3, near, far float64) (from, to float64) {
	near, far = max(near, c.near), min(far, c.far)
	if near > far {
		return near, far
	}
	if c.light != nil {
		return c.light.narrow(v, middle, near, far)
	}
	ray := c.view.Apply(middle)
	spread := c.view.X.Abs().Scale(kernel.TileWidth/2+2*sampleLift).AddScaled(c.view.Y.Abs(), kernel.TileHeight/2+2*sampleLift)
	// under keeps the depths at which a slope has gained less than some room.
	under := func(slope, room float64) {
		if limit := room / slope; slope > 0 && limit < far {
			far = limit
		} else if slope < 0 && limit > near {
			near = limit
		}
	}
	for _, axis := range [...][4]float64{{ray.X, spread.X, c.eye.X, c.half.X}, {ray.Y, spread.Y, c.eye.Y, c.half.Y}, {ray.Z, spread.Z, c.eye.Z, c.half.Z}} {
		under(axis[0]-axis[1], axis[3]-axis[2])
		under(-axis[0]-axis[1], axis[3]+axis[2])
	}
	return near, far
}

// addReach lists something that changes the light in a box, and reports whether that is in view.
func (r *Renderer) addReach(box geom.Box, what reach) bool {
	bounds := box.Bounds()
	if r.view.classify(&bounds) == outside || r.occlusion.hides(&bounds) {
		return false
	}
	pixels, near, far := r.view.cover(box.Corners())
	if pixels.Empty() {
		return false
	}
	what.pixels, what.near, what.far = pixels, near, far
	v, axes := &r.view, box.Rotation.Mat3()
	what.eye, what.half = axes.Unapply(v.eye.Sub(box.Centre)), box.Half
	what.view = geom.Mat3{X: axes.Unapply(v.right).Scale(1 / v.focal), Y: axes.Unapply(v.down).Scale(1 / v.focal), Z: axes.Unapply(v.forward)}
	r.lighting.reaches = append(r.lighting.reaches, what)
	return true
}

// narrow is [reach.narrow] for the sphere and the cone of a light.
func (l *visibleLight) narrow(v *view, middle geom.Vec3, near, far float64) (from, to float64) {
	const halfDiagonal = 36 + sampleLift // of a tile, in pixels
	ray, way := v.forward.AddScaled(v.right, middle.X/v.focal).AddScaled(v.down, middle.Y/v.focal), l.shape.Position.Sub(v.eye)
	perSquare, spread := 1/ray.Dot(ray), halfDiagonal/v.focal
	closest, radius := way.Dot(ray)*perSquare, l.shape.Range+far*spread
	inside := radius*radius - way.Dot(way) + closest*way.Dot(ray)
	if !(inside > 0) {
		return 1, 0
	}
	half := math.Sqrt(inside * perSquare)
	near, far = max(near, closest-half), min(far, closest+half)
	if l.shape.Cone == 0 {
		return near, far
	}
	// The tile misses the cone if both its ends are beyond the plane that touches the cone nearest to its middle.
	axis, aside := l.shape.Axes.Z, ray.Scale((near+far)/2).Sub(way)
	outward := aside.AddScaled(axis, -aside.Dot(axis)).Normalize().Scale(l.rim.X).AddScaled(axis, -l.rim.Y)
	beyond := func(depth float64) bool { return outward.Dot(ray.Scale(depth).Sub(way)) > depth*spread }
	if beyond(near) && beyond(far) {
		return 1, 0
	}
	return near, far
}
