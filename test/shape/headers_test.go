package shape

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"testing"
)

// hiddenChanges finds each if or switch whose header does more than declare variables. No linter finds them all.
func hiddenChanges(file *ast.File) (found []token.Pos) {
	for node := range ast.Preorder(file) {
		var header ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			header = node.Init
		case *ast.SwitchStmt:
			header = node.Init
		case *ast.TypeSwitchStmt:
			header = node.Init
		}
		assignment, assigns := header.(*ast.AssignStmt)
		if header != nil && (!assigns || assignment.Tok != token.DEFINE) {
			found = append(found, header.Pos())
		}
	}
	return found
}

func TestNoChangeHidesInAHeader(t *testing.T) {
	files := token.NewFileSet()
	for _, words := range goList(t, `{{.ImportPath}}`) {
		paths, _ := filepath.Glob("../.." + words[0][len("quarrel"):] + "/*.go")
		if len(paths) == 0 {
			t.Errorf("%s has no files", words[0])
		}
		for _, path := range paths {
			file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
			if err != nil {
				t.Fatal(err)
			}
			for _, at := range hiddenChanges(file) {
				t.Errorf("%s: give this statement a line of its own", files.Position(at))
			}
		}
	}
}

func TestHiddenChangesAreFound(t *testing.T) {
	const source = `package p; func f() { if n++; ok {}; if e = g(); ok {}; switch g(); {}; if e := g(); ok {} }`
	file, err := parser.ParseFile(token.NewFileSet(), "", source, 0)
	if err != nil || len(hiddenChanges(file)) != 3 {
		t.Error(hiddenChanges(file), err)
	}
}
