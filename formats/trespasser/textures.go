package trespasser

import (
	"errors"
	"image/color"
	"io/fs"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/lzss"
	"github.com/cycad-engine/cycad/formats/trespasser/pid"
)

// textureSet is the textures of one .grf.
type textureSet struct {
	level     string         // the name of the .grf without its extension
	directory *pid.Directory // nil if it is missing
	swapName  string         // empty if there are no pixels
	swap      []byte
	made      map[*pid.Raster]*asset.Texture
}

func (im *importer) openTextures(level string) (*textureSet, error) {
	set := &textureSet{level: level, made: map[*pid.Raster]*asset.Texture{}}
	base := level + "-130"
	var err error
	set.directory, err = parseFile(im.folder, base+".pid", pid.Parse)
	if errors.Is(err, fs.ErrNotExist) {
		im.warnf("%s.pid is missing, so surfaces have flat colours", base)
		return set, nil
	} else if err != nil {
		return nil, err
	}
	for _, form := range []struct {
		extension string
		expand    func(string, []byte) ([]byte, error)
	}{
		{".spz", lzss.ExpandSPZ},
		{".spp", lzss.ExpandSZDD},
		{".swp", func(_ string, data []byte) ([]byte, error) { return data, nil }},
	} {
		if name, found := im.folder.find(base + form.extension); found {
			set.swapName = name
			set.swap, err = parseFile(im.folder, name, form.expand)
			return set, err
		}
	}
	im.warnf("%s.swp is missing, so the level's own texture pixels cannot be shown", base)
	return set, nil
}

// texture returns the shared texture of a raster, with its pixels if the level has them.
func (im *importer) texture(set *textureSet, raster *pid.Raster, stored string) *asset.Texture {
	if texture := set.made[raster]; texture != nil {
		return texture
	}
	texture := &asset.Texture{Width: raster.Width, Height: raster.Height, Average: raster.Average}
	if set.swapName != "" {
		if decoded, err := raster.Decode(set.swapName, set.swap); im.ok(err) {
			texture = decoded
		}
	}
	texture.Name, set.made[raster] = stem(stored), texture
	return texture
}

// pieceColour finds the colour of a bump map whose entry lacks one. The game cut a piece from
// it for each polygon of the mesh, and the pieces' entries have the colour.
func (m *mesh) pieceColour(parent *pid.Raster, slot int) color.NRGBA {
	for i, polygon := range m.owner.stored.Mesh.Polygons {
		if polygon.Slot != slot {
			continue
		}
		if piece := m.piece(parent, i, polygon); piece != nil && piece.Average.A != 0 {
			return piece.Average
		}
	}
	return parent.Palette.Mean()
}

func (m *mesh) piece(parent *pid.Raster, index int, polygon grf.Polygon) *pid.Raster {
	var points []geom.Vec3f
	var uvs []asset.UV
	for i, p := range m.outline(polygon) {
		points, uvs = append(points, p.F32()), append(uvs, polygon.Corners[i].UV)
	}
	return m.owner.textures.directory.Find(parent.PieceID(index, points, uvs))
}
