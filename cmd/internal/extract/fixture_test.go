package extract

import (
	"image/color"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/content/generate/human"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
)

// awkward is a name that must stay text, in a file's name as in TOML.
const awkward = "../\"Café\"\n[x]\\ #1"

// album is a pack with one sound.
type album struct{ sound *asset.Sound }

func (a album) Sound(name string) *asset.Sound {
	if name == a.sound.Name {
		return a.sound
	}
	return nil
}

func speckled(name string, seed int) *asset.Texture {
	t := asset.NewTexture(name, 4, 2)
	for i := range t.Pix {
		t.Pix[i] = uint8(seed + 37*i)
	}
	t.Pix[3] = 0 // a hole that has a colour
	return t
}

// tent is a mesh of two triangles, each with a surface.
func tent(height float32, a, b *asset.Surface) *asset.Mesh {
	mesh := &asset.Mesh{
		Positions: []geom.Vec3f{{X: -1}, {Y: -1, Z: height}, {Y: 1, Z: height}, {X: 1}},
		UVs:       []asset.UV{{}, {U: 2}, {V: -1}, {U: 0.3, V: 0.7}},
		Parts:     []asset.Part{{Surface: a, Triangles: []asset.Triangle{{0, 1, 2}}}, {Surface: b, Triangles: []asset.Triangle{{3, 2, 1}}}},
	}
	mesh.SmoothNormals()
	return mesh
}

func turned(x, y, z float64) geom.Transform {
	return geom.Transform{Position: geom.V3(x, y, z), Rotation: geom.Orient(x, y/10, z), Scale: 1.25}
}

