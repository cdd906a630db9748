//go:build !purego

#include "textflag.h"

#define BROADCAST(value, x, y) \
	MOVL         value, AX; \
	VMOVD        AX, x;     \
	VPBROADCASTB x, y

// MASK joins the top bits of two vectors into one word.
#define MASK(low, high, word) \
	VPMOVMSKB low, word; \
	VPMOVMSKB high, AX;  \
	SHLQ      $32, AX;   \
	ORQ       AX, word

// func skipToPairAVX2(text []byte, first, second byte, distance int) int
TEXT ·skipToPairAVX2(SB), NOSPLIT, $0-48
	MOVQ         text_base+0(FP), SI
	MOVQ         text_len+8(FP), DX
	MOVQ         distance+32(FP), DI
	VPBROADCASTB first+24(FP), Y0
	VPBROADCASTB second+25(FP), Y1
	BROADCAST($0x20, X2, Y2)
	VPOR         Y2, Y1, Y1
	SUBQ         DI, DX
	SUBQ         $64, DX            // the last offset with a whole block
	ADDQ         SI, DI
	XORQ         CX, CX

block:
	CMPQ     CX, DX
	JGT      done
	VPCMPEQB (SI)(CX*1), Y0, Y3
	VPCMPEQB 32(SI)(CX*1), Y0, Y4
	VPOR     (DI)(CX*1), Y2, Y5
	VPOR     32(DI)(CX*1), Y2, Y6
	VPCMPEQB Y5, Y1, Y5
	VPCMPEQB Y6, Y1, Y6
	VPAND    Y5, Y3, Y3
	VPAND    Y6, Y4, Y4
	VPOR     Y3, Y4, Y5
	VPTEST   Y5, Y5
	JNZ      found
	ADDQ     $64, CX
	JMP      block

found:
	MASK(Y3, Y4, BX)
	TZCNTQ BX, BX
	ADDQ   BX, CX

done:
	VZEROUPPER
	MOVQ CX, ret+40(FP)
	RET

#define NOTE(slot) \
	TZCNTQ BX, AX;       \
	ADDL   CX, AX;       \
	MOVL   AX, slot(R8); \
	BLSRQ  BX, BX

// func openersAVX2(blocks []byte, offsets *int32) int
TEXT ·openersAVX2(SB), NOSPLIT, $0-40
	MOVQ blocks_base+0(FP), SI
	MOVQ blocks_len+8(FP), DX
	MOVQ offsets+24(FP), DI
	BROADCAST($0x3c, X0, Y0)
	XORQ CX, CX
	XORQ R9, R9                // the count

block:
	VPCMPEQB (SI)(CX*1), Y0, Y1
	VPCMPEQB 32(SI)(CX*1), Y0, Y2
	MASK(Y1, Y2, BX)
	LEAQ     (DI)(R9*4), R8
	POPCNTQ  BX, AX
	ADDQ     AX, R9

	// Writing four at a time, found or not, costs less than a branch for each.
four:
	NOTE(0)
	NOTE(4)
	NOTE(8)
	NOTE(12)
	LEAQ 16(R8), R8
	JNZ  four
	ADDQ $64, CX
	CMPQ CX, DX
	JLT  block
	VZEROUPPER
	MOVQ R9, ret+32(FP)
	RET

DATA marks<>+0(SB)/4, $0x3e3e3e3e // >
DATA marks<>+4(SB)/4, $0x22222222 // "
DATA marks<>+8(SB)/4, $0x3d3d3d3d // =
DATA marks<>+12(SB)/4, $0x30303030 // 0
GLOBL marks<>(SB), RODATA|NOPTR, $16

// func usualTagCloseAVX2(page []byte, from int) int
TEXT ·usualTagCloseAVX2(SB), NOSPLIT, $0-40
	MOVQ         page_base+0(FP), SI
	MOVQ         page_len+8(FP), DX
	MOVQ         from+24(FP), CX
	SUBQ         $65, DX
	VPBROADCASTD marks<>+0(SB), Y0
	VPBROADCASTD marks<>+4(SB), Y1
	VPBROADCASTD marks<>+8(SB), Y2
	VPBROADCASTD marks<>+12(SB), Y3
	VPCMPEQB     X4, X4, X4
	XORQ         DI, DI              // all ones while a value is open

block:
	CMPQ    CX, DX
	JGT     unusual
	VMOVDQU (SI)(CX*1), Y5
	VMOVDQU 32(SI)(CX*1), Y6

	// R8: the quotes. R9: the values, each from its opening quote on. A
	// carry-less product with ones gives the running parity of the bits.
	VPCMPEQB   Y5, Y1, Y7
	VPCMPEQB   Y6, Y1, Y8
	MASK(Y7, Y8, R8)
	VMOVQ      R8, X7
	VPCLMULQDQ $0, X4, X7, X7
	VMOVQ      X7, R9
	XORQ       DI, R9

	// R10: each '>' outside a value.
	VPCMPEQB Y5, Y0, Y7
	VPCMPEQB Y6, Y0, Y8
	MASK(Y7, Y8, R10)
	ANDNQ    R10, R9, R10

	// R11: the bytes after each '=' that is outside a value, which must be the
	// opening quotes and no others.
	VPCMPEQB -1(SI)(CX*1), Y2, Y7
	VPCMPEQB 31(SI)(CX*1), Y2, Y8
	MASK(Y7, Y8, R11)
	MOVQ     R9, DI
	XORQ     R8, R9
	ANDNQ    R11, R9, R11
	ANDQ     DI, R8

	// R12: those whose '=' follows no name. R11 becomes all that is unusual.
	VPCMPGTB -2(SI)(CX*1), Y3, Y7
	VPCMPGTB 30(SI)(CX*1), Y3, Y8
	MASK(Y7, Y8, R12)
	ANDQ     R11, R12
	XORQ     R8, R11
	ORQ      R12, R11

	// Only what comes up to the first '>' counts.
	BLSMSKQ R10, R12
	TESTQ   R12, R11
	JNZ     unusual
	TZCNTQ  R10, AX
	ADDQ    AX, CX
	SARQ    $63, DI
	TESTQ   R10, R10
	JZ      block
	VZEROUPPER
	MOVQ    CX, ret+32(FP)
	RET

unusual:
	VZEROUPPER
	MOVQ $-1, ret+32(FP)
	RET
