package plants

import (
	"math"

	"github.com/cycad-engine/cycad/content/generate/paint"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// pictureSide is the number of texels along the longer side of a card's picture.
	pictureSide = 128
	// oversampling is how many samples along each side make one of its texels.
	oversampling = 2
	// pictureTrim is as [nearTrim], for a picture of a whole plant, whose outline must survive.
	pictureTrim = 0.03
)

// view is a picture of a plant from one side.
type view struct {
	right            geom.Vec3
	half, floor, top float64 // metres that it takes in
}

// cards returns the last two details of a plant: crossed pictures of the mesh, cut closely, and then
// one that is cut roughly and faces the eye.
func cards(name string, mesh *asset.Mesh, below float64) []asset.Detail {
	b := mesh.Bounds()
	half := 1.03 * max(b.Max.X, b.Max.Y, -b.Min.X, -b.Min.Y)
	floor, top := b.Min.Z, b.Max.Z+0.03*b.Size().Z
	views := []view{{geom.Vec3{X: 1}, half, floor, top}, {geom.Vec3{Y: 1}, half, floor, top}}
	width, height := pictureSide, pictureSide
	if top-floor > 3*half {
		width /= 2
	} else if top-floor < 1.3*half {
		width, height = width/2, height/4
	}
	sheet := paint.NewCanvas(len(views)*width, height)
	for i, v := range views {
		shrink(sheet, i*width, v.draw(mesh, oversampling*width, oversampling*height))
	}
	surface := &asset.Surface{Name: name + " cards", Texture: sheet.Cutout(name + " cards"), Alpha: asset.Cutout}
	near, far := &asset.Mesh{Parts: []asset.Part{{Surface: surface}}}, &asset.Mesh{Parts: []asset.Part{{Surface: surface}}}
	for i, v := range views {
		shape := outlineOf(surface.Texture, i*width, (i+1)*width)
		if i == 0 {
			v.addFace(far, shape.fit(1, pictureTrim), 1, i, len(views))
		}
		tightest := shape.fit(3, pictureTrim)
		v.addFace(near, tightest, 1, i, len(views))
		v.addFace(near, tightest, -1, i, len(views))
	}
	return []asset.Detail{{Mesh: near, Below: below}, {Mesh: far, Below: 0.75 * below, FaceCamera: true}}
}

// addFace adds the front (1) or back (-1) of a card. Each has normals of its own, so that a tree is dark against the sun.
func (v view) addFace(mesh *asset.Mesh, rows []row, face float64, index, count int) {
	first, front := uint32(len(mesh.Positions)), v.right.Cross(geom.Vec3{Z: face})
	for _, r := range rows {
		across := []float64{r.left, r.right}
		if face < 0 {
			across = []float64{r.right, r.left}
		}
		for _, u := range across {
			at := v.right.Scale((2*u - 1) * v.half).Add(geom.Vec3{Z: geom.Lerp(v.floor, v.top, r.along)})
			normal := front.Scale(0.45).AddScaled(v.right, 1.3*(u-0.5)).Add(geom.Vec3{Z: 0.4 + 0.5*r.along}).Normalize()
			addVertex(mesh, at, normal, (float64(index)+u)/float64(count), 1-r.along, paint.Grey(0.92))
		}
	}
	mesh.Parts[0].Triangles = strip(mesh.Parts[0].Triangles, first, 2, len(rows))
}

// draw renders a mesh without light or perspective.
func (v view) draw(mesh *asset.Mesh, width, height int) *paint.Canvas {
	c := paint.NewCanvas(width, height)
	front := v.right.Cross(geom.Vec3{Z: 1})
	points := make([]geom.Vec3, len(mesh.Positions))
	for i, stored := range mesh.Positions {
		p := stored.F64()
		points[i] = geom.V3((p.Dot(v.right)/v.half+1)/2*float64(width), (v.top-p.Z)/(v.top-v.floor)*float64(height), p.Dot(front))
	}
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			drawTriangle(c, mesh, part.Surface, t, points[t[0]], points[t[1]], points[t[2]])
		}
	}
	return c
}

// drawTriangle takes corners in texels, with nearness as Z.
func drawTriangle(canvas *paint.Canvas, mesh *asset.Mesh, surface *asset.Surface, t asset.Triangle, a, b, c geom.Vec3) {
	ab, ac, texture := b.Sub(a).XY(), c.Sub(a).XY(), surface.Texture
	size := ab.Cross(ac)
	if size == 0 {
		return
	}
	ab, ac = ab.Scale(1/size), ac.Scale(1/size)
	low, high := a.Min(b).Min(c), a.Max(b).Max(c)
	uvA, uvB, uvC := mesh.UVs[t[0]], mesh.UVs[t[1]], mesh.UVs[t[2]]
	lightA, lightB, lightC := paint.Of(mesh.Colours[t[0]]), paint.Of(mesh.Colours[t[1]]), paint.Of(mesh.Colours[t[2]])
	for y := max(0, int(low.Y)); y <= min(canvas.Height-1, int(high.Y)); y++ {
		for x := max(0, int(low.X)); x <= min(canvas.Width-1, int(high.X)); x++ {
			p := geom.V2(float64(x)+0.5-a.X, float64(y)+0.5-a.Y)
			wb, wc := p.Cross(ac), ab.Cross(p)
			wa := 1 - wb - wc
			if wa < 0 || wb < 0 || wc < 0 {
				continue
			}
			nearness, texel := wa*a.Z+wb*b.Z+wc*c.Z, &canvas.Texels[y*canvas.Width+x]
			if texel.Painted && texel.Height >= nearness {
				continue
			}
			index := func(a, b, c float32, size int) int {
				at := wa*float64(a) + wb*float64(b) + wc*float64(c)
				return min(size-1, int((at-math.Floor(at))*float64(size)))
			}
			colour := texture.At(index(uvA.U, uvB.U, uvC.U, texture.Width), index(uvA.V, uvB.V, uvC.V, texture.Height))
			if surface.Alpha == asset.Opaque || colour.A >= 128 {
				light := lightA.Scale(wa).Add(lightB.Scale(wb)).Add(lightC.Scale(wc))
				*texel = paint.Texel{Colour: paint.Of(colour).Mul(light), Height: nearness, Painted: true}
			}
		}
	}
}

// shrink copies an oversampled picture on to a sheet, starting at a column.
func shrink(sheet *paint.Canvas, column int, picture *paint.Canvas) {
	for y := range picture.Height / oversampling {
		for x := range picture.Width / oversampling {
			var sum paint.Colour
			count := 0
			for i := range oversampling * oversampling {
				if texel := picture.At(x*oversampling+i%oversampling, y*oversampling+i/oversampling); texel.Painted {
					sum, count = sum.Add(texel.Colour), count+1
				}
			}
			if 2*count >= oversampling*oversampling {
				*sheet.At(column+x, y) = paint.Texel{Colour: sum.Scale(1 / float64(count)), Painted: true}
			}
		}
	}
}
