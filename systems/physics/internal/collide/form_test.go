package collide

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var kindNames = map[kind]string{cuboid: "box", sphere: "sphere", capsule: "capsule", cylinder: "cylinder", hull: "hull", triangle: "triangle"}

var convexKinds = []kind{cuboid, sphere, capsule, cylinder, hull, triangle}

func direction(r *rand.Rand) geom.Vec3 {
	return geom.V3(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).Normalize()
}

// specimen is a shape, and how far it reaches along any unit direction, worked out the obvious way.
type specimen struct {
	Box
	reach func(geom.Vec3) float64
}

func meshOf(points []geom.Vec3f, triangles ...asset.Triangle) *asset.Mesh {
	return &asset.Mesh{Positions: points, Parts: []asset.Part{{Triangles: triangles}}}
}

func place(form *Form, at geom.Transform) Box {
	box := NewBox(form.Frame.Transformed(at))
	box.Fill(form, at.Scale)
	return box
}

func randomSpecimen(r *rand.Rand, k kind) specimen {
	at := geom.Pose(direction(r).Scale(r.Float64()), geom.AxisAngle(direction(r), 7*r.Float64()))
	radius, length, axis := 0.1+0.4*r.Float64(), 0.1+0.4*r.Float64(), at.Rotation.Rotate(geom.Vec3{Z: 1})
	round := func(form *Form, half float64, reach func(cos float64) float64) specimen {
		box := NewBox(geom.Box{Centre: at.Position, Rotation: at.Rotation, Half: geom.V3(radius, radius, half)})
		box.Fill(form, 1)
		return specimen{box, func(d geom.Vec3) float64 { return at.Position.Dot(d) + reach(math.Abs(axis.Dot(d))) }}
	}
	cloud := make([]geom.Vec3f, 20)
	for i := range cloud {
		cloud[i] = direction(r).Mul(geom.V3(radius, length, 0.3)).F32()
	}
	var box Box
	at.Scale = 0.5 + r.Float64()
	switch k {
	case sphere:
		return round(Sphere, radius, func(float64) float64 { return radius })
	case capsule:
		return round(Capsule, radius+length, func(cos float64) float64 { return radius + length*cos })
	case cylinder:
		return round(Cylinder, length, func(cos float64) float64 { return radius*math.Sqrt(max(0, 1-cos*cos)) + length*cos })
	case hull:
		box = place(NewHull(cloud), at)
	case triangle:
		cloud = cloud[:3]
		whole := place(NewMesh(meshOf(cloud, asset.Triangle{0, 1, 2})), at)
		box = whole.Triangle(0)
	default:
		local := geom.Box{Rotation: geom.IdentityQuat(), Half: geom.V3(radius, length, 0.3)}
		box, cloud = NewBox(local.Transformed(at)), nil
		for _, corner := range local.Corners() {
			cloud = append(cloud, corner.F32())
		}
	}
	var placed []geom.Vec3
	for _, p := range cloud {
		placed = append(placed, at.Apply(p.F64()))
	}
	return specimen{box, func(d geom.Vec3) float64 { return placed[furthestAlong(placed, d)].Dot(d) }}
}

// widest searches at random for the direction with the greatest gap.
func widest(r *rand.Rand, gap func(geom.Vec3) float64) float64 {
	best, most := geom.Vec3{}, math.Inf(-1)
	for i := range 1500 {
		d := direction(r)
		if i > 500 {
			d = best.AddScaled(d, 0.3*math.Pow(0.993, float64(i-500))).Normalize()
		}
		if g := gap(d); g > most {
			best, most = d, g
		}
	}
	return most
}

func TestEveryPairAgreesWithASearchOfAllDirections(t *testing.T) {
	for _, first := range convexKinds {
		for _, second := range convexKinds[1:] {
			t.Run(kindNames[first]+"-"+kindNames[second], func(t *testing.T) {
				r := rand.New(rand.NewPCG(uint64(first), uint64(second)))
				for i := range 40 {
					a, b := randomSpecimen(r, first), randomSpecimen(r, second)
					checkPair(t, r, i, a, b)
				}
			})
		}
	}
}

func checkPair(t *testing.T, r *rand.Rand, i int, a, b specimen) {
	t.Helper()
	const tolerance, margin = 0.012, 0.1
	gap := func(d geom.Vec3) float64 { return -a.reach(d.Neg()) - b.reach(d) }
	want, got := widest(r, gap), Separation(&a.Box, &b.Box)
	// Of a deep overlap, a way out that is nearly the shortest will do.
	if slack := tolerance + max(0, -want)/4; math.Abs(got-want) > slack+tolerance {
		t.Errorf("pair %d: the gap is %.4f, want %.4f", i, got, want)
	}
	points := BoxManifold(nil, &a.Box, &b.Box, margin)
	if len(points) == 0 && want < margin-2*tolerance || len(points) > 0 && want > margin+tolerance {
		t.Errorf("pair %d: %d points across a gap of %.4f", i, len(points), want)
	}
	for _, p := range points {
		if want < -0.02 {
			break
		}
		off := max(a.Closest(p.Position).Dist(p.Position), b.Closest(p.opposite()).Dist(p.opposite()))
		if off > 2*tolerance || p.Gap < want-tolerance || gap(p.Normal) < want-3*tolerance {
			t.Errorf("pair %d: %+v is %.4f off the shapes, whose gap is %.4f", i, p, off, want)
		}
	}
}

