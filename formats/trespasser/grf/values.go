package grf

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// Type is the type of a property, numbered as in the file.
type Type uint8

// The types of property.
const (
	Boolean Type = iota + 1
	Character
	Integer
	Real
	String
	Nested
)

const (
	// maxDepth is how deep groups may nest. The demo's go three deep.
	maxDepth = 32
	// maxValues bounds the properties of a file, and their names.
	maxValues = 1 << 21
	// Least sizes of a word and a record, in bytes.
	wordSize, recordSize = 9, 36
	bookkeepingSize      = 13
)

// ValueTable sums up the section that holds all properties.
type ValueTable struct {
	Words   int
	Records map[Type]int

	groups map[uint32]*Group // by value id
}

// Group is a set of named properties. A nil group is an empty one.
//
// As in the game, names are case-sensitive and types are strict: an integer that is asked
// for as a real is absent. So is a real that is NaN or huge.
// A group notes which properties are read, so only one goroutine may use it at a time.
type Group struct {
	members map[string]*record
	depth   int // levels of groups from this one down; 0 until it has been resolved
}

type record struct {
	name    string
	kind    Type
	value   any      // one of the types of Value
	members []uint32 // of a group, by value id
	read    bool     // it has been asked for, by its name and type
}

// Value is the Go types that properties have.
type Value interface {
	bool | byte | int | float64 | string | *Group
}

// Get returns a property, if g has one of that name and type.
func Get[T Value](g *Group, name string) (value T, ok bool) {
	if g != nil && g.members[name] != nil {
		member := g.members[name]
		value, ok = member.value.(T)
		member.read = member.read || ok
	}
	return value, ok
}

// List returns the properties named prefix00, prefix01 and so on, up to the first that is absent.
func List[T Value](g *Group, prefix string) []T {
	var list []T
	for {
		value, ok := Get[T](g, fmt.Sprintf("%s%02d", prefix, len(list)))
		if !ok {
			return list
		}
		list = append(list, value)
	}
}

func getOr[T Value](g *Group, name string, absent T) T {
	if value, ok := Get[T](g, name); ok {
		return value
	}
	return absent
}

// Bool returns a boolean property, or absent.
func (g *Group) Bool(name string, absent bool) bool { return getOr(g, name, absent) }

// Int returns an integer property, or absent.
func (g *Group) Int(name string, absent int) int { return getOr(g, name, absent) }

// Real returns a real property, or absent.
func (g *Group) Real(name string, absent float64) float64 { return getOr(g, name, absent) }

// Text returns a string property, or absent.
func (g *Group) Text(name, absent string) string { return getOr(g, name, absent) }

// Group returns a nested group, or nil.
func (g *Group) Group(name string) *Group { return getOr[*Group](g, name, nil) }

// WasRead reports whether [Get], or anything built on it, has ever returned a property.
func (g *Group) WasRead(name string) bool {
	return g != nil && g.members[name] != nil && g.members[name].read
}

// All yields the members in order of name. Each has one of the types of [Value].
func (g *Group) All() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		if g == nil {
			return
		}
		for _, name := range slices.Sorted(maps.Keys(g.members)) {
			if value := g.members[name].value; value != nil && !yield(name, value) {
				return
			}
		}
	}
}

func readValues(r *cursor.Reader) (ValueTable, error) {
	r.CString()
	r.CString()
	r.Skip(bookkeepingSize)
	r.CString()
	table := ValueTable{Words: r.CountUpTo("words", r.U32(), wordSize, maxValues), Records: map[Type]int{}, groups: map[uint32]*Group{}}
	words := make(map[uint32]string, table.Words)
	for range table.Words {
		text := r.CString()
		words[readRef(r)] = text
	}
	r.CString()
	r.Skip(bookkeepingSize)
	ids := make([]uint32, r.CountUpTo("records", r.U32(), recordSize, maxValues))
	records := make(map[uint32]*record, len(ids))
	for i := range ids {
		rec := &record{kind: Type(r.U8())}
		r.Skip(2)
		ids[i], rec.name = readRef(r), words[readRef(r)]
		readRef(r)
		rec.readPayload(r)
		if readRef(r) != ids[i] || r.Err() != nil {
			return table, r.Failf("record %d (%q) does not end with its own id", i, rec.name)
		}
		records[ids[i]] = rec
		table.Records[rec.kind]++
	}
	if r.Left() > 0 {
		return table, r.Failf("%d bytes follow the last record", r.Left())
	}
	for _, id := range ids {
		if group, ok := records[id].value.(*Group); ok {
			if err := records[id].resolve(records, maxDepth); err != nil {
				return table, r.Failf("%v", err)
			}
			table.groups[id] = group
		}
	}
	return table, r.Err()
}

// readRef reads an id and passes over its use count.
func readRef(r *cursor.Reader) uint32 {
	id := r.U32()
	r.Skip(4)
	return id
}

func (rec *record) readPayload(r *cursor.Reader) {
	switch rec.kind {
	case Boolean:
		rec.value = r.U8() != 0
	case Character:
		rec.value = r.U8()
	case Integer:
		rec.value = r.I32()
	case Real:
		if v := float64(r.F32()); cursor.Sane(v) {
			rec.value = v
		}
	case String:
		rec.value = r.CString()
	case Nested:
		rec.value, rec.members = &Group{}, make([]uint32, r.Count("members", r.U32(), 8))
		for i := range rec.members {
			rec.members[i] = readRef(r)
		}
	default:
		_ = r.Failf("%q has the unknown type %d", rec.name, rec.kind)
	}
}

// resolve fills a group with its members, so long as it nests no more than room levels deep.
// A group that contains itself runs out of room.
func (rec *record) resolve(records map[uint32]*record, room int) error {
	group, ok := rec.value.(*Group)
	if !ok || (group.depth > 0 && group.depth <= room) {
		return nil
	}
	if room == 0 || group.depth > room {
		return fmt.Errorf("group %q contains itself or nests more than %d deep", rec.name, maxDepth)
	}
	members, depth := make(map[string]*record, len(rec.members)), 1
	for _, id := range rec.members {
		member := records[id]
		if member == nil {
			return fmt.Errorf("group %q holds value %d, which does not exist", rec.name, id)
		}
		if err := member.resolve(records, room-1); err != nil {
			return err
		}
		if inner, ok := member.value.(*Group); ok {
			depth = max(depth, inner.depth+1)
		}
		if members[member.name] == nil {
			members[member.name] = member
		}
	}
	group.members, group.depth = members, depth
	return nil
}
