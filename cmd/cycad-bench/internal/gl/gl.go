// Package gl is the little of OpenGL that the benchmark needs, from Mesa's off-screen library.
// The library is loaded at run time, so building needs neither it nor a C compiler.
package gl

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"unsafe"

	"github.com/ebitengine/purego"
)

// ErrUnavailable means that the library could not be loaded.
var ErrUnavailable = errors.New("cannot load Mesa's OSMesa library (on Debian: apt install libosmesa6)")

// Values that the OpenGL specification fixes.
const (
	Triangles           = 0x0004
	DepthBufferBit      = 0x0100
	LessOrEqual         = 0x0203
	SrcAlpha            = 0x0302
	OneMinusSrcAlpha    = 0x0303
	DepthTest           = 0x0B71
	Dither              = 0x0BD0
	Blend               = 0x0BE2
	Texture2D           = 0x0DE1
	UnsignedByte        = 0x1401
	UnsignedInt         = 0x1405
	Float               = 0x1406
	RGBA                = 0x1908
	Renderer            = 0x1F01
	Version             = 0x1F02
	Linear              = 0x2601
	LinearMipmapNearest = 0x2701
	TextureMagFilter    = 0x2800
	TextureMinFilter    = 0x2801
	RGBA8               = 0x8058
	DepthComponent24    = 0x81A6
	ArrayBuffer         = 0x8892
	ElementArrayBuffer  = 0x8893
	StaticDraw          = 0x88E4
	FragmentShader      = 0x8B30
	VertexShader        = 0x8B31
	LinkStatus          = 0x8B82
	FramebufferComplete = 0x8CD5
	ColourAttachment    = 0x8CE0
	DepthAttachment     = 0x8D00
	Framebuffer         = 0x8D40
	Renderbuffer        = 0x8D41
)

// Context is a current OpenGL context. Each function is the one of the same name with "gl" before it.
// It belongs to the goroutine that opened it.
type Context struct {
	AttachShader            func(program, shader uint32)
	BindAttribLocation      func(program, index uint32, name string)
	BindBuffer              func(target, buffer uint32)
	BindFramebuffer         func(target, framebuffer uint32)
	BindRenderbuffer        func(target, renderbuffer uint32)
	BindTexture             func(target, texture uint32)
	BlendFunc               func(source, destination uint32)
	BufferData              func(target uint32, size int, data unsafe.Pointer, usage uint32)
	CheckFramebufferStatus  func(target uint32) uint32
	Clear                   func(mask uint32)
	CompileShader           func(shader uint32)
	CreateProgram           func() uint32
	CreateShader            func(kind uint32) uint32
	DeleteTextures          func(count int32, textures *uint32)
	DepthFunc               func(test uint32)
	DepthMask               func(write bool)
	Disable                 func(capability uint32)
	DrawElements            func(mode uint32, count int32, kind uint32, offset uintptr)
	Enable                  func(capability uint32)
	EnableVertexAttribArray func(index uint32)
	Finish                  func()
	FramebufferRenderbuffer func(target, attachment, renderbufferTarget, renderbuffer uint32)
	GenBuffers              func(count int32, buffers *uint32)
	GenFramebuffers         func(count int32, framebuffers *uint32)
	GenRenderbuffers        func(count int32, renderbuffers *uint32)
	GenTextures             func(count int32, textures *uint32)
	GenerateMipmap          func(target uint32)
	GetError                func() uint32
	GetProgramInfoLog       func(program uint32, size int32, length *int32, log *byte)
	GetProgramiv            func(program, name uint32, value *int32)
	GetString               func(name uint32) string
	GetUniformLocation      func(program uint32, name string) int32
	LinkProgram             func(program uint32)
	ReadPixels              func(x, y, width, height int32, format, kind uint32, pixels *byte)
	RenderbufferStorage     func(target, format uint32, width, height int32)
	ShaderSource            func(shader uint32, count int32, sources **byte, lengths *int32)
	TexImage2D              func(target uint32, level, stored, width, height, border int32, format, kind uint32, pixels *byte)
	TexParameteri           func(target, name uint32, value int32)
	Uniform4fv              func(location, count int32, values *[4]float32)
	UseProgram              func(program uint32)
	VertexAttribPointer     func(index uint32, size int32, kind uint32, normalised bool, stride int32, offset uintptr)
	Viewport                func(x, y, width, height int32)

	destroy func()
}

