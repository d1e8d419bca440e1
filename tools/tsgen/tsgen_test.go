package tsgen_test

import (
	"strings"
	"testing"

	"quarrel/internal/game/rulefile"
	"quarrel/tools/tsgen"
)

type Side string

func (Side) Values() []string { return []string{"left", "right"} }

type Named struct {
	Name string `json:"name"`
}

type Node struct {
	Named
	Side     Side            `json:"side"`
	Children []*Node         `json:"children,omitempty"`
	Size     [2]float64      `json:"size"`
	Marks    map[string]bool `json:"marks"`
	Data     any             `json:"data"`
	Secret   int             `json:"-"`
}

func TestTypesFollowTheirJSON(t *testing.T) {
	const want = `
export interface TreeNode {
  name: string;
  side: TreeSide;
  children?: TreeNode[];
  size: [number, number];
  marks: Record<string, boolean>;
  data: unknown;
}

export type TreeSide = "left" | "right";
`
	if got := tsgen.Generate(map[string]string{"tsgen_test": "Tree"}, Node{}); got != want {
		t.Errorf("got%s", got)
	}
}

func TestARuleFileGetsATypeAndAListOfKeys(t *testing.T) {
	piece := rulefile.Keys{rulefile.Bool("flies", "Flies", new(bool)).OmitDefault()}
	got, err := tsgen.RuleKeys("Go", rulefile.Keys{
		rulefile.Int("size", "Size", new(int), 9, 19),
		rulefile.Section("pieces", rulefile.Keys{rulefile.Section(tsgen.AnyName, piece)}),
	})
	const want = `
export type GoValues = {
  size: number;
  pieces: Record<string, {
    flies?: boolean;
  }>;
};

export const goKeys: RuleKey[] = [
  {
    "name": "size",
    "label": "Size",
    "type": "int",
    "min": 9,
    "max": 19,
`
	if err != nil || !strings.HasPrefix(got, want) {
		t.Errorf("got%s\n%v", got, err)
	}
}
