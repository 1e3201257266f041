package trespasser

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/trespasser/grf"
	"github.com/cycad-engine/cycad/formats/trespasser/lzss"
	"github.com/cycad-engine/cycad/formats/trespasser/pid"
)

// textureSet is the textures of one .grf.
type textureSet struct {
	importer  *importer
	level     string         // the name of the .grf without its extension
	directory *pid.Directory // nil if it is missing
	swapName  string         // empty if there are no pixels
	swap      []byte
	decoded   int // texels that have been cut from swap
	made      map[*pid.Raster]*asset.Texture

	// chosen holds what [textureSet.find] has returned. Loose pictures are in files by path, and in loose by the id of a raster.
	chosen map[looseKey]*pid.Raster
	files  map[string]*loosePicture
	loose  map[uint32]*loosePicture
	// lacking holds the names of the pictures that have no pixels anywhere.
	lacking map[string]bool
}

// swapForms are the endings of a file of pixels, in the order in which they are tried, and how each is expanded.
var swapForms = []struct {
	extension string
	expand    func(string, []byte) ([]byte, error)
}{
	{".spz", lzss.ExpandSPZ},
	{".spp", lzss.ExpandSZDD},
	{".swp", func(_ string, data []byte) ([]byte, error) { return data, nil }},
}

func (im *importer) openTextures(level string) (*textureSet, error) {
	set := &textureSet{
		importer: im, level: level, made: map[*pid.Raster]*asset.Texture{}, chosen: map[looseKey]*pid.Raster{},
		files: map[string]*loosePicture{}, loose: map[uint32]*loosePicture{}, lacking: map[string]bool{},
	}
	im.textureSets = append(im.textureSets, set)
	var err error
	set.directory, err = parseFile(im.folder, set.base()+".pid", pid.Parse)
	if errors.Is(err, fs.ErrNotExist) {
		return set, nil
	} else if err != nil {
		return nil, err
	}
	for _, odd := range set.directory.Skipped {
		im.warnf("a texture is left out: %v", odd)
	}
	for _, dir := range im.folder.dirs {
		for _, form := range swapForms {
			if name, found := im.folder.below(dir, set.base()+form.extension); found {
				set.swapName = name
				set.swap, err = parsePath(im.folder, name, form.expand)
				return set, cmp.Or(err, set.checkLength())
			}
		}
	}
	return set, nil
}

// checkLength tells a file of pixels that is cut short from a few odd entries, which only lose their own.
func (set *textureSet) checkLength() error {
	const oddShare = 10 // one in so many may be odd
	all := set.directory.Rasters
	beyond := slices.DeleteFunc(slices.Clone(all), func(r pid.Raster) bool { return r.End() <= int64(len(set.swap)) })
	if len(beyond) <= max(1, len(all)/oddShare) {
		return nil
	}
	_, err := beyond[0].Decode(set.swapName, set.swap)
	return err
}

// base returns what the names of the set's files begin with.
func (set *textureSet) base() string { return set.level + "-130" }

// warnOfLacks says which pixels were nowhere to be found. A level that has all its pictures loose needs no packed ones.
func (set *textureSet) warnOfLacks() {
	const named = 5
	im := set.importer
	switch lacking := slices.Sorted(maps.Keys(set.lacking)); {
	case len(set.loose) > 0 && len(lacking) > 0:
		im.warnf("%d pictures of %s are neither packed nor loose, such as %s", len(lacking), set.level, strings.Join(lacking[:min(named, len(lacking))], ", "))
	case len(set.loose) > 0:
	case set.directory == nil:
		im.warnf("%s.pid is missing, so surfaces have flat colours", set.base())
	case set.swapName == "":
		im.warnf("%s.swp is missing, so the level's own texture pixels cannot be shown", set.base())
	}
}

// texture returns the shared texture of a raster, with its pixels if the level has them.
func (im *importer) texture(set *textureSet, raster *pid.Raster, stored string) *asset.Texture {
	if texture := set.made[raster]; texture != nil {
		return texture
	}
	texture := &asset.Texture{Width: raster.Width, Height: raster.Height, Average: raster.Average}
	if raster.Mip == looseMip {
		texture = set.loose[raster.ID].texture(raster)
	} else if set.swapName != "" {
		decoded, err := set.decode(raster)
		if err == nil {
			texture = decoded
		} else {
			im.warnf("a texture has no pixels: %v", err)
		}
	}
	texture.Name, set.made[raster] = stem(stored), texture
	return texture
}

// decode cuts a raster out of the pixels. Real rasters do not overlap, but forged ones could make gigabytes of a few megabytes.
func (set *textureSet) decode(raster *pid.Raster) (*asset.Texture, error) {
	const maxOverlap = 4 // texels for each byte of the file
	texels := raster.Width * raster.Height
	if raster.End() <= int64(len(set.swap)) { // otherwise Decode refuses it
		if set.decoded+texels > maxOverlap*len(set.swap) {
			return nil, fmt.Errorf("%s: offset %d: textures overlap so much that they come to over %d times the file's size", set.swapName, raster.Offset, maxOverlap)
		}
		set.decoded += texels
	}
	return raster.Decode(set.swapName, set.swap)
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
