#include "go_asm.h"
#include "textflag.h"

// Both kernels keep the sums of a tile of two cells in V0 to V15. V16 to V23 hold the weights for a group of four
// activations, and V24 and V25 hold each cell's group in every lane.

#define OUT R1
#define SKIP R2
#define WINDOW R3
#define CONV R4
#define BIAS R5
#define ROW_BYTES R6
#define TILES R7
#define TILE_BYTES R8
#define WEIGHTS R9
#define GROUP R10
#define GROUPS_LEFT R11
#define ROWS_LEFT R12
#define AT R13

// Go's assembler lacks these instructions. They take the numbers of their registers, with the result last.
#define ENCODED(base, m, n, d) WORD $(base | (m)<<16 | (n)<<5 | (d))
#define SDOT_4S(m, n, d) ENCODED(0x4e809400, m, n, d)
#define SMULL_8H(m, n, d) ENCODED(0x0e20c000, m, n, d)
#define SMULL2_8H(m, n, d) ENCODED(0x4e20c000, m, n, d)
#define SADALP_4S(n, d) ENCODED(0x4e606800, 0, n, d)
#define MUL_4S(m, n, d) ENCODED(0x4ea09c00, m, n, d)
#define ADD_4S(m, n, d) ENCODED(0x4ea08400, m, n, d)
#define SHRN_16_4H(n, d) ENCODED(0x0f108400, 0, n, d)
#define SHRN2_16_8H(n, d) ENCODED(0x4f108400, 0, n, d)
#define SQADD_8H(m, n, d) ENCODED(0x4e600c00, m, n, d)
#define SQXTN_8B(n, d) ENCODED(0x0e214800, 0, n, d)
#define SQXTN2_16B(n, d) ENCODED(0x4e214800, 0, n, d)
#define SMAX_16B(m, n, d) ENCODED(0x4e206400, m, n, d)

// The same sums as SDOT_4S, for processors without it.
#define LONG_DOT_4S(m, n, d) \
	SMULL_8H(m, n, 26); \
	SMULL2_8H(m, n, 27); \
	VADDP V27.H8, V26.H8, V26.H8; \
	SADALP_4S(26, d)

#define LOAD_RUN \
	MOVD run_out(R0), OUT; \
	MOVD run_skip(R0), SKIP; \
	MOVD run_window(R0), WINDOW; \
	MOVD run_conv(R0), CONV; \
	MOVD run_bias(R0), BIAS; \
	MOVD run_rowBytes(R0), ROW_BYTES; \
	MOVD run_tiles(R0), TILES; \
	MOVD run_tileBytes(R0), TILE_BYTES; \
	VMOVI $0, V31.B16

#define CLEAR_4(a, b, c, d) \
	VMOVI $0, a.B16; \
	VMOVI $0, b.B16; \
	VMOVI $0, c.B16; \
	VMOVI $0, d.B16

#define START_TILE \
	CLEAR_4(V0, V1, V2, V3); \
	CLEAR_4(V4, V5, V6, V7); \
	CLEAR_4(V8, V9, V10, V11); \
	CLEAR_4(V12, V13, V14, V15); \
	ADD  $Conv_Weights, CONV, WEIGHTS; \
	MOVD WINDOW, GROUP; \
	MOVD $3, ROWS_LEFT

#define LOAD_8(from) \
	VLD1.P 64(from), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	VLD1.P 64(from), [V20.B16, V21.B16, V22.B16, V23.B16]

#define LOAD_GROUP \
	LOAD_8(WEIGHTS); \
	ADD     $const_Channels, GROUP, AT; \
	VLD1R.P 4(GROUP), [V24.S4]; \
	VLD1R   (AT), [V25.S4]

// Applies STEP to each register of a cell's sums, with the matching one of V16 to V23 and with another register.
#define EACH_OF_8(STEP, other, first) \
	STEP(16, other(0), first+0); \
	STEP(17, other(1), first+1); \
	STEP(18, other(2), first+2); \
	STEP(19, other(3), first+3); \
	STEP(20, other(4), first+4); \
	STEP(21, other(5), first+5); \
	STEP(22, other(6), first+6); \
	STEP(23, other(7), first+7)

#define FIRST_GROUP(i) 24
#define SECOND_GROUP(i) 25
#define FIRST_SUMS(i) i
#define SECOND_SUMS(i) 8+i

#define NEXT_ROW \
	ADD  ROW_BYTES, GROUP; \
	SUB  $(4*const_groupsInRow), GROUP; \
	SUBS $1, ROWS_LEFT

// Turns four registers of sums into the 16 activations of skip, which holds the skip connection.
#define PACK_16(sums, skip, number) \
	SHRN_16_4H(sums, 24); \
	SHRN2_16_8H(sums+1, 24); \
	SHRN_16_4H(sums+2, 25); \
	SHRN2_16_8H(sums+3, 25); \
	VUXTL  skip.B8, V26.H8; \
	VUXTL2 skip.B16, V27.H8; \
	SQADD_8H(26, 24, 24); \
	SQADD_8H(27, 25, 25); \
	SQXTN_8B(24, number); \
	SQXTN2_16B(25, number); \
	SMAX_16B(31, number, number)

#define STORE_TILE \
	ADD  $Conv_Scale, CONV, AT; \
	LOAD_8(AT); \
	EACH_OF_8(MUL_4S, FIRST_SUMS, 0); \
	EACH_OF_8(MUL_4S, SECOND_SUMS, 8); \
	MOVD BIAS, AT; \
	LOAD_8(AT); \
	EACH_OF_8(ADD_4S, FIRST_SUMS, 0); \
	EACH_OF_8(ADD_4S, SECOND_SUMS, 8); \
	VLD1 (SKIP), [V16.B16, V17.B16, V18.B16, V19.B16]; \
	PACK_16(0, V16, 16); \
	PACK_16(4, V17, 17); \
	PACK_16(8, V18, 18); \
	PACK_16(12, V19, 19); \
	VST1 [V16.B16, V17.B16, V18.B16, V19.B16], (OUT)

#define NEXT_TILE \
	ADD  TILE_BYTES, OUT; \
	ADD  TILE_BYTES, SKIP; \
	ADD  TILE_BYTES, WINDOW; \
	SUBS $1, TILES

#define CONVOLVE(DOT) \
	LOAD_RUN; \
tile: \
	START_TILE; \
row: \
	MOVD $const_groupsInRow, GROUPS_LEFT; \
group: \
	LOAD_GROUP; \
	EACH_OF_8(DOT, FIRST_GROUP, 0); \
	EACH_OF_8(DOT, SECOND_GROUP, 8); \
	SUBS $1, GROUPS_LEFT; \
	BNE  group; \
	NEXT_ROW; \
	BNE  row; \
	STORE_TILE; \
	NEXT_TILE; \
	BNE  tile

// func convolveNEON(r *run)
TEXT ·convolveNEON(SB), NOSPLIT, $0-8
	MOVD r+0(FP), R0
	CONVOLVE(LONG_DOT_4S)
	RET

// func convolveNEONDot(r *run)
TEXT ·convolveNEONDot(SB), NOSPLIT, $0-8
	MOVD r+0(FP), R0
	CONVOLVE(SDOT_4S)
	RET
