//go:build !purego

// func vendor() uint32
TEXT ·vendor(SB), $0-4
	XORL AX, AX
	CPUID
	MOVL BX, ret+0(FP)
	RET
