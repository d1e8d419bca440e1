package cli

import (
	"fmt"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// singleFlags says what to do in place of repeating a flag. Whoever repeats one of these wants both values tried, and
// would wait for a whole run to get only the last.
var singleFlags = map[string]string{
	"sweep":   "a study varies one setting, so give all of its values at once, or run a study for each setting",
	"against": "a study compares two rule sets, so run one for each",
	"bot":     "run the command once for each bot, or compare bots with quarrel match",
}

// checkRepeatedFlags looks for flags that are given twice with different values, of which pflag keeps only the last.
// Most of them only get a warning, since a script may override its own defaults in that way.
func checkRepeatedFlags(cmd *cobra.Command, args []string) error {
	if cmd.DisableFlagParsing {
		return nil
	}
	values := map[string][]string{}
	flags := pflag.NewFlagSet(cmd.Name(), pflag.ContinueOnError)
	flags.AddFlagSet(cmd.Flags())
	err := flags.ParseAll(args, func(flag *pflag.Flag, value string) error {
		if _, keepsAll := flag.Value.(pflag.SliceValue); !keepsAll {
			values[flag.Name] = append(values[flag.Name], value)
		}
		return nil
	})
	if err != nil {
		return err
	}
	// The messages leave the values out, since one may be a secret.
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if len(slices.Compact(values[name])) == 1 {
			continue
		}
		if advice, single := singleFlags[name]; single {
			return fmt.Errorf("--%s is given more than once: %s", name, advice)
		}
		warnOfRepeat(cmd, "--"+name)
	}
	return nil
}

func warnOfRepeat(cmd *cobra.Command, name string) {
	cmd.PrintErrf("Warning: %s is given more than once, and only the last counts.\n", name)
}
