// Package viewer shows one model by itself: at rest, playing its own clips, or walked by the game.
// A [Viewer] draws in software, so a window and a strip of frames show the same pictures.
package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/formats/model"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
)

// A model whose size is not from minSize to maxSize is taken to be in other units than metres,
// and is shown at defaultSize.
const minSize, maxSize, defaultSize = 0.3, 30.0, 5.0

// Subject is what is looked at.
type Subject struct {
	Name string
	// Animal is the model rigged for walking. If it is nil, Unrigged says why.
	Animal   *asset.Prefab
	Unrigged error
	Warnings []string

	model *asset.Model
	// place stands the model over the origin, in metres and, if it is an animal, facing +Y.
	place  geom.Transform
	bounds geom.Bounds // once placed
}

// Source says where to find a subject.
type Source struct {
	// Asset is a model file, or the name of a prefab or species. With Object, it is a level.
	Asset, Object string
	// Length, if not zero, is the metres from snout to tail that a model file is rigged at.
	Length float64
	// Moves, unless it walks, is how a body is rigged to get about, whatever its species says.
	Moves asset.Medium
}

// Open loads a subject.
func Open(source Source, catalogue *mods.Catalogue) (*Subject, error) {
	s := &Subject{Name: cmp.Or(source.Object, source.Asset)}
	prefab, err := s.load(source, catalogue)
	if err != nil {
		return nil, err
	}
	s.model = modelOf(prefab)
	if s.model == nil || s.model.Bounds().Empty() {
		return nil, fmt.Errorf("%s has nothing to draw", s.Name)
	}
	if build := ecs.Builds.In(prefab); build != nil && build.Rig != nil && (source.Moves == asset.Walks || source.Moves == build.Moves) {
		s.Animal = prefab
	} else if len(s.model.Joints) == 0 && !catalogue.Models.IsFile(source.Asset) {
		s.Unrigged = errors.New("it has no skeleton, and is not a species")
	} else {
		s.Animal, s.Unrigged = Rig(s.model, source.Length, source.Moves)
		if s.Animal != nil {
			s.model = cmp.Or(s.build().Source, s.model)
		}
	}
	s.stand()
	return s, nil
}

func (s *Subject) load(source Source, catalogue *mods.Catalogue) (prefab *asset.Prefab, err error) {
	_, statErr := os.Stat(source.Asset)
	switch {
	case source.Object != "":
		return objectOf(source, catalogue)
	case catalogue.Models.IsFile(source.Asset):
		var m *asset.Model
		m, s.Warnings, err = catalogue.Models.Open(source.Asset)
		return asset.NewPrefab(s.Name, ecs.Drawings.With(asset.Drawing{Model: m})), err
	case model.Unread(source.Asset) != nil:
		return nil, model.Unread(source.Asset)
	case statErr == nil:
		return nil, errors.New(source.Asset + " is not a .glb, .gltf, .obj or .tmd file. For a thing in a level, add --object NAME; " +
			"for a prefab or species of your own, give its mod:name and --mod")
	}
	names := append(catalogue.Species(), catalogue.Prefabs()...)
	prefab, err = catalogue.Prefab(source.Asset)
	if err != nil && !slices.Contains(names, strings.ToLower(source.Asset)) {
		if hint := tomlfile.Suggest(source.Asset, names); hint != "" {
			return nil, fmt.Errorf("there is no species or prefab %q%s", source.Asset, hint)
		}
	}
	return prefab, err
}

func objectOf(source Source, catalogue *mods.Catalogue) (*asset.Prefab, error) {
	level, err := catalogue.Open(source.Asset, nil)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, object := range level.Objects {
		if strings.EqualFold(object.Name, source.Object) {
			return object.Prefab, nil
		}
		names = append(names, object.Name)
	}
	return nil, fmt.Errorf("%s has no object %q%s", source.Asset, source.Object,
		cmp.Or(tomlfile.Suggest(source.Object, names), "; cycad inspect lists them"))
}

