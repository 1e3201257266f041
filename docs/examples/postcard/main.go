// Postcard walks through a level for three seconds with no window or sound device. It writes postcard.png,
// seen by a camera of its own and with a caption, and postcard.wav, which is what the player heard.
//
//	go run ./docs/examples/postcard
package main

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"log"
	"os"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/foley"
	"github.com/cycad-engine/cycad/systems/render"
	"github.com/cycad-engine/cycad/systems/render/hud"
)

const ticks = 3 * ecs.TickRate

func main() {
	if err := writePostcard("base:yard"); err != nil {
		log.Fatal(err)
	}
}

func writePostcard(levelName string) error {
	catalogue, err := mods.Load(mods.Options{})
	if err != nil {
		return err
	}
	level, err := catalogue.Open(levelName, nil)
	if err != nil {
		return err
	}
	game, err := systems.New(level, systems.Options{Catalogue: catalogue})
	if err != nil {
		return err
	}
	game.Show(func(scene *render.Scene) {
		scene.Camera = render.LookAt(scene.Camera.Eye.Add(geom.V3(8, -10, 5)), scene.Camera.Eye)
		scene.Overlays = append(scene.Overlays, hud.Overlay{Text: "Greetings from " + level.Name, At: geom.V2(0.5, 0.95), Size: 56, Bold: true})
	})

	var pcm []byte
	listener, samples := game.Listen(), make([]float32, 2*foley.TickFrames) // left and right
	for range ticks {
		game.Step(ecs.Input{Forward: 1})
		listener.Listen()
		listener.Render(samples)
		pcm = audio.AppendPCM(pcm, samples)
	}
	picture := image.NewRGBA(image.Rect(0, 0, 960, 540))
	render.New(level, render.Options{}).Draw(picture, game.Watch().Scene(1, 0, 0))

	var pngFile, wavFile bytes.Buffer
	if err := errors.Join(png.Encode(&pngFile, picture), audio.WriteWAV(&wavFile, foley.Rate, ticks*foley.TickFrames, bytes.NewReader(pcm))); err != nil {
		return err
	}
	return errors.Join(os.WriteFile("postcard.png", pngFile.Bytes(), 0o600), os.WriteFile("postcard.wav", wavFile.Bytes(), 0o600))
}
