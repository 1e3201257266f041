package trespasser

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	tt "github.com/cycad-engine/cycad/formats/internal/trespassertest"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

// triggerYard returns a level with things for a trigger to refer to, and that trigger, which is at (1, 2, 3) with a scale of 10.
func triggerYard(t *testing.T, props tt.Props) (*asset.Level, asset.Trigger) {
	t.Helper()
	loose := tt.Props{"Tangible": true, "Moveable": true}
	files := yardFiles(
		tt.Placement{Name: "Crate-00", Props: loose}, tt.Placement{Name: "Door", Position: geom.V3(5, 0, 0), Angles: geom.Vec3{X: 1}, Props: loose},
		tt.Placement{Name: "Spot", Position: geom.V3(7, 8, 9), Scale: 3}, tt.Placement{Name: "Lamp", Position: geom.V3(8, 8, 9)},
		tt.Placement{Name: "Pond", Mesh: tt.Square(), Props: tt.Props{"Class": "CEntityWater"}},
		tt.Placement{Name: "Sky", Mesh: tt.Square(picture("red")), Props: tt.Props{"Class": "CSky"}},
		tt.Placement{Name: "Sign-00", Mesh: tt.Square(picture("red")), Props: tt.Props{"Anim00": "red.bmp", "Anim01": "green.bmp", "Interval": 0.5}},
		tt.Placement{Name: "Sign-01"},
		tt.Placement{Name: "Rex", Props: tt.Props{"Class": "CAnimal", "Body": "$Ribs", "HitPoints": 200.0}},
		tt.Placement{Name: "$Ribs", Props: tt.Props{"SoundMaterial": "Hide"}},
		tt.Placement{Name: "A", Props: tt.Props{"Class": "CVariableTrigger"}}, tt.Placement{Name: "B b", Props: tt.Props{"Class": "CVariableTrigger"}},
		tt.Placement{Name: "T", Position: geom.V3(1, 2, 3), Scale: 10, Props: props},
	)
	var bitmap bytes.Buffer
	if err := bmp.Encode(&bitmap, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	files["data/Note.BMP"], files["data/JR.scn"] = &fstest.MapFile{Data: bitmap.Bytes()}, &fstest.MapFile{}
	files["data/fly.asb"] = &fstest.MapFile{Data: tt.Bytes{}.U32(1).F32(0).U32(1, groff.Hash("Lamp"), 2).F32(0, 1, 2, 3, 1, 0, 0, 0, 1, 2, 7, 8, 9, 0, 0, 0, 1, 1)}
	files["data/text.asa"] = &fstest.MapFile{Data: []byte("version 1\r\nOBJECT Lamp\nframe 2 pos 7 8 9 rot 0 0 2 0 scale 1\nframe 0 pos 1 2 3 rot 0 0 0 1 scale 1\nend_object")}
	level, err := Load(files, "data/Yard.SCN")
	if err != nil {
		t.Fatal(err)
	}
	return level, level.Triggers[len(level.Triggers)-1]
}

var decimal = regexp.MustCompile(`-?\d+\.\d+(e[-+]\d+)?|-0\b`)

// wantAlike compares values through their pointers, and numbers to three places.
func wantAlike[T any](t *testing.T, got, want []T) {
	t.Helper()
	show := func(values []T) string {
		var text strings.Builder
		for _, value := range values {
			fmt.Fprintf(&text, "%T%s\n", value, tt.Must(json.Marshal(value)))
		}
		return decimal.ReplaceAllStringFunc(text.String(), func(n string) string {
			return fmt.Sprint(math.Round(1000*tt.Must(strconv.ParseFloat(n, 64)))/1000 + 0)
		})
	}
	if show(got) != show(want) {
		t.Errorf("got\n%swant\n%s", show(got), show(want))
	}
}

func TestEachClassOfTrigger(t *testing.T) {
	type when = []asset.Condition
	ball := asset.Zone{Box: geom.Box{Centre: geom.V3(1, 2, 3), Rotation: geom.IdentityQuat()}, Radius: 10}
	box := asset.Zone{Box: geom.Box{Centre: geom.V3(1, 2, 3), Rotation: geom.IdentityQuat(), Half: geom.V3(10, 10, 10)}}
	player, rex, crate := asset.Who{Player: true}, asset.Who{Names: []string{"Rex"}}, asset.Who{Names: []string{"Crate-00"}}
	for _, c := range []struct {
		class string
		props tt.Props
		want  when
	}{
		{"CStartTrigger", nil, when{asset.AtStart{}}},
		{"CBooleanTrigger", nil, when{asset.Whenever{}}},
		{"CVariableTrigger", nil, nil},
		{"CLocationTrigger", nil, when{asset.Visit{Moved: true, Zone: ball, Who: player}}},
		{"CLocationTrigger", tt.Props{"BoundVol": 1, "PointTrigger": false, "PlayerLeaveTrigger": true, "CreatureEnterCount": 3, "ObjectInTrigger": true}, when{
			asset.Visit{Moved: true, Zone: box, AnyPart: true, Who: asset.Who{Creatures: true}, Every: 3},
			asset.Visit{Moved: true, Zone: box, AnyPart: true, Who: player, Crossing: asset.Leaves},
			asset.Visit{Moved: true, Zone: box, AnyPart: true, Who: asset.Who{Player: true, Hand: true, Creatures: true, Things: true}, Crossing: asset.Stays},
		}},
		{"CLocationTrigger", tt.Props{"ObjectEnterTrigger": true, "TriggerActivate": "$Finger+Anne"}, when{asset.Visit{Moved: true, Zone: ball, Who: asset.Who{Hand: true}}}},
		{"CLocationTrigger", tt.Props{"ObjectEnterTrigger": true, "TriggerActivate": "Gone"}, nil},
		{"CCollisionTrigger", tt.Props{"Element2": "Crate-00", "MinVelocity": 1.0 / 3, "MaxVelocity": 2.0 / 3, "RepeatPeriod": 1.0},
			when{asset.Touch{B: crate, MinEnergy: 1, MaxEnergy: 10, Lasting: true, Rubbing: true, AnySide: true}}},
		{"CCollisionTrigger", tt.Props{"Element1": "BULLET", "SoundMaterial1": true, "Element2": "hide", "SoundMaterial2": true},
			when{asset.Touch{Rubbing: true, AnySide: true, A: asset.Who{Bullets: true}, B: asset.Who{Names: rex.Names, Materials: []string{"hide"}}}}},
		{"CCreatureTrigger", tt.Props{"A00": "$Ribs+Rex", "CreatureDie": true, "CreatureWake": true, "CreatureSleep": true, "EvaluateAll": true}, when{
			asset.Fate{Who: rex, All: true}, asset.Fate{Who: rex, All: true, Change: asset.Wakes}, asset.Fate{Who: rex, All: true, Change: asset.FallsAsleep},
		}},
		{"CCreatureTrigger", tt.Props{"A00": "Player", "CreatureDamagePoints": 5.0}, when{asset.Fate{Who: player, Change: asset.IsHurt, Above: 5}}},
		{"CCreatureTrigger", tt.Props{"A00": "Rex", "CreatureCriticalDamage": true}, when{asset.Fate{Who: rex, Change: asset.IsHurt, Above: 60}}},
		{"CObjectTrigger", tt.Props{"A00": "Gone", "A01": "Crate-00", "PickUpObject": true, "PutDownObject": true, "UseObject": true},
			when{asset.Handled{Who: crate}, asset.Handled{Who: crate, Interaction: asset.PutsDown}, asset.Handled{Who: crate, Interaction: asset.Uses}}},
		{"CTimerTrigger", tt.Props{"MaxLowTime": 3.0, "MinHighTime": 2.0, "InitialState": true}, when{asset.Timer{Off: [2]float64{1, 3}, On: [2]float64{2, 2}, StartsOn: true}}},
		{"CSequenceTrigger", tt.Props{
			"SequenceListenNames": tt.Props{"A00": "A"}, "SequenceOrderNames": tt.Props{"A00": "A", "A01": "A"},
			"SequenceEvalNowNames": tt.Props{"A00": "B b"}, "SequenceFalseTriggerName": "B b",
		}, when{asset.Code{Keys: []string{"A"}, Answer: []string{"A", "A"}, Enter: []string{"B b"}, Wrong: "B b"}}},
		{"CMoreMassTrigger", tt.Props{"A00": "Anne", "Target": "A"}, when{asset.Weight{Zone: ball, Except: []string{"Player"}, Than: "A", AnyPart: true, PinnedDensity: 10_000}}},
	} {
		t.Run(c.class, func(t *testing.T) {
			props := tt.Props{"Class": c.class}
			maps.Copy(props, c.props)
			_, trigger := triggerYard(t, props)
			wantAlike(t, trigger.When, c.want)
		})
	}
}

func TestWhatAllTriggersShare(t *testing.T) {
	_, got := triggerYard(t, tt.Props{
		"Class": "cvariabletrigger", "Value": true, "FireCount": 3, "FireAtZero": true, "ResetFire": true, "Probability": 75,
		"FireDelay": 2.0, "RepeatPeriod": 4.0, "SequenceDelayMin": 1.0, "SequenceDelayMax": 5.0,
	})
	wantAlike(t, []asset.Trigger{got}, []asset.Trigger{{
		Name: "T", Set: true, Times: 3, OnLast: true, Renews: true, Miss: 0.25, Delay: 2, Cooldown: 4, Pause: [2]float64{1, 5},
	}})
	for style, order := range []asset.Order{asset.Together, asset.OneByOne, asset.AnyOne, asset.InTurn, asset.AnyInTurn, asset.InTurn, asset.AnyInTurn} {
		if _, got := triggerYard(t, tt.Props{"Class": "CTimerTrigger", "ProcessStyle": style}); got.Order != order || got.Loops != (style >= 5) {
			t.Errorf("process style %d gives %+v", style, got)
		}
	}
}

func TestExpressionsGoFromLeftToRight(t *testing.T) {
	var show func(e asset.Expression) string
	show = func(e asset.Expression) string {
		terms := []string{e.Trigger}
		for _, term := range e.Terms {
			terms = append(terms, show(term))
		}
		return [...]string{"fired", "holds", "not", "and", "or", "xor", "same"}[e.Op] + "(" + strings.Join(terms, "") + ")"
	}
	for text, want := range map[string]string{
		"A | @B b & !A": "and(or(fired(A)holds(B b))not(fired(A)))",
		"A^(A=!!@Gone)": "xor(fired(A)same(fired(A)not(not(xor(fired(T)fired(T))))))",
		"A &":           "", "(A": "", "A)": "", "A!A": "", strings.Repeat("(", 5000): "",
	} {
		level, got := triggerYard(t, tt.Props{"Class": "CBooleanTrigger", "FireExpression": text})
		if want == "" && (got.Miss != 1 || !warned(level, "never fires")) || want != "" && show(*got.If) != want {
			t.Errorf("%.20s gives %+v", text, got)
		}
	}
}

func TestEachAction(t *testing.T) {
	type do = []asset.Action
	here, spot := new(geom.V3(1, 2, 3)), new(geom.V3(7, 8, 9))
	ambient := asset.Play{Sound: "x", Kind: asset.AmbientSound, At: new(here.Place()), Diffuse: true, Gain: [2]float64{-9, -3}, Near: 5, Falloff: 8, Far: 10.5}
	second := ambient
	second.Sound = "y"
	flight := do{asset.Move{Paths: []asset.Path{{Thing: "Lamp", Stops: []asset.Stop{
		{Position: here, Rotation: new(geom.IdentityQuat())}, {Seconds: 2, Position: spot, Rotation: &geom.Quat{Z: 1}},
	}}}}}
	weld := asset.LinkKeys{Kind: "weld", Floating: true}
	drives, behaviours := directions(nil)
	drives["fear"] = 0.5
	for _, c := range []struct {
		kind  int
		props tt.Props
		want  do
	}{
		{actionVoice, tt.Props{"Sample": "x", "Volume": -2.0}, do{asset.Play{Sound: "x", Kind: asset.SpeechSound, Gain: [2]float64{-2, -2}}}},
		{actionAmbient, tt.Props{"A00": "x", "A01": "y", "MasterVolumeMin": -9.0, "MasterVolumeMax": -3.0, "MaxVolDistance": 0.5}, do{ambient, second}},
		{actionMusic, tt.Props{"Sample": "x", "Looped": true}, do{asset.Play{Sound: "x", Kind: asset.MusicSound, Loop: true}}},
		{actionSoundEffect, tt.Props{"Sample": "x", "Emitter": "Spot"}, do{asset.Play{Sound: "x", At: new(spot.Place()), On: "Spot", Near: 3.01}}},
		{actionFadeMusic, tt.Props{"VolumeFader": 5.0}, do{asset.Fade{Kind: asset.MusicSound, Rate: -5}}},
		{actionReverb, tt.Props{"AudioEnvironment": 8, "ReverbVolume": 1.0, "ReverbDecay": 2.0, "ReverbDamping": 0.5}, do{asset.SetReverb{Reverb: &asset.Reverb{Volume: 1, Decay: 2, Damping: 0.5}}}},
		{actionPicture, tt.Props{"Bitmap": `art\note.bmp`, "Center": false, "XPos": 320}, do{asset.ShowPicture{
			Picture: &asset.Texture{Name: "Note", Width: 1, Height: 1, Pix: []uint8{0, 0, 0, 255}}, At: new(geom.V2(0.5, 0)),
		}}},
		{actionPicture, tt.Props{"Discard": true}, do{asset.ShowPicture{}}},
		{actionFog, tt.Props{"R": 1, "G": 2, "B": 3, "FogHalf": 0.1, "FogType": 1}, do{asset.SetAir{
			Air: asset.Air{Fog: asset.FogKeys{Colour: &color.NRGBA{1, 2, 3, 255}, Half: new(100.0), Power: new(0.0)}, ViewDistance: new(1000.0)},
		}}},
		{actionRenderer, tt.Props{"AmbientLight": 0.0, "CameraFOV": 75.0}, do{asset.SetAir{Air: asset.Air{Ambient: asset.Light{R: 0.6014, G: 0.62, B: 0.651}.Keys()}, Zoom: new(1.0)}}},
		{actionSky, tt.Props{"Height": 50.0, "Scale": 0.5, "WindSpeedX": 1.0}, do{asset.SetAir{Air: asset.Air{Sky: asset.SkyKeys{Height: new(50.0), Repeat: new(16.0), Wind: new(geom.V2(2, 3.6))}}}}},
		{actionTerrainQuality, nil, nil},
		{actionImageCache, nil, nil},
		{actionDepthSort, nil, nil},
		{actionSetAI, tt.Props{"Target": "Rex", "Fear": 0.5, "StayAwayTarget": "Anne"}, do{asset.Direct{
			Creatures: []string{"Rex"}, Direction: asset.Direction{Drives: drives, Behaviours: behaviours, StayAway: "Player"},
		}}},
		{actionWakeAnimals, tt.Props{"Target": "Rex"}, do{asset.Direct{Creatures: []string{"Rex"}, Direction: asset.Direction{Awake: new(true)}}}},
		{actionWakeAnimals, tt.Props{"Location": "Spot", "WakeUp": false}, do{asset.Direct{
			Zone: &asset.Zone{Box: geom.Box{Centre: *spot, Rotation: geom.IdentityQuat()}, Radius: 10}, Direction: asset.Direction{Awake: new(false)},
		}}},
		{actionAllAI, tt.Props{"WakeUp": false}, do{asset.Direct{Direction: asset.Direction{Suspended: new(true)}}}},
		{actionSetPhysics, tt.Props{"Target": "Door", "Frozen": true}, do{asset.Relink{Thing: "Door", Keys: weld, Replaces: asset.ReplaceNone}}},
		{actionSetPhysics, tt.Props{"Target": "Door", "X": 2.0, "Z": -1}, do{asset.Push{Thing: "Door", Velocity: geom.V3(2, 0, 0)}}},
		{actionSetPhysics, tt.Props{"Target": "Door", "Impulse": true, "Push": 5.0, "Emitter": "Spot"}, do{asset.Push{Thing: "Door", Impulse: geom.V3(0, 5, 0), From: "Spot"}}},
		{actionHandPose, tt.Props{"Substitute": 7}, do{asset.ShapeHand{Shape: asset.ShapePointing}}},
		{actionWaterColours, tt.Props{"AlphaWaterProperties": tt.Props{"A00": tt.Props{"R": 10}, "A01": tt.Props{"R": 30}}}, do{asset.SetWater{Colour: &color.NRGBA{R: 20, A: 255}}}},
		{actionEnableWater, tt.Props{"ObjectName": "Pond"}, do{asset.SetWater{Water: "Pond", Shown: new(false)}}},
		{actionLoadLevel, tt.Props{"LevelName": `..\jr.SCN`}, do{asset.Win{NextLevel: "JR.scn", AtOnce: true}}},
		{actionEndGame, nil, do{asset.Win{}}},
		{actionSave, nil, do{asset.Checkpoint{Name: "AutoSave"}}},
		{actionSetHealth, tt.Props{"ObjectName": "Player", "HitPoints": 5.0, "Regeneration": 0.0, "Damage": 1.0}, do{asset.SetHealth{Thing: "Player", Points: new(5.0), Regeneration: new(0.0), Damage: 1}}},
		{actionTeleport, tt.Props{"ObjectName": "Rex", "TeleportDestObjectName": "Spot", "SetOrientation": false}, do{asset.Teleport{Thing: "Rex", Position: new(spot.Place()), Stand: true, Clearance: new(0.1)}}},
		{actionMagnet, tt.Props{"MasterObject": "Door", "ZFree": true, "Drive": -2.0}, do{asset.Relink{Thing: "Door", KeepPivot: true, Replaces: asset.ReplaceFirst, Keys: asset.Coupling{
			Kind: asset.Hinge, Axis: geom.V3(0, 0, 1), Torque: -2, Drag: 5, Counterweight: 0.95, Floating: true,
		}.Keys(geom.Identity())}}},
		{actionMagnet, tt.Props{"MasterObject": "Door", "SlaveObject": "Crate-00"}, do{asset.Relink{Thing: "Door", Other: "Crate-00", KeepPivot: true, Replaces: asset.ReplaceFirst, Keys: weld}}},
		{actionMagnet, tt.Props{"MasterObject": "Door", "Enable": false}, do{asset.Unlink{Thing: "Door"}}},
		{actionScriptedAnimation, tt.Props{"AnimationName": "fly"}, flight},
		{actionScriptedAnimation, tt.Props{"AnimationName": `Anim\Text.ASA`}, flight},
		{actionMagnet, tt.Props{"SlaveObject": "Door", "Delta": true, "Drive": 1.0, "Query": "Crate-00"}, do{asset.TuneLink{Thing: "Door", Add: true, Torque: new(1.0), Lever: "Crate-00"}}},
		{actionMagnet, tt.Props{"SlaveObject": "Door", "Merge": true, "Friction": 1.0}, do{asset.TuneLink{Thing: "Door", Drag: new(1.0)}}},
		{actionAnimateTexture, tt.Props{"Target": "Sign-01", "Frame": 1, "Interval": -1.0}, do{asset.Animate{Things: []string{"Sign-00", "Sign-01"}, Frame: new(1), Interval: new(0.0)}}},
		{actionShow, tt.Props{"ObjectName": "Door"}, do{asset.Show{Things: []string{"Door"}, To: asset.On}}},
		{actionShow, tt.Props{"ObjectName": "Spot", "Volume": true, "Visible": false}, do{asset.Show{Things: []string{"Lamp"}, To: asset.Off}}},
		{actionDelay, tt.Props{"Delay": 2.0}, do{asset.Wait{Seconds: 2}}},
		{actionSetVariable, tt.Props{"TriggerName": "A", "Value": false}, do{asset.SetFlag{Trigger: "A", To: asset.Off}}},
		{actionControlPlayer, tt.Props{"PutDownObject": true}, do{asset.LetGo{}}},
		{actionText, tt.Props{"OverlayText": "Hello", "TextPosition": 0, "G": 0.0}, do{asset.ShowText{Text: "Hello", Seconds: 3, Side: -1, Colour: color.NRGBA{255, 0, 255, 255}}}},
		{actionRipple, tt.Props{"Target": "Spot"}, do{asset.Splash{Position: spot.Place(), Size: 6}}},
	} {
		t.Run(strconv.Itoa(c.kind), func(t *testing.T) {
			action := tt.Props{"ActionType": c.kind}
			maps.Copy(action, c.props)
			_, trigger := triggerYard(t, tt.Props{"Class": "CLocationTrigger", "Action00": action})
			wantAlike(t, trigger.Do, c.want)
		})
	}
}

func TestWhatIsSkippedIsListedOnce(t *testing.T) {
	for want, action := range map[string]tt.Props{
		"unknown type 98": {"ActionType": 98}, "hints": {"ActionType": actionHint}, "lost.asa": {"ActionType": actionScriptedAnimation, "AnimationName": "lost"},
		"rain": {"ActionType": actionRain}, "swaps": {"ActionType": actionSwapAI}, "ResourceID": {"ActionType": actionText, "ResourceID": 3}, "lost.bmp": {"ActionType": actionPicture, "Bitmap": "lost.bmp"},
		`"Gone"`: {"ActionType": actionSetPhysics, "Target": "Gone"}, "no ObjectName": {"ActionType": actionSetHealth},
	} {
		level, trigger := triggerYard(t, tt.Props{"Class": "CStartTrigger", "Action00": action, "Action01": action})
		if listed := slices.DeleteFunc(level.Warnings, func(w string) bool { return !strings.Contains(w, want) }); len(listed) != 1 || len(trigger.Do) > 0 {
			t.Errorf("%v does %v, with the warnings %q", action, trigger.Do, listed)
		}
	}
	if level, _ := triggerYard(t, tt.Props{"Class": "CStartTrigger", "ActionType": actionReservedA}); warned(level, "107") {
		t.Errorf("an action that does nothing anywhere gives %q", level.Warnings)
	}
	if level, _ := triggerYard(t, tt.Props{"Class": "CMoodTrigger"}); !warned(level, `unknown class "CMoodTrigger"`) {
		t.Errorf("an unknown class gives %q", level.Warnings)
	}
}

func TestTutorialsNameOurControls(t *testing.T) {
	for text, want := range map[string]string{
		"Keys 'A' and 'd' sidestep; 'Z' ducks.":           "Keys {left} and {right} sidestep; {crouch} ducks.",
		"Hit Space to shoot, or tap the space bar.":       "Hit {use} to shoot, or tap {use}.",
		"Move your hand over it, click the right button.": "look at it, click {grab}.",
		"Aim with the Left Mouse Button":                  armLessons[1].text,
		"Press F1 for help.":                              "",
		"It's a space that's marked 'B'.":                 "It's a space that's marked 'B'.",
	} {
		if got := retell(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}

func TestBackdropsAttachmentsAndMovingTextures(t *testing.T) {
	level, o := loadYard(t, yardFiles(
		tt.Placement{Name: "Hills", Props: tt.Props{"Class": "CBackdrop"}},
		tt.Placement{Name: "Flag", Props: tt.Props{"Class": "CEntityAttached", "Target": "Falls"}},
		tt.Placement{Name: "Falls", Mesh: tt.Square(picture("red")), Props: tt.Props{"DeltaY": 0.5}},
		tt.Placement{Name: "Fuse", Mesh: tt.Square(picture("red")), Props: tt.Props{"Anim00": "red.bmp", "Anim01": "green.bmp", "FreezeFrame": 1}},
	))
	wantAll(t, map[string]bool{
		"a backdrop is marked":                ecs.Drawings.In(o["Hills"].Prefab).Backdrop && ecs.Drawings.In(o["Hills"].Prefab).NoShadow,
		"an attached thing has its target":    slices.Equal(level.Attachments, []asset.Attachment{{Object: "Flag", To: "Falls"}}),
		"a texture scrolls":                   firstSurfaceOf(o["Falls"]).Scroll == asset.UV{V: 0.5},
		"frames that stop are left to a rule": firstSurfaceOf(o["Fuse"]).Interval == 0,
	})
	wantAlike(t, level.Triggers[0].Do, []asset.Action{asset.Animate{Things: []string{"Fuse"}, Interval: new(defaultFrameInterval), StopAt: new(1)}})
}

func TestDamagedAnimationsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"": `"version"`, "version 1 object A frame 0 pos 1 2 nan": "word 10", "version 1 object A frame": "word 6", "version 1 object A": `"end_object"`,
		"version 1 object A frame 0 pos 0 0 0 rot 0 0 0 0 scale 1 end_object": "no rotation",
	} {
		_, err := parseTextAnimation("a.asa", []byte(text))
		tt.WantError(t, err, "a.asa", want)
	}
	for _, data := range []tt.Bytes{nil, tt.Bytes{}.U32(1, 0, 1<<30), tt.Bytes{}.U32(1, 0, 1, 7, 1).PadTo(56)} {
		_, err := parseBinaryAnimation("a.asb", data)
		tt.WantError(t, err, "a.asb", "offset")
	}
}
