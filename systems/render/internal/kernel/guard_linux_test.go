package kernel

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"testing"
	"unsafe"

	"golang.org/x/sys/unix"
	"pgregory.net/rapid"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

// guard hands out memory that touches a forbidden page, so that a stray access faults.
type guard struct {
	atEnd bool // which side of each buffer touches one
	maps  [][]byte
}

func guarded[T any](t *rapid.T, g *guard, values ...T) []T {
	if len(values) == 0 {
		return nil
	}
	page, size := os.Getpagesize(), len(values)*int(unsafe.Sizeof(values[0]))
	room := (size + page - 1) / page * page
	memory, err := unix.Mmap(-1, 0, room+2*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	if err == nil {
		g.maps = append(g.maps, memory)
		err = unix.Mprotect(memory[page:page+room], unix.PROT_READ|unix.PROT_WRITE)
	}
	if err != nil {
		t.Fatal(err)
	}
	start := page
	if g.atEnd {
		start += room - size
	}
	buffer := unsafe.Slice((*T)(unsafe.Pointer(&memory[start])), len(values))
	copy(buffer, values)
	return buffer
}

func (g *guard) release() {
	for _, memory := range g.maps {
		_ = unix.Munmap(memory)
	}
}

// job is the input for one tile.
type job struct {
	width, height int
	level, mask   Level
	levelTexels   int
	texels        []uint32
	fogless       uint32
	ground        bool
	vertices      []Vertex
	triangles     [][3]uint32
	stipple       uint32
	shadow        Shadow
}

func drawJob(t *rapid.T, wild bool) job {
	value := func(low, high float32) float32 {
		if wild && rapid.IntRange(0, 5).Draw(t, "wild") == 0 {
			return math.Float32frombits(rapid.Uint32().Draw(t, "bits"))
		}
		return low + (high-low)*float32(rapid.IntRange(0, 1<<16).Draw(t, "value"))/(1<<16)
	}
	j := job{width: 1 << rapid.IntRange(0, 6).Draw(t, "width"), height: 1 << rapid.IntRange(0, 6).Draw(t, "height")}
	j.fogless = rapid.SampledFrom([]uint32{0, NoFog}).Draw(t, "fogless")
	j.ground = rapid.IntRange(0, 3).Draw(t, "ground") == 0
	j.level, j.levelTexels = NewLevel(0, j.width, j.height)
	j.mask, _ = NewMask(0, j.width, j.height)
	j.texels = make([]uint32, j.levelTexels)
	if j.ground {
		j.texels = make([]uint32, GroundArea)
	}
	for i := range j.texels {
		j.texels[i] = uint32(i+1) * 0x9E3779B1
	}
	for range rapid.IntRange(1, 12).Draw(t, "triangles") {
		reach := rapid.SampledFrom([]int32{12, 80, 300, MaxGuard}).Draw(t, "reach") * Subpixels
		grid := rapid.SampledFrom([]int32{1, Subpixels}).Draw(t, "grid") // on the coarse one, edges pass through pixels' centres
		first := uint32(len(j.vertices))
		for range 3 {
			place := rapid.Int32Range(-reach/grid, reach/grid)
			w := value(0.01, 20)
			j.vertices = append(j.vertices, Vertex{
				place.Draw(t, "x") * grid, place.Draw(t, "y") * grid, w,
				w * value(-9, 9), w * value(-9, 9), w * value(0, MaxLight), w * value(0, MaxLight), w * value(0, MaxLight),
			})
		}
		v := j.vertices[first:]
		if area := int64(v[1].X-v[0].X)*int64(v[2].Y-v[0].Y) - int64(v[1].Y-v[0].Y)*int64(v[2].X-v[0].X); area <= 0 {
			v[1], v[2] = v[2], v[1]
		}
		j.triangles = append(j.triangles, [3]uint32{first, first + 1, first + 2})
	}
	j.stipple = rapid.SampledFrom([]uint32{0, 0, 0x5A, 0xF1}).Draw(t, "gaps")
	ray := func() Ray { return Ray{value(-50, 200), value(-9, 9), value(-9, 9), value(-9, 9)} }
	j.shadow = Shadow{
		Size: int32(min(j.width, j.height)), U: ray(), V: ray(), Fall: Ray{Eye: value(0, 70000)}, End: 65000,
		Tint: [4]uint16{65535, 50000, 30000}, Blocks: Blocks{X1: BlockColumns - 1, Y1: BlockRows - 1},
	}
	return j
}

// packed returns triangles in packets, of which every third lane is left spare, and a bin that names them all.
func packed(t *rapid.T, g *guard, style Packet, vertices []Vertex, triangles ...[3]uint32) (packets []Packet, bin []Ref) {
	for i, triangle := range triangles {
		index, lane := i*3/2/Lanes, i*3/2%Lanes
		if index == len(packets) {
			packets, bin = append(packets, style), append(bin, Ref(index)<<Lanes)
		}
		p := &packets[index]
		for k, corner := range triangle {
			p.X[k][lane], p.Y[k][lane], p.W[k][lane], p.Corners[k][lane] = vertices[corner].X, vertices[corner].Y, vertices[corner].W, corner
		}
		p.Masks[lane], bin[index] = 1, bin[index]|1<<lane
	}
	return guarded(t, g, packets...), guarded(t, g, bin...)
}

func (j *job) run(t *rapid.T, k *Set, g *guard) []byte {
	s := &Shading{
		Texels:    guarded(t, g, j.texels...),
		Levels:    guarded(t, g, j.level, j.mask),
		Materials: guarded(t, g, Material{Fogless: j.fogless, SizeU: 8, SizeV: 8, Edge: 0.3}),
		Ground:    Ground{U: Gradient{-0.3, 0.01, 0.001}, V: Gradient{0.6, 0.002, -0.01}, Stretch: 30, Span: 6400},
		FogScale:  0.2, FogSlope: [FogSteps]float32{32, 32, 32, 32, 32, 32, 32, 32}, FogColour: [4]uint16{1, 160, 255},
		ShareScale: 0.5, Columns: BlockColumns, Rows: BlockRows,
	}
	tile, layer := &guarded(t, g, Tile{Slant: [3]float32{0.9, 0.001, 0.001}})[0], &guarded(t, g, Tile{})[0]
	vertices, faces := guarded(t, g, j.vertices...), guarded(t, g, make([]Face, len(j.triangles)+1)...)
	half, style := len(j.triangles)/2, Packet{Stipple: j.stipple}
	opaque := func(into *Tile, triangles [][3]uint32) int {
		packets, bin := packed(t, g, style, vertices, triangles...)
		return k.RasterOpaque(into, vertices, packets, bin, faces, 1)
	}
	k.Clear(tile)
	if j.ground {
		packets, bin := packed(t, g, Packet{Material: uint32(j.width+3*j.height) & cliffMarks}, vertices, j.triangles[half/2:half+1]...)
		k.RasterTerrain(tile, packets, bin)
		// Rows that are all ground take a way of their own.
		packets, bin = packed(t, g, Packet{}, []Vertex{{X: -9000, Y: 5000, W: 0.3}, {X: 90000, Y: 5000, W: 0.2}, {X: -9000, Y: 90000, W: 9}}, [3]uint32{0, 1, 2})
		k.RasterTerrain(tile, packets, bin)
	}
	count := opaque(tile, j.triangles[:half])
	k.UpdateHiZ(tile)
	packets, bin := packed(t, g, style, vertices, j.triangles[half:]...)
	count = k.RasterAlphaTested(tile, vertices, packets, bin, faces, count, s)
	k.Shade(tile, faces[:count], s)
	shadow := j.shadow
	shadow.Mask = guarded(t, g, j.texels[:shadow.Size*shadow.Size]...)
	k.ApplyDetail(tile, &DetailTexture{
		Texels: s.Texels, Levels: s.Levels[:1], X: shadow.U, Y: shadow.V, Z: shadow.V,
		Width: 0.1, Stretch: 20, Strength: 85, Fade: 30, Farthest: 0.2, Blocks: shadow.Blocks,
	})
	k.ApplyShadow(tile, &shadow)
	k.BlendDisc(tile, &Disc{X: 20.3, Y: 9, Scale: 1.0 / 900, W: 3, Alpha: 200, Colour: 0xFF3080F0, Blocks: shadow.Blocks})

	k.Shade(layer, faces[:opaque(layer, j.triangles)], s)
	k.Blend(tile, layer)
	k.BlendWater(tile, layer, &guarded(t, g, *tile)[0], &Water{Height: 0.1, Surf: 2, Foam: 0xC0FFEEDD})
	stride := 4 * (TileWidth + j.width - 1) // some are aligned, and some not
	pix := guarded(t, g, make([]byte, (TileHeight-1)*stride+4*TileWidth)...)
	k.Resolve(tile, pix, stride)
	result := fmt.Append(slices.Clone(pix), k.WaterCovers(tile, layer), k.WaterCovers(&Tile{}, layer), count)
	result, _ = binary.Append(result, binary.LittleEndian, tile.Depth[:])

	s.Columns, s.Rows, s.Sparse = uint32(1+(j.width+j.height)%BlockColumns), uint32(1+j.height%BlockRows), j.fogless == 0
	*layer = Tile{}
	k.Shade(layer, faces[:opaque(layer, j.triangles)], s)
	for i, id := range layer.IDs[:s.Rows*rowPixels] {
		if i%rowPixels < int(s.Columns)*Lanes && (id != 0 || !s.Sparse) {
			result = binary.LittleEndian.AppendUint32(result, layer.Colours[i])
		}
	}
	return result
}

// agree runs every set that the processor has against the portable one, whose result it returns.
// With wild values about, such as NaN, they need only be safe.
func agree[T comparable](t *rapid.T, wild bool, run func(k *Set) []T) []T {
	want := run(Portable())
	for _, k := range vectorSets() {
		got := run(k)
		for i := range want {
			if !wild && got[i] != want[i] {
				t.Fatalf("%s gives %v at %d of %d, and its twin %v", k.Name, got[i], i, len(want), want[i])
			}
		}
	}
	return want
}

func TestProjectGivesItsTwinsBits(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, random := &guard{atEnd: rapid.Bool().Draw(t, "atEnd")}, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		defer g.release()
		value := func() float32 { return float32(random.NormFloat64()) }
		row := func(scale float32) Row {
			return Row{scale * value(), scale * value(), scale * value(), scale * value() / 9, scale * (1 + value())}
		}
		three := func() [3]float32 { return [3]float32{value(), value(), value()} }
		p := Projection{
			Right: row(9e4), Down: row(9e4), Depth: row(1), Root: value(), Near: 0.05, Guard: 2e5, CentreX: 9000, CentreY: 7000,
			OffsetU: value(), OffsetV: value(), ToSun: three(), Up: three(), Level: value(), Sun: three(), Ambient: [3]float32{90, 150, 200},
			Eye: three(), Droop: value(),
		}
		blocks := make([]VertexBlock, rapid.IntRange(1, 4).Draw(t, "blocks"))
		for i := range blocks {
			b := &blocks[i]
			for _, lanes := range []*[Lanes]float32{&b.X, &b.Y, &b.Z, &b.NX, &b.NY, &b.NZ, &b.U, &b.V, &b.R, &b.G, &b.B, &b.Wrap, &b.Glow} {
				for lane := range lanes {
					lanes[lane] = value()
				}
			}
		}
		blocks[0].X[random.IntN(Lanes)] = float32(math.NaN())
		var places []PlaceBlock
		for _, b := range blocks {
			places = append(places, PlaceBlock{b.X, b.Y, b.Z, b.Glow})
		}
		agree(t, false, func(k *Set) []Vertex {
			out := guarded(t, g, make([]Vertex, Lanes*len(blocks))...)
			k.Project(&guarded(t, g, p)[0], nil, nil)
			k.Project(&guarded(t, g, p)[0], guarded(t, g, blocks...), out)
			bare := guarded(t, g, make([]Vertex, Lanes*len(blocks))...)
			k.ProjectPlaces(&guarded(t, g, p)[0], guarded(t, g, places...), bare)
			for i, v := range bare {
				bare[i] = Vertex{X: v.X, Y: v.Y, W: v.W}
			}
			return slices.Concat(out, bare)
		})
	})
}

