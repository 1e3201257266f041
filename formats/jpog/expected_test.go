package jpog

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"io/fs"
	"math"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
)

// expected mirrors the expected.json files that come with the synthetic samples.
type expected struct {
	Synthetic bool
	Tolerance struct {
		Floats float64 `json:"stored_floats"`
		Poses  float64
		Pixels float64 `json:"pixel_channel"`
	}
	Files map[string]struct {
		Size   int
		SHA256 string
	}
	Model struct {
		Files       []string
		KeyLibrary  string `json:"key_library"`
		PointerBase uint32 `json:"pointer_base"`
		Bones       []expectedBone
		LODs        []struct {
			Sphere []float64
			Meshes []expectedMesh
		}
		Animations []expectedAnimation
	}
	Keys struct {
		File, Name string
		keyCounts
		Translations, Rotations map[int][]float64
	}
	Libraries map[string]struct {
		Textures  []expectedTexture
		Materials []struct {
			Name  string
			Flags uint16
			IDs   []uint32 `json:"texture_ids"`
		}
	}
}

type keyCounts struct {
	TranslationCount int `json:"translation_count"`
	RotationCount    int `json:"rotation_count"`
}

type expectedBone struct {
	Name                  string
	Parent                int
	Locator               bool
	Rotation, Translation []float64
	Bind                  []float64 `json:"bind_matrix"`
}

type expectedMesh struct {
	Material      string
	VertexCount   int `json:"vertex_count"`
	TriangleCount int `json:"triangle_count"`
	LeastWeight   int `json:"smallest_weight_sum"`
	Min, Max      []float64
	BoneWeights   map[string]int `json:"weight_bytes_per_bone"`
	Pieces        []struct {
		BoneMap   []uint32    `json:"bone_map"`
		Stored    int         `json:"stored_vertices"`
		Strip     int         `json:"strip_length"`
		Triangles int         `json:"triangle_count"`
		First     [][3]uint16 `json:"first_triangles"`
		Last      [][3]uint16 `json:"last_triangles"`
	}
	Vertices []struct {
		Index                int
		Position, Normal, UV []float64
		WeightBytes          [4]uint8 `json:"weight_bytes"`
		IndexBytes           [4]uint8 `json:"index_bytes"`
		DrawnBy              []int    `json:"drawn_by_pieces"`
		Weights              map[string]int
	}
}

type expectedAnimation struct {
	Name           string
	Overlay, Loops bool
	Length         float64
	Flags          []uint16 `json:"channel_flags"`
	KeyCounts      []int    `json:"key_counts"`
	Poses          []struct {
		Time    float64
		Between bool                `json:"between_keys"` // describes the time, and is no result
		Origins [][]float64         `json:"bone_origins"`
		Skinned []map[int][]float64 `json:"skinned_lod0"`
	}
}

type expectedTexture struct {
	ID            uint32
	Format        Format
	Kind          string
	Width, Height int
	Size          int       `json:"data_size"`
	Levels        uint32    `json:"stored_levels"`
	Mean          []float64 `json:"mean_rgba"`
	Pixels        []struct {
		X, Y int
		RGBA []float64
	}
}

// readExpected refuses unknown fields, so that no value goes untested.
func readExpected[T any](t *testing.T, name string) (fsys fs.FS, want T) {
	fsys = os.DirFS(testenv.Data(t, "jpog-synthetic"))
	file := must(fsys.Open(name))
	defer file.Close() //nolint:errcheck // it was only read
	decoder := json.NewDecoder(file)
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&want); err != nil {
		t.Fatal(err)
	}
	return fsys, want
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func same[T any](t *testing.T, what string, have, want T) {
	t.Helper()
	if !reflect.DeepEqual(have, want) {
		t.Errorf("%s: %v, want %v", what, have, want)
	}
}

func near(t *testing.T, what string, tolerance float64, have, want []float64) {
	t.Helper()
	if !slices.EqualFunc(have, want, func(a, b float64) bool { return math.Abs(a-b) <= tolerance }) {
		t.Errorf("%s: %v, want %v", what, have, want)
	}
}

