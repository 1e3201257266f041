package render

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

var (
	red   = color.NRGBA{R: 255, A: 255}
	green = color.NRGBA{G: 255, A: 255}
	blue  = color.NRGBA{B: 255, A: 255}
	white = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	grey  = color.NRGBA{R: 128, G: 128, B: 128, A: 255}
)

// plainLevel has no ground and no fog, and a sky that is blue all over.
func plainLevel() *asset.Level {
	return &asset.Level{Environment: asset.Environment{
		SunDirection: geom.V3(0, 0, -1), Sun: asset.Light{R: 0.5, G: 0.5, B: 0.5}, Ambient: asset.Light{R: 0.5, G: 0.5, B: 0.5},
		Fog: asset.Fog{Colour: blue}, Sky: asset.Sky{Colour: blue}, ViewDistance: 300,
	}}
}

// withTerrain gives a level a grey ground, 200 m across.
func withTerrain(level *asset.Level, height func(p geom.Vec2) float64) *asset.Level {
	const side, spacing = 101, 2
	origin, heights := geom.V2(-100, -100), make([]float32, side*side)
	for i := range heights {
		heights[i] = float32(height(origin.Add(geom.V2(float64(i%side), float64(i/side)).Scale(spacing))))
	}
	level.Terrain = asset.NewGridTerrain(origin, spacing, side, heights)
	level.Ground.Layers = []asset.GroundLayer{{Texture: chequer(2, grey, grey), Repeat: 4}}
	return level
}

func flat(geom.Vec2) float64 { return 0 }

func hills(p geom.Vec2) float64 { return 6*math.Sin(p.X/13)*math.Cos(p.Y/17) + math.Sin(p.X/3+p.Y/4) }

// chequer has two squares along each side; the first is of colour a.
func chequer(size int, a, b color.NRGBA) *asset.Texture {
	t := asset.NewTexture("chequer", size, size)
	for i := range size * size {
		t.Set(i%size, i/size, []color.NRGBA{a, b}[(i%size*2/size+i/size*2/size)%2])
	}
	return t
}

// card is an upright square, 2 m across, that faces -Y.
func card(surface *asset.Surface) *asset.Model {
	m := &asset.Mesh{
		Positions: []geom.Vec3f{{X: -1, Z: -1}, {X: 1, Z: -1}, {X: 1, Z: 1}, {X: -1, Z: 1}},
		UVs:       []asset.UV{{}, {U: 1}, {U: 1, V: 1}, {V: 1}},
		Parts:     []asset.Part{{Surface: surface, Triangles: []asset.Triangle{{0, 1, 2}, {0, 2, 3}}}},
	}
	m.SmoothNormals()
	return asset.NewModel("card", m)
}

func glowing(c color.NRGBA) *asset.Surface { return &asset.Surface{Colour: c, Unlit: true} }

// faceUp lays a card level.
func faceUp(at geom.Vec3, scale float64) geom.Transform {
	return geom.Transform{Position: at, Rotation: geom.Orient(0, -math.Pi/2, 0), Scale: scale}
}

// ball is a closed, lumpy surface about 1 m in radius.
func ball(r *rand.Rand, surface *asset.Surface) *asset.Model {
	const rings, sectors = 10, 16
	m := &asset.Mesh{Parts: []asset.Part{{Surface: surface}}}
	for ring := range rings + 1 {
		for sector := range sectors {
			p := geom.Orient(2*math.Pi*float64(sector)/sectors, math.Pi*(float64(ring)/rings-0.5), 0).Forward().Scale(0.9 + 0.2*r.Float64())
			if ring%rings == 0 {
				p = geom.V3(0, 0, math.Copysign(1, p.Z))
			}
			m.Positions = append(m.Positions, p.F32())
			m.UVs = append(m.UVs, asset.UV{U: float32(sector) / 4, V: float32(ring)/3 - 2})
			if here, next := uint32(ring*sectors+sector), uint32(ring*sectors+(sector+1)%sectors); ring > 0 {
				m.Parts[0].Triangles = append(m.Parts[0].Triangles,
					asset.Triangle{here - sectors, next - sectors, next}, asset.Triangle{here - sectors, next, here})
			}
		}
	}
	m.SmoothNormals()
	return asset.NewModel("ball", m)
}

func drawn(drawing asset.Drawing) *asset.Prefab {
	return asset.NewPrefab("", ecs.Drawings.With(drawing))
}

func place(level *asset.Level, model *asset.Model, at geom.Transform) {
	level.Objects = append(level.Objects, asset.Object{Prefab: drawn(asset.Drawing{Model: model}), Transform: at})
}

