package levels

import (
	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/mods/store"
)

// Mod returns the one that holds the level, or its folder as a mod without an id.
func (d *Draft) Mod() *store.Mod { return d.file.Mod }

// Mods returns all that are loaded.
func (d *Draft) Mods() []*store.Mod { return d.store.Mods() }

// References returns the names and paths that reading some tables follows.
func (d *Draft) References(text []byte) (found []store.Reference) {
	y, err := d.openPart(text)
	if err != nil {
		return nil
	}
	y.source.Shaped, y.source.Noted = land.NewField(1, 1).Terrain(), func(r store.Reference) { found = append(found, r) }
	y.readLevel(func(string, float64) {})
	return found
}

// Cut returns a terrain with the holes of some tables, passing over whatever is wrong.
func (d *Draft) Cut(text []byte, terrain *asset.Terrain) *asset.Terrain {
	s, err := d.open(text)
	if err != nil {
		return terrain
	}
	return cutHoles(s, terrain)
}

// RaisedStart returns where a player who starts on the terrain is, once stood on the floor that is there.
func RaisedStart(pelvis geom.Vec3, floors *ecs.Floors, terrain *asset.Terrain) geom.Vec3 {
	level := asset.Level{Terrain: terrain, Start: asset.Start{Position: pelvis}}
	raiseStart(&level, floors)
	return level.Start.Position
}

// IsOverImport reports whether a draft from [Draft.Over] inherits from the files of another game.
func (d *Draft) IsOverImport() bool { return d.underneath != nil }

// InheritedKeys returns the keys at the top of what a draft from [Draft.Over] inherits.
func (d *Draft) InheritedKeys() schema.Document {
	if d.under == nil {
		return nil
	}
	return d.under.Rest().Document()
}
