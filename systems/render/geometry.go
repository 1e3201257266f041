package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
	"github.com/cycad-engine/cycad/systems/render/internal/raster"
)

const (
	// batchCount is the number of runs that the meshes are split into, near to far. More share the
	// work better and refresh the hierarchical Z more often, but each costs every tile a call.
	batchCount = 12
	// A plant of swayHeight metres swings swayRate radians a second, and taller ones more slowly.
	swayHeight, swayRate = 10.0, 1.1
	// gustLength is the distance, in metres, over which neighbouring plants get a radian out of step.
	gustLength = 9.0
)

// batch is a run of the frame's order, and its triangles.
type batch struct {
	raster.Batch
	order []*draw
}

func (r *Renderer) fillBatch(w *worker, b *batch) {
	b.Reset(r.kernels, r.view.screen)
	for _, d := range b.order {
		b.Project(&w.projection, r.pose(w, d))
		for i := range d.mesh.Parts {
			part := &d.mesh.Parts[i]
			style := r.style(d, part)
			b.Add(part.Blocks, &style)
		}
	}
	b.Close()
}

func (r *Renderer) style(d *draw, part *mesh.Part) raster.Style {
	switch {
	case d.chunk != nil:
		return r.terrainStyle(d, part.Marks)
	case d.water != nil:
		return raster.Style{Pass: raster.Water, Material: d.water.material, TwoSided: true}
	}
	picture := part.Picture(r.scene.Time, d.frame)
	style := raster.Style{Pass: raster.Opaque, Material: picture.Material + d.variant, Picture: picture, TwoSided: part.TwoSided, Stipple: d.stipple}
	if d.backdrop {
		style.Material = picture.Backdrop
	}
	switch picture.Use {
	case atlas.AlphaTested:
		style.Pass = raster.AlphaTested
	case atlas.Translucent:
		style.Pass = raster.Translucent
	default:
	}
	return style
}

// pose returns a draw's vertices, and sets the worker's projection for them.
func (r *Renderer) pose(w *worker, d *draw) []kernel.VertexBlock {
	p, turn, sunlight := &w.projection, d.transform.Rotation.Mat3(), 1.0
	var bend geom.Vec3
	var shift geom.Vec2
	var blocks []kernel.VertexBlock
	switch {
	case d.chunk != nil:
		d.mesh = r.land.Mesh(d.chunk, r.view.eye, terrainTolerance/r.view.focal)
		blocks = d.mesh.Blocks
	case d.water != nil:
		blocks, shift = d.mesh.Blocks, rippleShift(r.scene.Time)
	default:
		blocks, bend = w.skinner.Scroll(d.mesh, w.skinner.Skin(d.model, d.mesh, d.pose), r.scene.Time), r.wind(d)
		p.Root, sunlight = float32(d.model.Bounds.Min.Z), float64(r.sunlight(w, d))
		d.variant = r.variant(d, sunlight)
	}
	axes := turn.Scale(d.transform.Scale)
	r.view.place(p, &axes, d.transform.Position, bend)
	p.OffsetU, p.OffsetV = float32(shift.X), float32(shift.Y)

	e := r.working
	p.ToSun = triple(turn.Unapply(e.SunDirection.Neg()))
	p.Up, p.Level = triple(turn.Unapply(geom.Vec3{Z: ground.SkyRise})), ground.SkyLevel
	p.Sun, p.Ambient = lightTriple(e.Sun, sunlight), lightTriple(e.Ambient, 1)
	return blocks
}

// sunlight returns how much of the sun reaches a model.
func (r *Renderer) sunlight(w *worker, d *draw) float32 {
	if r.ground == nil {
		return 1
	}
	s := d.instance
	if s == nil {
		return r.ground.Sunlight(w.index, d.transform.Apply(d.model.Bounds.Centre()), d.model.Size*d.transform.Scale)
	}
	known := s.sunlight.Load()
	version := uint64(r.ground.Version<<1 | r.sunSites.inUse)
	if known>>32 != version {
		share := r.ground.Sunlight(w.index, s.transform.Apply(d.model.Bounds.Centre()), r.shadedSize(s))
		known = version<<32 | uint64(math.Float32bits(share))
		s.sunlight.Store(known)
	}
	return math.Float32frombits(uint32(known))
}

func triple(v geom.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func lightTriple(l asset.Light, share float64) [3]float32 {
	return triple(geom.V3(l.R, l.G, l.B).Scale(share * kernel.FullLight))
}

// wind returns how far a plant's vertices are blown, for each square unit of their height.
func (r *Renderer) wind(d *draw) geom.Vec3 {
	sway, height := d.model.Source.Sway, d.model.Bounds.Max.Z-d.model.Bounds.Min.Z
	if sway == 0 || height <= 0 {
		return geom.Vec3{}
	}
	at := d.transform.Position
	phase := r.scene.Time*swayRate*math.Sqrt(math.Sqrt(swayHeight/height)) - (at.X+0.4*at.Y)/gustLength
	lean := geom.V3(0.6*wave(phase)+0.25*wave(2.3*phase+at.Y), 0.4*wave(0.8*phase+at.X), 0)
	return lean.Scale(sway * d.transform.Scale / height)
}

// wave is near enough a sine, and much quicker.
func wave(angle float64) float64 {
	turns := angle / (2 * math.Pi)
	t := 2*(turns-math.Floor(turns)) - 1
	return 4 * t * (math.Abs(t) - 1)
}
