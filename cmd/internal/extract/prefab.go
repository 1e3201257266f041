package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

func drawn(m *asset.Model) bool {
	return m != nil && len(m.Details) > 0 && m.Details[0].Mesh.TriangleCount() > 0
}

// setModel writes a model that has anything to draw, and sets a key to its path.
func (w *writer) setModel(t *table, key, wanted string, m *asset.Model) {
	if drawn(m) {
		file, err := w.model(wanted, m)
		w.ok(err)
		t.text(key, file)
	}
}

func (w *writer) setTexture(t *table, key string, texture *asset.Texture) {
	if texture != nil {
		p, err := w.texture(texture)
		w.ok(err)
		t.text(key, p.name)
	}
}

func setMaterial(t *table, name string) {
	if strings.HasPrefix(name, "base:") {
		t.text("material", name)
	} else {
		t.text("material_like", name)
	}
}

// prefab writes a prefab or a species, and returns its name.
func (w *writer) prefab(p *asset.Prefab) string {
	if name, known := w.prefabs[p]; known {
		return name
	}
	t, folder, name := newDocument(), prefabFolder, kindName(p.Name)
	if p.Model != nil {
		w.setModel(t, "model", kindName(p.Model.Name), p.Model)
	}
	setDrawing(t, p.Drawing)
	t.unless("damage_scale", cmp.Or(p.DamageScale, 1), 1, 0, maxPoints)
	if p.Species != nil {
		folder, name = speciesFolder, kindName(p.Species.Name)
		w.species(t, p)
	} else {
		t.unless("usual_scale", w.scales[p.Name], 1, minScale, maxScale)
		setPhysical(t, p.Physical)
		w.handling(t, p)
		setOccluders(t, p.Model)
	}
	w.prefabs[p] = w.asset(folder, name, t)
	return w.prefabs[p]
}

func setDrawing(t *table, d asset.Drawing) {
	t.flag("shadow", !d.NoShadow, true)
	t.amount("range", d.Range, tomlfile.Reach)
	t.amount("shadow_range", d.ShadowRange, tomlfile.Reach)
	t.flag("face_camera", d.FaceCamera, false)
	t.flag("backdrop", d.Backdrop, false)
}

func setOccluders(t *table, m *asset.Model) {
	if m == nil {
		return
	}
	for _, polygon := range m.Occluders {
		var numbers []float64
		for _, corner := range polygon {
			numbers = append(numbers, corner.X, corner.Y, corner.Z)
		}
		if len(polygon) >= 3 {
			t.item("occluder").set("corners", lengths(numbers...))
		}
	}
}

func setPhysical(t *table, p asset.Physical) {
	const minMass, defaultFriction = 1e-9, 0.6
	if len(p.Boxes) == 0 {
		t.flag("solid", false, true)
		return
	}
	t.flag("loose", p.Loose, false)
	t.number("mass", p.Mass, minMass, tomlfile.Limit)
	t.span("solver_mass", [2]float64{p.MinSolverMass, p.MaxSolverMass}, 0, tomlfile.Limit)
	t.unless("friction", cmp.Or(p.Friction, defaultFriction), defaultFriction, 0, 10)
	t.flag("floats", p.Floats, false)
	mixed := slices.ContainsFunc(p.Boxes, func(c asset.Collider) bool { return c.Material != p.Boxes[0].Material })
	if !mixed {
		setMaterial(t, p.Boxes[0].Material)
	}
	for _, collider := range p.Boxes {
		box := t.item("box")
		box.offset("position", collider.Box.Centre)
		if box.box(collider.Box, maxSide); mixed {
			setMaterial(box, collider.Material)
		}
	}
}

func (w *writer) handling(t *table, p *asset.Prefab) {
	if !p.Loose && (p.Grip != nil || p.Gun != nil) {
		t.set("loose", "false")
	}
	if p.Grip != nil {
		grip := t.section("grip")
		grip.vector("position", p.Grip.Palm.Position)
		grip.rotation(p.Grip.Palm.Rotation)
		grip.text("shape", p.Grip.Shape)
		if hold := p.Grip.Hold; hold != nil {
			grip.vector("eye", hold.Position)
			grip.section("aim").rotation(hold.Rotation)
		}
	}
	if p.Gun != nil {
		w.gun(t.section("gun"), p.Gun)
	}
}

func (w *writer) gun(t *table, g *asset.Gun) {
	const maxRounds, maxImpulse = 100_000, 10_000
	t.vector("muzzle", g.Muzzle)
	t.number("rounds", float64(g.Rounds), 0, maxRounds)
	t.unless("capacity", float64(g.Capacity), float64(g.Rounds), 0, maxRounds)
	t.number("rate", g.Rate, 0.01, ecs.TickRate)
	t.flag("automatic", g.Automatic, false)
	t.unless("pellets", float64(max(1, g.Pellets)), 1, 1, 100)
	t.amount("spread", geom.Degrees(g.Spread), 45)
	t.number("damage", g.Damage, 0, maxPoints)
	t.amount("sedation", g.Sedation, maxPoints)
	t.number("range", g.Range, 0, tomlfile.Reach)
	t.number("loudness", g.Loudness, 0, tomlfile.Reach)
	t.number("push", g.Push, 0, maxImpulse)
	t.number("recoil", g.Recoil, 0, maxImpulse)
	t.flag("estimated", g.Estimated, false)
	t.text("sound", w.recording(asset.EffectSound, g.Sample))
	t.text("end_sound", w.recording(asset.EffectSound, g.EndSample))
	t.text("empty_sound", w.recording(asset.EffectSound, g.EmptySample))
	if g.FlashAt().Position != g.Muzzle {
		t.vector("flash_position", g.FlashAt().Position)
	}
	t.unless("flash_scale", g.FlashAt().Scale, 1, minScale, maxScale)
	t.amount("flash_seconds", g.FlashSeconds, 1)
	if !g.HasFlash() {
		t.set("flash", "0")
	}
	for _, flash := range g.Flashes {
		w.setModel(t.item("flashes"), "model", kindName(flash.Model.Name), flash.Model)
	}
}

// avatar writes the player's body, voice and health, and returns their name.
func (w *writer) avatar(a *asset.Avatar) string {
	t, name := newDocument(), "player"
	if body := a.Body; body != nil && body != human.Avatar().Body {
		name = kindName(body.Model.Name)
		w.setModel(t, "model", name+"/body", body.Model)
		t.vector("eye", body.Eye)
		t.flag("forearm_tattoo", body.ForearmTattoo, false)
		palm, hands := t.section("palm"), t.section("hands")
		palm.vector("position", body.Palm.Position)
		palm.rotation(body.Palm.Rotation)
		for _, shape := range body.Shapes {
			w.setModel(hands, shape.Name, name+"/"+slug(shape.Name), shape.Model)
		}
	}
	setAllVitals(t.section("vitals"), a.Vitals)
	w.recordingLists(t.section("lines"), a.Lines)
	for _, s := range a.Sprays {
		spray := t.item("spray")
		spray.texts("materials", s.Materials)
		spray.colour(s.Colour)
		spray.unless("opacity", float64(s.Colour.A)/255, 1, 0, 1)
		spray.number("count", float64(s.Count), 1, 100)
		spray.number("speed", s.Speed, 0, 100)
		spray.number("spread", geom.Degrees(s.Spread), 0, 180)
		spray.number("seconds", s.Seconds, 0.01, 10)
		spray.number("radius", s.Radius, 0.001, 1)
		spray.flag("dust", s.Dust, false)
	}
	return w.asset(avatarFolder, name, t)
}
