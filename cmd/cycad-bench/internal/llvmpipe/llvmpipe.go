// Package llvmpipe draws Cycad's views with Mesa's software rasteriser, as a yardstick.
//
// It gives Mesa every advantage that an OpenGL game would: culling, lighting, sorting, batching and
// uploads are done beforehand, and a frame is a depth clear, the draw calls and a wait for them.
package llvmpipe

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"strconv"
	"strings"
	"unsafe"

	"github.com/cycad-engine/cycad/cmd/cycad-bench/internal/gl"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// Renderer draws one view at a time. It belongs to the goroutine that opened it.
type Renderer struct {
	gl       *gl.Context
	size     image.Point
	programs [passCount]uint32
	calls    []call
	textures map[*asset.Texture]uint32
}

// Open starts Mesa with a picture of the given size. Mesa reads the number of threads once a process.
func Open(size image.Point, threads int) (*Renderer, error) {
	err := errors.Join(os.Setenv("GALLIUM_DRIVER", "llvmpipe"), os.Setenv("LP_NUM_THREADS", strconv.Itoa(threads)))
	if err != nil {
		return nil, err
	}
	context, err := gl.Open()
	if err != nil {
		return nil, err
	}
	r := &Renderer{gl: context, size: size, textures: map[*asset.Texture]uint32{}}
	if err := r.setUp(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close frees all that Mesa holds.
func (r *Renderer) Close() { r.gl.Close() }

// Name returns how Mesa describes itself.
func (r *Renderer) Name() string {
	return r.gl.GetString(gl.Renderer) + ", OpenGL " + r.gl.GetString(gl.Version)
}

func (r *Renderer) setUp() (err error) {
	if !strings.Contains(r.Name(), "llvmpipe") {
		return fmt.Errorf("this OSMesa draws with %s, not llvmpipe", r.Name())
	}
	for p, name := range passNames {
		prefix := "#version 120\n#define " + name + uniforms
		r.programs[p], err = r.gl.Program(prefix+vertexSource, prefix+fragmentSource, "position", "uv", "light")
		if err != nil {
			return err
		}
	}
	r.bindBuffers()
	r.gl.Disable(gl.Dither)
	r.gl.Enable(gl.DepthTest)
	r.gl.DepthFunc(gl.LessOrEqual)
	r.gl.BlendFunc(gl.SrcAlpha, gl.OneMinusSrcAlpha)
	return errors.Join(r.bindFramebuffer(), r.gl.Err())
}

func (r *Renderer) bindBuffers() {
	var buffers [2]uint32
	r.gl.GenBuffers(int32(len(buffers)), &buffers[0])
	r.gl.BindBuffer(gl.ArrayBuffer, buffers[0])
	r.gl.BindBuffer(gl.ElementArrayBuffer, buffers[1])
	var v render.BatchVertex
	for i, attribute := range []struct {
		floats int32
		offset uintptr
	}{{3, unsafe.Offsetof(v.Position)}, {2, unsafe.Offsetof(v.UV)}, {3, unsafe.Offsetof(v.Light)}} {
		r.gl.EnableVertexAttribArray(uint32(i))
		r.gl.VertexAttribPointer(uint32(i), attribute.floats, gl.Float, false, int32(unsafe.Sizeof(v)), attribute.offset)
	}
}

// bindFramebuffer spares Mesa the copy that it would make of OSMesa's own picture at every frame's end.
func (r *Renderer) bindFramebuffer() error {
	var name uint32
	r.gl.GenFramebuffers(1, &name)
	r.gl.BindFramebuffer(gl.Framebuffer, name)
	for attachment, format := range map[uint32]uint32{gl.ColourAttachment: gl.RGBA8, gl.DepthAttachment: gl.DepthComponent24} {
		r.gl.GenRenderbuffers(1, &name)
		r.gl.BindRenderbuffer(gl.Renderbuffer, name)
		r.gl.RenderbufferStorage(gl.Renderbuffer, format, int32(r.size.X), int32(r.size.Y))
		r.gl.FramebufferRenderbuffer(gl.Framebuffer, attachment, gl.Renderbuffer, name)
	}
	r.gl.Viewport(0, 0, int32(r.size.X), int32(r.size.Y))
	if status := r.gl.CheckFramebufferStatus(gl.Framebuffer); status != gl.FramebufferComplete {
		return fmt.Errorf("no %dx%d framebuffer could be made: status %#x", r.size.X, r.size.Y, status)
	}
	return nil
}

// Prepare uploads a view in place of the last, and returns the number of draw calls that it takes.
func (r *Renderer) Prepare(batches []render.Batch, scene *render.Scene, environment *asset.Environment) (int, error) {
	for texture, name := range r.textures {
		r.gl.DeleteTextures(1, &name)
		delete(r.textures, texture)
	}
	sky := environment.Sky.Clouds
	if sky == nil {
		sky = &asset.Texture{Average: environment.Sky.Colour}
	}
	view := arrange(batches, sky)
	gl.Upload(r.gl, gl.ArrayBuffer, view.vertices)
	gl.Upload(r.gl, gl.ElementArrayBuffer, view.indices)
	r.calls = view.calls
	for _, c := range r.calls {
		if _, uploaded := r.textures[c.texture]; !uploaded {
			r.textures[c.texture] = r.upload(c.texture)
		}
	}
	values := r.uniformValues(scene, environment)
	for _, program := range r.programs {
		r.gl.UseProgram(program)
		for name, value := range values {
			r.gl.Uniform4fv(r.gl.GetUniformLocation(program, name), 1, &value)
		}
	}
	r.gl.Finish()
	return len(r.calls), r.gl.Err()
}

func (r *Renderer) upload(texture *asset.Texture) (name uint32) {
	if texture == nil || texture.Pix == nil {
		colour := color.NRGBA{R: 255, G: 255, B: 255, A: 255}
		if texture != nil {
			colour = texture.Average
		}
		texture = asset.NewTexture("", 1, 1)
		texture.Set(0, 0, colour)
	}
	r.gl.GenTextures(1, &name)
	r.gl.BindTexture(gl.Texture2D, name)
	r.gl.TexImage2D(gl.Texture2D, 0, gl.RGBA8, int32(texture.Width), int32(texture.Height), 0, gl.RGBA, gl.UnsignedByte, &texture.Pix[0])
	r.gl.GenerateMipmap(gl.Texture2D)
	r.gl.TexParameteri(gl.Texture2D, gl.TextureMinFilter, gl.LinearMipmapNearest)
	r.gl.TexParameteri(gl.Texture2D, gl.TextureMagFilter, gl.Linear)
	return name
}

func (r *Renderer) uniformValues(scene *render.Scene, environment *asset.Environment) map[string][4]float32 {
	const thinnestHaze = 1e-3 // radians
	pack := func(v geom.Vec3, w float64) [4]float32 {
		return [4]float32{float32(v.X), float32(v.Y), float32(v.Z), float32(w)}
	}
	camera, fog, sky := scene.Camera, environment.Fog, environment.Sky
	axes, zoom := camera.Rotation.Mat3(), 1/math.Tan(camera.FOV/2)
	var curve, sheet geom.Vec3
	if fog.Half > 0 {
		curve = geom.V3(1/fog.Half, fog.Power, 0)
	}
	if sky.Repeat > 0 {
		sheet = camera.Eye.XY().Sub(sky.Wind.Scale(scene.Time)).At(sky.Height).Scale(1 / sky.Repeat)
	}
	fogColour := geom.V3(float64(fog.Colour.R), float64(fog.Colour.G), float64(fog.Colour.B)).Scale(1.0 / math.MaxUint8)
	return map[string][4]float32{
		"right":     pack(axes.X, zoom*float64(r.size.Y)/float64(r.size.X)),
		"up":        pack(axes.Z, -zoom),
		"forward":   pack(axes.Y, 1),
		"fogColour": pack(fogColour, -2*render.NearPlane),
		"fogCurve":  pack(curve, 0),
		"sheet":     pack(sheet, 1/math.Sin(max(sky.Haze, thinnestHaze))),
	}
}

// Draw draws the prepared view and waits until it is finished.
func (r *Renderer) Draw() {
	const indexSize = 4 // bytes
	r.gl.DepthMask(true)
	r.gl.Disable(gl.Blend)
	r.gl.Clear(gl.DepthBufferBit) // the sky covers whatever else is left
	current := passCount
	for _, c := range r.calls {
		if c.pass != current {
			current = c.pass
			r.gl.UseProgram(r.programs[current])
			r.gl.DepthMask(current < skyPass)
			if current == blendPass {
				r.gl.Enable(gl.Blend)
			}
		}
		r.gl.BindTexture(gl.Texture2D, r.textures[c.texture])
		r.gl.DrawElements(gl.Triangles, int32(c.count), gl.UnsignedInt, uintptr(c.first*indexSize))
	}
	r.gl.Finish()
}

// Picture returns what was last drawn.
func (r *Renderer) Picture() (*image.RGBA, error) {
	picture := image.NewRGBA(image.Rectangle{Max: r.size})
	r.gl.ReadPixels(0, 0, int32(r.size.X), int32(r.size.Y), gl.RGBA, gl.UnsignedByte, &picture.Pix[0])
	for alpha := 3; alpha < len(picture.Pix); alpha += 4 {
		picture.Pix[alpha] = math.MaxUint8
	}
	return picture, r.gl.Err()
}
