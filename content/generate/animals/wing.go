package animals

import (
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// wingDesign is a spread wing of skin, stretched from an arm and one long finger to the flank.
type wingDesign struct {
	shoulder, elbow, wrist, knuckle, tip geom.Vec3
	// root is where the trailing edge meets the body.
	root          geom.Vec3
	radius, taper float64
	claws         int
	colour        paint.Colour
}

func readWing(t *tomlfile.Table, skin skinDesign) *wingDesign {
	t.Require("shoulder", "elbow", "wrist", "knuckle", "tip", "root", "size")
	var zero geom.Vec3
	w := &wingDesign{
		shoulder: place(t, "shoulder", zero), elbow: place(t, "elbow", zero), wrist: place(t, "wrist", zero),
		knuckle: place(t, "knuckle", zero), tip: place(t, "tip", zero), root: place(t, "root", zero),
		radius: size(t, "size", 1) / 2, taper: t.Float("taper", 0.3, 0, 0.8), claws: t.Int("claws", 3, 0, 5),
		colour: colour(t, "colour", skin.flank),
	}
	if t.Failed() {
		return w
	}
	last := 0.0
	for i, joint := range []geom.Vec3{w.shoulder, w.elbow, w.wrist, w.knuckle, w.tip} {
		if joint.X < last+minSize {
			t.Errorf([...]string{"shoulder", "elbow", "wrist", "knuckle", "tip"}[i], "give the right wing, spread, so that x is above 0 and rises from each joint to the next")
			break
		}
		last = joint.X
	}
	if w.root.Y >= w.shoulder.Y || w.root.X < 0 || w.root.X >= w.knuckle.X {
		t.Errorf("root", "must be on the right flank or leg, behind the shoulder")
	}
	return w
}

var forwards = geom.Vec3{Y: 1}

// addWing makes a pair of wings. Each has a chain of joints along its leading edge, and from
// each of those a rib that carries the skin behind it, so that the wing can be furled.
func (b *builder) addWing(w *wingDesign) {
	const (
		rows, columns = 120, 13
		fingerBow     = 0.035 // share of the finger's length by which it curves forward
	)
	finger := w.tip.Sub(w.knuckle)
	phalanx := func(t float64) geom.Vec3 {
		return w.knuckle.AddScaled(finger, t).AddScaled(forwards, 4*fingerBow*finger.Len()*t*(1-t))
	}
	places := []geom.Vec3{w.shoulder, w.elbow, w.wrist, w.knuckle, phalanx(0.35), phalanx(0.68)}
	at := func(centre geom.Vec3, wide, deep float64) station {
		return station{centre, wide * w.radius, deep * w.radius}
	}
	rings := sweep([]station{
		at(w.shoulder.XY().Sub(geom.V2(0.6*w.shoulder.X, 0)).At(w.shoulder.Z), 1.4, 1.1), at(w.shoulder.Lerp(w.elbow, 0.3), 1.25, 0.95),
		at(w.elbow, 0.7, 0.62), at(w.elbow.Lerp(w.wrist, 0.35), 0.8, 0.6), at(w.wrist, 0.5, 0.42), at(w.wrist.Lerp(w.knuckle, 0.6), 0.36, 0.3),
		at(w.knuckle, 0.42, 0.38), at(phalanx(0.1), 0.3, 0.26), at(places[4], 0.26, 0.22), at(places[5], 0.18, 0.15), at(w.tip, 0.05, 0.05),
	}, forwards, rows)

	var bones, ribs []handover
	parent := b.chest
	for i, name := range []string{"shoulder", "elbow", "wrist", "knuckle", "finger_1", "finger_2"} {
		parent = b.pair("wing_"+name, parent, places[i])
		r := nearest(rings, places[i])
		bones = append(bones, handover{r.along, r.wide, parent})
		if i > 0 {
			ribs = append(ribs, handover{along: r.along, joint: b.pair(fmt.Sprint("wing_rib_", i), parent, places[i])})
		}
	}
	bindRings(rings, b.chest, bones)
	end := rings[len(rings)-1]
	arm := b.add(tube(slices.Concat(rings, dome(end, 2*end.wide)), arc(columns, 2*math.Pi, nil), form{bends: true, vital: true, sides: 4, weight: 0.9}))
	arm.each(func(row, _ int, p *point) {
		p.dorsal = 0.75 * p.normal.Z
		for _, bone := range bones[1:] {
			p.shade += 0.2 * bump((rings[min(row, rows-1)].along-bone.along)/(1.5*bone.reach))
		}
	})
	b.graft(arm, 0.2, func(row int) float64 {
		return w.radius * geom.Smoothstep(bones[1].along, bones[0].along, rings[min(row, rows-1)].along)
	})
	ribs = append(ribs, handover{along: end.along, joint: parent}) // the tip needs none
	for _, side := range []float64{1, -1} {
		b.addMembrane(w, rings, ribs, side)
	}
	for i := range w.claws {
		way := geom.V3(0.5+1.2*(share(i, w.claws)-0.5), 1, 0.25*float64(i%2)).Normalize().Scale(2.2 * w.radius)
		b.addHorn(hornDesign{
			from: w.knuckle, via: w.knuckle.AddScaled(way, 0.6), to: w.knuckle.Add(way).AddScaled(upwards, -0.7*w.radius),
			radius: 0.2 * w.radius, flat: 1, colour: b.skin.claw,
		}, 0.8).transform(geom.Identity(), rigid(bones[2].joint))
	}
}

// addMembrane makes the top (side 1) or the underside (-1) of a wing's skin. Its rows run from the body to the tip.
func (b *builder) addMembrane(w *wingDesign, arm []ring, ribs []handover, side float64) {
	const (
		columns = 33
		camber  = 0.05 // share of the chord by which it bellies up
		fibres  = 150  // radians of the pattern of stiffening fibres, along the span
	)
	knuckle, span := ribs[2].along, arm[len(arm)-1].along
	chord := w.root.Sub(w.shoulder)
	chord.X = 0
	trailing := func(r *ring) geom.Vec3 {
		// The chord narrows to the knuckle by the taper, and then curves in to nothing at the tip.
		outer := max(0, r.along-knuckle) / (span - knuckle)
		t := min(r.along/knuckle, 1)
		width := (1 - w.taper*t*(2-t)) * math.Pow(max(0, 1-outer*outer), 0.85)
		// It takes no account of the bends of the elbow and wrist.
		edge := arm[0].centre.Lerp(w.knuckle, t).Lerp(r.centre, geom.Smoothstep(0.7, 1, t)).AddScaled(chord, width)
		return edge.AddScaled(w.root.Sub(arm[0].centre.Add(chord)), (1-t)*(1-t))
	}
	flank := b.ringAtY(w.root.Y).binding
	// behind returns what carries the trailing edge: the flank, and then each rib in turn.
	behind := func(along float64) asset.Binding {
		binding, from := flank, 0.0
		for _, rib := range ribs {
			binding = remesh.MixBindings(binding, rigid(rib.joint), (along-from)/max(rib.along-from, minSize))
			from = rib.along
		}
		return binding
	}
	p := b.add(newPatch(len(arm), columns, form{bends: true, vital: true, sides: 2, weight: 0.9}, func(row, column int, p *point) {
		r, t := &arm[row], share(column, columns)
		edge := trailing(r)
		p.position = r.centre.Lerp(edge, t).AddScaled(upwards, 4*camber*edge.Dist(r.centre)*t*(1-t)+side*0.3*r.deep*(1-t)*(1-t))
		p.binding = remesh.MixBindings(r.binding, behind(r.along), min(1, 2*t))
		out := r.along / span
		p.dorsal, p.along, p.faded = 0.7*side, r.along, 0.5
		skin := w.colour.Scale(1 + 0.1*b.skin.noise.At(9*out, 3*t) + 0.06*math.Sin(fibres*(out-0.12*t*out)))
		if side < 0 {
			skin = skin.Mix(b.skin.accent, 0.15)
		}
		skin = skin.Mix(b.skin.accent, 0.5*bump((out-0.66-0.1*t)/0.07)).Mix(b.skin.marks, 0.75*max(geom.Smoothstep(0.7, 0.92, out), geom.Smoothstep(0.78, 1, t)))
		p.lay(skin, 0.9*geom.Smoothstep(0.02, 0.25, t)*geom.Smoothstep(0.02, 0.12, out))
		p.shade = 0.2 * bump(t/0.12)
	}))
	p.faceTowards(upwards.Scale(side))
	if side < 0 { // the sun shines through it
		p.each(func(_, column int, pt *point) {
			pt.normal = pt.normal.Neg().Lerp(forwards.Neg(), 0.3).Normalize()
			pt.shade += 0.15 + 0.45*bump(share(column, columns)/0.2)
		})
	}
}
