package assets

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/mods/store"
)

// ReadModel returns the model in the file that key names; nil if it is not set or a problem was noted.
// Each file is read once, so the model is shared.
func ReadModel(s *store.Source, key string) *asset.Model {
	return store.ReadOnce(s, key, "model", func(f store.File) (*asset.Model, error) {
		m, warnings, err := s.Store.Models.Load(f.Mod.Files, f.Path)
		if err != nil {
			return nil, fmt.Errorf("in %s: %w", f.Mod.Where("."), err)
		}
		file, line := s.Where(key)
		for _, warning := range warnings {
			s.Store.Warn(fmt.Sprintf("%s:%d: %s", file, line, warning))
		}
		return m, nil
	})
}
