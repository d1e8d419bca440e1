package nn

import "golang.org/x/sys/cpu"

const (
	avx2 unit = iota
	avx512
)

func vectorKernels() (kernels []Kernel) {
	if cpu.X86.HasAVX512VNNI && cpu.X86.HasAVX512BW {
		kernels = append(kernels, Kernel{Name: "avx512", unit: avx512, tile: 11})
	}
	if cpu.X86.HasAVX2 {
		kernels = append(kernels, Kernel{Name: "avx2", unit: avx2, tile: 3})
	}
	return kernels
}

func (u unit) convolve(r *run) {
	if u == avx512 {
		convolveAVX512(r)
	} else {
		convolveAVX2(r)
	}
}

//go:noescape
func convolveAVX2(r *run)

//go:noescape
func convolveAVX512(r *run)
