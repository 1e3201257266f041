package jpog

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// secondDetailBelow is the [asset.Detail.Below] of the second level; each later one halves it.
// The files store no distances.
const secondDetailBelow = 0.2

// Load reads the .tmd file called name. Animals face -Y, and a unit is about a metre.
//
// Its key library is looked for beside it, and its textures in ../matlibs and then beside it,
// all in any letter case. Without them the model has no clips or no textures, and a warning says so.
// A material's alternative skins become the frames of its surface.
func Load(fsys fs.FS, name string) (model *asset.Model, warnings []string, err error) {
	data, err := readFile(fsys, name)
	if err != nil {
		return nil, nil, err
	}
	file, err := parseTMD(name, data)
	if err != nil {
		return nil, nil, err
	}
	model = &asset.Model{Name: strings.TrimSuffix(path.Base(name), path.Ext(name))}
	for _, b := range file.bones {
		model.Joints = append(model.Joints, asset.Joint{Name: b.name, Parent: b.parent, Bind: b.bind})
	}
	materials := newMaterialFinder(fsys, name)
	for i, level := range file.levels {
		mesh, err := level.convert(len(file.bones), materials.surface)
		if err != nil {
			return nil, nil, fmt.Errorf("%s: detail level %d: %w", name, i, err)
		}
		if mesh.TriangleCount() > 0 {
			model.Details = append(model.Details, asset.Detail{Mesh: mesh, Below: math.Ldexp(secondDetailBelow, 1-len(model.Details))})
		}
	}
	if len(model.Details) == 0 {
		return nil, nil, fmt.Errorf("%s: the model has no triangles", name)
	}
	model.Clips, warnings = file.clips(fsys, name)
	return model, append(warnings, materials.warnings...), nil
}

func (l level) convert(boneCount int, surface func(material string) *asset.Surface) (*asset.Mesh, error) {
	out := &asset.Mesh{}
	for _, m := range l.meshes {
		triangles, err := m.addTo(out, boneCount)
		if err != nil {
			return nil, fmt.Errorf("mesh %q: %w", m.material, err)
		}
		if len(triangles) > 0 {
			out.Parts = append(out.Parts, asset.Part{Surface: surface(m.material), Triangles: triangles})
		}
	}
	if boneCount == 0 {
		out.Bindings = nil
	}
	for _, normal := range out.Normals {
		if !normal.F64().Finite() || normal == (geom.Vec3f{}) {
			out.SmoothNormals()
			break
		}
	}
	return out, nil
}

// addTo copies the vertices that are drawn. One that two pieces bind differently is copied twice.
func (m mesh) addTo(out *asset.Mesh, boneCount int) ([]asset.Triangle, error) {
	type use struct {
		index   uint16
		binding asset.Binding
	}
	copies := map[use]uint32{}
	var triangles []asset.Triangle
	for _, p := range m.pieces {
		for _, corners := range p.triangles() {
			var triangle asset.Triangle
			for i, index := range corners {
				if int(index) >= len(m.vertices) {
					return nil, fmt.Errorf("a strip uses vertex %d of %d", index, len(m.vertices))
				}
				v := m.vertices[index]
				binding, err := p.binding(v, boneCount)
				if err != nil {
					return nil, fmt.Errorf("vertex %d: %w", index, err)
				}
				at, known := copies[use{index, binding}]
				if !known {
					at = v.addTo(out, binding)
					copies[use{index, binding}] = at
				}
				triangle[i] = at
			}
			triangles = append(triangles, triangle)
		}
	}
	return triangles, nil
}

func (v vertex) addTo(out *asset.Mesh, binding asset.Binding) uint32 {
	out.Positions = append(out.Positions, v.position.F32())
	out.Normals = append(out.Normals, v.normal.Normalize().F32())
	out.UVs = append(out.UVs, asset.UV{U: float32(v.uv[0]), V: float32(v.uv[1])})
	out.Bindings = append(out.Bindings, binding)
	return uint32(len(out.Positions) - 1)
}

