package jpog

import (
	"encoding/binary"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/picture"
)

func pack[T uint16 | uint32 | float32](values ...T) []byte {
	return must(binary.Append(nil, binary.LittleEndian, values))
}

func field(text string, size int) []byte {
	return append([]byte(text), make([]byte, size-len(text))...)
}

func boneBytes(name string, parent int16, z float32) []byte {
	return slices.Concat(pack[float32](0, 0, 0, 1), pack(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, z, 1), make([]byte, 64),
		[]byte{byte(len(name))}, field(name, 15), pack(uint16(parent), 0), pack(0, 0, z))
}

func vertexBytes(x, z float32, weights, slots [4]byte) []byte {
	return slices.Concat(pack(x, 0, z, 0, -1, 0), weights[:], slots[:], pack(x, -z))
}

// flagTMD is a square on two bones. Its clip turns the upper one by a quarter about Z.
func flagTMD() []byte {
	const base = 0xFFFFFF00 // so that pointers wrap round
	at := func(offset uint32) uint32 { return base + offset }
	const bones = defaultBonesAt - headerSize
	const table = bones + 2*boneSize
	const clip, channels = table + 4, table + 4 + 40
	skeleton := slices.Concat(pack[uint32](0), pack[uint16](2, 0, 1), make([]byte, skeletonUnused), pack(at(bones), at(table)),
		boneBytes("root", -1, 0), boneBytes("fifteen_letters", 0, 1), pack(at(clip)),
		[]byte{4}, field("wave", 15), make([]byte, 12), pack[float32](2), pack(at(channels), at(channels+12)),
		pack[uint16](channelLocked, 1), pack[float32](0), pack[uint16](999, 999),
		pack[uint16](0, 2), pack[float32](0), pack[uint16](999, 0), pack[float32](2), pack[uint16](999, 1))
	low, high := [4]byte{0, 0, 0, 0}, [4]byte{3, 0, 0, 0}
	geometry := slices.Concat(pack[uint32](1, 0, 1, 0), pack(0, 0, 0, float32(math.Inf(1))), pack[uint32](2, 0, 0), field("CLOTH", 32),
		pack[uint32](3, 4, 2), make([]byte, 28), pack[uint32](0, 1),
		vertexBytes(0, 0, [4]byte{}, low), vertexBytes(1, 0, [4]byte{189, 63}, [4]byte{0, 3, 99}),
		vertexBytes(0, 1, [4]byte{255}, high), vertexBytes(1, 1, [4]byte{255}, high), pack[uint16](0, 1, 2),
		pack[uint32](4, 0, 2), make([]byte, 28), pack[uint32](1, 1), pack[uint16](1, 1, 2, 3))
	return slices.Concat([]byte("TMDL"), make([]byte, 8), field("MISC\x00junk", 16), pack(uint32(len(skeleton)), base), make([]byte, 24), skeleton, geometry)
}

func flagTKL() []byte {
	return slices.Concat([]byte("TPKL"), make([]byte, 8), field("Misc", 16), pack[uint32](0, 2), make([]byte, 20), pack[float32](0, 0, 0, 1, 0, 0, 2, 2))
}

// clothTML holds one texture, 2 by 1 pixels, in one material.
func clothTML(format Format, data []byte) []byte {
	return slices.Concat([]byte("TML1"), pack[uint32](0, 1, 7, uint32(len(data)), 0, 0), pack(uint16(format), 2, 1, 0, 0, 0), data,
		pack[uint32](1), field("Cloth", 32), pack[uint32](0), pack[uint16](5, 1), pack[uint32](7))
}

func dds(kind string, block ...[]byte) []byte {
	return slices.Concat(field("DDS ", 12), pack[uint32](1, 2), make([]byte, 64), field(kind, 44), slices.Concat(block...))
}

func game() fstest.MapFS {
	return fstest.MapFS{
		"Data/Models/Flag.tmd":   {Data: flagTMD()},
		"Data/Models/misc.TKL":   {Data: flagTKL()},
		"Data/MatLibs/all16.tml": {Data: clothTML(2, pack[uint16](0, 0))},
		"Data/MatLibs/cloth.TML": {Data: clothTML(0, []byte{1, 2, 3, 255, 5, 6, 7, 0})},
	}
}

