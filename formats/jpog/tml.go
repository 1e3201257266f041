package jpog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/picture"
)

const (
	textureHeaderSize = 28
	materialNameSize  = 32
	materialSize      = 8
)

// maxEntries bounds the textures of a library, and its materials.
const maxEntries = 1 << 16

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
	if err := l.index(fsys); err != nil {
		_ = l.Close()
		return nil, err
	}
	return l, nil
}

// Close releases the file.
func (l *Library) Close() error { return l.file.Close() }

// attach chooses how the file is read, and returns its size.
func (l *Library) attach(fsys fs.FS) (int, error) {
	info, err := l.file.Stat()
	if err != nil {
		return 0, err
	}
	if source, seekable := l.file.(io.ReaderAt); seekable && info.Size() <= maxFileSize {
		l.source = source
		return int(info.Size()), nil
	}
	data, err := readFile(fsys, l.name) // as from a zip; it refuses what is too large
	l.source = bytes.NewReader(data)
	return len(data), err
}

// read returns a cursor on as much of a stretch of the file as there is.
func (l *Library) read(part string, offset, size int) *cursor.Reader {
	data := make([]byte, size)
	n, err := l.source.ReadAt(data, int64(offset))
	c := cursor.New(l.name, part, data[:n], offset)
	if err != nil && !errors.Is(err, io.EOF) {
		_ = c.Failf("%v", err)
	}
	return c
}

func (l *Library) index(fsys fs.FS) error {
	size, err := l.attach(fsys)
	if err != nil {
		return err
	}
	c := l.read("header", 0, 12)
	magic(c, "TML1")
	c.Skip(4)
	count, offset := c.U32(), 12
	if count > maxEntries {
		return c.Failf("%d textures are over the limit of %d", count, maxEntries)
	}
	for i := uint32(0); i < count && c.Err() == nil; i++ {
		c = l.read("textures", offset, textureHeaderSize)
		info := TextureInfo{ID: c.U32(), Size: int(c.U32()), offset: offset + textureHeaderSize}
		c.Skip(8)
		info.Format, info.Width, info.Height = Format(c.U16()), int(c.U16()), int(c.U16())
		offset = info.offset + info.Size
		if offset > size {
			_ = c.Failf("texture %d needs %d bytes, %d left", info.ID, info.Size, max(size-info.offset, 0))
		}
		l.Textures = append(l.Textures, info)
	}
	if c.Err() != nil || count == 0 && offset == size {
		return c.Err()
	}
	return l.readMaterials(l.read("materials", offset, size-offset))
}

func (l *Library) readMaterials(c *cursor.Reader) error {
	l.Materials = make([]Material, c.CountUpTo("materials", c.U32(), materialNameSize+materialSize, maxEntries))
	for i := range l.Materials {
		l.Materials[i].Name = cursor.Text(c.Bytes(materialNameSize))
	}
	for i := range l.Materials {
		m := &l.Materials[i]
		c.Skip(4) // the index of its name; the game goes by position
		m.Flags = c.U16()
		for range c.Count("texture ids", uint32(c.U16()), 4) {
			m.Textures = append(m.Textures, c.U32())
		}
	}
	return c.Err()
}

// Texture decodes the texture with the given id.
func (l *Library) Texture(id uint32) (*asset.Texture, error) {
	return l.texture(id, new(picture.Budget))
}

func (l *Library) texture(id uint32, pixels *picture.Budget) (*asset.Texture, error) {
	for _, info := range l.Textures {
		if info.ID != id {
			continue
		}
		c := l.read(fmt.Sprint("texture ", id), info.offset, info.Size)
		texture := decodePixels(c, info, pixels)
		if c.Err() != nil {
			return nil, c.Err()
		}
		texture.Name = fmt.Sprintf("%s#%d", l.name, id)
		return texture, nil
	}
	return nil, fmt.Errorf("%s has no texture %d", l.name, id)
}
