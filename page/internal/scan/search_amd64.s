//go:build !purego

#include "go_asm.h"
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

// PROBE marks in found which of 32 offsets have all three bytes.
#define PROBE(at, found) \
	VPCMPEQB at(SI)(CX*1), Y0, found; \
	VPOR     at(R8)(CX*1), Y7, Y5;    \
	VPOR     at(R9)(CX*1), Y7, Y6;    \
	VPCMPEQB Y5, Y1, Y5;              \
	VPCMPEQB Y6, Y2, Y6;              \
	VPAND    Y5, found, found;        \
	VPAND    Y6, found, found

// func skipToProbeAVX2(text []byte, p *probe) int
TEXT ·skipToProbeAVX2(SB), NOSPLIT, $0-40
	MOVQ         text_base+0(FP), SI
	MOVQ         text_len+8(FP), DX
	MOVQ         p+24(FP), DI
	VPBROADCASTB probe_bytes(DI), Y0
	VPBROADCASTB probe_bytes+1(DI), Y1
	VPBROADCASTB probe_bytes+2(DI), Y2
	BROADCAST($0x20, X7, Y7)
	VPOR         Y7, Y1, Y1
	VPOR         Y7, Y2, Y2
	SUBQ         probe_length(DI), DX
	SUBQ         $64, DX               // the last offset with a whole block
	MOVQ         SI, R8
	MOVQ         SI, R9
	ADDQ         probe_at(DI), SI
	ADDQ         probe_at+8(DI), R8
	ADDQ         probe_at+16(DI), R9
	XORQ         CX, CX

block:
	CMPQ     CX, DX
	JGT      done
	PROBE(0, Y3)
	PROBE(32, Y4)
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
	MOVQ CX, ret+32(FP)
	RET

#define NOTE(slot) \
	TZCNTQ BX, AX;       \
	ADDL   CX, AX;       \
	MOVL   AX, slot(R8); \
	BLSRQ  BX, BX

// CLASSIFY looks at 32 bytes. It marks each '<' in openers, each '"' in quotes
// and a chunk's stops in stops, and adds each "&#" to Y7.
#define CLASSIFY(at, openers, quotes, stops) \
	VMOVDQU  at(SI)(CX*1), Y14;          \
	VMOVDQU  at-1(SI)(CX*1), Y15;        \
	VPCMPEQB Y14, Y5, openers;           \
	VPCMPEQB Y15, Y6, quotes;            \
	VPAND    openers, quotes, quotes;    \
	VPOR     quotes, Y7, Y7;             \
	VPCMPEQB Y14, Y0, openers;           \
	VPCMPEQB Y14, Y1, quotes;            \
	VPCMPEQB Y14, Y2, Y14;               \ // '>'
	VPCMPEQB Y15, Y3, Y15;               \ // after '='
	VPCMPGTB at-2(SI)(CX*1), Y4, stops;  \
	VPAND    Y15, stops, stops;          \ // after an '=' that follows no name
	VPXOR    quotes, Y15, Y15;           \ // '=' without a quote, or the reverse
	VPOR     Y15, stops, stops;          \
	VPOR     Y14, stops, stops

DATA ones<>+0(SB)/8, $-1
GLOBL ones<>(SB), RODATA|NOPTR, $16

// func sweepAVX2(text *byte, c *chunk) (count int, numeric bool)
TEXT ·sweepAVX2(SB), NOSPLIT, $0-25
	MOVQ  text+0(FP), SI
	MOVQ  c+8(FP), DX
	LEAQ  chunk_openers(DX), DI
	LEAQ  chunk_blocks(DX), DX
	BROADCAST($0x3c, X0, Y0)    // <
	BROADCAST($0x22, X1, Y1)    // "
	BROADCAST($0x3e, X2, Y2)    // >
	BROADCAST($0x3d, X3, Y3)    // =
	BROADCAST($0x30, X4, Y4)    // 0
	BROADCAST($0x23, X5, Y5)    // #
	BROADCAST($0x26, X6, Y6)    // &
	VPXOR Y7, Y7, Y7
	XORQ  CX, CX
	XORQ  R9, R9                // the count
	XORQ  R10, R10              // all ones after an odd number of quotes

block:
	CLASSIFY(0, Y8, Y9, Y10)
	CLASSIFY(32, Y11, Y12, Y13)
	MASK(Y10, Y13, BX)
	MOVQ BX, 0(DX)

	// A carry-less product with ones is the running parity of the bits.
	MASK(Y9, Y12, BX)
	VMOVQ      BX, X14
	VPCLMULQDQ $0, ones<>(SB), X14, X14
	VMOVQ      X14, AX
	XORQ       AX, R10
	XORQ       R10, BX
	MOVQ       BX, 8(DX)
	SARQ       $63, R10
	ADDQ       $16, DX

	MASK(Y8, Y11, BX)
	LEAQ    (DI)(R9*4), R8
	POPCNTQ BX, AX
	ADDQ    AX, R9

	// Writing four at a time, found or not, costs less than a branch for each.
four:
	NOTE(0)
	NOTE(4)
	NOTE(8)
	NOTE(12)
	LEAQ 16(R8), R8
	JNZ  four
	ADDQ $const_blockSize, CX
	CMPQ CX, $const_chunkSize
	JLT  block

	VPTEST Y7, Y7
	SETNE  numeric+24(FP)
	MOVQ   R9, count+16(FP)
	VZEROUPPER
	RET
