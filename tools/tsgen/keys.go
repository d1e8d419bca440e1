package tsgen

import (
	"encoding/json"
	"fmt"
	"strings"

	"quarrel/internal/game/rulefile"
)

// AnyName is the name for a section that stands for any number of sections with names of their own, such as pieces.
const AnyName = "*"

// RuleKeys declares a game's rule file for the page. The type NameValues is the file as a TOML parser gives it, without
// its header. The constant nameKeys lists its keys, and needs the type RuleKey to be declared.
func RuleKeys(name string, keys rulefile.Keys) (string, error) {
	list, err := json.MarshalIndent(keys, "", "  ")
	if err != nil {
		return "", err
	}
	const declarations = "\nexport type %sValues = %s;\n\nexport const %sKeys: RuleKey[] = %s;\n"
	return fmt.Sprintf(declarations, name, tableType(keys, ""), strings.ToLower(name), list), nil
}

func tableType(keys rulefile.Keys, indent string) string {
	if len(keys) == 1 && keys[0].Name == AnyName {
		return "Record<string, " + valueType(keys[0], indent) + ">"
	}
	var fields strings.Builder
	for _, key := range keys {
		name := key.Name
		if key.Optional {
			name += "?"
		}
		fmt.Fprintf(&fields, "%s  %s: %s;\n", indent, name, valueType(key, indent+"  "))
	}
	return "{\n" + fields.String() + indent + "}"
}

func valueType(key rulefile.Key, indent string) string {
	switch key.Type {
	case rulefile.BoolType:
		return "boolean"
	case rulefile.IntType, rulefile.FloatType:
		return "number"
	case rulefile.RangeType:
		return "[number, number]"
	case rulefile.InlineType, rulefile.SectionType:
		return tableType(key.Parts, indent)
	default:
		return "string"
	}
}
