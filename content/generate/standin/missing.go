package standin

import (
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// role is what kind of thing a texture is on.
type role uint8

const (
	scenery role = iota
	farCard      // a flat stand-in for a whole model, used only by its simpler meshes
	ground
	sky
	animal
	person
	handheld
)

// use is a texture without pixels, and the first place at which the level shows it.
type use struct {
	texture *asset.Texture
	place
	surface   *asset.Surface
	triangles []asset.Triangle
	// blended are the decal surfaces that show it through holes.
	blended []*asset.Surface
	mapping
}

// place is a mesh as the level uses it.
type place struct {
	role   role
	mesh   *asset.Mesh
	finest *asset.Mesh // of the same model
	scale  float64     // metres in a unit of the mesh
	// material is what the thing sounds like, and name is its model's.
	material, name string
}

type collector struct {
	uses []*use
	seen map[*asset.Texture]*use
}

// missingTextures lists the textures that lack pixels, in a fixed order.
func missingTextures(level *asset.Level) []*use {
	s := &collector{seen: map[*asset.Texture]*use{}}
	s.addSheet(level.Environment.Sky.Clouds, place{role: sky, scale: 1})
	for _, layer := range level.Ground.Layers {
		s.addSheet(layer.Texture, place{role: ground, scale: layer.Repeat, material: layer.Material})
	}
	for _, decal := range level.Ground.Decals {
		s.addMesh(place{role: ground, mesh: decal.Mesh, scale: decal.Transform.Scale, material: decal.Material, name: decal.Name})
	}
	// What is seen at the start has the first say in what a shared texture shows.
	for _, hidden := range []bool{false, true} {
		for _, object := range level.Objects {
			if object.Hidden == hidden {
				s.addPrefab(object.Prefab, object.Transform.Scale)
			}
		}
	}
	for _, scatter := range level.Scatter {
		s.addPrefab(scatter.Prefab, 1)
	}
	avatar := level.Start.Avatar
	s.addModel(avatar.Figure, place{role: person, scale: 1})
	if avatar.Body != nil {
		s.addModel(avatar.Body.Model, place{role: person, scale: 1})
		for _, shape := range avatar.Body.Shapes {
			s.addModel(shape.Model, place{role: person, scale: 1})
		}
	}
	return s.uses
}

func (s *collector) addPrefab(prefab *asset.Prefab, scale float64) {
	at, model, gun := place{scale: scale}, ecs.ModelOf(prefab), ecs.Guns.In(prefab)
	if shape := ecs.Colliders.In(prefab); shape != nil && len(shape.Boxes) > 0 {
		at.material = shape.MaterialOf(0)
	}
	switch {
	case ecs.Creatures.In(prefab) != nil || (model != nil && len(model.Joints) > 0):
		at.role = animal
	case gun != nil || ecs.Grips.In(prefab) != nil:
		at.role = handheld
	}
	s.addModel(model, at)
	if gun != nil {
		for _, flash := range gun.Flashes {
			s.addModel(flash.Model, at)
		}
	}
}

func (s *collector) addModel(model *asset.Model, at place) {
	if model == nil || len(model.Details) == 0 {
		return
	}
	at.finest, at.name = model.Details[0].Mesh, model.Name
	for _, detail := range model.Details {
		at.mesh = detail.Mesh
		s.addMesh(at)
	}
	at.mesh = model.Shadow
	if at.mesh != nil {
		s.addMesh(at)
	}
}

func (s *collector) addMesh(at place) {
	for _, part := range at.mesh.Parts {
		for _, texture := range append([]*asset.Texture{part.Surface.Texture}, part.Surface.Frames...) {
			u := s.add(texture, at, part)
			if u != nil && at.role == ground && part.Surface.Alpha == asset.Cutout {
				u.blended = append(u.blended, part.Surface)
			}
		}
	}
}

// addSheet adds a texture that covers a plane.
func (s *collector) addSheet(texture *asset.Texture, at place) {
	at.mesh = &asset.Mesh{}
	s.add(texture, at, asset.Part{Surface: &asset.Surface{Texture: texture}})
}

func (s *collector) add(texture *asset.Texture, at place, part asset.Part) *use {
	if texture == nil || texture.Pix != nil {
		return nil
	}
	if s.seen[texture] == nil {
		u := &use{texture: texture, place: at, surface: part.Surface}
		if len(at.mesh.UVs) > 0 {
			u.triangles = part.Triangles
		}
		if at.role == scenery && at.mesh != at.finest && part.Surface.Alpha == asset.Cutout {
			u.role = farCard
		}
		s.seen[texture], s.uses = u, append(s.uses, u)
	}
	return s.seen[texture]
}

// mentions reports whether text holds any of the words, which are in lower case.
func mentions(text string, words ...string) bool {
	text = strings.ToLower(text)
	for _, word := range words {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}
