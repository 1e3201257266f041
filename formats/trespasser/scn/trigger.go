package scn

import "github.com/cycad-engine/cycad/formats/internal/cursor"

// TriggerClass is what sets the layout of a trigger's state.
type TriggerClass uint8

// The classes whose states have more than all share.
const (
	OtherTrigger TriggerClass = iota
	SequenceTrigger
	LocationTrigger
	StartTrigger
	TimerTrigger
)

// TriggerLayout is what must be known of a trigger to read its state.
type TriggerLayout struct {
	Class         TriggerClass
	HasExpression bool
	// Switches counts its actions that keep a word: those of types 22, 28 and 30.
	Switches int
}

// Trigger is the saved state of one. Its waits are in seconds from the time of the scene, and its handles are each a [groff.Hash].
type Trigger struct {
	// Fired says, for each name in its expression from left to right, whether that trigger has fired.
	Fired []bool
	// Left is how often it may still fire, or -1 for no limit. Next is the action that comes next.
	Left, Next int
	UsedUp     bool
	// Due is the wait for a delayed firing, and Resume that for the next action. Each is nil if there is none.
	Due, Resume *float64
	Cooldown    float64
	Switches    []uint32

	Pressed []uint32 // of a sequence trigger
	Inside  []uint32 // of a location trigger
	Started bool     // of a start trigger
	// Phase is the wait until a timer changes, and High its state until then.
	Phase float64
	High  bool
}

// Trigger returns the state of a trigger, or nil if the scene holds none.
func (f *File) Trigger(name string, layout TriggerLayout) (*Trigger, error) {
	const maxInside = 16
	r, _ := f.openAfterState(name, false)
	if r == nil {
		return nil, nil
	}
	t := &Trigger{}
	if layout.Class == SequenceTrigger {
		t.Pressed = readWords(r, r.Count("keys", r.U32(), 4))
	}
	if layout.HasExpression {
		t.Fired = readExpression(r)
	}
	t.Next, t.Left, t.UsedUp = max(0, r.I32()), max(-1, r.I32()), r.U32() == 0
	wait := func(time float64) float64 { return max(0, time-f.GameTime) }
	if due := r.Real(); due >= 0 {
		t.Due = new(wait(due))
	}
	if running, next := r.U32() != 0, r.Real(); running {
		t.Resume = new(wait(next))
	}
	t.Cooldown, t.Switches = wait(r.Real()), readWords(r, layout.Switches)
	switch layout.Class {
	case LocationTrigger:
		r.Skip(8) // the creatures that it has counted
		t.Inside = readWords(r, maxInside)
	case StartTrigger:
		t.Started = r.U32() != 0
	case TimerTrigger:
		t.Phase, t.High = max(0, r.Real()), r.U32() != 0
	case OtherTrigger, SequenceTrigger:
	}
	return t, r.Err()
}

func readWords(r *cursor.Reader, count int) (words []uint32) {
	for range count {
		words = append(words, r.U32())
	}
	return words
}

// readExpression returns the flags of the names. After the expression's own elements come words of rubbish.
func readExpression(r *cursor.Reader) (fired []bool) {
	const elements, hasFired, operator = 16, 1, 2
	for _, flags := range readWords(r, elements) {
		if flags&operator == 0 {
			fired = append(fired, flags&hasFired != 0)
		}
	}
	return fired
}
