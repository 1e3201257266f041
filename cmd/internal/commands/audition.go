package commands

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/audio"
	"github.com/cycad-engine/cycad/formats/audio/spectrum"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/systems/foley"
)

type auditionCommand struct {
	Subject string    `arg:"" help:"A material, species, gun or sound, such as wood, music/title or mymod:bell; player; or a .wav, .ogg, .mp3, .flac or .cau file."`
	Other   string    `arg:"" optional:"" help:"The material that it meets (default: the same)."`
	Output  string    `short:"o" required:"" placeholder:"FILE" help:"Write the WAV here, and its spectrogram beside it, ending in .png."`
	As      []string  `placeholder:"KIND" help:"What to hear; may be a list. Materials: impact, scrape, roll, creak, step, splash. Species: call, snarl, roar, pain, death, breath and more. Guns: shot, dry-fire, ricochet. The player: hurt, death, breath, gasp, heartbeat and more. Music: once, held."`
	Takes   int       `default:"3" placeholder:"N" help:"How many of each to make (default ${default})."`
	Size    []float64 `default:"0.5" placeholder:"X[,Y,Z]" help:"Size of the thing, in metres (default ${default})."`
	Mass    float64   `default:"20" placeholder:"KG" help:"Mass of the thing (default ${default})."`
	Speed   float64   `default:"2" placeholder:"M/S" help:"Speed at which it strikes or rubs (default ${default})."`
	session.Flags
}

func (*auditionCommand) Help() string {
	return `Each take is made afresh, as in the game. A name without a mod is one of base's.

Examples:

	cycad audition wood stone -o knock.wav
	cycad audition hollow-metal gravel --as scrape,roll --size 0.6,0.6,0.9 -o drum.wav
	cycad audition tyrannosaurus --as roar,snarl,death --takes 1 -o rex.wav
	cycad audition music/chase --as held -o chase.wav
	cycad audition mymod:bronze --mod mymod --speed 6 -o bell.wav`
}

func (c *auditionCommand) Validate() error {
	problems := []error{cli.Within("--takes", c.Takes, 1, 100), cli.Within("--mass", c.Mass, 0.001, 1e6), cli.Within("--speed", c.Speed, 0.01, 100)}
	if len(c.Size) != 1 && len(c.Size) != 3 {
		problems = append(problems, errors.New("--size takes one number or three"))
	}
	for _, side := range c.Size {
		problems = append(problems, cli.Within("--size", side, 0.001, 1000))
	}
	return errors.Join(problems...)
}

// soundSource makes one take of one kind of sound.
type soundSource struct {
	kinds  []string // the first is the default
	render func(kind string) ([]float32, error)
	// stereo is set if that gives frames of two values, left before right.
	stereo bool
}

// heldSeconds is how long a piece of music is held for.
const heldSeconds = 90

func monoSource(kinds []string, render func(kind string) ([]float32, error)) soundSource {
	return soundSource{kinds: kinds, render: render}
}

func (c *auditionCommand) Run(out *cli.Streams) error {
	picture := strings.TrimSuffix(c.Output, filepath.Ext(c.Output)) + ".png"
	if strings.EqualFold(picture, c.Output) {
		return fmt.Errorf("%s: -o names the WAV file; the picture goes beside it", c.Output)
	}
	outputs := []cli.Output{cli.WAV.At(c.Output), spectrogramKind.At(picture)}
	if err := out.CheckOutputs(outputs...); err != nil {
		return err
	}
	catalogue, err := mods.Load(c.ModOptionsFor(c.Subject, c.Mods))
	if err != nil {
		return err
	}
	defer catalogue.Close() //nolint:errcheck // they were only read
	p, err := c.findSource(catalogue, foley.NewAudition(uint64(*cmp.Or(c.Seed, new(cli.Seed)))))
	if err != nil {
		return err
	}
	if len(c.As) == 0 {
		c.As = p.kinds[:1]
	}
	values, err := c.record(p)
	if err != nil {
		return err
	}
	if err := out.CheckOutputs(outputs...); err != nil { // so that neither is written without the other
		return err
	}
	if err := out.WriteFile(cli.WAV.At(c.Output), func(w io.Writer) error { return encodeFrames(w, values) }); err != nil {
		return err
	}
	title := fmt.Sprintf("%s: %s", strings.TrimSpace(filepath.Base(c.Subject)+" "+c.Other), strings.Join(c.As, ", "))
	spectrogram := spectrum.Picture(title, mono(values), foley.Rate)
	if err := out.WriteFile(spectrogramKind.At(picture), func(w io.Writer) error { return encodeSpectrogram(w, spectrogram) }); err != nil {
		return err
	}
	out.Printf("wrote %s (%.2f s) and %s\n", c.Output, float64(len(values)/2)/foley.Rate, picture)
	return nil
}

