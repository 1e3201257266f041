package arm

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func humanRig() *rig { return newBodyRig(human.Avatar().Body) }

func TestJointsKeepTheirLimitsWhereverThePalmIsWanted(t *testing.T) {
	r, chance := humanRig(), rand.New(rand.NewPCG(1, 2))
	vector := func(size float64) geom.Vec3 {
		return geom.V3(chance.NormFloat64(), chance.NormFloat64(), chance.NormFloat64()).Scale(size)
	}
	for i := range 2000 {
		palm := geom.Pose(r.shoulder.Add(vector(0.4*float64(i%4))), geom.RotationVector(vector(2)))
		l := r.solve(palm)
		upper, lower := l.shoulder.Sub(l.elbow), l.wrist.Sub(l.elbow)
		wrist := math.Acos(min(1, l.hand.Forward().Dot(lower.Normalize())))
		switch {
		case !(math.Abs(upper.Len()-r.upper) < 1e-9 && math.Abs(lower.Len()-r.lower) < 1e-9):
			t.Fatalf("for %v the bones are %.3f and %.3f long", palm, upper.Len(), lower.Len())
		case math.Acos(upper.Normalize().Dot(lower.Normalize())) < tightestElbow-1e-6:
			t.Fatalf("for %v the elbow folds too far", palm)
		case !(wrist < wristFlex+1e-6) || math.Abs(l.roll-math.Pi/2) > forearmRoll+1e-9:
			t.Fatalf("for %v the wrist bends by %.2f and rolls by %.2f", palm, wrist, l.roll)
		case l.shoulder.Dist(r.shoulder) > shoulderGive+1e-9:
			t.Fatalf("for %v the shoulder moves to %v", palm, l.shoulder)
		}
	}
}

func TestTheHandFollowsASweepWithoutTheElbowJumping(t *testing.T) {
	r := humanRig()
	var last limb
	for i := range 400 {
		phase := float64(i) / 400 * 2 * math.Pi
		palm := keyPose(0.15+0.2*math.Sin(phase), 0.5, 0.45+0.15*math.Sin(2*phase), 10, 10, 50+50*math.Cos(phase))
		l := r.solve(palm)
		if off := geom.Pose(l.wrist, l.hand).Apply(r.palm.Position).Dist(palm.Position); off > 0.002 {
			t.Fatalf("step %d: the palm is %.3f m off", i, off)
		}
		if i > 0 && l.elbow.Dist(last.elbow) > 0.015 || l.elbow.Z > max(l.shoulder.Z, l.wrist.Z) {
			t.Fatalf("step %d: the elbow went from %.3f to %.3f", i, last.elbow, l.elbow)
		}
		last = l
	}
}

func TestFingersCloseOnWhatIsThereAndNoFarther(t *testing.T) {
	r, tightest := humanRig(), math.Inf(1)
	for _, half := range []float64{0.012, 0.025, 0.05, 0.5} {
		box := geom.Box{Centre: geom.V3(0, 0.02, -half), Rotation: geom.IdentityQuat(), Half: geom.V3(0.2, half, half)}
		f := r.closeOn(&asset.Shape{Boxes: []asset.Collider{{Box: box}}}, geom.Identity(), false, false)
		for d := index; d < len(f.Curl); d++ {
			nearest := math.Inf(1)
			for _, joint := range r.digit(d, f.Curl[d]) {
				nearest = min(nearest, distance([]geom.Box{box}, joint.Position))
			}
			if nearest < 0.001 || nearest > 0.014 {
				t.Errorf("round a bar %g m thick, the %s finger's bones come within %.4f m", 2*half, digitNames[d], nearest)
			}
		}
		curl := f.Curl[index+1][0] + f.Curl[index+1][1] + f.Curl[index+1][2]
		if curl >= tightest {
			t.Errorf("round a bar %g m thick the middle finger curls by %.2f, and round a thinner one by %.2f", 2*half, curl, tightest)
		}
		tightest = curl
	}
}

func TestAModelWithoutAnArmIsNotDrawn(t *testing.T) {
	r := newBodyRig(&asset.PlayerBody{Model: &asset.Model{Joints: []asset.Joint{{Name: "shoulder"}}}})
	if r.model != nil || r.hasFingers || math.Abs(r.reach()-defaultReach) > 0.01 {
		t.Errorf("the rig is %+v", r)
	}
}

func BenchmarkFit(b *testing.B) {
	r := humanRig()
	s := stance{palm: keyPose(0.1, 0.5, 0.4, 0, 0, 60), fingers: relaxedFingers, feet: [2]geom.Transform{geom.Identity(), geom.Identity()}}
	for b.Loop() {
		r.fit(s)
	}
}

func TestAHandSettlesOnWhatIsDrawn(t *testing.T) {
	top := &asset.Mesh{
		Positions: []geom.Vec3f{{X: -1, Y: -1, Z: -0.03}, {X: 1, Y: -1, Z: -0.03}, {Y: 0.05, Z: -0.03}},
		Parts:     []asset.Part{{Surface: &asset.Surface{}, Triangles: []asset.Triangle{{0, 1, 2}}}},
	}
	top.SmoothNormals()
	model := asset.NewModel("top", top)
	drawn := drawnContour(model, geom.Identity())
	if sunk, beyond := settle(drawn), drawn(geom.V3(0, 0.07, -0.03)); math.Abs(sunk-0.03) > 1e-6 || math.Abs(beyond-0.02) > 1e-6 {
		t.Errorf("the palm sinks %.4f m, and a point beyond the corner is %.4f m from it", sunk, beyond)
	}
	if drawnContour(model, geom.At(geom.V3(0, 0, 1))) != nil {
		t.Error("a palm a metre away has something to feel")
	}
}
