package window

import (
	"errors"
	"fmt"
	"io/fs"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/cycad-engine/cycad/formats/safefile"
)

const (
	// MappingsFile lies in the folder of the settings, and tells the layouts of further gamepads in SDL's format.
	MappingsFile = "gamecontrollerdb.txt"
	// maxMappings is its greatest length, in bytes.
	maxMappings = 16 << 20
)

// LoadMappings learns the layouts of gamepads from a file, if there is one.
func LoadMappings(path string) error {
	text, err := safefile.ReadPath(path, maxMappings)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if _, err := ebiten.UpdateStandardGamepadLayoutMappings(string(text)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// gamepad is a kind of gamepad.
type gamepad struct{ name, sdlID string }

// unmappedGamepads returns those plugged in whose buttons cannot be told apart.
func unmappedGamepads() (pads []gamepad) {
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) {
			pads = append(pads, gamepad{ebiten.GamepadName(id), ebiten.GamepadSDLID(id)})
		}
	}
	return pads
}

// reportedPads are the unmapped gamepads that the player has been told of.
type reportedPads map[gamepad]bool

// report returns a complaint for each that is new.
func (s reportedPads) report(pads []gamepad) (complaints []error) {
	for _, pad := range pads {
		if !s[pad] {
			s[pad] = true
			complaints = append(complaints, fmt.Errorf("the gamepad %q does nothing, as its layout is unknown: add a line for %s to %s, beside the settings",
				pad.name, pad.sdlID, MappingsFile))
		}
	}
	return complaints
}
