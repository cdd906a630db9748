#include "textflag.h"
#include "go_asm.h"

#define SPREAD(bits, x, y) MOVL $bits, AX; VMOVD AX, x; VPBROADCASTD x, y

// func round(pairs, numbers *float32) (unit float32)
TEXT ·round(SB), NOSPLIT, $0-20
	MOVQ pairs+0(FP), DI
	MOVQ numbers+8(FP), SI
	SPREAD(0x7fffffff, X1, Y1) // all but the sign
	SPREAD(0x0d800000, X0, Y0) // a tiny number, so that a row of zeros has a unit too
	XORQ CX, CX
largest:
	VANDPS (SI)(CX*4), Y1, Y2; VMAXPS Y2, Y0, Y0
	ADDQ $8, CX; CMPQ CX, $const_Stretch; JLT largest
	VPERM2F128 $1, Y0, Y0, Y2; VMAXPS Y2, Y0, Y0
	VPERMILPS $0x4e, Y0, Y2; VMAXPS Y2, Y0, Y0
	VPERMILPS $0xb1, Y0, Y2; VMAXPS Y2, Y0, Y0
	SPREAD(0x46fffe00, X1, Y1) // 32767
	VDIVSS X1, X0, X2; VMOVSS X2, unit+16(FP)
	VDIVPS Y0, Y1, Y0
	XORQ CX, CX
write:
	VMULPS (SI)(CX*4), Y0, Y1; VCVTPS2DQ Y1, Y1
	VMULPS 32(SI)(CX*4), Y0, Y2; VCVTPS2DQ Y2, Y2
	VPACKSSDW Y2, Y1, Y1; VPERMQ $0xd8, Y1, Y1; VMOVDQU Y1, (DI)(CX*2)
	ADDQ $16, CX; CMPQ CX, $const_Stretch; JLT write
	VZEROUPPER
	RET

#define PAIR(from, to) \
	VMOVDQU from(SI), X0; VPUNPCKHBW (from+32)(SI), X0, X1; VPUNPCKLBW (from+32)(SI), X0, X0; \
	VPMOVSXBW X0, Y0; VMOVDQU Y0, to(DI); VPMOVSXBW X1, Y1; VMOVDQU Y1, (to+32)(DI)

// func pair(pairs *float32, codes *[Stretch * Block]int8)
TEXT ·pair(SB), NOSPLIT, $0-16
	MOVQ pairs+0(FP), DI
	MOVQ codes+8(FP), SI
	MOVQ $(const_Stretch/2), CX
rows:
	PAIR(0, 0); PAIR(16, 64)
	ADDQ $64, SI; ADDQ $128, DI
	DECQ CX; JNZ rows
	VZEROUPPER
	RET

#define ADD(at) VCVTDQ2PS at(SI), Y1; VMULPS at(BX), Y1, Y1; VFMADD213PS at(DI), Y0, Y1; VMOVUPS Y1, at(DI)

// func addScaled(numbers, sums *float32, scales *[Block]float32, unit float32)
TEXT ·addScaled(SB), NOSPLIT, $0-28
	MOVQ numbers+0(FP), DI
	MOVQ sums+8(FP), SI
	MOVQ scales+16(FP), BX
	VBROADCASTSS unit+24(FP), Y0
	ADD(0); ADD(32); ADD(64); ADD(96)
	VZEROUPPER
	RET
