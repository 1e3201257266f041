package editor

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/render"
)

// Colliders are drawn within colliderRange metres, the nearest first, until there are maxColliderLines.
const colliderRange, maxColliderLines = 60, 30_000

var (
	fixedColour  = color.NRGBA{R: 80, G: 255, B: 170, A: 255}
	looseColour  = color.NRGBA{R: 255, G: 150, B: 60, A: 255}
	unseenColour = color.NRGBA{R: 255, G: 110, B: 255, A: 255}
)

// hulls holds the convex hull of each mesh that has been asked for, since the assets were last read.
type hulls struct{ made map[*asset.Mesh]*asset.Mesh }

func (h *hulls) of(m asset.CollisionMesh) *asset.Mesh {
	if !m.Convex {
		return m.Mesh
	}
	if h.made == nil {
		h.made = map[*asset.Mesh]*asset.Mesh{}
	}
	if h.made[m.Mesh] == nil {
		h.made[m.Mesh] = physics.HullMesh(m.Mesh)
	}
	return h.made[m.Mesh]
}

// addColliders adds the edges of what things near the eye collide with.
func (v *View) addColliders(scene *render.Scene) {
	var near []asset.Object
	for _, it := range v.scene.items {
		if it.template != nil && v.camera.within(it.reach, colliderRange) && !v.scene.hidden[it.entry.ID] {
			near = append(near, it.Objects...)
		}
	}
	for _, scatter := range v.scene.scenery {
		for i := 0; len(ecs.BoxesOf(scatter.Prefab)) > 0 && i < len(scatter.Places); i++ {
			if place := scatter.Places[i]; v.camera.distanceTo(place.Position) < colliderRange {
				near = append(near, asset.Object{Prefab: scatter.Prefab, Transform: place})
			}
		}
	}
	slices.SortFunc(near, func(a, b asset.Object) int {
		return cmp.Compare(v.camera.distanceTo(a.Transform.Position), v.camera.distanceTo(b.Transform.Position))
	})
	first := len(scene.Lines)
	for i := 0; i < len(near) && len(scene.Lines) < maxColliderLines; i++ {
		v.addCollider(scene, near[i])
	}
	for i := first; i < len(scene.Lines); i++ {
		scene.Lines[i].OnTop = true
	}
}

func (v *View) addCollider(scene *render.Scene, o asset.Object) {
	shape, loose, colour := ecs.Colliders.In(o.Prefab), ecs.Bodies.In(o.Prefab) != nil, fixedColour
	switch {
	case shape == nil:
		return
	case modelOf(o) == nil:
		colour = unseenColour
	case loose:
		colour = looseColour
	}
	line := func(points ...geom.Vec3) {
		for i, to := range points[1:] {
			scene.Lines = append(scene.Lines, render.Line{From: points[i], To: to, Colour: colour})
		}
	}
	meshes := shape.Meshes(loose)
	for _, m := range meshes {
		mesh := v.scene.hulls.of(m)
		corner := func(i uint32) geom.Vec3 { return o.Transform.Apply(mesh.Positions[i].F64()) }
		for _, part := range mesh.Parts {
			for _, t := range part.Triangles[:min(len(part.Triangles), maxColliderLines)] {
				line(corner(t[0]), corner(t[1]), corner(t[2]), corner(t[0]))
			}
		}
	}
	if meshes != nil {
		return
	}
	for _, c := range shape.Primitives() {
		if box := c.Box.Transformed(o.Transform); c.Primitive == asset.Cuboid {
			scene.AddBox(box, colour)
		} else {
			outlineRound(c.Primitive, box, line)
		}
	}
}

// outlineRound draws the rims and four sides of a sphere, a capsule or a cylinder.
func outlineRound(primitive asset.Primitive, box geom.Box, line func(...geom.Vec3)) {
	axes, radius, half := box.Rotation.Mat3(), box.Half.X, box.Half.Z
	if primitive != asset.Cylinder {
		half -= radius
	}
	top, bottom := box.Centre.AddScaled(axes.Z, half), box.Centre.AddScaled(axes.Z, -half)
	for _, end := range [...]geom.Vec3{top, bottom} {
		line(circle(end, axes.Z, radius)...)
		if primitive != asset.Cylinder {
			line(circle(end, axes.X, radius)...)
			line(circle(end, axes.Y, radius)...)
		}
	}
	for _, side := range [...]geom.Vec3{axes.X, axes.Y, axes.X.Scale(-1), axes.Y.Scale(-1)} {
		line(top.AddScaled(side, radius), bottom.AddScaled(side, radius))
	}
}