func TestModelIsDressedBoundAndAnimated(t *testing.T) {
	model := loadClean(t, game(), "Data/Models/Flag.tmd")
	mesh := model.Details[0].Mesh
	same(t, "name", model.Joints[1].Name, "fifteen_letters")
	same(t, "triangles, with the vertex that two pieces bind differently doubled", mesh.Parts[0].Triangles, []asset.Triangle{{0, 1, 2}, {3, 4, 2}})
	same(t, "no weights", mesh.Bindings[0], asset.Binding{Weights: [4]float32{1}})
	same(t, "weights rounded down", mesh.Bindings[1], asset.Binding{Joints: [4]uint16{0, 1}, Weights: [4]float32{0.75, 0.25}})
	surface := mesh.Parts[0].Surface
	same(t, "texel from the better library", surface.Texture.At(0, 0), color.NRGBA{1, 2, 3, 255})
	same(t, "two-sided cutout", surface.TwoSided && surface.Alpha == asset.Cutout, true)
	corner := mesh.Bindings[4].Skin(mesh.Positions[4].F64(), model.Joints, model.Clips[0].Pose(model.Joints, 1))
	near(t, "half way through the clip", 1e-6, xyz(corner), xyz(geom.V3(math.Sqrt2/2, math.Sqrt2/2, 1)))
}

func TestMissingCompanionsCostOnlyTheirPart(t *testing.T) {
	model, warnings, err := Load(fstest.MapFS{"Flag.tmd": {Data: flagTMD()}}, "Flag.tmd")
	if err != nil || len(model.Clips) > 0 || model.Details[0].Mesh.Parts[0].Surface.Texture != nil {
		t.Fatal(model, err)
	}
	if all := strings.Join(warnings, "\n"); !strings.Contains(all, "MISC.tkl") || !strings.Contains(all, `"CLOTH"`) {
		t.Errorf("warnings %q do not name what is missing", all)
	}
}

func TestPixelFormats(t *testing.T) {
	const red, blue = 0xF800, 0x001F
	for name, c := range map[string]struct {
		format Format
		data   []byte
		want   []uint8
	}{
		"RGB888":    {1, []byte{1, 2, 3, 4, 5, 6}, []uint8{1, 2, 3, 255, 4, 5, 6, 255}},
		"RGBA5551":  {2, pack[uint16](0x801F, 0x7C00), []uint8{255, 0, 0, 255, 0, 0, 255, 0}},
		"RGBA4444":  {7, pack[uint16](0x4321, 0xF00F), []uint8{17, 34, 51, 68, 255, 0, 0, 255}},
		"A4":        {9, []byte{0xF1}, []uint8{255, 255, 255, 17, 255, 255, 255, 255}},
		"DXT1":      {6, dds("DXT1", pack[uint16](red, blue, 0b1100, 0)), []uint8{255, 0, 0, 255, 85, 0, 170, 255}},
		"DXT1 hole": {6, dds("DXT1", pack[uint16](blue, red, 0b1110, 0)), []uint8{127, 0, 127, 255, 0, 0, 0, 0}},
		"DXT3":      {6, dds("DXT3", pack[uint32](0x21, 0), pack[uint16](blue, red, 0b1100, 0)), []uint8{0, 0, 255, 17, 170, 0, 85, 34}},
		"DXT5":      {6, dds("DXT5", []byte{10, 60, 0b111_010, 0, 0, 0, 0, 0}, pack[uint16](red, red, 0, 0)), []uint8{255, 0, 0, 20, 255, 0, 0, 255}},
	} {
		library := must(OpenLibrary(fstest.MapFS{"a.tml": {Data: clothTML(c.format, c.data)}}, "a.tml"))
		same(t, name, must(library.Texture(7)).Pix, c.want)
	}
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for name, read := range map[string]func(fstest.MapFS, string) error{
		"Data/Models/Flag.tmd":   func(f fstest.MapFS, name string) error { _, _, err := Load(f, name); return err },
		"Data/Models/misc.TKL":   func(f fstest.MapFS, name string) error { _, err := LoadKeys(f, name); return err },
		"Data/MatLibs/cloth.TML": func(f fstest.MapFS, name string) error { _, err := OpenLibrary(f, name); return err },
	} {
		whole := game()[name].Data
		for size := range whole {
			err := read(fstest.MapFS{name: {Data: whole[:size]}}, name)
			if err == nil || !strings.HasPrefix(err.Error(), name+": ") || !strings.Contains(err.Error(), "offset") {
				t.Fatalf("%s cut to %d bytes: %v", name, size, err)
			}
		}
	}
}

