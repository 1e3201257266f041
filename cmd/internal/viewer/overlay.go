package viewer

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"

	"golang.org/x/image/draw"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/typeset"
	"github.com/cycad-engine/cycad/systems/render"
)

var (
	boxColour    = color.NRGBA{R: 255, G: 70, B: 60, A: 255}
	white        = color.NRGBA{R: 255, G: 255, B: 255, A: 255}
	captionPlate = color.NRGBA{A: 150}
)

// jointColour returns a bright colour that is unlike those of joints with nearby numbers.
func jointColour(joint int) paint.Colour {
	const goldenAngle = 2.39996
	wave := func(third float64) float64 { return 0.55 + 0.45*math.Cos(goldenAngle*float64(joint)+third*2*math.Pi/3) }
	return paint.Colour{R: wave(0), G: wave(1), B: wave(2)}
}

// variant is a model as it is drawn.
type variant struct {
	model   *asset.Model
	detail  int
	weights bool
}

// variant returns a model with only the chosen level of detail, coloured by its bones if that is asked for.
func (v *Viewer) variant(m *asset.Model) *asset.Model {
	key := variant{m, v.Detail, v.Weights}
	if v.variants[key] == nil {
		mesh := m.Details[v.Detail-1].Mesh
		if v.Weights {
			mesh = colourByWeights(*mesh)
		}
		v.variants[key] = &asset.Model{Name: m.Name, Details: []asset.Detail{{Mesh: mesh}}, Joints: m.Joints}
	}
	return v.variants[key]
}

func colourByWeights(mesh asset.Mesh) *asset.Mesh {
	mesh.Colours = make([]color.NRGBA, len(mesh.Bindings))
	for i, binding := range mesh.Bindings {
		var colour paint.Colour
		for slot, joint := range binding.Joints {
			colour = colour.Add(jointColour(int(joint)).Scale(float64(binding.Weights[slot])))
		}
		mesh.Colours[i] = colour.NRGBA()
	}
	mesh.Parts = slices.Clone(mesh.Parts)
	for i, part := range mesh.Parts {
		mesh.Parts[i].Surface = &asset.Surface{Colour: paint.Grey(0.85).NRGBA(), TwoSided: part.Surface.TwoSided}
	}
	return &mesh
}

func addSkeleton(scene *render.Scene, thing render.Thing) {
	for i, joint := range thing.Model.Joints {
		if joint.Parent != asset.NoJoint {
			scene.Lines = append(scene.Lines, render.Line{
				From: jointOf(thing, joint.Parent).Position, To: jointOf(thing, i).Position, Colour: white, OnTop: true,
			})
		}
	}
}

// caption is a word over a picture, with its top left corner.
type caption struct {
	text   string
	corner image.Point
}

// captionSize is the height of a caption's letters in a strip, in pixels, and captionMargin that of its plate's edge, in ems.
const captionSize, captionMargin = 11, 0.15

// labelJoints marks every joint, and names as many as there is room for, nearest first.
// A rigged model's joints are named by their roles, each role once.
func (v *Viewer) labelJoints(picture *image.RGBA, camera render.Camera, thing render.Thing, letters float64) (captions []caption) {
	type mark struct {
		joint int
		at    image.Point
		depth float64
	}
	var marks []mark
	size := picture.Rect.Size()
	for joint := range thing.Model.Joints {
		p := geom.Pose(camera.Eye, camera.Rotation).Unapply(jointOf(thing, joint).Position)
		if scale := float64(size.Y) / 2 / math.Tan(camera.FOV/2) / p.Y; p.Y > 0 {
			marks = append(marks, mark{joint, image.Pt(size.X/2+int(p.X*scale), size.Y/2-int(p.Z*scale)), p.Y})
		}
	}
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.depth, b.depth) })
	var roles, named []string
	if v.Animal != nil {
		roles = v.rig().Roles()
	}
	var taken []image.Rectangle
	for _, m := range marks {
		dot := image.Rectangle{m.at, m.at}.Inset(-max(1, int(math.Round(2*letters/captionSize))))
		draw.Draw(picture, dot, image.NewUniform(jointColour(m.joint).NRGBA()), image.Point{}, draw.Src)
		name := thing.Model.Joints[m.joint].Name
		if roles != nil {
			name = roles[m.joint]
		}
		room := caption{name, image.Pt(dot.Max.X+dot.Dx()/2, dot.Min.Y-dot.Dy())}.bounds(letters)
		if name != "" && !slices.Contains(named, name) && !slices.ContainsFunc(taken, room.Overlaps) {
			captions = append(captions, caption{name, room.Min})
			taken, named = append(taken, room), append(named, name)
		}
	}
	return captions
}

// bounds returns the caption's plate, for letters of a size in pixels.
func (c caption) bounds(letters float64) image.Rectangle {
	width, height := typeset.Regular.Line(c.text).Width+2*captionMargin, typeset.Ascent+typeset.Descent
	return image.Rect(0, 0, int(math.Ceil(width*letters)), int(math.Ceil(height*letters))).Add(c.corner)
}

// baseline returns where the caption's letters start.
func (c caption) baseline(letters float64) geom.Vec2 {
	return geom.V2(float64(c.corner.X)+captionMargin*letters, float64(c.corner.Y)+typeset.Ascent*letters)
}

func (c caption) paint(picture *image.RGBA) {
	draw.Draw(picture, c.bounds(captionSize), image.NewUniform(captionPlate), image.Point{}, draw.Over)
	start := c.baseline(captionSize)
	typeset.Regular.Line(c.text).Draw(picture, image.White, captionSize, start.X, start.Y)
}

// drawTextureSheet lays textures out side by side.
func drawTextureSheet(picture *image.RGBA, textures []*asset.Texture, letters float64) (captions []caption) {
	draw.Draw(picture, picture.Rect, image.NewUniform(color.Gray{Y: 60}), image.Point{}, draw.Src)
	size := picture.Rect.Size()
	if len(textures) == 0 {
		return []caption{{"no textures", size.Div(2)}}
	}
	columns := int(math.Ceil(math.Sqrt(float64(len(textures)))))
	cell := image.Pt(size.X/columns, size.Y/((len(textures)+columns-1)/columns))
	for i, t := range textures {
		corner := image.Pt(i%columns*cell.X, i/columns*cell.Y)
		scale := min(float64(cell.X)/float64(t.Width), float64(cell.Y)/float64(t.Height))
		room := image.Rect(0, 0, int(scale*float64(t.Width)), int(scale*float64(t.Height))).Add(corner)
		source := t.Picture()
		draw.NearestNeighbor.Scale(picture, room.Inset(1), source, source.Rect, draw.Over, nil)
		name := t.Name[strings.LastIndex(t.Name, "/")+1:]
		captions = append(captions, caption{fmt.Sprintf("%s %dx%d", name, t.Width, t.Height), image.Pt(room.Min.X, room.Max.Y-caption{}.bounds(letters).Dy())})
	}
	return captions
}
