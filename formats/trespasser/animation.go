package trespasser

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/safefile"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

// maxAnimationSize is the most bytes that a .asa or .asb may have: as text, some 300,000 frames.
const maxAnimationSize = 32 << 20

// track is the key frames of one object in a scripted animation. The object is known by the hash of its name.
// The scale of each stop multiplies the object's own.
type track struct {
	object uint32
	stops  []asset.Stop
}

// isCamera reports whether a track moves the view, by its name in a .asa or in a scene.
func (t track) isCamera() bool {
	return t.object == groff.Hash("Camera") || t.object == groff.Hash("DefaultCon")
}

// waitingPlace is where an animated object waits for its first frame.
var waitingPlace = geom.V3(10000, 10000, 10000)

func (x *translation) scriptedAnimation() (actions []asset.Action) {
	name := stem(x.props.Text("AnimationName", ""))
	file, found := x.folder.seek(name+".asb", "anim/"+name+".asa", name+".asa", "anim/"+name+".asb")
	if !found {
		x.warnf("%q plays no animation: neither %s.asb nor anim/%s.asa exists", x.trigger.name, name, name)
		return nil
	}
	parse := parseTextAnimation
	if hasExtension(file, ".asb") {
		parse = parseBinaryAnimation
	}
	var tracks []track
	data, err := safefile.Read(x.folder.fsys, file, maxAnimationSize)
	if err == nil {
		tracks, err = parse(file, data)
	}
	if err != nil {
		x.warnf("%q plays no animation: %v", x.trigger.name, err)
		return nil
	}
	objects := map[uint32]*placed{}
	for _, t := range x.things {
		if t.object != noObject {
			objects[groff.Hash(t.name)] = t
		}
	}
	var move asset.Move
	for _, track := range tracks {
		slices.SortStableFunc(track.stops, func(a, b asset.Stop) int { return cmp.Compare(a.Seconds, b.Seconds) })
		switch t := objects[track.object]; {
		case len(track.stops) == 0:
		case track.isCamera():
			for i := range track.stops {
				track.stops[i].Scale = nil
			}
			actions = append(actions, asset.MoveCamera{Stops: track.stops})
		case t == nil:
			x.warnf("%s moves something that the level lacks; that part is skipped", file)
		default:
			move.Paths = append(move.Paths, x.animatedPath(t, track.stops))
		}
	}
	if len(move.Paths) > 0 {
		actions = append(actions, move)
	}
	return actions
}

// animatedPath keeps an object far off the world, at load and at each start, until the time of its first frame.
func (x *translation) animatedPath(t *placed, stops []asset.Stop) asset.Path {
	const movedByScene = 0.01 // metres
	scaled := slices.ContainsFunc(stops, func(stop asset.Stop) bool { return *stop.Scale != 1 })
	for i, stop := range stops {
		stops[i].Scale = nil
		if scaled {
			stops[i].Scale = new(geom.Clamp(*stop.Scale*t.placed.Scale, minScale, 1/minScale))
		}
	}
	if at := &x.level.Objects[t.object].Transform.Position; at.Dist(t.placed.Position) < movedByScene {
		*at = waitingPlace
	}
	if first := stops[0].Seconds; first > 0 {
		stops = slices.Insert(stops, 0, asset.Stop{Position: new(waitingPlace)}, asset.Stop{Seconds: first})
	}
	return asset.Path{Thing: t.name, Stops: stops}
}

// keyFrame makes a stop of a key frame, whose rotation must not be zero.
func keyFrame(seconds float64, position geom.Vec3, turn geom.Quat, scale float64) asset.Stop {
	return asset.Stop{Seconds: geom.Clamp(seconds, 0, maxProperty), Position: &position, Rotation: new(turn.Normalize()), Scale: &scale}
}

// parseBinaryAnimation reads a .asb file: a version, a frame rate and a list of objects, each with a list of times and poses.
func parseBinaryAnimation(name string, data []byte) (tracks []track, err error) {
	const trackSize, frameSize = 8, 36
	r := cursor.New(name, "animation", data, 0)
	r.Skip(8)
	for range r.Count("objects", r.U32(), trackSize) {
		t := track{object: r.U32()}
		for range r.Count("frames", r.U32(), frameSize) {
			seconds, position := r.Real(), geom.V3(r.Real(), r.Real(), r.Real())
			turn := geom.Quat{W: r.Real(), X: r.Real(), Y: r.Real(), Z: r.Real()}
			if turn.Dot(turn) == 0 {
				return nil, r.Failf("a frame of object %08X has no rotation", t.object)
			}
			t.stops = append(t.stops, keyFrame(seconds, position, turn, r.Real()))
		}
		tracks = append(tracks, t)
	}
	return tracks, r.Err()
}

// parseTextAnimation reads a .asa file, which spells out in words and numbers what a .asb holds.
func parseTextAnimation(name string, data []byte) (tracks []track, err error) {
	w := &tokenizer{file: name, all: strings.Fields(cursor.Text(bytes.TrimPrefix(data, []byte("\uFEFF"))))}
	w.numbers("version", 1)
	for w.err == nil && w.read < len(w.all) {
		if w.comes("forced_rate") {
			w.numbers("forced_rate", 1)
			continue
		}
		w.numbers("object", 0)
		t := track{object: groff.Hash(w.next())}
		for w.comes("frame") {
			time, p, q, scale := w.numbers("frame", 1), w.numbers("pos", 3), w.numbers("rot", 4), w.numbers("scale", 1)
			turn := geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
			if turn.Dot(turn) == 0 {
				w.failf("this frame has no rotation")
			}
			t.stops = append(t.stops, keyFrame(time[0], geom.V3(p[0], p[1], p[2]), turn, scale[0]))
		}
		w.numbers("end_object", 0)
		tracks = append(tracks, t)
	}
	return tracks, w.err
}

// tokenizer reads a text word by word, and keeps its first error.
type tokenizer struct {
	file string
	all  []string
	read int
	err  error
}

func (w *tokenizer) failf(format string, args ...any) {
	if w.err == nil {
		w.err = fmt.Errorf("%s: word %d: %s", w.file, w.read, fmt.Sprintf(format, args...))
	}
}

func (w *tokenizer) next() string {
	w.read++
	if w.read > len(w.all) {
		return ""
	}
	return w.all[w.read-1]
}

func (w *tokenizer) comes(keyword string) bool {
	return w.err == nil && w.read < len(w.all) && strings.EqualFold(w.all[w.read], keyword)
}

// numbers reads a keyword and the numbers after it.
func (w *tokenizer) numbers(keyword string, count int) []float64 {
	if word := w.next(); !strings.EqualFold(word, keyword) {
		w.failf("%q is expected, not %.40q", keyword, word)
	}
	numbers := make([]float64, count)
	for i := range numbers {
		word := w.next()
		if n, err := strconv.ParseFloat(word, 64); err == nil && cursor.Sane(n) {
			numbers[i] = n
		} else {
			w.failf("a number is expected, not %.40q", word)
		}
	}
	return numbers
}
