// Package testenv lets tests in every layer find optional data and opt in to long runs.
// Only tests import it.
package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// Data returns the path of a file or folder inside the folder that CYCAD_TESTDATA names.
// That folder holds files that may not be redistributed, so the test is skipped without it.
func Data(tb testing.TB, elements ...string) string {
	tb.Helper()
	root := os.Getenv("CYCAD_TESTDATA")
	if root == "" {
		tb.Skipf("needs %s: set CYCAD_TESTDATA to the folder that holds it", filepath.Join(elements...))
	}
	if !filepath.IsAbs(root) {
		tb.Fatalf("CYCAD_TESTDATA is %q, but must be absolute: each package's tests run in its own folder", root)
	}
	if _, err := os.Stat(root); err != nil {
		tb.Fatalf("CYCAD_TESTDATA: %v", err)
	}
	path := filepath.Join(append([]string{root}, elements...)...)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("CYCAD_TESTDATA lacks what this test needs: %v", err)
	}
	return path
}

// IsLong reports whether CYCAD_LONG=1 asks for the long form of tests that have two.
func IsLong() bool { return os.Getenv("CYCAD_LONG") == "1" }

// Long skips the test unless CYCAD_LONG=1.
func Long(tb testing.TB) {
	tb.Helper()
	if !IsLong() {
		tb.Skip("a long test: set CYCAD_LONG=1 to run it")
	}
}
