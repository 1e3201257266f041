package editor

import (
	"image"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/systems/render"
)

const (
	// lookRate is in radians a pixel.
	lookRate = 0.004
	// maxPitch is the greatest pitch, in radians.
	maxPitch = 1.55
	// flySpeed is in metres a second near the ground; each climbHeight metres above it adds as much again.
	flySpeed, climbHeight = 10.0, 15.0
	// clearance is the least height of the eye above the ground, in metres.
	clearance = 0.4
	// zoomShare is how much of the way to what is under the pointer one notch of the wheel goes.
	zoomShare = 0.15
	// defaultDistance is how far along a ray, in metres, the camera aims when the ray hits nothing.
	defaultDistance = 40.0
	// overlookPitch is in radians.
	overlookPitch = -0.45
	// topFOV is the field of view from the top, in radians. Narrower is more like a map, but the eye is then so high that small things drop out.
	topFOV = 0.6
	// topHeight is that at which the view from the top starts, in metres.
	topHeight = 80.0
)

// Camera is the editor's point of view.
type Camera struct {
	Eye            geom.Vec3
	Heading, Pitch float64
	// Size is that of the picture, in pixels.
	Size image.Point
	// Top says that it looks straight down, with north at the top.
	Top bool
}

func (c *Camera) rotation() geom.Quat { return geom.Orient(c.Heading, c.Pitch, 0) }

func (c *Camera) fov() float64 {
	if c.Top {
		return topFOV
	}
	return render.DefaultFOV
}

// distanceTo returns how far a point is from the eye or, from the top, from the middle of the view.
func (c *Camera) distanceTo(p geom.Vec3) float64 {
	if c.Top {
		return p.XY().Dist(c.Eye.XY())
	}
	return p.Dist(c.Eye)
}

// within reports whether any of some bounds is within a distance.
func (c *Camera) within(b geom.Bounds, distance float64) bool {
	return c.distanceTo(c.Eye.Max(b.Min).Min(b.Max)) < distance
}

func (c *Camera) lens() render.Camera {
	return render.Camera{Eye: c.Eye, Rotation: c.rotation(), FOV: c.fov()}
}

func (c *Camera) focal() float64 {
	return float64(max(1, c.Size.Y)) / 2 / math.Tan(c.fov()/2)
}

func (c *Camera) middle() geom.Vec2 { return geom.V2(float64(c.Size.X), float64(c.Size.Y)).Scale(0.5) }

// ray returns the ray through a pixel.
func (c *Camera) ray(pixel geom.Vec2) ray {
	offset := pixel.Sub(c.middle())
	return ray{c.Eye, c.rotation().Rotate(geom.V3(offset.X, c.focal(), -offset.Y)).Normalize()}
}

// projection takes points to pixels.
type projection struct {
	eye    geom.Vec3
	axes   geom.Mat3
	middle geom.Vec2
	focal  float64
}

func (c *Camera) projection() projection {
	return projection{c.Eye, c.rotation().Mat3(), c.middle(), c.focal()}
}

// depth returns how far ahead of the eye a point is.
func (p *projection) depth(at geom.Vec3) float64 { return at.Sub(p.eye).Dot(p.axes.Y) }

// pixel returns where a point is in the picture, or false if it is behind the eye.
func (p *projection) pixel(at geom.Vec3) (geom.Vec2, bool) {
	local := p.axes.Unapply(at.Sub(p.eye))
	return p.middle.Add(geom.V2(local.X, -local.Z).Scale(p.focal / local.Y)), local.Y > render.NearPlane
}

// Pixel returns where a point is in the picture, or false if it is behind the eye.
func (c *Camera) Pixel(at geom.Vec3) (geom.Vec2, bool) {
	p := c.projection()
	return p.pixel(at)
}

// Look turns the view by a movement of the mouse, in pixels.
func (c *Camera) Look(moved geom.Vec2) {
	c.Heading = geom.WrapAngle(c.Heading - moved.X*lookRate)
	c.Pitch = geom.Clamp(c.Pitch-moved.Y*lookRate, -maxPitch, maxPitch)
}

// nearestAxis returns the horizontal axis of the world that is most like a direction on the screen.
func (c *Camera) nearestAxis(direction geom.Vec2) geom.Vec3 {
	d := direction.Rotate(round(c.Heading, math.Pi/2))
	return geom.V3(math.Round(d.X), math.Round(d.Y), 0)
}

// surface is the level as the camera meets it.
type surface interface {
	groundHeight(at geom.Vec2) (height float64, over bool)
	cast(r ray, skip func(*item) bool) hit
}

