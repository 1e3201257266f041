package trigger

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// bulletEnergy is what a bullet counts as in a touch, in joules.
const bulletEnergy = 500.0

// A contact strikes if it takes more than strikeEnergy, in joules, and slides if faster than rubSpeed, in metres a second.
const strikeEnergy, rubSpeed = 0.01, 0.05

// watch is what lasts of one condition. Each kind uses its own fields.
type watch struct {
	// Inside lists who is in a visit's zone, and Crossings counts those that it has let pass.
	Inside    []subject `cbor:"Inside,omitempty"`
	Crossings int       `cbor:"Crossings,omitempty"`
	// On is the state of a timer or a test, and Until the tick at which a timer next changes.
	On    bool  `cbor:"On,omitempty"`
	Until int64 `cbor:"Until,omitempty"`
	// Pressed lists the keys of a code so far.
	Pressed []string `cbor:"Pressed,omitempty"`
}

// sense queues the occasions that this tick has brought. Deaths and harm come last, so that a trigger
// that revives can test a zone that the victim entered in the same tick.
func (s *Triggers) sense() {
	for _, t := range s.all {
		for i, condition := range t.When {
			switch c := condition.(type) {
			case asset.Visit:
				s.senseVisit(t, &c, &t.Watches[i])
			case asset.Touch:
				s.senseTouch(t, &c)
			case asset.Handled:
				s.senseHandled(t, &c)
			case asset.Timer:
				s.senseTimer(t, &c, &t.Watches[i])
			}
		}
	}
	deaths := s.deaths()
	for _, t := range s.all {
		for _, condition := range t.When {
			switch c := condition.(type) {
			case asset.Fate:
				s.senseFate(t, &c, deaths)
			case asset.AtStart:
				if s.world.Tick() == 1 && s.ready(t) {
					s.fire(t, ecs.None)
				}
			}
		}
	}
}

// senseTests looks at the triggers that wait for nothing but their test, once all others have fired.
func (s *Triggers) senseTests() {
	for _, t := range s.all {
		for i, condition := range t.When {
			if _, ok := condition.(asset.Whenever); !ok {
				continue
			}
			// A test that stays true must not restart the delay, or the trigger would never fire.
			t.Watches[i].On = s.test(t.If)
			if t.Watches[i].On && t.DueAt == 0 {
				s.offer(t, ecs.None)
				s.drain()
			}
		}
	}
}

func (s *Triggers) senseTimer(t *trigger, c *asset.Timer, w *watch) {
	if s.world.Tick() < w.Until {
		return
	}
	if w.Until == 0 {
		w.On = c.StartsOn
	} else {
		w.On = !w.On
	}
	span := c.Off
	if w.On {
		span = c.On
		s.offer(t, ecs.None)
	}
	w.Until = s.after(s.between(span))
}

func (s *Triggers) senseHandled(t *trigger, c *asset.Handled) {
	for _, e := range ecs.HandEvents.Read(s.world) {
		var interaction asset.Interaction
		switch e.Action {
		case ecs.Took, ecs.Drew:
			interaction = asset.Takes
		case ecs.Dropped, ecs.Threw, ecs.Stowed:
			interaction = asset.PutsDown
		case ecs.Used:
			interaction = asset.Uses
		default:
			continue
		}
		if interaction == c.Interaction && s.is(&c.Who, subject{ID: e.Thing}) {
			s.offer(t, e.Thing)
		}
	}
}

func (s *Triggers) senseTouch(t *trigger, c *asset.Touch) {
	meet := func(a, b side, energy float64) {
		switch {
		case energy < c.MinEnergy || c.MaxEnergy > 0 && energy > c.MaxEnergy:
		case s.touches(&c.A, a) && s.touches(&c.B, b):
			s.offer(t, a.ID)
		case s.touches(&c.A, b) && s.touches(&c.B, a):
			s.offer(t, b.ID)
		case c.AnySide && s.touches(&c.A, a) && s.touches(&c.B, a):
			s.offer(t, a.ID)
		case c.AnySide && s.touches(&c.A, b) && s.touches(&c.B, b):
			s.offer(t, b.ID)
		}
	}
	for _, e := range ecs.Contacts.Read(s.world) {
		if e.Began || c.Lasting || c.Rubbing && (e.Energy > strikeEnergy || e.Sliding > rubSpeed) {
			meet(s.side(e.A, e.PartA, e.MaterialA, e.Point), s.side(e.B, e.PartB, e.MaterialB, e.Point), e.Energy)
		}
	}
	for _, e := range ecs.BulletHits.Read(s.world) {
		meet(side{bullet: true}, side{subject: subject{ID: e.Target}, material: e.Material}, bulletEnergy)
	}
}

// deaths returns those who are dying now, and any whose death came after triggers last looked.
func (s *Triggers) deaths() (ids []ecs.ID) {
	for _, death := range ecs.Deaths.Read(s.world) {
		if !slices.Contains(s.dying, death.Victim) {
			ids = append(ids, death.Victim)
		}
	}
	s.dying = s.dying[:0]
	for id, health := range ecs.Healths.All(s.world) {
		if health.Points <= 0 && !health.Dead {
			s.dying = append(s.dying, id)
		}
	}
	return append(ids, s.dying...)
}

func (s *Triggers) senseFate(t *trigger, c *asset.Fate, deaths []ecs.ID) {
	offer := func(id ecs.ID) {
		if s.is(&c.Who, subject{ID: id}) {
			s.offer(t, id)
		}
	}
	switch c.Change {
	case asset.Dies:
		for _, id := range deaths {
			offer(id)
		}
	case asset.IsHurt:
		for _, hurt := range ecs.Hurts.Read(s.world) {
			if hurt.Points > c.Above {
				offer(hurt.Victim)
			}
		}
	case asset.Wakes, asset.FallsAsleep:
		for _, event := range ecs.WakeEvents.Read(s.world) {
			if event.Awake == (c.Change == asset.Wakes) {
				offer(event.Creature)
			}
		}
	}
}

func (s *Triggers) areDead(c *asset.Fate) bool {
	dead, living := 0, 0
	for id, health := range ecs.Healths.All(s.world) {
		switch {
		case !s.is(&c.Who, subject{ID: id}):
		case health.Points <= 0:
			dead++
		default:
			living++
		}
	}
	return dead > 0 && (living == 0 || !c.All)
}

// listen tells the keys of a trigger's codes to report to it.
func (s *Triggers) listen(t *trigger) {
	for _, condition := range t.When {
		code, _ := condition.(asset.Code)
		for _, name := range slices.Concat(code.Keys, code.Enter) {
			if key := s.named[name]; key != nil && !slices.Contains(key.listeners, t) {
				key.listeners = append(key.listeners, t)
			}
		}
	}
}

// press gives a trigger's codes the firing of a key.
func (s *Triggers) press(t *trigger, key string) {
	for i, condition := range t.When {
		code, _ := condition.(asset.Code)
		w, counts := &t.Watches[i], slices.Contains(code.Keys, key)
		if counts {
			w.Pressed = append(w.Pressed, key)
		}
		if complete := counts && len(w.Pressed) >= len(code.Answer); !complete && !slices.Contains(code.Enter, key) {
			continue
		}
		if slices.Equal(w.Pressed, code.Answer) {
			s.offer(t, ecs.None)
		} else {
			s.offer(s.named[code.Wrong], ecs.None)
		}
		w.Pressed = nil
	}
}
