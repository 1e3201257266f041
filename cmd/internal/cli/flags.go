package cli

import (
	"encoding"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// maxMagnitude bounds every number typed, so that none overflows physics or the renderer.
	maxMagnitude = 1e6
	// maxSide is the widest or tallest picture, in pixels.
	maxSide = 8192
)

// Numbers reads comma-separated, finite numbers. Form, such as "X,Y,Z", says how many there must be.
func Numbers(text []byte, form string) ([]float64, error) {
	fields := strings.Split(string(text), ",")
	if len(fields) != strings.Count(form, ",")+1 {
		return nil, fmt.Errorf("%q is not of the form %s", text, form)
	}
	numbers := make([]float64, len(fields))
	for i, field := range fields {
		number, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || !geom.Finite(number) || math.Abs(number) > maxMagnitude {
			return nil, fmt.Errorf("%q is not a number from %.0f to %.0f", field, -maxMagnitude, maxMagnitude)
		}
		numbers[i] = number
	}
	return numbers, nil
}

// Point is a flag of the form X,Y,Z, in metres.
type Point struct{ geom.Vec3 }

// UnmarshalText reads the flag.
func (p *Point) UnmarshalText(text []byte) error {
	numbers, err := Numbers(text, "X,Y,Z")
	if err == nil {
		p.Vec3 = geom.V3(numbers[0], numbers[1], numbers[2])
	}
	return err
}

// GroundPoint is a flag of the form X,Y, in metres.
type GroundPoint struct{ geom.Vec2 }

// UnmarshalText reads the flag.
func (p *GroundPoint) UnmarshalText(text []byte) error {
	numbers, err := Numbers(text, "X,Y")
	if err == nil {
		p.Vec2 = geom.V2(numbers[0], numbers[1])
	}
	return err
}

// Degrees is a flag that gives an angle.
type Degrees float64

// UnmarshalText reads the flag.
func (d *Degrees) UnmarshalText(text []byte) error {
	numbers, err := Numbers(text, "DEGREES")
	if err == nil {
		*d = Degrees(numbers[0])
	}
	return err
}

// Radians converts the angle.
func (d *Degrees) Radians() float64 { return geom.Radians(float64(*d)) }

// Size is a flag of the form WxH, in pixels.
type Size struct{ Width, Height int }

// UnmarshalText reads the flag.
func (s *Size) UnmarshalText(text []byte) error {
	across, down, _ := strings.Cut(strings.ToLower(string(text)), "x")
	width, widthErr := strconv.Atoi(strings.TrimSpace(across))
	height, heightErr := strconv.Atoi(strings.TrimSpace(down))
	if widthErr != nil || heightErr != nil {
		return fmt.Errorf("%q is not of the form WxH, such as 1280x720", text)
	}
	if min(width, height) < 1 || max(width, height) > maxSide {
		return fmt.Errorf("%q is out of range: each side takes 1 to %d pixels", text, maxSide)
	}
	*s = Size{width, height}
	return nil
}

// Seed is a flag that takes any whole number of 64 bits. A negative one wraps round.
type Seed uint64

// UnmarshalText reads the flag.
func (s *Seed) UnmarshalText(text []byte) error {
	if signed, err := strconv.ParseInt(string(text), 10, 64); err == nil {
		*s = Seed(signed)
		return nil
	}
	unsigned, err := strconv.ParseUint(string(text), 10, 64)
	if err != nil {
		return fmt.Errorf("%q is not a whole number of up to 64 bits", text)
	}
	*s = Seed(unsigned)
	return nil
}

// Count is a flag that takes a whole number from 0 up.
type Count int

// UnmarshalText reads the flag.
func (c *Count) UnmarshalText(text []byte) error {
	count, err := strconv.ParseInt(string(text), 10, 32)
	if err != nil || count < 0 {
		return fmt.Errorf("%q is not a whole number from 0 to %d", text, math.MaxInt32)
	}
	*c = Count(count)
	return nil
}

// Within refuses a flag's value that lies outside its range.
func Within[T ~int | ~float64](flag string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return fmt.Errorf("%s: %v is not from %v to %v", flag, value, low, high)
}

// List is a flag that may be repeated, whose element reads itself from text. A plain slice would
// split at commas and refuse a value that starts with a minus sign.
type List[T any] []T

// UnmarshalText reads one more use of the flag.
func (l *List[T]) UnmarshalText(text []byte) error {
	var element T
	reader, ok := any(&element).(encoding.TextUnmarshaler)
	if !ok {
		return fmt.Errorf("%T cannot be read from text", element)
	}
	err := reader.UnmarshalText(text)
	*l = append(*l, element)
	return err
}
