package animals

import (
	"math"
	"sort"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// The head is made in its own space: a unit long on +Y from the end of the neck.
const (
	headRows                 = 68
	skullColumns, jawColumns = 41, 25
	// lipShare is how much of a shell's columns are outside the mouth.
	lipShare = 0.75
	// nape is how far the head reaches back into the neck, and muzzle the length over which the snout rounds off.
	nape, muzzle = 0.14, 0.09
	// jawWidth and jawLength are shares of the skull's, so that the upper teeth pass outside it.
	jawWidth, jawLength = 0.88, 0.975
	// headWeight is how much more an error in the head's shape counts than one in the body's.
	headWeight = 2.4
)

var (
	gumColour    = paint.Hex(0x8a504a)
	throatColour = paint.Hex(0x3c1514)
)

// head is a headDesign with its profile made smooth.
type head struct {
	headDesign
	top, lip, chin, width curve
	space                 geom.Transform // to the model's
}

func newHead(design headDesign, neckEnd geom.Vec3) *head {
	h := &head{headDesign: design}
	var ats []float64
	for _, s := range h.sections {
		ats = append(ats, s.at)
	}
	h.top = curveOf(ats, h.sections, func(s headSection) float64 { return s.top })
	h.lip = curveOf(ats, h.sections, func(s headSection) float64 { return s.lip })
	h.chin = curveOf(ats, h.sections, func(s headSection) float64 { return s.chin })
	h.width = curveOf(ats, h.sections, func(s headSection) float64 { return s.width / 2 })
	h.space = geom.Transform{Position: neckEnd, Rotation: geom.Orient(0, h.pitch, 0), Scale: h.length}
	return h
}

// socket is a cross-section just inside the back of the head, for the neck to run into.
func (h *head) socket() station {
	const at, fit = 0.13, 0.86
	top, chin := h.top.at(at), h.chin.at(at)
	return station{h.space.Apply(geom.V3(0, at, (top+chin)/2)), fit * h.length * h.width.at(at), fit * h.length * (top - chin) / 2}
}

func (b *builder) addHead(h *head) {
	const hinge = 0.08
	jawJoint := b.joint("jaw", b.skull, h.space.Apply(geom.V3(0, hinge, h.lip.at(hinge)-0.03)))

	skull, jaw := b.add(h.shell(false)), b.add(h.shell(true))
	h.sculpt(skull, b.skin.noise)
	first := len(b.patches)
	b.addEye(h, skull)
	b.addTeeth(h, skull, -1)
	b.addHeadgear(h)
	for _, p := range b.patches[first:] {
		p.transform(h.space, rigid(b.skull))
	}
	first = len(b.patches)
	b.addTeeth(h, jaw, 1)
	for _, p := range b.patches[first:] {
		p.transform(h.space, rigid(jawJoint))
	}
	b.mount(h, skull, b.skull)
	b.mount(h, jaw, jawJoint)
	b.addCheek(h, jawJoint)
}

// mount colours a shell and sets it on the neck.
func (b *builder) mount(h *head, shell *patch, joint int) {
	h.colour(shell, b.skin)
	shell.edge[1] = lipColumn(shell)
	shell.transform(h.space, rigid(joint))
	b.graft(shell, 0, func(row int) float64 { return 0.09 * h.length * geom.Smoothstep(0.38, 0.22, share(row, headRows)) })
	shell.each(func(row, _ int, p *point) { p.faded = geom.Smoothstep(0.2, 0.45, share(row, headRows)) })
}

// shell returns the skull or the jaw: an arch that stands on the lip line, closed by the palate or the tongue.
func (h *head) shell(isJaw bool) *patch {
	columns, ridge, width, length, taper := skullColumns, h.top, 1.0, 1.0, 0.26
	if isJaw {
		columns, ridge, width, length, taper = jawColumns, h.chin, jawWidth, jawLength, 0.2
	}
	section := make(outline, columns)
	for i := range section {
		section[i] = shellSection(share(i, columns)/lipShare, taper)
	}
	var y, round, wide, lip, rise float64
	return newPatch(headRows, columns, form{half: true, vital: true, sides: 1, weight: headWeight}, func(row, column int, p *point) {
		if column == 0 {
			t := share(row, headRows)
			y = geom.Lerp(-nape, 1, geom.Lerp(t, geom.Smoothstep(0, 1, t), 0.6))
			beyond := max(-y/nape, (y-1+muzzle)/muzzle, 0)
			round = math.Sqrt(max(0, 1-beyond*beyond))
			wide, lip = h.width.at(y)*width*round, h.lip.at(y)
			rise = (ridge.at(y) - lip) * round
		}
		p.position = geom.V3(wide*section[column].X, y*length, lip+rise*section[column].Y)
		p.dorsal = geom.Lerp(-0.25, 0.9, section[column].Y*section[column].Y)
		if isJaw {
			p.dorsal = geom.Lerp(-0.2, -1, section[column].Y)
		}
		p.dorsal = geom.Lerp(-0.15, p.dorsal, round*round) // all columns meet at the tip, so they must agree there
	})
}

// shellSection runs from the ridge at t = 0 to the lip at t = 1, and on across the mouth.
func shellSection(t, taper float64) geom.Vec2 {
	const squareness = 0.72
	if t > 1 {
		inwards := (t - 1) / (1/lipShare - 1)
		return geom.V2(1-inwards, 0.1*geom.Smoothstep(0, 0.6, inwards))
	}
	sin, cos := math.Sincos(t * math.Pi / 2)
	up := geom.Lerp(cos, math.Pow(max(cos, 0), squareness), cos)
	return geom.V2(math.Pow(sin, squareness)*(1-taper*up*up), up)
}

func lipColumn(shell *patch) int { return int(lipShare * float64(shell.columns-1)) }

// rowAt returns the first row of a shell that is at least y forward.
func rowAt(shell *patch, y float64) int {
	return sort.Search(shell.rows-1, func(row int) bool { return shell.at(row, shell.columns-1).position.Y >= y })
}

// sculpt gives the skull its eye socket, brow, cheekbone, nostril and the hollows between them.
func (h *head) sculpt(skull *patch, noise paint.Noise) {
	eye, size := h.eye, h.eyeSize
	midway := func(y float64) geom.Vec2 { return geom.V2(y, geom.Lerp(h.lip.at(y), h.top.at(y), 0.5)) }
	fromEye := func(p *point) float64 { return geom.V2(p.position.Y, p.position.Z).Dist(eye) / size }
	depth := h.top.at(eye.X) - h.lip.at(eye.X)
	features := []struct {
		at, radii           geom.Vec2
		rise, shade, accent float64
	}{
		{eye, geom.V2(size, 0.8*size), -0.25 * size, 0.5, 0},
		{eye.Add(geom.V2(0, 0.5*size)), geom.V2(1.1*size, 0.2*size), 0, 0.35, 0},
		{eye.Add(geom.V2(0.2*size, 0.95*size)), geom.V2(1.5*size, 0.5*size), h.brow, 0.05, 0.5},
		{eye.Add(geom.V2(-0.3*size, -0.45*depth)), geom.V2(0.13, 0.13*depth), 0.9 * h.hollows, -0.18, 0},
		{midway(geom.Lerp(eye.X, h.nostril.X, 0.42)), geom.V2(0.14, 0.18*depth), -1.2 * h.hollows, 11 * h.hollows, 0.15},
		{midway(eye.X - 0.17), geom.V2(0.045, 0.22*depth), -h.hollows, 11 * h.hollows, 0},
		{h.nostril, geom.V2(0.06, 0.04), 0.012, -0.2, 0},
		{h.nostril, geom.V2(0.04, 0.016), -0.008, 1.2, 0},
	}
	skull.each(func(_, column int, p *point) {
		if column > lipColumn(skull) {
			return
		}
		rise := 0.0
		for _, f := range features {
			amount := bump(geom.V2((p.position.Y-f.at.X)/f.radii.X, (p.position.Z-f.at.Y)/f.radii.Y).Len())
			rise, p.shade, p.accent = rise+f.rise*amount, p.shade+f.shade*amount, max(p.accent, f.accent*amount)
		}
		p.shade += 0.22 * bump((p.position.Z-h.top.at(p.position.Y))/0.04) * noise.At(40*p.position.Y, 40*p.position.X) // a rough snout
		p.shade += 0.12 * bump(fromEye(p)/4) * math.Sin(9*fromEye(p))                                                   // wrinkles round the eye
		p.position = p.position.AddScaled(p.normal, rise*geom.Smoothstep(0, 0.03, p.position.X))
	})
	skull.findNormals()
}

// colour paints a shell's lips, beak and mouth.
func (h *head) colour(shell *patch, skin skinDesign) {
	lip := lipColumn(shell)
	shell.each(func(row, column int, p *point) {
		y := p.position.Y
		mouth := geom.Smoothstep(h.cheek-0.08, h.cheek, y)
		if h.beak < 1 {
			p.lay(skin.horn.Scale(0.75).Mix(skin.claw, geom.Smoothstep(h.beak-0.1, 1.05, y)), geom.Smoothstep(-0.01, 0.01, y-h.beak-0.05*p.dorsal))
		}
		switch fromLip := column - lip; {
		case fromLip > 0:
			p.shade = 0.25 * bump(float64(shell.columns-1-column))
			p.lay(throatColour.Mix(gumColour, geom.Smoothstep(h.cheek-0.1, h.cheek+0.4, y)), geom.Smoothstep(0, 0.1, y))
		case fromLip == 0:
			p.shade += 0.15 + 0.45*mouth
			p.normal = shell.at(row, column-1).normal // the mouth's side of the edge is seldom seen
		case fromLip > -3:
			p.shade += mouth * (0.25*float64(row%2) - 0.15) // the row of scales along the lip
		}
	})
}
