package mods

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// readModel returns the model in the file that key names; nil if it is not set or a problem was noted.
// Each file is read once, so the model is shared.
func readModel(s *source, key string) *asset.Model {
	return readOnce(s, key, "model", func(f file) (*asset.Model, error) {
		m, warnings, err := s.catalogue.models.Load(f.mod.Files, f.path)
		if err != nil {
			return nil, fmt.Errorf("in %s: %w", f.mod.Where("."), err)
		}
		file, line := s.Where(key)
		for _, warning := range warnings {
			s.catalogue.warn(fmt.Sprintf("%s:%d: %s", file, line, warning))
		}
		return m, nil
	})
}
