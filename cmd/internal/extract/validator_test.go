package extract

import (
	"io/fs"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// validate prints each error that the Khronos validator finds in the files named on its input.
const validate = `
const fs = require('fs'), validator = require('gltf-validator');
(async () => {
	for (const file of fs.readFileSync(0, 'utf8').split('\n')) {
		const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), {maxIssues: 0});
		for (const issue of report.issues.messages.filter(issue => issue.severity === 0).slice(0, 3)) {
			console.log(file, issue.pointer, issue.message);
		}
	}
	console.log('done');
})();`

// checkGLBs runs the validator on every GLB in a mod. It is the npm package gltf-validator, found through NODE_PATH.
func checkGLBs(t *testing.T, folder string) {
	t.Run("Khronos validator", func(t *testing.T) {
		if exec.Command("node", "-e", "require.resolve('gltf-validator')").Run() != nil {
			t.Skip("it needs node, and NODE_PATH set to a node_modules folder with gltf-validator")
		}
		var files []string
		err := filepath.WalkDir(folder, func(file string, _ fs.DirEntry, err error) error {
			if filepath.Ext(file) == ".glb" {
				files = append(files, file)
			}
			return err
		})
		if err != nil || len(files) == 0 {
			t.Fatalf("found %d files: %v", len(files), err)
		}
		node := exec.Command("node", "-e", validate)
		node.Stdin = strings.NewReader(strings.Join(files, "\n"))
		if out, err := node.CombinedOutput(); err != nil || strings.TrimSpace(string(out)) != "done" {
			t.Errorf("%v\n%.3000s", err, out)
		}
	})
}
