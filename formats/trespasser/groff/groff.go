// Package groff reads the container that Trespasser's .grf and .scn files share: a list of
// sections and a table of symbols.
package groff

import (
	"hash/crc32"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/trespasser/lzss"
)

// Magic is the first word of a container.
const Magic = 0x0ACEBABE

// Sizes of records, in bytes.
const (
	headerSize     = 48
	sectionSize    = 32
	symbolSize     = 12 // without its text
	relocationSize = 12
)

// maxRecords bounds the sections of a file, and its symbols. An object takes a few of each.
const maxRecords = 1 << 20

// Kind says what a section holds.
type Kind uint32

// The kinds of section.
const (
	Header     Kind = 0x1
	Region     Kind = 0x2
	Object     Kind = 0x4
	Geometry   Kind = 0x8
	Mapping    Kind = 0x10
	Material   Kind = 0x20
	ValueTable Kind = 0x2000
	State      Kind = 0x80000000
)

// File is a container. Its offsets count expanded bytes.
type File struct {
	Name         string
	Packed       bool // it was stored as SZDD
	Version      uint32
	Size         int
	SymbolOffset int
	Sections     []Section
	Symbols      map[uint32]string // by handle

	byHandle map[uint32]*Section
	byName   map[string]*Section
}

// Section is one named run of bytes.
type Section struct {
	Name        string
	Kind        Kind
	Handle      uint32
	Offset      int
	Data        []byte
	Relocations []Relocation
}

// Relocation is a record that the format reserves and the game never applies.
type Relocation struct{ ID, Offset, Flags uint32 }

// Parse reads a container, packed or not. The name is for errors. Sections share memory with data.
func Parse(name string, data []byte) (*File, error) {
	f := &File{Name: name, Packed: lzss.IsSZDD(data)}
	if f.Packed {
		var err error
		data, err = lzss.ExpandSZDD(name, data)
		if err != nil {
			return nil, err
		}
	}
	r := cursor.New(name, "header", data, 0)
	if len(data) == 0 {
		return nil, r.Failf("the file is empty")
	}
	if magic := r.U32(); magic != Magic {
		r.MoveTo("header", 0)
		return nil, r.Failf("this is not a Trespasser level or scene: it begins %08X, not %08X", magic, Magic)
	}
	size, sections, symbols := r.U32(), r.U32(), r.U32()
	r.Skip(4) // the size of the symbol table
	symbolOffset := r.U32()
	r.Skip(8) // time stamp and flags
	f.Version, f.Size, f.SymbolOffset = r.U32(), len(data), int(symbolOffset)
	if uint64(size) > uint64(len(data)) {
		r.MoveTo("end of file", uint64(len(data)))
		return nil, r.Failf("the file is cut short: its header gives %d bytes", size)
	}
	r.MoveTo("symbol table", uint64(symbolOffset))
	f.readSymbols(r, symbols)
	r.MoveTo("section table", headerSize)
	f.readSections(r, sections, data)
	if r.Err() != nil {
		return nil, r.Err()
	}
	return f, nil
}

func (f *File) readSymbols(r *cursor.Reader, count uint32) {
	n := r.CountUpTo("symbols", count, symbolSize, maxRecords)
	f.Symbols = make(map[uint32]string, n)
	for range n {
		handle, length := r.U32(), r.U32()
		r.Skip(4) // use count
		f.Symbols[handle] = cursor.Text(r.Bytes(int(length)))
	}
}

func (f *File) readSections(r *cursor.Reader, count uint32, data []byte) {
	f.Sections = make([]Section, r.CountUpTo("sections", count, sectionSize, maxRecords))
	f.byHandle, f.byName = make(map[uint32]*Section, len(f.Sections)), map[string]*Section{}
	claimed := uint64(0)
	for i := range f.Sections {
		s := &f.Sections[i]
		s.Name = f.Symbols[r.U32()]
		r.Skip(4)
		offset, size := uint64(r.U32()), uint64(r.U32())
		relocationsAt, relocations := uint64(r.U32()), uint64(r.U32())
		s.Kind, s.Handle = Kind(r.U32()), r.U32()
		claimed += size + relocations*relocationSize
		if max(offset+size, relocationsAt+relocations*relocationSize, claimed) > uint64(len(data)) {
			_ = r.Failf("section %d (%q) does not fit in the file's %d bytes", i, s.Name, len(data))
			return
		}
		s.Offset, s.Data = int(offset), data[offset:offset+size:offset+size]
		records := cursor.New(f.Name, "relocations", data[relocationsAt:], int(relocationsAt))
		for range relocations {
			s.Relocations = append(s.Relocations, Relocation{records.U32(), records.U32(), records.U32()})
		}
		f.byHandle[s.Handle] = s
		if f.byName[s.Name] == nil {
			f.byName[s.Name] = s
		}
	}
}

// Named returns the first section with a name, or nil.
func (f *File) Named(name string) *Section { return f.byName[name] }

// Section returns the section with a handle, or nil.
func (f *File) Section(handle uint32) *Section { return f.byHandle[handle] }

// Hash returns the number by which scenes know an object's name. Letter case matters.
func Hash(name string) uint32 { return crc32.ChecksumIEEE(cursor.Latin1(name)) }
