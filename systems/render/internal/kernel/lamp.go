package kernel

import "math"

const (
	// MapSide is the most texels along a side of a [DepthMap] of one face.
	MapSide = 256
	// CubeSide is those of each face of a cube.
	CubeSide = 128
	// MapStride is the length of a map's rows. A cache line more than a side keeps them apart in the cache.
	MapStride = MapSide + 16
	// PatchColumnBits gives the width of the patches of a map that may be known to be empty.
	PatchColumnBits = 5
	// PatchRowBits gives their height.
	PatchRowBits = 4
	// TurnedAway is the cosine from which a face is in its own shadow, though its vertices be lit, as on the back of a two-sided one.
	TurnedAway = 0.25
	// Falloff is how many times dimmer the inverse square alone would make a lamp at the end of its range.
	Falloff = 4
	// Grazing is the cosine at which a surface already has the share Wrap of a lamp.
	Grazing = 0.15
	// Wrap softens facets.
	Wrap = 0.35
)

// DepthMap is a shadow map: one over the depth of what a light sees.
//
// A cube's faces lie on the world's axes. Those that look along +X, +Y and +Z are one below another, and each
// has its opposite on its right. A face's columns and rows run along the two axes after its own.
type DepthMap struct {
	Depths []float32
	// Occupied has a word for each column of patches, and in that, from the top, a bit for each in which a sample may meet anything.
	Occupied [Lanes]uint32
	// Axes are those of a map of one face: along its rows, down its columns and into it.
	Axes [3][3]float32
	// Focal is the texels for each unit of slope from a face's axis, and Middle the place of that axis.
	// Last is a little less than the place of the last texel.
	Focal, Middle, Last float32
	Cube                bool
}

// seen returns how much of a light reaches a point, given from the light.
func (m *DepthMap) seen(p triple) float32 {
	var left, top int
	if m.Cube {
		axis := 0
		for k := 1; k < len(p); k++ {
			if magnitude(p[k]) > magnitude(p[axis]) {
				axis = k
			}
		}
		left, top = int(math.Float32bits(p[axis])>>31)*CubeSide, axis*CubeSide
		p = triple{p[(axis+1)%3], p[(axis+2)%3], math.Float32frombits(magnitude(p[axis]))}
	} else {
		p = triple{p.dot(m.Axes[0]), p.dot(m.Axes[1]), p.dot(m.Axes[2])}
	}
	w := 1 / p[2]
	place := func(v float32) float32 { return atMost(atLeast(float32(v*float32(w*m.Focal))+m.Middle, 0), m.Last) }
	u, v := place(p[0]), place(p[1])
	column, row := left+int(u), top+int(v)
	if m.Occupied[column>>PatchColumnBits]<<(row>>PatchRowBits)>>31 == 0 {
		return 1
	}
	right, below := u-float32(int32(u)), v-float32(int32(v))
	across := func(pair []float32) (lit float32) {
		if pair[0] < w {
			lit = 1 - right
		}
		if pair[1] < w {
			lit += right
		}
		return lit
	}
	depths := m.Depths[row*MapStride+column:]
	upper := across(depths)
	return upper + float32((across(depths[MapStride:])-upper)*below)
}

// Lamp is a point light or a spot light. Its place is from the eye, on the world's axes.
type Lamp struct {
	Map              DepthMap
	Position, Colour [3]float32
	// Brightness is the mean of its colour, and PerArea one over the square of its range.
	Brightness, PerArea float32
	// The share of the beam is Cone times the unit vector towards the lamp, plus Edge, held between 0 and 1.
	Cone [3]float32
	Edge float32
	// Lift is how far a sample is moved off its surface for each metre from the lamp, so that it does not shade itself.
	Lift float32
}

func addLamp(s *Samples, l *Lamp) {
	for i := range int(s.Count) {
		way := triple{l.Position[0] - s.Position[0][i], l.Position[1] - s.Position[1][i], l.Position[2] - s.Position[2][i]}
		squared := way.dot(way)
		spent := float32(squared * l.PerArea)
		if !(spent < 1) {
			continue
		}
		distance, normal := sqrt(squared+Tiny), tripleAt(&s.Normal, i)
		near := 1 / distance
		beam, facing := atMost(atLeast(float32(way.dot(l.Cone)*near)+l.Edge, 0), 1), float32(way.dot(normal)*near)
		share := (1 - spent) * (1 - spent) / (float32(spent*Falloff) + 1) * (beam * beam * (3 - (beam + beam)))
		share *= atLeast(atMost(facing*(Wrap/Grazing), Wrap)+float32(facing*(1-Wrap)), s.Through[i])
		if !(share > 0) {
			continue
		}
		lift := distance * l.Lift
		share *= l.Map.seen(triple{float32(normal[0]*lift) - way[0], float32(normal[1]*lift) - way[1], float32(normal[2]*lift) - way[2]})
		pull := share * near * l.Brightness
		for k := range way {
			s.Lamps[k][i] += float32(share * l.Colour[k])
			s.Toward[k][i] += float32(way[k] * pull)
		}
	}
}

// SunMap is the sun's shadows on the models in a box. The sun is a spot light, far away. Places are from the eye.
type SunMap struct {
	Map                            DepthMap
	Position, Direction, Low, High [3]float32
	// Lift is how far a sample is moved off its surface, in metres, and Strength the share of the sun that a shadow takes.
	Lift, Strength float32
}

func addSunMap(s *Samples, m *SunMap) {
	for i := range int(s.Count) {
		p, inside := tripleAt(&s.Position, i), int32(s.ID[i]) > 0 && s.Finish[i] != Leaf && s.Sky[i] > 0
		away := triple(m.Direction).dot(tripleAt(&s.Normal, i))
		if s.Finish[i] == Flat && away > 0 {
			continue // it has no sun to lose
		}
		for k := range p {
			inside = inside && p[k] > m.Low[k] && p[k] < m.High[k]
			p[k] = float32(s.Normal[k][i]*m.Lift) + p[k] - m.Position[k]
		}
		if inside && s.Finish[i] == Matt && away > TurnedAway {
			s.Sun[i] = atMost(s.Sun[i], 1-m.Strength)
		} else if inside {
			s.Sun[i] = atMost(s.Sun[i], 1-float32((1-m.Map.seen(p))*m.Strength))
		}
	}
}
