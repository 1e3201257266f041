package animals

import (
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// finDesign is a blade of flesh: a flipper, or a fin on the back or tail.
type finDesign struct {
	from, via, to geom.Vec3
	// wide and thick are halves, where it is widest.
	wide, thick float64
}

func readFin(t *tomlfile.Table) finDesign {
	t.Require("from", "to", "width")
	f := finDesign{from: place(t, "from", geom.Vec3{}), to: place(t, "to", upwards), wide: size(t, "width", 1) / 2}
	f.via, f.thick = place(t, "via", f.from.Lerp(f.to, 0.5)), size(t, "thickness", max(minSize, 0.4*f.wide))/2
	if min(f.from.Dist(f.via), f.via.Dist(f.to), f.from.Dist(f.to)) < minSize {
		t.Errorf("to", "from, via and to must be three different places")
	}
	return f
}

func readFlipper(t *tomlfile.Table) finDesign {
	f := readFin(t)
	if !t.Failed() && (f.from.X <= 0 || f.to.X <= f.from.X) {
		t.Errorf("from", "give the right flipper, whose x is above 0 and rises to its tip; the left is its mirror image")
	}
	return f
}

func (f finDesign) at(t float64) geom.Vec3 { return parabola(f.from, f.via, f.to, t) }

// rings returns the blade's sections. Its root is that share of its greatest width.
func (f finDesign) rings(root float64) []ring {
	const rows = 40
	// The blade is flat across the plane that holds its length and the animal's.
	across := f.to.Sub(f.from).Cross(forwards).Normalize()
	if across == (geom.Vec3{}) {
		across = sideways
	}
	at := func(t, wide, thick float64) station { return station{f.at(t), thick * f.thick, wide * f.wide} }
	return sweep([]station{
		at(0, root, 1.5), at(0.2, geom.Lerp(root, 1, 0.2), 1.2), at(0.45, min(1, 1.6-root), 0.8),
		at(0.72, min(0.78, 1.42-root), 0.5), at(0.92, 0.36-0.15*root, 0.28), at(1, 0.03, 0.05),
	}, across, rows)
}

// blade makes the skin on a fin's rings.
func (b *builder) blade(f finDesign, rings []ring) {
	const columns, bones = 33, 5
	lens := arc(columns, 2*math.Pi, func(v geom.Vec2) geom.Vec2 { return geom.V2(v.X*math.Sqrt(math.Abs(v.X)), v.Y) })
	central := f.from.X == 0 && f.via.X == 0 && f.to.X == 0
	p := b.add(tube(rings, lens, form{single: central, vital: true, bends: !central, sides: 4, weight: 1}))
	p.each(func(row, column int, pt *point) {
		t := share(row, p.rows)
		pt.dorsal = geom.Lerp(0.8*geom.Smoothstep(-0.5, 0.3, pt.normal.Z)-0.3, 0.7, t*t)
		if central {
			pt.dorsal = 0.6
		}
		pt.shade = 0.1*t*math.Cos(bones*math.Pi*lens[column].Y) + 0.25*t*t
	})
	b.graft(p, 0.2, func(row int) float64 { return 2 * f.thick * geom.Smoothstep(0.45, 0.1, share(row, p.rows)) })
}

// addFins makes the fins, each fixed to the part of the trunk that it grows from.
func (b *builder) addFins() {
	for _, f := range b.fins {
		rings := f.rings(1)
		for i := range rings {
			rings[i].binding = nearest(b.spine, rings[i].centre).binding
		}
		b.blade(f, rings)
	}
}

// addFlippers makes each pair of flippers, with three joints in each.
func (b *builder) addFlippers() {
	const stalk = 0.55 // share of its greatest width that a flipper has at the body
	for n, f := range b.flippers {
		rings, trunk := f.rings(stalk), b.chest
		if f.from.Y < (b.hips+b.shoulders)/2 {
			trunk = b.pelvis
		}
		var chain []handover
		parent := trunk
		for i, t := range []float64{0.1, 0.4, 0.7} {
			parent = b.pair(fmt.Sprintf("flipper_%d_%d", n+1, i+1), parent, f.at(t))
			chain = append(chain, handover{nearest(rings, f.at(t)).along, 0.15 * f.from.Dist(f.to), parent})
		}
		bindRings(rings, trunk, chain)
		b.blade(f, rings)
	}
}
