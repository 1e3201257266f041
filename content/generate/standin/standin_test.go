package standin

import (
	"bytes"
	"image/color"
	"math"
	"os"
	"runtime"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/testenv"
	"github.com/cycad-engine/cycad/formats/trespasser"
)

var green, brown = color.NRGBA{60, 90, 20, 255}, color.NRGBA{110, 70, 40, 255}

// addQuad adds a rectangle, from a corner along two sides, with a texture that lacks pixels.
func addQuad(m *asset.Mesh, colour color.NRGBA, alpha asset.Alpha, corner, u, v geom.Vec3, repeatsV float32) *asset.Texture {
	texture, first := &asset.Texture{Name: "picture", Width: 64, Height: 64, Average: colour}, uint32(len(m.Positions))
	m.Positions = append(m.Positions, corner.F32(), corner.Add(u).F32(), corner.Add(u).Add(v).F32(), corner.Add(v).F32())
	m.UVs = append(m.UVs, asset.UV{}, asset.UV{U: 1}, asset.UV{U: 1, V: repeatsV}, asset.UV{V: repeatsV})
	m.Parts = append(m.Parts, asset.Part{
		Surface:   &asset.Surface{Texture: texture, Alpha: alpha},
		Triangles: []asset.Triangle{{first, first + 1, first + 2}, {first, first + 2, first + 3}},
	})
	m.SmoothNormals()
	return texture
}

// glade is a level of nameless textures, so that only their use can tell what they are.
type glade struct {
	asset.Level
	trunk, bough, farTree, road, patch, hide, fence, squashed, flash *asset.Texture
}

func newGlade() *glade {
	g := &glade{}
	var tree, far, road, patch, beast, fence asset.Mesh
	x, y, z := geom.Vec3{X: 1}, geom.Vec3{Y: 1}, geom.Vec3{Z: 1}
	g.trunk = addQuad(&tree, brown, asset.Opaque, geom.V3(-0.5, 0, 0), x, z.Scale(12), 1)
	g.bough = addQuad(&tree, green, asset.Cutout, geom.V3(0.5, 0, 9), x.Scale(4), z.Scale(2), 1)
	g.farTree = addQuad(&far, green, asset.Cutout, geom.V3(-6, 0, 0), x.Scale(12), z.Scale(12), 1)
	g.road = addQuad(&road, brown, asset.Cutout, geom.Vec3{}, x.Scale(5), y.Scale(40), 8)
	g.patch = addQuad(&patch, brown, asset.Cutout, geom.Vec3{}, x.Scale(8), y.Scale(8), 1)
	g.hide = addQuad(&beast, brown, asset.Opaque, geom.Vec3{}, y.Scale(4), z, 1)
	g.fence = addQuad(&fence, color.NRGBA{90, 90, 100, 255}, asset.Cutout, geom.Vec3{}, x.Scale(3), z.Scale(2), 1)
	g.squashed = addQuad(&fence, green, asset.Cutout, geom.Vec3{}, x, geom.Vec3{}, 0)
	g.flash = addQuad(&fence, brown, asset.Blend, geom.Vec3{}, x, z, 1)
	for _, prefab := range []*asset.Prefab{
		drawn(&asset.Model{Details: []asset.Detail{{Mesh: &tree}, {Mesh: &far}}}),
		drawn(asset.NewModel("", &beast)).With(ecs.Creatures.With(ecs.Creature{})),
		drawn(asset.NewModel("", &fence)),
		{},
	} {
		g.Objects = append(g.Objects, asset.Object{Prefab: prefab, Transform: geom.Identity()})
	}
	g.Ground.Decals = []asset.Decal{{Mesh: &road, Transform: geom.Identity()}, {Mesh: &patch, Transform: geom.Identity()}}
	return g
}

func (g *glade) textures() []*asset.Texture {
	return []*asset.Texture{g.trunk, g.bough, g.farTree, g.road, g.patch, g.hide, g.fence, g.squashed, g.flash}
}

// cover returns the mean opacity of a rectangle of a texture.
func cover(t *asset.Texture, u0, v0, u1, v1 float64) float64 {
	const steps = 40
	sum := 0.0
	for i := range steps * steps {
		sum += float64(sample(t, geom.V2(geom.Lerp(u0, u1, float64(i%steps)/steps), geom.Lerp(v0, v1, float64(i/steps)/steps))).A)
	}
	return sum / (255 * steps * steps)
}

