package extract

import (
	"image/color"
	"path"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/levels"
)

// writer turns what one file held into assets. It writes all that an imported level can have,
// which leaves out scatter and ground paint that covers only a part.
type writer struct {
	*store
	level *asset.Level
	// levels gives the name in the mod of each file that a level may lead on to, by the slug of its stem.
	levels map[string]string
	// collisions is the path of the pack with the level's collision sounds.
	collisions string

	objects map[string]*asset.Object
	prefabs map[*asset.Prefab]string
	// scales are those of the first copy of each prefab, by its name. Trespasser's meshes all fit one cube.
	scales     map[string]float64
	recordings map[*asset.Sound]string
	// follows gives what each attached object follows.
	follows map[string]string
	wholes  map[*asset.Prefab]*whole
	// shown holds the prefabs of which any copy is not hidden, and isPart those that are in a whole.
	shown, isPart map[*asset.Prefab]bool
	// problems are the assets that had to be left out.
	problems []error
}

func newWriter(s *store) *writer {
	return &writer{
		store: s, level: &asset.Level{}, scales: map[string]float64{},
		objects: map[string]*asset.Object{}, prefabs: map[*asset.Prefab]string{}, recordings: map[*asset.Sound]string{},
		follows: map[string]string{}, shown: map[*asset.Prefab]bool{}, isPart: map[*asset.Prefab]bool{},
	}
}

func (w *writer) ok(err error) bool {
	if err != nil {
		w.problems = append(w.problems, err)
	}
	return err == nil
}

// writeLevel writes levels/NAME.toml and all that it uses. Progress goes from 0 to 1.
func (w *writer) writeLevel(name string, level *asset.Level, progress func(done float64)) {
	w.level = level
	start := keysOf(w, levels.StartFormOf(&level.Start))
	keys := slices.Concat(
		entry("name", level.Name), entry("player", append(start, entry("avatar", w.avatar(&level.Start.Avatar))...)),
		w.environment(&level.Environment), entry("sound", w.soundscape()), entry("terrain", w.terrain(name)),
		entry("ground", tablesOf(level.Ground.Layers, w.groundLayer)), entry("water", tablesOf(level.Waters, w.water)),
		w.placed(progress), entry("link", w.links()), entry("trigger", tablesOf(level.Triggers, func(t *asset.Trigger) schema.Document { return w.trigger(*t) })),
		entry("keep_out", tablesOf(level.Scripting.KeepOut, w.keepOut)), entry("decal", w.decals()))
	w.write(path.Join(levelFolder, name+".toml"), marshal(keys))
}

// tablesOf returns a table for each item, leaving out those that are empty.
func tablesOf[T any](items []T, table func(*T) schema.Document) (tables []schema.Document) {
	for i := range items {
		if keys := table(&items[i]); len(keys) > 0 {
			tables = append(tables, keys)
		}
	}
	return tables
}

func (w *writer) environment(e *asset.Environment) schema.Document {
	keys := keysOf(w, asset.AirOf(*e))
	for i, table := range keys {
		if sky, ok := table.Value.(schema.Document); ok && table.Key == "sky" {
			keys[i].Value = slices.Concat(sky, keysOf(w, levels.CloudsForm{Texture: e.Sky.Clouds}))
		}
	}
	return keys
}

func (w *writer) links() []schema.Document {
	return tablesOf(w.level.Links, func(link *asset.Link) schema.Document { return w.link(link, func(name string) string { return name }) })
}

func (w *writer) link(link *asset.Link, rename func(object string) string) schema.Document {
	object := &w.level.Objects[link.Object]
	form := levels.LinkForm{Object: rename(object.Name), Name: link.Name, LinkKeys: link.Keys(object.Transform)}
	if link.Other != asset.ToWorld {
		form.To = rename(w.level.Objects[link.Other].Name)
	}
	usual := schema.Default[levels.LinkForm]()
	usual.Name = form.Object
	return w.encode(form, usual)
}

func terrainModel(name string, terrain *asset.Terrain) *asset.Model {
	earth := &asset.Surface{Name: "ground", Colour: color.NRGBA{R: 112, G: 118, B: 78, A: 255}}
	mesh := &asset.Mesh{Positions: terrain.Positions, Parts: []asset.Part{{Surface: earth, Triangles: terrain.Triangles}}}
	mesh.SmoothNormals()
	return asset.NewModel(name, mesh)
}

func (w *writer) terrain(name string) schema.Document {
	if w.level.Terrain == nil {
		return keysOf(w, levels.TerrainForm{None: true})
	}
	model := terrainModel(name, w.level.Terrain)
	w.modelPath("terrain/"+name, model)
	return keysOf(w, levels.TerrainForm{Mesh: model})
}

func (w *writer) groundLayer(layer *asset.GroundLayer) schema.Document { return keysOf(w, *layer) }

func (w *writer) water(water *asset.Water) schema.Document {
	if len(water.Triangles) == 0 {
		return nil
	}
	return keysOf(w, levels.WaterFormOf(water))
}

func (w *writer) keepOut(box *geom.Box) schema.Document {
	return keysOf(w, levels.KeepOutFormOf(*box))
}

func (w *writer) decals() []schema.Document {
	models := map[*asset.Mesh]*asset.Model{}
	return tablesOf(w.level.Ground.Decals, func(d *asset.Decal) schema.Document {
		if models[d.Mesh] == nil {
			models[d.Mesh] = asset.NewModel(d.Name, d.Mesh)
		}
		model := models[d.Mesh]
		if w.modelPath("decals/"+kindName(model.Name), model) == "" {
			return nil
		}
		return keysOf(w, levels.DecalForm{
			Name: d.Name, Model: model, Placement: levels.PlacementOf(d.Transform), Unpainted: d.Unpainted, Material: d.Material, Friction: d.Friction,
		})
	})
}
