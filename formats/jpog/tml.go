package jpog

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"

	"github.com/cycad-engine/cycad/ecs/asset"
)

const (
	textureHeaderSize = 28
	materialNameSize  = 32
	materialSize      = 8
)

// Library is an open texture library. Pixels are read only when asked for.
type Library struct {
	Textures  []TextureInfo // as stored, which is not in order of id
	Materials []Material

	name   string
	source io.ReaderAt
	file   fs.File
}

// TextureInfo describes a stored texture.
type TextureInfo struct {
	ID            uint32
	Format        Format
	Width, Height int
	Size          int // bytes

	offset int
}

// Material names a set of textures, which are alternatives and not layers.
type Material struct {
	Name     string
	Flags    uint16
	Textures []uint32 // ids
}

// Flags of a material.
const (
	materialTwoSided = 0x01
	materialBlends   = 0x04 | 0x08 | 0x10 // three modes, all drawn alike here
)

// OpenLibrary reads the index of a .tml file. Close the library after use.
func OpenLibrary(fsys fs.FS, name string) (*Library, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	l := &Library{name: name, file: file}
	if err := l.index(); err != nil {
		_ = l.Close()
		return nil, err
	}
	return l, nil
}

// Close releases the file.
func (l *Library) Close() error { return l.file.Close() }

// attach chooses how the file is read, and returns its size.
func (l *Library) attach() (int, error) {
	source, seekable := l.file.(io.ReaderAt)
	if !seekable { // as in a zip
		data, err := readAll(l.file, l.name)
		l.source = bytes.NewReader(data)
		return len(data), err
	}
	info, err := l.file.Stat()
	if err != nil {
		return 0, err
	}
	if info.Size() > maxFileSize {
		return 0, fmt.Errorf("%s: larger than the limit of %d MB", l.name, maxFileSize>>20)
	}
	l.source = source
	return int(info.Size()), nil
}

// read returns a cursor on as much of a stretch of the file as there is.
func (l *Library) read(offset, size int) *cursor {
	data := make([]byte, size)
	n, err := l.source.ReadAt(data, int64(offset))
	c := &cursor{name: l.name, data: data[:n], base: offset}
	if err != nil && err != io.EOF {
		c.err = fmt.Errorf("%s: %w", l.name, err)
	}
	return c
}

func (l *Library) index() error {
	size, err := l.attach()
	if err != nil {
		return err
	}
	c := l.read(0, 12)
	c.magic("TML1")
	c.skip(4)
	count, offset := c.u32(), 12
	for i := uint32(0); i < count && c.err == nil; i++ {
		c = l.read(offset, textureHeaderSize)
		info := TextureInfo{ID: c.u32(), Size: int(c.u32()), offset: offset + textureHeaderSize}
		c.skip(8)
		info.Format, info.Width, info.Height = Format(c.u16()), int(c.u16()), int(c.u16())
		if offset = info.offset + info.Size; offset > size {
			c.fail("texture %d needs %d bytes, %d left", info.ID, info.Size, max(size-info.offset, 0))
		}
		l.Textures = append(l.Textures, info)
	}
	if c.err != nil || count == 0 && offset == size {
		return c.err
	}
	return l.readMaterials(l.read(offset, size-offset))
}

func (l *Library) readMaterials(c *cursor) error {
	l.Materials = make([]Material, c.count("materials", c.u32(), materialNameSize+materialSize))
	for i := range l.Materials {
		l.Materials[i].Name = c.text(materialNameSize)
	}
	for i := range l.Materials {
		m := &l.Materials[i]
		c.skip(4) // the index of its name; the game goes by position
		m.Flags = c.u16()
		for range c.count("texture ids", uint32(c.u16()), 4) {
			m.Textures = append(m.Textures, c.u32())
		}
	}
	return c.err
}

// Texture decodes the texture with the given id.
func (l *Library) Texture(id uint32) (*asset.Texture, error) {
	for _, info := range l.Textures {
		if info.ID != id {
			continue
		}
		c := l.read(info.offset, info.Size)
		texture := decodePixels(c, info)
		if c.err != nil {
			return nil, fmt.Errorf("texture %d: %w", id, c.err)
		}
		texture.Name = fmt.Sprintf("%s#%d", l.name, id)
		return texture, nil
	}
	return nil, fmt.Errorf("%s has no texture %d: %w", l.name, id, ErrCorrupt)
}
