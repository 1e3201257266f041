package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func watchedWorld(objects int) (*ecs.World, *Watcher) {
	level := plainLevel()
	for range objects {
		place(level, card(glowing(red)), geom.At(geom.V3(0, 1, 0)))
	}
	level.Objects[0].Prefab = level.Objects[0].Prefab.With(ecs.Bodies.With(ecs.Body{Mass: 1}))
	world := ecs.NewWorld(level, nil, 0)
	world.AddPlayer()
	world.Populate()
	return world, Watch(world)
}

func TestScenesBlendBetweenTicksButNotAcrossATeleport(t *testing.T) {
	world, watcher := watchedWorld(1)
	at := ecs.Transforms.Get(world, ecs.ObjectID(0))
	for _, c := range []struct{ to, want float64 }{{1, 0.25}, {50, 50}} {
		at.Position.X = c.to
		watcher.Capture()
		if got := watcher.Scene(0.25, 0, 0).Things[0].Transform.Position.X; got != c.want {
			t.Errorf("a quarter of the way to %v, the thing is at %v, want %v", c.to, got, c.want)
		}
	}
}

func TestHeldThingsTurnWithTheMouseBetweenTicks(t *testing.T) {
	world, watcher := watchedWorld(1)
	ecs.Appearances.Set(world, ecs.ObjectID(0), ecs.Appearance{FollowsView: true})
	watcher.Capture()
	scene := watcher.Scene(0.5, math.Pi/2, 0)
	want := geom.V3(-1, 0, 0)
	if scene.Camera.Rotation.Forward().Dist(want) > 1e-9 || scene.Things[0].Transform.Position.Dist(want) > 1e-9 {
		t.Errorf("the camera is %+v and the thing at %v", scene.Camera, scene.Things[0].Transform.Position)
	}
}

func TestSceneryThatChangesLeavesItsPlace(t *testing.T) {
	world, watcher := watchedWorld(6)
	world.Remove(ecs.ObjectID(1))
	ecs.Transforms.Get(world, ecs.ObjectID(3)).Position.Z = 2
	ecs.Appearances.Set(world, ecs.ObjectID(5), ecs.Appearance{Hidden: true})
	watcher.Capture()
	scene := watcher.Scene(1, 0, 0)
	if !slices.Equal(scene.Absent, []int{1, 3, 5}) || len(scene.Things) != 2 || scene.Things[1].Key != uint64(ecs.ObjectID(3)) {
		t.Errorf("absent = %v, things = %+v", scene.Absent, scene.Things)
	}
}

// Each change to a static instance must leave the picture that a level with only moving things gives.
func TestThePictureFollowsComponents(t *testing.T) {
	overhead := faceUp(geom.V3(0, 0, 2), 2)
	blueCard := asset.Drawing{Model: card(glowing(blue))}
	for name, change := range map[string]func(*ecs.World, ecs.ID){
		"removed":   func(w *ecs.World, id ecs.ID) { ecs.Drawings.Remove(w, id) },
		"no model":  func(w *ecs.World, id ecs.ID) { ecs.Drawings.Get(w, id).Model = nil },
		"replaced":  func(w *ecs.World, id ecs.ID) { ecs.Drawings.Set(w, id, blueCard) },
		"no shadow": func(w *ecs.World, id ecs.ID) { ecs.Drawings.Get(w, id).NoShadow = true },
		"moved":     func(w *ecs.World, id ecs.ID) { ecs.Transforms.Get(w, id).Position.X = 3 },
	} {
		t.Run(name, func(t *testing.T) {
			level, bare := withTerrain(plainLevel(), flat), withTerrain(plainLevel(), flat)
			place(level, card(glowing(red)), overhead)
			world, other := ecs.NewWorld(level, nil, 0), ecs.NewWorld(bare, nil, 0)
			world.Populate()
			other.Populate()
			created, err := other.Create("", overhead, ecs.Drawings.With(*ecs.Drawings.In(level.Objects[0].Prefab)))
			if err != nil {
				t.Fatal(err)
			}
			renderer := New(level, Options{})
			before := pixelsOf(renderer, world)
			change(world, ecs.ObjectID(0))
			change(other, created)
			after := pixelsOf(renderer, world)
			if slices.Equal(after, before) || !slices.Equal(after, pixelsOf(New(bare, Options{}), other)) {
				t.Error("the picture has not changed, or is not that of an entity with no prefab")
			}
			ecs.Drawings.Set(world, ecs.ObjectID(0), *ecs.Drawings.In(level.Objects[0].Prefab))
			ecs.Transforms.Set(world, ecs.ObjectID(0), overhead)
			if !slices.Equal(pixelsOf(renderer, world), before) {
				t.Error("undoing the change does not bring the first picture back")
			}
		})
	}
}

func pixelsOf(r *Renderer, world *ecs.World) []byte {
	scene := Watch(world).Scene(1, 0, 0)
	scene.Camera = lookFrom(geom.V3(0, -8, 6), geom.Orient(0, -0.6, 0)).Camera
	picture := image.NewRGBA(image.Rect(0, 0, 128, 96))
	r.Draw(picture, scene)
	return picture.Pix
}

func TestAModelThatDoesNotFitTheRigIsNotPosed(t *testing.T) {
	world, watcher := watchedWorld(1)
	id, rigged := ecs.ObjectID(0), card(glowing(red))
	rigged.Joints = []asset.Joint{{Name: "pelvis", Parent: asset.NoJoint, Bind: geom.Identity()}}
	ecs.Builds.Set(world, id, asset.Build{Rig: &asset.Rig{Model: rigged}})
	ecs.Poses.Set(world, id, ecs.Pose{Joints: []geom.Transform{geom.Identity()}})
	reskinned, stranger := *rigged, *rigged
	stranger.Joints = []asset.Joint{{Name: "pelvis", Parent: asset.NoJoint, Bind: geom.At(geom.V3(0, 0, 1))}}
	for model, want := range map[*asset.Model]int{rigged: 1, &reskinned: 1, &stranger: 0} {
		ecs.Drawings.Get(world, id).Model = model
		watcher.Capture()
		if got := len(watcher.Scene(1, 0, 0).Things[0].Pose); got != want {
			t.Errorf("with joints %v, %d are posed, want %d", model.Joints, got, want)
		}
	}
}

// onePrefab is a catalogue that gives the same prefab for every name.
type onePrefab struct {
	asset.Catalogue
	prefab *asset.Prefab
}

func (c onePrefab) Prefab(string) (*asset.Prefab, error) { return c.prefab, nil }

func TestWhatATriggerMaySpawnIsConvertedBeforeItShows(t *testing.T) {
	level, model := plainLevel(), card(&asset.Surface{Texture: chequer(64, red, green)})
	place(level, model, geom.Identity())
	catalogue := onePrefab{prefab: level.Objects[0].Prefab}
	level.Objects, level.Triggers = nil, []asset.Trigger{{Do: []asset.Action{asset.Spawn{Prefab: "late"}}}}
	r, scene := New(level, Options{}), Watch(ecs.NewWorld(level, catalogue, 0)).Scene(1, 0, 0)
	take(r, scene)
	before := len(r.atlas.Texels)
	scene.Things = []Thing{{Model: model, Transform: geom.At(geom.V3(0, 3, 0))}}
	if take(r, scene); len(r.atlas.Texels) != before {
		t.Errorf("showing it added %d texels", len(r.atlas.Texels)-before)
	}
}