func TestCastsStopWhereSmallStepsWould(t *testing.T) {
	const steps = 400
	r := rand.New(rand.NewPCG(1, 2))
	for _, k := range convexKinds {
		for i := range 45 {
			s, from := randomSpecimen(r, k), direction(r).Scale(3)
			c := Ray(from, s.Centre.AddScaled(direction(r), 0.3))
			gapAt := func(f float64) float64 {
				p := from.AddScaled(c.Travel, f)
				return s.Closest(p).Dist(p) - c.Radius
			}
			switch i % 3 {
			case 1:
				c.Radius = 0.2
			case 2:
				c.IsBox, c.Shape = true, NewBox(geom.Box{Centre: from, Rotation: geom.Yaw(1), Half: geom.V3(0.1, 0.2, 0.3)})
				gapAt = func(f float64) float64 {
					moved := c.Shape
					moved.Centre = from.AddScaled(c.Travel, f)
					return Separation(&moved, &s.Box)
				}
			}
			hit, met := c.AgainstBox(&s.Box)
			if met && math.Abs(gapAt(hit.Fraction)) > 0.01 {
				t.Errorf("%s %d: it stops with a gap of %.4f", kindNames[k], i, gapAt(hit.Fraction))
			}
			for step := 0.0; step < steps && (!met || step/steps < hit.Fraction-0.01); step++ {
				if gap := gapAt(step / steps); gap < -0.01 || i%3 == 0 && gap == 0 {
					t.Fatalf("%s %d: it goes on through at %.3f", kindNames[k], i, step/steps)
				}
			}
		}
	}
}

func TestMassPropertiesAgreeWithSampling(t *testing.T) {
	const samples = 30_000
	r := rand.New(rand.NewPCG(3, 4))
	for _, k := range convexKinds[:5] {
		s, axis := randomSpecimen(r, k), direction(r)
		var inside, moment, want float64
		var middle geom.Vec3
		for range samples {
			offset := s.Turn(geom.V3(s.Half[0]*(2*r.Float64()-1), s.Half[1]*(2*r.Float64()-1), s.Half[2]*(2*r.Float64()-1)))
			if p := s.Centre.Add(offset); s.Closest(p).Dist(p) < touching {
				inside, middle, moment = inside+1, middle.Add(offset), moment+offset.Cross(axis).Dot(offset.Cross(axis))
			}
		}
		for _, offset := range s.Gyration() {
			want += offset.Cross(axis).Dot(offset.Cross(axis)) / 3
		}
		volume := 8 * s.Half[0] * s.Half[1] * s.Half[2] * inside / samples
		if math.Abs(volume/s.Volume()-1) > 0.03 || math.Abs(moment/inside/want-1) > 0.03 || middle.Len()/inside > 0.01 {
			t.Errorf("%s: volume %.4f for %.4f, inertia %.4f for %.4f, centre off by %.4f", kindNames[k], s.Volume(), volume, want, moment/inside, middle.Len()/inside)
		}
	}
}

func TestHullsOfAwkwardPointsHoldThem(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for name, point := range map[string]func(i int) geom.Vec3{
		"lattice": func(i int) geom.Vec3 { return geom.V3(float64(i%5), float64(i/5%5), float64(i/25%5)).Scale(0.25) },
		"flat":    func(int) geom.Vec3 { return geom.Orient(1, 2, 3).Rotate(direction(r).XY().At(0)) },
		"drum":    func(i int) geom.Vec3 { return geom.Facing(float64(i%24) * math.Pi / 12).At(float64(i / 24 % 3)) },
		"ball":    func(int) geom.Vec3 { return direction(r).Scale(0.3) },
		"far":     func(int) geom.Vec3 { return direction(r).Scale(0.3).Add(geom.V3(5000, 0, 0)) },
	} {
		for _, count := range []int{125, 2000} {
			points := make([]geom.Vec3f, count)
			for i := range points {
				points[i] = point(i).F32()
			}
			box := place(NewHull(points), geom.Identity())
			if !(box.Thinnest() > 0) || slices.ContainsFunc(points, func(p geom.Vec3f) bool { return box.Closest(p.F64()).Dist(p.F64()) > 0.04 }) {
				t.Errorf("%s of %d: a point is outside, or the hull has no inside: %g", name, count, box.Thinnest())
			}
		}
	}
	line := []geom.Vec3f{{}, {X: 1}, {X: 2}, {X: 2}}
	if NewHull(line) != nil || NewHull(make([]geom.Vec3f, 9)) != nil || NewMesh(meshOf(line, asset.Triangle{0, 1, 2}, asset.Triangle{0, 1, 9})) != nil {
		t.Error("points on a line gave a form")
	}
}

func TestSlicesHoldWhatIsBetweenTheHeights(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for _, k := range convexKinds {
		for range 20 {
			s := randomSpecimen(r, k)
			middle := s.Closest(s.Centre).Z
			var section Section
			section.SliceBox(&s.Box, middle-0.1, middle+0.2)
			for range 100 {
				p := s.Closest(s.Centre.Add(direction(r)))
				if p.Z > middle-0.1 && p.Z < middle+0.2 && section.Circle(p.XY(), 0).Gap > 0.04 {
					t.Fatalf("%s: %v is outside its slice", kindNames[k], p)
				}
			}
		}
	}
}
