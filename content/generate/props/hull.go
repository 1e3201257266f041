package props

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const hullStrakes, hullFrames = 7, 14

// Hull describes an open boat of planks on ribs. Its bow points along Y, and its origin is the middle of its keel.
type Hull struct {
	Seed paint.Noise
	Size geom.Vec3 // beam, length and depth
	// Broken is how much of the planking is gone, from 0 to 1.
	Broken float64
	// Paint covers the outside, Trim its top plank and its bottom, and Wood the rest.
	Paint, Trim, Wood *asset.Surface
}

// point returns the skin at a share of the way from stern to bow, and from keel (0) to gunwale (1 or -1).
func (h Hull) point(along, round float64) geom.Vec3 {
	fore := max(0, along-0.4) / 0.6
	beam := (1 - math.Pow(fore, 2.6)) * (1 - 1.5*math.Pow(max(0, 0.4-along), 2))
	sin, cos := math.Sincos(round * math.Pi / 2)
	rise := geom.Lerp(1-cos, math.Abs(round), 0.3+0.5*fore)
	return geom.V3(beam*sin/2, (along-0.5)*(0.84+0.16*rise), rise*(1+0.4*fore*fore)).Mul(h.Size)
}

// Mesh returns the boat.
func (h Hull) Mesh() *asset.Mesh {
	m := &asset.Mesh{Parts: []asset.Part{{Surface: h.Paint}, {Surface: h.Trim}, {Surface: h.Wood}}}
	for i := range 2 * hullStrakes * hullFrames {
		strake, frame := i/hullFrames-hullStrakes, i%hullFrames
		along, round := float64(frame)/hullFrames, float64(strake)/hullStrakes
		// The breach is aft, and widest at the gunwale.
		if 0.3*h.Seed.White(strake, frame/2)+1.6*math.Abs(along-0.3)+0.5*(1-math.Abs(round)) >= h.Broken {
			h.addPlank(m, along, round, 0.85+0.15*h.Seed.White(strake, hullFrames))
		}
	}
	for frame := 0; frame < hullFrames-1; frame += 1 + frame/(hullFrames/2) {
		h.addRib(m, float64(frame)/hullFrames)
	}
	return m
}

func (h Hull) addPlank(m *asset.Mesh, along, round, brightness float64) {
	const paintPart, trimPart, woodPart = 0, 1, 2
	const repeat, lap = 2, 0.72 // metres; how dark a plank is under the one above
	outside := paintPart
	if middle := math.Abs(round*hullStrakes + 0.5); middle > hullStrakes-1 || middle < 2 {
		outside = trimPart
	}
	for _, inside := range []bool{false, true} {
		first, part := uint32(len(m.Positions)), &m.Parts[outside]
		triangles := []asset.Triangle{{first, first + 1, first + 2}, {first, first + 2, first + 3}}
		if inside {
			part, triangles = &m.Parts[woodPart], []asset.Triangle{{first, first + 2, first + 1}, {first, first + 3, first + 2}}
		}
		for _, corner := range [4]geom.Vec2{{}, {X: 1}, {X: 1, Y: 1}, {Y: 1}} {
			const step = 0.01
			a, r := along+corner.X/hullFrames, round+corner.Y/hullStrakes
			at := h.point(a, r)
			normal, light := at.Sub(h.point(a-step, r)).Cross(h.point(a, r+step).Sub(h.point(a, r-step))).Normalize(), brightness
			if inside {
				normal = normal.Neg()
			}
			if (corner.Y == 1) == (round >= 0) {
				light *= lap
			}
			m.Positions, m.Normals = append(m.Positions, at.F32()), append(m.Normals, normal.F32())
			m.UVs = append(m.UVs, asset.UV{U: float32(at.Y / repeat), V: float32(r * hullStrakes / 8)})
			m.Colours = append(m.Colours, paint.Grey(light).NRGBA())
		}
		part.Triangles = append(part.Triangles, triangles...)
	}
}

func (h Hull) addRib(m *asset.Mesh, along float64) {
	const pieces = 3 // on each side
	half := h.Size.X / 70
	for i := -pieces; i < pieces; i++ {
		within := func(i int) geom.Vec3 {
			return h.point(along, float64(i)/pieces).Mul(geom.V3(0.95, 1, 0.97)).Add(geom.Vec3{Z: 2 * half})
		}
		from, to := within(i), within(i+1)
		box := geom.Box{Centre: from.Lerp(to, 0.5), Rotation: geom.LookAlong(to.Sub(from).Normalize(), geom.Vec3{Y: 1}), Half: geom.V3(half, from.Dist(to)/2+half/2, half)}
		AddBox(m, h.Wood, box, 2)
	}
}
