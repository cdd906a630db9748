#include "textflag.h"

// Six rows of four vectors stay in registers. Every row is loaded before any is
// stored, so the rows may all be the same one.

#define ADDROW(from, factor, w, x, y, z) \
	VLD1R.P 4(from), [factor.S4]; \
	VFMLA V24.S4, factor.S4, w.S4; VFMLA V25.S4, factor.S4, x.S4; \
	VFMLA V26.S4, factor.S4, y.S4; VFMLA V27.S4, factor.S4, z.S4

// func halfTileNEON(c, a, b *float32, cStride, aStride, bStride, depth int)
TEXT ·halfTileNEON(SB), NOSPLIT, $0-56
	MOVD c+0(FP), R0
	MOVD a+8(FP), R1
	MOVD b+16(FP), R2
	MOVD cStride+24(FP), R3
	MOVD aStride+32(FP), R4
	MOVD bStride+40(FP), R5
	MOVD depth+48(FP), R6
	LSL  $2, R3
	LSL  $2, R4
	LSL  $2, R5
	ADD  R4, R1, R7
	ADD  R4, R7, R8
	ADD  R4, R8, R9
	ADD  R4, R9, R10
	ADD  R4, R10, R11
	MOVD R0, R12
	VLD1.P (R12)(R3), [V0.S4, V1.S4, V2.S4, V3.S4]
	VLD1.P (R12)(R3), [V4.S4, V5.S4, V6.S4, V7.S4]
	VLD1.P (R12)(R3), [V8.S4, V9.S4, V10.S4, V11.S4]
	VLD1.P (R12)(R3), [V12.S4, V13.S4, V14.S4, V15.S4]
	VLD1.P (R12)(R3), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1.P (R12)(R3), [V20.S4, V21.S4, V22.S4, V23.S4]

step:
	VLD1.P (R2)(R5), [V24.S4, V25.S4, V26.S4, V27.S4]
	ADDROW(R1, V28, V0, V1, V2, V3)
	ADDROW(R7, V29, V4, V5, V6, V7)
	ADDROW(R8, V30, V8, V9, V10, V11)
	ADDROW(R9, V31, V12, V13, V14, V15)
	ADDROW(R10, V28, V16, V17, V18, V19)
	ADDROW(R11, V29, V20, V21, V22, V23)
	SUBS $1, R6
	BNE  step

	VST1.P [V0.S4, V1.S4, V2.S4, V3.S4], (R0)(R3)
	VST1.P [V4.S4, V5.S4, V6.S4, V7.S4], (R0)(R3)
	VST1.P [V8.S4, V9.S4, V10.S4, V11.S4], (R0)(R3)
	VST1.P [V12.S4, V13.S4, V14.S4, V15.S4], (R0)(R3)
	VST1.P [V16.S4, V17.S4, V18.S4, V19.S4], (R0)(R3)
	VST1.P [V20.S4, V21.S4, V22.S4, V23.S4], (R0)(R3)
	RET
