// Package exe reads the string resources of a Windows program, where Trespasser keeps its hints and texts.
//
// The layout is in https://learn.microsoft.com/windows/win32/debug/pe-format, under "The .rsrc Section".
package exe

import (
	"bytes"
	"debug/pe"
	"encoding/binary"
	"fmt"
	"unicode/utf16"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

const (
	// stringTable is the type of the resources that hold strings, blockStrings to each.
	stringTable, blockStrings = 6, 16
	// maxBlocks is as many as 16-bit numbers can name.
	maxBlocks = 1 << 16 / blockStrings
	// maxLetters bounds all the strings together, as blocks may share their bytes. The game's have some 30,000.
	maxLetters = 16 << 20
	// highBit marks an entry that has a name in place of a number, or that leads to another directory.
	highBit   = 1 << 31
	entrySize = 8
)

// Strings returns a program's strings by number. Of several languages it takes the first. The name is for errors.
func Strings(name string, data []byte) (map[int]string, error) {
	file, err := pe.NewFile(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: it is no Windows program: %w", name, err)
	}
	var table pe.DataDirectory
	switch header := file.OptionalHeader.(type) {
	case *pe.OptionalHeader32:
		table = header.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_RESOURCE]
	case *pe.OptionalHeader64:
		table = header.DataDirectory[pe.IMAGE_DIRECTORY_ENTRY_RESOURCE]
	}
	d := &decoder{r: cursor.New(name, "resources", data, 0), file: file, strings: map[int]string{}}
	if table.VirtualAddress == 0 {
		return d.strings, nil
	}
	d.root = d.offsetOf(table.VirtualAddress)
	for _, kind := range d.directory(0) {
		if kind.id == stringTable {
			d.readBlocks(kind.target)
			break
		}
	}
	if err := d.r.Err(); err != nil {
		return nil, err
	}
	return d.strings, nil
}

type decoder struct {
	r    *cursor.Reader
	file *pe.File
	// root is the offset in the file from which the resources' own offsets count.
	root    uint64
	strings map[int]string
	letters int
}

type entry struct{ id, target uint32 }

// offsetOf returns where in the file an address of the running program lies.
func (d *decoder) offsetOf(address uint32) uint64 {
	for _, s := range d.file.Sections {
		if address >= s.VirtualAddress && address-s.VirtualAddress < s.Size {
			return uint64(s.Offset) + uint64(address-s.VirtualAddress)
		}
	}
	_ = d.r.Failf("no section holds the address %#x", address)
	return 0
}

// open goes to a directory's entries, and returns their number.
func (d *decoder) open(target uint32) int {
	const countsAt = 12
	d.r.MoveTo("resources", d.root+uint64(target&^highBit)+countsAt)
	named, numbered := d.r.U16(), d.r.U16()
	return d.r.Count("entries", uint32(named)+uint32(numbered), entrySize)
}

func (d *decoder) directory(target uint32) []entry {
	entries := make([]entry, d.open(target))
	for i := range entries {
		entries[i] = entry{d.r.U32(), d.r.U32()}
	}
	return entries
}

func (d *decoder) readBlocks(target uint32) {
	for _, block := range d.directory(target) {
		if block.id < 1 || block.id > maxBlocks || d.open(block.target) == 0 {
			continue
		}
		d.r.Skip(4) // the language
		d.r.MoveTo("resources", d.root+uint64(d.r.U32()))
		d.r.MoveTo("strings", d.offsetOf(d.r.U32()))
		for i := range blockStrings {
			if text := d.readString(); text != "" {
				d.strings[int(block.id-1)*blockStrings+i] = text
			}
		}
	}
}

func (d *decoder) readString() string {
	units := make([]uint16, d.r.Count("letters", uint32(d.r.U16()), 2))
	d.letters += len(units)
	if d.letters > maxLetters {
		_ = d.r.Failf("the strings have over %d letters", maxLetters)
	}
	if _, err := binary.Decode(d.r.Bytes(2*len(units)), binary.LittleEndian, units); err != nil {
		return "" // the reader has failed, and keeps the cause
	}
	return string(utf16.Decode(units))
}
