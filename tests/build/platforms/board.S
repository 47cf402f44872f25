/* Starts the probe on qemu's mps2-an386 board, which has loaded it into RAM. It talks by semihosting. */
    .syntax unified
    .thumb

    .equ SYS_WRITE0, 0x04
    .equ SYS_EXIT, 0x18
    .equ EXIT_SUCCESS, 0x20026
    .equ EXIT_FAILURE, 0x20023
    .equ CPACR, 0xE000ED88

    .section .vectors, "a"
    .word stack_top, reset
    .rept 14
    .word fault
    .endr

    .text
    .global reset, say, _sbrk

    .thumb_func
reset:
    ldr r0, =CPACR /* switch the floating-point unit on */
    ldr r1, =0xF << 20
    str r1, [r0]
    isb
    bl main
    ldr r1, =EXIT_SUCCESS
    cbz r0, stop
fail:
    ldr r1, =EXIT_FAILURE
stop:
    movs r0, SYS_EXIT
    bkpt 0xAB

    .thumb_func
say:
    mov r1, r0
    movs r0, SYS_WRITE0
    bkpt 0xAB
    bx lr

/* The C library's malloc comes here for its memory. */
    .thumb_func
_sbrk:
    ldr r0, =heap_text
    bl say
    b fail

    .thumb_func
fault:
    ldr r0, =fault_text
    bl say
    b fail

    .section .rodata
heap_text:
    .asciz "the heap was used\n"
fault_text:
    .asciz "the processor faulted\n"
