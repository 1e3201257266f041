package combat

import (
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

const (
	// countDelay is the time, in seconds, from a shot to the count, so that the one does not drown the other
	// and a burst gets one count. It is also the time to look over a gun that has been taken.
	countDelay = 0.3
	// countChance is the share of shots after which the player counts.
	countChance = 2.0 / 3
	// crySeconds is how long a cry holds off the next.
	crySeconds = 0.8
	// Below these shares of a full magazine, an estimated gun is called half full and nearly empty.
	halfLeft, fewLeft = 0.5, 0.1
)

// voice is the player's speech.
type voice struct {
	// Next is the line that will be said at the time Due, if it has a key.
	Next ecs.Speech `cbor:"Next"`
	Due  float64    `cbor:"Due"`
	// BusyUntil is the time at which the player, or a voice-over, stops speaking.
	BusyUntil float64 `cbor:"BusyUntil"`
}

// numerals are the counts that are said aloud.
var numerals = map[int]string{
	1: "one", 2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight", 9: "nine", 10: "ten",
	12: "twelve", 13: "thirteen", 15: "fifteen", 17: "seventeen", 20: "twenty", 30: "thirty",
}

// line returns a subtitled line that stays long enough to be read.
func line(key, text string) ecs.Speech {
	const minSeconds, secondsALetter = 0.7, 0.045
	return ecs.Speech{Line: key, Text: strings.ToUpper(text[:1]) + text[1:], Seconds: minSeconds + secondsALetter*float64(len(text))}
}

// afterShot returns what the player may say when a shot leaves so many rounds, and whether it must be said.
func afterShot(gun *asset.Gun, rounds int) (said ecs.Speech, always bool) {
	fellTo := func(share float64) bool { return rounds == int(share*float64(gun.Capacity)) }
	switch word, known := numerals[rounds]; {
	case rounds == 0:
		return line("count-0", "empty."), true
	case gun.Estimated && fellTo(fewLeft):
		return line("count-low", "nearly out."), true
	case gun.Estimated && fellTo(halfLeft):
		return line("count-half", "about half left."), true
	case !gun.Estimated && known:
		return line("count-"+strconv.Itoa(rounds), word+"."), false
	default:
		return ecs.Speech{}, false
	}
}

// onTaking returns what the player says on taking a gun with so many rounds.
func onTaking(gun *asset.Gun, rounds int) ecs.Speech {
	share := float64(rounds) / float64(max(1, gun.Capacity))
	switch {
	case rounds <= 0:
		return line("found-0", "it's empty.")
	case gun.Estimated && share < 0.3:
		return line("found-low", "it's nearly empty.")
	case gun.Estimated && share < 0.75:
		return line("found-half", "about half full.")
	case gun.Estimated && share < 1:
		return line("found-most", "nearly full.")
	case gun.Estimated:
		return line("found-full", "it's full.")
	case rounds == 1:
		return line("found-1", "one shot.")
	case rounds <= 10:
		return line("found-"+strconv.Itoa(rounds), numerals[rounds]+" shots.")
	}
	for _, band := range []struct{ upTo, about int }{{13, 12}, {17, 15}, {25, 20}, {35, 30}} {
		if rounds <= band.upTo {
			return line("found-"+strconv.Itoa(band.about), "about "+numerals[band.about]+" shots.")
		}
	}
	return ecs.Speech{}
}

func (c *Combat) countRounds(gun *asset.Gun, shot ecs.Shot) {
	v := &c.state.Voice
	said, always := afterShot(gun, shot.Rounds)
	switch {
	case always || said.Line != "" && c.world.Rand.Float64() < countChance:
		v.Next, v.Due = said, c.world.Time()+countDelay
	case !gun.Estimated:
		v.Next = ecs.Speech{} // an earlier count is now wrong
	}
}

// speak says the line that is due. One that has to wait long for another speaker is dropped.
func (c *Combat) speak() {
	const patience = 1.0 // seconds
	w, v := c.world, &c.state.Voice
	for _, speech := range ecs.Speeches.Read(w) {
		if speech.Seconds > 0 {
			v.BusyUntil = max(v.BusyUntil, w.Time()+clampPoints(speech.Seconds))
		}
	}
	for _, event := range ecs.HandEvents.Read(w) {
		gun, magazine := ecs.Guns.Get(w, event.Thing), ecs.Magazines.Get(w, event.Thing)
		if gun != nil && magazine != nil && (event.Action == ecs.Took || event.Action == ecs.Drew) {
			v.Next, v.Due = onTaking(gun, magazine.Rounds), w.Time()+countDelay
		}
	}
	switch {
	case v.Next.Line == "" || w.Time() < v.Due:
	case w.Time() > v.Due+patience || !ecs.Alive(w, ecs.PlayerID):
		v.Next = ecs.Speech{}
	case w.Time() >= v.BusyUntil:
		c.say(v.Next)
		v.Next = ecs.Speech{}
	}
}

func (c *Combat) cry(harm ecs.Harm, health ecs.Health) {
	key := "hurt"
	switch {
	case c.world.Time() < c.state.Voice.BusyUntil || health.Points <= 0:
		return
	case harm.Cause == ecs.ByFall:
		key = "fall"
	case health.Fraction() < 0.5:
		key = "hurt-badly"
	}
	c.say(ecs.Speech{Line: key, Seconds: crySeconds})
}

func (c *Combat) lastCry(fatal ecs.Harm) {
	key := "death"
	if fatal.Cause == ecs.ByFall {
		key = "fall-death"
	}
	c.say(ecs.Speech{Line: key, Seconds: crySeconds})
}

func (c *Combat) say(speech ecs.Speech) {
	w := c.world
	speech.Speaker = ecs.PlayerID
	if samples := w.Level.Start.Avatar.Lines[speech.Line]; len(samples) > 0 {
		speech.Sample = samples[w.Rand.IntN(len(samples))]
	}
	c.state.Voice.BusyUntil = w.Time() + speech.Seconds
	ecs.Speeches.Send(w, speech)
}
