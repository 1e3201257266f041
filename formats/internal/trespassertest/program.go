package trespassertest

import (
	"encoding/binary"
	"maps"
	"slices"
	"unicode/utf16"
)

// Program returns a 32-bit Windows program that has nothing but string resources.
func Program(texts map[int]string) []byte {
	const address, offset, further, english = 0x3000, 0x200, 1 << 31, 1033
	const directorySize, leafSize = 16, 24 + 16 // a block has a directory of one language, and the place of its data
	blocks := map[int]bool{}
	for id := range texts {
		blocks[id/16] = true
	}
	directory := func(entries int) Bytes { return Bytes{}.Ints(0, 0, 0, entries<<16) }
	resources := append(directory(1).U32(6, further|(directorySize+8)), directory(len(blocks))...)
	leavesAt := len(resources) + 8*len(blocks)
	var leaves, data Bytes
	for _, block := range slices.Sorted(maps.Keys(blocks)) {
		leaf, start := leavesAt+len(leaves), len(data)
		for i := range 16 {
			units := utf16.Encode([]rune(texts[16*block+i]))
			data = Must(binary.Append(data, binary.LittleEndian, append([]uint16{uint16(len(units))}, units...)))
		}
		resources = resources.U32(uint32(block+1), further|uint32(leaf))
		leaves = append(leaves, directory(1)...).Ints(english, leaf+24, address+leavesAt+leafSize*len(blocks)+start, len(data)-start, 0, 0)
	}
	resources = slices.Concat(resources, leaves, data)

	const headerAt, optionalSize, i386, pe32, directories = 0x40, 224, 0x14c, 0x10b, 16
	optional := Bytes{}.Ints(pe32).PadTo(92).Ints(directories, 0, 0, 0, 0, address, len(resources)).PadTo(optionalSize)
	file := append(Bytes("MZ").PadTo(headerAt-4).Ints(headerAt), "PE\x00\x00"...).Ints(1<<16|i386, 0, 0, 0, optionalSize)
	file = append(append(file, optional...), ".rsrc\x00\x00\x00"...).Ints(len(resources), address, len(resources), offset)
	return append(file.PadTo(offset), resources...)
}
