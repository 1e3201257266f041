package extract

import (
	"image/color"
	"path"
	"reflect"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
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
	// problems are the assets that had to be left out.
	problems []error
}

func newWriter(s *store) *writer {
	return &writer{
		store: s, level: &asset.Level{}, scales: map[string]float64{},
		objects: map[string]*asset.Object{}, prefabs: map[*asset.Prefab]string{}, recordings: map[*asset.Sound]string{},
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
	t := newDocument()
	t.text("name", level.Name)
	player := t.section("player")
	player.vector("position", level.Start.Position)
	player.angle("heading", level.Start.Heading)
	player.text("avatar", w.avatar(&level.Start.Avatar))
	w.environment(t, &level.Environment)
	w.soundscape(t.section("sound"))
	w.land(t, name)
	w.placeObjects(t, progress)
	for _, link := range level.Links {
		object, item := &level.Objects[link.Object], t.item("link")
		if link.Name != object.Name {
			item.text("name", link.Name)
		}
		if item.text("object", object.Name); link.Other != asset.ToWorld {
			item.text("to", level.Objects[link.Other].Name)
		}
		item.fill(schema.Encoder{ForFile: true}.Encode(link.Keys(object.Transform), schema.Default[asset.LinkKeys]()))
	}
	for i := range level.Triggers {
		t.item("trigger").fill(w.trigger(level.Triggers[i]))
	}
	for _, box := range level.Scripting.KeepOut {
		item := t.item("keep_out")
		item.vector("position", box.Centre)
		item.box(box, tomlfile.Reach)
	}
	w.decals(t)
	w.write(path.Join(levelFolder, name+".toml"), t.bytes())
}

func (w *writer) environment(t *table, e *asset.Environment) {
	t.fill(schema.Encoder{ForFile: true}.Encode(asset.AirOf(*e), nil))
	w.setTexture(t.sections[len(t.sections)-1], "texture", e.Sky.Clouds)
}

func terrainModel(name string, terrain *asset.Terrain) *asset.Model {
	earth := &asset.Surface{Name: "ground", Colour: color.NRGBA{R: 112, G: 118, B: 78, A: 255}}
	mesh := &asset.Mesh{Positions: terrain.Positions, Parts: []asset.Part{{Surface: earth, Triangles: terrain.Triangles}}}
	mesh.SmoothNormals()
	return asset.NewModel(name, mesh)
}

func (w *writer) land(t *table, name string) {
	if terrain := t.section("terrain"); w.level.Terrain == nil {
		terrain.flag("none", true, false)
	} else {
		w.setModel(terrain, "mesh", "terrain/"+name, terrainModel(name, w.level.Terrain))
	}
	for _, layer := range w.level.Ground.Layers {
		ground := t.item("ground")
		w.setTexture(ground, "texture", layer.Texture)
		ground.number("repeat", layer.Repeat, 0.05, 20_000)
		if setMaterial(ground, layer.Material); layer.Material == "" {
			ground.set("material_like", quote(""))
		}
	}
	for _, water := range w.level.Waters {
		var points []string
		for _, triangle := range water.Triangles {
			for _, p := range triangle {
				points = append(points, lengths(p.X, p.Y))
			}
		}
		if len(points) > 0 {
			sheet := t.item("water")
			sheet.text("name", water.Name)
			sheet.number("height", water.Height, -10_000, 10_000)
			sheet.colour(water.Colour)
			sheet.set("triangles", list(points))
		}
	}
}

func (w *writer) decals(t *table) {
	models := map[*asset.Mesh]*asset.Model{}
	for _, d := range w.level.Ground.Decals {
		if models[d.Mesh] == nil {
			models[d.Mesh] = asset.NewModel(d.Name, d.Mesh)
		}
		if model := models[d.Mesh]; drawn(model) {
			decal := t.item("decal")
			decal.text("name", d.Name)
			w.setModel(decal, "model", "decals/"+kindName(model.Name), model)
			decal.place(d.Transform, 1)
			decal.flag("painted", !d.Unpainted, true)
			setMaterial(decal, d.Material)
			decal.amount("friction", d.Friction, 10)
		}
	}
}

// commonest returns, for each name of a prefab, the one of that name that most objects use.
// The others are copies whose meshes were stretched to meet the ground.
func commonest(objects []asset.Object) map[string]*asset.Prefab {
	uses, best := map[*asset.Prefab]int{}, map[string]*asset.Prefab{}
	for _, o := range objects {
		if uses[o.Prefab]++; uses[o.Prefab] > uses[best[o.Prefab.Name]] {
			best[o.Prefab.Name] = o.Prefab
		}
	}
	return best
}

// differInShape reports whether two prefabs are one thing with its vertices in other places.
func differInShape(a, b *asset.Prefab) bool {
	sameSurface := func(p, q asset.Part) bool { return p.Surface == q.Surface }
	sameSurfaces := func(d, e asset.Detail) bool { return slices.EqualFunc(d.Mesh.Parts, e.Mesh.Parts, sameSurface) }
	return a != b && b.Species == nil && drawn(a.Model) && drawn(b.Model) && slices.EqualFunc(a.Model.Details, b.Model.Details, sameSurfaces) &&
		a.Drawing == b.Drawing && a.Handling == b.Handling && reflect.DeepEqual(a.Physical, b.Physical)
}

// shapeOf returns a model's meshes without their textures.
func shapeOf(m *asset.Model) *asset.Model {
	shape, plain := &asset.Model{Name: m.Name}, map[*asset.Surface]*asset.Surface{}
	for _, detail := range m.Details {
		mesh := *detail.Mesh
		mesh.Parts = slices.Clone(mesh.Parts)
		for i, part := range mesh.Parts {
			if plain[part.Surface] == nil {
				plain[part.Surface] = &asset.Surface{Name: part.Surface.Name, Colour: part.Surface.Colour}
			}
			mesh.Parts[i].Surface = plain[part.Surface]
		}
		shape.Details = append(shape.Details, asset.Detail{Mesh: &mesh, Below: detail.Below})
	}
	return shape
}

func (w *writer) placeObjects(t *table, progress func(done float64)) {
	usual, follows := commonest(w.level.Objects), map[string]string{}
	for _, a := range w.level.Attachments {
		follows[a.Object] = a.To
	}
	var creatures []*asset.Object
	for i := range w.level.Objects {
		progress(float64(i) / float64(len(w.level.Objects)))
		o := &w.level.Objects[i]
		if w.objects[o.Name] = o; o.Prefab.Species != nil {
			creatures = append(creatures, o)
			continue
		}
		if w.scales[o.Prefab.Name] == 0 {
			w.scales[o.Prefab.Name] = o.Transform.Scale
		}
		item := t.item("object")
		item.text("name", o.Name)
		if common := usual[o.Prefab.Name]; differInShape(o.Prefab, common) {
			item.text("prefab", w.prefab(common))
			w.setModel(item, "shape", "planted/"+slug(o.Name), shapeOf(o.Prefab.Model))
		} else {
			item.text("prefab", w.prefab(o.Prefab))
		}
		w.place(item, o, w.scales[o.Prefab.Name])
		item.text("follows", follows[o.Name])
	}
	w.placeCreatures(t, creatures)
}

func (w *writer) place(t *table, o *asset.Object, defaultScale float64) {
	t.place(o.Transform, defaultScale)
	t.flag("hidden", o.Hidden, false)
	t.flag("asleep", o.Asleep, false)
	t.flag("buried", levels.Burial(o, w.level.Terrain) > 0, false)
}
