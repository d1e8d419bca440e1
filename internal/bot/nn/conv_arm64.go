package nn

import "golang.org/x/sys/cpu"

const (
	neon unit = iota
	neonDot
)

func vectorKernels() (kernels []Kernel) {
	if cpu.ARM64.HasASIMDDP {
		kernels = append(kernels, Kernel{Name: "neon-dot", unit: neonDot, tile: 2})
	}
	return append(kernels, Kernel{Name: "neon", unit: neon, tile: 2})
}

func (u unit) convolve(r *run) {
	if u == neonDot {
		convolveNEONDot(r)
	} else {
		convolveNEON(r)
	}
}

//go:noescape
func convolveNEON(r *run)

//go:noescape
func convolveNEONDot(r *run)
