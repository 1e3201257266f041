package foley

import (
	"cmp"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/foley/internal/music"
)

// The pieces of base that the game plays by itself. A mod replaces them as it does any sound.
const (
	TitleMusic  = "base:music/title"
	EndingMusic = "base:music/ending"

	wonderMusic, stalkingMusic, chaseMusic = "base:music/wonder", "base:music/stalking", "base:music/chase"
)

// Times are in seconds.
const (
	// A piece fades over quickFade to make way for another, and over slowFade into silence.
	quickFade, slowFade = 1.2, 4.0
	// Music begins when a chase has lasted chaseOnset, or a stalk stalkOnset. So a feint or a glance starts none.
	chaseOnset, stalkOnset = 0.5, 2.0
	// It goes on until there has been no sign of either for so long.
	chaseLinger, stalkLinger = 5.0, 9.0
	// longestStalk is how long the music of one stalk lasts, however patient the animal.
	longestStalk = 80.0
	// These are the least silences before the music of a stalk, and of a wonder.
	stalkSilence, wonderSilence = 30.0, 120.0
)

// underTheme is the factor of amplitude, 14 dB down, that a theme leaves to effects and ambience.
const underTheme = 0.2

// purpose is why a piece is playing.
type purpose uint8

const (
	forNothing purpose = iota
	forWonder
	forStalk
	forChase
	forOrder
	forTheme
)

// conductor is what a listener knows of the music. None of it is saved: after a load it is found again from the world.
type conductor struct {
	piece   *emitter
	name    string
	purpose purpose
	// closing is set once the piece has been told to come to its end.
	closing bool
	// began is the time at which it began, and heard the last time at which there was any music.
	began, heard float64
	// obeyed is the serial number of the last order that was carried out.
	obeyed   uint64
	theme    string
	prepared bool
}

// Theme holds a piece in place of all other music, as behind a menu, even while the game stands still.
// Call it in every frame. An empty name fades it out. The game's other sounds are turned down meanwhile.
func (l *Listener) Theme(name string) {
	c := &l.conductor
	switch {
	case name == c.theme:
	case name == "":
		l.fadeMusic(quickFade)
	case name == c.name && c.piece.playing():
		c.purpose = forTheme // the level has already begun it
	default:
		l.playMusic(name, forTheme, 0, true)
	}
	c.theme = name
	l.Set(l.settings)
	if name != "" {
		l.mixer.Beat()
	}
}

func (l *Listener) hearMusic() {
	w, c, orders := l.world, &l.conductor, &l.director.state.Music
	if l.Live && !c.prepared {
		c.prepared = true
		go music.Prepare()
	}
	if c.piece.playing() {
		c.heard = w.Time()
	} else if c.purpose != forNothing && c.theme == "" {
		c.piece, c.name, c.purpose = nil, "", forNothing
	}
	cued := slices.ContainsFunc(l.director.state.Cues, func(c cued) bool { return c.Kind == asset.MusicSound && c.Fade > fadedOut })
	switch {
	case c.theme != "":
	case l.director.playerDead():
		l.fadeMusic(slowFade)
	case c.obeyed != orders.Serial:
		c.obeyed = orders.Serial
		if orders.Piece == "" {
			l.fadeMusic(slowFade)
		}
		l.playMusic(orders.Piece, forOrder, w.Time()-orders.Began, orders.Hold)
	case c.purpose == forOrder && orders.Hold:
	case cued || w.Time() < orders.SilentUntil || !*cmp.Or(orders.Follow, &w.Level.Soundscape.MusicFollows):
		if c.purpose != forOrder {
			l.fadeMusic(quickFade)
		}
	default:
		l.followAnimals(orders)
	}
}

// followAnimals chooses music for the danger that the player is in, or for what is in sight.
func (l *Listener) followAnimals(orders *musicOrders) {
	c, d, now := &l.conductor, &l.drama, l.world.Time()
	switch silence := now - c.heard; {
	case d.chase.lasts(now, chaseOnset) && (c.purpose != forChase || c.closing):
		l.playMusic(cmp.Or(orders.Chase, chaseMusic), forChase, 0, true)
	case c.purpose == forChase && now-d.chase.last > chaseLinger,
		c.purpose == forStalk && (now-d.stalk.last > stalkLinger || now-c.began > longestStalk):
		l.closeMusic()
	case d.stalk.lasts(now, stalkOnset) && (c.purpose == forWonder || silence > stalkSilence):
		l.playMusic(cmp.Or(orders.Stalking, stalkingMusic), forStalk, 0, true)
	case d.sight == dreadful && silence > stalkSilence:
		l.playMusic(cmp.Or(orders.Stalking, stalkingMusic), forWonder, 0, false)
	case d.sight == wonderful && silence > wonderSilence:
		l.playMusic(cmp.Or(orders.Wonder, wonderMusic), forWonder, 0, false)
	}
}

// playMusic fades over to a piece, from so many seconds into it. It does nothing if there is no such piece, or no more of it.
func (l *Listener) playMusic(name string, why purpose, from float64, held bool) {
	c := &l.conductor
	if name == "" {
		return
	}
	sound := ecs.FindSound(l.world, asset.MusicSound, name)
	if sound == nil {
		l.director.resolve(ecs.Cue{Name: name, Kind: asset.MusicSound}) // to report it
	}
	if sound == nil || !held && from >= sound.Seconds() {
		return
	}
	how := playback{from: from}
	if held {
		how.repeats = ecs.Forever
	}
	l.fadeMusic(quickFade)
	c.piece = l.playSound(emitter{kind: asset.MusicSound}, sound, how, variety(name))
	c.name, c.purpose, c.closing, c.began, c.heard = name, why, false, l.world.Time(), l.world.Time()
}

// closeMusic brings the piece to its written end or, if it is a recording, fades it.
func (l *Listener) closeMusic() {
	c := &l.conductor
	if performance, scored := c.piece.voice.Source.(*music.Performance); scored {
		performance.End()
		c.closing = true
	} else {
		l.fadeMusic(slowFade)
	}
}

func (l *Listener) fadeMusic(seconds float64) {
	c := &l.conductor
	if c.piece != nil {
		c.piece.voice.FadeOut(seconds)
	}
	c.piece, c.name, c.purpose = nil, "", forNothing
}