func xyz(v geom.Vec3) []float64  { return []float64{v.X, v.Y, v.Z} }
func xyzw(q geom.Quat) []float64 { return []float64{q.X, q.Y, q.Z, q.W} }

func loadClean(t *testing.T, fsys fs.FS, name string) *asset.Model {
	t.Helper()
	model, warnings, err := Load(fsys, name)
	if err != nil || len(warnings) > 0 {
		t.Fatal(err, warnings)
	}
	return model
}

func TestSampleFilesAndKeys(t *testing.T) {
	fsys, want := readExpected[expected](t, "expected.json")
	for name, file := range want.Files {
		data := must(fs.ReadFile(fsys, name))
		sum := sha256.Sum256(data)
		same(t, name, len(data), file.Size)
		same(t, name, hex.EncodeToString(sum[:]), file.SHA256)
	}
	keys := must(LoadKeys(fsys, want.Keys.File))
	same(t, "name", keys.Name, want.Keys.Name)
	same(t, "counts", keyCounts{len(keys.Translations), len(keys.Rotations)}, want.Keys.keyCounts)
	for i, v := range want.Keys.Translations {
		near(t, "translation", want.Tolerance.Floats, xyz(keys.Translations[i]), v)
	}
	for i, q := range want.Keys.Rotations {
		near(t, "rotation", want.Tolerance.Floats, xyzw(keys.Rotations[i]), q)
	}
}

func TestSampleModels(t *testing.T) {
	fsys, want := readExpected[expected](t, "expected.json")
	for _, name := range want.Model.Files {
		file, model := must(parseTMD(name, must(fs.ReadFile(fsys, name)))), loadClean(t, fsys, name)
		same(t, "key library", file.keyLibrary, want.Model.KeyLibrary)
		same(t, "pointer base", file.pointerBase, want.Model.PointerBase)
		same(t, "counts", []int{len(model.Joints), len(model.Details), len(model.Clips)},
			[]int{len(want.Model.Bones), len(want.Model.LODs), len(want.Model.Animations)})
		for i, b := range want.Model.Bones {
			checkBone(t, file.bones[i], model.Joints[i], b, want.Tolerance.Floats)
		}
		for i, level := range want.Model.LODs {
			near(t, "sphere", want.Tolerance.Floats, file.levels[i].sphere[:], level.Sphere)
			same(t, "meshes", len(file.levels[i].meshes), len(level.Meshes))
			for j, m := range level.Meshes {
				checkMesh(t, file.levels[i].meshes[j], m, want.Tolerance.Floats)
				checkVertices(t, file, file.levels[i].meshes[j], m, want.Tolerance.Floats)
				part := model.Details[i].Mesh.Parts[j]
				same(t, "converted triangles", len(part.Triangles), m.TriangleCount)
				same(t, "textured", part.Surface.Texture != nil, true)
			}
		}
		for i, a := range want.Model.Animations {
			checkAnimation(t, file.animations[i], a, want.Tolerance.Floats)
			// The expected poses hold a locked channel at rest even if it moves.
			clip := model.Clips[i]
			for joint, flags := range a.Flags {
				if flags == channelLocked|channelMoves {
					same(t, "keys of a locked channel that moves", len(clip.Tracks[joint].Positions), a.KeyCounts[joint])
					clip.Tracks[joint].Positions = []asset.Key[geom.Vec3]{{Value: file.bones[joint].rest.Position}}
				}
			}
			checkPoses(t, file, model, &clip, a, want.Tolerance.Poses)
		}
	}
}

func checkBone(t *testing.T, b bone, joint asset.Joint, want expectedBone, tolerance float64) {
	same(t, "name", joint.Name, want.Name)
	same(t, want.Name+" parent", joint.Parent, want.Parent)
	same(t, want.Name+" locator", b.locator, want.Locator)
	near(t, want.Name+" rotation", tolerance, xyzw(b.rest.Rotation), want.Rotation)
	near(t, want.Name+" translation", tolerance, xyz(b.rest.Position), want.Translation)
	m, zero := joint.Bind.Rotation.Mat3(), []float64{0}
	matrix := slices.Concat(xyz(m.X), zero, xyz(m.Y), zero, xyz(m.Z), zero, xyz(joint.Bind.Position), []float64{1})
	near(t, want.Name+" bind matrix", tolerance, matrix, want.Bind)
}

