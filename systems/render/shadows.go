package render

import (
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

const (
	// shadowRangePerSize is the distance, in diagonals of its bounds, to which a thing with no
	// shadow range of its own casts one; maxShadowRange caps it, in metres.
	shadowRangePerSize, maxShadowRange = 45, 250
	// shadowFade is the last share of that range over which the shadow fades.
	shadowFade = 0.25
	// A mask has about one texel for every maskCoarseness pixels of its caster, within these sides.
	maskCoarseness, minMaskSide, maxMaskSide = 3, 16, 128
	// shadowDrop is how far, in metres, a shadow falls where there is no terrain to stop it.
	shadowDrop = 20
	// pastFloor, in metres, carries a shadow on to a coarse chunk of terrain that dips below the exact one.
	pastFloor = 0.1
	// maskLife is the number of frames for which an unused mask is kept.
	maskLife = 300
	// spareShadows is the number of shadows that there is room for from the start, each with defaultJoints of pose.
	spareShadows, defaultJoints = 48, 96
)

// shadows are the dynamic shadows, of things that move. Each is a mask from the sun, kept while its thing stays still.
type shadows struct {
	byKey   map[uint64]*dynamicShadow
	visible []*dynamicShadow
	stale   []*dynamicShadow
	spare   []*dynamicShadow
	frame   int
	sun     shadow.Sun
	tint    [3]float64
}

// dynamicShadow is one thing's shadow.
type dynamicShadow struct {
	shadow.Mask
	// What the mask shows.
	model     *mesh.Model
	transform geom.Transform
	pose      []geom.Transform
	sun       shadow.Sun
	footprint geom.Bounds

	// Where it shows in this frame.
	frame     int
	pixels    image.Rectangle
	near, far float64 // its least and greatest depth
	floor     float64
	strength  float64
}

func newDynamicShadow() *dynamicShadow {
	return &dynamicShadow{Mask: shadow.Mask{Texels: make([]uint32, 0, maxMaskSide*maxMaskSide)}, pose: make([]geom.Transform, 0, defaultJoints)}
}

// takeSpare returns a shadow that shows nothing yet.
func (s *shadows) takeSpare() *dynamicShadow {
	last := len(s.spare) - 1
	if last < 0 {
		return &dynamicShadow{}
	}
	c := s.spare[last]
	c.model, s.spare = nil, s.spare[:last]
	return c
}

func (s *shadows) begin() {
	if s.byKey == nil {
		s.byKey = make(map[uint64]*dynamicShadow, spareShadows)
		for range spareShadows {
			s.spare = append(s.spare, newDynamicShadow())
		}
	}
	s.frame++
	s.visible, s.stale = s.visible[:0], s.stale[:0]
	if s.frame%maskLife == 0 {
		for key, c := range s.byKey {
			if s.frame-c.frame > maskLife {
				delete(s.byKey, key)
				s.spare = append(s.spare, c)
			}
		}
	}
}

// setTint makes a shadow take from each colour the share that the sun gave it.
func (s *shadows) setTint(e *asset.Environment) {
	share := func(sun, ambient float64) float64 { return sun / max(sun+ambient, kernel.MinW) }
	red := max(share(e.Sun.R, e.Ambient.R), kernel.MinW)
	s.tint = [3]float64{1, min(1, share(e.Sun.G, e.Ambient.G)/red), min(1, share(e.Sun.B, e.Ambient.B)/red)}
}

func (r *Renderer) cullShadow(t *Thing, model *mesh.Model, local geom.Bounds, bounds *geom.Bounds) {
	size, distance := model.Size*t.Transform.Scale, r.view.distanceTo(bounds)
	reach := t.Drawing.ShadowRange
	if reach <= 0 {
		reach = min(size*shadowRangePerSize, maxShadowRange)
	}
	if t.Drawing.NoShadow || !(distance < reach) || r.skyAt(bounds.Centre()) == 0 {
		return
	}
	s := &r.shadows
	s.sun = shadow.NewSun(r.environment.SunDirection)
	swept := s.sun.Sweep(*bounds, bounds.Min.Z-shadowDrop)
	if r.ground != nil {
		swept = r.ground.ShadowBounds(s.sun, *bounds)
	}
	if r.view.classify(&swept) == outside || r.occlusion.hides(&swept) {
		return
	}
	c := s.byKey[t.Key]
	if c == nil || c.frame == s.frame { // a key used twice gets no cache
		c = s.takeSpare()
		s.byKey[t.Key] = c
	}
	c.frame, c.floor, c.strength = s.frame, swept.Min.Z, min(1, (reach-distance)/(reach*shadowFade))
	s.visible = append(s.visible, c)

	side := minMaskSide
	for side < maxMaskSide && float64(side)*maskCoarseness*max(distance, size) < size*r.view.focal {
		side *= 2
	}
	if c.Size != side || c.model != model || c.transform != t.Transform || c.sun != s.sun || !slices.Equal(c.pose, t.Pose) {
		c.Size, c.model, c.transform, c.sun, c.pose = side, model, t.Transform, s.sun, append(c.pose[:0], t.Pose...)
		c.footprint = s.sun.Footprint(local.Box().Transformed(t.Transform))
		s.stale = append(s.stale, c)
	}
	c.pixels, c.near, c.far = r.view.cover(c.volume())
}

// volume returns the corners of the space that the shadow can be in, from its caster's top to the floor.
func (c *dynamicShadow) volume() [8]geom.Vec3 {
	spread := c.footprint.Size().Scale(1 / float64(c.Size/2)) // the mask's edge is blurred
	shaft := geom.Bounds{Min: c.footprint.Min.Sub(spread), Max: c.footprint.Max.Add(spread)}
	shaft.Min.Z = c.floor - pastFloor
	corners := shaft.Box().Corners()
	for i, landed := range corners {
		corners[i] = landed.XY().Sub(c.sun.Drift.Scale(landed.Z)).At(landed.Z)
	}
	return corners
}

func (r *Renderer) drawMask(w *worker, c *dynamicShadow) {
	caster := c.model.Shadow
	c.Draw(&w.shadowMap, r.atlas, c.sun, caster, w.skinner.Skin(c.model, caster, c.pose), c.transform, c.footprint)
}

// applyShadows lays the moving shadows on a tile, whose cells must be up to date.
func (r *Renderer) applyShadows(w *worker, area image.Rectangle) {
	for _, c := range r.shadows.visible {
		if !c.pixels.Overlaps(area) {
			continue
		}
		if part := c.reachable(w.tile, c.pixels.Intersect(area).Sub(area.Min)); !part.Empty() {
			r.aimShadow(&w.shadow, c, area.Min, part)
			r.kernels.ApplyShadow(w.tile, &w.shadow)
		}
	}
}

// reachable narrows part of a tile to the cells in which something lies as far off as the shadow.
func (c *dynamicShadow) reachable(t *kernel.Tile, part image.Rectangle) (found image.Rectangle) {
	const size = kernel.CellSize
	nearest, columns, rows := float32(1/c.near), uint8(0), uint8(0)
	for y := part.Min.Y / size; y*size < part.Max.Y; y++ {
		for x := part.Min.X / size; x*size < part.Max.X; x++ {
			if t.HiZ[y*kernel.CellColumns+x] <= nearest {
				columns, rows = columns|1<<x, rows|1<<y
			}
		}
	}
	found.Min = image.Pt(bits.TrailingZeros8(columns), bits.TrailingZeros8(rows)).Mul(size)
	found.Max = image.Pt(bits.Len8(columns), bits.Len8(rows)).Mul(size)
	return found.Intersect(part)
}

func (r *Renderer) aimShadow(s *kernel.Shadow, c *dynamicShadow, corner image.Point, part image.Rectangle) {
	v := &r.view
	first := v.ray(float64(corner.X)+0.5, float64(corner.Y)+0.5)
	// ray gives the coordinate that is gradient·p + offset at each point p.
	ray := func(gradient geom.Vec3, offset float64) kernel.Ray {
		return kernel.Ray{
			Eye: float32(gradient.Dot(v.eye) + offset), Origin: float32(gradient.Dot(first)),
			Right: float32(gradient.Dot(v.right) / v.focal), Down: float32(gradient.Dot(v.down) / v.focal),
		}
	}
	scale := c.Scale.Scale(kernel.MaskSteps)
	s.Mask, s.Size = c.Texels, int32(c.Size)
	s.U = ray(geom.V3(1, 0, c.sun.Drift.X).Scale(scale.X), -c.Origin.X*scale.X)
	s.V = ray(geom.V3(0, 1, c.sun.Drift.Y).Scale(scale.Y), -c.Origin.Y*scale.Y)
	s.Fall = ray(geom.V3(0, 0, -c.FallScale), c.Top*c.FallScale)
	s.Farthest = float32(1 / c.far)
	s.End = float32((c.Top - c.floor + pastFloor) * c.FallScale)
	for i, tint := range r.shadows.tint {
		s.Tint[i] = uint16(tint * c.strength * math.MaxUint16)
	}
	s.Blocks = kernel.BlocksOver(part)
}
