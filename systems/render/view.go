package render

import (
	"image"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
	"github.com/cycad-engine/cycad/systems/render/internal/raster"
)

const (
	// NearPlane is the distance, in metres, within which nothing is drawn.
	NearPlane = 0.05
	// guardBand is how far off the screen, in pixels, a triangle may reach before it is clipped.
	guardBand = 1024
	// defaultViewDistance, in metres, serves an environment that gives none.
	defaultViewDistance = 1500
	// The field of view is held between these, in radians.
	minFOV, maxFOV = 1 * degree, 170 * degree
)

// plane keeps the points p for which normal·p + offset is not negative.
type plane struct {
	normal geom.Vec3
	offset float64
}

func planeThrough(point, normal geom.Vec3) plane { return plane{normal, -normal.Dot(point)} }

// span returns the least and greatest value of the plane over a box.
func (p *plane) span(centre, half geom.Vec3) (low, high float64) {
	middle, reach := p.normal.Dot(centre)+p.offset, p.normal.Abs().Dot(half)
	return middle - reach, middle + reach
}

// view is a camera and a screen.
type view struct {
	screen               raster.Screen
	eye                  geom.Vec3
	right, forward, down geom.Vec3
	focal                float64 // pixels
	far                  float64 // metres
	longestRay           float64 // for a metre of depth
	sides                [4]plane
	wedge                land.Wedge
}

func newView(camera Camera, zoom float64, screen raster.Screen, far float64) view {
	if !camera.Eye.Finite() || !camera.Rotation.Finite() || !geom.Finite(camera.FOV) {
		camera = Camera{}
	}
	if camera.FOV <= 0 {
		camera.FOV = DefaultFOV
	}
	if !(far > 0) {
		far = defaultViewDistance
	}
	if zoom > 0 {
		camera.FOV = 2 * math.Atan(math.Tan(camera.FOV/2)/zoom)
	}
	axes := camera.Rotation.Normalize().Mat3()
	v := view{screen: screen, eye: camera.Eye, right: axes.X, forward: axes.Y, down: axes.Z.Neg(), far: far}
	v.focal = float64(screen.Height) / 2 / math.Tan(geom.Clamp(camera.FOV, minFOV, maxFOV)/2)

	width, height := float64(screen.Width), float64(screen.Height)
	corners := [4]geom.Vec3{v.ray(0, 0), v.ray(width, 0), v.ray(width, height), v.ray(0, height)}
	v.longestRay, v.wedge = corners[0].Len(), land.Wedge{Middle: geom.Facing(v.forward.XY().Heading())}
	for i, corner := range corners {
		v.sides[i] = planeThrough(v.eye, corner.Cross(corners[(i+1)%len(corners)]).Normalize())
		v.wedge.Half = max(v.wedge.Half, math.Abs(math.Atan2(v.wedge.Middle.Cross(corner.XY()), v.wedge.Middle.Dot(corner.XY()))))
	}
	if v.wedge.Half >= math.Pi/2 { // the view holds the vertical, and so every heading
		v.wedge.Half = math.Pi
	}
	return v
}

// ray returns the step, for each metre of depth, along the sight line through a point on the screen.
func (v *view) ray(x, y float64) geom.Vec3 {
	return v.forward.
		AddScaled(v.right, (x-float64(v.screen.Width)/2)/v.focal).
		AddScaled(v.down, (y-float64(v.screen.Height)/2)/v.focal)
}

// local returns a point's distance to the right of the eye, below it and before it.
func (v *view) local(p geom.Vec3) geom.Vec3 {
	return geom.Mat3{X: v.right, Y: v.down, Z: v.forward}.Unapply(p.Sub(v.eye))
}

// pixel returns where a local point that is before the eye lies on the screen.
func (v *view) pixel(local geom.Vec3) geom.Vec2 {
	return local.XY().Scale(v.focal / local.Z).Add(geom.V2(float64(v.screen.Width)/2, float64(v.screen.Height)/2))
}

