package render

import (
	"image"

	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/raster"
)

// hiZWorth is the number of waiting packets for which it pays to refresh a tile's hierarchical Z.
const hiZWorth = 2

// drawTile takes one tile from nothing to the picture.
func (r *Renderer) drawTile(worker, index int) {
	w, screen := r.workers[worker], &r.view.screen
	corner := screen.Corner(index)
	area := image.Rectangle{Min: corner, Max: corner.Add(image.Pt(kernel.TileWidth, kernel.TileHeight))}
	r.placeTile(w, corner)

	r.kernels.Clear(w.tile)
	var firstLeaf int
	w.faces, firstLeaf = r.rasterise(w.tile, w.faces, index, raster.Terrain, raster.Cliff, raster.Opaque, raster.AlphaTested)
	r.kernels.UpdateHiZ(w.tile)
	wet := r.waterMayShow(w.tile, area) && r.drawLayer(w, index, raster.Water)
	if !wet || r.immersion != nil || !r.kernels.WaterCovers(w.tile, w.layer) {
		r.shadeSolids(w)
		if r.binned(index, raster.Cliff) {
			r.addCliffDetail(w, corner)
		}
		r.lightTile(w, area, firstLeaf)
		r.drawStars(w.tile, index, area)
	}
	nearest := &w.tile.Depth
	if wet {
		w.surface, nearest = w.layer.Depth, &w.surface
	}
	r.noteScenery(w.tile, corner, nearest)
	if wet {
		r.blendWater(w, corner)
		r.drawRings(w, index, area, nearest)
	}
	if r.drawLayer(w, index, raster.Translucent) {
		r.kernels.Blend(w.tile, w.layer)
	}
	r.drawWeather(w, index, area, nearest)
	r.overlay.draw(r.kernels, w, area)
	if r.edges.on {
		r.stash(w, area, nearest)
	} else {
		r.resolve(w, area)
	}
}

// placeTile tells the worker's tile where it is, and makes the sky its first face.
func (r *Renderer) placeTile(w *worker, corner image.Point) {
	t := w.tile
	t.MoveTo(corner)
	x, y := float64(corner.X)+0.5, float64(corner.Y)+0.5
	slant := func(dx, dy float64) float32 { return float32(1 / r.view.ray(x+dx, y+dy).Len()) }
	first := slant(0, 0)
	t.Slant = [3]float32{first, (slant(kernel.TileWidth, 0) - first) / kernel.TileWidth, (slant(0, kernel.TileHeight) - first) / kernel.TileHeight}
	w.faces = append(w.faces[:0], r.sky.above.face.Moved(float32(corner.X), float32(corner.Y)))
}

// rasterise draws the triangles of some passes, and appends those that show to faces. It also says where those of the last pass start.
func (r *Renderer) rasterise(t *kernel.Tile, faces []kernel.Face, index int, passes ...raster.Pass) (all []kernel.Face, lastPass int) {
	changed := false
	for _, pass := range passes {
		lastPass = len(faces)
		for i := range r.batches {
			b := &r.batches[i]
			bin, count := b.Bin(pass, index), len(faces)
			if len(bin) == 0 {
				continue
			}
			if changed && len(bin) >= hiZWorth {
				r.kernels.UpdateHiZ(t)
				changed = false
			}
			faces = b.Draw(t, pass, bin, faces, &r.solid)
			changed = changed || pass <= raster.Cliff || len(faces) > count
		}
	}
	return faces, lastPass
}

// binned reports whether any triangle of a pass may touch a tile.
func (r *Renderer) binned(index int, pass raster.Pass) bool {
	for i := range r.batches {
		if len(r.batches[i].Bin(pass, index)) > 0 {
			return true
		}
	}
	return false
}

// drawLayer shades, in the worker's layer, the nearest surface of a pass that lies before each
// pixel of its tile. It reports whether there is any.
func (r *Renderer) drawLayer(w *worker, index int, pass raster.Pass) bool {
	if !r.binned(index, pass) {
		return false
	}
	t, layer := w.tile, w.layer
	layer.MoveTo(r.view.screen.Corner(index))
	layer.Slant, layer.Depth, layer.HiZ = t.Slant, t.Depth, t.HiZ
	clear(layer.IDs[:])
	w.layerFaces, _ = r.rasterise(layer, append(w.layerFaces[:0], w.faces[0]), index, pass)
	if len(w.layerFaces) > 1 {
		r.kernels.Shade(layer, w.layerFaces, &r.translucent)
		r.relight(w, layer, w.layerFaces, &r.lighting.layer, 1)
	}
	return len(w.layerFaces) > 1
}

func (r *Renderer) resolve(w *worker, area image.Rectangle) {
	target := r.target
	pix := target.Pix[area.Min.Y*target.Stride+4*area.Min.X:]
	shown := area.Intersect(image.Rect(0, 0, r.view.screen.Width, r.view.screen.Height))
	const rowBytes = 4 * kernel.TileWidth
	if shown == area {
		r.kernels.Resolve(w.tile, pix[:(kernel.TileHeight-1)*target.Stride+rowBytes], target.Stride)
		return
	}
	r.kernels.Resolve(w.tile, w.edge[:], rowBytes)
	for y := range shown.Dy() {
		copy(pix[y*target.Stride:], w.edge[y*rowBytes:][:4*shown.Dx()])
	}
}