func checkMesh(t *testing.T, m mesh, want expectedMesh, tolerance float64) {
	same(t, "material", m.material, want.Material)
	same(t, "vertices and pieces", []int{len(m.vertices), len(m.pieces)}, []int{want.VertexCount, len(want.Pieces)})
	bounds := geom.NoBounds()
	for _, v := range m.vertices {
		bounds = bounds.Include(v.position)
	}
	near(t, "bounds", tolerance, append(xyz(bounds.Min), xyz(bounds.Max)...), append(want.Min, want.Max...))
	for i, w := range want.Pieces {
		p := m.pieces[i]
		triangles := p.triangles()
		same(t, "bone map", p.boneMap, w.BoneMap)
		same(t, "piece", []int{p.stored, len(p.strip), len(triangles)}, []int{w.Stored, w.Strip, w.Triangles})
		same(t, "first triangles", triangles[:len(w.First)], w.First)
		same(t, "last triangles", triangles[len(triangles)-len(w.Last):], w.Last)
	}
}

func drawnBy(m mesh, index int) (pieces []int) {
	for i, p := range m.pieces {
		if slices.Contains(p.strip, uint16(index)) {
			pieces = append(pieces, i)
		}
	}
	return pieces
}

func bindingOf(file *tmd, m mesh, index int) asset.Binding {
	return must(m.pieces[drawnBy(m, index)[0]].binding(m.vertices[index], len(file.bones)))
}

func checkVertices(t *testing.T, file *tmd, m mesh, want expectedMesh, tolerance float64) {
	addWeights := func(sums map[string]int, index int) map[string]int {
		binding := bindingOf(file, m, index)
		for slot, weight := range binding.Weights {
			if weight > 0 {
				sums[file.bones[binding.Joints[slot]].name] += int(math.Round(255 * float64(weight)))
			}
		}
		return sums
	}
	totals := map[string]int{}
	for i := range m.vertices {
		addWeights(totals, i)
	}
	same(t, "weights by bone", totals, want.BoneWeights)
	for _, w := range want.Vertices {
		v := m.vertices[w.Index]
		near(t, "vertex", tolerance, slices.Concat(xyz(v.position), xyz(v.normal), v.uv[:]), slices.Concat(w.Position, w.Normal, w.UV))
		same(t, "bytes", [2][4]uint8{v.weights, v.slots}, [2][4]uint8{w.WeightBytes, w.IndexBytes})
		same(t, "drawn by", drawnBy(m, w.Index), w.DrawnBy)
		same(t, "weights", addWeights(map[string]int{}, w.Index), w.Weights)
	}
}

func checkAnimation(t *testing.T, a animation, want expectedAnimation, tolerance float64) {
	same(t, "name", a.name, want.Name)
	same(t, "overlay and loop", []bool{a.overlay, a.loops}, []bool{want.Overlay, want.Loops})
	near(t, "length", tolerance, []float64{a.length}, []float64{want.Length})
	for i, c := range a.channels {
		same(t, "channel", []int{int(c.flags), len(c.keys)}, []int{int(want.Flags[i]), want.KeyCounts[i]})
	}
}

func checkPoses(t *testing.T, file *tmd, model *asset.Model, clip *asset.Clip, want expectedAnimation, tolerance float64) {
	for _, w := range want.Poses {
		pose := clip.Pose(model.Joints, w.Time)
		for i, origin := range w.Origins {
			near(t, want.Name+" "+model.Joints[i].Name, tolerance, xyz(pose[i].Position), origin)
		}
		for i, points := range w.Skinned {
			m := file.levels[0].meshes[i]
			for index, point := range points {
				near(t, want.Name+" vertex", tolerance, xyz(bindingOf(file, m, index).Skin(m.vertices[index].position, model.Joints, pose)), point)
			}
		}
	}
}

