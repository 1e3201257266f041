package animals

import (
	"math"
	"slices"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

// Limits on a design.
const (
	minSize, maxSize = 0.001, 100.0 // metres, or head lengths
	maxSections      = 64
	maxOrnaments     = 32 // horns, spikes, knobs, or teeth on one side
	maxPlates        = 64 // in one row
	maxPlateRows     = 4
	maxFlippers      = 4 // pairs
	maxFins          = 8
)

// design is a species file's account of a body. docs/mod/species.md explains each key.
type design struct {
	trunk          []station
	head           headDesign
	hind, fore     *limbDesign
	wing           *wingDesign
	flippers, fins []finDesign
	// hips and shoulders are how far forward the backbone's two girdles are.
	hips, shoulders float64
	spikes          []hornDesign
	plates          []plateDesign
	skin            skinDesign
}

// headDesign is in head lengths from the end of the neck, except for length itself.
type headDesign struct {
	length, pitch          float64
	sections               []headSection
	eye                    geom.Vec2 // forward and up
	nostril                geom.Vec2
	eyeSize, brow, hollows float64
	cheek, beak            float64 // where the mouth's corner is, and where horn takes over from skin
	teeth                  int
	toothSize              float64
	horns                  []hornDesign
	crest                  *hornDesign
	frill                  *frillDesign
	ruff                   *ruffDesign
}

type headSection struct{ at, top, lip, chin, width float64 }

type limbDesign struct {
	hip, knee, ankle, foot           geom.Vec3
	thigh, kneeCap, calf, shank, pad geom.Vec2 // half the width and half the depth
	toes                             int
	toeLength, toeRadius, spread     float64
	claw, sickle                     float64
}

type hornDesign struct {
	from, via, to     geom.Vec3
	radius, tip, flat float64
	colour            paint.Colour
}

type frillDesign struct {
	root                 geom.Vec2
	width, height, sweep float64
	knobs                int
}

type plateDesign struct {
	from, to, peak       float64 // metres forward
	count                int
	height, length, lean float64
	colour               paint.Colour
}

type skinDesign struct {
	back, flank, belly, marks, accent, horn, claw, eye paint.Colour
	pattern                                            string
	size                                               float64
	line                                               bool
	noise                                              paint.Noise
}

func readDesign(t *tomlfile.Table) (d design) {
	needs := []string{"body", "head"}
	if !t.Has("wing") && !t.Has("flipper") {
		needs = append(needs, "hind", "fore")
	}
	if !t.Require(needs...) {
		t.Skip()
		return d
	}
	d.skin = readSkin(t.Table("skin"))
	body := t.Table("body")
	d.trunk = readTrunk(body)
	for _, spike := range list(body, "spike", 0, maxOrnaments) {
		d.spikes = append(d.spikes, readHorn(spike, d.skin.horn))
	}
	for _, row := range list(body, "plates", 0, maxPlateRows) {
		d.plates = append(d.plates, readPlates(row, d.skin.accent))
	}
	d.head = readHead(t.Table("head"), d.skin)
	for _, fin := range list(body, "fin", 0, maxFins) {
		d.fins = append(d.fins, readFin(fin))
	}
	d.readLimbs(t)
	if !t.Failed() && !d.placeGirdles() {
		body.Errorf("profile", "must run forwards from behind the hind hip to ahead of the fore hip, or from behind all wings and flippers to ahead of them")
	}
	return d
}

func (d *design) readLimbs(t *tomlfile.Table) {
	if t.Has("hind") {
		d.hind = readLimb(t.Table("hind"))
	}
	if t.Has("fore") {
		d.fore = readLimb(t.Table("fore"))
	}
	if t.Has("wing") {
		d.wing = readWing(t.Table("wing"), d.skin)
	}
	for _, flipper := range list(t, "flipper", 0, maxFlippers) {
		d.flippers = append(d.flippers, readFlipper(flipper))
	}
}

// placeGirdles puts the hips and the shoulders at the hindmost and foremost limbs, and reports whether the trunk holds them.
// With only one pair of limbs, the hips are midway from that to the tail tip.
func (d *design) placeGirdles() bool {
	var roots []float64
	for _, limb := range []*limbDesign{d.hind, d.fore} {
		if limb != nil {
			roots = append(roots, limb.hip.Y)
		}
	}
	if len(roots) == 2 && roots[0] >= roots[1] {
		return false
	}
	if d.wing != nil {
		roots = append(roots, d.wing.shoulder.Y)
	}
	for _, flipper := range d.flippers {
		roots = append(roots, flipper.from.Y)
	}
	if len(roots) == 0 {
		return false
	}
	tail, neck := d.trunk[0].centre.Y, d.trunk[len(d.trunk)-1].centre.Y
	d.hips, d.shoulders = slices.Min(roots), slices.Max(roots)
	if d.hips == d.shoulders {
		d.hips = (tail + d.shoulders) / 2
	}
	return tail < d.hips && d.shoulders < neck
}

func list(t *tomlfile.Table, key string, minCount, maxCount int) []*tomlfile.Table {
	tables := t.Tables(key)
	if len(tables) < minCount || len(tables) > maxCount {
		t.Errorf(key, "has %d entries; it needs from %d to %d", len(tables), minCount, maxCount)
	}
	return tables
}

func size(t *tomlfile.Table, key string, fallback float64) float64 {
	return t.Float(key, fallback, minSize, maxSize)
}

func offset(t *tomlfile.Table, key string, fallback float64) float64 {
	return t.Float(key, fallback, -maxSize, maxSize)
}

func place(t *tomlfile.Table, key string, fallback geom.Vec3) geom.Vec3 {
	if v := t.Floats(key, -maxSize, maxSize, 3); v != nil {
		return geom.V3(v[0], v[1], v[2])
	}
	return fallback
}

// girth reads [width, depth], or one number for both, and returns half of each.
func girth(t *tomlfile.Table, key string) geom.Vec2 {
	if v := t.Floats(key, minSize, maxSize, 1, 2); v != nil {
		return geom.V2(v[0], v[len(v)-1]).Scale(0.5)
	}
	return geom.Vec2{}
}

func colour(t *tomlfile.Table, key string, fallback paint.Colour) paint.Colour {
	return paint.Of(t.Colour(key, fallback.NRGBA()))
}

func readTrunk(body *tomlfile.Table) (trunk []station) {
	for i, t := range list(body, "profile", 4, maxSections) {
		t.Require("y", "z", "size")
		half := girth(t, "size")
		trunk = append(trunk, station{geom.V3(0, offset(t, "y", 0), offset(t, "z", 0)), half.X, half.Y})
		if i > 0 && trunk[i].centre.Dist(trunk[i-1].centre) < minSize {
			t.Errorf("y", "this section is in the same place as the one before")
		}
	}
	return trunk
}

func readHead(t *tomlfile.Table, skin skinDesign) headDesign {
	t.Require("length")
	h := headDesign{
		length: size(t, "length", 1), pitch: t.Angle("pitch", 0),
		eye: t.Vec2("eye", geom.V2(0.3, 0.1)), nostril: t.Vec2("nostril", geom.V2(0.9, 0)),
		eyeSize: t.Float("eye_size", 0.06, 0.01, 0.3), brow: t.Float("brow", 0.02, 0, 0.2), hollows: t.Float("hollows", 0.02, 0, 0.1),
		cheek: t.Float("cheek", 0.3, 0.15, 0.9), beak: t.Float("beak", 1, 0.3, 1),
		teeth: t.Int("teeth", 0, 0, maxOrnaments), toothSize: t.Float("tooth_size", 0.05, 0.005, 0.5),
	}
	for i, s := range list(t, "profile", 2, maxSections) {
		s.Require("at", "top", "lip", "chin", "width")
		section := headSection{s.Float("at", 0, 0, 1), offset(s, "top", 1), offset(s, "lip", 0), offset(s, "chin", -1), size(s, "width", 1)}
		if section.top <= section.lip || section.lip <= section.chin {
			s.Errorf("lip", "must be below top and above chin")
		}
		if i > 0 && section.at < h.sections[i-1].at+minSize {
			s.Errorf("at", "must be more than in the section before")
		}
		h.sections = append(h.sections, section)
	}
	for _, horn := range list(t, "horn", 0, maxOrnaments) {
		h.horns = append(h.horns, readHorn(horn, skin.horn))
	}
	if t.Has("crest") {
		crest := readHorn(t.Table("crest"), skin.accent)
		h.crest = &crest
	}
	if t.Has("frill") {
		f := t.Table("frill")
		h.frill = &frillDesign{
			f.Vec2("root", geom.V2(0.2, 0)), size(f, "width", 1), size(f, "height", 0.6), offset(f, "sweep", 0.4),
			f.Int("knobs", 0, 0, maxOrnaments),
		}
	}
	if t.Has("ruff") {
		h.ruff = readRuff(t.Table("ruff"), skin)
	}
	return h
}

func readLimb(t *tomlfile.Table) *limbDesign {
	t.Require("hip", "knee", "ankle", "foot", "thigh_size", "knee_size", "calf_size", "ankle_size", "foot_size")
	var zero geom.Vec3
	l := &limbDesign{
		hip: place(t, "hip", zero), knee: place(t, "knee", zero), ankle: place(t, "ankle", zero), foot: place(t, "foot", zero),
		thigh: girth(t, "thigh_size"), kneeCap: girth(t, "knee_size"), calf: girth(t, "calf_size"),
		shank: girth(t, "ankle_size"), pad: girth(t, "foot_size"),
		toes: t.Int("toes", 3, 0, 5), spread: t.Angle("spread", math.Pi/3),
		claw: t.Float("claw", 0, 0, maxSize), sickle: t.Float("sickle", 0, 0, maxSize),
	}
	l.toeLength, l.toeRadius = size(t, "toe_length", 3*l.pad.Y), size(t, "toe_size", l.pad.X)/2
	if !t.Failed() && min(l.hip.Dist(l.knee), l.knee.Dist(l.ankle), l.ankle.Dist(l.foot)) < minSize {
		t.Errorf("knee", "hip, knee, ankle and foot must each be somewhere else than the one before")
	}
	if !t.Failed() && min(l.hip.X, l.knee.X, l.ankle.X, l.foot.X) <= 0 {
		t.Errorf("hip", "give the right limb, whose x is above 0; the left is its mirror image")
	}
	return l
}

func readHorn(t *tomlfile.Table, fallback paint.Colour) hornDesign {
	t.Require("from", "to", "size")
	h := hornDesign{
		from: place(t, "from", geom.Vec3{}), to: place(t, "to", geom.Vec3{Z: 1}),
		radius: size(t, "size", 1) / 2, tip: t.Float("tip", 0, 0, maxSize) / 2, flat: t.Float("flat", 1, 0.05, 4),
		colour: colour(t, "colour", fallback),
	}
	h.via = place(t, "via", h.from.Lerp(h.to, 0.5))
	if min(h.from.Dist(h.via), h.via.Dist(h.to), h.from.Dist(h.to)) < minSize {
		t.Errorf("to", "from, via and to must be three different places")
	}
	return h
}

func readPlates(t *tomlfile.Table, fallback paint.Colour) plateDesign {
	t.Require("from", "to", "count", "height")
	p := plateDesign{
		from: offset(t, "from", 0), to: offset(t, "to", 0), count: t.Int("count", 1, 1, maxPlates),
		height: size(t, "height", 1), lean: t.Angle("lean", 0), colour: colour(t, "colour", fallback),
	}
	p.peak, p.length = offset(t, "peak", (p.from+p.to)/2), size(t, "length", p.height)
	return p
}

func readSkin(t *tomlfile.Table) (s skinDesign) {
	s.flank = colour(t, "flank", paint.Hex(0x7d7550))
	s.back = colour(t, "back", s.flank.Scale(0.6))
	s.belly = colour(t, "belly", s.flank.Mix(paint.Hex(0xe0d4b0), 0.7))
	s.marks = colour(t, "marks", s.back.Scale(0.6))
	s.accent = colour(t, "accent", s.back)
	s.horn, s.claw = colour(t, "horn", paint.Hex(0xcfc0a0)), colour(t, "claw", paint.Hex(0x2e2823))
	s.eye = colour(t, "eye", paint.Hex(0xd09a28))
	s.pattern = t.Choice("pattern", "plain", "plain", "stripes", "spots", "blotches")
	s.size, s.line = size(t, "pattern_size", 0.5), t.Bool("line", false)
	s.noise = paint.Noise(t.Int("seed", 0, 0, tomlfile.Limit))
	return s
}