// Open makes a context current on the calling goroutine, whose thread it locks until [Context.Close].
// The context has no picture worth the name: draw into a framebuffer object.
func Open() (*Context, error) {
	library, err := openLibrary()
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
	var (
		create      func(format uint32, depthBits, stencilBits, accumulatorBits int32, share uintptr) uintptr
		makeCurrent func(context uintptr, pixels *[4]byte, kind uint32, width, height int32) bool
		destroy     func(context uintptr)
		address     func(name string) uintptr
	)
	purego.RegisterLibFunc(&create, library, "OSMesaCreateContextExt")
	purego.RegisterLibFunc(&makeCurrent, library, "OSMesaMakeCurrent")
	purego.RegisterLibFunc(&destroy, library, "OSMesaDestroyContext")
	purego.RegisterLibFunc(&address, library, "OSMesaGetProcAddress")

	runtime.LockOSThread()
	handle, pixel := create(RGBA, 0, 0, 0, 0), new([4]byte)
	var pinner runtime.Pinner
	pinner.Pin(pixel) // Mesa keeps the pointer
	c := &Context{destroy: func() {
		destroy(handle)
		pinner.Unpin()
		runtime.UnlockOSThread()
	}}
	if handle == 0 || !makeCurrent(handle, pixel, UnsignedByte, 1, 1) {
		c.Close()
		return nil, errors.New("OSMesa would not make a context")
	}
	for field, function := range reflect.ValueOf(c).Elem().Fields() {
		if !field.IsExported() {
			continue
		}
		entry := address("gl" + field.Name)
		if entry == 0 {
			c.Close()
			return nil, fmt.Errorf("OSMesa lacks gl%s", field.Name)
		}
		purego.RegisterFunc(function.Addr().Interface(), entry)
	}
	return c, nil
}

// Close frees the context and all that was made in it.
func (c *Context) Close() { c.destroy() }

// Err returns the first error since the last call.
func (c *Context) Err() error {
	if code := c.GetError(); code != 0 {
		return fmt.Errorf("OpenGL error %#x", code)
	}
	return nil
}

// Program builds a program from GLSL. The attributes are numbered in the order given.
func (c *Context) Program(vertexSource, fragmentSource string, attributes ...string) (uint32, error) {
	program := c.CreateProgram()
	c.attach(program, VertexShader, vertexSource)
	c.attach(program, FragmentShader, fragmentSource)
	for i, name := range attributes {
		c.BindAttribLocation(program, uint32(i), name)
	}
	c.LinkProgram(program)
	var linked, length int32
	c.GetProgramiv(program, LinkStatus, &linked)
	if linked == 0 {
		log := make([]byte, 1024)
		c.GetProgramInfoLog(program, int32(len(log)), &length, &log[0])
		return 0, fmt.Errorf("building a shader: %s", log[:length])
	}
	return program, nil
}

func (c *Context) attach(program, kind uint32, source string) {
	text := &append([]byte(source), 0)[0]
	var pinner runtime.Pinner
	pinner.Pin(text)
	defer pinner.Unpin()
	shader := c.CreateShader(kind)
	c.ShaderSource(shader, 1, &text, nil)
	c.CompileShader(shader)
	c.AttachShader(program, shader)
}

// Upload fills the buffer that is bound to a target.
func Upload[T any](c *Context, target uint32, data []T) {
	var element T
	c.BufferData(target, len(data)*int(unsafe.Sizeof(element)), unsafe.Pointer(unsafe.SliceData(data)), StaticDraw)
}
