package mods

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/model"
)

// loadedModel is the outcome of reading a model file.
type loadedModel struct {
	model    *asset.Model
	warnings []string
	err      error
}

// readModel returns the model in the file that key names; nil if it is not set or a problem was noted.
// Each file is read once, so the model is shared.
func readModel(s *source, key string) *asset.Model {
	f, ok := s.file(key)
	if !ok {
		return nil
	}
	e, first, _ := s.catalogue.claim(nil, assetKey{"model", f.String()}) // with no asker there is no circle
	if first {
		var loaded loadedModel
		loaded.model, loaded.warnings, loaded.err = model.Load(f.mod.Files, f.path)
		e.value = loaded
		close(e.ready)
	}
	<-e.ready
	loaded, _ := e.value.(loadedModel)
	if !s.Check(key, loaded.err) {
		return nil
	}
	s.catalogue.warn(loaded.warnings...)
	return loaded.model
}