func TestKernelsAgreeWithTheirTwinsAndStayInTheirBuffers(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, wild := &guard{atEnd: rapid.Bool().Draw(t, "atEnd")}, rapid.Bool().Draw(t, "wild")
		defer g.release()
		j := drawJob(t, wild)
		agree(t, wild, func(k *Set) []byte { return j.run(t, k, g) })
	})
}

func TestTheGroundsKernelsAgreeAndStayInTheirBuffers(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, wild := &guard{atEnd: rapid.Bool().Draw(t, "atEnd")}, rapid.Bool().Draw(t, "wild")
		defer g.release()
		j := drawJob(t, wild)
		v, start := j.vertices, Canvas{}
		ramp := func(v Vertex) Gradient { return Gradient{v.R / 100, v.U / 50, v.V / 50} }
		var shades [ImpostorSize * ImpostorSize]float32
		for i := range start.Height {
			start.Height[i], start.Cover[i], start.Sun[i], start.Sky[i] = v[0].W*float32(i%7), float32(i%11)/10, 0.9, 0.5
			shades[i%len(shades)] = float32(i%5) / 4
		}
		bake := func(k *Set) []uint32 {
			c, cover := &guarded(t, g, start)[0], guarded(t, g, shades[:]...)
			brush := Brush{Level: j.level, U: ramp(v[0]), V: ramp(v[1]), Rise: v[2].U, End: CanvasSize, Layered: j.ground}
			brush.Edges[1] = Gradient{v[0].R, v[1].U, v[2].V}
			k.Lerp((*[CanvasSize]float32)(c.Sky[:]), (*[CanvasSize]float32)(c.Cover[:]), (*[CanvasSize]float32)(c.Sun[:]), v[1].W/20)
			k.Paint(c, &brush, guarded(t, g, j.texels[:j.levelTexels]...))
			k.BakeShadow(c, &ShadowMap{Heights: cover, Width: ImpostorSize, U: ramp(v[1]), V: ramp(v[2]), DriftU: v[0].V, LastU: ImpostorSize - 2, LastV: ImpostorSize - 2})
			k.BakeImpostor(c, &Impostor{Cover: (*[len(shades)]float32)(cover), U: ramp(v[2]), V: ramp(v[0]), DriftV: 0.1, End: CanvasSize, Left: Lanes, Right: CanvasSize})
			out := guarded(t, g, make([]uint32, canvasTexels)...)
			k.Light(c, &Lights{Sun: [3]float32{1, 0.9, 0.8}, Sky: [3]float32{0.3, 0.4, 0.5}}, out)
			for _, sun := range &c.Sun {
				out = append(out, math.Float32bits(sun))
			}
			return out
		}
		agree(t, wild, bake)
	})
}

// The generator shares its code between AVX2 and AVX-512, which most processors would refuse.
func TestTheAssemblyNeedsOnlyAVX2(t *testing.T) {
	source, err := os.ReadFile("avx2_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	if found := regexp.MustCompile(`\b([XY](1[6-9]|[23]\d)|[ZK]\d+)\b|TERN|32X|64X|VP(AND|ANDN|OR)D|VFN?M`).Find(source); found != nil {
		t.Errorf("the assembly uses %s", found)
	}
}
