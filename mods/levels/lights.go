package levels

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// lightHeight is how far above the ground, in metres, a light with two numbers for its position hangs.
const lightHeight = 2

// LightForm is a level's [[light]].
type LightForm struct {
	Name     string     `key:"name" help:"What triggers and scripts call it."`
	Position geom.Place `key:"position,required" unit:"metres" help:"Where it shines from. Two numbers hang it 2 m above the ground."`
	Beam     asset.Beam `key:",inline"`
	Hidden   bool       `key:"hidden" help:"It is out until it is shown."`
}

// readLights makes an object of each [[light]], with nothing but a lamp. One with the name of a light in a copy of an assembly
// changes that light.
func (y *layout) readLights() {
	earlier := len(y.level.Objects)
	for i, s := range y.source.Sections(store.LightList) {
		form := schema.Default[LightForm]()
		form.Name = asset.DefaultName("light", i)
		if part, found := y.indices[s.String(store.NameKey, "")]; found && part < earlier && isLight(y.level.Objects[part].Prefab) {
			y.changeLight(s, &y.level.Objects[part])
			continue
		}
		if y.isInherited(s, store.NameKey) && !s.Sets("position") && y.wasRemoved(s.String(store.NameKey, ""), thingLists...) {
			s.Skip() // the light that it changed has gone with its copy
			continue
		}
		assets.Decode(s, &form)
		if _, taken := y.indices[form.Name]; taken {
			s.Errorf("name", "%q is the name of another thing", form.Name)
		}
		at := asset.Placement{Position: y.lightPosition(s, form.Position).Place(), Rotation: geom.IdentityQuat()}
		y.add(asset.Object{Name: form.Name, Prefab: lightPrefab(form.Name, form.Beam), Hidden: form.Hidden}, at, nil)
	}
}

// changeLight reads a table over a light of a copy. Its position and heading are the level's.
func (y *layout) changeLight(s *store.Source, o *asset.Object) {
	turn := o.Transform.Rotation.Heading()
	if !flag(s.Table, store.ReplaceKey) {
		was := LightForm{Position: o.Transform.Position.Place(), Beam: ecs.Lamps.In(o.Prefab).Lights[0].Beam, Hidden: o.Hidden}
		was.Beam.Heading = geom.WrapAngle(was.Beam.Heading + turn)
		s.InheritDocument(keysOf(was))
	}
	form := decode[LightForm](s)
	form.Beam.Heading -= turn
	o.Prefab, o.Hidden, o.Transform.Position = lightPrefab(o.Prefab.Name, form.Beam), form.Hidden, y.lightPosition(s, form.Position)
}

func (y *layout) lightPosition(s *store.Source, typed geom.Place) geom.Vec3 {
	at := resolve(s, typed, y.level.Terrain)
	if typed.OnGround {
		at.Z += lightHeight
	}
	return at
}

func lightPrefab(name string, beam asset.Beam) *asset.Prefab {
	return asset.NewPrefab(name, ecs.Lamps.With(asset.Lamp{Lights: []asset.Bulb{{Beam: beam}}}))
}

// isLight reports whether a prefab is like one from [lightPrefab].
func isLight(p *asset.Prefab) bool {
	lamp := ecs.Lamps.In(p)
	return lamp != nil && len(lamp.Lights) == 1 && len(p.Components) == 1
}
