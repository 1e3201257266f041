package cli

import (
	"slices"
	"time"
)

// Median returns the middle one of some times, in milliseconds. There must be at least one.
func Median(times []time.Duration) float64 {
	sorted := slices.Sorted(slices.Values(times))
	return float64(sorted[(len(sorted)-1)/2]+sorted[len(sorted)/2]) / float64(2*time.Millisecond)
}