// Rig makes an animal of a model that has no species. A length of zero keeps a believable size.
func Rig(body *asset.Model, length float64, moves asset.Medium) (*asset.Prefab, error) {
	size := remesh.WithoutStand(body).Bounds().Size()
	if longest := max(size.X, size.Y, size.Z); length == 0 && (longest < minSize || longest > maxSize) {
		length = defaultSize
	}
	fitted, build, err := rig.Fit(body, asset.Build{Length: length, Moves: moves})
	if err != nil {
		return nil, err
	}
	return asset.NewPrefab(body.Name,
		ecs.Drawings.With(asset.Drawing{Model: fitted}), ecs.Creatures.With(ecs.Creature{Species: body.Name}),
		ecs.Builds.With(build), ecs.Vitals.With(asset.HumanVitals()),
	), nil
}

// stand works out the subject's place. An animal's is where the rigger put its joints: the model
// as read is shown rather than the rigger's copy, because only it has clips.
func (s *Subject) stand() {
	s.place = geom.Identity()
	if s.Animal != nil {
		s.place = s.bodyFrame(ecs.ModelOf(s.Animal)).Mul(s.bodyFrame(s.model).Inverse())
	} else if size := s.model.Bounds().Size().Len(); size > 0 {
		s.place.Scale = geom.Clamp(size, 1, maxSize) / size
	}
	s.bounds = geom.NoBounds()
	for _, p := range s.model.Details[0].Mesh.Positions {
		s.bounds = s.bounds.Include(s.place.Apply(p.F64()))
	}
	shift := s.bounds.Centre().XY().At(s.bounds.Min.Z).Neg()
	if s.Animal != nil {
		shift.X, shift.Y = 0, 0
	}
	s.place.Position = s.place.Position.Add(shift)
	s.bounds = geom.Bounds{Min: s.bounds.Min.Add(shift), Max: s.bounds.Max.Add(shift)}
}

func (s *Subject) build() *asset.Build { return ecs.Builds.In(s.Animal) }

func (s *Subject) rig() *asset.Rig { return s.build().Rig }

// bodyFrame returns axes and a size that are fixed to the skeleton, whatever space it is in.
func (s *Subject) bodyFrame(m *asset.Model) geom.Transform {
	r := s.rig()
	at := func(joint int) geom.Vec3 { return m.Joints[joint].Bind.Position }
	var across int
	from := r.Pelvis
	if len(r.Legs) > 0 {
		from, across = r.Legs[0].Foot, r.Legs[1].Foot
	} else {
		// With no feet to go by, the joint that is furthest from the line of the backbone shows its roll.
		off := func(j int) float64 {
			return r.Model.Joints[j].Bind.Position.Cross(r.Model.Joints[r.Head].Bind.Position).Len()
		}
		across = slices.MaxFunc(r.Order, func(a, b int) int { return cmp.Compare(off(a), off(b)) })
	}
	ahead := at(r.Head).Sub(at(from))
	return geom.Transform{Position: at(from), Rotation: geom.LookAlong(ahead, at(across).Sub(at(from))), Scale: ahead.Len()}
}

// Clips returns the names of the model's own animations.
func (s *Subject) Clips() []string {
	names := make([]string, len(s.model.Clips))
	for i, clip := range s.model.Clips {
		names[i] = cmp.Or(clip.Name, fmt.Sprint(i+1))
	}
	return names
}

// Details returns how many levels of detail the model has.
func (s *Subject) Details() int { return len(s.model.Details) }

// Textures returns all of a model's textures, once each.
func Textures(m *asset.Model) (textures []*asset.Texture) {
	for _, detail := range m.Details {
		for _, part := range detail.Mesh.Parts {
			for _, t := range append([]*asset.Texture{part.Surface.Texture}, part.Surface.Frames...) {
				if t != nil && t.Pix != nil && !slices.Contains(textures, t) {
					textures = append(textures, t)
				}
			}
		}
	}
	return textures
}
