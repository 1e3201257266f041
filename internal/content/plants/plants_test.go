package plants

import (
	"testing"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/internal/content/textures"
)

func TestCardsEncloseTheirLeafWithLittleToSpare(t *testing.T) {
	for _, name := range []string{"needles", "leaves", "frond", "pinnate", "blades"} {
		leaf := textures.Default(name).Paint(name)
		shape := outlineOf(leaf, 0, leaf.Width)
		rows := shape.fit(0, 0.5, 1)
		for _, r := range shape {
			i := int(2 * r.along)
			share := 2*r.along - float64(i)
			if geom.Lerp(rows[i].left, rows[i+1].left, share) > r.left+1e-9 || geom.Lerp(rows[i].right, rows[i+1].right, share) < r.right-1e-9 {
				t.Fatalf("%s is cut off at %g", name, r.along)
			}
		}
		if area(rows) > 0.92 {
			t.Errorf("%s takes %.2f of its picture", name, area(rows))
		}
	}
}

func TestATreeIsShadedInsideAndEndsAsAFewCards(t *testing.T) {
	leaf := textures.Default("needles").Paint("")
	tree := Plant{Leaf: leaf, Bark: leaf, Height: 20, Radius: 0.4, Bare: 0.2, Spread: 5, Leaves: 80, Width: 1}
	model, boxes := tree.Conifer("fir")
	var lowSum, lowCount, topSum, topCount int
	finest := model.Details[0].Mesh
	for i, p := range finest.Positions {
		if green := int(finest.Colours[i].G); p.Z > 19 {
			topSum, topCount = topSum+green, topCount+1
		} else if p.Z > 5 && p.Z < 10 && p.F64().XY().Len() < 2 {
			lowSum, lowCount = lowSum+green, lowCount+1
		}
	}
	if lowSum/lowCount > topSum/topCount-30 {
		t.Errorf("inside %d, top %d", lowSum/lowCount, topSum/topCount)
	}
	last := model.Details[len(model.Details)-1].Mesh
	if last.TriangleCount() > 8 || last.Bounds().Max.Z < 20 {
		t.Errorf("%d triangles, %g m high", last.TriangleCount(), last.Bounds().Max.Z)
	}
	if !boxes[0].Contains(geom.V3(0.3, 0, 1)) || boxes[0].Contains(geom.V3(0.8, 0, 1)) {
		t.Errorf("the trunk's box is %v", boxes[0])
	}
}