// everything returns a level with some of all that an imported one can hold.
func everything(t *testing.T) *asset.Level {
	t.Helper()
	ochre := color.NRGBA{R: 200, G: 150, B: 9, A: 255}
	bark, leaf := speckled("bark", 1), speckled(awkward, 2)
	solid := &asset.Surface{Name: "solid", Texture: bark, Colour: ochre, Soft: true, Scroll: asset.UV{U: 0.5, V: -2}}
	holed := &asset.Surface{Name: "holed", Texture: leaf, Alpha: asset.Cutout, TwoSided: true, Frames: []*asset.Texture{leaf, speckled("bark", 3)}, Interval: 0.04}
	glass := &asset.Surface{Name: "glass", Colour: color.NRGBA{R: 3, G: 128, B: 255, A: 90}, Alpha: asset.Blend, Unlit: true}
	shaded := tent(1, solid, glass)
	shaded.Colours = []color.NRGBA{ochre, ochre, {A: 255}, {R: 1, A: 255}}
	wall := [][]geom.Vec3{{{X: -1}, {X: 1}, {X: 1, Z: 2}, {X: -1, Z: 2}}}
	boxes := []asset.Collider{
		{Box: geom.Box{Centre: geom.V3(0, 0, 1), Rotation: geom.Orient(1, math.Pi/2, 2), Half: geom.V3(0.1, 0.2, 0.3)}, Material: "WOOD - SOLID"},
		{Box: geom.Box{Rotation: geom.IdentityQuat(), Half: geom.V3(1, 1, 0.01)}, Material: "base:metal"},
	}
	treeModel := asset.Model{
		Name: "Tree-00", Details: []asset.Detail{{Mesh: tent(4, solid, holed)}, {Mesh: shaded, Below: 0.07}, {Mesh: &asset.Mesh{}, Below: 0.01}},
		Shadow: tent(3, solid, holed), Occluders: wall, Sway: 0.02,
	}
	drawing := asset.Drawing{Model: &treeModel, NoShadow: true, Range: 300, ShadowRange: 40, FaceCamera: true}
	unmoved := ecs.Bodies.With(ecs.Body{Mass: 0.000123})
	unmoved.Off = true
	tree := asset.NewPrefab("Tree-00", ecs.Drawings.With(drawing), ecs.Colliders.With(asset.Shape{Boxes: boxes, Friction: 0.4}), unmoved)
	drawing.Model = new(treeModel)
	drawing.Model.Details = slices.Clone(treeModel.Details)
	drawing.Model.Details[0].Mesh = tent(4.5, solid, holed)
	planted := tree.With(ecs.Drawings.With(drawing))
	gun := asset.NewPrefab(awkward,
		ecs.Drawings.With(asset.Drawing{Model: asset.NewModel("con", shaded)}), ecs.Colliders.With(asset.Shape{Boxes: boxes[:1]}),
		ecs.Bodies.With(ecs.Body{Mass: 2, SolverRange: [2]float64{1, 10}, Floats: true}), ecs.Weapons.With(ecs.Weapon{DamageScale: 1e-9}),
		ecs.Grips.With(asset.Grip{Palm: geom.Pose(geom.V3(0, 1, 2), geom.Yaw(3)), Shape: "substitute-3", Hold: new(geom.Pose(geom.V3(0, -1, 0), geom.Yaw(1)))}),
		ecs.Guns.With(asset.Gun{
			Muzzle: geom.V3(0, 1, 0), Rounds: 3, Capacity: 9, Rate: 7, Automatic: true, Pellets: 2, Spread: 0.1, Damage: 11, Sedation: 4, Range: 50, Push: 7.5, Recoil: 1,
			Loudness: 100, Estimated: true, Flashes: []asset.Flash{{Model: asset.NewModel("flash", tent(1, glass, solid))}}, FlashSeconds: 0.05,
			FlashPosition: new(geom.V3(0, 1.1, 0)), FlashScale: 2, Sample: "BANG 1", EmptySample: "lost",
		}))
	bang := album{&asset.Sound{
		Name: "BANG 1", Rate: 22050, Channels: 1, Frames: 3, Captions: []asset.Caption{{Text: awkward, Seconds: 0.5}, {Seconds: 1}},
		Decode: func() ([]int16, error) { return []int16{-32768, 5, 32767}, nil },
	}}
	level := &asset.Level{
		Name: awkward, Terrain: asset.NewGridTerrain(geom.V2(-50, -50), 50, 3, []float32{0, 0, 0, 0, 0.1, 0, -3, 0, 0}),
		Environment: asset.DefaultEnvironment(), Start: asset.Start{Position: geom.V3(-20, -20, 1.5), Heading: -2, Avatar: avatar(solid, holed)},
		Ground: asset.Ground{
			Layers: []asset.GroundLayer{{Texture: bark, Repeat: 100}},
			Decals: []asset.Decal{
				{Name: "Road-00", Mesh: shaded, Transform: turned(1, 2, 3), Material: "TERRAIN - DIRT", Friction: 0.3},
				{Name: "Road-01", Mesh: shaded, Transform: geom.Identity(), Unpainted: true},
			},
		},
		Waters: []asset.Water{{Name: "Pond", Height: -1, Colour: ochre, Triangles: [][3]geom.Vec2{{{X: -50, Y: 50}, {X: -50}, {Y: 50}}}}},
		Objects: slices.Concat(animals(t), []asset.Object{
			{Name: "Tree-00", Prefab: tree, Transform: turned(5, 6, 0)}, {Name: "Tree-01", Prefab: planted, Transform: turned(9, 6, 0)},
			{Name: "Tree-02", Prefab: tree, Transform: geom.At(geom.V3(5, 6, -90))}, {Name: awkward, Prefab: gun, Transform: turned(1, 1, 3), Asleep: true},
			{Name: "Door", Prefab: gun, Transform: turned(2, 1, 3), Hidden: true},
			{Name: "Hider", Prefab: asset.NewPrefab("Hider", ecs.Drawings.With(asset.Drawing{Model: &asset.Model{Occluders: wall}})), Transform: geom.Identity()},
			{Name: "Marker", Prefab: asset.NewPrefab("Marker"), Transform: geom.Identity()},
		}),
		Links: []asset.Link{
			{Name: "Hinge", Object: 6, Other: asset.ToWorld, Coupling: hinge()},
			{Name: awkward, Object: 5, Other: 6, Coupling: asset.Coupling{Pivot: geom.V3(1, 1, 1), BreakForce: 316}},
			{Name: "Rail", Object: 5, Other: asset.ToWorld, Coupling: asset.Coupling{Kind: asset.Slide, Axis: geom.Vec3{X: 1}, Min: -1, Max: 2}},
			{Name: "Plane", Object: 5, Other: asset.ToWorld, Coupling: asset.Coupling{Kind: asset.Guide, Slides: [3]bool{true, false, true}, Floating: true}},
			{Name: "Swivel", Object: 6, Other: asset.ToWorld, Coupling: asset.Coupling{Kind: asset.Universal, Axis: geom.Vec3{X: 1}, Torque: -2, Drag: 5, Counterweight: 0.95}},
		},
		Attachments: []asset.Attachment{{Object: "Marker", To: asset.PlayerName}},
		Triggers:    triggers(leaf),
		Scripting:   asset.Scripting{KeepOut: []geom.Box{boxes[0].Box}},
		Soundscape:  asset.Soundscape{Packs: [...]asset.SoundPack{bang, bang, nil, nil}, Ambience: asset.Ambience{Wind: 1, Insects: 2, Water: 0.5}},
	}
	level.Environment.Sky.Clouds, level.Environment.Fog.Power = leaf, 1.2
	return level
}

