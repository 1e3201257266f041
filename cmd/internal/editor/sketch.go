package editor

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Sketching reports whether points have been clicked that are not yet in the level.
func (t *Tools) Sketching() bool { return len(t.sketch) > 0 }

// sketched returns the path that the tool in hand makes of some points.
func (t *Tools) sketched(points []geom.Vec2) *polyline {
	return &polyline{points: points, closed: t.Tool == Zone || t.Tool == Patrol, smooth: t.Tool == Road || t.Tool == River}
}

// isAt reports whether the pointer is on a point of the ground.
func (t *Tools) isAt(point geom.Vec2) bool {
	pixel, ahead := t.camera.Pixel(t.scene.onGround(point))
	return ahead && pixel.Dist(t.pointer.At) < knobReach
}

// pressSketch adds a point. One on the last ends the line, and one on the first closes it.
func (t *Tools) pressSketch(at geom.Vec2) {
	switch last := len(t.sketch) - 1; {
	case t.Tool == Patrol && len(t.patrollers()) == 0:
		t.status.ShowError(errors.New("click an animal first, and then where it is to walk"))
	case last >= 0 && (at == t.sketch[last] || t.isAt(t.sketch[last])):
		t.Finish()
	case last >= 2 && t.isAt(t.sketch[0]):
		if !t.sketched(nil).closed {
			t.sketch = append(t.sketch, t.sketch[0])
		}
		t.Finish()
	default:
		t.sketch = append(t.sketch, at)
		t.status.Show(fmt.Sprintf("Point %d. Enter ends the line.", len(t.sketch)))
	}
}

// patrollers returns the creatures in the selection.
func (t *Tools) patrollers() []*item {
	return slices.DeleteFunc(t.selection.movable(), func(it *item) bool { return it.entry.Kind != kindCreature })
}

// Retract takes back the last point of the sketch.
func (t *Tools) Retract() { t.sketch = t.sketch[:max(0, len(t.sketch)-1)] }

// Finish puts the sketch in the level, and selects it.
func (t *Tools) Finish() {
	if !t.Sketching() {
		return
	}
	points, noun := t.sketch, strings.ToLower(t.Tool.String())
	if least := t.sketched(nil).minPoints(); t.Tool == Zone && len(points) < least || len(points) < 2 {
		t.status.ShowError(fmt.Errorf("a %s needs more points", noun))
		return
	}
	t.sketch = nil
	line, kind := document.Pair{Key: pointsKey, Value: pointList(points)}, noun
	pairs := []document.Pair{{Key: "name", Value: t.scene.newNamer().after(noun)}}
	switch t.Tool {
	case Patrol:
		t.history.do("draw a patrol", func(edit *document.Edit) {
			for _, it := range t.patrollers() {
				if it.entry.Table().Tables(patrolKey) == nil {
					edit.Set(it.entry.ID, nil, patrolKey, "") // it may be switched off
				}
				edit.Set(it.entry.ID, document.Path{{Key: patrolKey}}, line.Key, line.Value)
			}
		})
		t.Tool = Move
		return
	case Fence, Wall:
		kind, pairs = kindRow, append(pairs, document.Pair{Key: "prefab", Value: document.Text(t.Chosen().Name)})
	case Zone:
		kind, pairs = kindTrigger, append(pairs, document.Pair{Key: "when", Value: document.Text("enter")})
	default:
	}
	t.commands.add(kind, append(pairs, line))
	t.Tool = Move
}