// redness returns the mean red, and how much red changes from texel to texel along each axis.
func redness(t *asset.Texture) (mean float64, change geom.Vec2) {
	red := func(x, y int) float64 { return float64(t.At(x%t.Width, y%t.Height).R) }
	for i := range t.Width * t.Height {
		x, y := i%t.Width, i/t.Width
		mean, change = mean+red(x, y), change.Add(geom.V2(math.Abs(red(x+1, y)-red(x, y)), math.Abs(red(x, y+1)-red(x, y))))
	}
	return mean / float64(t.Width*t.Height), change.Scale(1 / float64(t.Width*t.Height))
}

func TestPicturesFollowFromUse(t *testing.T) {
	g := newGlade()
	Fill(&g.Level)
	barkRed, barkChange := redness(g.trunk)
	_, hideChange := redness(g.hide)
	between := func(v, low, high float64) bool { return low < v && v < high }
	for fact, holds := range map[string]bool{
		"bark keeps its mean colour":        math.Abs(barkRed-float64(brown.R)) < 8,
		"its grain runs up the trunk":       barkChange.X*float64(g.trunk.Width) > 2*barkChange.Y*float64(g.trunk.Height)/12,
		"a bough has needles and gaps":      between(cover(g.bough, 0, 0, 1, 1), 0.25, 0.8),
		"a far card shows the trunk":        cover(g.farTree, 0.48, 0.05, 0.52, 0.95) == 1,
		"it shows the bough on its side":    cover(g.farTree, 0.55, 0.75, 0.87, 0.92) > 0.25 && cover(g.farTree, 0, 0, 0.44, 1) == 0,
		"a road is solid along its middle":  cover(g.road, 0.3, 0, 0.7, 1) > 0.99,
		"it thins out at its sides":         cover(g.road, 0, 0, 0.02, 1) < 0.1 && g.Ground.Decals[0].Mesh.Parts[0].Surface.Alpha == asset.Blend,
		"a patch has no corners":            cover(g.patch, 0.3, 0.3, 0.7, 0.7) > 0.7 && cover(g.patch, 0, 0, 0.1, 0.1) == 0,
		"hide is solid and patterned":       cover(g.hide, 0, 0, 1, 1) == 1 && hideChange.X > 1,
		"a fence can be seen through":       between(cover(g.fence, 0, 0, 1, 1), 0.1, 0.6),
		"a flash fades from its middle":     cover(g.flash, 0.45, 0.45, 0.55, 0.55) > 0.9 && cover(g.flash, 0, 0, 0.1, 0.1) == 0,
		"a card without area is still done": g.squashed.Pix != nil,
	} {
		if !holds {
			t.Errorf("it is not true that %s", fact)
		}
	}
}

func TestSameOnAnyNumberOfCoresAndRealPixelsAreKept(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	a, b := newGlade(), newGlade()
	for cores, g := range map[int]*glade{1: a, 4: b} {
		runtime.GOMAXPROCS(cores)
		*g.hide = *asset.NewTexture("real", 2, 2)
		Fill(&g.Level)
	}
	for i, texture := range a.textures() {
		if !bytes.Equal(texture.Pix, b.textures()[i].Pix) {
			t.Errorf("texture %d differs", i)
		}
	}
	if !bytes.Equal(a.hide.Pix, make([]byte, 16)) {
		t.Error("a texture with pixels was painted over")
	}
}

func loadDemo(tb testing.TB) *asset.Level {
	tb.Helper()
	level, err := trespasser.Load(os.DirFS(testenv.Data(tb, "trespasser-demo")), "demo.scn")
	if err != nil {
		tb.Fatal(err)
	}
	return level
}

func TestDemoIsWhollyPainted(t *testing.T) {
	level := loadDemo(t)
	uses := missingTextures(level)
	Fill(level)
	for _, u := range uses {
		if x := u.texture; len(x.Pix) != 4*x.Width*x.Height || cover(x, 0, 0, 1, 1) == 0 {
			t.Errorf("%s shows nothing", x.Name)
		}
	}
	if len(uses) < 400 {
		t.Errorf("only %d textures were found", len(uses))
	}
}

// BenchmarkDemo times loading the demo and painting it, and reports the heap that the level then holds.
func BenchmarkDemo(b *testing.B) {
	var level *asset.Level
	for b.Loop() {
		level = loadDemo(b)
		Fill(level)
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/1e6, "live-MB")
	runtime.KeepAlive(level)
}

func drawn(model *asset.Model) *asset.Prefab {
	return asset.NewPrefab("", ecs.Drawings.With(asset.Drawing{Model: model}))
}
