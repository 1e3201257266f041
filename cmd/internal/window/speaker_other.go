//go:build !windows

package window

// soundDevicePresent has only the opening of the device to go by.
func soundDevicePresent() bool { return true }