func hinge() asset.Coupling {
	return asset.Coupling{Kind: asset.Hinge, Pivot: geom.V3(2, 1, 4), Axis: geom.V3(0.6, 0, 0.8), Min: -1, Max: 0.5, Damping: 2, Spring: 1, Motor: asset.Motor{Speed: -3, Force: 40}, Turned: 0.25}
}

func avatar(a, b *asset.Surface) asset.Avatar {
	body := func(height float32) *asset.Model {
		m := asset.NewModel("Anne", tent(height, a, b))
		m.Details[0].Mesh.Bindings = []asset.Binding{
			{Weights: [4]float32{1}}, {Joints: [4]uint16{1, 1}, Weights: [4]float32{0.5, 0.5}},
			{Joints: [4]uint16{1, 2}, Weights: [4]float32{0.25, 0.75}}, {Joints: [4]uint16{3, 2}, Weights: [4]float32{1}},
		}
		for i, name := range []string{"pelvis", "shoulder", "elbow", "wrist"} {
			m.Joints = append(m.Joints, asset.Joint{Name: name, Parent: i - 1, Bind: geom.Pose(geom.V3(0.2, float64(i)/4, 0.4), geom.Orient(float64(i), 1, 2))})
		}
		m.Clips = []asset.Clip{{Name: "wave", Duration: 1, Tracks: []asset.Track{
			{Joint: 0, Positions: []asset.Key[geom.Vec3]{{Value: geom.V3(1, 2, 3)}, {Time: 1}, {Time: 1, Value: geom.V3(0, 1, 0)}}, Rotations: []asset.Key[geom.Quat]{{Value: geom.Yaw(1)}}},
			{Joint: 2, Rotations: []asset.Key[geom.Quat]{{Value: geom.IdentityQuat()}, {Time: 0.5, Value: geom.Orient(1, 2, 3)}}},
		}}}
		return m
	}
	return asset.Avatar{
		Body:   &asset.PlayerBody{Model: body(1), Palm: geom.At(geom.V3(0, 1, 0)), Eye: geom.V3(0, 0.13, 0.6), Shapes: []asset.HandShape{{Name: awkward, Model: body(2)}}},
		Figure: human.Avatar().Figure, Vitals: asset.Vitals{Points: 80, Wounds: 5}, Lines: map[string][]string{"hurt": {"BANG 1", "lost"}, "fall": {"lost"}},
		Sprays: []asset.Spray{{Materials: []string{"Blood", "flesh"}, Colour: color.NRGBA{R: 99, A: 85}, Count: 3, Speed: 2, Spread: 1, Seconds: 0.5, Radius: 0.05, Dust: true}},
	}
}