func TestSampleLibraries(t *testing.T) {
	fsys, want := readExpected[expected](t, "expected.json")
	for name, w := range want.Libraries {
		library := must(OpenLibrary(fsys, name))
		same(t, "counts", []int{len(library.Materials), len(library.Textures)}, []int{len(w.Materials), len(w.Textures)})
		for i, m := range w.Materials {
			same(t, "material", library.Materials[i], Material{m.Name, m.Flags, m.IDs})
		}
		for _, texture := range w.Textures {
			checkTexture(t, library, texture, want.Tolerance.Pixels)
		}
		same(t, "closing", library.Close(), nil)
	}
}

func checkTexture(t *testing.T, library *Library, want expectedTexture, tolerance float64) {
	info := library.Textures[slices.IndexFunc(library.Textures, func(i TextureInfo) bool { return i.ID == want.ID })]
	same(t, want.Kind, info, TextureInfo{want.ID, want.Format, want.Width, want.Height, want.Size, info.offset})
	kind, levels := info.Format.String(), uint32(1)
	if data := library.read("", info.offset, info.Size).Bytes(info.Size); info.Format == formatDDS {
		kind, levels = string(data[84:88]), max(1, binary.LittleEndian.Uint32(data[28:]))
	}
	same(t, "kind", kind, want.Kind)
	same(t, "levels", levels, want.Levels)
	texture := must(library.Texture(want.ID))
	mean := make([]float64, 4)
	for i, v := range texture.Pix {
		mean[i%4] += float64(v) / float64(want.Width*want.Height)
	}
	near(t, want.Kind+" mean", tolerance, mean, want.Mean)
	for _, p := range want.Pixels {
		c := texture.At(p.X, p.Y)
		near(t, want.Kind+" pixel", tolerance, []float64{float64(c.R), float64(c.G), float64(c.B), float64(c.A)}, p.RGBA)
	}
}

func TestSampleExportedByAModTool(t *testing.T) {
	fsys, want := readExpected[struct {
		Synthetic  bool
		KeyLibrary string `json:"key_library"`
		keyCounts
		Bones      []expectedBone
		Animations []expectedAnimation
		LODs       [][]expectedMesh
	}](t, "exported/expected.json")
	const name = "exported/ReExp.tmd"
	file, keys := must(parseTMD(name, must(fs.ReadFile(fsys, name)))), must(LoadKeys(fsys, "exported/ReExp.tkl"))
	model, _, err := Load(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	same(t, "key library", file.keyLibrary, want.KeyLibrary)
	same(t, "keys", keyCounts{len(keys.Translations), len(keys.Rotations)}, want.keyCounts)
	same(t, "counts", []int{len(model.Joints), len(model.Clips), len(model.Details)}, []int{len(want.Bones), len(want.Animations), len(want.LODs)})
	for i, b := range want.Bones {
		same(t, "bone", expectedBone{Name: model.Joints[i].Name, Parent: model.Joints[i].Parent}, b)
	}
	for i, a := range want.Animations {
		same(t, "clip", model.Clips[i].Name, a.Name)
		near(t, a.Name, 1e-5, []float64{model.Clips[i].Duration}, []float64{a.Length})
	}
	for i, meshes := range want.LODs {
		for j, w := range meshes {
			m, part := file.levels[i].meshes[j], model.Details[i].Mesh.Parts[j]
			least := math.MaxInt
			for _, v := range m.vertices {
				least = min(least, int(v.weights[0])+int(v.weights[1])+int(v.weights[2])+int(v.weights[3]))
			}
			same(t, "mesh", expectedMesh{Material: part.Surface.Name, VertexCount: len(m.vertices), TriangleCount: len(part.Triangles), LeastWeight: least},
				expectedMesh{Material: w.Material, VertexCount: w.VertexCount, TriangleCount: w.TriangleCount, LeastWeight: w.LeastWeight})
		}
	}
}
