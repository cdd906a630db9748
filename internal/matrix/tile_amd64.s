#include "textflag.h"

// All routines keep six rows of two vectors in registers. They load every row
// before they store any, so the rows may all be the same one.

#define LOAD(size, x, y) VMOVUPS (AX), x; VMOVUPS size(AX), y; ADDQ R8, AX
#define STORE(size, x, y) VMOVUPS x, (DI); VMOVUPS y, size(DI); ADDQ R8, DI
#define FLOATS(from, factor, p, q, x, y) VBROADCASTSS from, factor; VFMADD231PS p, factor, x; VFMADD231PS q, factor, y
#define PAIRS_VNNI(from, factor, p, q, x, y) VPBROADCASTD from, factor; VPDPWSSD p, factor, x; VPDPWSSD q, factor, y
#define PAIRS_AVX2(from, factor, p, q, x, y) \
	VPBROADCASTD from, factor; VPMADDWD p, factor, Y15; VPADDD Y15, x, x; VPMADDWD q, factor, Y15; VPADDD Y15, y, y

#define TILE(ADD, size, r0, r1, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, p, q, f, g) \
	SHLQ $2, R8; SHLQ $2, R9; SHLQ $2, R10; \
	LEAQ (SI)(R9*2), DX; ADDQ R9, DX; \
	MOVQ DI, AX; \
	LOAD(size, r0, r1); LOAD(size, r2, r3); LOAD(size, r4, r5); \
	LOAD(size, r6, r7); LOAD(size, r8, r9); LOAD(size, r10, r11); \
step: \
	VMOVUPS (BX), p; VMOVUPS size(BX), q; \
	ADD((SI), f, p, q, r0, r1); ADD((SI)(R9*1), g, p, q, r2, r3); ADD((SI)(R9*2), f, p, q, r4, r5); \
	ADD((DX), g, p, q, r6, r7); ADD((DX)(R9*1), f, p, q, r8, r9); ADD((DX)(R9*2), g, p, q, r10, r11); \
	ADDQ $4, SI; ADDQ $4, DX; ADDQ R10, BX; \
	DECQ CX; JNZ step; \
	STORE(size, r0, r1); STORE(size, r2, r3); STORE(size, r4, r5); \
	STORE(size, r6, r7); STORE(size, r8, r9); STORE(size, r10, r11); \
	VZEROUPPER

#define TILE_Z(ADD) TILE(ADD, 64, Z0, Z1, Z2, Z3, Z4, Z5, Z6, Z7, Z8, Z9, Z10, Z11, Z12, Z13, Z14, Z16)
#define TILE_Y(ADD) TILE(ADD, 32, Y0, Y1, Y2, Y3, Y4, Y5, Y6, Y7, Y8, Y9, Y10, Y11, Y12, Y13, Y14, Y14)

#define ARGUMENTS \
	MOVQ c+0(FP), DI; MOVQ a+8(FP), SI; MOVQ b+16(FP), BX; \
	MOVQ cStride+24(FP), R8; MOVQ aStride+32(FP), R9; MOVQ bStride+40(FP), R10; MOVQ depth+48(FP), CX

// func tileAVX512(c, a, b *float32, cStride, aStride, bStride, depth int)
TEXT ·tileAVX512(SB), NOSPLIT, $0-56
	ARGUMENTS
	TILE_Z(FLOATS)
	RET

// func halfTileAVX2(c, a, b *float32, cStride, aStride, bStride, depth int)
TEXT ·halfTileAVX2(SB), NOSPLIT, $0-56
	ARGUMENTS
	TILE_Y(FLOATS)
	RET

// func tileOfPairsVNNI(c, a, b *float32, cStride, aStride, bStride, depth int)
TEXT ·tileOfPairsVNNI(SB), NOSPLIT, $0-56
	ARGUMENTS
	TILE_Z(PAIRS_VNNI)
	RET

// func halfTileOfPairsAVX2(c, a, b *float32, cStride, aStride, bStride, depth int)
TEXT ·halfTileOfPairsAVX2(SB), NOSPLIT, $0-56
	ARGUMENTS
	TILE_Y(PAIRS_AVX2)
	RET
