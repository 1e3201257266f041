package animals

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	limbRows, limbColumns = 84, 53
	digitRows             = 10
	digitColumns          = 13
)

var upwards = geom.Vec3{Z: 1}

// stands reports whether the limb is a leg rather than an arm.
func (l limbDesign) stands() bool { return l.foot.Z < 3*l.pad.Y }

func (l limbDesign) stations() []station {
	at := func(centre geom.Vec3, half geom.Vec2) station { return station{centre, half.X, half.Y} }
	inside := l.hip.Lerp(l.ankle, 0.5).Sub(l.knee).XY().Normalize().At(0) // of the bend, where the flesh is
	stations := []station{
		at(l.hip.Add(geom.V3(-0.35*l.thigh.X, 0, 0.12*l.thigh.Y)), l.thigh.Scale(0.84)),
		at(l.hip.Lerp(l.knee, 0.25), l.thigh),
		at(l.hip.Lerp(l.knee, 0.62), l.thigh.Lerp(l.kneeCap, 0.27)),
		at(l.knee.AddScaled(inside, 0.3*l.kneeCap.Y), l.kneeCap),
		at(l.knee.Lerp(l.ankle, 0.3), l.calf),
		at(l.knee.Lerp(l.ankle, 0.78), l.shank.Lerp(l.calf, 0.17)),
		at(l.ankle, l.shank.Scale(1.06)),
		at(l.ankle.Lerp(l.foot, 0.5), l.shank.Lerp(l.pad, 0.2).Scale(0.9)),
		at(l.foot, l.pad),
	}
	if l.stands() {
		stations = append(stations, at(l.foot.XY().At(0), l.pad.Scale(1.04)))
	}
	return stations
}

// addLimb makes a pair of legs or arms, each a tube from inside the trunk to the ball of the foot.
func (b *builder) addLimb(name string, l limbDesign, parent int) {
	hip := b.pair(name+"_hip", parent, l.hip)
	knee := b.pair(name+"_knee", hip, l.knee)
	ankle := b.pair(name+"_ankle", knee, l.ankle)
	foot := b.pair(name+"_foot", ankle, l.foot)

	rows, columns := limbRows, limbColumns
	if !l.stands() {
		rows, columns = limbRows*3/4, limbColumns/2-1
	}
	rings := sweep(l.stations(), sideways, rows)
	atKnee, atAnkle, atFoot := nearest(rings, l.knee).along, nearest(rings, l.ankle).along, nearest(rings, l.foot).along
	for i := range rings { // level rings let a deep thigh taper to the knee without folding over itself
		r := &rings[i]
		r.face(r.axis.Lerp(upwards.Neg(), 0.85*geom.Smoothstep(atAnkle, atKnee, r.along)), sideways)
	}
	bindRings(rings, parent, []handover{
		{0.2 * atKnee, 0.4 * atKnee, hip}, {atKnee, l.kneeCap.Y, knee}, {atAnkle, l.shank.Y, ankle},
		{atFoot - 0.6*l.pad.Y, 0.6 * l.pad.Y, foot},
	})
	end, endLength, weight := rings[len(rings)-1], l.pad.Y, 0.8
	if l.stands() {
		endLength, weight = minSize, 1
	}
	rings = slices.Concat(dome(rings[0], -0.52*l.thigh.Y), rings, dome(end, endLength))
	p := b.add(tube(rings, arc(columns, 2*math.Pi, nil), form{bends: true, vital: l.stands(), sides: 4, weight: weight}))
	if l.stands() {
		p.edge[0] = p.rows - 1 - domeRings // the rim of the sole
	}
	p.each(func(row, column int, pt *point) {
		along, around := rings[row].along, share(column, p.columns)
		pt.position.Z = max(pt.position.Z, 0)
		height := geom.Smoothstep(1.2*atKnee, -0.3*atKnee, along)
		pt.dorsal = geom.Lerp(-0.42, 0.05+0.6*height, geom.Smoothstep(-0.9, 0.1, pt.normal.X))
		joints := bump((along-atKnee)/l.kneeCap.Y) + bump((along-atAnkle)/l.shank.Y/1.5) + bump((along-atFoot)/l.pad.Y)
		pt.shade = (0.06+0.26*joints)*b.fold(float64(row)/2.6, 4*around) + 0.2*geom.Smoothstep(atKnee, atFoot, along)
		pt.shade += 0.2 * bump((along-0.55*atKnee)/(0.4*atKnee)) * muscles(around-0.06*along/atKnee)
		pt.shade += 0.2 * bump((along-geom.Lerp(atKnee, atAnkle, 0.6))/(0.4*(atAnkle-atKnee))) * muscles(around+0.03)
	})
	b.graft(p, 0.2, func(row int) float64 {
		return 0.7 * l.thigh.X * geom.Smoothstep(1.2*atKnee, 0.3*atKnee, rings[row].along)
	})
	for _, centre := range []geom.Vec3{l.hip.Lerp(l.knee, 0.3), l.hip.Lerp(l.knee, 0.75)} {
		b.masses = append(b.masses, sphere{centre, 0.9 * l.thigh.X})
	}
	for i := range l.toes {
		b.addDigit(l, i, rigid(foot))
	}
}

