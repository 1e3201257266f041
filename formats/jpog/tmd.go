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

const (
	// maxKeys bounds the keys of all animations together, as pointers could share them without end. It also bounds each table of a key library.
	maxKeys = 1 << 23
	// maxGeometry bounds a model's vertices, strip indices, pieces and meshes together. The game's have some thousands.
	maxGeometry = 1 << 21
)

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
	g := geometryBlock{Reader: c}
	for range g.count("detail levels", count, levelSize) {
		t.levels = append(t.levels, g.level())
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

// geometryBlock reads the rest of the file.
type geometryBlock struct {
	*cursor.Reader
	records int
}

// count is [cursor.Reader.Count] within the limit on the whole block.
func (g *geometryBlock) count(what string, n uint32, size int) int {
	g.records += g.Count(what, n, size)
	if g.records > maxGeometry {
		_ = g.Failf("%d %s take the model over the limit of %d vertices and indices", n, what, maxGeometry)
	}
	return g.Count(what, n, size)
}

func (g *geometryBlock) level() (l level) {
	count := g.U32()
	g.Skip(4)
	for i := range l.sphere {
		l.sphere[i] = anyFloat(g.Reader)
	}
	for range g.count("meshes", count, meshSize) {
		pieces := g.U32()
		g.Skip(8) // totals of what the pieces say
		m := mesh{material: cursor.Text(g.Bytes(32))}
		for range g.count("pieces", pieces, pieceSize) {
			g.addPiece(&m)
		}
		l.meshes = append(l.meshes, m)
	}
	return l
}

func (g *geometryBlock) addPiece(m *mesh) {
	indices, vertices, bones := g.U32(), g.U32(), g.U32()
	g.Skip(28) // bounds, which cannot be trusted
	var p piece
	for range g.count("mapped bones", bones, 4) {
		p.boneMap = append(p.boneMap, g.U32())
	}
	p.stored = g.count("vertices", vertices, vertexSize)
	for range p.stored {
		m.vertices = append(m.vertices, vertex{
			position: g.Vec3(),
			normal:   geom.V3(anyFloat(g.Reader), anyFloat(g.Reader), anyFloat(g.Reader)),
			weights:  fourBytes(g.Reader),
			slots:    fourBytes(g.Reader),
			uv:       [2]float64{g.Real(), g.Real()},
		})
	}
	for range g.count("strip indices", indices, 2) {
		p.strip = append(p.strip, g.U16())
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