func TestBoneLoopIsRefused(t *testing.T) {
	data := flagTMD()
	copy(data[defaultBonesAt:], boneBytes("root", 1, 0))
	if _, err := parseTMD("a.tmd", data); err == nil || !strings.Contains(err.Error(), "its own ancestor") {
		t.Error(err)
	}
}

// loadAndPose fails if what loads could upset those who use it.
func loadAndPose(t *testing.T, tmd, tkl, tml []byte) {
	model, _, err := Load(fstest.MapFS{"a.tmd": {Data: tmd}, "misc.tkl": {Data: tkl}, "a.tml": {Data: tml}}, "a.tmd")
	if err != nil {
		return
	}
	mesh := model.Details[0].Mesh
	for _, clip := range append(model.Clips, asset.Clip{}) {
		pose := clip.Pose(model.Joints, 1)
		for i, binding := range mesh.Bindings {
			if !binding.Skin(mesh.Positions[i].F64(), model.Joints, pose).Finite() || !mesh.Normals[i].F64().Finite() {
				t.Fatalf("vertex %d is not finite", i)
			}
		}
	}
}

func seeds() [3][]byte {
	return [3][]byte{flagTMD(), flagTKL(), clothTML(6, dds("DXT5", make([]byte, 16)))}
}

func TestEveryDamagedByteIsSurvived(t *testing.T) {
	files := seeds()
	for _, data := range files {
		for i, was := range data {
			for _, data[i] = range []byte{0x7F, 0xFF} {
				loadAndPose(t, files[0], files[1], files[2])
			}
			data[i] = was
		}
	}
}

func FuzzLoad(f *testing.F) {
	files := seeds()
	f.Add(files[0], files[1], files[2])
	f.Fuzz(loadAndPose)
}

// jpog-blender writes both flags for a bone that moves without turning, and no rotation for its keys.
func TestALockedChannelStillMoves(t *testing.T) {
	keys := &Keys{Translations: []geom.Vec3{{X: 1}, {X: 3}}}
	track, err := new(tmd).track(channel{channelLocked | channelMoves, []key{{0, 0, 999}, {1, 1, 999}}}, keys)
	if err != nil || len(track.Rotations) > 0 {
		t.Fatal(track, err)
	}
	same(t, "positions", track.Positions, []asset.Key[geom.Vec3]{{Value: geom.Vec3{X: 1}}, {Time: 1, Value: geom.Vec3{X: 3}}})
}

func TestCountsPastTheirLimitsAreRefused(t *testing.T) {
	const stripSize, lastPiece = 4 * 2, pieceSize + 2*4
	model := flagTMD()
	copy(model[len(model)-stripSize-lastPiece:], pack[uint32](maxGeometry))
	_, longStrip := parseTMD("a.tmd", append(model, make([]byte, 2*maxGeometry)...))
	_, manyTextures := OpenLibrary(fstest.MapFS{"a.tml": {Data: slices.Concat([]byte("TML1"), pack[uint32](0, maxEntries+1))}}, "a.tml")
	for want, err := range map[string]error{"strip indices take the model over the limit": longStrip, "textures are over the limit": manyTextures} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTexturesCountAgainstTheModelsPixels(t *testing.T) {
	for format, data := range map[Format][]byte{0: make([]byte, 8), formatDDS: dds("DXT1", make([]byte, 8))} {
		files := game()
		files["Data/MatLibs/cloth.TML"].Data = clothTML(format, data)
		finder := newMaterialFinder(files, "Data/Models/Flag.tmd")
		if err := finder.pixels.Spend(picture.MaxModelPixels-1, 1); err != nil {
			t.Fatal(err)
		}
		if finder.surface("cloth").Texture != nil || !strings.Contains(fmt.Sprint(finder.warnings), "over the limit") {
			t.Errorf("%v: the warnings are %q", format, finder.warnings)
		}
	}
}
