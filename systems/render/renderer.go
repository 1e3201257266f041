// Package render draws a level in software, on every core.
//
// A frame has four stages, each shared among the cores. Occluder set-up finds the horizon, the largest
// occluders and the blocks of the ground's clipmap that are due. Culling lists what is in view, while those
// blocks are baked. Transform and bin projects the meshes, sorts their triangles into tiles, and draws dynamic
// shadow masks. Raster fills each tile's visibility buffer and only then shades it, so that no pixel is shaded
// twice. The picture depends on neither the number of threads nor the kernels.
package render

import (
	"cmp"
	"image"
	"runtime"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render/hud"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/ground"
	"github.com/cycad-engine/cycad/systems/render/internal/jobs"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/render/internal/land"
	"github.com/cycad-engine/cycad/systems/render/internal/mesh"
	"github.com/cycad-engine/cycad/systems/render/internal/raster"
	"github.com/cycad-engine/cycad/systems/render/internal/shadow"
)

// MaxSide is the greatest width or height, in pixels, that is drawn. The rest of a larger picture is left as it is.
const MaxSide = 8192

// Options choose how a renderer works. The zero value draws everything, as fast as it can.
type Options struct {
	// Threads is the number of cores to use; zero means all.
	Threads int
	// Kernels is one of the names that [Kernels] returns. Any other gives the first of them.
	Kernels string
	// NoOcclusion draws what occluders and the terrain hide.
	NoOcclusion bool
	// Effects are those that are left out of every picture.
	Effects Effects
}

// Stats describe one frame.
type Stats struct {
	// Triangles is the number left after all culling.
	Triangles int
	// Objects were drawn. Culled were out of view or range, and Occluded were in view but hidden.
	Objects, Culled, Occluded int
	// Unfinished says that a hurried scene would look better if it were drawn again.
	Unfinished bool
}

// Renderer draws one level. It is for one goroutine at a time, and needs no closing.
type Renderer struct {
	hud hud.Rasterizer

	level   *asset.Level
	options Options
	kernels *kernel.Set
	jobs    *jobs.Pool
	tiles   jobs.Grid
	workers []*worker

	atlas    *atlas.Atlas
	models   *mesh.Library
	statics  staticInstances
	grass    []grassField
	land     *land.Land // nil without terrain, as is ground
	ground   *ground.Ground
	cliffs   cliffs
	waters   waters
	sky      sky
	rooms    rooms
	sunSites sunSites
	air
	reflections reflections
	edges       edges

	// The state of the frame in hand.
	scene       *Scene
	target      *image.RGBA
	environment *asset.Environment
	working     *asset.Environment // the environment as tiles are shaded, before [lighting] corrects them
	effects     Effects            // the options' and the scene's together
	view        view
	solid       kernel.Shading
	translucent kernel.Shading
	mirrored    kernel.Shading
	occlusion   occlusion
	cullers     [cullJobs]culler
	order       []*draw
	batches     [batchCount]batch
	shadows     shadows
	lights      lights
	lighting    lighting
	overlay     overlay
	// dueBlocks of ground are baked before the tiles, and spareBlocks beside them, where they keep no core waiting.
	dueBlocks, spareBlocks int
	sketches               int
	stats                  Stats

	// These are the stages, bound once so that a frame allocates nothing.
	occluderStage, solidStage, cullStage, sketchStage, binStage, rasterStage func(worker, job int)
}

// defaultFaces is the number of triangles in a tile that a worker has room for from the start.
const defaultFaces = 4096

// worker is one core's working space.
type worker struct {
	index               int
	tile, layer, mirror *kernel.Tile
	faces, layerFaces   []kernel.Face
	cards               []kernel.VertexBlock
	sunlight            knownSunlight
	skinner             mesh.Skinner
	shadowMap           shadow.Map
	projection          kernel.Projection
	shadow              kernel.Shadow
	relighter           relighter
	disc                kernel.Disc
	detail              kernel.DetailTexture
	veil                kernel.Veil
	ring                kernel.Ring
	reflection          kernel.Reflection
	surface             kernel.Depths                                  // of the tile's water, or of what is solid where it has none
	edge                [4 * kernel.TileWidth * kernel.TileHeight]byte // for a tile that overhangs the picture
}

