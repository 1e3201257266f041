package animals

import (
	"math"
	"sort"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
)

var (
	toothColour = paint.Hex(0xe4d8b4)
	pupilColour = paint.Hex(0x090706)
)

// addEye sets a dome in the skull's socket. An animal with teeth has a slit pupil.
func (b *builder) addEye(h *head, skull *patch) {
	const rows, columns = 12, 33
	const ahead = 0.22 // of the radius: how far forward the pupil is
	row, column := rowAt(skull, h.eye.X), 0
	for column < lipColumn(skull) && skull.at(row, column).position.Z > h.eye.Y {
		column++
	}
	skull.pinned = [2]int{row, column}
	socket := skull.at(row, column)
	gaze := geom.LookAlong(socket.normal.Add(geom.V3(1, 0.25, 0)), upwards)
	radius, around := h.eyeSize/2, arc(columns, 2*math.Pi, nil)
	b.add(newPatch(rows, columns, form{fine: true, sides: 8, weight: 3 * headWeight}, func(row, column int, p *point) {
		out := share(row, rows)
		v := around[column].Scale(out)
		p.position = socket.position.Add(gaze.Rotate(geom.V3(1.25*v.X, 0.62-0.72*out*out, 0.95*v.Y).Scale(radius)))
		pupil := geom.V2((v.X+ahead)/0.42, v.Y/0.42)
		if h.teeth > 0 {
			pupil = geom.V2((v.X+ahead)/0.2, v.Y/0.6)
		}
		p.lay(b.skin.eye.Scale(1.1-0.45*out-0.55*v.Y), 1)
		p.lay(pupilColour, max(geom.Smoothstep(1.15, 0.85, pupil.Len()), geom.Smoothstep(0.72, 0.88, out), geom.Smoothstep(0.45, 0.62, v.Y)))
		p.lay(paint.Grey(1), 0.9*bump(v.Dist(geom.V2(-0.45, 0.22))/0.09))
	}))
}

// addTeeth sets a row of teeth in a shell's lip, pointing up (1) or down (-1).
func (b *builder) addTeeth(h *head, shell *patch, direction float64) {
	rng, count := (b.skin.noise + paint.Noise(shell.columns)).RNG(), h.teeth
	first, scale := h.cheek+0.05, 1.0
	if direction > 0 {
		count, first, scale = count*3/4, first+0.1, 0.7
	}
	lip := lipLine(shell, first)
	for i := range count {
		t := (float64(i) + 0.5) / float64(count)
		length := h.toothSize * scale * (0.55 + 0.45*bump((t-0.58)/0.4)) * rng.Between(0.8, 1.15)
		root, outwards := lip(t)
		root = root.AddScaled(outwards, -0.3*length).AddScaled(upwards, -0.15*direction*length)
		tip := root.Add(geom.V3(0, -0.15, 1.15*direction).AddScaled(outwards, 0.08).Scale(length))
		tooth := b.addHorn(hornDesign{from: root, via: root.Lerp(tip, 0.5), to: tip, radius: 0.3 * length, flat: 0.8, colour: toothColour}, 1.1)
		tooth.each(func(_, _ int, p *point) { p.normal = p.normal.Add(geom.V3(0.5, 0, 0.6)).Normalize() }) // so that they catch the light
	}
}

// lipLine returns a function that follows a shell's lip at an even pace, from y at t = 0 round
// to the front of the mouth at t = 1.
func lipLine(shell *patch, y float64) func(t float64) (at, outwards geom.Vec3) {
	points, lengths := []geom.Vec3{shell.at(rowAt(shell, y), lipColumn(shell)).position}, []float64{0}
	for row := min(rowAt(shell, y)+1, shell.rows-1); row < shell.rows; row++ {
		p := shell.at(row, lipColumn(shell)).position
		lengths = append(lengths, lengths[len(lengths)-1]+max(p.Dist(points[len(points)-1]), minSize))
		points = append(points, p)
	}
	return func(t float64) (at, outwards geom.Vec3) {
		along := t * lengths[len(lengths)-1]
		i := max(sort.SearchFloat64s(lengths, along), 1)
		return points[i-1].Lerp(points[i], (along-lengths[i-1])/(lengths[i]-lengths[i-1])), points[i].Sub(points[i-1]).Cross(upwards).Normalize()
	}
}

// addCheek closes the back of the mouth with a sheet that stretches as the jaw opens.
func (b *builder) addCheek(h *head, jaw int) {
	const rows, columns, overlap = 5, 13, 0.02
	p := b.add(newPatch(rows, columns, form{half: true, fine: true, sides: 3, weight: 0.3 * headWeight}, func(row, column int, p *point) {
		t, down := share(column, columns), share(row, rows)
		y := h.cheek * geom.Lerp(min(t*2, 1), 0.8, geom.Smoothstep(0.5, 1, t))
		inwards := geom.Smoothstep(0.5, 1, t)
		p.position = geom.V3(h.width.at(y)*geom.Lerp(0.93, 0.9*jawWidth, down)*(1-inwards), y, h.lip.at(y)+overlap*(1-2*down))
		p.dorsal, p.shade = -0.25, 0.1+0.1*float64(column%2)
		p.lay(gumColour.Mix(throatColour, 0.3+2*inwards), geom.Smoothstep(0.33, 0.5, t))
	}))
	p.transform(h.space, rigid(b.skull)).each(func(row, _ int, pt *point) {
		pt.normal = geom.V3(pt.normal.X, pt.normal.Y, 0).Normalize()
		pt.binding = remesh.MixBindings(pt.binding, rigid(jaw), share(row, rows))
	})
}
