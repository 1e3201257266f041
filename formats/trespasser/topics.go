package trespasser

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// importAll fills in the level. Each topic has a file of its own, and may use what those before it made.
func (im *importer) importAll() {
	im.importTerrain()
	im.importGround()
	im.importWater()
	im.importEnvironment()
	im.importObjects()
	im.importAnimals()
	im.importStart()
	im.importMagnets()
	im.importHandling()
	im.importVitals()
	im.importMinds()
	im.importSounds()
	im.importAttachments()
	im.importTriggers()
	// Planting copies prefabs, so it comes after all that changes them.
	im.plantObjects()
}

// newPrefab makes the prefab of a master, or of one animal.
func (im *importer) newPrefab(t *placed) *asset.Prefab {
	prefab := asset.NewPrefab(t.master.name)
	if model := im.model(t.meshOwner); model != nil {
		prefab = prefab.With(ecs.Drawings.With(drawing(t, model)))
	}
	return prefab.With(im.physical(t)...)
}

// add puts components into the thing's prefab, and so into that of every copy that shares it.
func (t *placed) add(components ...asset.Component) {
	t.prefab.Components = t.prefab.Components.With(components...)
}

// newModel makes the model of a thing that owns a mesh.
func (im *importer) newModel(owner *placed) *asset.Model {
	model := &asset.Model{Name: owner.name}
	im.addMeshes(model, owner)
	return model
}