// New prepares to draw a level.
func New(level *asset.Level, options Options) *Renderer {
	if options.Threads <= 0 {
		options.Threads = runtime.GOMAXPROCS(0)
	}
	r := &Renderer{level: level, options: options, kernels: kernel.Fastest(), jobs: jobs.New(options.Threads), atlas: atlas.New()}
	for _, set := range kernel.Available() {
		if set.Name == options.Kernels {
			r.kernels = set
		}
	}
	r.occluderStage, r.cullStage, r.binStage, r.rasterStage = r.setUpOccluders, r.cullAndBake, r.transformAndBin, r.rasterTiles
	r.edges.stage = r.smoothRows
	r.solidStage = r.drawSolids
	for i := range r.cullers {
		r.cullers[i].Renderer, r.cullers[i].draws = r, make([]draw, 0, defaultDraws)
	}
	for index := range r.jobs.Size() {
		r.workers = append(r.workers, &worker{
			skinner: mesh.Skinner{Kernels: r.kernels},
			index:   index, tile: new(kernel.Tile), layer: new(kernel.Tile), mirror: new(kernel.Tile),
			relighter: newRelighter(),
			faces:     make([]kernel.Face, 0, defaultFaces), layerFaces: make([]kernel.Face, 0, defaultFaces),
		})
	}
	var terrainBuilt sync.WaitGroup
	if level.Terrain != nil && len(level.Terrain.Triangles) > 0 {
		terrainBuilt.Go(func() { r.land = land.New(level.Terrain, level.Ground.Rocky) })
	}
	r.models = mesh.NewLibrary(r.atlas)
	r.statics = newStaticInstances(level, r.models)
	r.lighting.even, r.sunSites = new(kernel.Samples), newSunSites(&r.statics)
	r.grass = newGrassFields(level, r.models)
	r.waters = newWaters(level.Waters, r.atlas)
	r.sky, r.shelter = newSky(&level.Environment.Sky, r.atlas), newShelter(level, &r.statics)
	terrainBuilt.Wait()
	if r.land != nil {
		terrainBuilt.Go(r.land.Prepare)
		defer terrainBuilt.Wait()
		if level.Ground.Rocky {
			r.cliffs = newCliffs(r.atlas)
		}
		r.ground = ground.New(level, r.firstLights(), r.land.Relief, r.atlas, r.statics.casters(), r.kernels, r.jobs.Size())
		r.sketchStage = r.ground.Sketch
	}
	r.atlas.Flush(r.jobs)
	return r
}

// Kernels names those that this processor can run, the default first: some of "avx512", "avx2" and "neon", then "portable".
func Kernels() (names []string) {
	for _, set := range kernel.Available() {
		names = append(names, set.Name)
	}
	return names
}

// Kernel names the kernels in use.
func (r *Renderer) Kernel() string { return r.kernels.Name }

// Draw fills a picture with a scene. Once it has seen a scene's models and as busy a frame,
// it allocates nothing.
func (r *Renderer) Draw(target *image.RGBA, scene *Scene) Stats {
	size := target.Rect.Size()
	if size.X < 1 || size.Y < 1 {
		return Stats{}
	}
	r.jobs.Spin()
	defer r.jobs.Park()
	r.begin(scene, size.X, size.Y, !r.options.NoOcclusion)
	r.target = target
	r.prepareReflections()
	r.prepareEdges()
	r.tiles.Reset(r.view.screen.Columns, r.view.screen.Rows, r.jobs.Size())
	r.jobs.Run(r.spareBlocks+r.jobs.Size(), r.rasterStage)
	r.smoothEdges()
	r.hud.Draw(target, scene.Overlays)
	r.scene, r.target = nil, nil
	return r.stats
}

