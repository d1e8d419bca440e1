package cli

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
)

// release is set by the linker in a release's builds.
var release string

// version names the build. Go itself stamps one that is made in a clone.
func version() string {
	name, facts := release, []string{}
	if build, ok := debug.ReadBuildInfo(); ok {
		name = cmp.Or(name, strings.TrimPrefix(strings.Trim(build.Main.Version, "()"), "v"))
		for _, setting := range build.Settings {
			switch {
			case setting.Key == "vcs.revision":
				facts = append(facts, fmt.Sprintf("%.7s", setting.Value))
			case setting.Key == "vcs.time":
				facts = append(facts, fmt.Sprintf("%.10s", setting.Value))
			case setting.Key == "vcs.modified" && setting.Value == "true":
				facts = append(facts, "modified")
			}
		}
	}
	facts = append(facts, runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)
	return fmt.Sprintf("%s (%s)", cmp.Or(name, "devel"), strings.Join(facts, ", "))
}
