package plants

import (
	"testing"

	"github.com/cycad-engine/cycad/content/generate/textures"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestCardsKeepTheirLeafWithLittleToSpare(t *testing.T) {
	for _, name := range []string{"needles", "leaves", "frond", "pinnate", "blades"} {
		leaf := textures.Default(name).Paint(name)
		shape := outlineOf(leaf, 0, leaf.Width)
		whole := shape.leaf([]row{{0, 0, 1}, {1, 0, 1}})
		for _, c := range []struct {
			segments            int
			trim, kept, maxArea float64
		}{{2, nearTrim, 0.98, 0.7}, {1, farTrim, 0.85, 0.62}, {3, farTrim, 0.85, 0.58}} {
			rows := shape.fit(c.segments, c.trim)
			if kept := shape.leaf(rows) / whole; kept < c.kept || area(rows) > c.maxArea {
				t.Errorf("%s, %+v: the card keeps %.3f of the leaf, and takes %.2f of its picture", name, c, kept, area(rows))
			}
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
