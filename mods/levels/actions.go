package levels

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"path"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/assets"
	"github.com/cycad-engine/cycad/mods/store"
)

// actionReaders reads the keys of each kind of [[trigger.do]].
var actionReaders = map[string]func(*stage, *store.Source) asset.Action{
	"wait": func(_ *stage, s *store.Source) asset.Action {
		s.Require("seconds")
		return asset.Wait{Seconds: s.Float("seconds", 0, 0, assets.LongestWait)}
	},
	"fire": func(st *stage, s *store.Source) asset.Action {
		s.Require("trigger")
		return asset.Fire{Trigger: st.trigger(s, "trigger")}
	},
	"flag": func(st *stage, s *store.Source) asset.Action {
		s.Require("trigger")
		return asset.SetFlag{Trigger: st.trigger(s, "trigger"), To: asset.Switch(choose(s, "turn", "on", "off", "flip"))}
	},
	"win":        (*stage).readWin,
	"checkpoint": func(_ *stage, s *store.Source) asset.Action { return asset.Checkpoint{Name: s.String("name", "")} },
	"hint":       func(_ *stage, s *store.Source) asset.Action { return asset.Hint{Text: s.String("text", "")} },
	"text":       (*stage).readText,
	"picture":    (*stage).readPicture,

	"show": func(st *stage, s *store.Source) asset.Action { return asset.Show{Things: st.targets(s), To: asset.On} },
	"hide": func(st *stage, s *store.Source) asset.Action { return asset.Show{Things: st.targets(s), To: asset.Off} },
	"toggle": func(st *stage, s *store.Source) asset.Action {
		return asset.Show{Things: st.targets(s), To: asset.Flip}
	},
	"remove":   func(st *stage, s *store.Source) asset.Action { return asset.Remove{Things: st.targets(s)} },
	"freeze":   func(st *stage, s *store.Source) asset.Action { return asset.Freeze{Thing: st.looseTarget(s)} },
	"animate":  (*stage).readAnimate,
	"push":     (*stage).readPush,
	"teleport": (*stage).readTeleport,
	"move":     (*stage).readMove,
	"spawn":    (*stage).readSpawn,
	"link":     (*stage).readRelink,
	"unlink": func(st *stage, s *store.Source) asset.Action {
		return asset.Relink{Thing: st.looseTarget(s), Other: st.thing(s, "to")}
	},
	"motor": (*stage).readMotor,
	"splash": func(st *stage, s *store.Source) asset.Action {
		s.Require("position")
		at, _ := readPosition(s, st.level.Terrain)
		return asset.Splash{Position: at, Size: s.Float("size", 1, assets.MinSide, 100)}
	},

	"health": (*stage).readHealth,
	"let_go": func(*stage, *store.Source) asset.Action { return asset.LetGo{} },
	"hand":   func(_ *stage, s *store.Source) asset.Action { return asset.ShapeHand{Shape: s.String("shape", "")} },
	"mind":   (*stage).readMind,

	"sound":  (*stage).readSound,
	"fade":   (*stage).readFade,
	"reverb": (*stage).readReverb,
	"air":    (*stage).readAir,
	"water":  (*stage).readWater,
}

func (st *stage) readAction(s *store.Source) asset.Action {
	if asset.Actions.Named(store.Fold(s.String("action", ""))) != nil {
		return readAction(s, st)
	}
	s.Require("action")
	if read := actionReaders[s.Choice("action", "", append(slices.Sorted(maps.Keys(actionReaders)), asset.Actions.Names()...)...)]; read != nil {
		return read(st, s)
	}
	s.Skip()
	return nil
}

// given returns a value that was read from key, or nil if that is not set.
func given[T any](s *store.Source, key string, value T) *T {
	if !s.Has(key) {
		return nil
	}
	return &value
}

func givenFloat(s *store.Source, key string, low, high float64) *float64 {
	return given(s, key, s.Float(key, low, low, high))
}

func givenColour(s *store.Source, key string) *color.NRGBA {
	return given(s, key, s.Colour(key, color.NRGBA{}))
}

func (st *stage) targets(s *store.Source) []string {
	s.Require("target")
	return st.things(s, "target")
}

func (st *stage) target(s *store.Source) string { return onlyName(s, "target", st.targets(s)) }

func (st *stage) looseTarget(s *store.Source) string {
	name := st.target(s)
	if prefab := st.objects[name].Prefab; name == asset.PlayerName || prefab != nil && !prefab.Loose {
		s.Errorf("target", "%q is not a thing with loose = true", name)
	}
	return name
}

func (*stage) readWin(s *store.Source) asset.Action {
	const key = "level"
	next := s.String(key, "")
	switch {
	case next == "":
	case slices.Contains([]string{".toml", ".scn", ".grf"}, store.Fold(path.Ext(next))):
		if f, ok := s.File(key); ok {
			_, err := f.Read()
			s.Check(key, err)
		}
	default:
		if next = s.AssetName(key); !slices.Contains(s.Store.Names(store.LevelFolder), next) {
			s.Errorf(key, "there is no level %q%s", next, tomlfile.Suggest(next, s.Store.Names(store.LevelFolder)))
		}
	}
	return asset.Win{NextLevel: next}
}

func (*stage) readText(s *store.Source) asset.Action {
	const minSeconds, lettersPerSecond = 3, 16
	s.Require("text")
	text := s.String("text", "")
	return asset.ShowText{
		Text: text, Seconds: s.Float("seconds", max(minSeconds, float64(len([]rune(text)))/lettersPerSecond), 0, assets.LongestWait),
		Side: [...]int{0, -1, 1}[choose(s, "side", "middle", "left", "right")], Colour: s.Colour("colour", color.NRGBA{}),
	}
}

