package lamp

import (
	"image"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
	"github.com/cycad-engine/cycad/systems/render/internal/raster"
)

const (
	// nearPlane is the distance from a light, in metres, within which nothing casts a shadow.
	nearPlane = 0.005
	// guardBand is how far off a face, in texels, a triangle may reach before it is clipped.
	guardBand = 4096
	// housing is the distance, in metres, within which a whole triangle counts as a lamp's own bulb or shade.
	housing = 0.3
)

// Caster is a mesh that stands in a light's way.
type Caster struct {
	Mesh      *mesh.Mesh
	Transform geom.Transform
	Bounds    geom.Bounds
	// Model and Pose are set if it is skinned.
	Model *mesh.Model
	Pose  []geom.Transform
}

func sameCaster(a, b Caster) bool {
	return a.Mesh == b.Mesh && a.Transform == b.Transform && slices.Equal(a.Pose, b.Pose)
}

// face is a square picture from a light, which looks along the Z of its axes.
type face struct {
	position geom.Vec3
	axes     geom.Mat3
	corner   image.Point // of its texels in the picture
	side     int
	focal    float64 // texels
	// leaves says that alpha-tested parts cast shadows, and housed that the light's housing casts none.
	leaves, housed bool
}

// sees reports whether a box may show.
func (f *face) sees(box *geom.Bounds) bool {
	centre, half, slope := box.Centre().Sub(f.position), box.Size().Scale(0.5), float64(f.side)/2/f.focal
	for _, across := range [...]geom.Vec3{f.axes.X, f.axes.X.Neg(), f.axes.Y, f.axes.Y.Neg()} {
		if inward := across.AddScaled(f.axes.Z, slope); inward.Dot(centre)+inward.Abs().Dot(half) < 0 {
			return false
		}
	}
	return true
}

// depthMap describes faces like this one for the kernels.
func (f *face) depthMap(p *picture, cube bool) kernel.DepthMap {
	const short = 1.0 / 64 // of a texel
	return kernel.DepthMap{
		Depths: p.depths, Occupied: p.occupied(), Cube: cube, Axes: [3][3]float32{kernel.Vector(f.axes.X), kernel.Vector(f.axes.Y), kernel.Vector(f.axes.Z)},
		Focal: float32(f.focal), Middle: float32(f.side-1) / 2, Last: float32(f.side-1) - short,
	}
}

// Drawer draws shadow maps with the kernels that draw the picture. It holds the working space of one goroutine.
type Drawer struct {
	Kernels *kernel.Set
	// Shading supplies the masks of leaves, and Tile is a spare one.
	Shading *kernel.Shading
	Tile    *kernel.Tile

	batch      raster.Batch
	projection kernel.Projection
	skinner    mesh.Skinner
	faces      []kernel.Face
	kept       [][3]uint32
	blocks     []kernel.TriangleBlock
}

// draw fills a face of a picture.
func (d *Drawer) draw(f *face, casters []Caster, to *picture) {
	screen, t := raster.NewScreen(f.side, f.side), d.Tile
	d.batch.Reset(d.Kernels, screen)
	for i := range casters {
		if f.sees(&casters[i].Bounds) {
			d.add(f, &casters[i])
		}
	}
	d.batch.Close()
	for index := range screen.Tiles() {
		corner := screen.Corner(index)
		t.MoveTo(corner)
		d.Kernels.Clear(t)
		for _, pass := range [...]raster.Pass{raster.Terrain, raster.AlphaTested} {
			d.faces = d.batch.Draw(t, pass, d.batch.Bin(pass, index), d.faces[:0], d.Shading)
		}
		to.store(t, f.corner.X+corner.X, f.corner.Y+corner.Y)
	}
}

func (d *Drawer) add(f *face, c *Caster) {
	axes, offset := c.Transform.Rotation.Mat3().Scale(c.Transform.Scale), c.Transform.Position.Sub(f.position)
	row := func(along geom.Vec3) kernel.Row {
		local := axes.Unapply(along).F32()
		return kernel.Row{X: local.X, Y: local.Y, Z: local.Z, Offset: float32(along.Dot(offset))}
	}
	scale, centre := f.focal*kernel.Subpixels, int32(f.side*kernel.Subpixels/2)
	d.projection = kernel.Projection{
		Right: row(f.axes.X.Scale(scale)), Down: row(f.axes.Y.Scale(scale)), Depth: row(f.axes.Z),
		Near: nearPlane, Guard: guardBand * kernel.Subpixels, CentreX: centre, CentreY: centre,
	}
	vertices := c.Mesh.Blocks
	if c.Model != nil {
		d.skinner.Kernels = d.Kernels
		vertices = d.skinner.Skin(c.Model, c.Mesh, c.Pose)
	}
	d.batch.Project(&d.projection, vertices)
	housed := f.housed && c.Bounds.Grow(housing).Overlaps(geom.Bounds{Min: f.position, Max: f.position})
	for i := range c.Mesh.Parts {
		switch part := &c.Mesh.Parts[i]; {
		case len(part.Pictures) == 0:
			d.batch.Add(part.Blocks, &raster.Style{Pass: raster.Terrain, TwoSided: true})
		case part.Opaque() && housed:
			d.batch.Add(d.outside(part, vertices, c.Transform.Unapply(f.position), housing/math.Abs(c.Transform.Scale)), &raster.Style{Pass: raster.Terrain, TwoSided: true})
		case part.Opaque():
			d.batch.Add(part.Blocks, &raster.Style{Pass: raster.Terrain, TwoSided: true})
		case f.leaves && part.Pictures[0].Use == atlas.AlphaTested:
			d.batch.Add(part.Blocks, &raster.Style{Pass: raster.AlphaTested, Material: part.Pictures[0].Material, Picture: part.Pictures[0], TwoSided: true})
		}
	}
}

// outside returns the triangles of a part that do not lie wholly in a sphere.
func (d *Drawer) outside(part *mesh.Part, vertices []kernel.VertexBlock, centre geom.Vec3, radius float64) []kernel.TriangleBlock {
	within := func(i uint32) bool {
		way := mesh.Position(vertices, i).F64().Sub(centre)
		return way.Dot(way) < radius*radius
	}
	d.kept = d.kept[:0]
	for _, t := range part.Triangles {
		if !within(t[0]) || !within(t[1]) || !within(t[2]) {
			d.kept = append(d.kept, t)
		}
	}
	d.blocks = kernel.AppendBlocks(d.blocks[:0], d.kept)
	return d.blocks
}
