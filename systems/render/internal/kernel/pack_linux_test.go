package kernel

import (
	"encoding/binary"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/cycad-engine/cycad/ecs/testenv"
)

// bin culls and packs a job's triangles, each both ways round.
func (j *job) bin(t *rapid.T, k *Set, g *guard, p PackParams) (crossing [CullRun]uint32, packets []Packet, entries []Entry) {
	var triangles [][3]uint32
	for _, each := range j.triangles {
		triangles = append(triangles, each, [3]uint32{each[0], each[2], each[1]})
	}
	vertices, survivors := guarded(t, g, slices.Concat(make([]Vertex, p.First), j.vertices)...), &guarded(t, g, Survivors{})[0]
	if crosses := k.CullTriangles(&p.CullParams, vertices, guarded(t, g, AppendBlocks(nil, triangles)...), survivors); crosses != (survivors.Crossing != crossing) {
		t.Fatalf("%s says %v of whether any cross, and lists %v", k.Name, crosses, survivors.Crossing)
	}
	packets, room := guarded(t, g, make([]Packet, (survivors.Count+Lanes-1)/Lanes)...), guarded(t, g, make([]Entry, p.Columns*uint32(p.LastY/TileHeight+1))...)
	for i := range packets {
		p.Index = uint32(i)
		entries = append(entries, room[:k.Pack(&p, vertices, survivors, i*Lanes, &packets[i], room)]...)
	}
	return survivors.Crossing, packets, entries
}

func drawPackParams(t *rapid.T, sizes ...[2]int32) PackParams {
	size := rapid.SampledFrom(sizes).Draw(t, "size")
	return PackParams{
		CullParams: CullParams{size[0] - 1, size[1] - 1, rapid.SampledFrom([]uint32{0, KeepBacks}).Draw(t, "backs"), 3},
		Columns:    uint32(size[0]+TileWidth-1) / TileWidth, Material: 5, Stipple: 6, FirstMask: 2, LastMask: 9, MaskArea: 4096,
		Contents: rapid.SampledFrom([]Contents{Bare, Indexed, Masked}).Draw(t, "contents"),
	}
}

func TestPackingAgreesWithItsTwinAndKeepsToTheScreen(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, wild := &guard{atEnd: rapid.Bool().Draw(t, "atEnd")}, rapid.Bool().Draw(t, "wild")
		defer g.release()
		j := drawJob(t, wild)
		for i := range j.vertices {
			if planes := rapid.Int32Range(-100, 1<<PlaneCount-1).Draw(t, "planes"); planes > 0 {
				j.vertices[i] = Vertex{X: Outside, Y: planes}
			}
		}
		p := drawPackParams(t, [2]int32{1, 1}, [2]int32{1367, 769}, [2]int32{3440, 1440}, [2]int32{MaxGuard, MaxGuard})
		agree(t, wild, func(k *Set) (result []byte) {
			crossing, packets, entries := j.bin(t, k, g, p)
			for _, e := range entries {
				if row := int32(e.Tile / p.Columns); row*TileHeight > p.LastY {
					t.Fatalf("%s enters tile %d, which is off the screen", k.Name, e.Tile)
				}
				if masks := packets[e.Ref>>Lanes].Masks[:]; p.Contents == Masked && (slices.Min(masks) < p.FirstMask || slices.Max(masks) > p.LastMask) {
					t.Fatalf("%s chooses the masks %v", k.Name, masks)
				}
			}
			for _, part := range []any{int64(len(entries)), crossing, packets, entries} {
				result, _ = binary.Append(result, binary.LittleEndian, part)
			}
			return result
		})
	})
}

func TestATriangleIsBinnedWhereverItCoversAPixel(t *testing.T) {
	testenv.SeedRapid(t)
	rapid.Check(t, func(t *rapid.T) {
		g, k := &guard{}, Fastest()
		defer g.release()
		j, p := drawJob(t, false), drawPackParams(t, [2]int32{3 * TileWidth, 4 * TileHeight})
		_, packets, entries := j.bin(t, k, g, p)
		for index := range p.Columns * 4 {
			var all, binned []Ref
			for i := range packets {
				all = append(all, Ref(i)<<Lanes|(1<<Lanes-1))
			}
			for _, e := range entries {
				if e.Tile == index {
					binned = append(binned, e.Ref)
				}
			}
			want := Tile{X: int32(index%p.Columns)*TileSubWidth + Subpixels/2, Y: int32(index/p.Columns)*TileSubHeight + Subpixels/2}
			got := want
			k.RasterTerrain(&want, packets, all)
			k.RasterTerrain(&got, packets, binned)
			if got.Depth != want.Depth {
				t.Fatalf("tile %d lacks a triangle", index)
			}
		}
	})
}
