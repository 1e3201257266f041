package trespasser

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

// track is the key frames of one object in a scripted animation. The object is known by the hash of its name.
type track struct {
	object uint32
	stops  []asset.Stop
}

func (x *translation) scriptedAnimation() []asset.Action {
	name := stem(x.props.Text("AnimationName", ""))
	file, parse := name+".asb", parseBinaryAnimation
	if _, found := x.folder.find(file); !found {
		file, parse = name+".asa", parseTextAnimation
	}
	tracks, err := parseFile(x.folder, file, parse)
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
		t, stops := objects[track.object], track.stops
		if t == nil {
			x.warnf("%s moves the camera, or something that the level lacks; that part is skipped", file)
		}
		if t == nil || len(stops) == 0 {
			continue
		}
		slices.SortStableFunc(stops, func(a, b asset.Stop) int { return cmp.Compare(a.Seconds, b.Seconds) })
		// A thing waits for its first frame, and then is there at once.
		if place := x.placeOf(t); stops[0].Seconds > 0 {
			stops = slices.Insert(stops, 0, asset.Stop{Seconds: stops[0].Seconds, Position: &place.Position, Rotation: &place.Rotation})
		}
		move.Paths = append(move.Paths, asset.Path{Thing: t.name, Stops: stops})
	}
	if len(move.Paths) == 0 {
		return nil
	}
	return one(move)
}

// parseBinaryAnimation reads a .asb file: a version, a frame rate and a list of objects, each with a list of frames.
func parseBinaryAnimation(name string, data []byte) (tracks []track, err error) {
	const trackSize, frameReals, unitTolerance = 8, 9, 0.01
	r := cursor.New(name, "animation", data, 0)
	r.Skip(8)
	for range r.Count("objects", r.U32(), trackSize) {
		t := track{object: r.U32()}
		frames := make([][frameReals]float64, r.Count("frames", r.U32(), 4*frameReals))
		for i := range frames {
			for k := range frameReals {
				frames[i][k] = r.Real()
			}
		}
		// A frame is a time and a pose like a scene's. No file was at hand to show which comes
		// first, so the order is the one in which every rotation makes sense.
		for _, at := range [...]struct{ time, pose int }{{0, 1}, {frameReals - 1, 0}} {
			t.stops = t.stops[:0]
			for _, frame := range frames {
				p := frame[at.pose:]
				if turn := (geom.Quat{W: p[3], X: p[4], Y: p[5], Z: p[6]}); math.Abs(turn.Dot(turn)-1) < unitTolerance {
					t.stops = append(t.stops, asset.Stop{Seconds: max(0, frame[at.time]), Position: new(geom.V3(p[0], p[1], p[2])), Rotation: new(turn.Normalize())})
				}
			}
			if len(t.stops) == len(frames) {
				break
			}
		}
		if r.Err() == nil && len(t.stops) < len(frames) {
			return nil, r.Failf("the frames of object %08X hold no poses", t.object)
		}
		tracks = append(tracks, t)
	}
	return tracks, r.Err()
}

// parseTextAnimation reads a .asa file, which spells out in words and numbers what a .asb holds.
func parseTextAnimation(name string, data []byte) (tracks []track, err error) {
	w := &tokenizer{file: name, all: strings.Fields(cursor.Text(data))}
	w.numbers("version", 1)
	for w.err == nil && w.read < len(w.all) {
		if w.comes("forced_rate") {
			w.numbers("forced_rate", 1)
			continue
		}
		w.numbers("object", 0)
		t := track{object: groff.Hash(w.next())}
		for w.comes("frame") {
			time, p, q := w.numbers("frame", 1), w.numbers("pos", 3), w.numbers("rot", 4)
			w.numbers("scale", 1)
			turn := geom.Quat{X: q[0], Y: q[1], Z: q[2], W: q[3]}
			if turn.Dot(turn) == 0 {
				w.failf("this frame has no rotation")
			}
			t.stops = append(t.stops, asset.Stop{Seconds: max(0, time[0]), Position: new(geom.V3(p[0], p[1], p[2])), Rotation: new(turn.Normalize())})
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