func (*stage) readPicture(s *store.Source) asset.Action {
	show := asset.ShowPicture{}
	if s.Has("texture") {
		show.Picture = assets.ReadTextureAt(s, "texture")
	}
	if at := s.Floats("at", 0, 1, 2); at != nil {
		show.At = new(geom.V2(at[0], at[1]))
	}
	return show
}

func (st *stage) readAnimate(s *store.Source) asset.Action {
	frame := func(key string, low int) *int { return given(s, key, s.Int(key, 0, low, tomlfile.Limit)) }
	return asset.Animate{
		Things: st.targets(s), Frame: frame("frame", 0), Interval: givenFloat(s, "interval", 0, assets.LongestWait),
		Split: frame("split", 0), StopAt: frame("stop_at", -1),
	}
}

func (st *stage) readPush(s *store.Source) asset.Action {
	if s.Has("velocity") && s.Has("impulse") {
		s.Errorf("impulse", "give either a velocity or an impulse")
	}
	return asset.Push{
		Thing: st.target(s), Velocity: s.Vec3("velocity", geom.Vec3{}), Impulse: s.Vec3("impulse", geom.Vec3{}),
		At: given(s, "at", s.Vec3("at", geom.Vec3{})),
	}
}

func (st *stage) readTeleport(s *store.Source) asset.Action {
	position, onGround := readPosition(s, st.level.Terrain)
	teleport := asset.Teleport{Thing: st.target(s), Position: given(s, "position", position), Stand: s.Bool("stand", onGround && s.Has("position"))}
	if rotation := s.Rotation(); s.Has("heading") || s.Has("pitch") || s.Has("roll") {
		teleport.Rotation = &rotation
	} else {
		s.Require("position")
	}
	return teleport
}

func (st *stage) readSpawn(s *store.Source) asset.Action {
	key := "prefab"
	if s.Has("species") {
		key = "species"
	}
	spawn, prefab := asset.Spawn{Prefab: s.AssetName(key), Name: s.String("name", "")}, &asset.Prefab{}
	if s.Require(key) {
		prefab = cmp.Or(assets.PrefabKind(s.Store, spawn.Prefab).At(s, key), prefab)
	}
	spawn.Transform = readPlace(s, prefab, st.level.Terrain)
	return spawn
}

func (st *stage) readRelink(s *store.Source) asset.Action {
	link := asset.Relink{Thing: st.looseTarget(s), Other: st.thing(s, "to"), KeepPivot: s.Bool("keep_pivot", false)}
	link.Coupling = new(readCoupling(s, asset.Object{Prefab: cmp.Or(st.objects[link.Thing].Prefab, &asset.Prefab{}), Transform: geom.Identity()}))
	return link
}

func (st *stage) readMotor(s *store.Source) asset.Action {
	tune := asset.TuneLink{
		Thing: st.looseTarget(s), Speed: givenFloat(s, "speed", -2000, 2000), Force: givenFloat(s, "force", -maxLinkForce, maxLinkForce),
		Damping: givenFloat(s, "damping", -1000, 1000), BreakForce: givenFloat(s, "break_force", -maxLinkForce, maxLinkForce),
		Add: s.Bool("add", false), Lever: st.thing(s, "lever"),
	}
	if tune.Speed == nil {
		return tune
	}
	object, motor := st.objects[tune.Thing], asset.Motor{}
	slides := s.Bool("slide", slices.ContainsFunc(st.level.Links, func(l asset.Link) bool {
		mine := l.Object >= 0 && st.level.Objects[l.Object].Name == tune.Thing
		if mine {
			motor = l.Motor
		}
		return mine && l.Kind == asset.Slide
	}))
	if !slides {
		*tune.Speed = geom.Radians(*tune.Speed)
	}
	if tune.Force == nil && !tune.Add && motor.Force == 0 && object.Prefab != nil {
		tune.Force = new(min(defaultMotorForce*object.Prefab.Mass*math.Pow(object.Transform.Scale, 3), maxLinkForce))
	}
	return tune
}

func (st *stage) readHealth(s *store.Source) asset.Action {
	const minPoints = 0.001
	health := asset.SetHealth{
		Thing: cmp.Or(st.thing(s, "target"), asset.PlayerName), Damage: s.Float("damage", 0, -tomlfile.Limit, tomlfile.Limit),
		Points: givenFloat(s, "points", 0, tomlfile.Limit), Max: givenFloat(s, "max", minPoints, tomlfile.Limit),
		Regeneration: givenFloat(s, "regeneration", 0, tomlfile.Limit),
	}
	if prefab := st.objects[health.Thing].Prefab; prefab != nil && prefab.Species == nil {
		s.Errorf("target", "%q is no creature, so it has no health", health.Thing)
	}
	return health
}

func (st *stage) readMind(s *store.Source) asset.Action {
	direct := asset.Direct{Creatures: st.things(s, "target"), Direction: asset.Direction{
		StayNear: st.thing(s, "stay_near"), StayAway: st.thing(s, "stay_away"), Drives: map[string]float64{}, Behaviours: map[string]bool{},
		Awake: given(s, "awake", s.Bool("awake", true)), Suspended: given(s, "suspended", s.Bool("suspended", false)),
	}}
	if s.Has("position") {
		direct.Zone = new(st.readZone(s))
	}
	drives, behaviours := s.Section("drives"), s.Section("behaviours")
	for _, name := range drives.Keys() {
		direct.Drives[store.Fold(name)] = drives.Float(name, 0, 0, 1)
	}
	for _, name := range behaviours.Keys() {
		direct.Behaviours[store.Fold(name)] = behaviours.Bool(name, true)
	}
	return direct
}
