package skylight

import "math"

const (
	// openSky is the share of the sky at which a place counts as wholly outdoors. The foot of a wall sees half.
	openSky = 0.42
	// Light that has come in is spread by the walls over about bounceReach metres, and bounce is how much that adds.
	bounceReach, bounce = 2.5, 1.0
	// faint keeps light that has died away from becoming a denormal number, which is slow.
	faint = 1e-12
)

// slants are the ways in which light from one quarter of the sky travels, as the shares that it takes along X, along Y and down.
var slants = [...][3]float32{{0.7, 0.15, 0.15}, {0.15, 0.7, 0.15}, {0.25, 0.25, 0.5}}

// beams is the light of each slant.
type beams [len(slants)]float32

// illuminate returns the brightness at each node, from 0 to 1.
func (l *lattice) illuminate() []float32 {
	light := make([]float32, len(l.marks))
	for quarter := range 4 {
		l.sweep(light, 1-quarter%2*2, 1-quarter/2*2)
	}
	spread := append([]float32(nil), light...)
	for range 2 {
		for axis := range l.steps {
			l.blur(spread, axis)
		}
	}
	for i, direct := range light {
		if l.marks[i]&outdoors == 0 {
			direct += bounce * spread[i]
		}
		// Colours are not linear: a quarter of the light looks half as bright.
		light[i] = float32(math.Sqrt(float64(min(direct/openSky, 1))))
	}
	l.fillBuried(light, spread)
	return light
}

// sweep adds the light that travels one way along X and one way along Y. Each node takes it from the three before it.
func (l *lattice) sweep(light []float32, alongX, alongY int) {
	height := l.size[2]
	plane := make([]beams, l.steps[0]) // the last X's, until each is replaced
	// behind returns the light that arrives over one edge. Past the lattice's side is the sky, where there is no roof.
	var sky, none beams
	for k := range sky {
		sky[k] = 1
	}
	behind := func(node, step int, axis uint8, first bool, from *beams) *beams {
		switch {
		case first && l.marks[node]&outdoors != 0:
			return &sky
		case first || l.marks[min(node, node-step)]&axis == 0:
			return &none
		default:
			return from
		}
	}
	for i := range l.size[0] {
		x := (l.size[0]-1)*(1-alongX)/2 + i*alongX
		for j := range l.size[1] {
			y := (l.size[1]-1)*(1-alongY)/2 + j*alongY
			column, beside, above := plane[y*height:][:height], plane[(y-min(j, 1)*alongY)*height:][:height], sky
			for z := height - 1; z >= 0; z-- {
				node := x*l.steps[0] + y*height + z
				if l.marks[node]&openZ == 0 {
					above = none
				}
				fromX, fromY := behind(node, alongX*l.steps[0], openX, i == 0, &column[z]), behind(node, alongY*height, openY, j == 0, &beside[z])
				var sum float32
				for k := range slants {
					above[k] = slants[k][0]*fromX[k] + slants[k][1]*fromY[k] + faint + slants[k][2]*above[k]
					sum += above[k]
				}
				column[z] = above
				light[node] += sum / float32(4*len(slants))
			}
		}
	}
}

// blur evens out the light along an axis, within each run of roofed nodes that no wall divides.
func (l *lattice) blur(light []float32, axis int) {
	step, count, kept := l.steps[axis], l.size[axis], float32(math.Exp(-l.frame.Scale/bounceReach))
	l.eachLine(axis, func(first int) {
		for _, way := range [...]int{step, -step} {
			node, sum, weight := first, float32(0), float32(0)
			for range count {
				if weight > 0 && (l.marks[min(node, node-way)]>>axis&1 == 0 || (l.marks[node]|l.marks[node-way])&outdoors != 0) {
					sum, weight = 0, 0
				}
				sum, weight = sum*kept+light[node], weight*kept+1
				light[node], node = sum/weight, node+way
			}
			first = node - way
		}
	})
}

// fillBuried gives each buried node the least light of the free nodes round it, so that it neither darkens the rock's face nor lets light through a wall.
func (l *lattice) fillBuried(light, least []float32) {
	for i, mark := range l.marks {
		least[i] = light[i]
		if mark&buried != 0 {
			least[i] = 1
		}
	}
	for axis, step := range l.steps {
		l.eachLine(axis, func(first int) {
			before, last := least[first], first+(l.size[axis]-1)*step
			for i := first; i <= last; i += step {
				before, least[i] = least[i], min(before, least[i], least[min(i+step, last)])
			}
		})
	}
	for i, mark := range l.marks {
		if mark&buried != 0 {
			light[i] = least[i]
		}
	}
}