// record joins the takes as frames of two values, with a pause before each, and turns them all down if any would clip.
func (c *auditionCommand) record(p soundSource) (values []float32, err error) {
	const pause, longest = 2 * foley.Rate / 10, 2 * 600 * foley.Rate
	for _, kind := range c.As {
		if !slices.Contains(p.kinds, kind) {
			return nil, fmt.Errorf("--as: %s has no %q; it has %s", c.Subject, kind, strings.Join(p.kinds, ", "))
		}
		for range c.Takes {
			take, err := p.render(kind)
			if err != nil {
				return nil, err
			}
			added := pause + len(take)
			if !p.stereo {
				added += len(take)
			}
			if len(values)+added > longest {
				return nil, fmt.Errorf("%s would last over ten minutes; ask for fewer takes, or for a shorter sound", c.Subject)
			}
			values = append(slices.Grow(values, added), make([]float32, pause)...)
			for _, v := range take {
				if values = append(values, v); !p.stereo {
					values = append(values, v)
				}
			}
		}
	}
	peak := max(1, slices.Max(values), -slices.Min(values))
	for i := range values {
		values[i] /= peak
	}
	return values, nil
}

// findSource finds what the command names.
func (c *auditionCommand) findSource(catalogue *mods.Catalogue, a foley.Audition) (soundSource, error) {
	name, materials := inBase(c.Subject), catalogue.Materials()
	if c.Other != "" || slices.Contains(materials, name) {
		return c.materialSource(catalogue, a)
	}
	var sound *asset.Sound
	var err error
	switch {
	case name == inBase("player"):
		return monoSource(foley.PlayerKinds(), a.Player), nil
	case slices.Contains(audio.Extensions(), strings.ToLower(filepath.Ext(c.Subject))):
		sound, err = parseFile(c.Subject, audio.Parse)
	case slices.Contains(catalogue.Sounds(), name):
		sound, err = catalogue.Sound(name)
	case slices.Contains(catalogue.Species(), name) || slices.Contains(catalogue.Prefabs(), name):
		return prefabSource(catalogue, name, a)
	default:
		hint := tomlfile.Suggest(name, slices.Concat(materials, catalogue.Species(), catalogue.Prefabs(), catalogue.Sounds()))
		err = fmt.Errorf("there is no material, species, gun or sound %q%s", name, hint)
	}
	if err == nil && sound.Score != nil {
		c.Takes = 1
		held := map[string]float64{"held": heldSeconds}
		return soundSource{[]string{"once", "held"}, func(kind string) ([]float32, error) { return a.Music(sound, held[kind]), nil }, true}, nil
	}
	if err == nil && sound.Decode != nil {
		c.Takes = 1 // they would all be the same
	}
	return monoSource([]string{"sound"}, func(string) ([]float32, error) { return a.Sound(sound) }), err
}

func inBase(name string) string {
	name = strings.ToLower(name)
	if !strings.Contains(name, ":") {
		return "base:" + name
	}
	return name
}

func (c *auditionCommand) materialSource(catalogue *mods.Catalogue, a foley.Audition) (soundSource, error) {
	thing, err := catalogue.Material(inBase(c.Subject))
	if err != nil {
		return soundSource{}, err
	}
	other, err := catalogue.Material(inBase(cmp.Or(c.Other, c.Subject)))
	size := geom.V3(c.Size[0], c.Size[1%len(c.Size)], c.Size[2%len(c.Size)])
	meeting := foley.Meeting{Thing: thing, Other: other, Size: size, Mass: c.Mass, Speed: c.Speed}
	return monoSource(foley.MeetingKinds(), func(kind string) ([]float32, error) { return a.Meeting(kind, meeting) }), err
}

func prefabSource(catalogue *mods.Catalogue, name string, a foley.Audition) (soundSource, error) {
	prefab, err := catalogue.Prefab(name)
	switch {
	case err != nil:
		return soundSource{}, err
	case ecs.Creatures.In(prefab) != nil:
		kinds := append([]string{"call"}, slices.DeleteFunc(foley.CallKinds(), func(kind string) bool { return kind == "call" })...)
		return monoSource(kinds, func(kind string) ([]float32, error) {
			return a.Call(kind, *ecs.Voices.In(prefab), ecs.Builds.In(prefab).Mass), nil
		}), nil
	case ecs.Guns.In(prefab) != nil:
		return monoSource(foley.GunKinds(), func(kind string) ([]float32, error) { return a.Gun(kind, ecs.Guns.In(prefab)) }), nil
	}
	return soundSource{}, fmt.Errorf("%s is neither a species nor a gun; to hear it struck, name its material", name)
}

func encodeFrames(w io.Writer, frames []float32) error {
	return audio.WriteWAV(w, foley.Rate, int64(len(frames)/2), bytes.NewReader(audio.AppendPCM(nil, frames)))
}

// mono returns the mean of each frame's two values.
func mono(frames []float32) []float32 {
	values := make([]float32, len(frames)/2)
	for i := range values {
		values[i] = (frames[2*i] + frames[2*i+1]) / 2
	}
	return values
}
