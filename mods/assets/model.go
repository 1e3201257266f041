package assets

import (
	"fmt"
	"path"
	"strings"

	"github.com/cycad-engine/cycad/ecs"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/remesh"
	"github.com/cycad-engine/cycad/mods/store"
)

// ReadModel returns the model in the file that key names; nil if it is not set or a problem was noted.
// Each file is read once, so the model is shared. Under the key "model" it is a thing to draw, and a heavy one
// gets levels of detail. Under any other, such as a terrain's "mesh", only its own triangles are wanted.
func ReadModel(s *store.Source, key string) *asset.Model {
	return store.ReadOnce(s, key, key, func(f store.File) (*asset.Model, error) {
		m, warnings, err := loadModel(s.Store, f)
		if err == nil && key == "model" {
			m = remesh.WithDetails(m)
		}
		file, line := s.Where(key)
		for _, warning := range warnings {
			s.Store.Warn(fmt.Sprintf("%s:%d: %s", file, line, warning))
		}
		return m, err
	})
}

// loadModel reads a model, and names it mod:path so that a save can refer to it.
func loadModel(c *store.Store, f store.File) (*asset.Model, []string, error) {
	m, warnings, err := c.Models.Load(f.Mod.Files, f.Path)
	if err != nil {
		return nil, nil, fmt.Errorf("in %s: %w", f.Mod.Where("."), err)
	}
	named := *m
	named.Name = strings.TrimPrefix(f.Mod.ID+":", ":") + f.Path
	return &named, warnings, nil
}

// FindModel returns the model of a prefab or species, or the one in a file given as mod:path.
func FindModel(c *store.Store, name string) (*asset.Model, error) {
	id, inside, _ := strings.Cut(name, ":")
	if m := store.ModByID(c.Mods(), store.Fold(id)); m != nil && path.Ext(inside) != "" && !c.Has(PrefabKind(c, name).Folder, name) {
		f, err := store.File{Mod: m, Path: store.ManifestName}.Beside(inside)
		if err != nil {
			return nil, err
		}
		return store.Once(c, "named model", store.Fold(name), func() (*asset.Model, error) {
			model, _, err := loadModel(c, f)
			if err != nil {
				return nil, err
			}
			return remesh.WithDetails(model), nil
		})
	}
	p, err := PrefabKind(c, name).Find(c, nil, name)
	if err == nil && ecs.ModelOf(p) == nil {
		err = fmt.Errorf("%q has no model", name)
	}
	return ecs.ModelOf(p), err
}
