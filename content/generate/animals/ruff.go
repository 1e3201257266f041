package animals

import (
	"fmt"
	"math"
	"strings"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

const (
	// maxRuffRibs is the most ribs on each side of a ruff.
	maxRuffRibs = 8
	// ruffTop and ruffBottom are where its first and last ribs are, in radians round the neck from the top.
	ruffTop, ruffBottom = 0.3, 2.8
)

// ruffDesign is a frill of skin on ribs, which lies folded along the neck until it is opened.
type ruffDesign struct {
	// length is that of the longest rib, in head lengths.
	length         float64
	ribs           int
	colour, fringe paint.Colour
}

func readRuff(t *tomlfile.Table, skin skinDesign) *ruffDesign {
	return &ruffDesign{
		length: t.Float("length", 0.9, 0.1, 4), ribs: t.Int("ribs", 6, 2, maxRuffRibs),
		colour: colour(t, "colour", skin.belly), fringe: colour(t, "fringe", skin.accent),
	}
}

// addRuff makes the ruff, folded, with a joint at the root of each rib. Those are named frill_1 and so on.
func (b *builder) addRuff(d *ruffDesign, h *head) {
	const (
		rows, between = 25, 8      // lines along a rib, and from one rib to the next
		setBack       = 0.06       // head lengths behind the end of the neck
		scallop       = 0.12       // share of a rib's length that the edge dips between two
		sunk, proud   = 0.92, 1.16 // shares of the neck's radius at which a rib begins and ends
	)
	collar := b.ringAlong(nearest(b.spine, h.space.Position).along - setBack*h.length)
	// rib returns a point of the folded skin, by its share of the way round and of the way out.
	rib := func(around, out float64) geom.Vec3 {
		sin, cos := math.Sincos(geom.Lerp(ruffTop, ruffBottom, around))
		length := d.length * h.length * (0.72 + 0.28*math.Sin(math.Pi*(0.08+0.8*around)))
		way := geom.V2(sin, cos)
		root, end := collar.at(way.Scale(sunk)), b.ringAlong(collar.along-length).at(way.Scale(proud))
		return root.AddScaled(end.Sub(root).Normalize(), length*out).AddScaled(sideways, 0.1*length*sin*math.Sqrt(out))
	}
	joints := make([]int, d.ribs)
	for i := range joints {
		joints[i] = b.pair(fmt.Sprint("frill_", i+1), b.skull, rib(share(i, d.ribs), 0))
	}
	columns := (d.ribs-1)*between + 1
	// The side that lies against the neck is the back of the open ruff, so the display is on the outside.
	for _, side := range []float64{1, -1} {
		p := b.add(newPatch(rows, columns, form{vital: true, sides: 2 * (d.ribs - 1), weight: 0.5}, func(row, column int, p *point) {
			gap := min(column/between, d.ribs-2)
			across := float64(column-gap*between) / between
			dip, out := math.Sin(math.Pi*across), share(row, rows)
			p.position = rib(share(column, columns), out*(1-scallop*dip))
			p.binding = remesh.MixBindings(rigid(joints[gap]), rigid(joints[gap+1]), across)
			p.dorsal, p.along, p.shade = 0.2, collar.along, 0.3*geom.Smoothstep(0.55, 0, dip)
			spot := geom.V2((across-0.5)/0.3, (out-0.55)/0.13).Len()
			skin := d.colour.Mix(d.fringe, geom.Smoothstep(0.68, 0.8, out)).Mix(d.fringe, 0.7*bump((out-0.2)/0.12)).
				Mix(b.skin.marks, max(0.9*bump(spot*spot), geom.Smoothstep(0.9, 1, out)))
			skin = skin.Scale(1 + 0.22*b.skin.noise.At(0.9*float64(column), 0.35*float64(row)))
			p.lay(skin, geom.Smoothstep(0, 0.3, out)*(0.5+0.3*side)*geom.Smoothstep(-0.25, 0.6, dip))
		}))
		p.faceTowards(sideways.Scale(side))
	}
}

// MovingParts returns what opens the ruff of a generated model, if it has one. The part is called "frill", and
// swings each rib out to stand square to the head.
func MovingParts(model *asset.Model) (parts []asset.MovingPart) {
	const seconds, cupped = 0.18, 0.12 // to open, and how far forward the open ribs lean, as a share of their length
	var ribs []int
	for j, joint := range model.Joints {
		if strings.HasPrefix(joint.Name, "right_frill_") {
			ribs = append(ribs, j)
		}
	}
	mesh := model.Details[0].Mesh
	for i, j := range ribs {
		root, folded := model.Joints[j].Bind.Position, geom.Vec3{}
		for v, binding := range mesh.Bindings {
			if out := mesh.Positions[v].F64().Sub(root); binding.Weights[0] == 1 && int(binding.Joints[0]) == j && out.Len() > folded.Len() {
				folded = out
			}
		}
		sin, cos := math.Sincos(geom.Lerp(ruffTop, ruffBottom, share(i, len(ribs))))
		turn := geom.Between(folded, geom.V3(sin, cupped, cos)).Mat3()
		parts = append(parts, asset.MovingPart{
			Name: "frill", Joints: []string{model.Joints[j].Name, model.Joints[j+1].Name}, Seconds: seconds, During: []string{"threaten", "roar"},
			Open: bendOf(turn),
		})
	}
	return parts
}

// bendOf returns a rotation as a heading, a pitch and a roll. Of the two ways to do so, it takes that with the smaller angles.
func bendOf(m geom.Mat3) asset.Bend {
	b := asset.Bend{Heading: m.Y.XY().Heading(), Pitch: math.Asin(geom.Clamp(m.Y.Z, -1, 1)), Roll: math.Atan2(-m.X.Z, m.Z.Z)}
	if math.Abs(b.Heading)+math.Abs(b.Roll)+math.Abs(b.Pitch) > 1.5*math.Pi {
		b = asset.Bend{Heading: geom.WrapAngle(b.Heading + math.Pi), Pitch: geom.WrapAngle(math.Pi - b.Pitch), Roll: geom.WrapAngle(b.Roll + math.Pi)}
	}
	return b
}
