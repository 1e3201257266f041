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

// readLights makes an object of each [[light]], with nothing but a lamp.
func (y *layout) readLights() {
	for i, s := range y.source.Sections(store.LightList) {
		form := schema.Default[LightForm]()
		form.Name = asset.DefaultName("light", i)
		assets.Decode(s, &form)
		if _, taken := y.indices[form.Name]; taken {
			s.Errorf("name", "%q is the name of another thing", form.Name)
		}
		at := resolve(s, form.Position, y.level.Terrain)
		if form.Position.OnGround {
			at.Z += lightHeight
		}
		prefab := asset.NewPrefab(form.Name, ecs.Lamps.With(asset.Lamp{Lights: []asset.Bulb{{Beam: form.Beam}}}))
		y.add(asset.Object{Name: form.Name, Prefab: prefab, Hidden: form.Hidden}, asset.Placement{Position: at.Place(), Rotation: geom.IdentityQuat()}, nil)
	}
}
