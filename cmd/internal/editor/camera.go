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
	// steepest is the greatest pitch, in radians.
	steepest = 1.55
	// flySpeed is in metres a second near the ground; each climbHeight metres above it adds as much again.
	flySpeed, climbHeight = 10.0, 15.0
	// clearance is the least height of the eye above the ground, in metres.
	clearance = 0.4
	// zoomShare is how much of the way to what is under the pointer one notch of the wheel goes.
	zoomShare = 0.15
	// defaultDistance, in metres, stands for that of the sky.
	defaultDistance = 40.0
	// overlookPitch is in radians.
	overlookPitch = -0.45
)

// Camera is the editor's point of view.
type Camera struct {
	Eye            geom.Vec3
	Heading, Pitch float64
	// Size is that of the picture, in pixels.
	Size image.Point
}

func (c *Camera) rotation() geom.Quat { return geom.Orient(c.Heading, c.Pitch, 0) }

func (c *Camera) lens() render.Camera {
	return render.Camera{Eye: c.Eye, Rotation: c.rotation(), FOV: render.DefaultFOV}
}

func (c *Camera) focal() float64 {
	return float64(max(1, c.Size.Y)) / 2 / math.Tan(render.DefaultFOV/2)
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
	c.Pitch = geom.Clamp(c.Pitch-moved.Y*lookRate, -steepest, steepest)
}

// Fly moves the eye for some seconds: to the right, along the view and straight up.
func (e *Editor) Fly(wish geom.Vec3, seconds float64) {
	c := &e.Camera
	ground, _ := e.stage.terrain.Height(c.Eye.XY())
	step := wish.Scale(seconds * flySpeed * (1 + math.Abs(c.Eye.Z-ground)/climbHeight))
	e.moveEye(c.Eye.Add(c.rotation().Rotate(step.XY().At(0))).Add(geom.Vec3{Z: step.Z}))
}

func (e *Editor) moveEye(to geom.Vec3) {
	if ground, over := e.stage.terrain.Height(to.XY()); over {
		to.Z = max(to.Z, ground+clearance)
	}
	e.Camera.Eye = to.Limit(2 * tomlfile.Reach)
}

// Aim returns the point that shows at a pixel or, if that is sky, one some way off.
func (e *Editor) Aim(pixel geom.Vec2) geom.Vec3 {
	r := e.Camera.ray(pixel)
	if hit := e.stage.cast(r, nil); hit.found() {
		return r.at(hit.distance)
	}
	return r.at(defaultDistance)
}

// Zoom moves towards what shows at a pixel, by notches of the wheel.
func (e *Editor) Zoom(pixel geom.Vec2, notches float64) {
	const minDistance = 4 // metres; nearer than this, the steps would shrink to nothing
	r := e.Camera.ray(pixel)
	e.moveEye(r.at(max(e.Aim(pixel).Dist(r.from), minDistance) * (1 - math.Pow(1-zoomShare, notches))))
}

// Pan slides the view so that a point follows a movement of the mouse.
func (e *Editor) Pan(held geom.Vec3, moved geom.Vec2) {
	p := e.Camera.projection()
	e.moveEye(p.eye.AddScaled(p.axes.Apply(geom.V3(-moved.X, 0, moved.Y)), p.depth(held)/p.focal))
}

// Orbit swings the view round a point by a movement of the mouse.
func (e *Editor) Orbit(pivot geom.Vec3, moved geom.Vec2) {
	c := &e.Camera
	offset := c.rotation().Inverse().Rotate(c.Eye.Sub(pivot))
	c.Look(moved)
	e.moveEye(pivot.Add(c.rotation().Rotate(offset)))
}

// Frame brings the selection into view or, with none, the player's start.
func (e *Editor) Frame() {
	const margin, nearest = 1.3, 4.0 // times the size, and metres
	bounds := boundsOf(e.movables())
	if bounds.Empty() {
		e.overlookStart()
		return
	}
	e.Camera.Pitch = min(e.Camera.Pitch, overlookPitch/2)
	e.moveEye(bounds.Centre().AddScaled(e.Camera.rotation().Forward(), -max(margin*bounds.Size().Len(), nearest)))
}

func (e *Editor) overlookStart() {
	const distance, ahead = 18, 6 // metres
	var start geom.Vec3
	if player := e.stage.first(kindPlayer, nil); player != nil {
		start, e.Camera.Heading = player.Start.Position, player.Start.Heading
	}
	e.Camera.Pitch = overlookPitch
	e.moveEye(start.Add(geom.Facing(e.Camera.Heading).Scale(ahead).At(0)).AddScaled(e.Camera.rotation().Forward(), -distance))
}

// footing returns what there is to stand on under the eye, or on the nearest ground.
func (e *Editor) footing() geom.Vec3 {
	const inset = 1 // metres from the edge of the terrain
	eye := e.Camera.Eye
	if t := e.stage.terrain; t != nil {
		inner := t.Bounds.Grow(-inset)
		eye = eye.Max(inner.Min).Min(inner.Max).XY().At(eye.Z)
		ground, _ := t.Height(eye.XY())
		eye.Z = max(eye.Z, ground+clearance)
	}
	down := ray{eye, geom.Vec3{Z: -1}}
	if hit := e.stage.cast(down, (*item).yields); hit.found() {
		return down.at(hit.distance)
	}
	return eye
}

func boundsOf(items []*item) geom.Bounds {
	bounds := geom.NoBounds()
	for _, it := range items {
		bounds = bounds.Union(it.bounds)
	}
	return bounds
}
