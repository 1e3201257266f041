package pace

import (
	"image"
	"sync"
	"time"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// RenderThread draws a scene in the background, while its caller runs ticks. Once warm it allocates nothing.
type RenderThread struct {
	renderer *render.Renderer
	picture  *image.RGBA
	scene    *render.Scene
	joints   []geom.Transform
	job      func()
	done     sync.WaitGroup

	stats render.Stats
	took  time.Duration
}

// NewRenderThread returns a thread that draws with a renderer. It needs no closing.
func NewRenderThread(renderer *render.Renderer) *RenderThread {
	p := &RenderThread{renderer: renderer}
	p.job = func() {
		defer p.done.Done()
		began := time.Now()
		p.stats = p.renderer.Draw(p.picture, p.scene)
		p.took = time.Since(began)
	}
	return p
}

// Start begins to draw. Until [RenderThread.Wait] returns, the picture, the scene and the renderer are the thread's.
// The game may tick and its watcher capture, since the scene is first given poses of its own.
func (p *RenderThread) Start(picture *image.RGBA, scene *render.Scene) {
	p.picture, p.scene, p.joints = picture, scene, p.joints[:0]
	for i := range scene.Things {
		thing := &scene.Things[i]
		p.joints = append(p.joints, thing.Pose...)
		thing.Pose = p.joints[len(p.joints)-len(thing.Pose):]
	}
	p.done.Add(1)
	go p.job()
}

// Wait returns when the picture is finished, with the time that it took.
func (p *RenderThread) Wait() (render.Stats, time.Duration) {
	p.done.Wait()
	return p.stats, p.took
}
