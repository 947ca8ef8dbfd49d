/* Lets one assembly source serve both widths: these registers are as wide as a pointer. */
#pragma once

/* clang-format off */
#ifdef __x86_64__
#define WORD 8
#define AX   %rax
#define BX   %rbx
#define CX   %rcx
#define DX   %rdx
#define SI   %rsi
#define DI   %rdi
#define BP   %rbp
#define SP   %rsp
#define IRET iretq
#else
#define WORD 4
#define AX   %eax
#define BX   %ebx
#define CX   %ecx
#define DX   %edx
#define SI   %esi
#define DI   %edi
#define BP   %ebp
#define SP   %esp
#define IRET iret
#endif

/* Loads the address of a label. On i386 that takes a call, so keep it out of a kernel's loop. */
.macro ADDRESS register, label
#ifdef __x86_64__
    lea \label(%rip), \register
#else
    call .Lhere\@
.Lhere\@:
    pop \register
    add $\label - .Lhere\@, \register
#endif
.endm
/* clang-format on */
