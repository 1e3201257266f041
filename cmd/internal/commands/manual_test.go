package commands

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tableast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

const manualIndex = "docs/README.md"

var repository = os.DirFS("../../..")

// manualPage is what the tests need of one Markdown file.
type manualPage struct {
	path     string // from the top of the repository
	anchors  []string
	links    []string
	cells    []string
	examples []manualExample
}

// manualExample is a block of code. Its fence gives the language and, after a space, any marker.
type manualExample struct {
	language, marker, code string
	line                   int
}

// repositoryFiles returns the text of each file under a folder that has one of the endings, by its path.
func repositoryFiles(t *testing.T, folder string, endings ...string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(repository, folder, func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !slices.Contains(endings, path.Ext(name)) {
			return err
		}
		data, err := fs.ReadFile(repository, name)
		files[name] = strings.ReplaceAll(string(data), "\r\n", "\n")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func readManual(t *testing.T) map[string]manualPage {
	t.Helper()
	pages := map[string]manualPage{}
	for _, place := range []string{"README.md", "CHANGELOG.md", "docs"} {
		for name, source := range repositoryFiles(t, place, ".md") {
			pages[name] = parseManualPage(name, []byte(source))
		}
	}
	return pages
}

// notInAnchors matches what GitHub drops from a heading to make its anchor.
var notInAnchors = regexp.MustCompile(`[^\pL\pN _-]`)

func parseManualPage(name string, source []byte) manualPage {
	page := manualPage{path: name}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the visitor returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Heading:
			words := notInAnchors.ReplaceAllString(strings.ToLower(string(node.Lines().Value(source))), "")
			page.anchors = append(page.anchors, strings.ReplaceAll(words, " ", "-"))
		case *ast.Link:
			page.links = append(page.links, string(node.Destination))
		case *ast.Image:
			page.links = append(page.links, string(node.Destination))
		case *tableast.TableCell:
			page.cells = append(page.cells, string(node.Lines().Value(source)))
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			example := manualExample{code: string(node.Lines().Value(source)), line: 1 + bytes.Count(source[:node.Lines().At(0).Start], []byte("\n"))}
			if fenced, ok := node.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
				example.language, example.marker, _ = strings.Cut(string(fenced.Info.Value(source)), " ")
			}
			page.examples = append(page.examples, example)
		}
		return ast.WalkContinue, nil
	})
	return page
}

func TestManualLinksLeadSomewhere(t *testing.T) {
	pages := readManual(t)
	indexed := map[string]bool{manualIndex: true}
	for _, page := range pages {
		for _, link := range page.links {
			if strings.HasPrefix(link, "https://") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			target := page.path
			if file != "" {
				target = path.Join(path.Dir(page.path), file)
			}
			indexed[target] = indexed[target] || page.path == manualIndex
			if _, err := fs.Stat(repository, target); err != nil {
				t.Errorf("%s links to %s: %v", page.path, link, err)
			} else if anchor != "" && !slices.Contains(pages[target].anchors, anchor) {
				t.Errorf("%s links to %s, but that page has no such heading", page.path, link)
			}
		}
	}
	for name := range pages {
		if strings.HasPrefix(name, "docs/") && !indexed[name] {
			t.Errorf("%s does not list %s", manualIndex, name)
		}
	}
}

func TestManualPagesThatSourcesNameExist(t *testing.T) {
	mention := regexp.MustCompile(`docs/[\w/-]+\.md`)
	for _, folder := range []string{"cmd", "content", "docs", "ecs", "formats", "mods", "systems"} {
		for name, source := range repositoryFiles(t, folder, ".go", ".toml", ".lua") {
			for _, page := range mention.FindAllString(source, -1) {
				if _, err := fs.Stat(repository, page); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	}
}

func TestManualTablesAreForLookingUp(t *testing.T) {
	secondSentence := regexp.MustCompile("[^.]\\. [A-Z0-9`\\[]")
	for _, page := range readManual(t) {
		for _, cell := range page.cells {
			if secondSentence.MatchString(cell) {
				t.Errorf("%s has a cell of several sentences, which belong in a paragraph: %s", page.path, cell)
			}
		}
	}
}
