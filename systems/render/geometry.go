package render

import (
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
)

// batch is a run of the frame's order, and its triangles.
type batch struct {
	raster.Batch
	order []*draw
}

func (r *Renderer) fillBatch(w *worker, b *batch) {
	b.Reset(r.kernels, r.view.screen)
	for _, d := range b.order {
		if d.chunk != nil {
			r.addChunk(w, b, d)
			continue
		}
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
	if d.water != nil {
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

// worldAxes place a mesh that is neither turned nor scaled.
var worldAxes = geom.IdentityQuat().Mat3()

// pose returns the vertices of any draw but a chunk, and sets the worker's projection for them.
func (r *Renderer) pose(w *worker, d *draw) []kernel.VertexBlock {
	if d.grove != nil {
		return r.poseGrove(w, d.grove)
	}
	p, turn, sunlight, blocks := &w.projection, d.transform.Rotation.Mat3(), 1.0, d.mesh.Blocks
	var bend geom.Vec3
	var shift geom.Vec2
	if d.water != nil {
		shift = rippleShift(r.scene.Time)
	} else {
		blocks, bend = w.skinner.Scroll(d.mesh, w.skinner.Skin(d.model, d.mesh, d.pose), r.scene.Time), r.wind(d)
		p.Root, sunlight = float32(d.model.Bounds.Min.Z), float64(r.sunlight(w, d))
		d.variant = r.variant(d, sunlight)
	}
	axes := turn.Scale(d.transform.Scale)
	r.view.place(p, &axes, d.transform.Position, bend)
	p.OffsetU, p.OffsetV = float32(shift.X), float32(shift.Y)
	r.light(p, &turn, sunlight)
	return blocks
}

// light sets the part of a projection that lights a turned mesh, which has a share of the sun.
func (r *Renderer) light(p *kernel.Projection, turn *geom.Mat3, sunlight float64) {
	e := r.working
	p.ToSun = kernel.Vector(turn.Unapply(e.SunDirection.Neg()))
	p.Up, p.Level = kernel.Vector(turn.Unapply(geom.Vec3{Z: ground.SkyRise})), ground.SkyLevel
	p.Sun, p.Ambient = lightTriple(e.Sun, sunlight), lightTriple(e.Ambient, 1)
}

func lightTriple(l asset.Light, share float64) [3]float32 {
	return kernel.Vector(geom.V3(l.R, l.G, l.B).Scale(share * kernel.FullLight))
}