// animals returns two of one species that differ in health and mind.
func animals(t *testing.T) (pair []asset.Object) {
	t.Helper()
	raptor := must[*asset.Prefab](t)(catalogueOf(t).Prefab("base:raptor"))
	for i, name := range []string{"Raptor-00", "Raptor-01"} {
		n := float64(i)
		voice := asset.Voice{Foot: "CLAW", Samples: map[string][]string{"roar": {"BANG 1"}}}
		vitals := asset.Vitals{Points: 150 + n, Wounds: 9 - 9*n, Team: 1 - i, Parts: [...]asset.PartVitals{{}, {Armour: -1, Damage: 30 * n}, {Armour: 0.5}}}
		mind := asset.Mind{
			Carnivore: true, Solitary: i == 0, Sight: 30 + n, FieldOfView: math.Pi, Hearing: 1, Memory: 9, WakeRange: 40 * n, SleepRange: 50 * n, MaxSlope: 0.5,
			Drives: map[string]float64{"hunger": n, name: 1}, Traits: map[string]float64{"bravery": 2}, PlayerOpinion: map[string]float64{"fear": 0.5},
			Never: []string{"base:flee", "base:attack"}[i:], StayNear: asset.Leash{Target: "Door", Start: 20, Stop: 5}, StayAway: asset.Leash{Start: 1, Stop: 2},
		}
		prefab := raptor.With(ecs.Creatures.With(ecs.Creature{Species: "Raptor-00"}), ecs.Voices.With(voice), ecs.Vitals.With(vitals), ecs.Minds.With(mind))
		pair = append(pair, asset.Object{Name: name, Prefab: prefab, Transform: geom.At(geom.V3(20, 9*n, 2))})
	}
	return pair
}

