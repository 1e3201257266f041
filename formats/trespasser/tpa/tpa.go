// Package tpa reads Trespasser's packs of sounds, and the table of collision sounds that one of them holds.
//
// A pack stores no names, only an [Identifier] for each. Opening one reads its directory and no more.
package tpa

import (
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/trespasser/cau"
)

const (
	// Version is the only one that the game shipped with.
	Version = 0x150
	// Sizes are in bytes.
	headerSize, entrySize = 24, 20 + cau.HeaderSize
	// maxRecords bounds the directory and the collision table.
	maxRecords = 1 << 18
)

// Identifier returns the number by which a pack knows the name of a sound or a material, in any letter case.
func Identifier(name string) uint32 { return crc32.ChecksumIEEE(cursor.FoldPath(name)) }

// Entry is one name in a pack's directory. Several may share a stored sound.
type Entry struct {
	ID uint32
	// Offset and Size place the sound's .cau image in the pack, in bytes.
	Offset, Size int
	// Attenuation is in decibels a metre, and Volume in decibels.
	Attenuation, Volume float64
	cau.Header
}

// Pack is an open pack. It is an [asset.SoundPack] and an [asset.CollisionTable].
type Pack struct {
	// Stored is the number of distinct sounds.
	Stored  int
	Entries []Entry
	Records []Record
	// Skipped says what is wrong with each entry or record that has been left out.
	Skipped []error

	name    string
	file    io.ReaderAt
	entries map[uint32]*Entry
	records map[[2]uint32]*Record

	mutex      sync.Mutex
	sounds     map[uint32]*asset.Sound
	collisions map[*Record]*asset.Collision
}

// Open reads the directory of a pack of the given size. The pack keeps the file, to read sounds when asked.
func Open(name string, file io.ReaderAt, size int) (*Pack, error) {
	p := &Pack{
		name: name, file: file, entries: map[uint32]*Entry{}, records: map[[2]uint32]*Record{},
		sounds: map[uint32]*asset.Sound{}, collisions: map[*Record]*asset.Collision{},
	}
	r, err := p.table("pack header", 0, 1, headerSize, size)
	if err != nil {
		return nil, err
	}
	if version := r.U32(); version != Version {
		return nil, r.Failf("this is not a pack of sounds that the game could play: its version is %#x, not %#x", version, Version)
	}
	p.Stored = int(r.U32())
	directory, records, table, entries := int(r.U32()), int(r.U32()), int(r.U32()), int(r.U32())
	r, err = p.table("directory", directory, entries, entrySize, size)
	if err != nil {
		return nil, err
	}
	if err := p.readDirectory(r, directory, size); err != nil {
		return nil, err
	}
	r, err = p.table("collision table", table, records, recordSize, size)
	if err != nil {
		return nil, err
	}
	p.readRecords(r, table)
	return p, nil
}

// table reads a run of records of one size.
func (p *Pack) table(part string, offset, count, each, fileSize int) (*cursor.Reader, error) {
	if count > maxRecords {
		return nil, fmt.Errorf("%s: %s, offset %d: %d records are over the limit of %d", p.name, part, offset, count, maxRecords)
	}
	if count > 0 && offset+count*each > fileSize {
		return nil, fmt.Errorf("%s: %s, offset %d: it needs %d bytes, but the file ends at %d", p.name, part, offset, count*each, fileSize)
	}
	data := make([]byte, count*each)
	if n, err := p.file.ReadAt(data, int64(offset)); n < len(data) {
		return nil, fmt.Errorf("%s: %s, offset %d: %w", p.name, part, offset, err)
	}
	return cursor.New(p.name, part, data, offset), nil
}

// readDirectory leaves out the entries that make no sense. If all are such, the pack is damaged.
func (p *Pack) readDirectory(r *cursor.Reader, base, fileSize int) error {
	for r.Left() >= entrySize {
		at := base + r.Offset()
		e, err := p.readEntry(cursor.New(p.name, "directory", r.Bytes(entrySize), at), at, fileSize)
		if err != nil {
			p.Skipped = append(p.Skipped, err)
			continue
		}
		p.Entries = append(p.Entries, e)
	}
	if len(p.Entries) == 0 && len(p.Skipped) > 0 {
		return p.Skipped[0]
	}
	for i, e := range p.Entries {
		if p.entries[e.ID] == nil {
			p.entries[e.ID] = &p.Entries[i]
		}
	}
	return nil
}

func (p *Pack) readEntry(r *cursor.Reader, base, fileSize int) (e Entry, err error) {
	e.ID, e.Offset, e.Size, e.Attenuation, e.Volume = r.U32(), int(r.U32()), int(r.U32()), r.Real(), r.Real()
	if r.Err() != nil || e.Offset+e.Size > fileSize {
		return e, r.Failf("sound %08x needs %d bytes at %d, but the file ends at %d", e.ID, e.Size, e.Offset, fileSize)
	}
	at := base + r.Offset()
	e.Header, err = cau.ParseHeader(p.name, r.Bytes(cau.HeaderSize), at, e.Size)
	return e, err
}

// Read returns the sound of an entry.
func (p *Pack) Read(e Entry) (*asset.Sound, error) { return e.Sound(p.name, p.file, e.Offset) }

// Sound implements [asset.SoundPack]. A sound whose subtitles are damaged comes without them.
func (p *Pack) Sound(name string) *asset.Sound {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.sound(Identifier(name))
}

func (p *Pack) sound(id uint32) *asset.Sound {
	e := p.entries[id]
	if e == nil || p.sounds[id] != nil {
		return p.sounds[id]
	}
	sound, err := p.Read(*e)
	if err != nil {
		bare := *e
		bare.SubtitleOffset = 0
		sound, _ = p.Read(bare) // that reads nothing yet
	}
	p.sounds[id] = sound
	return sound
}