// begin does everything but the tiles.
func (r *Renderer) begin(scene *Scene, width, height int, occlude bool) {
	r.scene, r.environment, r.stats = scene, cmp.Or(scene.Environment, &r.level.Environment), Stats{}
	r.effects = r.options.Effects
	r.effects.turnOff(&scene.Effects)
	r.view = newView(r.clearOfWater(), scene.Zoom, raster.NewScreen(min(width, MaxSide), min(height, MaxSide)), r.environment.ViewDistance)
	r.setWeather()
	r.chooseWorkingLight()
	r.sky.aim(&r.look, &r.view, scene.Time, r.atlas)
	if r.ground != nil {
		r.ground.SetView(r.view.far)
		r.ground.SetLight(r.working, r.look.Wetness, scene.Hurried)
	}
	r.statics.setAbsent(scene.Absent, r.ground)
	r.updateRooms()

	r.convertModels()
	r.updateWaters()
	r.atlas.Flush(r.jobs) // from here on, workers share the atlas and nothing may add to it

	r.occlusion.reset(occlude, r.land, &r.view)
	r.jobs.Run(firstHorizonJob+land.HorizonJobs, r.occluderStage)
	r.jobs.Run(r.solidJobs(), r.solidStage)
	r.setShading()
	r.overlay.project(scene, &r.look, &r.veil, &r.view)
	r.jobs.Run(r.dueBlocks+cullJobs, r.cullStage)
	r.jobs.Run(r.sketches, r.sketchStage)
	r.sortDraws()
	r.cullLighting()
	r.jobs.Run(r.lighting.jobs+len(r.shadows.stale)+batchCount, r.binStage)
	for i := range r.batches {
		r.stats.Triangles += r.batches[i].Triangles
	}
}

// convertModels gives the library the scene's models, and lets it forget the transient ones that have gone.
func (r *Renderer) convertModels() {
	for _, model := range r.scene.Expected {
		if model != nil {
			r.models.Model(model)
		}
	}
	for i := range r.scene.Things {
		if t := &r.scene.Things[i]; t.Model != nil && t.Transient {
			r.models.Lease(t.Model)
		} else if t.Model != nil {
			r.models.Model(t.Model)
		}
	}
	r.models.Expire()
}

// The jobs of the first stage.
const (
	groundPlan = iota
	occluderSearch
	weatherProjection
	firstHorizonJob
)

// setUpOccluders does one job of the first stage, which finds what can hide other things.
func (r *Renderer) setUpOccluders(_, job int) {
	switch {
	case job == groundPlan && r.ground != nil:
		work := r.ground.Plan(r.view.eye.XY(), r.view.wedge, r.view.focal)
		r.dueBlocks, r.spareBlocks, r.sketches, r.stats.Unfinished = work.Due, work.Spare, work.Sketches, r.stats.Unfinished || work.Unfinished
	case job == weatherProjection:
		r.projectWeather()
	case job == occluderSearch && r.occlusion.enabled:
		r.findOccluders()
		r.findSolids()
	case job >= firstHorizonJob && r.occlusion.enabled:
		r.occlusion.horizon.Compute(job - firstHorizonJob)
	}
}

// cullAndBake does one job of the second stage.
func (r *Renderer) cullAndBake(worker, job int) {
	if share := job - r.dueBlocks; share >= 0 {
		r.cullers[share].cull(share)
	} else {
		r.ground.Bake(worker, job)
	}
}

// transformAndBin does one job of the third stage.
func (r *Renderer) transformAndBin(worker, job int) {
	w, mask := r.workers[worker], job-r.lighting.jobs
	switch batch := mask - len(r.shadows.stale); {
	case batch >= 0:
		r.fillBatch(w, &r.batches[batch])
	case mask >= 0:
		r.drawMask(w, r.shadows.stale[mask])
	default:
		r.drawShadowMap(w, job)
	}
}

// rasterTiles does one job of the last stage: it bakes a spare block, or else draws tiles until none is left.
func (r *Renderer) rasterTiles(worker, job int) {
	if job < r.spareBlocks {
		r.ground.Bake(worker, r.dueBlocks+job)
		return
	}
	for column, row, ok := r.tiles.Claim(worker); ok; column, row, ok = r.tiles.Claim(worker) {
		r.drawTile(worker, row*r.view.screen.Columns+column)
	}
}