// containment says how much of a box is in the frustum.
type containment int

const (
	outside containment = iota
	intersecting
	inside
)

func (v *view) classify(box *geom.Bounds) containment {
	centre, half, result := box.Centre(), box.Size().Scale(0.5), inside
	for i := range v.sides {
		if low, high := v.sides[i].span(centre, half); !(high >= 0) {
			return outside
		} else if low < 0 {
			result = intersecting
		}
	}
	return result
}

// limit holds a range to the view's distance, unless it is a backdrop's endless one.
func (v *view) limit(reach float64) float64 {
	if reach > v.far && geom.Finite(reach) {
		return v.far
	}
	return reach
}

// distanceTo returns the distance to the nearest point of a box.
func (v *view) distanceTo(box *geom.Bounds) float64 {
	gap := func(eye, low, high float64) float64 {
		return (math.Abs(eye-low) + math.Abs(eye-high) - (high - low)) / 2
	}
	return geom.V3(gap(v.eye.X, box.Min.X, box.Max.X), gap(v.eye.Y, box.Min.Y, box.Max.Y), gap(v.eye.Z, box.Min.Z, box.Max.Z)).Len()
}

// clipToNear shortens a local line to the part before the near plane, and reports whether there is one.
func clipToNear(a, b *geom.Vec3) bool {
	if a.Z < b.Z {
		a, b = b, a
	}
	if b.Z < NearPlane && a.Z >= NearPlane {
		*b = a.Lerp(*b, (a.Z-NearPlane)/(a.Z-b.Z))
	}
	return a.Z >= NearPlane
}

// cover returns the pixels that a box, which may be slanted, may cover, and its least and greatest depth.
func (v *view) cover(corners [8]geom.Vec3) (pixels image.Rectangle, near, far float64) {
	covered := geom.NoBounds()
	for i := range corners {
		corners[i] = v.local(corners[i])
	}
	for i, corner := range corners {
		if corner.Z >= NearPlane {
			covered = covered.Include(v.pixel(corner).At(corner.Z))
			continue
		}
		for axis := 1; axis < len(corners); axis *= 2 {
			if cut, other := corner, corners[i^axis]; clipToNear(&cut, &other) {
				covered = covered.Include(v.pixel(cut).At(cut.Z))
			}
		}
	}
	return v.pixels(covered.Min.XY(), covered.Max.XY()), covered.Min.Z, covered.Max.Z
}

// pixels returns those of the screen that a rectangle touches.
func (v *view) pixels(low, high geom.Vec2) image.Rectangle {
	if !(low.X <= high.X && low.Y <= high.Y) {
		return image.Rectangle{}
	}
	point := func(p geom.Vec2) image.Point {
		return image.Pt(int(geom.Clamp(p.X, 0, float64(v.screen.Width))), int(geom.Clamp(p.Y, 0, float64(v.screen.Height))))
	}
	return image.Rectangle{Min: point(low), Max: point(high.Add(geom.V2(1, 1)))}
}

// place sets the part of a projection that says where a mesh is. The wind moves a vertex by bend,
// in the world, times the square of its height above the projection's root.
func (v *view) place(p *kernel.Projection, axes *geom.Mat3, origin, bend geom.Vec3) {
	offset := origin.Sub(v.eye)
	row := func(along geom.Vec3) kernel.Row {
		local := axes.Unapply(along).F32()
		return kernel.Row{X: local.X, Y: local.Y, Z: local.Z, Bend: float32(along.Dot(bend)), Offset: float32(along.Dot(offset))}
	}
	scale := v.focal * kernel.Subpixels
	p.Right, p.Down, p.Depth = row(v.right.Scale(scale)), row(v.down.Scale(scale)), row(v.forward)
	p.Near, p.Guard = NearPlane, float32(max(v.screen.Width, v.screen.Height)/2+guardBand)*kernel.Subpixels
	p.CentreX, p.CentreY = int32(v.screen.Width*kernel.Subpixels/2), int32(v.screen.Height*kernel.Subpixels/2)
}
