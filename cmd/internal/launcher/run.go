// Package launcher is what a program needs that is started from an icon and not from a terminal: a log file,
// a message when it fails, and the means to open what is dropped on it.
package launcher

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"sync"
	"time"
)

const (
	// LogFolder holds the logs, in the folder of the settings.
	LogFolder = "logs"
	// keptLogs is how many runs leave theirs there.
	keptLogs = 10
	// maxLog is how many bytes of warnings and scripts' output a log takes. The cause of a failure is always added.
	maxLog = 4 << 20

	// watchedLog, in the environment, makes the program the watcher of another's run, and is the path of that one's log.
	watchedLog = "CYCAD_WATCHED_LOG"
	// launched, in the environment, marks a run that [Launch] has started.
	launched = "CYCAD_LAUNCHED"
)

// Run is a run of the program that keeps a log.
//
// A process that has crashed can show nothing. So if there is no terminal, a second one waits on a pipe from it, and
// shows the log's last words if that closes without the news that all went well.
type Run struct {
	terminal io.Writer
	// file and watcher may be nil.
	file    *os.File
	watcher io.WriteCloser

	mutex   sync.Mutex
	written int
	// dropped is the last write for which the log had no room.
	dropped []byte
}

// Launched reports whether [Launch] started this process.
func Launched() bool { return os.Getenv(launched) != "" }

// Launch starts the program again, for a window of its own, and does not wait for it.
func Launch(arguments ...string) error {
	command, err := self(launched+"=1", arguments...)
	if err == nil {
		err = command.Start()
	}
	if err == nil {
		go command.Wait() //nolint:errcheck // it shows its own failure
	}
	return err
}

func self(setting string, arguments ...string) (*exec.Cmd, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	command := exec.Command(program, arguments...)
	command.Env, command.SysProcAttr = append(os.Environ(), setting), detached()
	return command, nil
}

// Begin starts a log under the folder of the settings or else among the temporary files, with a heading.
// A crash on any goroutine is written there too. Warnings go on to the terminal, if any.
func Begin(folder, heading string, terminal io.Writer, watched bool) *Run {
	r := &Run{terminal: terminal}
	name := fmt.Sprintf("%s-%d.txt", time.Now().Format("2006-01-02-150405"), os.Getpid())
	for _, logs := range []string{filepath.Join(folder, LogFolder), filepath.Join(os.TempDir(), "cycad-"+LogFolder)} {
		if r.file == nil && os.MkdirAll(logs, 0o777) == nil {
			prune(logs)
			r.file, _ = os.OpenFile(filepath.Join(logs, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL|os.O_APPEND, 0o666) // the game matters more than its log
		}
	}
	if r.file == nil {
		return r
	}
	fmt.Fprintln(r.file, heading)
	_ = debug.SetCrashOutput(r.file, debug.CrashOptions{}) // the watcher still says that it stopped
	if watched {
		r.watcher = startWatcher(r.file.Name())
	}
	return r
}

// prune makes room for one more log. Their names sort by age.
func prune(folder string) {
	entries, _ := os.ReadDir(folder) // then nothing is removed
	entries = slices.DeleteFunc(entries, func(entry os.DirEntry) bool {
		ours, _ := filepath.Match("????-??-??-??????-*.txt", entry.Name())
		return !ours
	})
	for _, old := range entries[:max(0, len(entries)-keptLogs+1)] {
		_ = os.Remove(filepath.Join(folder, old.Name())) // another run may have it open
	}
}

func startWatcher(log string) io.WriteCloser {
	command, err := self(watchedLog + "=" + log)
	if err != nil {
		return nil
	}
	pipe, err := command.StdinPipe()
	if err != nil || command.Start() != nil {
		return nil
	}
	return pipe
}

// Write implements [io.Writer], for warnings. It never fails, though the terminal may be gone.
func (r *Run) Write(text []byte) (int, error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	_, _ = r.terminal.Write(text)
	r.written += len(text)
	if r.written > maxLog {
		r.dropped = append(r.dropped[:0], text...)
	} else if r.file != nil {
		_, _ = r.file.Write(text)
	}
	return len(text), nil
}

// End closes the log of a run that ends with an exit status.
func (r *Run) End(status int) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.file != nil {
		_, _ = r.file.Write(r.dropped)
		_ = r.file.Close() // there is nobody left to tell
	}
	if r.watcher != nil && status == 0 {
		fmt.Fprint(r.watcher, "well")
	}
}
