package launcher

import (
	"os"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

var getConsoleProcessList = windows.NewLazySystemDLL("kernel32.dll").NewProc("GetConsoleProcessList")

// Unattended reports whether nobody would read the standard error. A double click makes a console for the program alone,
// which either Ebitengine has closed already or goes when the program does.
func Unattended() bool {
	stderr := windows.Handle(os.Stderr.Fd())
	var mode uint32
	if windows.GetConsoleMode(stderr, &mode) == nil {
		var first uint32
		sharing, _, _ := getConsoleProcessList.Call(uintptr(unsafe.Pointer(&first)), 1) // it is 0 on failure
		return sharing <= 1
	}
	kind, _ := windows.GetFileType(stderr) // a closed handle is of no kind
	return kind != windows.FILE_TYPE_PIPE && kind != windows.FILE_TYPE_DISK
}

func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
}

// Alert shows a message in the system's own box, which needs no graphics driver, and reports whether it could.
func Alert(title, message string) bool {
	caption, titleErr := windows.UTF16PtrFromString(title)
	text, err := windows.UTF16PtrFromString(message)
	if err != nil || titleErr != nil {
		return false
	}
	_, err = windows.MessageBox(0, text, caption, windows.MB_OK|windows.MB_ICONERROR|windows.MB_SETFOREGROUND)
	return err == nil
}

// Drives returns the top folder of each drive.
func Drives() (roots []string) {
	present, _ := windows.GetLogicalDrives() // then there are none to offer
	for letter := 'A'; letter <= 'Z'; letter++ {
		if present>>(letter-'A')&1 != 0 {
			roots = append(roots, string(letter)+`:\`)
		}
	}
	return roots
}
