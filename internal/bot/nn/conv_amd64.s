#include "go_asm.h"
#include "textflag.h"

// Both kernels keep a tile's sums in registers. For each group of four activations, they copy the group into every
// lane, and multiply it by the four weights of that lane's channel.

#define OUT DI
#define SKIP DX
#define WINDOW SI
#define CONV R8
#define BIAS R9
#define ROW_BYTES R10
#define TILES R11
#define TILE_BYTES R12
#define WEIGHTS BX
#define GROUP AX
#define GROUPS_LEFT CX
#define ROWS_LEFT R13

#define LOAD_RUN \
	MOVQ run_out(AX), OUT; \
	MOVQ run_skip(AX), SKIP; \
	MOVQ run_window(AX), WINDOW; \
	MOVQ run_conv(AX), CONV; \
	MOVQ run_bias(AX), BIAS; \
	MOVQ run_rowBytes(AX), ROW_BYTES; \
	MOVQ run_tiles(AX), TILES; \
	MOVQ run_tileBytes(AX), TILE_BYTES

#define START_WINDOW \
	LEAQ Conv_Weights(CONV), WEIGHTS; \
	MOVQ WINDOW, GROUP; \
	MOVQ $3, ROWS_LEFT

#define NEXT_GROUP \
	ADDQ $4, GROUP; \
	ADDQ $(4*const_Channels), WEIGHTS; \
	DECQ GROUPS_LEFT

#define NEXT_ROW \
	LEAQ (-4*const_groupsInRow)(GROUP)(ROW_BYTES*1), GROUP; \
	DECQ ROWS_LEFT

#define NEXT_TILE \
	ADDQ TILE_BYTES, OUT; \
	ADDQ TILE_BYTES, SKIP; \
	ADDQ TILE_BYTES, WINDOW; \
	DECQ TILES

// Packing works within each 128 bits, so it leaves the groups of four channels in this order.
DATA packOrder<>+0(SB)/8, $0x0703060205010400
GLOBL packOrder<>(SB), RODATA|NOPTR, $8

// AVX2: a tile is three cells, of four registers each. Y12 holds a group, Y13 and Y14 products, and Y15 ones.

#define EACH_OF_3(STEP) \
	STEP(0, Y0, Y1, Y2, Y3); \
	STEP(32, Y4, Y5, Y6, Y7); \
	STEP(64, Y8, Y9, Y10, Y11)

#define CLEAR_4(cell, a, b, c, d) \
	VPXOR a, a, a; \
	VPXOR b, b, b; \
	VPXOR c, c, c; \
	VPXOR d, d, d

#define MULTIPLY_8(weights, product, sums) \
	VPMADDUBSW weights(WEIGHTS), Y12, product; \
	VPMADDWD   Y15, product, product; \
	VPADDD     product, sums, sums

#define MULTIPLY_4(cell, a, b, c, d) \
	VPBROADCASTD cell(GROUP), Y12; \
	MULTIPLY_8(0, Y13, a); \
	MULTIPLY_8(32, Y14, b); \
	MULTIPLY_8(64, Y13, c); \
	MULTIPLY_8(96, Y14, d)

#define SCALE_8(cell, channel, sums) \
	VPMULLD   (Conv_Scale+4*channel)(CONV), sums, sums; \
	VPADDD    (4*channel)(BIAS), sums, sums; \
	VPSRAD    $const_scaleBits, sums, sums; \
	VPMOVZXBD (cell+channel)(SKIP), Y12; \
	VPADDD    Y12, sums, sums

// Here Y13 holds zeros, and Y14 the order of packing.
#define STORE_4(cell, a, b, c, d) \
	SCALE_8(cell, 0, a); \
	SCALE_8(cell, 8, b); \
	SCALE_8(cell, 16, c); \
	SCALE_8(cell, 24, d); \
	VPACKSSDW b, a, a; \
	VPACKSSDW d, c, c; \
	VPACKSSWB c, a, a; \
	VPMAXSB   Y13, a, a; \
	VPERMD    a, Y14, a; \
	VMOVDQU   a, cell(OUT)

// func convolveAVX2(r *run)
TEXT ·convolveAVX2(SB), NOSPLIT, $0-8
	MOVQ r+0(FP), AX
	LOAD_RUN
	VPCMPEQW Y15, Y15, Y15
	VPSRLW   $15, Y15, Y15

tile:
	EACH_OF_3(CLEAR_4)
	START_WINDOW

row:
	MOVQ $const_groupsInRow, GROUPS_LEFT

group:
	EACH_OF_3(MULTIPLY_4)
	NEXT_GROUP
	JNZ group
	NEXT_ROW
	JNZ row

	VPXOR     Y13, Y13, Y13
	VPMOVZXBD packOrder<>(SB), Y14
	EACH_OF_3(STORE_4)
	NEXT_TILE
	JNZ tile

	VZEROUPPER
	RET

// AVX-512: a tile is eleven cells, of two registers each. Z22 and Z23 hold weights, and Z24 a group.
// Z26 to Z29 hold the scales and the biases, and Z30 zeros.

#define EACH_OF_11(STEP) \
	STEP(0, Z0, Z1); \
	STEP(32, Z2, Z3); \
	STEP(64, Z4, Z5); \
	STEP(96, Z6, Z7); \
	STEP(128, Z8, Z9); \
	STEP(160, Z10, Z11); \
	STEP(192, Z12, Z13); \
	STEP(224, Z14, Z15); \
	STEP(256, Z16, Z17); \
	STEP(288, Z18, Z19); \
	STEP(320, Z20, Z21)

#define CLEAR_2(cell, a, b) \
	VPXORD a, a, a; \
	VPXORD b, b, b

#define MULTIPLY_2(cell, a, b) \
	VPBROADCASTD cell(GROUP), Z24; \
	VPDPBUSD     Z22, Z24, a; \
	VPDPBUSD     Z23, Z24, b

#define STORE_16(at, scale, bias, sums) \
	VPMULLD   scale, sums, sums; \
	VPADDD    bias, sums, sums; \
	VPSRAD    $const_scaleBits, sums, sums; \
	VPMOVZXBD (at)(SKIP), Z24; \
	VPADDD    Z24, sums, sums; \
	VPMAXSD   Z30, sums, sums; \
	VPMOVSDB  sums, (at)(OUT)

#define STORE_2(cell, a, b) \
	STORE_16(cell, Z26, Z28, a); \
	STORE_16(cell+16, Z27, Z29, b)

// func convolveAVX512(r *run)
TEXT ·convolveAVX512(SB), NOSPLIT, $0-8
	MOVQ r+0(FP), AX
	LOAD_RUN
	VMOVDQU32 Conv_Scale(CONV), Z26
	VMOVDQU32 (Conv_Scale+64)(CONV), Z27
	VMOVDQU32 (BIAS), Z28
	VMOVDQU32 64(BIAS), Z29
	VPXORD    Z30, Z30, Z30

tile:
	EACH_OF_11(CLEAR_2)
	START_WINDOW

row:
	MOVQ $const_groupsInRow, GROUPS_LEFT

group:
	VMOVDQU32 (WEIGHTS), Z22
	VMOVDQU32 64(WEIGHTS), Z23
	EACH_OF_11(MULTIPLY_2)
	NEXT_GROUP
	JNZ group
	NEXT_ROW
	JNZ row

	EACH_OF_11(STORE_2)
	NEXT_TILE
	JNZ tile

	VZEROUPPER
	RET
