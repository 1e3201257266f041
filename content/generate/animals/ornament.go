package animals

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// addHorn makes a small horn, such as a claw or a tooth.
func (b *builder) addHorn(h hornDesign, weight float64) *patch {
	const rows, columns = 7, 7
	p := b.add(b.horn(h, rows, columns, weight))
	p.fine = true
	return p
}

// horn returns a curved cone. It is paired unless it lies in the middle plane.
func (b *builder) horn(h hornDesign, rows, columns int, weight float64) *patch {
	var stations [7]station
	for i := range stations {
		t := share(i, len(stations))
		radius := geom.Lerp(h.radius, h.tip, t*(0.7+0.3*t))
		stations[i] = station{parabola(h.from, h.via, h.to, t), radius * h.flat, radius}
	}
	side := sideways
	if direction := h.to.Sub(h.from).Normalize(); math.Abs(direction.X) > 0.9 {
		side = upwards
	}
	rings := sweep(stations[:], side, rows)
	if h.tip > 0 {
		rings = append(rings, dome(rings[rows-1], h.tip)...)
	}
	central := h.from.X == 0 && h.via.X == 0 && h.to.X == 0
	p := tube(rings, arc(columns, 2*math.Pi, nil), form{single: central, sides: 3, weight: weight})
	p.each(func(row, column int, pt *point) {
		grain := 0.12 * b.skin.noise.White(len(b.patches), column%(columns-1))
		pt.lay(h.colour.Scale(geom.Lerp(0.62, 1.12, math.Sqrt(share(row, p.rows)))-grain), 1)
	})
	return p
}

// addHeadgear makes the horns, crest and frill, in the head's space.
func (b *builder) addHeadgear(h *head) {
	const weight = 0.7 * headWeight
	for _, horn := range h.horns {
		b.add(b.horn(horn, 12, 13, weight))
	}
	if h.crest != nil {
		const rows, columns = 48, 25
		b.add(b.horn(*h.crest, rows, columns, weight)).each(func(row, _ int, p *point) {
			t := share(row, rows)
			p.cover = h.crest.colour.Mix(b.skin.marks, 0.55*geom.Smoothstep(0.2, 1, math.Sin(t*t*26)))
			p.accent, p.faded = 0.7*geom.Smoothstep(0.05, 0.4, t), 1
			p.bare, p.dorsal = 0.5*geom.Smoothstep(0.1, 0.45, t), 0.8
		})
	}
	if h.frill != nil {
		b.addFrill(*h.frill, weight)
	}
}

// frillSpread is the angle from the top of a frill to each of its lower corners, in radians.
const frillSpread = 1.95

// at returns a point of the frill's middle surface, by its angle from the top and its share of the way out.
func (f frillDesign) at(angle, out float64) geom.Vec3 {
	sin, cos := math.Sincos(angle)
	reach := out * (1 - 0.35*geom.Smoothstep(0.6*frillSpread, frillSpread, angle))
	back := f.sweep * (0.86 + 0.14*cos) * reach * (1.35 - 0.35*reach)
	return geom.V3(f.width/2*sin*reach, f.root.X-back, f.root.Y+f.height*cos*reach)
}

// addFrill makes a shield whose rows run out over its face and back behind it.
func (b *builder) addFrill(f frillDesign, weight float64) {
	const rows, columns, thickness = 57, 41, 0.05
	b.add(newPatch(rows, columns, form{half: true, vital: true, sides: 2, weight: 0.9 * weight}, func(row, column int, p *point) {
		t, around := 2*share(row, rows)-1, share(column, columns)
		out := 1 - math.Abs(t)
		p.position = f.at(around*frillSpread, out)
		p.position.Y -= math.Copysign(thickness, t) * math.Sqrt(math.Abs(t)*(1-around*around*around))
		p.dorsal, p.along = 0.3, out
		p.shade = 0.12*out*math.Sin(around*44) + 0.5*bump((1-out)/0.12)
		if t >= 0 { // the back lies in the neck's shade already
			p.dorsal, p.shade, p.accent = -0.2, p.shade-0.35, 0.4*out
		} else {
			spot := geom.V2((around-0.3)/0.2, (out-0.64)/0.19).Len()
			p.accent = max(bump(spot*0.9), 0.6*bump((out-0.84)/0.08))
			p.shade += 0.5*bump((spot-1.15)/0.22) + 0.6*bump(spot/0.3) - 0.15*p.accent
		}
	}))
	for i := range f.knobs {
		angle := frillSpread * 0.93 * (float64(i) + 0.5) / float64(f.knobs)
		from, to := f.at(angle, 0.92), f.at(angle, 1.1)
		b.addHorn(hornDesign{from: from, via: from.Lerp(to, 0.55), to: to, radius: 0.05 * f.width, flat: 0.9, colour: b.skin.horn}, 0.4*weight)
	}
}

// addArmour makes the spikes and plates, each fixed to the part of the trunk that it stands on.
func (b *builder) addArmour() {
	for _, spike := range b.spikes {
		b.add(b.horn(spike, 12, 13, 1)).transform(geom.Identity(), nearest(b.spine, spike.from).binding)
	}
	for _, row := range b.plates {
		scale := func(y float64) float64 {
			end := row.from
			if (y > row.peak) == (row.to > row.from) {
				end = row.to
			}
			return geom.Lerp(1, 0.3, geom.Smoothstep(row.peak, geom.Lerp(row.peak, end, 1.1), y))
		}
		ys := []float64{row.peak}
		if row.count > 1 {
			ys = spread(row.from, row.to, row.count, scale)
		}
		for i, y := range ys {
			b.addPlate(row, b.ringAtY(y), scale(y), row.lean*float64(i%2*2-1))
		}
	}
}

func (b *builder) addPlate(d plateDesign, r *ring, scale, lean float64) {
	const rows, columns = 11, 17
	height, half := d.height*scale, d.length*scale/2
	up := r.up.Scale(math.Cos(lean)).AddScaled(r.side, math.Sin(lean))
	root := r.centre.AddScaled(up, 0.88*r.deep)
	rise := func(t, back float64) geom.Vec3 {
		return root.AddScaled(up, t*height+0.1*r.deep*min(4*t, 1)).AddScaled(r.axis, -back*height)
	}
	thick := 0.07 * height
	rings := sweep([]station{
		{rise(0, 0), 1.2 * thick, 0.5 * half}, {rise(0.42, 0.03), 0.8 * thick, half},
		{rise(0.72, 0.08), 0.5 * thick, 0.62 * half}, {rise(1, 0.15), 0, 0},
	}, r.side, rows)
	lens := arc(columns, 2*math.Pi, func(v geom.Vec2) geom.Vec2 { return geom.V2(v.X*math.Abs(v.X), v.Y) })
	p := b.add(tube(rings, lens, form{single: true, sides: 2, weight: 0.7, prominence: 0.8})).transform(geom.Identity(), r.binding)
	p.each(func(row, column int, pt *point) {
		t := share(row, rows)
		edge := max(math.Abs(lens[column].Y), t)
		pt.normal = r.side.Scale(math.Copysign(1, float64(columns/2-column))).AddScaled(up, 0.35)
		if column%(columns/2) == 0 {
			pt.normal = up
		}
		pt.normal, pt.dorsal, pt.along = pt.normal.Normalize(), 0.8, r.along
		pt.lay(d.colour.Scale(1.1-0.3*b.skin.noise.White(column, len(b.patches))).Mix(b.skin.marks, geom.Smoothstep(0.7, 1.05, edge)), 0.75*geom.Smoothstep(0.05, 0.55, t))
	})
}
