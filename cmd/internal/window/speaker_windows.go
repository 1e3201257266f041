package window

import "golang.org/x/sys/windows"

var countSoundDevices = windows.NewLazySystemDLL("winmm.dll").NewProc("waveOutGetNumDevs")

// soundDevicePresent reports whether there is anything to play on. Opened without, oto would play to nothing for good.
func soundDevicePresent() bool {
	if countSoundDevices.Find() != nil {
		return true
	}
	count, _, _ := countSoundDevices.Call() // it has no errors
	return count > 0
}
