package render

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
)

// SetGround replaces the terrain and the layers of its paint, for an editor's brushes. The terrain
// must have the triangles of the level's own, at any heights. Only the ground under the changed
// box is baked again, so the shadows that a new hill casts beyond it come with the next renderer.
func (r *Renderer) SetGround(terrain *asset.Terrain, layers []asset.GroundLayer, changed geom.Bounds) {
	if r.ground == nil || terrain == nil || len(terrain.Triangles) != len(r.level.Terrain.Triangles) {
		return
	}
	if r.ground.Terrain() != terrain {
		r.land = land.New(terrain, r.cliffs.picture != nil)
		r.ground.Reshape(terrain, r.land.Relief)
	}
	r.ground.Repaint(layers, changed)
}
