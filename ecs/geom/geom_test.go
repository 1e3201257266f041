package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func randomVec(r *rand.Rand) Vec3 { return V3(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()) }

func near(t *testing.T, what string, got, want Vec3) {
	t.Helper()
	if !(got.Dist(want) < 1e-9) {
		t.Errorf("%s = %v, want %v", what, got, want)
	}
}

func TestHeadingIsAnticlockwiseFromY(t *testing.T) {
	near(t, "Yaw", Yaw(math.Pi/2).Forward(), V3(-1, 0, 0))
	near(t, "Facing", Facing(math.Pi/2).At(0), V3(-1, 0, 0))
	near(t, "pitch", Orient(1, math.Pi/2, 0).Forward(), V3(0, 0, 1))
	if got := Orient(2, 0.5, 0.3).Heading(); math.Abs(got-2) > 1e-9 {
		t.Errorf("Heading = %v, want 2", got)
	}
}

func TestFormsOfARotationAgree(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		q, v := RotationVector(randomVec(r).Scale(3)), randomVec(r)
		want := q.Rotate(v)
		near(t, "matrix", q.Mat3().Apply(v), want)
		near(t, "from matrix", q.Mat3().Quat().Rotate(v), want)
		near(t, "from vector", RotationVector(q.Vector()).Rotate(v), want)
		near(t, "between", Between(v, want).Rotate(v), want)
		near(t, "look", LookAlong(q.Forward(), q.Mat3().Z).Rotate(v), want)
		near(t, "slerp", IdentityQuat().Slerp(q, 1).Rotate(v), want)
		inverse, _ := q.Mat3().Scale(2).Inverse()
		near(t, "inverse", inverse.Apply(want), v.Scale(0.5))

		move := Transform{randomVec(r), q, 0.5 + r.Float64()}
		near(t, "round trip", move.Inverse().Mul(move).Apply(v), v)
	}
}

func TestDegenerateDirectionsStayFinite(t *testing.T) {
	up := V3(0, 0, 1)
	near(t, "zero unit", Vec3{}.Normalize(), Vec3{})
	near(t, "opposite", Between(up, up.Neg()).Rotate(up), up.Neg())
	near(t, "straight up", LookAlong(up, up).Forward(), up)
	near(t, "no direction", LookAlong(Vec3{}, up).Forward(), V3(0, 1, 0))
}

func TestBoxBoundsHoldExactlyItsCorners(t *testing.T) {
	box := Box{V3(1, 2, 3), Orient(1, 2, 3), V3(1, 2, 0.5)}
	want := NoBounds()
	for _, corner := range box.Corners() {
		want = want.Include(corner)
		if !box.Contains(box.Centre.Lerp(corner, 0.99)) || box.Contains(box.Centre.Lerp(corner, 1.01)) {
			t.Errorf("corner %v is not on the surface", corner)
		}
	}
	near(t, "min", box.Bounds().Min, want.Min)
	near(t, "max", box.Bounds().Max, want.Max)
}
