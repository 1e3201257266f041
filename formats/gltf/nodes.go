package gltf

import (
	"fmt"
	"math"

	spec "github.com/qmuntal/gltf"
	"golang.org/x/text/unicode/norm"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// affine is a transform that may stretch and mirror, as a node's may.
type affine struct {
	linear geom.Mat3
	offset geom.Vec3
}

var identity = columns(spec.DefaultMatrix[:])

func columns(m []float64) affine {
	column := func(i int) geom.Vec3 { return geom.V3(m[i], m[i+1], m[i+2]) }
	return affine{geom.Mat3{X: column(0), Y: column(4), Z: column(8)}, column(12)}
}

func (a affine) apply(p geom.Vec3) geom.Vec3 { return a.linear.Apply(p).Add(a.offset) }

func (a affine) mul(b affine) affine { return affine{a.linear.Mul(b.linear), a.apply(b.offset)} }

func (a affine) addScaled(b affine, s float64) affine {
	m, n := a.linear, b.linear
	return affine{
		geom.Mat3{X: m.X.AddScaled(n.X, s), Y: m.Y.AddScaled(n.Y, s), Z: m.Z.AddScaled(n.Z, s)},
		a.offset.AddScaled(b.offset, s),
	}
}

func (a affine) mirrors() bool { return a.linear.X.Dot(a.linear.Y.Cross(a.linear.Z)) < 0 }

// vanishes reports whether it leaves nothing any area. A scale of zero is how exporters hide a node.
func (a affine) vanishes() bool {
	m := a.linear
	return geom.Mat3{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)} == geom.Mat3{}
}

// normal returns the direction of a surface normal after the transform.
func (a affine) normal(n geom.Vec3) geom.Vec3 {
	m := a.linear
	n = geom.Mat3{X: m.Y.Cross(m.Z), Y: m.Z.Cross(m.X), Z: m.X.Cross(m.Y)}.Apply(n)
	if a.mirrors() {
		n = n.Neg()
	}
	return n.Scale(1 / max(n.Len(), math.SmallestNonzeroFloat32))
}

// rotation returns the turn that is left without the stretch and the mirroring.
func (a affine) rotation() geom.Quat { return geom.LookAlong(a.linear.Y, a.linear.Z) }

// node is where a document's node stands in the default pose.
type node struct {
	above, world affine // its parent's space and its own, to the model's
	parent       int    // or -1
	joint        int    // its own, or else the nearest above it, or asset.NoJoint
	isJoint      bool
}

func localOf(n *spec.Node) affine {
	if m := n.MatrixOrDefault(); m != spec.DefaultMatrix {
		return columns(m[:])
	}
	q, s, t := n.RotationOrDefault(), n.Scale, n.Translation // a scale of zero is one that the file gives
	m := quaternion(q[:]).Mat3()
	return affine{geom.Mat3{X: m.X.Scale(s[0]), Y: m.Y.Scale(s[1]), Z: m.Z.Scale(s[2])}, geom.V3(t[0], t[1], t[2])}
}

func quaternion(v []float64) geom.Quat {
	return geom.Quat{X: v[0], Y: v[1], Z: v[2], W: v[3]}.Normalize()
}

// readNodes places every node, and returns those of the default scene.
func (r *reader) readNodes() ([]int, error) {
	if err := r.linkNodes(); err != nil {
		return nil, err
	}
	var roots []int
	for i, n := range r.nodes {
		if n.parent < 0 {
			roots = append(roots, i)
		}
	}
	all := r.descend(roots)
	if len(all) < len(r.nodes) {
		return nil, fmt.Errorf("%d nodes are in or below a loop of parents", len(r.nodes)-len(all))
	}
	zUp := affine{linear: geom.Mat3{X: geom.Vec3{X: 1}, Y: geom.Vec3{Z: 1}, Z: geom.Vec3{Y: -1}}}
	for _, i := range all {
		n := &r.nodes[i]
		n.above = zUp
		if n.parent >= 0 {
			n.above = r.nodes[n.parent].world
		}
		n.world = n.above.mul(localOf(r.doc.Nodes[i]))
	}
	if len(r.doc.Scenes) == 0 {
		return all, nil
	}
	index := 0
	if r.doc.Scene != nil {
		index = *r.doc.Scene
	}
	scene, err := item("scene", r.doc.Scenes, index)
	if err != nil {
		return nil, err
	}
	for _, i := range scene.Nodes {
		if _, err := item("node", r.doc.Nodes, i); err != nil {
			return nil, fmt.Errorf("scene %d: %w", index, err)
		}
	}
	return r.descend(scene.Nodes), nil
}

func (r *reader) linkNodes() error {
	r.nodes = make([]node, len(r.doc.Nodes))
	for i := range r.nodes {
		r.nodes[i] = node{parent: -1, joint: asset.NoJoint}
	}
	for i := range r.nodes {
		n, err := item("node", r.doc.Nodes, i)
		if err != nil {
			return err
		}
		for _, child := range n.Children {
			if _, err := item("node", r.doc.Nodes, child); err != nil {
				return fmt.Errorf("node %d: %w", i, err)
			}
			if r.nodes[child].parent >= 0 {
				return fmt.Errorf("node %d has two parents", child)
			}
			r.nodes[child].parent = i
		}
	}
	return nil
}

// descend lists the roots and all below them, once each, parents first.
func (r *reader) descend(roots []int) []int {
	var list []int
	seen := make([]bool, len(r.nodes))
	for queue := append([]int(nil), roots...); len(queue) > 0; queue = queue[1:] {
		if i := queue[0]; !seen[i] {
			seen[i] = true
			list = append(list, i)
			queue = append(queue, r.doc.Nodes[i].Children...)
		}
	}
	return list
}

// readJoints makes one skeleton of all the skins that the shown nodes use, in the skins' order.
func (r *reader) readJoints(shown []int) error {
	var jointNodes []int
	for _, i := range shown {
		if r.doc.Nodes[i].Skin == nil {
			continue
		}
		skin, err := item("skin", r.doc.Skins, *r.doc.Nodes[i].Skin)
		if err == nil {
			err = r.place(len(skin.Joints))
		}
		if err != nil {
			return fmt.Errorf("node %d: %w", i, err)
		}
		for _, j := range skin.Joints {
			if _, err := item("node", r.doc.Nodes, j); err != nil {
				return fmt.Errorf("skin of node %d: %w", i, err)
			}
			if n := &r.nodes[j]; !n.isJoint {
				n.isJoint, n.joint = true, len(jointNodes)
				jointNodes = append(jointNodes, j)
			}
		}
	}
	if len(jointNodes) > maxJoints {
		return fmt.Errorf("%d joints are more than the limit of %d", len(jointNodes), maxJoints)
	}
	for _, i := range r.descend(jointNodes) {
		if n := &r.nodes[i]; !n.isJoint {
			n.joint = r.nodes[n.parent].joint
		}
	}
	for _, i := range jointNodes {
		n := r.nodes[i]
		joint := asset.Joint{Name: norm.NFC.String(r.doc.Nodes[i].Name), Parent: asset.NoJoint, Bind: geom.Pose(n.world.offset, n.world.rotation())}
		if n.parent >= 0 {
			joint.Parent = r.nodes[n.parent].joint
		}
		if !joint.Bind.Finite() || !inRange(joint.Bind.Position) {
			return fmt.Errorf("joint %q is at %v, out of range", joint.Name, joint.Bind.Position)
		}
		r.joints = append(r.joints, joint)
	}
	return nil
}

func inRange(p geom.Vec3) bool { return p.Len() <= maxCoordinate }
