package kernel

import "math"

const (
	// MainLean is the share of a plant's lean that the first wave gives, along X.
	MainLean = 0.6
	// FlutterLean is the second wave's, also along X.
	FlutterLean = 0.25
	// CrossLean is the third's, along Y.
	CrossLean = 0.4
)

// Grove is eight billboards of one kind.
type Grove struct {
	X, Y, Z, Scale [Lanes]float32
	// Reach is the distance, in metres, at which each has shrunk away.
	Reach [Lanes]float32
	// Sunlight is each one's share of the sun.
	Sunlight [Lanes]float32
	// Lags are added to the phases of the wind.
	Lags [3][Lanes]float32
}

// Stand is how a grove is placed in one frame.
type Stand struct {
	Eye, ToSun [3]float32
	// Phases are those of the wind's waves, in turns and not negative.
	Phases [3]float32
	// Sway is how far a full lean moves a vertex, for each square unit of its height above Root.
	Sway, Root float32
	// Middle is the height from which distances are taken. No reach exceeds Far. Plants shrink over the last 1/Growth of it.
	Middle, Far, Growth float32
}

// wave is near enough the sine of some turns, and much quicker.
func wave(turns float32) float32 {
	t := float32((turns-float32(int32(turns)))*2) - 1
	return t * 4 * (math.Float32frombits(magnitude(t)) - 1)
}

// Lean returns how far the wind bends a plant, given the turns of its waves.
func Lean(turns [3]float32) (x, y float32) {
	return float32(wave(turns[0])*MainLean) + float32(wave(turns[1])*FlutterLean), float32(wave(turns[2]) * CrossLean)
}

func placeGrove(s *Stand, g *Grove, card, out []VertexBlock) {
	copy(out, card)
	for i := range Lanes {
		x, y, z := g.X[i]-s.Eye[0], g.Y[i]-s.Eye[1], g.Z[i]-s.Eye[2]
		level, rise, reach := float32(x*x)+float32(y*y), z+float32(g.Scale[i]*s.Middle), atMost(g.Reach[i], s.Far)
		scale := g.Scale[i] * atLeast(atMost((reach-sqrt(level+float32(rise*rise)))/reach*s.Growth, 1), 0)
		// The billboard's Y points away from the eye.
		away := atLeast(sqrt(level), MinW)
		sine, cosine := x/away, y/away
		leanX, leanY := Lean([3]float32{s.Phases[0] + g.Lags[0][i], s.Phases[1] + g.Lags[1][i], s.Phases[2] + g.Lags[2][i]})
		turn := func(x, y float32) (float32, float32) {
			return float32(x*cosine) + float32(y*sine), float32(y*cosine) - float32(x*sine)
		}
		for k := range card {
			in, to := &card[k], &out[k]
			height := atLeast(in.Z[i]-s.Root, 0)
			bend := height * height * s.Sway
			east, north := turn(in.X[i], in.Y[i])
			to.X[i], to.Y[i] = float32((east+float32(leanX*bend))*scale)+x, float32((north+float32(leanY*bend))*scale)+y
			to.Z[i] = float32(in.Z[i]*scale) + z
			to.NX[i], to.NY[i] = turn(in.NX[i], in.NY[i])
			// Wrap makes up the difference between the normal's share of the sun and what the vertex is to have.
			facing := float32(to.NX[i]*s.ToSun[0]) + float32(to.NY[i]*s.ToSun[1]) + float32(in.NZ[i]*s.ToSun[2])
			to.Wrap[i] = float32(atLeast(facing+in.Wrap[i], 0)*g.Sunlight[i]) - facing
		}
	}
}
