package rig_test

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// mannequin builds an animal of blocks, one on each bone. Its joints are named for the roles that they should get.
type mannequin struct {
	asset.Model
	mesh asset.Mesh
}

// bone adds a joint, and a block from there to end.
func (m *mannequin) bone(name string, parent int, at, end geom.Vec3, girth float64) int {
	j := len(m.Joints)
	m.Joints = append(m.Joints, asset.Joint{Name: name, Parent: parent, Bind: geom.At(at)})
	if girth == 0 {
		return j
	}
	first := uint32(len(m.mesh.Positions))
	box := geom.Box{Centre: at.Lerp(end, 0.5), Rotation: geom.LookAlong(end.Sub(at), geom.V3(0, 0.1, 1)), Half: geom.V3(girth, at.Dist(end)/2, girth)}
	for _, corner := range box.Corners() {
		m.mesh.Positions = append(m.mesh.Positions, corner.F32())
		m.mesh.Bindings = append(m.mesh.Bindings, asset.Binding{Joints: [4]uint16{uint16(j)}, Weights: [4]float32{1}})
	}
	part := &m.mesh.Parts[0]
	for _, q := range [][4]uint32{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		part.Triangles = append(part.Triangles,
			asset.Triangle{first + q[0], first + q[1], first + q[2]}, asset.Triangle{first + q[0], first + q[2], first + q[3]})
	}
	return j
}

// chain adds a bone between each point and the next, and returns the last joint. Points are (y, z).
func (m *mannequin) chain(names []string, parent int, x, girth float64, points ...geom.Vec2) int {
	for i, name := range names {
		a, b := points[i], points[i+1]
		parent = m.bone(name, parent, geom.V3(x, a.X, a.Y), geom.V3(x, b.X, b.Y), girth)
	}
	return parent
}

// plan says what sort of mannequin to build.
type plan struct {
	// pairs is the number of pairs of legs. With one, it has arms.
	pairs int
	// looseFeet hangs the feet from the root, and toes gives each three toes and a marker.
	looseFeet, toes bool
}

var v = geom.V2

func (p plan) build() *asset.Model {
	m := &mannequin{mesh: asset.Mesh{Parts: make([]asset.Part, 1)}}
	root := m.bone("", asset.NoJoint, geom.Vec3{}, geom.Vec3{}, 0)
	pelvis := m.chain([]string{"pelvis"}, root, 0, 0.25, v(0, 1), v(0.3, 1))
	m.chain([]string{"tail", "tail", "tail"}, pelvis, 0, 0.06, v(-0.2, 1), v(-0.8, 1), v(-1.4, 0.95), v(-2, 0.9))
	chest := m.chain([]string{"spine", "spine"}, pelvis, 0, 0.25, v(0.3, 1), v(0.6, 1), v(1.1, 1))
	neck := m.chain([]string{"neck", "neck"}, chest, 0, 0.1, v(1.1, 1.05), v(1.3, 1.2), v(1.45, 1.4))
	head := m.chain([]string{"head"}, neck, 0, 0.08, v(1.45, 1.4), v(1.95, 1.4))
	m.chain([]string{"jaw"}, head, 0, 0.04, v(1.5, 1.28), v(1.92, 1.15))
	for _, x := range []float64{-0.25, 0.25} {
		for pair := range p.pairs {
			name := map[bool]string{true: "left", false: "right"}[x < 0] + []string{" hind ", " fore ", " spare "}[pair]
			y, from := []float64{0, 0.9, 0.45}[pair], []int{pelvis, chest, pelvis}[pair]
			way := 1.0 - 2*float64(pair%2)
			foot := m.chain([]string{name + "hip", name + "knee", name + "ankle"}, from, x, 0.05,
				v(y, 1), v(y+0.15*way, 0.6), v(y-0.1*way, 0.3), v(y, 0.08))
			if p.looseFeet {
				foot = root
			}
			foot = m.chain([]string{name + "foot"}, foot, x, 0.04, v(y, 0.04), v(y+0.15, 0.04))
			for toe := range map[bool]int{true: 3}[p.toes] {
				m.chain([]string{""}, m.chain([]string{""}, foot, x+0.05*float64(toe-1), 0.02, v(y+0.15, 0.02), v(y+0.3, 0.02)),
					x, 0, v(y+0.3, 0), v(0, 0))
			}
		}
		if p.pairs == 1 {
			m.chain([]string{"arm", "arm"}, chest, x, 0.03, v(0.95, 0.9), v(0.9, 0.65), v(1.15, 0.55))
		}
	}
	m.Name, m.Details = fmt.Sprintf("%+v", p), []asset.Detail{{Mesh: &m.mesh}}
	return &m.Model
}