// FlyCamera is a camera that flies, zooms, pans and orbits, and stays above the ground.
type FlyCamera struct {
	Camera
	surface surface
	// aslant is the view before that from the top, with its eye measured from the point that it looked at.
	aslant Camera
}

// ToggleTop looks straight down on the middle of the view, or goes back to looking at that as before.
func (c *FlyCamera) ToggleTop() {
	middle := c.Aim(c.middle())
	if c.Top {
		c.Top, c.Heading, c.Pitch = false, c.aslant.Heading, c.aslant.Pitch
		c.moveEye(middle.Add(c.aslant.Eye))
		return
	}
	c.aslant = Camera{Eye: c.Eye.Sub(middle), Heading: c.Heading, Pitch: c.Pitch}
	c.Top, c.Heading, c.Pitch = true, 0, -math.Pi/2
	c.moveEye(middle.Add(geom.Vec3{Z: max(topHeight, c.aslant.Eye.Len())}))
}

// Fly moves the eye for some seconds: to the right, along the view and straight up.
func (c *FlyCamera) Fly(wish geom.Vec3, seconds float64) {
	ground, _ := c.surface.groundHeight(c.Eye.XY())
	step := wish.Scale(seconds * flySpeed * (1 + math.Abs(c.Eye.Z-ground)/climbHeight))
	if c.Top {
		c.moveEye(c.Eye.Add(step))
		return
	}
	c.moveEye(c.Eye.Add(c.rotation().Rotate(step.XY().At(0))).Add(geom.Vec3{Z: step.Z}))
}

func (c *FlyCamera) moveEye(to geom.Vec3) {
	if ground, over := c.surface.groundHeight(to.XY()); over {
		to.Z = max(to.Z, ground+clearance)
	}
	c.Eye = to.Limit(2 * tomlfile.Reach)
}

// Aim returns the point that shows at a pixel or, if that is sky, one some way off.
func (c *FlyCamera) Aim(pixel geom.Vec2) geom.Vec3 {
	r := c.ray(pixel)
	if hit := c.surface.cast(r, nil); hit.found() {
		return r.at(hit.distance)
	}
	return r.at(defaultDistance)
}

// Zoom moves towards what shows at a pixel, by notches of the wheel.
func (c *FlyCamera) Zoom(pixel geom.Vec2, notches float64) {
	const minDistance = 4 // metres; nearer than this, the steps would shrink to nothing
	r := c.ray(pixel)
	c.moveEye(r.at(max(c.Aim(pixel).Dist(r.from), minDistance) * (1 - math.Pow(1-zoomShare, notches))))
}

// Pan slides the view so that a point follows a movement of the mouse.
func (c *FlyCamera) Pan(held geom.Vec3, moved geom.Vec2) {
	p := c.projection()
	c.moveEye(p.eye.AddScaled(p.axes.Apply(geom.V3(-moved.X, 0, moved.Y)), p.depth(held)/p.focal))
}

// Orbit swings the view round a point by a movement of the mouse.
func (c *FlyCamera) Orbit(pivot geom.Vec3, moved geom.Vec2) {
	offset := c.rotation().Inverse().Rotate(c.Eye.Sub(pivot))
	c.Look(moved)
	c.moveEye(pivot.Add(c.rotation().Rotate(offset)))
}

// frame moves back along the view until some bounds fit in it.
func (c *FlyCamera) frame(bounds geom.Bounds) {
	const margin, nearest = 1.3, 4.0 // times the size, and metres
	c.Pitch = min(c.Pitch, overlookPitch/2)
	widening := math.Tan(render.DefaultFOV/2) / math.Tan(c.fov()/2)
	c.moveEye(bounds.Centre().AddScaled(c.rotation().Forward(), -widening*max(margin*bounds.Size().Len(), nearest)))
}

// overlook looks down along a heading, from behind a point.
func (c *FlyCamera) overlook(point geom.Vec3, heading float64) {
	const distance, ahead = 18, 6 // metres
	if c.Top {
		c.moveEye(point.Add(geom.Vec3{Z: topHeight}))
		return
	}
	c.Heading, c.Pitch = heading, overlookPitch
	c.moveEye(point.Add(geom.Facing(heading).Scale(ahead).At(0)).AddScaled(c.rotation().Forward(), -distance))
}

func boundsOf(items []*item) geom.Bounds {
	bounds := geom.NoBounds()
	for _, it := range items {
		bounds = bounds.Union(it.bounds)
	}
	return bounds
}
