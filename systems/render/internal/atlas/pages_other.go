//go:build !linux

package atlas

func preferLargePages([]uint32) {}