func randomTurn(r *rand.Rand) geom.Quat {
	return geom.RotationVector(geom.V3(r.NormFloat64(), r.NormFloat64(), r.NormFloat64()).Scale(2))
}

// busyLevel has some of everything, and busyScene some of everything that moves.
func busyLevel() *asset.Level {
	r, level := rand.New(rand.NewPCG(1, 2)), withTerrain(plainLevel(), func(p geom.Vec2) float64 {
		return hills(p) + geom.Clamp(3*(p.Len()-45), 0, 15) // a ring of cliffs
	})
	level.Environment, level.Ground.Rocky = asset.DefaultEnvironment(), true
	level.Environment.Sky.Clouds, level.Environment.Fog.Half = chequer(32, white, blue), 90
	level.Ground.Decals = []asset.Decal{{Mesh: card(&asset.Surface{Texture: chequer(16, red, color.NRGBA{}), Alpha: asset.Cutout}).Details[0].Mesh, Transform: faceUp(geom.Vec3{}, 20)}}
	level.Waters = []asset.Water{{Height: -2, Colour: blue, Triangles: [][3]geom.Vec2{{{X: -90, Y: -90}, {X: 90, Y: -90}, {Y: 90}}}}}
	for _, surface := range []*asset.Surface{
		{Texture: chequer(24, red, white)},
		{Texture: chequer(64, green, color.NRGBA{}), Alpha: asset.Cutout, TwoSided: true},
		{Colour: color.NRGBA{R: 255, G: 200, A: 120}, Alpha: asset.Blend},
	} {
		scatter := asset.Scatter{Prefab: drawn(asset.Drawing{Model: ball(r, surface)})}
		ecs.ModelOf(scatter.Prefab).Sway = 0.1
		for range 60 {
			p := geom.V2(r.NormFloat64(), r.NormFloat64()).Scale(25)
			scatter.Places = append(scatter.Places, geom.Transform{Position: p.At(hills(p) + 1), Rotation: randomTurn(r), Scale: 0.3 + 2*r.Float64()})
		}
		level.Scatter = append(level.Scatter, scatter)
	}
	return level
}

func busyScene(r *rand.Rand, mover *asset.Model) *Scene {
	p := geom.V2(r.NormFloat64(), r.NormFloat64()).Scale(8)
	s := lookFrom(p.At(hills(p)+0.3+3*r.Float64()), geom.Orient(7*r.Float64(), r.NormFloat64()/3, r.NormFloat64()/8))
	ahead := s.Camera.Eye.AddScaled(s.Camera.Rotation.Forward(), 5)
	s.Time = 100 * r.Float64()
	s.Things = []Thing{{Key: 1, Model: mover, Transform: geom.Pose(ahead.XY().At(hills(ahead.XY())+1.5), randomTurn(r))}}
	s.Sprites = []Sprite{{Position: ahead, Radius: 2, Colour: grey}}
	s.AddBox(geom.Box{Centre: ahead, Rotation: randomTurn(r), Half: geom.V3(1, 6, 1)}, white)
	return s
}

func lookFrom(eye geom.Vec3, rotation geom.Quat) *Scene {
	return &Scene{Camera: Camera{Eye: eye, Rotation: rotation, FOV: math.Pi / 2}}
}

func lookDown(height float64) *Scene {
	return lookFrom(geom.V3(0, 0, height), geom.Orient(0, -math.Pi/2, 0))
}

// shot is a picture and the view that it was taken from.
type shot struct {
	*image.RGBA
	Stats
	view view
}

func takeSized(r *Renderer, scene *Scene, width, height int) shot {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	stats := r.Draw(picture, scene)
	return shot{picture, stats, r.view}
}

func take(r *Renderer, scene *Scene) shot { return takeSized(r, scene, 200, 150) }

// colourAt returns the pixel that shows a point in the world.
func (s shot) colourAt(p geom.Vec3) color.NRGBA {
	pixel := s.view.pixel(s.view.local(p))
	return color.NRGBA(s.RGBAAt(int(pixel.X), int(pixel.Y)))
}

func (s shot) count(c color.NRGBA) (n int) {
	for i := 0; i < len(s.Pix); i += 4 {
		if [4]byte(s.Pix[i:]) == [4]byte{c.R, c.G, c.B, c.A} {
			n++
		}
	}
	return n
}

func (s shot) differences(other shot) (n int) {
	for i := 0; i < len(s.Pix); i += 4 {
		if [4]byte(s.Pix[i:]) != [4]byte(other.Pix[i:]) {
			n++
		}
	}
	return n
}

func near(a, b color.NRGBA, tolerance float64) bool {
	gap := func(x, y uint8) float64 { return math.Abs(float64(x) - float64(y)) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B)) <= tolerance
}
