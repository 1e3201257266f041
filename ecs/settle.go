package ecs

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Settling stands objects on the terrain and on each other, and places the parts of assemblies.
type Settling struct {
	Floors  *Floors
	Terrain *asset.Terrain
	// Amend, if set, may change a part and its placement before it is placed. False leaves the part out.
	Amend func(part *asset.Object, at *asset.Placement) (kept bool)
}

// Copy is the objects of an [asset.Assembly] at one place, in order. The first is the copy itself,
// and one that was left out has no prefab.
type Copy []asset.Object

// Settle raises the objects that stand on the terrain on to the fixed objects that are there, and returns all those.
// OnGround says which were placed with two numbers.
func Settle(objects []asset.Object, onGround []bool, terrain *asset.Terrain) *Floors {
	s := Settling{Floors: &Floors{}, Terrain: terrain}
	s.Settle(objects, onGround)
	return s.Floors
}

// Settle is like the function [Settle]. It returns the copy that each assembly among the objects makes, by its index.
func (s Settling) Settle(objects []asset.Object, onGround []bool) map[int]Copy {
	copies := map[int]Copy{}
	for _, i := range broadestFirst(objects) {
		o := &objects[i]
		if onGround[i] {
			o.Transform = s.Floors.Raise(o.Prefab, o.Transform, s.Terrain)
		}
		if o.Prefab != nil && o.Prefab.Parts != nil {
			copies[i] = s.Assemble(*o, onGround[i])
		} else if f := footingOf(o.Prefab); f.fixed() && !o.Hidden {
			s.Floors.Add(f.shape, o.Transform)
		}
	}
	return copies
}

// broadestFirst orders objects so that each finds its floor in place: the broadest fixed things first, and what moves last.
func broadestFirst(objects []asset.Object) []int {
	order, breadth := make([]int, len(objects)), make([]float64, len(objects))
	for i, o := range objects {
		order[i] = i
		if f := footingOf(o.Prefab); f.fixed() && !f.shape.Bounds().Empty() {
			size := f.shape.Bounds().Box().Transformed(o.Transform).Bounds().Size()
			breadth[i] = size.X * size.Y
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(breadth[b], breadth[a]) })
	return order
}

// Assemble places the parts of a copy of an assembly, and adds the fixed ones to the floors.
func (s Settling) Assemble(whole asset.Object, onGround bool) Copy {
	a := whole.Prefab.Parts
	placed, children := make(Copy, len(a.Objects)), make([][]int, len(a.Objects))
	for _, i := range broadestFirst(a.Objects) {
		if parent := a.Mounts[i].Parent; i > 0 {
			children[parent] = append(children[parent], i)
		}
	}
	var place func(parent int, onGround bool)
	place = func(parent int, onGround bool) {
		if f := footingOfBody(placed[parent].Prefab); f.fixed() && !whole.Hidden {
			s.Floors.Add(f.shape, placed[parent].Transform) // a hidden part is the collider of a drawn one
		}
		r := placed.Relocation(a, parent)
		for _, standing := range [...]bool{false, true} {
			for _, i := range children[parent] {
				if (onGround && a.Mounts[i].OnGround) != standing {
					continue
				}
				part := a.Objects[i]
				part.Hidden, part.Asleep = part.Hidden || whole.Hidden, part.Asleep || whole.Asleep
				if stands, kept := s.placePart(&part, a.Mounts[i], r, standing); kept {
					placed[i] = part
					place(i, stands)
				}
			}
		}
	}
	placed[0] = whole
	place(0, onGround)
	return placed
}

func (s Settling) placePart(part *asset.Object, mount asset.Mount, r asset.Relocation, onGround bool) (stands, kept bool) {
	rigid := r.Frame.Mul(part.Transform)
	at := asset.Placement{Position: rigid.Position.Place(), Rotation: rigid.Rotation, Scale: rigid.Scale}
	if onGround {
		at.Position, at.Rotation = geom.OnGround(rigid.Position.X, rigid.Position.Y), r.Frame.Rotation.Mul(mount.Rotation)
	}
	part.Name, part.Prefab = r.Rename(part.Name), r.Prefab(part.Prefab)
	if s.Amend != nil && !s.Amend(part, &at) {
		return false, false
	}
	part.Transform = Place(part.Prefab, at, s.Terrain)
	if at.Position.OnGround {
		part.Transform = s.Floors.Raise(part.Prefab, part.Transform, s.Terrain)
	}
	return at.Position.OnGround, true
}

// Relocation returns what carries over whatever moves with one of an assembly's objects.
func (c Copy) Relocation(a *asset.Assembly, object int) asset.Relocation {
	return asset.Relocation{
		Frame:  c[object].Transform.Mul(a.Objects[object].Transform.Inverse()),
		Rename: func(local string) string { return asset.PartName(c[0].Name, local) },
	}
}

// PartsOf returns the parts of a placed object, as they stand with nothing else near. A plain prefab has none.
func PartsOf(whole asset.Object, onGround bool, terrain *asset.Terrain) []asset.Object {
	if whole.Prefab.Parts == nil {
		return nil
	}
	return Settling{Floors: &Floors{}, Terrain: terrain}.Assemble(whole, onGround)[1:]
}
