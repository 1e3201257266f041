// Package animals generates the skinned, textured body of an animal from a species file.
//
// Every part (trunk, skull, limb, horn, tooth) is first sculpted as a fine grid of points, for the
// right half of the animal. The grids are painted into one texture. Each level of detail then
// keeps the rows and columns that matter most to the shape, up to its share of triangles, and
// mirrors them. So all levels share one texture and one skeleton.
package animals

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// details are the triangles that each level may have, and the [asset.Detail.Below] at which it takes over.
var details = [...]struct {
	triangles int
	below     float64
}{{3200, 0}, {900, 0.3}, {250, 0.09}}

// Generate returns the model that the tables of a species's body, head, limbs and skin
// describe: in metres, facing +Y and standing on z = 0. It returns nil after noting a problem.
func Generate(name string, species *tomlfile.Table) *asset.Model {
	d := readDesign(species)
	if species.Failed() {
		return nil
	}
	b := &builder{design: d}
	head := newHead(d.head, d.trunk[len(d.trunk)-1].centre)
	b.addTrunk(head)
	b.addHead(head)
	if d.hind != nil {
		b.addLimb("hind", *d.hind, b.pelvis)
	}
	if d.fore != nil {
		b.addLimb("fore", *d.fore, b.chest)
	}
	if d.wing != nil {
		b.addWing(d.wing)
	}
	if d.head.ruff != nil {
		b.addRuff(d.head.ruff, head)
	}
	b.addFlippers()
	b.addFins()
	b.addArmour()

	surface := &asset.Surface{Name: name, Texture: b.paint(name), Colour: d.skin.flank.NRGBA()}
	model := &asset.Model{Name: name, Joints: b.joints}
	for _, p := range b.patches {
		p.rank()
	}
	for i, level := range details {
		model.Details = append(model.Details, asset.Detail{Mesh: b.mesh(level.triangles, i == 0, surface), Below: level.below})
	}
	return model
}

// builder is an animal in the making.
type builder struct {
	design
	skeleton
	patches []*patch
	// spine is the trunk's cross-sections from the tail tip to the head. Other parts grow from it.
	spine []ring
	// masses stand for the body's bulk, to shade its hollows.
	masses               []sphere
	pelvis, chest, skull int // joints
}

func (b *builder) add(p *patch) *patch {
	b.patches = append(b.patches, p)
	return p
}
