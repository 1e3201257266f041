package human

import (
	"math"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
)

func TestEveryCageIsClosedAndFacesOutwards(t *testing.T) {
	cages := []*cage{armCage(skeleton()), sleeveCage(), headCage()}
	for _, p := range clothedPieces() {
		cages = append(cages, p.cage)
	}
	for i, c := range cages {
		c = c.subdivided()
		edges, volume := map[[2]int]int{}, 0.0
		for _, face := range c.faces {
			volume += c.faceNormal(face).Dot(c.vertices[face[0]].at.Sub(c.vertices[0].at))
			for j, v := range face {
				edges[[2]int{v, face[(j+1)%len(face)]}]++
			}
		}
		for edge, count := range edges {
			if count != 1 || edges[[2]int{edge[1], edge[0]}] != 1 {
				t.Fatalf("cage %d is open or folded at %v", i, c.vertices[edge[0]].at)
			}
		}
		if volume <= 0 {
			t.Errorf("cage %d is inside out", i)
		}
	}
}

func TestEveryVertexIsWhollyBound(t *testing.T) {
	for _, model := range []*asset.Model{Avatar().Body.Model, Avatar().Figure} {
		mesh := model.Details[0].Mesh
		for i, b := range mesh.Bindings {
			if sum := b.Weights[0] + b.Weights[1] + b.Weights[2] + b.Weights[3]; math.Abs(float64(sum)-1) > 1e-5 {
				t.Fatalf("%s: the weights of vertex %d add up to %g", model.Name, i, sum)
			}
		}
		if len(mesh.Bindings) != len(mesh.Positions) {
			t.Errorf("%s has %d bindings for %d vertices", model.Name, len(mesh.Bindings), len(mesh.Positions))
		}
		t.Logf("%s: %d triangles", model.Name, mesh.TriangleCount())
	}
}

func TestEachFrameOfTheTattooIsRedder(t *testing.T) {
	var frames []*asset.Texture
	for _, part := range Avatar().Body.Model.Details[0].Mesh.Parts {
		frames = append(frames, part.Surface.Frames...)
	}
	if len(frames) != tattooFrames {
		t.Fatalf("there are %d frames", len(frames))
	}
	before := -1
	for i, frame := range frames {
		red := 0
		for p := 0; p < len(frame.Pix); p += 4 {
			if r, g := int(frame.Pix[p]), int(frame.Pix[p+1]); r > 2*g {
				red++
			}
		}
		if red <= before || (i == 0) != (red == 0) {
			t.Errorf("frame %d has %d red texels, after %d", i, red, before)
		}
		before = red
	}
}
