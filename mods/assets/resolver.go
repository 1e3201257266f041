package assets

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// Decode reads a table's keys over a struct that package schema describes, finding the assets that they name.
func Decode(s *store.Source, pointer any) {
	tomlfile.Decoder{Resolver: Resolver{s}}.Decode(s.Table, pointer)
}

// Resolver finds what the names in an asset's file stand for. As text it knows a "sound", "material", "prefab",
// "species" and "behaviour", and as a reference a "model" and a "texture". It keeps any other text as typed.
type Resolver struct{ Source *store.Source }

// Name implements [tomlfile.Resolver].
func (r Resolver) Name(t *tomlfile.Table, key string, f *schema.Field, typed string) string {
	s := r.Source.Within(t)
	if !slices.Contains([]string{"sound", "material", "prefab", "species", "behaviour"}, f.Names) {
		return typed
	}
	name := s.FullName(key, typed)
	switch f.Names {
	case "sound":
		_, err := LoadSound(s.Store, name)
		s.Check(key, err)
	case "material":
		return findMaterial(s, key, typed)
	case "prefab", "species":
		// It is only looked for, since prefabs may name each other in a circle.
		if kind := PrefabKind(s.Store, name); !s.Store.Has(kind.Folder, name) {
			_, err := s.Store.OpenAsset(kind.Folder, name)
			s.Check(key, err)
		}
	}
	return name
}

// Reference implements [tomlfile.Resolver].
func (r Resolver) Reference(t *tomlfile.Table, key string, f *schema.Field) any {
	switch s := r.Source.Within(t); f.Names {
	case "model":
		return ReadModel(s, key)
	case "texture":
		return ReadTextureAt(s, key)
	default:
		s.Errorf(key, "a %s can be given only in play", f.Names)
		return nil
	}
}
