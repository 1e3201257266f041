// Package obj reads Wavefront OBJ files, with their MTL materials, into an [asset.Model].
//
// Axes are turned from Y up to Z up, and colours are taken as linear, as Blender does both. Units are kept.
package obj

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/companion"
	"github.com/cycad-engine/cycad/formats/picture"
)

// Limits on one model.
const (
	maxFileSize   = 512 << 20 // bytes, of the file and of all that it names together
	maxVertices   = 1 << 23   // and triangles
	maxCorners    = 1024      // of one face
	maxMaterials  = 4096
	maxLibraries  = 64
	maxCoordinate = 1e9
	maxWarnings   = 100
)

// Load reads the model called name. Its materials and pictures may be anywhere in fsys. One that is missing
// costs only itself, and gives a warning. Errors and warnings start with the name of the file that they are about.
func Load(fsys fs.FS, name string) (model *asset.Model, warnings []string, err error) {
	r := &reader{
		name: name, files: companion.Beside(fsys, name, maxFileSize), smoothing: unstated,
		vertices: map[corner]uint32{}, parts: map[string]int{}, materials: map[string]*material{}, textures: map[string]*asset.Texture{},
	}
	data, err := r.files.Read(path.Base(name))
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	if err := eachStatement(name, data, r.statement); err != nil {
		return nil, nil, err
	}
	if r.triangles == 0 {
		return nil, nil, fmt.Errorf("%s: it has no faces", name)
	}
	r.addNormals()
	r.addMaterials()
	if !slices.ContainsFunc(r.mesh.Colours, func(c color.NRGBA) bool { return c != white }) {
		r.mesh.Colours = nil
	}
	return asset.NewModel(strings.TrimSuffix(path.Base(name), path.Ext(name)), &r.mesh), r.warnings, nil
}

var white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}

type reader struct {
	name  string
	files *companion.Folder
	// What faces refer to.
	positions, normals []geom.Vec3
	colours            []color.NRGBA
	uvs                []asset.UV
	// What holds for the faces that follow.
	material  string
	smoothing int

	mesh      asset.Mesh
	vertices  map[corner]uint32
	corners   []corner // of each vertex
	parts     map[string]int
	triangles int

	libraries []string
	materials map[string]*material
	textures  map[string]*asset.Texture // by path
	pixels    picture.Budget
	warnings  []string
}

func (r *reader) warn(format string, args ...any) {
	if text := r.name + ": " + fmt.Sprintf(format, args...); len(r.warnings) < maxWarnings && !slices.Contains(r.warnings, text) {
		r.warnings = append(r.warnings, text)
	}
}

// eachStatement calls do with the first word of each line, in lower case, and the rest. It adds the place to an error.
func eachStatement(name string, data []byte, do func(keyword, rest string) error) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	var joined strings.Builder
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))) {
		number++
		line = strings.TrimSpace(line)
		if start, goesOn := strings.CutSuffix(line, `\`); goesOn && line[0] != '#' {
			joined.WriteString(start + " ")
			continue
		}
		line = joined.String() + line
		joined.Reset()
		keyword, rest := firstWord(line)
		if err := do(strings.ToLower(keyword), rest); err != nil {
			return fmt.Errorf("%s:%d: %w", name, number, err)
		}
	}
	return nil
}

func firstWord(text string) (word, rest string) {
	if i := strings.IndexAny(text, " \t"); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// words returns those of a line, up to any comment.
func words(text string) []string {
	text, _, _ = strings.Cut(text, "#")
	return strings.Fields(text)
}

// numbers parses the first six numbers of a line, of which it must have so many.
func numbers(text string, least int) (values [6]float64, count int, err error) {
	fields := words(text)
	if len(fields) < least {
		return values, 0, fmt.Errorf("it needs %d numbers, and has %d", least, len(fields))
	}
	for i, field := range fields[:min(len(fields), len(values))] {
		// Some programs write the decimal comma of their language.
		values[i], err = strconv.ParseFloat(strings.Replace(field, ",", ".", 1), 64)
		if err != nil || !(math.Abs(values[i]) <= maxCoordinate) {
			return values, 0, fmt.Errorf("%.40q is not a number within ±%g", field, float64(maxCoordinate))
		}
	}
	return values, len(fields), nil
}

func zUp(v [6]float64) geom.Vec3 { return geom.V3(v[0], -v[2], v[1]) }

func (r *reader) statement(keyword, rest string) error {
	if max(len(r.positions), len(r.normals), len(r.uvs), len(r.corners), r.triangles) > maxVertices {
		return fmt.Errorf("the model is over the limit of %d vertices or triangles", maxVertices)
	}
	switch keyword {
	case "v":
		v, count, err := numbers(rest, 3)
		r.positions, r.colours = append(r.positions, zUp(v)), append(r.colours, vertexColour(v, count))
		return err
	case "vn":
		v, _, _ := numbers(rest, 3) // exporters write "nan" for a face of no area; it is worked out instead
		if !zUp(v).Finite() {
			v = [6]float64{}
		}
		r.normals = append(r.normals, zUp(v).Normalize())
	case "vt":
		v, _, err := numbers(rest, 1)
		r.uvs = append(r.uvs, asset.UV{U: float32(v[0]), V: float32(1 - v[1])})
		return err
	case "f":
		return r.face(words(rest))
	case "s":
		group, err := strconv.ParseInt(rest, 10, 32)
		if r.smoothing = max(flat, int(group)); err != nil && strings.EqualFold(rest, "on") {
			r.smoothing = 1
		}
	case "usemtl":
		r.material = rest
	case "mtllib":
		if len(r.libraries) == maxLibraries {
			return fmt.Errorf("it names more than the limit of %d material files", maxLibraries)
		}
		if !slices.Contains(r.libraries, rest) {
			r.libraries = append(r.libraries, rest)
		}
	case "l", "p":
		r.warn("points and lines are left out")
	case "surf":
		return errors.New("curved surfaces are not read; export them as polygons")
	}
	return nil
}

// vertexColour returns the colour that follows a position. Scanners write it as it is shown, up to 1 or to 255.
func vertexColour(v [6]float64, count int) color.NRGBA {
	if count < len(v) {
		return white
	}
	scale := 255.0
	if max(v[3], v[4], v[5]) > 1 {
		scale = 1
	}
	level := func(v float64) uint8 { return uint8(geom.Clamp(math.Round(v*scale), 0, 255)) }
	return color.NRGBA{R: level(v[3]), G: level(v[4]), B: level(v[5]), A: 255}
}
