package trigger

import (
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// maxNotices is how many texts may wait to be shown. Any more are dropped.
const maxNotices = 64

// actionRef names an action that goes on having an effect, which keeps its pictures or paths out of the save.
type actionRef struct {
	Trigger string `cbor:"Trigger"`
	Step    int    `cbor:"Step"`
}

// action returns the action that is referred to, or nil if the level has none such.
func (s *Triggers) action(ref actionRef) asset.Action {
	if t := s.named[ref.Trigger]; t != nil && ref.Step >= 0 && ref.Step < len(t.Do) {
		return t.Do[ref.Step]
	}
	return nil
}

// act carries out one of a trigger's actions, and returns the seconds that it takes in turn.
func (s *Triggers) act(t *trigger, step int) (seconds float64) {
	w := s.world
	switch a := t.Do[step].(type) {
	case asset.Wait:
		return a.Seconds
	case asset.ShowText:
		return s.showText(a)
	case asset.Play:
		return s.play(a)
	case asset.Fade:
		ecs.Fades.Send(w, ecs.Fade{Tag: a.Sound, Kind: a.Kind, Rate: a.Rate, Keep: a.Keep})
	case asset.SetReverb:
		if ecs.Reverbs.Remove(w, ecs.PlayerID); a.Reverb != nil {
			ecs.Reverbs.Set(w, ecs.PlayerID, *a.Reverb)
		}
	case asset.Fire:
		s.offer(s.named[a.Trigger], ecs.None)
	case asset.SetFlag:
		if other := s.named[a.Trigger]; other != nil {
			other.Flag = a.To.Apply(other.Flag)
		}
	case asset.Win:
		if mission := s.mission(); !mission.Won {
			mission.Won, mission.NextLevel = true, a.NextLevel
		}
	case asset.Checkpoint:
		ecs.Checkpoints.Send(w, ecs.Checkpoint(a))
	case asset.Hint:
		s.mission().Hint = a.Text
	case asset.ShowPicture:
		s.look.Picture = actionRef{t.Name, step}
	case asset.Move:
		s.setOut(a, actionRef{t.Name, step})
	case asset.SetAir:
		s.look.setAir(a)
		s.air = s.look.environment(w.Level)
	case asset.SetWater:
		s.look.setWater(w.Level, a)
	case asset.Direct:
		s.direct(a)
	default:
		if err := s.actOnThings(a); err != nil {
			s.warn(t, err)
		}
	}
	return 0
}

func (s *Triggers) warn(t *trigger, err error) {
	if !s.warned[t.Name] {
		s.warned[t.Name] = true
		fmt.Fprintf(s.log, "warning: trigger %q: %v\n", t.Name, err)
	}
}

// showText queues a text, and returns the time until it has gone.
func (s *Triggers) showText(a asset.ShowText) (seconds float64) {
	mission := s.mission()
	// A trigger that fires in every tick must not leave a backlog of one text.
	waiting := slices.ContainsFunc(mission.Notices, func(n ecs.Notice) bool { return n.Text == a.Text })
	if !waiting && len(mission.Notices) < maxNotices {
		mission.Notices = append(mission.Notices, ecs.Notice(a))
	}
	for _, notice := range mission.Notices {
		seconds += notice.Seconds
	}
	return seconds
}

func (s *Triggers) ageNotices() {
	if mission := s.mission(); len(mission.Notices) > 0 {
		if mission.Notices[0].Seconds -= ecs.TickSeconds; !(mission.Notices[0].Seconds > ecs.TickSeconds/2) {
			mission.Notices = slices.Delete(mission.Notices, 0, 1)
		}
	}
}

// play cues a sound, and returns the time that it takes in turn.
func (s *Triggers) play(a asset.Play) (seconds float64) {
	cue := ecs.Cue{
		Name: a.Sound, Kind: a.Kind, On: s.find(a.On), Diffuse: a.Diffuse, Gain: s.between(a.Gain),
		Near: a.Near, Falloff: a.Falloff, Far: a.Far, Repeats: max(a.Repeats, ecs.Forever), Text: a.Text,
	}
	if a.On != "" && cue.On == ecs.None && a.At == nil {
		return 0
	}
	if a.At != nil && cue.On == ecs.None {
		cue.At = ecs.SomePoint(*a.At)
	}
	ecs.Cues.Send(s.world, cue)
	if a.Kind != asset.AmbientSound {
		return 0
	}
	return ecs.FindSound(s.world, a.Kind, a.Sound).Seconds() * float64(1+max(0, a.Repeats))
}

func (s *Triggers) direct(a asset.Direct) {
	for id := range ecs.Healths.All(s.world) {
		chosen := len(a.Creatures) == 0 && a.Zone == nil || slices.Contains(a.Creatures, s.world.Name(id)) ||
			a.Zone != nil && a.Zone.Contains(ecs.Transforms.Get(s.world, id).Position)
		if chosen && id != ecs.PlayerID {
			ecs.Directives.Send(s.world, ecs.Directive{Creature: id, Direction: a.Direction})
		}
	}
}

// find returns the oldest entity with a name, or [ecs.None].
func (s *Triggers) find(name string) ecs.ID {
	if ids := s.things[name]; name != "" && len(ids) > 0 {
		return ids[0]
	}
	return ecs.None
}

// each calls a function for every entity that has one of the names. It may remove them.
func (s *Triggers) each(do func(ecs.ID), names ...string) {
	for _, name := range names {
		for _, id := range s.things[name] {
			do(id)
		}
	}
}