// muscles is the shading round a limb: two grooves on its outer side, with a lit swell between.
func muscles(around float64) float64 {
	return bump((around-0.13)/0.025) + bump((around-0.3)/0.03) - 0.6*bump((around-0.21)/0.06)
}

// addDigit makes a toe or finger and its claw. They are counted from the inside.
func (b *builder) addDigit(l limbDesign, i int, binding asset.Binding) {
	place := 0.0 // from -0.5 on the inside to 0.5 on the outside
	if l.toes > 1 {
		place = share(i, l.toes) - 0.5
	}
	length, radius, claw := l.toeLength*(1-0.7*place*place), l.toeRadius, l.claw
	ahead, down := geom.Facing(-place*l.spread).At(0), upwards.Neg()
	root := l.foot.AddScaled(sideways, place*l.pad.X*0.8)
	root.Z = max(root.Z, radius) + 0.4*radius
	knuckle := root.AddScaled(ahead, 0.55*length).XY().At(0.9 * radius)
	tip := root.AddScaled(ahead, length).XY().At(0.7 * radius)
	switch {
	case !l.stands(): // fingers fan out one above another, and curl inwards
		ahead, down = geom.AxisAngle(sideways, -place*l.spread).Rotate(l.foot.Sub(l.ankle).Normalize()), geom.V3(-0.7, -0.3, -0.6)
		root = l.foot
		knuckle, tip = root.AddScaled(ahead, 0.55*length), root.AddScaled(ahead, length).AddScaled(down, 0.25*length)
	case i == 0 && l.sickle > 0: // held clear of the ground
		knuckle.Z, tip, claw = root.Z+0.3*radius, root.AddScaled(ahead, 0.55*length).AddScaled(upwards, 0.22*length), l.sickle
		knuckle = root.Lerp(knuckle, 0.6)
	}
	rings := sweep([]station{{root, 1.15 * radius, 1.25 * radius}, {knuckle, radius, 0.95 * radius}, {tip, 0.8 * radius, 0.72 * radius}}, sideways, digitRows)
	end := rings[len(rings)-1]
	p := b.add(tube(append(rings, dome(end, 0.5*radius)...), arc(digitColumns, 2*math.Pi, nil), form{fine: true, sides: 4, weight: 0.8}))
	p.transform(geom.Identity(), binding).each(func(row, _ int, pt *point) {
		pt.position.Z = max(pt.position.Z, 0)
		pt.shade, pt.dorsal = 0.12+0.2*float64(row%2), 0.05
	})
	if claw == 0 {
		return
	}
	point := tip.AddScaled(end.axis, 0.9*claw).AddScaled(down, 0.45*claw).AddScaled(ahead, 0.6*claw*max(end.axis.Z, 0))
	point.Z = max(point.Z, 0)
	b.addHorn(hornDesign{
		from: tip, via: tip.AddScaled(end.axis, 0.55*claw), to: point,
		radius: max(0.75*radius, 0.2*claw), flat: geom.Clamp(2*radius/claw, 0.6, 1.1), colour: b.skin.claw,
	}, 1).transform(geom.Identity(), binding)
}
