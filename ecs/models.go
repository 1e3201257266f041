package ecs

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs/asset"
)

// AddModel makes a model that the program has built known by its name, so that a save can refer to it.
func (w *World) AddModel(model *asset.Model) { w.models[model.Name] = model }

// Model finds a model by name: one given to [World.AddModel], one that an object of the level starts with,
// or one in the catalogue, where the name of a prefab stands for its model.
func (w *World) Model(name string) (*asset.Model, error) {
	if model := w.models[name]; model != nil {
		return model, nil
	}
	for _, object := range w.Level.Objects {
		if model := ModelOf(object.Prefab); model != nil && model.Name == name {
			w.models[name] = model
			return model, nil
		}
	}
	library, ok := w.Catalogue.(asset.ModelLibrary)
	if !ok {
		return nil, fmt.Errorf("there is no model %q", name)
	}
	model, err := library.Model(name)
	if err == nil {
		w.models[name] = model
	}
	return model, err
}
