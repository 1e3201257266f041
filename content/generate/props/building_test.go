package props

import (
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func TestAWallIsSolidExceptInItsOpenings(t *testing.T) {
	boxes := Wall{To: geom.V2(0, 8), Height: 3, Thickness: 0.2, Openings: []Opening{
		{At: 6, Width: 2, Bottom: 1, Top: 2}, {At: 2, Width: 1, Top: 2.2}, {At: 2.5, Width: 1, Top: 9},
	}}.Boxes()
	for _, c := range []struct {
		name        string
		along, high float64
		solid       bool
	}{
		{"the corner", -0.05, 1, true}, {"the doorway", 2, 1, false}, {"its lintel", 2, 2.5, true}, {"the breach beside it", 2.8, 2.9, false},
		{"the pier", 4, 1.5, true}, {"the sill", 6, 0.5, true}, {"the window", 6, 1.5, false}, {"beyond the end", 8.2, 1, false},
	} {
		if got := slices.ContainsFunc(boxes, func(b geom.Box) bool { return b.Contains(geom.V3(0, c.along, c.high)) }); got != c.solid {
			t.Errorf("%s: solid is %v", c.name, got)
		}
	}
}

func TestARoofDarkensWhatIsUnderIt(t *testing.T) {
	roof := Block{Box: geom.Box{Centre: geom.V3(0, 0, 3), Rotation: geom.IdentityQuat(), Half: geom.V3(10, 10, 0.1)}, Surface: &asset.Surface{}}
	sky, up := newSkylight([]Block{roof}), geom.Vec3{Z: 1}
	under, over := sky.at(geom.Vec3{}, up), sky.at(geom.V3(0, 0, 3.1), up)
	if under.G > 0.8 || over.G < 0.99 {
		t.Errorf("the light is %.2f under the roof and %.2f on it", under.G, over.G)
	}
}

func TestOnlyBroadOpaqueWallsOcclude(t *testing.T) {
	block := func(half geom.Vec3, alpha asset.Alpha) Block {
		return Block{Box: geom.Box{Centre: geom.V3(1, 2, 3), Rotation: geom.Yaw(1), Half: half}, Surface: &asset.Surface{Alpha: alpha}}
	}
	wall := block(geom.V3(0.1, 3, 1.5), asset.Opaque)
	netting, post := block(wall.Box.Half, asset.Cutout), block(geom.V3(0.1, 0.1, 3), asset.Opaque)
	sheets := Building("", []Block{wall, netting, post}).Occluders
	if len(sheets) != 2 {
		t.Fatalf("there are %d occluders, want the two sides of the wall", len(sheets))
	}
	for _, corner := range slices.Concat(sheets...) {
		if !wall.Box.Contains(corner.Lerp(wall.Box.Centre, 0.01)) || corner.Dist(wall.Box.Centre) < 3 {
			t.Errorf("%v is not a corner of the wall", corner)
		}
	}
}

func TestABrokenHullLosesPlanks(t *testing.T) {
	hull := Hull{Size: geom.V3(2, 6, 1), Paint: &asset.Surface{}, Trim: &asset.Surface{}, Wood: &asset.Surface{}}
	whole := hull.Mesh().TriangleCount()
	hull.Broken = 0.6
	if broken := hull.Mesh().TriangleCount(); broken >= whole || broken < whole/2 {
		t.Errorf("%d triangles are left of %d", broken, whole)
	}
}
