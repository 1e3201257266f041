package ground

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
)

// Terrain returns the terrain that is baked.
func (g *Ground) Terrain() *asset.Terrain { return g.terrain }

// Reshape takes terrain of the same plan at other heights. Follow it with [Ground.Repaint].
func (g *Ground) Reshape(terrain *asset.Terrain, relief *land.HeightPyramid) {
	smooth := asset.Mesh{Positions: terrain.Positions, Parts: []asset.Part{{Triangles: terrain.Triangles}}}
	smooth.SmoothNormals()
	g.terrain, g.relief, g.normals = terrain, relief, smooth.Normals
}

// Repaint takes new layers, and has the ground under a box baked again. Flush the atlas before baking.
func (g *Ground) Repaint(layers []asset.GroundLayer, changed geom.Bounds) {
	g.paint.layers = newPaint(&asset.Level{Terrain: g.terrain, Ground: asset.Ground{Layers: layers}}, g.pictures).layers
	g.outdate(areaOf(changed))
}