func triggers(picture *asset.Texture) []asset.Trigger {
	box := asset.Zone{Box: geom.Box{Centre: geom.V3(1, 2, 3), Rotation: geom.Yaw(1), Half: geom.V3(4, 5, 6)}}
	ball := asset.Zone{Box: geom.Box{Centre: geom.V3(3, 2, 1), Rotation: geom.IdentityQuat()}, Radius: 7}
	fired, holds := asset.Expression{Op: asset.Fired, Trigger: "Key"}, asset.Expression{Op: asset.Holds, Trigger: "Things"}
	either := asset.Expression{Op: asset.Or, Terms: []asset.Expression{fired, holds}}
	at, teal := new(geom.V3(7, 8, 9)), &color.NRGBA{G: 128, B: 128, A: 255}
	return []asset.Trigger{
		{Name: "Key", Set: true, Past: &asset.TriggerPast{
			Fired: true, Count: 1, Next: 2, Resume: new(0.0), Due: new(1.0), Cooldown: 2, Phase: new(3.0), On: true, Inside: []string{asset.PlayerName, "Door"}, Pressed: []string{"Air"},
		}},
		{
			Name: awkward, Times: 3, OnLast: true, Renews: true, Miss: 0.25, Delay: 1, Cooldown: 2, Order: asset.AnyInTurn, Loops: true, Pause: [2]float64{1, 2},
			If: &asset.Expression{Op: asset.And, Terms: []asset.Expression{{Op: asset.Not, Terms: []asset.Expression{either}}, {Op: asset.Same, Terms: []asset.Expression{fired, either}}}},
			When: []asset.Condition{
				asset.Visit{Crossing: asset.Leaves, Zone: box, Who: asset.Who{Hand: true, Things: true, Names: []string{awkward}}, AnyPart: true, Every: 2},
				asset.Visit{Zone: ball}, asset.Visit{Crossing: asset.Stays, Zone: ball, Who: asset.Who{Player: true}, Moved: true, Restarts: true}, asset.AtStart{}, asset.Whenever{},
				asset.Touch{A: asset.Who{Bullets: true}, B: asset.Who{Materials: []string{"WOOD - SOLID"}}, MaxEnergy: 9, Lasting: true}, asset.Touch{MinEnergy: 3, Rubbing: true, AnySide: true},
				asset.Fate{Change: asset.IsHurt, Who: asset.Who{Creatures: true}, Above: math.MaxFloat32, All: true}, asset.Handled{Interaction: asset.Uses},
				asset.Timer{On: [2]float64{1, 2}, StartsOn: true}, asset.Code{Keys: []string{"Key", "Air"}, Answer: []string{"Key", "Key"}, Enter: []string{"Air"}, Wrong: "Things"},
				asset.Weight{Zone: box, Except: []string{asset.PlayerName, "Door"}, Above: 4, Than: "Key", AnyPart: true, PinnedDensity: 9},
			},
			Do: []asset.Action{
				asset.Wait{}, asset.Fire{Trigger: "Key"}, asset.SetFlag{Trigger: "Key", To: asset.Flip}, asset.Win{}, asset.Checkpoint{Name: "AutoSave"}, asset.Hint{Text: awkward},
				asset.ShowText{Text: awkward, Seconds: 2, Side: -1, Colour: *teal}, asset.ShowPicture{Picture: picture, At: new(geom.V2(0.25, 1))}, asset.ShowPicture{},
			},
		},
		{Name: "Things", Do: []asset.Action{
			asset.Wait{Seconds: 1}, asset.Show{Things: []string{"Door", "Tree-00"}, To: asset.Flip}, asset.Remove{Things: []string{"Door"}}, asset.Freeze{Thing: "Door"},
			asset.Animate{Things: []string{"Tree-00"}, Frame: new(0), Interval: new(0.0), Split: new(1), StopAt: new(-1)},
			asset.Push{Thing: "Door", Impulse: *at, At: at}, asset.Push{Thing: asset.PlayerName, Velocity: *at}, asset.Push{Thing: "Door", Impulse: *at, From: "Marker"},
			asset.Teleport{Thing: "Door", Clearance: new(0.1), Stand: true}, asset.TuneLink{Thing: "Door", Torque: new(-1.0), Drag: new(2.0)},
			asset.Relink{Thing: "Door", Keys: asset.LinkKeys{Kind: "weld", Floating: true}, Replaces: asset.ReplaceNone},
			asset.Set{Things: []string{"Door"}, Component: "magazine", Keys: schema.Document{{Key: "rounds", Value: 3.0}}},
			asset.Teleport{Thing: "Door", Position: new(at.Place()), Stand: true}, asset.Teleport{Thing: "Door", Rotation: new(geom.IdentityQuat())},
			asset.Move{Paths: []asset.Path{
				{Thing: "Door", Stops: []asset.Stop{{Position: at, Rotation: new(geom.Yaw(1))}, {Seconds: 2, Rotation: new(geom.IdentityQuat())}}},
				{Thing: "Tree-00", Stops: []asset.Stop{{Seconds: 1, Position: &geom.Vec3{}}}},
			}},
			asset.Relink{Thing: "Door", Other: awkward, Keys: hinge().Keys(geom.Identity()), KeepPivot: true}, asset.Unlink{Thing: "Door"},
			asset.TuneLink{Thing: "Door", Speed: new(3.0), Force: new(-9.0), Damping: new(1.0), BreakForce: new(5.0), Add: true, Lever: awkward},
			asset.TuneLink{Thing: awkward, Speed: new(3.0), Force: new(9.0)}, asset.Splash{Position: at.Place(), Size: 2},
			asset.SetHealth{Thing: "Raptor-01", Points: new(0.0), Max: new(5.0), Regeneration: new(0.0), Damage: -1}, asset.LetGo{}, asset.ShapeHand{Shape: "pointing"},
			asset.Direct{Creatures: []string{"Raptor-00"}, Zone: &ball, Direction: asset.Direction{
				Drives: map[string]float64{"fear": 0}, Behaviours: map[string]bool{"base:flee": false}, StayNear: "Door", StayAway: asset.PlayerName, Awake: new(false), Suspended: new(true),
			}},
		}},
		{Name: "Air", Order: asset.OneByOne, Do: []asset.Action{
			asset.Play{Sound: "BANG 1", Kind: asset.SpeechSound, At: new(at.Place()), On: "Door", Diffuse: true, Gain: [2]float64{-9, -3}, Near: 1, Falloff: 2, Far: 30, Loop: true},
			asset.Play{Sound: "Bird 03", Kind: asset.AmbientSound, Repeats: 2}, asset.Fade{Kind: asset.MusicSound, Keep: true},
			asset.SetReverb{Reverb: &asset.Reverb{Decay: 2, Damping: 0.5}}, asset.SetReverb{},
			asset.SetAir{Zoom: new(2.0), Air: asset.Air{
				Ambient: asset.Light{R: 0.3, G: 0.4, B: 1.7}.Keys(), Fog: asset.FogKeys{Colour: teal, Half: new(0.0)}, Sky: asset.SkyKeys{Wind: new(geom.V2(1, 2)), Haze: new(0.5)},
			}},
			asset.SetWater{Water: "Pond", Shown: new(false), Colour: teal},
		}},
	}
}
