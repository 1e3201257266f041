package safefile

import (
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"
)

// ReadLog knows which files on disk the process has read with [Read] and [ReadPath], so that a
// command can keep its results off its own input, however deep in a level or a model that was named.
type ReadLog struct {
	// files is keyed so that one read again, as a reloaded script is, is soon found and not listed twice.
	files map[fileStamp][]fs.FileInfo
}

type fileStamp struct {
	size     int64
	modified time.Time
}

// openLogs are told of each read. Its mutex also guards their contents.
var openLogs struct {
	sync.Mutex
	list []*ReadLog
}

// LogReads starts a log, which grows until it is closed.
func LogReads() *ReadLog {
	log := &ReadLog{files: map[fileStamp][]fs.FileInfo{}}
	openLogs.Lock()
	defer openLogs.Unlock()
	openLogs.list = append(openLogs.list, log)
	return log
}

// Close stops the log from growing.
func (l *ReadLog) Close() {
	openLogs.Lock()
	defer openLogs.Unlock()
	openLogs.list = slices.DeleteFunc(openLogs.list, func(other *ReadLog) bool { return other == l })
}

// Has reports whether the file at path was read, by that name or through any link or other spelling.
func (l *ReadLog) Has(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	openLogs.Lock()
	defer openLogs.Unlock()
	for _, files := range l.files {
		if containsFile(files, info) {
			return true
		}
	}
	return false
}

func logRead(info fs.FileInfo) {
	if !os.SameFile(info, info) {
		return // it is embedded or in a zip, and has no identity on disk
	}
	stamp := fileStamp{info.Size(), info.ModTime()}
	openLogs.Lock()
	defer openLogs.Unlock()
	for _, log := range openLogs.list {
		if !containsFile(log.files[stamp], info) {
			log.files[stamp] = append(log.files[stamp], info)
		}
	}
}

func containsFile(files []fs.FileInfo, file fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(other fs.FileInfo) bool { return os.SameFile(other, file) })
}
