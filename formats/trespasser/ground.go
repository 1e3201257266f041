package trespasser

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/wtd"
)

// importTerrain reads the height field, and lays its overview picture under all other paint.
func (im *importer) importTerrain() {
	t := im.first("TerrainPlacement")
	if t == nil {
		return
	}
	file, err := parseFile(im.folder, t.props.Text("File", "")+".wtd", wtd.Parse)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%s.grf: placement %q: it needs %w", t.textures.level, t.name, err)
	}
	if !im.ok(err) {
		return
	}
	im.level.Terrain = file.Terrain()
	if s := im.firstSurface(t); s != nil && s.Texture != nil {
		side := float64(file.Side) * file.Spacing.X
		overview := shifted(s.Texture, file.Origin.Scale(1/side))
		im.level.Ground.Layers = []asset.GroundLayer{{Texture: overview, Repeat: side}}
	}
}

// shifted returns a texture whose first texel has moved by some repeats. A ground layer starts
// at the world's origin, but the overview starts at the terrain's corner.
func shifted(from *asset.Texture, by geom.Vec2) *asset.Texture {
	if from.Pix == nil {
		return from
	}
	to := asset.NewTexture(from.Name, from.Width, from.Height)
	texels := func(repeats float64, side int) int {
		return int(math.Round((repeats - math.Floor(repeats)) * float64(side)))
	}
	dx, dy := texels(by.X, from.Width), texels(by.Y, from.Height)
	for y := range from.Height {
		for x := range from.Width {
			to.Set((x+dx)%from.Width, (y+dy)%from.Height, from.At(x, y))
		}
	}
	return to
}

// importGround adds the decals, lowest layer first.
func (im *importer) importGround() {
	byLayer := func(a, b *placed) int { return cmp.Compare(a.props.Int("Height", 0), b.props.Int("Height", 0)) }
	for _, t := range slices.SortedStableFunc(im.ofClass("CTerrainObj"), byLayer) {
		mesh := im.mesh(t.meshOwner, t.meshOwner).Mesh
		im.level.Ground.Decals = append(im.level.Ground.Decals, asset.Decal{
			Name: t.name, Mesh: mesh, Transform: t.placed,
			Unpainted: !slices.ContainsFunc(mesh.Parts, leavesPaint),
			Material:  t.props.Text("SoundMaterial", "TERRAIN"),
			Friction:  friction(t.props),
		})
	}
}

// leavesPaint is false for a texture that is all holes, which designers use to mark footstep
// sounds. Without pixels, one is known by being transparent and of the least size.
func leavesPaint(part asset.Part) bool {
	const minSide = 8
	texture := part.Surface.Texture
	if texture == nil || part.Surface.Alpha == asset.Opaque {
		return true
	}
	if texture.Pix == nil {
		return max(texture.Width, texture.Height) > minSide
	}
	for i := 3; i < len(texture.Pix); i += 4 {
		if texture.Pix[i] != 0 {
			return true
		}
	}
	return false
}