// binding resolves a vertex's bones through the piece's map. Mod tools round weights down,
// so they are divided by their real total.
func (p piece) binding(v vertex, boneCount int) (binding asset.Binding, err error) {
	if boneCount == 0 {
		return binding, nil
	}
	if v.weights == [4]uint8{} {
		v.weights[0] = 1
	}
	var total float32
	for _, weight := range v.weights {
		total += float32(weight)
	}
	for i, weight := range v.weights {
		if weight == 0 {
			continue
		}
		place := int(v.slots[i] / 3)
		if place >= len(p.boneMap) {
			return binding, fmt.Errorf("bound to place %d in a bone map of %d", place, len(p.boneMap))
		}
		if p.boneMap[place] >= uint32(boneCount) {
			return binding, fmt.Errorf("bound to bone %d of %d", p.boneMap[place], boneCount)
		}
		binding.Joints[i], binding.Weights[i] = uint16(p.boneMap[place]), float32(weight)/total
	}
	return binding, nil
}

func (t *tmd) clips(fsys fs.FS, name string) (clips []asset.Clip, warnings []string) {
	if len(t.animations) == 0 {
		return nil, nil
	}
	library := t.keyLibrary + ".tkl"
	found := pathsIn(fsys, path.Dir(name), func(entry string) bool { return strings.EqualFold(entry, library) })
	if len(found) == 0 {
		return nil, []string{fmt.Sprintf("%s: the animations are left out: %q is not beside it", name, library)}
	}
	keys, err := LoadKeys(fsys, found[0])
	if err != nil {
		return nil, []string{fmt.Sprintf("%s: the animations are left out: %v", name, err)}
	}
	for _, a := range t.animations {
		if clip, err := t.clip(a, keys); err != nil {
			warnings = append(warnings, fmt.Sprintf("%s: animation %q is left out: %v", name, a.name, err))
		} else {
			clips = append(clips, clip)
		}
	}
	return clips, warnings
}

// clip returns an animation as played alone over the rest pose.
func (t *tmd) clip(a animation, keys *Keys) (asset.Clip, error) {
	clip := asset.Clip{Name: a.name, Duration: max(a.length, 0)}
	for joint, c := range a.channels {
		track, err := t.track(c, keys)
		if err != nil {
			return clip, fmt.Errorf("bone %q: %w", t.bones[joint].name, err)
		}
		track.Joint = joint
		rest := t.bones[joint].rest
		if len(track.Positions) == 0 {
			track.Positions = []asset.Key[geom.Vec3]{{Value: rest.Position}}
		}
		if len(track.Rotations) == 0 {
			track.Rotations = []asset.Key[geom.Quat]{{Value: rest.Rotation}}
		}
		clip.Tracks = append(clip.Tracks, track)
	}
	return clip, nil
}

func (t *tmd) track(c channel, keys *Keys) (track asset.Track, err error) {
	turns, moves := c.flags&channelLocked == 0, c.flags&channelMoves != 0
	if !turns && !moves {
		return track, nil
	}
	for i, k := range c.keys {
		if !geom.Finite(k.time) || i > 0 && k.time < c.keys[i-1].time {
			return track, errors.New("its times do not rise")
		}
		if turns {
			rotation, err := lookUp(keys.Rotations, int(t.firstRotation)+int(k.rotation), geom.IdentityQuat())
			if err != nil {
				return track, err
			}
			track.Rotations = append(track.Rotations, asset.Key[geom.Quat]{Time: k.time, Value: rotation})
		}
		if !moves {
			continue
		}
		position, err := lookUp(keys.Translations, int(t.firstTranslation)+int(k.translation), geom.Vec3{})
		if err != nil {
			return track, err
		}
		track.Positions = append(track.Positions, asset.Key[geom.Vec3]{Time: k.time, Value: position})
	}
	return track, nil
}

// lookUp returns an entry of a key table. Index 0 of an empty one stands for none.
func lookUp[T geom.Vec3 | geom.Quat](table []T, index int, none T) (T, error) {
	switch {
	case index < len(table):
		return table[index], nil
	case index == 0:
		return none, nil
	}
	return none, fmt.Errorf("uses key %d of %d, so the key library is not this model's", index, len(table))
}
