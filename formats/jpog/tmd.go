package jpog

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// Sizes of records, in bytes.
const (
	headerSize     = 60
	boneSize       = 176
	keySize        = 8
	levelSize      = 24
	meshSize       = 44
	pieceSize      = 40
	vertexSize     = 40
	defaultBonesAt = 124 // file offset of the bones, except in the old layout
	skeletonUnused = 46  // run-time state between the counts and the pointers
)

// maxKeys bounds the keys of all animations together, as pointers could share them without end.
const maxKeys = 1 << 23

// tmd is a model file as stored.
type tmd struct {
	keyLibrary                      string
	pointerBase                     uint32
	firstTranslation, firstRotation uint32 // added to key indices
	bones                           []bone
	animations                      []animation
	levels                          []level
}

type bone struct {
	name    string
	parent  int
	locator bool           // a marker that deforms nothing
	rest    geom.Transform // in the parent's space
	bind    geom.Transform // in the model's
}

type animation struct {
	name           string
	overlay, loops bool
	length         float64
	channels       []channel // by bone
}

type channel struct {
	flags uint16
	keys  []key
}

// Flags of a channel.
const (
	channelMoves  = 1 << iota // its translations are used
	channelLocked             // its rotations are not
)

type key struct {
	time                  float64
	translation, rotation uint16
}

// level is one level of detail.
type level struct {
	sphere [4]float64 // often a placeholder
	meshes []mesh
}

// mesh is what a level draws with one material. Its pieces' strips share its vertices.
type mesh struct {
	material string
	vertices []vertex
	pieces   []piece
}

type piece struct {
	boneMap []uint32
	stored  int // how many of the mesh's vertices it brought
	strip   []uint16
}

type vertex struct {
	position, normal geom.Vec3
	weights          [4]uint8
	slots            [4]uint8 // three times a place in the bone map of the piece that draws it
	uv               [2]float64
}

func parseTMD(name string, data []byte) (*tmd, error) {
	c := cursor.New(name, "model", data, 0)
	magic(c, "TMDL")
	c.Skip(8)
	t := &tmd{keyLibrary: cursor.Text(c.Bytes(16))}
	skeletonSize := c.U32()
	t.pointerBase = c.U32()
	c.Skip(12) // key counts, which mod tools leave stale
	t.firstTranslation, t.firstRotation = c.U32(), c.U32()
	c.Skip(4)
	block := c.Bytes(c.Count("bytes of skeleton", skeletonSize, 1))
	if c.Err() != nil {
		return nil, c.Err()
	}
	s := skeletonBlock{Reader: cursor.New(name, "skeleton", block, headerSize), tmd: t}
	s.read()
	if s.Err() != nil {
		return nil, s.Err()
	}
	count := c.U32()
	c.Skip(4)
	for range c.Count("detail levels", count, levelSize) {
		t.levels = append(t.levels, readLevel(c))
	}
	return t, c.Err()
}

// skeletonBlock reads the part of the file that is a dump of memory, pointers and all.
type skeletonBlock struct {
	*cursor.Reader
	*tmd
	keyCount int
}

func (s *skeletonBlock) follow(what string, pointer uint32) {
	s.MoveTo(what, uint64(pointer-s.pointerBase))
}

func (s *skeletonBlock) read() {
	s.Skip(4)
	boneCount := s.U16()
	s.Skip(2)
	animationCount := s.U16()
	s.Skip(skeletonUnused)
	bones, table := s.U32(), s.U32()
	if bones-s.pointerBase != defaultBonesAt-headerSize {
		bones, table = table, s.U32() // the old layout starts with a third pointer
	}
	s.follow("the bones", bones)
	for range s.Count("bones", uint32(boneCount), boneSize) {
		s.bones = append(s.bones, s.bone(int(boneCount)))
	}
	s.checkParents()
	if animationCount == 0 {
		return
	}
	s.follow("the animations", table)
	for _, pointer := range s.pointers("animations", animationCount) {
		s.follow("an animation", pointer)
		s.animations = append(s.animations, s.animation())
	}
}

func (s *skeletonBlock) pointers(what string, count uint16) []uint32 {
	pointers := make([]uint32, s.Count(what, uint32(count), 4))
	for i := range pointers {
		pointers[i] = s.U32()
	}
	return pointers
}

