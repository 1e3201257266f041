package savefile

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"

	"github.com/cycad-engine/cycad/ecs"
)

// Since format 2, a tick's input is a list of eight-byte words: the held and the pressed buttons, its numbers, and the
// place of its [ecs.ModInput] in a list of those, counting from 1. It is stored as two bytes with a bit for each word that differs from the last tick's, then those words.
const (
	buttonWords, numberWords = 2, 13
	maskSize, wordSize       = 2, 8
	// modInputBytes is the most that a mod input takes beside its names.
	modInputBytes = 48
)

// maxMagnitude bounds a turn or tilt in radians, the wheel in notches and the pointer in metres. Play never nears it.
const maxMagnitude = 1e12

// modWord is the last word, and maxModInputs bounds the list that it refers to.
const modWord, maxModInputs = buttonWords + numberWords, math.MaxUint16

type inputWords [modWord + 1]uint64

// numbersOf lists an input's numbers in their stored order. New ones go at the end, in a new format.
func numbersOf(input *ecs.Input) [numberWords]*float64 {
	p := &input.Pointer
	return [...]*float64{
		&input.Forward, &input.Right, &input.Turn, &input.Tilt, &input.Wheel,
		&p.At.X, &p.At.Y, &p.Origin.X, &p.Origin.Y, &p.Origin.Z, &p.Direction.X, &p.Direction.Y, &p.Direction.Z,
	}
}

func checkInput(input ecs.Input) error {
	within := math.Abs(input.Forward) <= 1 && math.Abs(input.Right) <= 1
	for _, number := range numbersOf(&input) {
		within = within && math.Abs(*number) <= maxMagnitude // false for NaN
	}
	if !within {
		return fmt.Errorf("the input %+v is out of range", input)
	}
	return nil
}

// packInputs encodes as many inputs as fit in a number of bytes, and returns how many that is.
func packInputs(inputs []ecs.Input, room int) (packed []byte, modInputs []ecs.ModInput, count int) {
	var last inputWords
	places := map[ecs.ModInput]uint64{{}: 0}
	for i := range inputs {
		words := inputWords{uint64(inputs[i].Held), uint64(inputs[i].Pressed)}
		for n, number := range numbersOf(&inputs[i]) {
			words[buttonWords+n] = math.Float64bits(*number)
		}
		mods := inputs[i].Mods
		if _, listed := places[mods]; !listed {
			room -= len(mods.Held) + len(mods.Pressed) + modInputBytes
			if len(modInputs) == maxModInputs {
				return packed, modInputs, i
			}
			modInputs = append(modInputs, mods)
			places[mods] = uint64(len(modInputs))
		}
		words[modWord] = places[mods]
		start, changed := len(packed), uint16(0)
		packed = append(packed, 0, 0)
		for n, word := range words {
			if word != last[n] {
				changed |= 1 << n
				packed = binary.LittleEndian.AppendUint64(packed, word)
			}
		}
		if len(packed) > room {
			return packed[:start], modInputs, i
		}
		binary.LittleEndian.PutUint16(packed[start:], changed)
		last = words
	}
	return packed, modInputs, len(inputs)
}

// countInputs checks the layout of packed inputs, before any memory is set aside for them.
func countInputs(packed []byte) (count int, err error) {
	for ; len(packed) > 0; count++ {
		if len(packed) < maskSize {
			return 0, errors.New("the inputs end inside a tick")
		}
		changed := binary.LittleEndian.Uint16(packed)
		size := maskSize + wordSize*bits.OnesCount16(changed)
		if size > len(packed) {
			return 0, fmt.Errorf("input %d is cut short", count+1)
		}
		packed = packed[size:]
	}
	if count > MaxTicks {
		return 0, fmt.Errorf("%d ticks are over the limit of %d", count, MaxTicks)
	}
	return count, nil
}

// unpackInputs decodes inputs whose button bits have the given names. Buttons that this program lacks are left out.
func unpackInputs(packed []byte, buttonNames []string, modInputs []ecs.ModInput) ([]ecs.Input, error) {
	count, err := countInputs(packed)
	if err != nil {
		return nil, err
	}
	var ours [ecs.MaxButtons]ecs.Buttons
	for bit, name := range buttonNames[:min(len(buttonNames), len(ours))] {
		ours[bit] = ecs.ButtonNamed(name)
	}
	translate := func(stored uint64) (buttons ecs.Buttons) {
		for ; stored != 0; stored &= stored - 1 {
			buttons |= ours[bits.TrailingZeros64(stored)]
		}
		return buttons
	}
	inputs, words := make([]ecs.Input, count), inputWords{}
	for i := range inputs {
		changed := binary.LittleEndian.Uint16(packed)
		for packed = packed[maskSize:]; changed != 0; changed &= changed - 1 {
			words[bits.TrailingZeros16(changed)], packed = binary.LittleEndian.Uint64(packed), packed[wordSize:]
		}
		inputs[i].Held, inputs[i].Pressed = translate(words[0]), translate(words[1])
		for n, number := range numbersOf(&inputs[i]) {
			*number = math.Float64frombits(words[buttonWords+n])
		}
		if place := words[modWord]; place > uint64(len(modInputs)) {
			return nil, fmt.Errorf("input %d refers to mods' controls that are not listed", i+1)
		} else if place > 0 {
			inputs[i].Mods = modInputs[place-1]
		}
	}
	return inputs, nil
}

// format1Input is the record of one tick in format 1, which had only the built-in buttons.
type format1Input struct {
	Forward, Right, Turn, Tilt float64
	Held, Pressed              uint32
}

func migrateFormat1(records []byte) ([]ecs.Input, error) {
	const builtIn = 2*ecs.ArmMode - 1
	size := binary.Size(format1Input{})
	count := len(records) / size
	if count > MaxTicks || count*size != len(records) {
		return nil, fmt.Errorf("%d bytes of input are not up to %d whole ticks", len(records), MaxTicks)
	}
	inputs := make([]ecs.Input, count)
	for i := range inputs {
		var r format1Input
		if _, err := binary.Decode(records[i*size:], binary.LittleEndian, &r); err != nil {
			return nil, err
		}
		inputs[i] = ecs.Input{
			Forward: r.Forward, Right: r.Right, Turn: r.Turn, Tilt: r.Tilt,
			Held: ecs.Buttons(r.Held) & builtIn, Pressed: ecs.Buttons(r.Pressed) & builtIn,
		}
	}
	return inputs, nil
}
