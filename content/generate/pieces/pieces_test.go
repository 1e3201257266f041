package pieces

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var anywhere = Finish{Place: geom.Pose(geom.V3(1, 2, 3), geom.Orient(1, 2, 3)), Surface: &asset.Surface{}}

// volume is right only for a closed mesh whose faces all look outwards.
func volume(m *asset.Mesh) (sum float64) {
	for _, part := range m.Parts {
		for _, t := range part.Triangles {
			sum += m.Positions[t[0]].F64().Dot(m.Positions[t[1]].F64().Cross(m.Positions[t[2]].F64())) / 6
		}
	}
	return sum
}

func TestASlabFillsAHollowOutlineTypedEitherWay(t *testing.T) {
	horseshoe := []geom.Vec2{{}, {X: 3}, {X: 3, Y: 2}, {X: 2, Y: 2}, {X: 2, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}, {Y: 2}, {}}
	for range 2 {
		mesh := &asset.Mesh{}
		if err := AddSlab(mesh, horseshoe, 0.5, 0.01, anywhere); err != nil || math.Abs(volume(mesh)-2.5) > 0.01 {
			t.Errorf("the volume is %.3f, want 2.5 (%v)", volume(mesh), err)
		}
		slices.Reverse(horseshoe)
	}
}

func TestASlabRefusesAnOutlineThatIsNone(t *testing.T) {
	for name, outline := range map[string][]geom.Vec2{
		"empty": nil, "a line": {{}, {X: 1}, {X: 2}}, "a point": {{}, {}, {}}, "crossed": {{}, {X: 3, Y: 2}, {X: 3}, {Y: 1}},
	} {
		if err := AddSlab(&asset.Mesh{}, outline, 1, 0, anywhere); !errors.Is(err, ErrOutline) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestARodIsACylinder(t *testing.T) {
	mesh := &asset.Mesh{}
	AddRod(mesh, []geom.Vec2{{}, {Y: 1}, {X: 2, Y: 1}, {X: 2}}, 64, anywhere)
	if got := volume(mesh); math.Abs(got-2*math.Pi) > 0.02 {
		t.Errorf("the volume is %.3f, want 2π", got)
	}
}