func (s *skeletonBlock) bone(count int) bone {
	rotation := quat(s.Reader)
	var columns [4]geom.Vec3
	for i := range columns {
		columns[i] = s.Vec3()
		s.Skip(4)
	}
	s.Skip(64) // the inverse of that matrix
	b := bone{name: shortName(s.Reader), parent: int(int16(s.U16())), locator: s.U16()&1 != 0}
	b.rest = geom.Pose(s.Vec3(), rotation)
	b.bind = geom.Pose(columns[3], geom.LookAlong(columns[1], columns[2]))
	if b.parent < -1 || b.parent >= count {
		_ = s.Failf("bone %q has parent %d of %d", b.name, b.parent, count)
	}
	return b
}

// checkParents refuses loops. Bones may otherwise come in any order.
func (s *skeletonBlock) checkParents() {
	reachedFrom := make([]int, len(s.bones)) // one more than the first bone whose ancestors led here
	for start := 0; start < len(s.bones) && s.Err() == nil; start++ {
		i := start
		for ; i >= 0 && reachedFrom[i] == 0; i = s.bones[i].parent {
			reachedFrom[i] = start + 1
		}
		if i >= 0 && reachedFrom[i] == start+1 {
			_ = s.Failf("bone %q is its own ancestor", s.bones[i].name)
		}
	}
}

func (s *skeletonBlock) animation() animation {
	a := animation{name: shortName(s.Reader), overlay: s.U16()&1 != 0}
	s.Skip(2)
	a.loops = s.U32() == 0
	s.Skip(4)
	a.length = s.Real()
	for _, pointer := range s.pointers("channels", uint16(len(s.bones))) {
		s.follow("a channel", pointer)
		a.channels = append(a.channels, s.channel())
	}
	return a
}

func (s *skeletonBlock) channel() channel {
	c := channel{flags: s.U16()}
	count := s.U16()
	s.keyCount += int(count) + 1
	if s.keyCount > maxKeys {
		_ = s.Failf("the animations are over the limit of %d keys", maxKeys)
	}
	c.keys = make([]key, s.Count("keys", uint32(count), keySize))
	for i := range c.keys {
		c.keys[i] = key{anyFloat(s.Reader), s.U16(), s.U16()}
	}
	return c
}

func readLevel(c *cursor.Reader) (l level) {
	count := c.U32()
	c.Skip(4)
	for i := range l.sphere {
		l.sphere[i] = anyFloat(c)
	}
	for range c.Count("meshes", count, meshSize) {
		pieces := c.U32()
		c.Skip(8) // totals of what the pieces say
		m := mesh{material: cursor.Text(c.Bytes(32))}
		for range c.Count("pieces", pieces, pieceSize) {
			m.readPiece(c)
		}
		l.meshes = append(l.meshes, m)
	}
	return l
}

func (m *mesh) readPiece(c *cursor.Reader) {
	indices, vertices, bones := c.U32(), c.U32(), c.U32()
	c.Skip(28) // bounds, which cannot be trusted
	var p piece
	for range c.Count("mapped bones", bones, 4) {
		p.boneMap = append(p.boneMap, c.U32())
	}
	p.stored = c.Count("vertices", vertices, vertexSize)
	for range p.stored {
		m.vertices = append(m.vertices, vertex{
			position: c.Vec3(),
			normal:   geom.V3(anyFloat(c), anyFloat(c), anyFloat(c)),
			weights:  fourBytes(c),
			slots:    fourBytes(c),
			uv:       [2]float64{c.Real(), c.Real()},
		})
	}
	for range c.Count("strip indices", indices, 2) {
		p.strip = append(p.strip, c.U16())
	}
	m.pieces = append(m.pieces, p)
}

// triangles unrolls the strip. Repeated indices only join runs, and draw nothing.
func (p piece) triangles() [][3]uint16 {
	var triangles [][3]uint16
	for i := 0; i+2 < len(p.strip); i++ {
		a, b, c := p.strip[i], p.strip[i+1+i%2], p.strip[i+2-i%2]
		if a != b && b != c && a != c {
			triangles = append(triangles, [3]uint16{a, b, c})
		}
	}
	return triangles
}
